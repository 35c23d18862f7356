#include "cli/compare/charts.h"

#include <stdlib.h>

#include "cli/tables.h"
#include "files/text/text.h"

enum { USUAL_WIDTH = 80, LABEL_WIDTH = 14, LONGEST_BAR = 50, MOST_WINS_SHOWN = 150 };

static int width_of(const Output *output) {
    return output->width ? output->width : USUAL_WIDTH;
}

typedef struct {
    int least_depth;
    int tallest;
    int longest_bar;
} Scale;

static Scale common_scale(const Output *output, const Comparison *comparison) {
    int room = width_of(output) - LABEL_WIDTH;
    Scale scale = {MAX_CODES, 0, room < 1 ? 1 : room < LONGEST_BAR ? room : LONGEST_BAR};
    for (int i = 0; i < comparison->count; i++) {
        const Entry *entry = &comparison->entries[i];
        for (int depth = 0; entry->at_depth && depth <= entry->worst; depth++) {
            if (entry->at_depth[depth] && depth < scale.least_depth)
                scale.least_depth = depth;
            if (entry->at_depth[depth] > scale.tallest)
                scale.tallest = entry->at_depth[depth];
        }
    }
    return scale;
}

static void show_histogram(FILE *stream, const Entry *entry, Scale scale) {
    fputc('\n', stream);
    text_show(stream, entry->name);
    fputc('\n', stream);
    for (int depth = scale.least_depth; depth <= entry->worst; depth++) {
        int count = entry->at_depth[depth];
        fprintf(stream, "%4d %6d%s", depth, count, count ? "  " : "");
        /* Rounds up, so that one secret still shows. */
        for (int drawn = 0; drawn * scale.tallest < count * scale.longest_bar; drawn++)
            fputs("\u2588", stream);
        fputc('\n', stream);
    }
}

void show_histograms(const Output *output, const Comparison *comparison) {
    Scale scale = common_scale(output, comparison);
    if (scale.tallest)
        fputs("\nSecrets at each depth\n", output->stream);
    for (int i = 0; i < comparison->count; i++)
        if (comparison->entries[i].at_depth)
            show_histogram(output->stream, &comparison->entries[i], scale);
}

typedef struct {
    Code secret;
    int saved; /* queries */
} Win;

static int largest_first(const void *left, const void *right) {
    const Win *a = left;
    const Win *b = right;
    return a->saved != b->saved ? b->saved - a->saved : code_compare(&a->secret, &b->secret);
}

static void list_wins(const Output *output, const Win *wins, int count, const Policy *policy) {
    int shown = count < MOST_WINS_SHOWN ? count : MOST_WINS_SHOWN;
    for (int i = 0, used = 0; i < shown; i++) {
        const CodeName name =
            code_name(&policy->game.alphabet, wins[i].secret, policy->rules.length);
        if (i == 0 || wins[i].saved != wins[i - 1].saved)
            used = fprintf(output->stream, "\n  by %d:", wins[i].saved);
        else if (used + text_show(NULL, name.text) >= width_of(output))
            used = fprintf(output->stream, "\n       ");
        fputc(' ', output->stream);
        used += 1 + show_code(output, &policy->game.alphabet, wins[i].secret, policy->rules.length);
    }
    if (shown < count)
        fprintf(output->stream, "\n  and %d more", count - shown);
    fputc('\n', output->stream);
}

/* Both policies have the same secrets, in order. Returns how many `one` wins. */
static int show_wins_of(const Output *output, const Entry *one, const Entry *other, Win *wins) {
    int count = 0;
    for (int i = 0; i < one->policy->count; i++) {
        const Play *play = &one->policy->plays[i];
        if (play->depth < other->policy->plays[i].depth)
            wins[count++] = (Win){play->secret, other->policy->plays[i].depth - play->depth};
    }
    qsort(wins, count, sizeof *wins, largest_first);
    fputc('\n', output->stream);
    text_show(output->stream, one->name);
    fprintf(output->stream, " wins on %d secret%s", count, plural(count));
    list_wins(output, wins, count, one->policy);
    return count;
}

hb_status show_wins(const Output *output, const Comparison *comparison, hb_error *error) {
    const Entry *pair[2];
    int policies = 0;
    for (int i = 0; i < comparison->count; i++)
        if (comparison->entries[i].policy && !comparison->entries[i].recalled)
            pair[policies++ % 2] = &comparison->entries[i];
    if (policies != 2)
        return HB_OK;
    const int secrets = pair[0]->policy->count;
    Win *wins = calloc(secrets, sizeof *wins);
    if (!wins)
        return OUT_OF_MEMORY(error);
    int ties = secrets - show_wins_of(output, pair[0], pair[1], wins);
    ties -= show_wins_of(output, pair[1], pair[0], wins);
    fprintf(output->stream, "\nThey tie on %d secret%s.\n", ties, plural(ties));
    free(wins);
    return HB_OK;
}
