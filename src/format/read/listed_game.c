#include "format/read/listed_game.h"

#include "game/name.h"

ListOptions list_options_under(ListOptions options, const GameSpec *spec) {
    options.length = spec->length;
    options.length_insisted = spec->length;
    options.letters_expected |= spec->symbols > DIGITS;
    options.day_first = spec->day_first;
    return options;
}

hb_status game_from_lists(GameSpec spec, List *secrets, List *guesses, bool plain, Game **game,
                          hb_error *error) {
    Alphabet alphabet = spec.alphabet ? *spec.alphabet : PLAIN_ALPHABET;
    secrets->options = list_options_under(secrets->options, &spec);
    guesses->options = list_options_under(guesses->options, &spec);
    guesses->options.length = spec.length ? spec.length : DEFAULT_LENGTH; /* a preset's */
    if (lists_read(secrets, guesses, &alphabet, secrets->path && !spec.symbols && !plain, error))
        return HB_ERROR;
    spec.listed_letters = alphabet.count && !spec.alphabet;
    spec.alphabet = alphabet.count ? &alphabet : NULL;
    spec.listed_dates = secrets->dates;
    spec.secret_list = secrets->path ? &secrets->codes : spec.secret_list;
    spec.guess_list = guesses->path ? &guesses->codes : spec.guess_list;
    return game_create(&spec, game, error);
}
