#include "cli/coverage/same_game.h"

#include <stdlib.h>
#include <string.h>

#include "files/tables/game_difference.h"
#include "files/tables/read/own_game.h"

/* The game to compare with: one that is made, or the one that a table names. */
typedef struct {
    const GameName *name;
    Rules rules;
    const Game *game;
    const Policy *policy;
} Target;

/* For each of the certificate's symbols, one of the game's or -1. No two get the same. */
typedef struct {
    int to[MAX_SYMBOLS];
} Renaming;

static Renaming renaming_to(const Claim *claim, const Alphabet *alphabet, bool by_order) {
    Renaming renaming = {{0}};
    for (int symbol = 0; symbol < claim->symbol_count; symbol++) {
        renaming.to[symbol] = -1;
        for (int own = 0; own < alphabet_symbols(alphabet); own++)
            if (by_order ? own == symbol
                         : strcmp(symbol_name(alphabet, own), claim->symbols[symbol]) == 0)
                renaming.to[symbol] = own;
    }
    return renaming;
}

static hb_status rename_code(const Claim *claim, const Renaming *renaming, Code *code,
                             hb_error *error) {
    Code renamed = 0;
    for (int place = 0; place < claim->rules.length; place++) {
        const int symbol = code_symbol(*code, place);
        if (renaming->to[symbol] < 0)
            return DENY(error, "the certificate has the symbol '%.40s', which this game lacks",
                        claim->symbols[symbol]);
        renamed |= code_with(renaming->to[symbol], place);
    }
    *code = renamed;
    return HB_OK;
}

static hb_status rename_roster(const Claim *claim, const Renaming *renaming, const Roster *from,
                               Roster *to, hb_error *error) {
    *to = (Roster){malloc(from->count * sizeof(Listed)), from->count};
    if (!to->items)
        return OUT_OF_MEMORY(error);
    memcpy(to->items, from->items, from->count * sizeof(Listed));
    for (int i = 0; i < to->count; i++)
        if (rename_code(claim, renaming, &to->items[i].code, error))
            return HB_NO;
    qsort(to->items, to->count, sizeof(Listed), code_compare);
    return HB_OK;
}

static hb_status rename_claim(const Claim *claim, const Renaming *renaming, Claim *renamed,
                              hb_error *error) {
    *renamed = *claim;
    renamed->symbol_count = 0;
    renamed->secrets = renamed->guesses = (Roster){0};
    hb_status status = rename_roster(claim, renaming, &claim->secrets, &renamed->secrets, error);
    if (!status)
        status = rename_roster(claim, renaming, &claim->guesses, &renamed->guesses, error);
    for (int i = 0; i < claim->problem.forced_count && !status; i++)
        status = rename_code(claim, renaming, &renamed->problem.forced[i], error);
    return status;
}

static hb_status copy_codes(const Roster *roster, int length, CodeList *list, hb_error *error) {
    *list = (CodeList){malloc(roster->count * sizeof(Code)), roster->count, length};
    if (!list->codes)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < roster->count; i++)
        list->codes[i] = roster->items[i].code;
    return HB_OK;
}

/* A secret that the certificate lacks is left for the comparison to report. */
static hb_status borrow_weights(const Claim *claim, Game *game, hb_error *error) {
    Total *weights = malloc(game->secret_count * sizeof *weights);
    if (!weights)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < game->secret_count; i++) {
        const Listed *secret = roster_find(&claim->secrets, game->secrets[i]);
        weights[i] = secret ? secret->weight : 1;
    }
    const hb_status status = game_set_weights(game, weights, error);
    free(weights);
    return status;
}

/* Takes from the certificate only the lists that the table does not hold. */
static hb_status make_game(const Target *target, Match *match, hb_error *error) {
    const Claim *claim = &match->claim;
    const Policy *policy = target->policy;
    const bool weighted = game_name_is_weighted(target->name);
    GameSpec spec;
    if (!game_spec_from_name(target->name, &spec))
        return FAIL(error, "unknown game '%s'", target->name->secrets);
    match->hashes_trusted = !spec.pool || (!policy && (!spec.preset || weighted));
    CodeList secrets = {0};
    CodeList guesses = {0};
    spec.secret_list = spec.preset ? NULL : &secrets;
    spec.guess_list = spec.pool ? NULL : &guesses;
    hb_status status = policy ? policy_secrets(policy, &secrets, error)
                              : copy_codes(&claim->secrets, claim->rules.length, &secrets, error);
    if (!status && !spec.pool)
        status = copy_codes(&claim->guesses, claim->rules.length, &guesses, error);
    if (!status && game_create(&spec, &match->made, error)) {
        const hb_error cause = *error;
        status = DENY(error, "the certificate's lists do not fit this game: %s", cause.message);
    }
    free(secrets.codes);
    free(guesses.codes);
    match->game = match->made;
    if (status || !weighted)
        return status;
    return policy ? policy_lend_weights(policy, match->made, error)
                  : borrow_weights(claim, match->made, error);
}

static hb_status compare_codes(const Game *game, const char *role, const Code *codes, int count,
                               const Roster *roster, hb_error *error) {
    int same = 0;
    while (same < count && same < roster->count && codes[same] == roster->items[same].code)
        same++;
    if (same < count && !roster_find(roster, codes[same]))
        return DENY(error, "%s is a %s here, but not in the certificate",
                    game_code_name(game, codes[same]).text, role);
    if (same < roster->count)
        return DENY(error, "%s is a %s in the certificate, but not here",
                    game_code_name(game, roster->items[same].code).text, role);
    return HB_OK;
}

/* ONLY_POSSIBLE is CONSISTENT with the secrets for guesses, and those are compared anyway. */
static const char *restriction_text(Restriction restriction) {
    return restriction == UNRESTRICTED ? "no restriction on guesses"
           : restriction == HARD       ? "hard mode"
                                       : "only guesses that fit every reply";
}

static hb_status compare_lists(const Claim *claim, const Game *game, hb_error *error) {
    const char *own = restriction_text(game->restriction);
    if (strcmp(own, restriction_text(claim->restriction)) != 0)
        return DENY(error, "this game has %s, but the certificate has %s", own,
                    restriction_text(claim->restriction));
    if (compare_codes(game, "secret", game->secrets, game->secret_count, &claim->secrets, error))
        return HB_NO;
    for (int i = 0; i < game->secret_count; i++)
        if (game_weight(game, i) != claim->secrets.items[i].weight)
            return DENY(error, "%s has the weight %lld here, but %lld in the certificate",
                        game_code_name(game, game->secrets[i]).text, game_weight(game, i),
                        claim->secrets.items[i].weight);
    return compare_codes(game, "guess", game->guesses, game->guess_count, &claim->guesses, error);
}

static hb_status compare_rules(const Claim *claim, const Target *target, hb_error *error) {
    if (target->name->goal != claim->goal)
        return DENY(error, "the goal is %s here, but %s in the certificate",
                    goal_name(target->name->goal), goal_name(claim->goal));
    if (target->rules.replies != claim->rules.replies)
        return DENY(error, "the replies are %s here, but %s in the certificate",
                    replies_name(target->rules.replies), replies_name(claim->rules.replies));
    if (target->rules.length != claim->rules.length)
        return DENY(error, "the length is %d here, but %d in the certificate", target->rules.length,
                    claim->rules.length);
    return HB_OK;
}

static hb_status match_renamed(const Claim *claim, const Target *target, bool by_order,
                               Match *match, hb_error *error) {
    *match = (Match){.game = target->game, .renamed = by_order};
    const Renaming renaming = renaming_to(claim, &target->name->alphabet, by_order);
    hb_status status = rename_claim(claim, &renaming, &match->claim, error);
    if (!status && !target->game)
        status = make_game(target, match, error);
    status = status ? status : compare_lists(&match->claim, match->game, error);
    if (status || game_name_equal(target->name, &match->game->name))
        return status;
    const GameDifference differs = game_difference(target->name, &match->game->name, NO_ASPECT);
    return DENY(error, "it names %s, but the certificate has %s", differs.one, differs.other);
}

/* Symbols are matched by name. A preset is the same game under any names, so its symbols may also
 * be matched in order. A list of other words is not taken for the same list. */
static hb_status match_target(const Claim *claim, const Target *target, Match *match,
                              hb_error *error) {
    *match = (Match){0};
    if (compare_rules(claim, target, error))
        return HB_NO;
    const hb_status status = match_renamed(claim, target, false, match, error);
    GameSpec spec;
    if (status != HB_NO || !game_spec_from_name(target->name, &spec) || !spec.preset)
        return status;
    match_clear(match);
    return match_renamed(claim, target, true, match, &(hb_error){{0}}) ? HB_NO : HB_OK;
}

hb_status match_game(const Claim *claim, const Game *game, Match *match, hb_error *error) {
    return match_target(claim, &(Target){&game->name, game->rules, game, NULL}, match, error);
}

hb_status match_named_game(const Claim *claim, const GameName *name, int length,
                           const Policy *policy, Match *match, hb_error *error) {
    const Target target = {name, {length, game_name_replies(name)}, NULL, policy};
    return match_target(claim, &target, match, error);
}

void match_clear(Match *match) {
    claim_clear(&match->claim);
    game_free(match->made);
    *match = (Match){0};
}
