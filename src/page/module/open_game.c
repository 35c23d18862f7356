#include <stdlib.h>
#include <string.h>

#include "engine/game/name.h"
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

static bool member_is(Description description, const char *name, const char *value) {
    const char *given = member(description, name);
    return given && strcmp(given, value) == 0;
}

static int number(Description description, const char *name) {
    const char *given = member(description, name);
    return given ? (int)strtol(given, NULL, 10) : 0;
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

static hb_status create_game(Description description, Game **game) {
    const char *names = member(description, "names");
    const char *weights = member(description, "weights");
    Alphabet alphabet = {.long_names = member(description, "separator")};
    GameSpec spec = {.preset = member(description, "preset"),
                     .pool = member(description, "pool"),
                     .goal = member(description, "goal"),
                     .replies = member(description, "replies"),
                     .alphabet = &alphabet,
                     .length = number(description, "length"),
                     .day_first = member_is(description, "dates", "DDMM"),
                     .no_leading_zero = member(description, "noLeadingZero"),
                     .hard = member_is(description, "restriction", "hard"),
                     .consistent = member_is(description, "restriction", "consistent"),
                     .listed_dates = member(description, "dates")};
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

static void describe(const OpenGame *open) {
    const Game *game = open->game;
    printf("{\"handle\":%zu,\"name\":\"%s\",\"guesses\":\"%s\",\"secrets\":%d,\"colours\":[",
           (size_t)open, game->name.secrets, game->name.guesses, game->secret_count);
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
    const hb_status status = create_game(lines, &open->game);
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
