/* Entropy and the number of parts each overrate some guesses, but seldom the same ones. So a guess
 * is judged by the sum of its places under the two. */
#include "engine/analyser/contenders.h"

#include <stdlib.h>

#include "engine/policy/rating.h"
#include "engine/position/allowed.h"

typedef struct {
    Class class;
    Cost cost;
    int places;
} Contender;

typedef struct {
    const Position *position;
    const Rating *rating;
    const Stop *stop;
    Cost *costs; /* by column */
    atomic_bool out_of_memory;
} Judging;

static void rate(void *context, int block, int thread) {
    (void)thread;
    Judging *judging = context;
    if (!stop_is_due(judging->stop) &&
        !rate_block(judging->rating, judging->position, block,
                    judging->costs + (size_t)block * COUNTED_TOGETHER))
        judging->out_of_memory = true;
}

static int by_cost(const void *left, const void *right) {
    const Contender *one = left;
    const Contender *other = right;
    if (one->cost != other->cost)
        return one->cost < other->cost ? -1 : 1;
    return one->class.guess - other->class.guess;
}

/* The position's table has a column for each contender. False if out of memory. */
static bool add_places(Contender *contenders, const Position *position, Strategy strategy,
                       int threads, const Stop *stop) {
    const ReplyTable *table = position->table;
    Rating *rating = rating_create(table->game, strategy);
    Judging judging = {position, rating, stop, .costs = calloc(table->columns, sizeof(Cost))};
    if (rating && judging.costs) {
        threads_for(threads, block_count(table), rate, &judging);
        for (Contender *one = contenders; one < contenders + table->columns; one++)
            one->cost = judging.costs[table_column_of(table, one->class.guess)];
        qsort(contenders, table->columns, sizeof *contenders, by_cost);
        for (int i = 0, place = 0; i < table->columns; i++) {
            place = contenders[i].cost == contenders[place].cost ? place : i;
            contenders[i].places += place;
        }
    }
    const bool rated = rating && judging.costs && !judging.out_of_memory;
    free(judging.costs);
    free(rating);
    return rated;
}

static int by_column(const void *left, const void *right) {
    return (int)*(const Column *)left - (int)*(const Column *)right;
}

static ReplyTable *cut_to_classes(Position *position, const Classes *classes) {
    Column *columns = malloc(classes->count * sizeof *columns);
    if (!columns)
        return NULL;
    for (int i = 0; i < classes->count; i++)
        columns[i] = (Column)table_column_of(position->table, classes->items[i].guess);
    qsort(columns, classes->count, sizeof *columns, by_column);
    ReplyTable *table = position_cut_table(position, columns, classes->count);
    free(columns);
    return table;
}

bool classes_sort_by_promise(Classes *classes, const Position *position, int threads,
                             const Stop *stop) {
    const int count = classes->count;
    if (count < 2)
        return true;
    Position own = *position;
    Contender *contenders = calloc(count, sizeof *contenders);
    ReplyTable *table = contenders ? cut_to_classes(&own, classes) : NULL;
    for (int i = 0; table && i < count; i++)
        contenders[i].class = classes->items[i];
    const bool rated = table && add_places(contenders, &own, MOST_PARTS, threads, stop) &&
                       add_places(contenders, &own, ENTROPY, threads, stop);
    if (rated && !stop_is_due(stop)) {
        /* They are in the order of entropy, which breaks ties. */
        for (int i = 0; i < count; i++)
            contenders[i].cost = (Cost)contenders[i].places * count + i;
        qsort(contenders, count, sizeof *contenders, by_cost);
        for (int i = 0; i < count; i++)
            classes->items[i] = contenders[i].class;
    }
    table_free(table);
    free(contenders);
    return rated;
}

bool classes_sort_by_bounds(Classes *classes, const Total *bounds) {
    Contender *contenders = calloc(classes->count + 1, sizeof *contenders);
    if (!contenders)
        return false;
    for (int i = 0; i < classes->count; i++)
        contenders[i] = (Contender){classes->items[i], .cost = bounds[classes->items[i].guess]};
    qsort(contenders, classes->count, sizeof *contenders, by_cost);
    for (int i = 0; i < classes->count; i++)
        classes->items[i] = contenders[i].class;
    free(contenders);
    return true;
}
