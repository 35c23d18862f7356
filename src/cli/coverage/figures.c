#include "cli/coverage/figures.h"

#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "engine/system/minmax.h"
#include "files/text/text.h"

#define SAY(verdict, reason, ...) (error_describe(reason, __VA_ARGS__), verdict)

/* What a row or a policy claims. */
typedef struct {
    Problem problem;
    Outcome outcome;
    Code first_guess;
    bool replayed; /* so some policy does reach the outcome */
} Result;

__attribute__((format(printf, 2, 3))) static void add(Phrase *phrase, const char *format, ...) {
    const size_t used = strlen(phrase->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase->text + used, sizeof phrase->text - used, format, arguments);
    va_end(arguments);
}

static void add_conditions(Phrase *phrase, const Game *game, const Problem *problem) {
    for (int i = 0; i < problem->forced_count; i++)
        add(phrase, ", %s %s", i ? "then" : "opening with",
            game_code_name(game, problem->forced[i]).text);
    if (problem->max_depth)
        add(phrase, ", at a depth of at most %d", problem->max_depth);
}

static Phrase problem_text(const Game *game, const Problem *problem) {
    Phrase phrase = {""};
    add(&phrase, "%s", strategy_name(problem->strategy));
    if (problem->strategy == MOST_WITHIN)
        add(&phrase, " %d", problem->within);
    add_conditions(&phrase, game, problem);
    return phrase;
}

/* Only the figures that the strategy makes best. */
static Phrase outcome_text(Strategy strategy, Outcome outcome) {
    Phrase phrase = {""};
    if (strategy == MOST_WITHIN)
        add(&phrase, "found %lld", outcome.found);
    else
        add(&phrase, "worst %d", outcome.worst);
    if (strategy != MOST_WITHIN && strategy != LEAST_WORST)
        add(&phrase, ", total %lld", outcome.total);
    return phrase;
}

Phrase statement_text(const Match *match) {
    const Claim *claim = &match->claim;
    Phrase phrase = {""};
    if (claim->kind == PROVES_OPENINGS) {
        add(&phrase, "worst, total and min_total of %s%d opening%s",
            claim_has_every_opening(claim) ? "all " : "", claim->opening_count,
            plural(claim->opening_count));
    } else if (claim->kind == PROVES_NO_POLICY) {
        add(&phrase, "that there is no policy");
        add_conditions(&phrase, match->game, &claim->problem);
    } else {
        add(&phrase, "%s: %s", problem_text(match->game, &claim->problem).text,
            outcome_text(claim->problem.strategy, claim->optimum).text);
    }
    return phrase;
}

/* Without the guesses that tell nothing, no policy is deeper than its secrets and forced guesses.
 * So a cap that high is no cap. */
static int binding_cap(const Game *game, const Problem *problem) {
    return problem->max_depth < game->secret_count + problem->forced_count ? problem->max_depth : 0;
}

static bool same_problem(const Game *game, const Problem *one, const Problem *other) {
    return one->strategy == other->strategy && one->within == other->within &&
           binding_cap(game, one) == binding_cap(game, other) &&
           one->forced_count == other->forced_count &&
           memcmp(one->forced, other->forced, one->forced_count * sizeof(Code)) == 0;
}

static Verdict compare_outcomes(const Match *match, const Result *result, Outcome optimum,
                                hb_error *reason) {
    const Strategy strategy = result->problem.strategy;
    const Phrase problem = problem_text(match->game, &result->problem);
    const Phrase own = outcome_text(strategy, result->outcome);
    const Phrase best = outcome_text(strategy, optimum);
    if (strcmp(own.text, best.text) != 0)
        return SAY(MISMATCH, reason, "it has %s, but the certificate proves %s for %s", own.text,
                   best.text, problem.text);
    return SAY(PROVED, reason, "%s: %s", problem.text, own.text);
}

static Verdict other_problem(const Match *match, const Problem *problem, hb_error *reason) {
    return SAY(NOT_COVERED, reason, "it claims %s, which the certificate is not about",
               problem_text(match->game, problem).text);
}

/* The best policy has one of the openings, so their figures give its own. */
static Verdict best_worst_of(const Match *match, const Roster *openings, const Listed *first,
                             const Result *result, hb_error *reason) {
    const Listed *best = openings->items;
    for (const Listed *row = best; row < openings->items + openings->count; row++)
        if (row->worst < best->worst || (row->worst == best->worst && row->total < best->total))
            best = row;
    const Outcome optimum = {best->worst, best->total, 0};
    const Verdict verdict = compare_outcomes(match, result, optimum, reason);
    if (verdict == PROVED &&
        (first->worst != best->worst ||
         (result->problem.strategy == OPTIMAL_WORST && first->total != best->total)))
        return SAY(MISMATCH, reason, "its first guess %s reaches only worst %d, total %lld",
                   game_code_name(match->game, first->code).text, first->worst, first->total);
    return verdict;
}

/* The openings give the least total. They only bound the least worst at that total: an opening
 * whose `total` is above its `min_total` needs more than its `worst`, by an unknown amount. */
static Verdict best_total_of(const Match *match, const Roster *openings, const Listed *first,
                             const Result *result, hb_error *reason) {
    const Listed *end = openings->items + openings->count;
    const int worst = result->outcome.worst;
    Total total = LLONG_MAX;
    for (const Listed *row = openings->items; row < end; row++)
        total = row->min_total < total ? row->min_total : total;
    int needed = INT_MAX;
    int enough = result->replayed ? worst : INT_MAX;
    for (const Listed *row = openings->items; row < end; row++) {
        if (row->min_total == total)
            needed = min_int(needed, row->worst + (row->total > total));
        if (row->total == total)
            enough = min_int(enough, row->worst);
    }
    if (result->outcome.total != total)
        return SAY(MISMATCH, reason, "it has total %lld, but the certificate proves %lld",
                   result->outcome.total, total);
    if (first->min_total != total)
        return SAY(MISMATCH, reason, "its first guess %s reaches only total %lld",
                   game_code_name(match->game, first->code).text, first->min_total);
    if (worst < needed || worst > enough)
        return SAY(MISMATCH, reason, "it has worst %d, but at total %lld the least worst is %s",
                   worst, total, worst < needed ? "higher" : "lower");
    if (needed == enough)
        return compare_outcomes(match, result, (Outcome){needed, total, 0}, reason);
    return SAY(PROVED_IN_PART, reason, "%s: total %lld, but not that worst %d is the least for it",
               problem_text(match->game, &result->problem).text, total, worst);
}

static Verdict cover_by_openings(const Match *match, const Result *result, hb_error *reason) {
    const Claim *claim = &match->claim;
    const Problem *problem = &result->problem;
    const Game *game = match->game;
    const bool needs_no_guess = game->secret_count == 1 && game->goal == GOAL_IDENTIFY;
    if (problem->strategy == MOST_WITHIN || problem->forced_count > 1 ||
        binding_cap(game, problem) || needs_no_guess)
        return other_problem(match, problem, reason);
    const Listed *first = roster_find(&claim->guesses, result->first_guess);
    if (!first)
        return SAY(MISMATCH, reason, "its first guess is not one of the game's");
    if (problem->forced_count ? !first->worst : !claim_has_every_opening(claim))
        return other_problem(match, problem, reason);
    const Roster openings = problem->forced_count ? (Roster){(Listed *)first, 1} : claim->guesses;
    return problem->strategy == OPTIMAL_AVERAGE
               ? best_total_of(match, &openings, first, result, reason)
               : best_worst_of(match, &openings, first, result, reason);
}

static Verdict cover_result(const Match *match, const Result *result, hb_error *reason) {
    const Claim *claim = &match->claim;
    const Problem *problem = &result->problem;
    if (problem->forced_count && result->outcome.worst && result->first_guess != *problem->forced)
        return SAY(MISMATCH, reason, "it claims %s, but has another first guess",
                   problem_text(match->game, problem).text);
    if (claim->kind == PROVES_OPENINGS)
        return cover_by_openings(match, result, reason);
    if (claim->kind != PROVES_OPTIMUM || !same_problem(match->game, problem, &claim->problem))
        return other_problem(match, problem, reason);
    return compare_outcomes(match, result, claim->optimum, reason);
}

/* False if no certificate can be about what the row asked for. */
static bool read_problem(const Game *game, const Summary *row, Problem *problem, hb_error *reason) {
    const Asked *asked = &row->asked;
    problem->max_depth = asked->max_depth;
    problem->within = row->within;
    problem->forced[0] = asked->first;
    problem->forced_count = asked->first != NO_CODE;
    if (asked->width || asked->after)
        return SAY(false, reason, "no certificate is about a search with --%s",
                   asked->width ? "width" : "after");
    for (const char *at = asked->then; at && *at; at += strspn(at, " ")) {
        CodeName word;
        const size_t size = strcspn(at, " ");
        snprintf(word.text, sizeof word.text, "%.*s", (int)size, at);
        at += size;
        if (!problem->forced_count || problem->forced_count == MAX_FORCED_GUESSES ||
            game_parse_code(game, word.text, &problem->forced[problem->forced_count++], reason))
            return SAY(false, reason, "no certificate is about its column 'then'");
    }
    return true;
}

Verdict cover_row(const Match *match, const Summary *row, Strategy strategy, hb_error *reason) {
    const Game *game = match->game;
    if (row->secrets != game->secret_count || row->weight != game_total_weight(game))
        return SAY(MISMATCH, reason,
                   "it has %d secrets of weight %lld, but the certificate has %d of weight %lld",
                   row->secrets, row->weight, game->secret_count, game_total_weight(game));
    Result result = {
        {.strategy = strategy}, {row->worst, row->total, row->found}, row->first_guess, false};
    return read_problem(game, row, &result.problem, reason) ? cover_result(match, &result, reason)
                                                            : NOT_COVERED;
}

/* A secret that is left alone may be guessed in place of a later forced guess. If it is not alone,
 * another play shares that guess without being its secret, and fails here. */
static bool keeps_conditions(const Policy *policy, const Problem *problem) {
    for (const Play *play = policy->plays; play < policy->plays + policy->count; play++)
        for (int i = 0; i < min_int(play->depth, problem->forced_count); i++)
            if (play->steps[i].guess != problem->forced[i] &&
                (i == 0 || play->steps[i].guess != play->secret))
                return false;
    return !problem->max_depth || policy_worst(policy) <= problem->max_depth;
}

Verdict cover_policy(const Match *match, const Policy *policy, const Summary *row,
                     hb_error *reason) {
    const Claim *claim = &match->claim;
    const Play *play = policy->plays;
    Result result = {claim->problem,
                     {policy_worst(policy), policy_total(policy), 0},
                     play->depth ? play->steps->guess : NO_CODE,
                     true};
    Problem *problem = &result.problem;
    /* Under any other name, such as another program's, it may still reach the optimum. */
    Strategy named = OPTIMAL_WORST;
    if (!strategy_parse(policy->strategy, &named, reason) && strategy_is_exact(named) &&
        named != problem->strategy)
        *problem = (Problem){.strategy = named};
    if (row && !read_problem(match->game, row, problem, reason))
        return NOT_COVERED;
    if (!row && claim->kind == PROVES_OPENINGS && !claim_has_every_opening(claim)) {
        problem->forced[0] = result.first_guess;
        problem->forced_count = 1;
    }
    if (problem->strategy == MOST_WITHIN && !problem->within)
        return SAY(NOT_COVERED, reason,
                   "it claims most-within, which the certificate is not about");
    if (!keeps_conditions(policy, problem))
        return SAY(row ? MISMATCH : NOT_COVERED, reason, "it does not keep the conditions of %s",
                   problem_text(match->game, problem).text);
    result.outcome.found =
        game_total_weight(match->game) - policy_late_weight(policy, problem->within);
    return cover_result(match, &result, reason);
}

static int by_figures(const void *left, const void *right) {
    const Listed *a = left;
    const Listed *b = right;
    if (a->worst != b->worst)
        return a->worst - b->worst;
    return a->total != b->total ? (a->total > b->total) - (a->total < b->total)
                                : (a->min_total > b->min_total) - (a->min_total < b->min_total);
}

/* The certificate has figures for every guess, but no classes. So for each set of figures, the
 * classes that have them must add up to the guesses that do. `weight` counts the difference. */
static Verdict cover_classes(const Match *match, const Openings *openings, hb_error *reason) {
    const Roster *guesses = &match->claim.guesses;
    Listed *tally = calloc(guesses->count, sizeof *tally);
    if (!tally)
        return SAY(MISMATCH, reason, "out of memory");
    for (int i = 0; i < guesses->count; i++) {
        tally[i] = guesses->items[i];
        tally[i].weight = -1;
    }
    for (const Opening *row = openings->rows; row < openings->rows + openings->count; row++)
        tally[roster_find(guesses, row->guess) - guesses->items].weight +=
            row->class_size > guesses->count ? guesses->count + 1 : row->class_size;
    qsort(tally, guesses->count, sizeof *tally, by_figures);
    Verdict verdict = SAY(
        PROVED, reason, "worst, total and min_total of %d class%s, which stand for all %d openings",
        openings->count, openings->count == 1 ? "" : "es", guesses->count);
    Total surplus = 0;
    for (int i = 0; i < guesses->count && verdict == PROVED; i++) {
        surplus += tally[i].weight;
        if (surplus && (i + 1 == guesses->count || by_figures(&tally[i], &tally[i + 1])))
            verdict = SAY(MISMATCH, reason,
                          "its classes with worst %d, total %lld and min_total %lld hold %s "
                          "openings than the certificate has with those figures",
                          tally[i].worst, tally[i].total, tally[i].min_total,
                          surplus > 0 ? "more" : "fewer");
    }
    free(tally);
    return verdict;
}

static Verdict cover_opening(const Match *match, const Opening *row, hb_error *reason) {
    const Listed *proved = roster_find(&match->claim.guesses, row->guess);
    if (!proved || !proved->worst)
        return SAY(MISMATCH, reason, "it has the opening %s, which the certificate lacks",
                   game_code_name(match->game, row->guess).text);
    if (row->worst == proved->worst && row->total == proved->total &&
        row->min_total == proved->min_total)
        return PROVED;
    return SAY(MISMATCH, reason,
               "%s has worst %d, total %lld and min_total %lld, but the certificate proves %d, "
               "%lld and %lld",
               game_code_name(match->game, row->guess).text, row->worst, row->total, row->min_total,
               proved->worst, proved->total, proved->min_total);
}

/* The rows are all proved and all differ, but are too few. */
static Verdict name_missing_opening(const Match *match, const Openings *openings,
                                    hb_error *reason) {
    const Roster *guesses = &match->claim.guesses;
    bool *has_row = calloc(guesses->count, sizeof *has_row);
    if (!has_row)
        return SAY(MISMATCH, reason, "out of memory");
    for (int i = 0; i < openings->count; i++)
        has_row[roster_find(guesses, openings->rows[i].guess) - guesses->items] = true;
    int missing = 0;
    while (missing + 1 < guesses->count && (has_row[missing] || !guesses->items[missing].worst))
        missing++;
    free(has_row);
    return SAY(MISMATCH, reason, "it has only %d of the certificate's %d openings, and lacks %s",
               openings->count, match->claim.opening_count,
               game_code_name(match->game, guesses->items[missing].code).text);
}

Verdict cover_openings(const Match *match, const Table *table, hb_error *reason) {
    const Claim *claim = &match->claim;
    const Openings *openings = &table->openings;
    if (openings->pairs)
        return SAY(NOT_COVERED, reason, "no certificate is about a ranking of pairs");
    if (claim->kind != PROVES_OPENINGS)
        return SAY(NOT_COVERED, reason, "the openings need a certificate from 'hitblow analyze'");
    for (int i = 0; i < openings->count; i++)
        if (cover_opening(match, &openings->rows[i], reason) == MISMATCH)
            return MISMATCH;
    const Total weight = game_total_weight(match->game);
    if (weight < table->least_weight || weight > table->most_weight)
        return SAY(MISMATCH, reason, "its averages are not its totals divided by %lld", weight);
    if (openings->classes && claim_has_every_opening(claim))
        return cover_classes(match, openings, reason);
    if (openings->count < claim->opening_count)
        return name_missing_opening(match, openings, reason);
    if (claim_has_every_opening(claim))
        return SAY(PROVED, reason, "worst, total and min_total of all %d opening%s",
                   openings->count, plural(openings->count));
    return SAY(openings->classes ? PROVED_IN_PART : PROVED, reason,
               "worst, total and min_total of its %d opening%s, but nothing of the other %d",
               openings->count, plural(openings->count), claim->guesses.count - openings->count);
}
