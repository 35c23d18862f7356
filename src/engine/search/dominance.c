/* If a guess keeps together all that this one does, whatever is played after it can be played
 * after this one at no more cost. That fails if it can win and this one cannot win on the same
 * secret, or if the finer parts allow other guesses, as they do under a restriction or in a narrow
 * search. */
#include "engine/search/dominance.h"

/* Without stored replies, scoring every guess again would cost more than is saved. */
bool has_dominance(const Worker *worker, const Position *position) {
    return worker->search->game->restriction == UNRESTRICTED && !worker->scope.width &&
           position->table->replies;
}

void drop_dominated(Worker *worker, Candidates *list, const Position *position, int column) {
    const ReplyTable *table = position->table;
    if (!has_dominance(worker, position))
        return;
    const Replies replies = worker_replies(worker, position, column);
    Row *pairs = worker->scratch.pairs;
    int count = 0;
    int *last = worker->scratch.sizes; /* one more than the last row with each reply */
    /* Neighbours look alike, and many guesses keep them together; so take the two ends in turn. */
    for (int i = 0; i < position->count; i++) {
        const int member = i % 2 ? position->count - 1 - i / 2 : i / 2;
        int *earlier = &last[reply_at(replies, member)];
        pairs[count] = *earlier - 1;
        pairs[count + 1] = position->rows[member];
        count += *earlier ? 2 : 0;
        *earlier = position->rows[member] + 1;
    }
    for (int member = 0; member < position->count; member++)
        last[reply_at(replies, member)] = 0;
    const Slice slice = table_slice(table, pairs, count, 0, table->width, NULL);
    const int winners = worker->objective.goal == GOAL_HIT ? position->count : 0;
    bool *was_alive = worker->scratch.seen;
    for (int i = 0; i < winners; i++)
        was_alive[i] = is_alive(list, &(Candidate){.column = member_column(position, i)});
    table->kernel->drop_coarser(&slice, list->alive);
    /* Most guesses are told from this one by the first two pairs. */
    worker->effort += (long long)(table->width / ROW_ALIGNMENT) * min_int(count, 4);
    keep_alive(list, column);
    for (int i = 0; i < winners; i++)
        if (was_alive[i])
            keep_alive(list, member_column(position, i));
}
