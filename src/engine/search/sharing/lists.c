#include "engine/search/sharing/lists.h"

#include <stdlib.h>
#include <string.h>

#include "engine/search/sharing/commons.h"

/* Each worker may be on a table of its own, so these columns are the numbers of the guesses. */
typedef struct {
    Total budget;
    Total others;
    int count;
    Candidate items[];
} List;

/* Thinned tables of one position may differ in their guesses. A narrow search lists few. */
Common *list_join(Worker *worker, const Position *position, int cap) {
    if (!is_shared(worker->search, position) || position->table->thinned || worker->scope.width)
        return NULL;
    return common_join(worker, key_in_scope(worker, fact_key(position->key, ABOUT_LIST, cap)));
}

bool list_borrow(Common *common, Worker *worker, Frame *frame, const Position *position,
                 Total budget, Candidates *list) {
    const List *made = common ? common_thing(common) : NULL;
    if (!made || made->budget < budget)
        return false;
    *list = (Candidates){frame->candidates, made->count, frame->alive, made->others};
    memset(list->alive, 0, position->table->width / 8);
    for (int i = 0; i < made->count; i++) {
        list->items[i] = made->items[i];
        list->items[i].column = table_column_of(position->table, made->items[i].column);
        keep_alive(list, list->items[i].column);
    }
    worker->effort += made->count;
    return true;
}

void list_offer(Common *common, Worker *worker, const Position *position, Total budget,
                Candidates list) {
    if (!common || is_halted(worker) || !common_claim(common))
        return;
    List *made = malloc(sizeof *made + list.count * sizeof(Candidate));
    if (!made)
        return;
    *made = (List){budget, list.others, list.count};
    for (int i = 0; i < list.count; i++) {
        made->items[i] = list.items[i];
        made->items[i].column = position->table->guess_of[list.items[i].column];
    }
    common_offer(common, made);
}

void list_leave(Common *common, Worker *worker) {
    free(common_leave(worker, common));
}
