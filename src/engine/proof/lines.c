#include "engine/proof/lines.h"

#include <stdarg.h>

#include "engine/position/allowed.h"
#include "engine/proof/formula.h"
#include "engine/search/value.h"
#include "engine/system/stream.h"

/* A step is put together apart from the stream, so that threads seldom wait for each other. One
 * that outgrows its draft holds the stream until it ends. */
typedef struct {
    const Lines *lines;
    bool holds_stream;
    size_t length;
    char text[512];
} Draft;

static void send_draft(Draft *draft) {
    if (!draft->holds_stream)
        stream_lock(draft->lines->stream);
    draft->holds_stream = true;
    fwrite(draft->text, 1, draft->length, draft->lines->stream);
    draft->length = 0;
}

static void put_text(Draft *draft, const char *text) {
    for (; *text; text++) {
        if (draft->length == sizeof draft->text)
            send_draft(draft);
        draft->text[draft->length++] = *text;
    }
}

static void put_word(Draft *draft, const char *word) {
    put_text(draft, " ");
    put_text(draft, word);
}

static void put_number(Draft *draft, Total number) {
    char digits[24];
    snprintf(digits, sizeof digits, "%lld", number);
    put_word(draft, digits);
}

static void put_code(Draft *draft, Code code) {
    put_word(draft, game_code_name(draft->lines->game, code).text);
}

static void put_cap(Draft *draft, int cap) {
    if (cap == UNCAPPED)
        put_word(draft, "any");
    else
        put_number(draft, cap);
}

static void put_history(Draft *draft, const History *history) {
    if (!history->before)
        return;
    put_history(draft, history->before);
    put_code(draft, history->last.guess);
}

static void put_symmetry(Draft *draft, const Symmetry *symmetry) {
    const Game *game = draft->lines->game;
    const Alphabet *alphabet = &game->name.alphabet;
    char sources[MAX_LENGTH + 1] = "";
    for (int place = 0; place < game->rules.length; place++)
        sources[symmetry->image[place]] = "0123456789abcdef"[place];
    put_text(draft, "symmetry");
    put_word(draft, sources);
    /* The symbols past the last one listed stay as they are. */
    int count = game->symbols;
    while (count > 1 && symbol_image(symmetry, count - 1) == count - 1)
        count--;
    for (int symbol = 0; symbol < count; symbol++) {
        put_text(draft, !symbol ? " " : alphabet->long_names ? "-" : "");
        put_text(draft, symbol_name(alphabet, symbol_image(symmetry, symbol)));
    }
    put_text(draft, "\n");
}

static void begin_step(Draft *draft, const char *name, const Symmetry *symmetries, int count) {
    for (int i = 0; i < count; i++)
        put_symmetry(draft, &symmetries[i]);
    put_text(draft, name);
}

static void end_step(Draft *draft, const Position *set) {
    if (set) {
        put_code(draft, position_code(set, 0));
        put_history(draft, &set->history);
    }
    put_text(draft, "\n");
    send_draft(draft);
    stream_unlock(draft->lines->stream);
}

/* A list goes on over as many lines as keep each within the checker's limit. */
static void begin_item(Draft *draft, const char *name, int index) {
    enum { ITEMS_IN_LINE = 32 };
    if (index % ITEMS_IN_LINE == 0) {
        put_text(draft, index ? "\n" : "");
        put_text(draft, name);
    }
}

static void put_numbers(Draft *draft, const char *name, Numbers numbers) {
    for (int i = 0; i < numbers.count; i++) {
        begin_item(draft, name, i);
        put_number(draft, numbers.items[i]);
    }
    put_text(draft, numbers.count ? "\n" : "");
}

static void put_members(Draft *draft, Named set) {
    for (int i = 0; set.by_members && i < set.position->count; i++) {
        begin_item(draft, "only", i);
        put_code(draft, position_code(set.position, i));
    }
    put_text(draft, set.by_members ? "\n" : "");
}

/* After its members, a set needs its history only for the guesses that this bars. */
static void end_named_step(Draft *draft, Named set) {
    const bool needs_history = !set.by_members || history_matters(draft->lines->game);
    if (!needs_history)
        put_code(draft, position_code(set.position, 0));
    end_step(draft, needs_history ? set.position : NULL);
}

/* The lowest format that can say it, so that an older checker reads all that it can. */
static int format_for(const Game *game) {
    const bool large = game->rules.length > 6 || game->symbols > PLAIN_SYMBOLS ||
                       max_int(game->secret_count, game->guess_count) > 65536 ||
                       1LL * game->secret_count * game->guess_count > 1 << 30;
    return large || history_matters(game) ? 2 : 1;
}

void line_game(const Lines *lines, int spare, Forced forced, bool with_cores) {
    const Game *game = lines->game;
    FILE *stream = lines->stream;
    fprintf(stream, "hitblow certificate %d\ngoal %s\nreplies %s\n",
            with_cores                                     ? 3
            : spare != COUNTS_QUERIES || forced.then.count ? 2
                                                           : format_for(game),
            goal_name(game->goal), replies_name(game->rules.replies));
    if (game->name.alphabet.count) {
        fputs("alphabet", stream);
        for (int symbol = 0; symbol < game->name.alphabet.count; symbol++)
            fprintf(stream, " %s", symbol_name(&game->name.alphabet, symbol));
        fputc('\n', stream);
    }
    for (int i = 0; i < game->secret_count; i++) {
        fprintf(stream, "secret %s", game_code_name(game, game->secrets[i]).text);
        if (game->weights)
            fprintf(stream, " %lld", game->weights[i]);
        fputc('\n', stream);
    }
    const bool listed = game->restriction != ONLY_POSSIBLE;
    if (!listed)
        fputs("guesses possible\n", stream);
    for (int i = 0; i < game->guess_count && listed; i++)
        fprintf(stream, "guess %s\n", game_code_name(game, game->guesses[i]).text);
    if (history_matters(game))
        fprintf(stream, "restriction %s\n", game->restriction == HARD ? "hard" : "consistent");
    if (spare != COUNTS_QUERIES)
        fprintf(stream, "spare %d\n", spare);
}

void line_play(const Lines *lines, const Position *set, int cap, int guess) {
    Draft draft = {.lines = lines};
    begin_step(&draft, "play", NULL, 0);
    put_cap(&draft, cap);
    put_code(&draft, lines->game->guesses[guess]);
    end_step(&draft, set);
}

void line_bound(const Lines *lines, const Position *set, int cap, Total total, int branches,
                const Group *group) {
    Draft draft = {.lines = lines};
    begin_step(&draft, "bound", group->generators, group->count);
    put_cap(&draft, cap);
    if (total == NO_POLICY)
        put_word(&draft, "none");
    else
        put_number(&draft, total);
    put_number(&draft, branches);
    end_step(&draft, set);
}

void line_image(const Lines *lines, Named set, const Symmetry *way) {
    Draft draft = {.lines = lines};
    put_members(&draft, set);
    begin_step(&draft, "image", way, 1);
    end_named_step(&draft, set);
}

int line_core(Lines *lines, Named set, int cap, Numbers rooms, Numbers used, const Group *group) {
    Draft draft = {.lines = lines};
    put_members(&draft, set);
    put_numbers(&draft, "room", rooms);
    put_numbers(&draft, "use", used);
    begin_step(&draft, "core", group->generators, group->count);
    send_draft(&draft); /* so that the numbers are in the order of the lines */
    const int number = ++lines->cores;
    put_number(&draft, number);
    put_number(&draft, cap);
    end_named_step(&draft, set);
    return number;
}

void line_superset(const Lines *lines, Named set, int core) {
    Draft draft = {.lines = lines};
    put_members(&draft, set);
    begin_step(&draft, "superset", NULL, 0);
    put_number(&draft, core);
    end_named_step(&draft, set);
}

void line_opening(const Lines *lines, const Opening *row, const Group *group) {
    Draft draft = {.lines = lines};
    begin_step(&draft, "opening", group->generators, group->count);
    put_code(&draft, row->guess);
    put_word(&draft, "worst");
    put_number(&draft, row->worst);
    put_word(&draft, "total");
    put_number(&draft, row->total);
    put_word(&draft, "min_total");
    put_number(&draft, row->min_total);
    end_step(&draft, NULL);
}

void line_therefore(const Lines *lines, Forced forced, int cap, const char *statement, ...) {
    Draft draft = {.lines = lines};
    begin_step(&draft, "therefore", NULL, 0);
    for (int i = 0; i < forced_count(forced); i++) {
        put_word(&draft, i ? "then" : "first");
        put_code(&draft, forced_at(forced, i));
    }
    if (cap != UNCAPPED) {
        put_word(&draft, "within");
        put_number(&draft, cap);
    }
    put_text(&draft, " ");
    send_draft(&draft);
    va_list arguments;
    va_start(arguments, statement);
    vfprintf(lines->stream, statement, arguments);
    va_end(arguments);
    end_step(&draft, NULL);
}
