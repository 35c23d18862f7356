/* Better policies for a run against the clock, from ever wider narrow searches. */
#include <stdlib.h>

#include "engine/analyser/contenders.h"
#include "engine/analyser/timed.h"

static const Policy *policy_in_hand(const Timed *timed) {
    return timed->draft ? timed->draft : best_policy(timed);
}

/* Takes the policy, which may be NULL. */
static hb_status offer(Timed *timed, Policy *found, hb_error *error) {
    timed->gained |= found && ladder_would_improve(timed->ladder, found);
    return ladder_offer(timed->ladder, found, error);
}

/* Looks for a policy within the rung's budget, and offers it. */
static hb_status try_whole(Timed *timed, Question rung, Stop stop, Value *value, hb_error *error) {
    Policy *found = NULL;
    const hb_status status = ladder_try(timed->ladder, rung, stop, value, &found, error);
    return status ? status : offer(timed, found, error);
}

static hb_status try_part(Timed *timed, Question rung, Stop stop, hb_error *error) {
    Policy *found = NULL;
    const hb_status status = ladder_try(timed->ladder, rung, stop, &(Value){0}, &found, error);
    if (!found)
        return status;
    Policy *whole = policy_splice(policy_in_hand(timed), found->strategy, found);
    policy_free(found);
    if (!whole)
        return OUT_OF_MEMORY(error);
    if (!timed->draft) {
        timed->parts_gained = true;
        return offer(timed, whole, error);
    }
    policy_free(timed->draft);
    timed->draft = whole;
    return HB_OK;
}

/* What the policy in hand costs after its opening, for the secrets that give this reply. */
static Total total_after(const Timed *timed, Reply reply) {
    const Policy *policy = policy_in_hand(timed);
    const int within = timed->request->within;
    Total total = 0;
    for (const Play *play = policy->plays; play < policy->plays + policy->count; play++)
        if (play->depth && play->steps[0].reply == reply)
            total += play->weight * (within ? play->depth > within : play->depth - 1);
    return total;
}

static hb_status improve_part(Timed *timed, Step step, int width, Stop stop, hb_error *error) {
    const int depth = timed->request->after.count;
    Question rung = ladder_rung(timed->ladder, cap_below(cap_to_beat(timed)));
    rung.budget = total_after(timed, step.reply);
    timed->steps[depth] = step;
    rung.after = (Steps){timed->steps, depth + 1};
    const Forced rest = forced_rest(request_forced(timed->request));
    rung.first = rest.first;
    rung.then = rest.then;
    rung.scope.width = width;
    return rung.budget ? try_part(timed, rung, stop, error) : HB_OK;
}

static int by_size(const void *left, const void *right) {
    const Position *one = left;
    const Position *other = right;
    return one->count != other->count ? one->count - other->count
                                      : one->history.last.reply - other->history.last.reply;
}

/* The smallest gain the most for their time, so they come first. */
hb_status improve_parts(Timed *timed, int *next, int width, Stop stop, hb_error *error) {
    const Position *start = timed->ladder->start;
    const Play *play = policy_in_hand(timed)->plays;
    if (!play->depth)
        return HB_OK;
    const Split split =
        split_create(start, game_find_guess(position_game(start), play->steps[0].guess));
    if (!split.parts)
        return OUT_OF_MEMORY(error);
    qsort(split.parts, split.count, sizeof *split.parts, by_size);
    hb_status status = HB_OK;
    for (; !status && *next < split.count; *next += !status)
        status = improve_part(timed, split.parts[*next].history.last, width, stop, error);
    free(split.parts);
    return status;
}

static hb_status list_openings(Timed *timed, hb_error *error) {
    const Analyser *analyser = timed->ladder->analyser;
    const Position *start = timed->ladder->start;
    const WantedGuesses wanted = {.only_telling = true};
    const bool listed = timed->openings.items || timed->request->first != NO_CODE ||
                        (classes_find(analyser->symmetries, start, wanted, &timed->openings) &&
                         classes_sort_by_promise(&timed->openings, start, analyser->options.threads,
                                                 &timed->limit));
    return listed ? HB_OK : OUT_OF_MEMORY(error);
}

/* NO_CODE after the last. */
static Code opening_at(const Timed *timed, int place) {
    if (timed->request->first != NO_CODE)
        return place ? NO_CODE : timed->request->first;
    const Game *game = timed->ladder->analyser->game;
    return place < timed->openings.count ? game->guesses[timed->openings.items[place].guess]
                                         : NO_CODE;
}

/* The openings are asked about one by one. A search of the whole position would begin each turn by
 * pricing all its guesses again, which can take longer than the turn. */
static hb_status find_within(Timed *timed, int cap, int width, Stop stop, hb_error *error) {
    Question rung = ladder_rung(timed->ladder, cap);
    rung.scope = (Scope){width, .depth_only = true};
    hb_status status = list_openings(timed, error);
    for (; !status && timed->shallow_opening < width; timed->shallow_opening += !status) {
        rung.first = opening_at(timed, timed->shallow_opening);
        if (rung.first == NO_CODE ||
            (best_policy(timed) && policy_worst(best_policy(timed)) <= cap))
            break;
        status = try_whole(timed, rung, stop, &(Value){0}, error);
    }
    return status;
}

/* Once a wider search no longer improves the parts, only other openings can gain, and many more are
 * tried. Until then just the likeliest share is, which matters where they are few: those differ
 * much, and the worse ones would take most of the time. */
static int openings_to_try(const Timed *timed, int width, int parts_width) {
    enum { MORE_OPENINGS = 8, WIDTH_FOR_ALL = 32 };
    if (!timed->parts_gained && parts_width >= FAIR_WIDTH)
        return MORE_OPENINGS * width;
    const int share = min_int(parts_width, WIDTH_FOR_ALL);
    return min_int(width, 1 + timed->openings.count * share / WIDTH_FOR_ALL);
}

/* Among look-alikes a narrow search may miss every policy that keeps to the cap, since it has no
 * cores. The exact search soon finds one of any total, whose parts narrow ones can then improve. */
static hb_status try_draft(Timed *timed, Code opening, Stop stop, hb_error *error) {
    Question rung = ladder_rung(timed->ladder, cap_to_beat(timed));
    rung.scope = (Scope){.depth_only = true};
    rung.first = opening;
    hb_status status = ladder_try(timed->ladder, rung, stop, &(Value){0}, &timed->draft, error);
    if (timed->draft)
        status = improve_parts(timed, &(int){0}, FAIR_WIDTH, stop, error);
    Policy *draft = timed->draft;
    timed->draft = NULL;
    return offer(timed, draft, error) ? HB_ERROR : status;
}

static bool drafts_openings(const Timed *timed) {
    return timed->too_narrow >= ladder_tuning(timed->ladder).narrow_failures &&
           timed->request->first == NO_CODE &&
           !has_few_replies(timed->ladder->analyser->game->rules);
}

/* Each opening costs about what all the parts of one do, so the search is narrower. A draft does
 * not depend on the width, so none is made twice. */
static hb_status improve_opening(Timed *timed, int parts_width, Stop stop, hb_error *error) {
    enum { DRAFTS_FOR_WIDTH = 64 };
    const int width = max_int(1, 2 * parts_width / 3);
    hb_status status = list_openings(timed, error);
    const int count = openings_to_try(timed, width, parts_width);
    for (; !status && timed->opening < count && !drafts_openings(timed);
         timed->opening += !status) {
        Question rung = ladder_rung(timed->ladder, cap_to_beat(timed));
        rung.scope.width = width;
        rung.budget = ladder_cost(timed->ladder, best_policy(timed));
        rung.first = opening_at(timed, timed->opening);
        if (rung.first == NO_CODE)
            break;
        if (rung.first == best_policy(timed)->plays[0].steps[0].guess)
            continue;
        Value value;
        status = try_whole(timed, rung, stop, &value, error);
        if (!status && width >= FAIR_WIDTH)
            timed->too_narrow = value.total == NO_POLICY ? timed->too_narrow + 1 : 0;
    }
    const int drafts = (int)min_total(1LL * DRAFTS_FOR_WIDTH * width, timed->openings.count);
    for (; !status && drafts_openings(timed) && timed->drafted < drafts; timed->drafted += !status)
        status = try_draft(timed, opening_at(timed, timed->drafted), stop, error);
    return status;
}

/* Every round lists each position's guesses again, so small steps would waste most of the time. A
 * round that is cut short still keeps the parts that it has improved. */
static int wider(int width) {
    return min_int(width < FAIR_WIDTH ? max_int(2, 4 * width) : 2 * width, MAX_CODES);
}

hb_status find_any_policy(Timed *timed, Stop stop, hb_error *error) {
    const int width = max_int(wider(timed->first_width), FAIR_WIDTH / 2);
    const hb_status status = find_within(timed, timed->ladder->cap, width, stop, error);
    if (status)
        return status;
    timed->first_width = width;
    timed->shallow_opening = 0;
    return HB_OK;
}

hb_status widen(Timed *timed, Stop stop, hb_error *error) {
    Ladder *ladder = timed->ladder;
    const int width = wider(ladder->best.width);
    hb_status status = HB_OK;
    if (timed->request->strategy != LEAST_WORST) {
        status = improve_parts(timed, &timed->part, width, stop, error);
        status = status ? status : improve_opening(timed, width, stop, error);
    }
    if (!status && worst_is_open(timed))
        status = find_within(timed, policy_worst(best_policy(timed)) - 1, width, stop, error);
    if (status)
        return status;
    ladder->best.width = width;
    ladder->unsaved = true;
    timed->idle_rounds = timed->gained ? 0 : timed->idle_rounds + 1;
    timed->part = timed->opening = timed->shallow_opening = 0;
    timed->gained = timed->parts_gained = false;
    return HB_OK;
}
