#include "engine/search/sorting.h"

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

void sort_if_worth_it(Sorting *sorting, Worker *worker, Position *position, Candidates *list,
                      int tried) {
    const double spent = (double)(worker->effort - sorting->since);
    if (sorting->done || !can_sort(worker, position) ||
        !is_worth_sorting(&worker->search->tuning, position, spent, tried, list->count - tried))
        return;
    const ReplyTable *old = position->table;
    sorting->table = table_acquire_by_parts(worker, position);
    sorting->done = true;
    if (sorting->table)
        candidates_move(list, old, sorting->table);
}
