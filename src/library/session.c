/* A game keeps one analyser, with its cache, for the next call. A call that finds it in use, or
 * wants other threads or memory, makes its own. */
#include <pthread.h>
#include <stdlib.h>

#include "library/library.h"

struct Session {
    Run *run;
    AnalyserOptions options;
    atomic_int cancelled;
    pthread_mutex_t mutex;
    hb_progress progress; /* the latest, under the mutex */
};

void session_free(Session *session) {
    hb_error ignored; /* only a checkpoint can fail to close, and none is kept open */
    if (session)
        run_close(session->run, &ignored);
    free(session);
}

static void keep_progress(void *context, const hb_progress *progress) {
    Session *session = context;
    pthread_mutex_lock(&session->mutex);
    session->progress = *progress;
    pthread_mutex_unlock(&session->mutex);
}

static hb_status session_open(const hb_game *game, const hb_policy_options *options,
                              Session **opened, hb_error *error) {
    const int threads = thread_count(options->threads);
    Session *session = *opened = options->checkpoint ? NULL : atomic_exchange(game->idle, NULL);
    if (session && session->options.threads == threads &&
        session->options.memory == options->memory)
        return HB_OK;
    session_free(session);
    if (!(session = *opened = malloc(sizeof *session)))
        return OUT_OF_MEMORY(error);
    *session = (Session){.options = {.threads = threads,
                                     .memory = options->memory,
                                     .progress = keep_progress,
                                     .progress_context = session},
                         .mutex = PTHREAD_MUTEX_INITIALIZER};
    return run_open(game->game, &session->options, options->checkpoint, &session->run, error);
}

typedef struct {
    Analyser *analyser;
    Asker *ask;
    void *context;
    hb_status status;
    hb_error *error;
} Call;

static void answer(void *context) {
    Call *call = context;
    call->status = call->ask(call->analyser, call->context, call->error);
}

/* OpenMP keeps a team for as long as the thread that started it lives, and after a fork that thread
 * would wait for ever for a team that is not there. So it is never the caller's thread. */
static hb_status answer_apart(Session *session, const hb_policy_options *options, Call *call) {
    const double deadline = options->time_limit > 0 ? clock_now() + options->time_limit : 0;
    call->analyser = run_analyser(session->run);
    session->cancelled = false;
    session->progress = (hb_progress){.stage = "starting"};
    analyser_set_stop(call->analyser, (Stop){deadline, &session->cancelled});
    Thread *thread = NULL;
    if (thread_start(&thread, answer, call, call->error))
        return HB_ERROR;
    while (options->progress && !session->cancelled &&
           !thread_wait(thread, SECONDS_BETWEEN_REPORTS)) {
        pthread_mutex_lock(&session->mutex);
        const hb_progress progress = session->progress;
        pthread_mutex_unlock(&session->mutex);
        session->cancelled = !options->progress(&progress, options->context);
    }
    thread_join(thread);
    if (call->status == HB_TIMEOUT && session->cancelled)
        error_describe(call->error, "cancelled");
    return call->status;
}

hb_status session_ask(const hb_game *game, const hb_policy_options *options, Asker *ask,
                      void *context, hb_error *error) {
    if (options->threads < 0 || options->time_limit < 0)
        return FAIL(error, "threads and time_limit cannot be negative");
    Session *session = NULL;
    hb_status status = session_open(game, options, &session, error);
    if (!status)
        status =
            answer_apart(session, options, &(Call){.ask = ask, .context = context, .error = error});
    if (session && options->checkpoint) {
        status = run_close(session->run, error) ? HB_ERROR : status;
        session->run = NULL;
    }
    /* A search that has failed stays halted. */
    const bool reusable = status != HB_ERROR && !options->checkpoint;
    session_free(reusable ? atomic_exchange(game->idle, session) : session);
    return status;
}
