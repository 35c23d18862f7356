#include "library/batch/dispatch.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/system/array.h"
#include "files/run/ranks/orders.h"
#include "library/batch/batch.h"

/* A rank sends WANT and gets LOTS, of which none means that there are no more. An OUTCOME is the
 * assignment's number, its record, a zero byte and any policy. A rank that has sent DONE waits for
 * BYE, which rank 0 sends to all at the end, so that no STOP is left unread. */
typedef enum { WANT, LOTS, OUTCOME, DONE, STOP, BYE } MessageKind;

Dispatch dispatch_start(const Plan *plan, Foreman foreman, Crew *crew) {
    const Dispatch dispatch = {plan, foreman, crew,
                               .ranks_at_work = plan->together ? 0 : ranks_count() - 1};
    if (dispatch.ranks_at_work) {
        ranks_divert();
        plan_send(plan);
    }
    return dispatch;
}

static void tell_all(MessageKind kind) {
    for (int rank = 1; rank < ranks_count(); rank++)
        ranks_send(rank, kind, "", 0);
}

static void hand_on(const Dispatch *dispatch, int rank) {
    const Lots lots = crew_hand_on(dispatch->crew);
    ranks_send(rank, LOTS, &lots, sizeof lots);
    for (int i = lots.first; i < lots.end; i++)
        dispatch->foreman.begin(dispatch->foreman.context,
                                dispatch->plan->lots[i].first_assignment);
}

static void take_outcome(const Dispatch *dispatch, const Message *message) {
    int assignment = 0;
    memcpy(&assignment, message->bytes, sizeof assignment);
    const char *record = message->bytes + sizeof assignment;
    const char *policy = strchr(record, '\0') + 1;
    const size_t size = message->bytes + message->size - policy;
    Outcome outcome = {json_loads(record, 0, NULL), size ? strndup(policy, size) : NULL, size};
    if (size && !outcome.policy)
        outcome_clear(&outcome);
    dispatch->foreman.finish(dispatch->foreman.context, assignment, outcome);
}

void dispatch_attend(Dispatch *dispatch) {
    for (Message message; dispatch->ranks_at_work && ranks_receive(&message); free(message.bytes))
        if (message.kind == WANT)
            hand_on(dispatch, message.rank);
        else if (message.kind == OUTCOME)
            take_outcome(dispatch, &message);
        else if (!--dispatch->ranks_at_work)
            tell_all(BYE);
}

void dispatch_stop(Dispatch *dispatch) {
    if (dispatch->ranks_at_work && !dispatch->has_stopped)
        tell_all(STOP);
    dispatch->has_stopped = true;
}

/* The rest is for the other ranks, where the lanes leave their outcomes for the main thread. Rank 0
 * would wait for ever for one that is lost, so running out of memory ends them all. */
typedef struct {
    pthread_mutex_t mutex;
    Message *messages;
    int count;
} Tray;

static void put_in_tray(void *context, int assignment, Outcome outcome) {
    Tray *tray = context;
    char *record = json_dumps(outcome.record, JSON_COMPACT);
    const size_t record_size = record ? strlen(record) + 1 : 0;
    const size_t size = sizeof assignment + record_size + outcome.policy_size;
    char *bytes = record ? malloc(size) : NULL;
    pthread_mutex_lock(&tray->mutex);
    if (!bytes || !(tray->messages = array_grow(tray->messages, tray->count, sizeof(Message))))
        ranks_abort(HB_ERROR);
    char *end = mempcpy(mempcpy(bytes, &assignment, sizeof assignment), record, record_size);
    if (outcome.policy)
        memcpy(end, outcome.policy, outcome.policy_size);
    tray->messages[tray->count++] = (Message){.bytes = bytes, .size = size};
    pthread_mutex_unlock(&tray->mutex);
    free(record);
    outcome_clear(&outcome);
}

static void empty_tray(Tray *tray) {
    pthread_mutex_lock(&tray->mutex);
    Message *messages = tray->messages;
    const int count = tray->count;
    tray->messages = NULL;
    tray->count = 0;
    pthread_mutex_unlock(&tray->mutex);
    for (int i = 0; i < count; i++) {
        ranks_send(0, OUTCOME, messages[i].bytes, messages[i].size);
        free(messages[i].bytes);
    }
    free(messages);
}

static void serve(Crew *crew, Tray *tray) {
    for (bool has_asked = false, is_over = false; !is_over;) {
        if (!has_asked && (has_asked = crew_wants_lots(crew)))
            ranks_send(0, WANT, "", 0);
        is_over = crew_wait(crew, SECONDS_BETWEEN_MESSAGES);
        empty_tray(tray);
        for (Message message; ranks_receive(&message); free(message.bytes)) {
            const Lots *lots = (const Lots *)message.bytes;
            has_asked &= message.kind != LOTS;
            if (message.kind == LOTS)
                crew_give(crew, *lots, lots->first == lots->end);
            else
                crew_stop(crew);
        }
    }
}

static void take_leave(void) {
    enum { MICROSECONDS_BETWEEN_LOOKS = 2000 };
    ranks_send(0, DONE, "", 0);
    for (Message message = {0}; message.kind != BYE;)
        if (ranks_receive(&message))
            free(message.bytes);
        else
            usleep(MICROSECONDS_BETWEEN_LOOKS);
}

void batch_serve(void) {
    Plan plan;
    void *arrays = plan_receive(&plan);
    Tray tray = {.mutex = PTHREAD_MUTEX_INITIALIZER};
    Crew *crew = NULL;
    /* A rank that can start no thread leaves the work to the others. */
    if (!crew_start(&plan, (Foreman){.finish = put_in_tray, .context = &tray}, &crew,
                    &(hb_error){0}))
        serve(crew, &tray);
    crew_free(crew);
    take_leave();
    free(arrays);
}
