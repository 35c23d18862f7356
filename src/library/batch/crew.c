#include "library/batch/crew.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/system/minmax.h"
#include "files/run/checkpoint/journal_format.h"
#include "files/run/ranks/ranks.h"
#include "files/run/run.h"
#include "library/request.h"

/* A search that has gone on for this long is worth more threads, and then a checkpoint. */
static const double SECONDS_BEFORE_MORE_THREADS = 0.04;
static const double SECONDS_BEFORE_CHECKPOINT = 1;

/* In a lot's units of cost: what is worth more than one thread, and a message to another rank. */
static const double COST_WORTH_THREADS = 1e7;
static const double COST_WORTH_SENDING = 5e7;

typedef struct {
    Crew *crew;
    Thread *thread;
    const Lot *lot;
    int shares;
    double cost; /* of the lot */
    int threads; /* that its analyser has */
    Run *run;
    char *checkpoint; /* where the lot's would be */
    bool saves;       /* the run has that checkpoint */

    /* The assignment in hand. To change its threads or give it a checkpoint, the lane halts the
     * search and asks again. That costs little, since the cache has the work so far. */
    atomic_int halted;
    bool asks_again;
    bool wants_checkpoint;
    double asked_at, save_from, undisturbed_from;
} Lane;

struct Crew {
    const Plan *plan;
    Foreman foreman;
    int shares;
    size_t share_bytes;
    atomic_bool stopped;

    pthread_mutex_t mutex; /* for the next five */
    pthread_cond_t changed;
    Lots waiting;
    bool is_last;
    int free_shares;
    int busy_lanes;
    double busy_cost; /* of their lots */

    int lane_count, lanes_ended;
    Lane lanes[];
};

static bool is_stopped(const Crew *crew) {
    return crew->stopped || (crew->foreman.interrupts && *crew->foreman.interrupts);
}

static bool none_waits(const Crew *crew) {
    return crew->waiting.first == crew->waiting.end;
}

/* Each busy lane may have a part of them, by the cost of its lot. `least` are worth taking. */
static void take_idle_shares(Lane *lane, int least) {
    Crew *crew = lane->crew;
    pthread_mutex_lock(&crew->mutex);
    const int offered = (int)ceil(crew->free_shares * fmin(lane->cost / crew->busy_cost, 1));
    if (crew->is_last && none_waits(crew) && offered >= least) {
        lane->shares += offered;
        crew->free_shares -= offered;
    }
    pthread_mutex_unlock(&crew->mutex);
}

/* The search calls this some times a second. */
static void watch(void *context, const hb_progress *report) {
    (void)report;
    Lane *lane = context;
    const double now = clock_now();
    if (is_stopped(lane->crew))
        lane->halted = true;
    if (lane->halted || now >= lane->undisturbed_from)
        return;
    lane->wants_checkpoint |= now >= lane->save_from;
    const bool is_long = now >= lane->asked_at + SECONDS_BEFORE_MORE_THREADS;
    if (is_long) /* a few more are not worth asking again for */
        take_idle_shares(lane, (lane->shares + 3) / 4);
    lane->asks_again =
        (lane->wants_checkpoint && !lane->saves) || (is_long && lane->shares > lane->threads);
    if (lane->asks_again)
        lane->halted = true;
}

/* Only the checkpoint can fail to close, which costs a later run some time at worst. */
static void close_run(Lane *lane) {
    run_close(lane->run, &(hb_error){0});
    lane->run = NULL;
    lane->saves = false;
}

static hb_status ready_run(Lane *lane, int threads, hb_error *error) {
    const Plan *plan = lane->crew->plan;
    const Game *game = plan->games[lane->lot->game];
    if (plan->together) {
        const AnalyserOptions options = {.threads = plan->threads, .memory = plan->memory};
        return lane->run ? HB_OK : run_open(game, &options, lane->checkpoint, &lane->run, error);
    }
    const AnalyserOptions options = {.threads = threads,
                                     .memory = lane->shares * lane->crew->share_bytes,
                                     .progress = watch,
                                     .progress_context = lane};
    if (lane->run ? threads != lane->threads &&
                        analyser_set_threads(run_analyser(lane->run), threads, error)
                  : run_open_alone(game, &options, &lane->run, error))
        return HB_ERROR;
    lane->threads = threads;
    if (!lane->wants_checkpoint || lane->saves)
        return HB_OK;
    lane->saves = true;
    return run_add_checkpoint(lane->run, lane->checkpoint, error);
}

/* A run against the clock begins with the heuristics, so late in its time it is left alone. */
static hb_status answer(Lane *lane, const Assignment *assignment, double start, Rows *rows,
                        hb_error *error) {
    const double limit = assignment->time_limit > 0 ? assignment->time_limit : INFINITY;
    const Stop stop = {assignment->time_limit > 0 ? start + limit : 0, &lane->halted};
    const Request request = {FOR_POLICY, lane->crew->plan->games[assignment->game],
                             .policy = assignment->request};
    lane->wants_checkpoint |= assignment->was_unfinished && lane->checkpoint;
    lane->save_from = start + fmin(SECONDS_BEFORE_CHECKPOINT, limit / 4);
    lane->undisturbed_from =
        strategy_is_exact(assignment->request.strategy) ? start + limit / 2 : 0;
    const bool is_small = lane->lot->cost / lane->lot->assignment_count < COST_WORTH_THREADS;
    if (!is_small)
        take_idle_shares(lane, 1);
    hb_status status = HB_OK;
    for (int threads = is_small ? 1 : lane->shares;; threads = lane->shares) {
        if (ready_run(lane, threads, error))
            return HB_ERROR;
        lane->asks_again = false;
        lane->halted = false;
        if (is_stopped(lane->crew)) /* in this order, no stop is missed */
            lane->halted = true;
        lane->asked_at = clock_now();
        analyser_set_stop(run_analyser(lane->run), stop);
        status = request_answer(&request, run_analyser(lane->run), rows, error);
        if (status != HB_TIMEOUT || !lane->asks_again || is_stopped(lane->crew))
            break;
        rows_clear(rows);
        *rows = (Rows){0};
    }
    if (status == HB_TIMEOUT && stop_is_due(&stop))
        error_describe(error, is_stopped(lane->crew) ? "interrupted" : "out of time");
    else if (status == HB_TIMEOUT) /* memory may have run out, and that search stays halted */
        close_run(lane);
    return status;
}

static void do_assignment(Lane *lane, int index) {
    const Foreman *foreman = &lane->crew->foreman;
    if (foreman->begin)
        foreman->begin(foreman->context, index);
    const double start = clock_now();
    Rows rows = {0};
    hb_error error;
    const hb_status status =
        lane->lot->searches && !lane->checkpoint
            ? OUT_OF_MEMORY(&error)
            : answer(lane, &lane->crew->plan->assignments[index], start, &rows, &error);
    if (status == HB_ERROR)
        close_run(lane);
    const Outcome outcome = outcome_of(status, &error, &rows, clock_now() - start);
    rows_clear(&rows);
    foreman->finish(foreman->context, index, outcome);
}

/* From malloc; NULL if out of memory. */
static char *checkpoint_of(const Plan *plan, const Lot *lot) {
    const Game *game = plan->games[lot->game];
    char *path = NULL;
    /* Games that differ only in their symbols' names may run at once, so those count too. */
    uint64_t hash = journal_format(game).digest + lot->part;
    const AlphabetText alphabet = alphabet_text(&game->name.alphabet);
    const char *const names[] = {game->name.secrets, game->name.guesses, alphabet.text};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        for (const char *at = names[i]; *at; at++)
            hash = scramble(hash + (unsigned char)*at);
    return asprintf(&path, "%s/checkpoints/%s-%016" PRIx64, plan->folder, game->name.secrets,
                    scramble(hash + game->symbols)) < 0
               ? NULL
               : path;
}

/* Heuristics of one game, one after another, keep its analyser, which has no cache. */
static void do_lot(Lane *lane, const Lot *lot) {
    if (lot->searches || (lane->lot && lane->lot->game != lot->game))
        close_run(lane);
    lane->lot = lot;
    lane->checkpoint = lot->searches ? checkpoint_of(lane->crew->plan, lot) : NULL;
    lane->wants_checkpoint =
        lane->checkpoint && (lot->cost / lot->assignment_count >= COST_OF_A_LARGE_GAME ||
                             access(lane->checkpoint, F_OK) == 0);
    for (int i = 0; i < lot->assignment_count && !is_stopped(lane->crew); i++)
        do_assignment(lane, lot->first_assignment + i);
    if (lot->searches)
        close_run(lane);
    free(lane->checkpoint);
}

/* In proportion to its part of the work that is left, and enough for its memory. Threads do less
 * for one search than for several, so it leaves half to the lots behind it. */
static int shares_for(const Crew *crew, const Lot *lot) {
    const Plan *plan = crew->plan;
    const double everywhere = crew->free_shares + (ranks_count() - 1.0) * crew->shares;
    const bool others_wait = plan->lots + plan->lot_count - lot > ranks_count();
    const double fair =
        fmin(everywhere * lot->cost / lot->cost_left, crew->free_shares >> others_wait);
    const double needed = ceil((double)lot->bytes / (double)crew->share_bytes);
    return (int)fmin(fmax(fmax(fair, needed), 1), crew->shares);
}

/* Gives back the lane's shares, and waits for the next lot and its shares. NULL at the end. */
static const Lot *next_lot(Lane *lane) {
    Crew *crew = lane->crew;
    const Lot *lot = NULL;
    pthread_mutex_lock(&crew->mutex);
    crew->free_shares += lane->shares;
    crew->busy_lanes -= lane->shares > 0;
    crew->busy_cost -= lane->cost;
    lane->cost = lane->shares = 0;
    while (!lot && !is_stopped(crew) && !(crew->is_last && none_waits(crew))) {
        const Lot *next = &crew->plan->lots[crew->waiting.first];
        const int shares = none_waits(crew) ? MAX_THREADS + 1 : shares_for(crew, next);
        if (shares > crew->free_shares) {
            pthread_cond_wait(&crew->changed, &crew->mutex);
            continue;
        }
        lot = next;
        lane->shares = shares;
        crew->free_shares -= shares;
        crew->busy_lanes++;
        crew->busy_cost += lane->cost = lot->cost;
        crew->waiting.first++;
    }
    if (crew->free_shares || none_waits(crew))
        pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->mutex);
    return lot;
}

static void work(void *context) {
    Lane *lane = context;
    for (const Lot *lot; (lot = next_lot(lane));)
        do_lot(lane, lot);
    close_run(lane);
}

hb_status crew_start(const Plan *plan, Foreman foreman, Crew **started, hb_error *error) {
    size_t working_bytes = 1;
    for (int i = 0; i < plan->lot_count; i++)
        if (plan->lots[i].searches)
            working_bytes =
                max_size(working_bytes, search_working_bytes(plan->games[plan->lots[i].game], 1));
    const int asked = thread_count(plan->threads);
    const int shares = plan->threads ? asked : threads_that_fit(asked, working_bytes);
    const int lanes = plan->together ? 1 : min_int(shares, plan->lot_count);
    /* As for one search, some of the machine's memory is left for other things. */
    const size_t available = memory_available() / ranks_on_this_machine();
    const size_t budget =
        plan->memory ? min_size(plan->memory, available - available / 16) : available / 4 * 3;
    Crew *crew = calloc(1, sizeof *crew + lanes * sizeof(Lane));
    if (!crew)
        return OUT_OF_MEMORY(error);
    *crew = (Crew){plan,
                   foreman,
                   shares,
                   (budget + shares - 1) / shares + !budget,
                   .mutex = PTHREAD_MUTEX_INITIALIZER,
                   .changed = PTHREAD_COND_INITIALIZER,
                   .free_shares = shares};
    for (; crew->lane_count < lanes; crew->lane_count++) {
        Lane *lane = &crew->lanes[crew->lane_count];
        lane->crew = crew;
        if (thread_start(&lane->thread, work, lane, error))
            break;
    }
    if (!crew->lane_count) {
        free(crew);
        return HB_ERROR;
    }
    *started = crew;
    return HB_OK;
}

void crew_give(Crew *crew, Lots lots, bool last) {
    pthread_mutex_lock(&crew->mutex);
    crew->waiting = lots;
    crew->is_last = last;
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->mutex);
}

bool crew_wants_lots(Crew *crew) {
    pthread_mutex_lock(&crew->mutex);
    const bool wants = !crew->is_last && none_waits(crew) && crew->free_shares &&
                       crew->busy_lanes < crew->lane_count && !is_stopped(crew);
    pthread_mutex_unlock(&crew->mutex);
    return wants;
}

Lots crew_hand_on(Crew *crew) {
    pthread_mutex_lock(&crew->mutex);
    Lots lots = {crew->waiting.first, crew->waiting.first};
    if (!none_waits(crew) && !is_stopped(crew)) {
        const Lot *all = crew->plan->lots;
        double wanted =
            fmin(COST_WORTH_SENDING * crew->shares, all[lots.first].cost_left / 2 / ranks_count());
        for (; wanted > 0 && lots.end < crew->waiting.end; lots.end++)
            wanted -= all[lots.end].cost;
    }
    crew->waiting.first = lots.end;
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->mutex);
    return lots;
}

void crew_stop(Crew *crew) {
    pthread_mutex_lock(&crew->mutex);
    crew->stopped = true;
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->mutex);
    for (int i = 0; i < crew->lane_count; i++)
        crew->lanes[i].halted = true;
}

bool crew_wait(Crew *crew, double seconds) {
    while (crew->lanes_ended < crew->lane_count &&
           thread_wait(crew->lanes[crew->lanes_ended].thread, seconds))
        thread_join(crew->lanes[crew->lanes_ended++].thread);
    return crew->lanes_ended == crew->lane_count;
}

void crew_free(Crew *crew) {
    free(crew);
}
