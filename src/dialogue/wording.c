#include "dialogue/wording.h"

#include <string.h>

static bool is_list(const Game *game) {
    return strncmp(game->name.secrets, "custom-", strlen("custom-")) == 0;
}

static void say_symbols(const Screen *screen) {
    const Alphabet *alphabet = &screen->game->name.alphabet;
    if (!alphabet->count) {
        say(screen, PLAIN, "0 to %s", symbol_name(alphabet, screen->game->symbols - 1));
        return;
    }
    Game pegs = *screen->game;
    pegs.rules.length = 1;
    for (int symbol = 0; symbol < pegs.symbols; symbol++) {
        say(screen, PLAIN, "%s", symbol ? " " : "");
        say_code(&(Screen){screen->console, screen->colour, &pegs}, PLAIN, code_with(symbol, 0));
    }
}

void say_which_secrets(const Screen *screen) {
    const Game *game = screen->game;
    bool repeats = false;
    for (int i = 0; i < game->secret_count && !repeats; i++)
        repeats = code_has_repeat(game->secrets[i], game->rules.length);
    if (is_list(game)) {
        say(screen, PLAIN, "one of the %d in your list", game->secret_count);
    } else if (game->dates != NOT_DATES) {
        say(screen, PLAIN, "one of the %d dates%s", game->secret_count,
            repeats ? "" : " whose four digits all differ");
    } else {
        say(screen, PLAIN, "a code of length %d over ", game->rules.length);
        say_symbols(screen);
        say(screen, PLAIN, ", %s", repeats ? "perhaps with repeats" : "all different");
    }
    if (game->no_leading_zero)
        say(screen, PLAIN, ", with no leading 0");
}

static const char *meaning_of_counts(const Game *game) {
    if (symbol_colour(&game->name.alphabet, 0) != NO_COLOUR)
        return "its hits (right colour, right place) and blows\n(right colour, wrong place)";
    if (game->symbols > 10 || game->name.alphabet.count)
        return "its hits (right symbol, right place) and blows\n(right symbol, wrong place)";
    return "its hits (right digit, right place) and blows\n(right digit, wrong place)";
}

ReplyWords reply_words(const Game *game) {
    if (game->rules.replies == REPLIES_COUNTS)
        return (ReplyWords){"hits and blows> ", meaning_of_counts(game), "1H0B"};
    if (game->rules.replies == REPLIES_HITS)
        return (ReplyWords){"hits> ", "its hits (right symbol, right place)", "1H"};
    ReplyWords words = {"marks> ",
                        "a mark for each place: g (right symbol, right place),\n"
                        "y (right symbol, wrong place) or b (neither)",
                        "bygbbgbybb"};
    words.example[game->rules.length] = '\0';
    return words;
}
