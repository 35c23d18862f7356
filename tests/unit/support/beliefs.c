/* Apart from checker.c, because the checker's names are also the project's. */
#include <string.h>

#include "brute.h"
#include "checker.h"

static Total truth_about(const Game *game, Brute *brute, const Belief *belief) {
    Set set = belief->set;
    const Code secret = game->secrets[set_first(set)];
    for (const int *asked = belief->asked; asked < belief->asked + belief->asked_count; asked++)
        set = brute_part(brute, set, *asked, score(game->guesses[*asked], secret, game->rules));
    const int cap = belief->cap < 4 * BRUTE_UNCAPPED ? belief->cap : 4 * BRUTE_UNCAPPED;
    int forced[1 + BELIEF_ASKED] = {belief->opening};
    memcpy(forced + 1, belief->then, sizeof belief->then);
    Total total = BRUTE_NONE;
    if (belief->opening == ANY_OPENING)
        total = brute_total(brute, set, cap);
    else if (brute_allows(brute, set, belief->opening))
        total = brute_total_in_turn(brute, set, forced, 1 + belief->then_count, cap);
    return total < BRUTE_NONE ? total : UNREACHABLE;
}

const Belief *false_belief(const Verdict *verdict) {
    if (!verdict->belief_count)
        return NULL;
    Code secrets[BELIEF_SECRETS];
    Code guesses[BELIEF_GUESSES];
    const int shift = 8 * (MAX_LENGTH - verdict->length);
    for (int i = 0; i < verdict->secret_count; i++)
        secrets[i] = verdict->secrets[i] << shift;
    for (int i = 0; i < verdict->guess_count; i++)
        guesses[i] = verdict->guesses[i] << shift;
    const Game game = {.rules = {verdict->length, (ReplyKind)verdict->rule},
                       .goal = verdict->must_hit ? GOAL_HIT : GOAL_IDENTIFY,
                       .secrets = secrets,
                       .guesses = guesses,
                       .weights = (Total *)verdict->weights,
                       .secret_count = verdict->secret_count,
                       .guess_count = verdict->guess_count,
                       .restriction = verdict->only_possible ? ONLY_POSSIBLE
                                      : verdict->consistent  ? CONSISTENT
                                      : verdict->hard        ? HARD
                                                             : UNRESTRICTED};
    Brute *brute = brute_create(&game);
    if (verdict->counts_late)
        brute_count_late(brute, verdict->spare);
    const Belief *denied = NULL;
    for (int i = 0; i < verdict->belief_count && !denied; i++) {
        const Belief *belief = &verdict->beliefs[i];
        const Total truth = truth_about(&game, brute, belief);
        denied = truth < belief->least || truth > belief->most ? belief : NULL;
    }
    brute_free(brute);
    return denied;
}
