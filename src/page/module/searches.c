#include <stdlib.h>

#include "cli/book.h"
#include "dialogue/practice/grade.h"
#include "engine/position/reply_table.h"
#include "engine/system/minmax.h"
#include "page/module/module.h"
#include "page/wire.h"

static const double QUICK_GUESS_SECONDS = 0.05;

/* A browser hands out real memory for all that is reserved, and a phone has little. */
enum { CACHE_BYTES = 64 << 20, MOST_TABLE_BYTES = 160 << 20 };

static hb_status open_analyser(OpenGame *open) {
    const Game *game = open->game;
    const size_t table = table_bytes(game->rules, game->secret_count, game->guess_count);
    const AnalyserOptions options = {.memory = CACHE_BYTES + min_size(table, MOST_TABLE_BYTES),
                                     .sampling = true};
    return open->analyser ? HB_OK : analyser_create(game, &options, &open->analyser, &failure);
}

static Strategy strategy_for(bool average) {
    return average ? OPTIMAL_AVERAGE : OPTIMAL_WORST;
}

static int queries_left(int max_depth, Steps after) {
    return max_depth ? max_depth - after.count : NO_CAP;
}

static void send_plan(const TreeNode *node, Rules rules, bool least) {
    printf("{\"least\":%s,\"node\":", least ? "true" : "false");
    wire_write_plan(stdout, node, rules);
    puts("}");
    fflush(stdout);
}

/* No plan if the book has none. The caller clears it whatever the status. */
static hb_status plan_from_book(const Game *game, bool average, int max_depth, Plan *plan) {
    Brief brief = {game, strategy_for(average), .max_depth = max_depth};
    hb_status status = book_consult(&brief, &failure);
    *plan = (Plan){.keeps_cap = true, .policy = brief.policy};
    if (status || !plan->policy)
        return status;
    status = policy_tree(plan->policy, &plan->tree, &failure);
    plan->node = plan->tree.nodes;
    plan->least = brief.source == PROVEN_BEST;
    return status;
}

const char *page_book(const OpenGame *open, bool average, int max_depth) {
    Plan plan;
    const hb_status status = plan_from_book(open->game, average, max_depth, &plan);
    if (!status && plan.node)
        send_plan(plan.node, open->game->rules, plan.least);
    plan_clear(&plan);
    return conclude(status);
}

/* The best plan that the script has. */
typedef struct {
    Aim aim;
    int left;
    TreeNode root; /* only its figures */
} InHand;

static void send_if_better(void *context, const Policy *policy) {
    InHand *in_hand = context;
    const Figures had = in_hand->root.rest;
    const Plan rival = {had.worst ? &in_hand->root : NULL, .keeps_cap = had.worst <= in_hand->left};
    const Figures found = policy_figures(policy);
    if (!beats_plan(in_hand->aim, found, found.worst <= in_hand->left, &rival))
        return;
    PolicyTree tree;
    hb_error ignored; /* without the memory for this one, the plan in hand still holds */
    if (!policy_tree(policy, &tree, &ignored)) {
        send_plan(tree.nodes, policy->rules, false);
        in_hand->root.rest = found;
    }
    policy_tree_clear(&tree);
}

/* Something to propose while the first plan of a large game is still being made. */
static hb_status send_quick_guess(const OpenGame *open, Steps after) {
    Code guess = NO_CODE;
    if (analyser_quick_guess(open->analyser, after, QUICK_GUESS_SECONDS, &guess, &failure))
        return HB_ERROR;
    printf("{\"quick\":\"%s\"}\n", code_text(guess, open->game->rules.length).text);
    fflush(stdout);
    return HB_OK;
}

const char *page_advise(OpenGame *open, bool average, int max_depth, const char *steps,
                        const char *first, double seconds, int worst, const char *total) {
    InHand in_hand = {.aim = strategy_aim(strategy_for(average)),
                      .root.rest = {worst, strtoll(total, NULL, 10)}};
    PolicyRequest request = {strategy_for(average), NO_CODE, .improved = send_if_better,
                             .context = &in_hand};
    if (read_steps(open->game, steps, &request.after) || open_analyser(open) ||
        (*first && read_code(open->game, first, &request.first)) ||
        (!*first && !worst && send_quick_guess(open, request.after)))
        return conclude(HB_ERROR);
    in_hand.left = queries_left(max_depth, request.after);
    Plan plan;
    const Stop stop = {.deadline = clock_now() + seconds};
    if (plan_find(open->analyser, request, in_hand.left, stop, &plan, &failure))
        return conclude(HB_ERROR);
    /* The best plan with a given opening need not be the best of all. */
    if (plan.least && !*first)
        send_plan(plan.node, open->game->rules, true);
    else if (plan.policy)
        send_if_better(&in_hand, plan.policy);
    plan_clear(&plan);
    return conclude(HB_OK);
}

static hb_status grade_by_search(OpenGame *open, int max_depth, Steps after, Code guess,
                                 double seconds, Grade *grade) {
    PolicyRequest request = {OPTIMAL_AVERAGE, NO_CODE, .after = after};
    const int left = queries_left(max_depth, after);
    const double end = clock_now() + seconds;
    Plan best = {0};
    Plan taken = {0};
    hb_status status = open_analyser(open);
    if (!status && !after.count)
        status = plan_from_book(open->game, true, max_depth, &best);
    if (!status && !best.node)
        status = plan_find(open->analyser, request, left, (Stop){.deadline = end - seconds / 2},
                           &best, &failure);
    request.first = guess;
    if (!status && guess != plan_guess(&best))
        status =
            plan_find(open->analyser, request, left, (Stop){.deadline = end}, &taken, &failure);
    if (!status)
        grade_by_plans(&best, guess == plan_guess(&best) ? &best : &taken, grade);
    plan_clear(&best);
    plan_clear(&taken);
    return status;
}

/* The secret was drawn by weight, so no position on the way to it weighs nothing. */
const char *page_grade(OpenGame *open, int max_depth, const char *steps, double seconds) {
    static const char *const CERTAINTIES[] = {[EXACTLY] = "exactly",
                                              [AT_MOST] = "at most",
                                              [AT_LEAST] = "at least",
                                              [ROUGHLY] = "roughly",
                                              [UNKNOWN] = "unknown"};
    Steps after;
    Game *rest = NULL;
    if (read_steps(open->game, steps, &after) || after.count-- == 0 ||
        game_after(open->game, after.items, after.count, &rest, &failure))
        return conclude(HB_ERROR);
    const Code guess = after.items[after.count].guess;
    Grade grade;
    const hb_status status = grade_at_sight(rest, guess, after.count + 1 == max_depth, &grade)
                                 ? HB_OK
                                 : grade_by_search(open, max_depth, after, guess, seconds, &grade);
    if (!status)
        printf("{\"best\":\"%s\",\"cost\":%.17g,\"certainty\":\"%s\",\"risky\":%s}\n",
               code_text(grade.best, rest->rules.length).text,
               (double)grade.loss / (double)grade.weight, CERTAINTIES[grade.certainty],
               grade.risky ? "true" : "false");
    game_free(rest);
    return conclude(status);
}
