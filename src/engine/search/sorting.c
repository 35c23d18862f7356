#include "engine/search/sorting.h"

#include "engine/search/sharing/commons.h"

/* A narrow search keeps the game's order, on which its choice of guesses depends. */
static bool can_sort(const Worker *worker, const Position *position) {
    const Search *search = worker->search;
    return position->count <= search->tuning.sorted_size && !position->table->thinned &&
           !worker->scope.width && search->game->restriction == UNRESTRICTED &&
           has_few_replies(search->game->rules);
}

static bool is_worth_sorting(const Tuning *tuning, const Position *position, double spent,
                             int tried, int left) {
    const int rows = tuning->sorting_rows + tuning->sorting_scans * position->count;
    const double cost = (double)rows * (double)position->table->width / (double)ROW_ALIGNMENT;
    return spent >= cost || (tried >= tuning->sorting_sample && spent * left >= 2 * cost * tried);
}

Sorting sorting_begin(Worker *worker, const Position *position) {
    const bool can = can_sort(worker, position);
    const bool shares = can && is_shared(worker->search, position);
    return (Sorting){worker->effort, .done = !can,
                     .common = shares ? common_join(worker, position->key) : NULL};
}

/* While one worker sorts, the others go on with the table that they have. */
void sort_if_worth_it(Sorting *sorting, Worker *worker, Position *position, Candidates *list,
                      int tried) {
    if (sorting->done)
        return;
    const double spent = (double)(worker->effort - sorting->since);
    const ReplyTable *old = position->table;
    Common *common = sorting->common;
    ReplyTable *sorted = common ? common_thing(common) : NULL;
    if (sorted) {
        sorting->table = table_borrow(worker, position, sorted) ? sorted : NULL;
    } else if (is_worth_sorting(&worker->search->tuning, position, spent, tried,
                                list->count - tried) &&
               (!common || common_claim(common))) {
        sorting->table = table_acquire_by_parts(worker, position);
        if (common)
            common_offer(common, sorting->table);
    } else {
        return;
    }
    sorting->done = true;
    if (sorting->table)
        candidates_move(list, old, sorting->table);
}

void sorting_end(Sorting *sorting, Worker *worker) {
    table_give_back(worker, sorting->table);
    table_free(sorting->common ? common_leave(worker, sorting->common) : sorting->table);
}
