#include <stdlib.h>
#include <string.h>

#include "engine/advice/wider_game.h"
#include "engine/game/name.h"
#include "library/options.h"
#include "library/result.h"
#include "page/module/module.h"
#include "page/wire.h"

/* The lines, each with a terminator in place of its newline. */
typedef struct {
    const char *start, *end;
} Description;

/* NULL for a member that is missing. */
static const char *member(Description description, const char *name) {
    const size_t size = strlen(name);
    for (const char *line = description.start; line < description.end; line += strlen(line) + 1)
        if (strncmp(line, name, size) == 0 && line[size] == ' ')
            return line + size + 1;
    return NULL;
}

/* The lines that name no option are read further on. */
static hb_status read_options(Description description, hb_options *options) {
    for (const OptionForm *option = OPTIONS; option->name; option++) {
        const char *value = option->purposes & FOR_GAME ? member(description, option->name) : NULL;
        if (value && options_set(options, option, value, &failure))
            return HB_ERROR;
    }
    return HB_OK;
}

/* The names have commas between them, as in `alphabet_text`. */
static hb_status read_alphabet(const char *names, Alphabet *alphabet) {
    if (strlen(names) >= ALPHABET_SIZE)
        return FAIL(&failure, "the names of the symbols are too long");
    alphabet->turkish = strstr(names, "ı") || strstr(names, "İ");
    for (size_t at = 0, size = 0; at < strlen(names); at += size + 1) {
        size = strcspn(names + at, ",");
        if (size > MAX_SYMBOL_NAME)
            return FAIL(&failure, "a symbol has more than %d bytes", MAX_SYMBOL_NAME);
        if (alphabet->count == MAX_SYMBOLS)
            return FAIL(&failure, "a game has at most %d different symbols", MAX_SYMBOLS);
        alphabet->starts[alphabet->count++] = (uint16_t)at;
        memcpy(alphabet->names + at, names + at, size);
    }
    return HB_OK;
}

/* `text` may be NULL, which leaves the list empty. */
static hb_status read_list(const char *text, const GameSpec *spec, CodeList *list) {
    if (!text)
        return HB_OK;
    if (read_codes(text, spec->length, spec->alphabet->count, list))
        return HB_ERROR;
    code_list_sort(list);
    return HB_OK;
}

static hb_status set_weights(const char *text, Game *game) {
    Total *weights = malloc(game->secret_count * sizeof *weights);
    if (!weights)
        return OUT_OF_MEMORY(&failure);
    char *rest = (char *)text;
    for (int i = 0; i < game->secret_count; i++)
        weights[i] = strtoll(rest, &rest, 10);
    const hb_status status = game_set_weights(game, weights, &failure);
    free(weights);
    return status;
}

static hb_status refuse_size(void) {
    return FAIL(&failure, "a page takes up to " MOST_PAGE_CODES_TEXT " secrets and guesses");
}

/* Listing millions of codes, only to refuse them, would freeze the page. So they are counted first.
 * The count ignores --no-leading-zero, which removes at most half of them. */
static bool is_far_too_large(const GameSpec *spec) {
    const Preset *preset = spec->preset ? preset_find(spec->preset) : NULL;
    double codes = 1;
    for (int place = 0; preset && !preset->dates && place < spec->length; place++)
        codes *= spec->alphabet->count - (preset->distinct ? place : 0);
    return codes > 2 * MOST_PAGE_CODES;
}

static hb_status create_game(Description description, const hb_game_options *options, Game **game) {
    const char *names = member(description, "names");
    const char *weights = member(description, "weightList");
    Alphabet alphabet = {.long_names = member(description, "separator")};
    GameSpec spec = options_game_spec(options);
    spec.alphabet = &alphabet;
    spec.listed_dates = member(description, "dates");
    if (!names || spec.length < 1 || spec.length > MAX_LENGTH)
        return FAIL(&failure, "a code has 1 to %d symbols", MAX_LENGTH);
    CodeList secrets = {0};
    CodeList guesses = {0};
    const bool unread = read_alphabet(names, &alphabet) ||
                        (is_far_too_large(&spec) && refuse_size()) ||
                        read_list(member(description, "secretList"), &spec, &secrets) ||
                        read_list(member(description, "guessList"), &spec, &guesses);
    spec.secret_list = secrets.codes ? &secrets : NULL;
    spec.guess_list = guesses.codes ? &guesses : NULL;
    const hb_status status = unread ? HB_ERROR : game_create(&spec, game, &failure);
    free(secrets.codes);
    free(guesses.codes);
    if (!status && !fits_in_page(*game))
        return refuse_size();
    return status || !weights ? status : set_weights(weights, *game);
}

/* Puts the wider game in its place, if the description names one. */
static hb_status widen(Description description, Game **game) {
    const char *name = member(description, "wider");
    const char *text = member(description, "denied");
    if (!name)
        return HB_OK;
    Game *first = *game;
    Widening widening = 0;
    while (widening < WIDENINGS && strcmp(name, widening_name(first, widening)) != 0)
        widening++;
    if (widening == WIDENINGS)
        return FAIL(&failure, "there is no such wider game");
    CodeList denied = {0};
    const bool failed =
        read_codes(text ? text : "", first->rules.length, first->symbols, &denied) ||
        wider_game_create(first, widening, (Codes){denied.codes, denied.count}, game, &failure);
    free(denied.codes);
    if (!failed)
        game_free(first);
    return failed ? HB_ERROR : HB_OK;
}

static void describe(const OpenGame *open) {
    const Game *game = open->game;
    printf("{\"handle\":%zu,\"name\":\"%s\",\"guesses\":\"%s\",\"secrets\":%d,\"dates\":\"%s\","
           "\"colours\":[",
           (size_t)open, game->name.secrets, game->name.guesses, game->secret_count,
           game->dates ? date_pattern(game->dates) : "");
    for (int symbol = 0; symbol < game->symbols; symbol++) {
        const int colour = symbol_colour(&game->name.alphabet, symbol);
        printf("%s", symbol ? "," : "");
        if (colour == NO_COLOUR)
            printf("\"\"");
        else
            printf("\"#%06x\"", colour);
    }
    printf("],\"pad\":");
    wire_write_replies(stdout, game->rules);
    puts("}");
}

const char *page_open(char *description) {
    const Description lines = {description, description + strlen(description)};
    for (char *at = description; (at = strchr(at, '\n'));)
        *at++ = '\0';
    OpenGame *open = calloc(1, sizeof *open);
    if (!open)
        return conclude(OUT_OF_MEMORY(&failure));
    hb_options *options = options_create();
    hb_status status = options ? read_options(lines, options) : OUT_OF_MEMORY(&failure);
    status = status ? status : create_game(lines, &options->game, &open->game);
    status = status ? status : widen(lines, &open->game);
    result_free(options);
    if (status)
        page_close(open);
    else
        describe(open);
    return conclude(status); /* NOLINT(clang-analyzer-unix.Malloc): the script has the handle */
}

const char *page_close(OpenGame *open) {
    analyser_free(open->analyser);
    game_free(open->game);
    free(open);
    return NULL;
}
