/* The GAME options of every command. */
#include "cli/cli.h"
#include "cli/reservations.h"
#include "engine/game/name.h"

static void print_note(void *context, const char *line) {
    (void)context;
    note("%s", line);
}

const Listener COMMAND_LISTENER = {.note = print_note, .reserve_input = reserve_input};

static hb_status take_guesses(const Option *option, const char *text, hb_error *error) {
    (void)error;
    GameOptions *options = option->target;
    *(game_is_pool(text) ? &options->spec.pool : &options->guesses_path) = text;
    return HB_OK;
}

static hb_status take_alphabet(const Option *option, const char *text, hb_error *error) {
    hb_error cause;
    if (alphabet_parse(text, option->target, &cause))
        return FAIL(error, "--alphabet: %s", cause.message);
    return HB_OK;
}

OptionGroup game_group(GameOptions *options) {
    GameSpec *spec = &options->spec;
    ListOptions *reading = &options->reading;
    options->listener = COMMAND_LISTENER;
    return (OptionGroup){
        "Choosing a game:",
        &options->given,
        {text_option("game", "NAME", "birthday (default), dates, bulls-cows or mastermind",
                     &spec->preset),
         integer_option("length", "N", "Symbols in a code, 1 to 16 (default 4)", &spec->length, 1,
                        MAX_LENGTH),
         integer_option("symbols", "N",
                        "Symbols to draw on, 1 to 255 (bulls-cows 10, mastermind 6)",
                        &spec->symbols, 1, MAX_SYMBOLS),
         flag_option("day-first", "Dates are DDMM, not MMDD", &spec->day_first),
         text_option("goal", "GOAL", "identify (one secret is left) or hit (it is guessed)",
                     &spec->goal),
         custom_option("guesses", "POOL", "distinct, all, secrets, possible, or a file of codes",
                       take_guesses, options),
         flag_option("hard", "Wordle's hard mode: a guess uses every hit and marked symbol",
                     &spec->hard),
         flag_option("consistent", "A guess must fit every reply so far", &spec->consistent),
         text_option("secrets", "FILE", "Take the secrets from a list: text, CSV or JSON",
                     &options->secrets_path),
         text_option("exclude", "FILE", "These codes are no secrets, but may still be guessed",
                     &options->exclude_path),
         text_option("weights", "FILE", "How likely each secret is: a file of codes and weights",
                     &options->weights_path),
         text_option("replies", "RULE", "counts (1H2B, the default), hits (2H) or places (gybbg)",
                     &spec->replies),
         custom_option("alphabet", "NAMES", "The symbols, as 1-6, rgbyow or red,green,blue",
                       take_alphabet, &options->alphabet),
         flag_option("no-leading-zero", "No secret and no guess starts with 0",
                     &spec->no_leading_zero),
         text_option("column", "NAME",
                     "The codes' heading or column number; MONTH,DAY for two; or all",
                     &reading->column),
         text_option("guess-column", "NAME", "The same for the file of guesses",
                     &reading->guess_column),
         text_option("weight-column", "NAME", "The heading or column number of the weights",
                     &reading->weight_column),
         flag_option("no-header", "The first row of a file is data", &reading->no_header),
         flag_option("skip-unfit", "Leave out rows that are no code of the game",
                     &reading->skip_unfit),
         choice_option("date-order", "mdy|dmy|ymd", "How to read a date such as 3/4/05 in a file",
                       &reading->date_order)}};
}
