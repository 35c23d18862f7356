#include "dialogue/thinker.h"

#include <math.h>
#include <stdlib.h>

#include "engine/advice/wider_game.h"
#include "engine/system/array.h"
#include "engine/system/minmax.h"
#include "files/run/run.h"

/* The prompt waits no longer than this for a plan that keeps the cap. The guess then comes with a
 * warning, and the search goes on behind the prompt. */
static const double LONGEST_WAIT = 10;

/* A bare reply answers the guess that was shown, whatever has been found since, and also after
 * `undo`. So that guess is kept for each position of the game. */
typedef struct {
    Step arrival; /* from the turn before */
    Code shown;   /* NO_CODE until one is */
} Turn;

struct Thinker {
    Guide guide;
    Advisor *advisor;
    Run *run;
    Turn *turns;
    int turn_count;

    Errand errand; /* the one that is running */
    atomic_int interrupted;
    bool until_ready;     /* it stops as soon as the advice is ready */
    const Screen *screen; /* for its news; may be NULL */

    /* While this thread runs, no other touches the advisor or the run. */
    Thread *thread;
    hb_status thread_status;
    hb_error thread_error;

    Thinker *outside;
    Game *outside_game;
};

static Turn *last_turn(const Thinker *thinker) {
    return &thinker->turns[thinker->turn_count - 1];
}

/* Makes the turns those of this history, keeping all that it shares with the last one. */
static hb_status retrace(Thinker *thinker, Steps after, hb_error *error) {
    int shared = min_int(thinker->turn_count, 1);
    while (shared < thinker->turn_count && shared <= after.count &&
           step_equal(thinker->turns[shared].arrival, after.items[shared - 1]))
        shared++;
    for (thinker->turn_count = shared; thinker->turn_count <= after.count;) {
        const int next = thinker->turn_count;
        Turn *turns = array_grow(thinker->turns, next, sizeof *turns);
        if (!turns)
            return OUT_OF_MEMORY(error);
        thinker->turns = turns;
        turns[thinker->turn_count++] = (Turn){next ? after.items[next - 1] : (Step){0}, NO_CODE};
    }
    return HB_OK;
}

static Advice advice_at(const Thinker *thinker, Steps after) {
    return advisor_advise(thinker->advisor, after, last_turn(thinker)->shown, 0);
}

static bool is_looking(const Advice *advice) {
    return advice->errand.seconds > 0 && advice->errand.first == NO_CODE;
}

static const char *news_of(const Advice *advice) {
    if (advice->best.guess != advice->held.guess)
        return "I have found a better guess: press Enter to see it.";
    if (is_looking(advice))
        return "I am looking for a better guess: Enter shows the best so far.";
    return advice->held.proven ? "That guess is now proven best." : "I have found no better guess.";
}

static void tell_news(const Thinker *thinker) {
    if (!thinker->screen || thinker->interrupted)
        return;
    const Advice advice = advice_at(thinker, thinker->errand.after);
    restate_status(thinker->screen, news_of(&advice));
}

static hb_status take_finding(void *self, Finding finding, hb_error *error) {
    Thinker *thinker = self;
    if (advisor_learn(thinker->advisor, &thinker->errand, finding, error))
        return HB_ERROR;
    if (thinker->until_ready && advice_at(thinker, thinker->errand.after).ready)
        thinker->interrupted = true;
    tell_news(thinker);
    return HB_OK;
}

static hb_status run_errand(Thinker *thinker, hb_error *error) {
    const Errand *errand = &thinker->errand;
    const double start = clock_now();
    if (errand_run(run_analyser(thinker->run), advisor_brief(thinker->advisor), errand,
                   (Stop){start + errand->seconds, &thinker->interrupted}, take_finding, thinker,
                   error))
        return HB_ERROR;
    return advisor_spend(thinker->advisor, errand, clock_now() - start, thinker->interrupted,
                         error);
}

static hb_status wait_for_advice(Thinker *thinker, Steps after, hb_error *error) {
    hb_status status = HB_OK;
    Advice advice = advice_at(thinker, after);
    for (double left = LONGEST_WAIT; !status && !advice.ready && left > 0;) {
        thinker->until_ready = advice.wait == 0;
        thinker->errand = advice.errand;
        thinker->errand.seconds = fmin(advice.errand.seconds, advice.wait > 0 ? advice.wait : left);
        left -= thinker->errand.seconds;
        status = run_errand(thinker, error);
        thinker->interrupted = thinker->until_ready = false;
        advice = advice_at(thinker, after);
    }
    last_turn(thinker)->shown = advice.best.guess;
    return status;
}

static hb_status advise(void *self, const Situation *situation, bool afresh, Proposal *proposal,
                        hb_error *error) {
    Thinker *thinker = self;
    const Steps after = {situation->steps, situation->step_count};
    if (retrace(thinker, after, error) ||
        (last_turn(thinker)->shown == NO_CODE && wait_for_advice(thinker, after, error)))
        return HB_ERROR;
    const Advice advice = advice_at(thinker, after);
    *proposal = afresh ? advice.best : advice.held;
    last_turn(thinker)->shown = proposal->guess;
    return HB_OK;
}

static void keep_thinking(void *self) {
    Thinker *thinker = self;
    thinker->thread_status = run_errand(thinker, &thinker->thread_error);
    tell_news(thinker);
}

static hb_status think(void *self, const Situation *situation, const Screen *screen,
                       hb_error *error) {
    Thinker *thinker = self;
    const Steps after = {situation->steps, situation->step_count};
    if (retrace(thinker, after, error))
        return HB_ERROR;
    const Advice advice = advice_at(thinker, after);
    const bool has_news = is_looking(&advice) || advice.best.guess != advice.held.guess;
    if (screen && has_news && say_status(screen, news_of(&advice), error))
        return HB_ERROR;
    if (!is_looking(&advice))
        return HB_OK;
    thinker->errand = advice.errand;
    thinker->screen = screen;
    return thread_start(&thinker->thread, keep_thinking, thinker, error);
}

static hb_status pause_thinking(void *self, hb_error *error) {
    Thinker *thinker = self;
    if (!thinker->thread)
        return HB_OK;
    thinker->interrupted = true;
    thread_join(thinker->thread);
    thinker->thread = NULL;
    thinker->screen = NULL;
    thinker->interrupted = false;
    if (thinker->thread_status)
        *error = thinker->thread_error;
    return thinker->thread_status;
}

static hb_status open_outside(Thinker *thinker, hb_error *error) {
    Brief brief = *advisor_brief(thinker->advisor);
    if (wider_game_create(brief.game, OTHER_GUESSES, (Codes){0}, &thinker->outside_game, error))
        return HB_ERROR;
    brief.game = thinker->outside_game;
    return thinker_create(&brief, &thinker->outside, error);
}

static hb_status look_outside(void *self, const Guide **outside, hb_error *error) {
    Thinker *thinker = self;
    if (!thinker->outside && open_outside(thinker, error))
        return HB_ERROR;
    *outside = &thinker->outside->guide;
    return HB_OK;
}

hb_status thinker_create(const Brief *brief, Thinker **thinker, hb_error *error) {
    Thinker *made = malloc(sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    *made = (Thinker){.guide = {brief->game, made, advise, think, pause_thinking, look_outside}};
    if (advisor_create(brief, &made->advisor, error) ||
        run_open(brief->game, &(AnalyserOptions){.sampling = true}, NULL, &made->run, error)) {
        thinker_free(made);
        return HB_ERROR;
    }
    *thinker = made;
    return HB_OK;
}

void thinker_free(Thinker *thinker) {
    if (!thinker)
        return;
    hb_error ignored; /* a run without a checkpoint cannot fail to close */
    pause_thinking(thinker, &ignored);
    thinker_free(thinker->outside);
    game_free(thinker->outside_game);
    free(thinker->turns);
    run_close(thinker->run, &ignored);
    advisor_free(thinker->advisor);
    free(thinker);
}

Advisor *thinker_advisor(const Thinker *thinker) {
    return thinker->advisor;
}

const Guide *thinker_guide(const Thinker *thinker) {
    return &thinker->guide;
}

/* Where all the secrets left weigh nothing, they are taken as equally likely. That is another game,
 * with its own advisor. */
static hb_status grade_without_weights(Brief brief, Steps after, Code guess, double seconds,
                                       Grade *grade, hb_error *error) {
    Game *rest = NULL;
    Thinker *thinker = NULL;
    if (game_after(brief.game, after.items, after.count, &rest, error))
        return HB_ERROR;
    free(rest->weights);
    rest->weights = NULL;
    brief.game = rest;
    brief.max_depth = max_int(brief.max_depth - after.count, 0);
    hb_status status = thinker_create(&brief, &thinker, error);
    status = status ? status : thinker_grade(thinker, (Steps){0}, guess, seconds, grade, error);
    thinker_free(thinker);
    game_free(rest);
    return status;
}

hb_status thinker_grade(Thinker *thinker, Steps after, Code guess, double seconds, Grade *grade,
                        hb_error *error) {
    do {
        if (advisor_grade(thinker->advisor, after, guess, seconds, grade, &thinker->errand, error))
            return HB_ERROR;
        if (grade->weight == 0)
            return grade_without_weights(*advisor_brief(thinker->advisor), after, guess, seconds,
                                         grade, error);
        if (thinker->errand.seconds == 0)
            return HB_OK;
    } while (!run_errand(thinker, error));
    return HB_ERROR;
}
