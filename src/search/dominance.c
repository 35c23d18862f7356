/* If a guess keeps together all that this one does, whatever is played after it can be played
 * after this one at no more cost. That fails if it can win and this one cannot win on the same
 * secret, or if the finer parts allow other guesses, as they do in a narrow search. */
#include "search/dominance.h"

#include <string.h>

/* Most guesses are told from this one by the first pairs. */
enum { ROWS_CHARGED = 4 };

void drop_dominated(Worker *worker, Candidates *list, const Position *position, int column) {
    const Search *search = worker->search;
    if (search->game->only_possible || search->scope.width)
        return;
    uint16_t *pairs = worker->scratch.pairs;
    int count = 0;
    int last[MAX_REPLIES];
    memset(last, -1, search->table.reply_count * sizeof *last);
    /* Neighbours look alike, and many guesses keep them together; so take the two ends in turn. */
    for (int i = 0; i < position->count; i++) {
        const uint16_t row = position->rows[i % 2 ? position->count - 1 - i / 2 : i / 2];
        int *earlier = &last[table_reply(&search->table, row, column)];
        pairs[count] = (uint16_t)*earlier;
        pairs[count + 1] = row;
        count += *earlier >= 0 ? 2 : 0;
        *earlier = row;
    }
    Slice slice = worker_slice(worker, pairs, min_int(count, ROWS_CHARGED));
    slice.count = count;
    search->kernel->drop_coarser(&slice, list->alive);
    keep_alive(list, column);
    for (int i = 0; search->objective.goal == GOAL_HIT && i < position->count; i++)
        keep_alive(list, search->table.own_column[position->rows[i]]);
}
