#include "files/tables/game_difference.h"

#include <string.h>

#include "engine/system/array.h"

/* An alphabet that is too long to quote is described by the first symbol in which it differs
 * from `rival`. */
static void describe_alphabet(const Alphabet *alphabet, const Alphabet *rival, char *out) {
    if (snprintf(out, PHRASE_SIZE, "%s%s", alphabet->count ? "the alphabet " : "no alphabet",
                 alphabet_text(alphabet).text) < PHRASE_SIZE)
        return;
    int same = 0;
    while (same + 1 < alphabet->count && same < rival->count &&
           strcmp(symbol_name(alphabet, same), symbol_name(rival, same)) == 0)
        same++;
    snprintf(out, PHRASE_SIZE, "an alphabet of %d symbols with %s in place %d", alphabet->count,
             symbol_name(alphabet, same), same + 1);
}

/* The column `game` has the secrets, then any reply rule, then any weights. */
static void describe(const GameName *name, const GameName *rival, GameAspect aspect, char *out) {
    const char *replies = replies_name(game_name_replies(name));
    const char *weights = strstr(name->secrets, "-weighted-");
    const char *end = weights ? weights : strchr(name->secrets, '\0');
    end -= game_name_replies(name) == REPLIES_COUNTS ? 0 : strlen(replies) + 1;
    if (aspect == SECRETS_ASPECT)
        snprintf(out, PHRASE_SIZE, "the secrets %.*s", (int)(end - name->secrets), name->secrets);
    else if (aspect == REPLIES_ASPECT)
        snprintf(out, PHRASE_SIZE, "the replies %s", replies);
    else if (aspect == GOAL_ASPECT)
        snprintf(out, PHRASE_SIZE, "the goal %s", goal_name(name->goal));
    else if (aspect == GUESSES_ASPECT)
        snprintf(out, PHRASE_SIZE, "the guesses %s", name->guesses);
    else if (aspect == ALPHABET_ASPECT)
        describe_alphabet(&name->alphabet, &rival->alphabet, out);
    else if (weights)
        snprintf(out, PHRASE_SIZE, "the weights %s", strrchr(weights, '-') + 1);
    else
        snprintf(out, PHRASE_SIZE, "no weights");
}

GameDifference game_difference(const GameName *one, const GameName *other, unsigned ignored) {
    static const char *const PLURALS[] = {"secrets", "replies", "goals",
                                          "weights", "guesses", "alphabets"};
    for (int i = 0; i < COUNT_OF(PLURALS); i++) {
        GameDifference found = {.aspect = 1U << i, .plural = PLURALS[i]};
        describe(one, other, found.aspect, found.one);
        describe(other, one, found.aspect, found.other);
        if (!(ignored & found.aspect) && strcmp(found.one, found.other) != 0)
            return found;
    }
    return (GameDifference){.aspect = NO_ASPECT};
}
