/* The advisor lives in the page, and its errands run in a worker, which has a module of its own. */
#include <stdlib.h>

#include "engine/position/reply_table.h"
#include "engine/system/minmax.h"
#include "page/module/module.h"
#include "page/wire.h"

/* A browser hands out real memory for all that is reserved, and a phone has little. */
enum { CACHE_BYTES = 64 << 20, MOST_TABLE_BYTES = 160 << 20 };

static const Game *game_of(const Advisor *advisor) {
    return advisor_brief(advisor)->game;
}

static hb_status read_errand(const Game *game, const char *steps, const char *first,
                             Errand *errand) {
    return read_steps(game, steps, &errand->after) || read_code_if_any(game, first, &errand->first)
               ? HB_ERROR
               : HB_OK;
}

const char *page_open_advisor(const OpenGame *open, int max_depth, bool graded, const char *moves,
                              bool proven) {
    const Game *game = open->game;
    Advisor *advisor = NULL;
    CodeList given = {0};
    hb_status status = advisor_create(&(Brief){game, max_depth, graded}, &advisor, &failure);
    status = status ? status : read_codes(moves, game->rules.length, game->symbols, &given);
    if (!status)
        status = given.count
                     ? advisor_follow(advisor, (Codes){given.codes, given.count}, proven, &failure)
                     : advisor_consult(advisor, BOOK, &failure);
    free(given.codes);
    if (status)
        advisor_free(advisor);
    else
        printf("%zu\n", (size_t)advisor);
    return conclude(status);
}

const char *page_close_advisor(Advisor *advisor) {
    advisor_free(advisor);
    return NULL;
}

static void print_proposal(const char *name, const Proposal *proposal, int length) {
    printf("\"%s\":{\"guess\":\"%s\",\"mostQueries\":%d,\"proven\":%s,\"given\":%s,"
           "\"mayOverrun\":%s},",
           name, code_text(proposal->guess, length).text, proposal->most_queries,
           json_bool(proposal->proven), json_bool(proposal->given),
           json_bool(proposal->may_overrun));
}

/* The last member of an answer. The script knows the steps. */
static void end_with_errand(const Errand *errand, int length) {
    if (errand->seconds > 0)
        printf("\"errand\":{\"first\":\"%s\",\"seconds\":%.17g,\"wantsQuickGuess\":%s}}\n",
               code_text(errand->first, length).text, errand->seconds,
               json_bool(errand->wants_quick_guess));
    else
        puts("\"errand\":null}");
}

const char *page_advise(const Advisor *advisor, const char *steps, const char *held,
                        double running) {
    const int length = game_of(advisor)->rules.length;
    Errand asked;
    if (read_errand(game_of(advisor), steps, held, &asked))
        return conclude(HB_ERROR);
    const Advice advice = advisor_advise(advisor, asked.after, asked.first, running);
    printf("{\"ready\":%s,\"wait\":%.17g,", json_bool(advice.ready), advice.wait);
    print_proposal("best", &advice.best, length);
    print_proposal("held", &advice.held, length);
    end_with_errand(&advice.errand, length);
    return conclude(HB_OK);
}

/* The page draws its secret by weight, so no position on the way to it weighs nothing. */
const char *page_grade(const Advisor *advisor, const char *steps, const char *guess,
                       double seconds) {
    const int length = game_of(advisor)->rules.length;
    Errand asked;
    Errand errand;
    Grade grade;
    if (read_errand(game_of(advisor), steps, guess, &asked) ||
        advisor_grade(advisor, asked.after, asked.first, seconds, &grade, &errand, &failure))
        return conclude(HB_ERROR);
    printf("{\"best\":\"%s\",\"cost\":%.17g,\"certainty\":\"%s\",\"risky\":%s,",
           code_text(grade.best, length).text, grade_cost(&grade), certainty_name(grade.certainty),
           json_bool(grade.risky));
    end_with_errand(&errand, length);
    return conclude(HB_OK);
}

const char *page_learn(Advisor *advisor, const char *steps, const char *first, int kind,
                       const char *moves) {
    const Game *game = game_of(advisor);
    Errand errand = {0};
    CodeList list = {0};
    const bool failed =
        read_errand(game, steps, first, &errand) ||
        read_codes(moves, game->rules.length, game->symbols, &list) ||
        advisor_learn(advisor, &errand, (Finding){(FindingKind)kind, {list.codes, list.count}},
                      &failure);
    free(list.codes);
    return conclude(failed ? HB_ERROR : HB_OK);
}

const char *page_spend(Advisor *advisor, const char *steps, const char *first, double allowed,
                       double seconds) {
    Errand errand = {.seconds = allowed};
    if (read_errand(game_of(advisor), steps, first, &errand))
        return conclude(HB_ERROR);
    return conclude(advisor_spend(advisor, &errand, seconds, false, &failure));
}

static hb_status print_finding(void *context, Finding finding, hb_error *error) {
    (void)error;
    const Game *game = context;
    printf("{\"kind\":%d,\"moves\":\"", (int)finding.kind);
    wire_write_codes(stdout, finding.moves, game->rules.length);
    puts("\"}");
    fflush(stdout);
    return HB_OK;
}

static hb_status open_analyser(OpenGame *open) {
    const Game *game = open->game;
    const size_t table = table_bytes(game->rules, game->secret_count, game->guess_count);
    const AnalyserOptions options = {.memory = CACHE_BYTES + min_size(table, MOST_TABLE_BYTES),
                                     .sampling = true};
    return open->analyser ? HB_OK : analyser_create(game, &options, &open->analyser, &failure);
}

const char *page_run_errand(OpenGame *open, int max_depth, bool graded, const char *steps,
                            const char *first, double seconds, bool wants_quick_guess) {
    Errand errand = {.seconds = seconds, .wants_quick_guess = wants_quick_guess};
    if (read_errand(open->game, steps, first, &errand) || open_analyser(open))
        return conclude(HB_ERROR);
    return conclude(errand_run(open->analyser, &(Brief){open->game, max_depth, graded}, &errand,
                               (Stop){.deadline = clock_now() + seconds}, print_finding, open->game,
                               &failure));
}
