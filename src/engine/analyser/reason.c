#include "engine/analyser/reason.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const Position *position;
    int cap;
    Reason reason;
} Inquiry;

static void reason_task(Worker *worker, void *context, int task) {
    (void)task;
    Inquiry *inquiry = context;
    const Reason reason = find_reason(worker, inquiry->position, inquiry->cap);
    if (task_finish(worker))
        inquiry->reason = reason;
}

static hb_status inquire(Search *search, const Position *position, void *context, hb_error *error) {
    Inquiry *inquiry = context;
    inquiry->position = position;
    return search_run(search, position->key, 1, reason_task, inquiry, error);
}

void add_reason(Analyser *analyser, Steps after, int cap, hb_error *error) {
    Inquiry inquiry = {.cap = cap};
    hb_error longer;
    if (analyser_lend(analyser, "looking for the reason", after, inquire, &inquiry, &longer) ||
        !inquiry.reason.count)
        return;
    const Game *game = analyser->game;
    const size_t room = sizeof longer.message;
    size_t used = snprintf(longer.message, room,
                           "%.200s: these %d secrets alone need at least %d:", error->message,
                           inquiry.reason.count, cap + 1);
    for (int i = 0; i < inquiry.reason.count && used < room; i++)
        used += snprintf(longer.message + used, room - used, " %s",
                         game_code_name(game, game->secrets[inquiry.reason.secrets[i]]).text);
    /* A part of the list would be no reason. */
    if (used < room)
        *error = longer;
}
