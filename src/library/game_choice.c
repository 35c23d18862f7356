#include "library/game_choice.h"

#include "library/options.h"

hb_status game_choice_read(const hb_game_options *given, Listener listener, GameOptions *options,
                           hb_error *error) {
    if ((given->secret_list && given->secrets_file) || (given->weights && given->weights_file) ||
        (given->exclude_list && given->exclude_file))
        return FAIL(error, "a list is given twice, in a file and in an array");
    const GameSpec spec = options_game_spec(given);
    const char *guesses_file = spec.pool ? NULL : given->guesses;
    *options = (GameOptions){
        .listener = listener,
        .spec = spec,
        .secrets_path = given->secret_list ? "the list of secrets" : given->secrets_file,
        .guesses_path = given->guess_list ? "the list of guesses" : guesses_file,
        .weights_path = given->weights ? "the list of weights" : given->weights_file,
        .exclude_path = given->exclude_list ? "the list to exclude" : given->exclude_file,
        .exclude_texts = given->exclude_list,
        .secret_texts = given->secret_list,
        .guess_texts = given->guess_list,
        .weight_rows = given->weights,
        .decimal_weights = given->decimal_weights,
        .reading = {.column = given->column,
                    .weight_column = given->weight_column,
                    .guess_column = given->guess_column,
                    .no_header = given->no_header,
                    .skip_unfit = given->skip_unfit},
        .alphabet = PLAIN_ALPHABET,
        .given = true};
    hb_error cause;
    if (given->alphabet && alphabet_parse(given->alphabet, &options->alphabet, &cause))
        return FAIL(error, "--alphabet: %.1000s", cause.message);
    if (!given->date_order)
        return HB_OK;
    options->reading.date_order = choice_place(DATE_ORDERS, given->date_order);
    return option_read(option_find(FOR_GAME, "date-order"), given->date_order, &(const char *){0},
                       error);
}
