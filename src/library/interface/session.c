/* A game keeps one analyser, with its cache, for the next call. A call that finds it in use, or
 * wants other threads or memory, makes its own. */
#include <pthread.h>
#include <stdlib.h>

#include "files/run/run.h"
#include "library/interface/interface.h"

struct Session {
    Run *run;
    AnalyserOptions options;
    atomic_int cancelled;
    pthread_mutex_t mutex;
    hb_progress progress; /* the latest, under the mutex */
    /* The call in hand. */
    Call *call;
    hb_status status;
    hb_error *error;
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

static hb_status session_open(Call *call, const hb_policy_options *options, Session **opened,
                              hb_error *error) {
    AnalyserOptions wanted = {
        .threads = options->threads, .memory = options->memory, .progress = keep_progress};
    if (call->request.certifies && certificate_prepare(&wanted, &call->request.certificate, error))
        return HB_ERROR;
    Session *session = *opened =
        options->checkpoint ? NULL : atomic_exchange(call->game->idle, NULL);
    if (session && session->options.threads == wanted.threads &&
        session->options.memory == wanted.memory)
        return HB_OK;
    session_free(session);
    if (!(wanted.progress_context = session = *opened = malloc(sizeof *session)))
        return OUT_OF_MEMORY(error);
    *session = (Session){.options = wanted, .mutex = PTHREAD_MUTEX_INITIALIZER};
    return run_open(call->game->game, &session->options, options->checkpoint, &session->run, error);
}

static void answer(void *context) {
    Session *session = context;
    Call *call = session->call;
    session->status =
        request_answer(&call->request, run_analyser(session->run), &call->rows, session->error);
}

/* The search never runs on the caller's thread. OpenMP ties its team of threads to the one that
 * started them, and after a fork that thread would wait for ever for a team that is gone. */
static hb_status answer_apart(Session *session, Call *call, const hb_policy_options *options,
                              hb_error *error) {
    const double deadline = options->time_limit > 0 ? clock_now() + options->time_limit : 0;
    session->call = call;
    session->error = error;
    session->cancelled = false;
    session->progress = (hb_progress){.stage = "starting"};
    analyser_set_stop(run_analyser(session->run), (Stop){deadline, &session->cancelled});
    Thread *thread = NULL;
    if (thread_start(&thread, answer, session, error))
        return HB_ERROR;
    while (options->progress && !session->cancelled &&
           !thread_wait(thread, SECONDS_BETWEEN_REPORTS)) {
        pthread_mutex_lock(&session->mutex);
        const hb_progress progress = session->progress;
        pthread_mutex_unlock(&session->mutex);
        session->cancelled = !options->progress(&progress, options->context);
    }
    thread_join(thread);
    if (session->status == HB_TIMEOUT && session->cancelled)
        error_describe(error, "cancelled");
    return session->status;
}

hb_status session_answer(Call *call, const hb_policy_options *options, hb_error *error) {
    Session *session = NULL;
    hb_status status = session_open(call, options, &session, error);
    status = status ? status : answer_apart(session, call, options, error);
    if (session && options->checkpoint) {
        status = run_close(session->run, error) ? HB_ERROR : status;
        session->run = NULL;
    }
    /* A search that has failed stays halted. */
    const bool reusable = status != HB_ERROR && !options->checkpoint;
    session_free(reusable ? atomic_exchange(call->game->idle, session) : session);
    return status;
}
