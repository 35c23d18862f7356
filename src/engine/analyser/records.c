#include "engine/analyser/records.h"

#include <stdlib.h>

#include "engine/policy/aim.h"

static int compare_openings(const void *left, const void *right) {
    const Opening *one = left;
    const Opening *other = right;
    int order = figures_compare(WORST_FIRST, FIGURES_OF(one), FIGURES_OF(other));
    order = order ? order : code_compare(&one->first, &other->first);
    return order ? order : code_compare(&one->guess, &other->guess);
}

static int compare_by_average(const void *left, const void *right) {
    const int order =
        total_compare(((const Opening *)left)->min_total, ((const Opening *)right)->min_total);
    return order ? order : compare_openings(left, right);
}

void openings_keep_best(Openings *openings, bool by_average, int top) {
    if (openings->count)
        qsort(openings->rows, openings->count, sizeof(Opening),
              by_average ? compare_by_average : compare_openings);
    for (; top && openings->count > top; openings->count--)
        free(openings->rows[openings->count - 1].follow_ups);
}

long long openings_covered(const Openings *openings) {
    long long covered = 0;
    for (int i = 0; i < openings->count; i++)
        covered += openings->rows[i].class_size;
    return covered;
}

void openings_clear(Openings *openings) {
    for (int i = 0; openings->rows && i < openings->count; i++)
        free(openings->rows[i].follow_ups);
    free(openings->rows);
    *openings = (Openings){0};
}
