#include "proof/lines.h"

#include <stdarg.h>

#include "position/allowed.h"
#include "proof/formula.h"
#include "search/value.h"

static void put_code(const Lines *lines, Code code) {
    fputc(' ', lines->stream);
    fputs(game_code_name(lines->game, code).text, lines->stream);
}

static void put_cap(const Lines *lines, int cap) {
    if (cap == UNCAPPED)
        fputs(" any", lines->stream);
    else
        fprintf(lines->stream, " %d", cap);
}

static void put_history(const Lines *lines, const History *history) {
    if (!history->before)
        return;
    put_history(lines, history->before);
    put_code(lines, history->last.guess);
}

static void put_symmetry(const Lines *lines, const Symmetry *symmetry) {
    const Game *game = lines->game;
    const Alphabet *alphabet = &game->name.alphabet;
    char sources[MAX_LENGTH + 1] = "";
    for (int place = 0; place < game->rules.length; place++)
        sources[symmetry->image[place]] = "0123456789abcdef"[place];
    fprintf(lines->stream, "symmetry %s ", sources);
    /* The symbols past the last one listed stay as they are. */
    int count = game->symbols;
    while (count > 1 && symbol_image(symmetry, count - 1) == count - 1)
        count--;
    for (int symbol = 0; symbol < count; symbol++) {
        if (symbol && alphabet->long_names)
            fputc('-', lines->stream);
        fputs(symbol_name(alphabet, symbol_image(symmetry, symbol)), lines->stream);
    }
    fputc('\n', lines->stream);
}

static void begin_step(const Lines *lines, const char *name, const Symmetry *symmetries,
                       int count) {
    flockfile(lines->stream);
    for (int i = 0; i < count; i++)
        put_symmetry(lines, &symmetries[i]);
    fputs(name, lines->stream);
}

static void end_step(const Lines *lines, const Position *set) {
    if (set) {
        put_code(lines, position_code(set, 0));
        put_history(lines, &set->history);
    }
    fputc('\n', lines->stream);
    funlockfile(lines->stream);
}

/* The lowest format that can say it, so that an older checker reads all that it can. */
static int format_for(const Game *game) {
    const bool large = game->rules.length > 6 || game->symbols > PLAIN_SYMBOLS ||
                       max_int(game->secret_count, game->guess_count) > 65536 ||
                       1LL * game->secret_count * game->guess_count > 1 << 30;
    return large || history_matters(game) ? 2 : 1;
}

void line_game(const Lines *lines, int spare, Forced forced) {
    const Game *game = lines->game;
    FILE *stream = lines->stream;
    fprintf(stream, "hitblow certificate %d\ngoal %s\nreplies %s\n",
            spare != COUNTS_QUERIES || forced.then.count ? 2 : format_for(game),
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
    begin_step(lines, "play", NULL, 0);
    put_cap(lines, cap);
    put_code(lines, lines->game->guesses[guess]);
    end_step(lines, set);
}

void line_bound(const Lines *lines, const Position *set, int cap, Total total, int branches,
                const Group *group) {
    begin_step(lines, "bound", group->generators, group->count);
    put_cap(lines, cap);
    if (total == NO_POLICY)
        fprintf(lines->stream, " none %d", branches);
    else
        fprintf(lines->stream, " %lld %d", total, branches);
    end_step(lines, set);
}

void line_image(const Lines *lines, const Position *set, const Symmetry *way) {
    begin_step(lines, "image", way, 1);
    end_step(lines, set);
}

void line_opening(const Lines *lines, const Opening *row, const Group *group) {
    begin_step(lines, "opening", group->generators, group->count);
    put_code(lines, row->guess);
    fprintf(lines->stream, " worst %d total %lld min_total %lld", row->worst, row->total,
            row->min_total);
    end_step(lines, NULL);
}

void line_therefore(const Lines *lines, Forced forced, int cap, const char *statement, ...) {
    begin_step(lines, "therefore", NULL, 0);
    for (int i = 0; i < forced_count(forced); i++) {
        fputs(i ? " then" : " first", lines->stream);
        put_code(lines, forced_at(forced, i));
    }
    if (cap != UNCAPPED)
        fprintf(lines->stream, " within %d", cap);
    fputc(' ', lines->stream);
    va_list arguments;
    va_start(arguments, statement);
    vfprintf(lines->stream, statement, arguments);
    va_end(arguments);
    end_step(lines, NULL);
}
