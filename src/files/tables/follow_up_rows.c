/* A row is mostly pieces that many rows share. Each is formatted once, and then copied. */
#include "files/tables/follow_up_rows.h"

#include <stdlib.h>
#include <string.h>

#include "engine/system/minmax.h"

enum { FIGURES_ROOM = 3 * NUMBER_ROOM };

/* The fields that are alike in all rows. */
typedef struct {
    const Game *game;
    char start[2 * sizeof(GameName)];
    size_t start_size;
    char alphabet[2 * sizeof(AlphabetText) + NUMBER_ROOM];
    size_t alphabet_size; /* 0 if the table has no such column */
} Constants;

static void format_constants(const Game *game, Constants *constants) {
    char *at = put_text(constants->start, game->name.secrets);
    at = put_text(put_text(at, game->name.guesses), goal_name(game->goal));
    const AlphabetText alphabet = alphabet_text(&game->name.alphabet);
    constants->game = game;
    constants->start_size = at - constants->start;
    constants->alphabet_size =
        *alphabet.text ? put_text(constants->alphabet, alphabet.text) - constants->alphabet : 0;
}

/* For the fields from `game` to `secrets`. */
enum { PART_ROOM = 2 * (sizeof(GameName) + sizeof(CodeName) + sizeof(ShortText)) + NUMBER_ROOM };

static char *put_opening(char *at, const Constants *constants, Code guess) {
    return put_text(mempcpy(at, constants->start, constants->start_size),
                    game_code_name(constants->game, guess).text);
}

static char *put_reply(char *at, const Game *game, const FollowUp *row) {
    return put_number(put_text(at, reply_text(row->reply, game->rules).text), row->secrets);
}

static char *put_figures(char *at, int worst, Total total, Total weight) {
    if (!worst)
        return stpcpy(at, ",,,");
    return put_average(put_number(put_number(at, worst), total), total, weight);
}

static char *end_row(char *at, const Constants *constants) {
    if (constants->alphabet_size)
        at = mempcpy(at, constants->alphabet, constants->alphabet_size);
    at[-1] = '\n';
    return at;
}

typedef struct {
    Constants constants;
    const Openings *openings;
    int together; /* the openings in an item */
} BestRows;

static bool put_best_rows(const void *source, int item, CsvText *text) {
    const BestRows *table = source;
    const Constants *constants = &table->constants;
    const Openings *openings = table->openings;
    const size_t room = PART_ROOM + text_room(sizeof(CodeName)) + FIGURES_ROOM + NUMBER_ROOM +
                        constants->alphabet_size;
    const int end = min_int((item + 1) * table->together, openings->count);
    for (int i = item * table->together; i < end; i++) {
        char start[PART_ROOM];
        const size_t start_size = put_opening(start, constants, openings->rows[i].guess) - start;
        for (int part = 0; part < openings->rows[i].parts; part++) {
            const FollowUp *row = &openings->rows[i].follow_ups[part];
            char *at = csv_text_room(text, room);
            if (!at)
                return false;
            at = put_text(put_reply(mempcpy(at, start, start_size), constants->game, row),
                          game_code_name(constants->game, row->follow_up).text);
            at = put_figures(at, row->worst, row->total, row->weight);
            if (openings->ties)
                at = put_number(at, row->ties);
            text->size = end_row(at, constants) - text->bytes;
        }
    }
    return true;
}

hb_status write_follow_up_rows(const Output *output, const Game *game, const Openings *openings,
                               hb_error *error) {
    enum { ITEM_ROWS = 1024 };
    BestRows table = {.openings = openings,
                      .together = max_int(1, ITEM_ROWS / most_parts(game, game->secret_count))};
    format_constants(game, &table.constants);
    return csv_write_items(output, (openings->count + table.together - 1) / table.together,
                           put_best_rows, &table, error);
}

typedef struct {
    CsvText names; /* the field for each guess, one after another */
    size_t *name_starts;
    size_t longest_name;
    Constants constants;
    const Output *output;
    int threads;
    CsvText *texts;
} AllRows;

/* A copy of a fixed size is a few moves, where any other is a call. So a short piece is copied with
 * some bytes after it, and both ends must have room for those. */
enum { COPIED_AT_ONCE = 64 };

static inline char *put_piece(char *at, const char *piece, size_t size) {
    if (size > COPIED_AT_ONCE)
        return mempcpy(at, piece, size);
    memcpy(at, piece, COPIED_AT_ONCE);
    return at + size;
}

/* The second guesses of a part come to only a few different figures. */
typedef struct {
    int worst;
    Total total;
    size_t size; /* 0 while it is empty */
    char text[FIGURES_ROOM];
} Recent;

static bool take_rows(void *context, int thread, const FollowUp *part, const SecondGuess *rows,
                      int count) {
    enum { RECENT = 32 };
    const AllRows *table = context;
    const Constants *constants = &table->constants;
    CsvText *text = &table->texts[thread];
    char start[PART_ROOM] = "";
    const size_t start_size =
        put_reply(put_opening(start, constants, part->guess), constants->game, part) - start;
    const size_t room =
        start_size + table->longest_name + FIGURES_ROOM + constants->alphabet_size + COPIED_AT_ONCE;
    Recent recent[RECENT] = {0};
    char *at = csv_text_room(text, 0);
    for (const SecondGuess *row = rows; at && row < rows + count; row++) {
        if (at + room >= text->bytes + text->capacity) {
            text->size = at - text->bytes;
            if (!(at = csv_text_room(text, room)))
                break;
        }
        Recent *figures = &recent[(size_t)(2 * row->total + row->worst) % RECENT];
        if (!figures->size || figures->total != row->total || figures->worst != row->worst) {
            figures->worst = row->worst;
            figures->total = row->total;
            figures->size =
                put_figures(figures->text, row->worst, row->total, part->weight) - figures->text;
        }
        const size_t *name = &table->name_starts[row->guess];
        at = put_piece(at, start, start_size);
        at = put_piece(at, table->names.bytes + name[0], name[1] - name[0]);
        at = end_row(put_piece(at, figures->text, figures->size), constants);
    }
    if (at)
        text->size = at - text->bytes;
    return at;
}

static hb_status emit_rows(void *context, int thread, hb_error *error) {
    const AllRows *table = context;
    return csv_text_emit(&table->texts[thread], table->output, error);
}

hb_status follow_up_sink_open(FollowUpSink *sink, const Output *output, const Game *game,
                              int threads, hb_error *error) {
    AllRows *table = aligned_alloc(_Alignof(AllRows), sizeof *table);
    *sink = (FollowUpSink){take_rows, emit_rows, table};
    if (!table)
        return OUT_OF_MEMORY(error);
    *table = (AllRows){.name_starts = calloc(game->guess_count + 1, sizeof(size_t)),
                       .output = output,
                       .threads = threads,
                       .texts = csv_texts_create(threads)};
    if (!table->name_starts || !table->texts)
        return OUT_OF_MEMORY(error);
    format_constants(game, &table->constants);
    for (int guess = 0; guess < game->guess_count; guess++) {
        char *at = csv_text_room(&table->names, text_room(sizeof(CodeName)) + COPIED_AT_ONCE);
        if (!at)
            return OUT_OF_MEMORY(error);
        const size_t size = put_text(at, game_code_name(game, game->guesses[guess]).text) - at;
        table->name_starts[guess + 1] = table->names.size += size;
        table->longest_name = max_size(table->longest_name, size);
    }
    return HB_OK;
}

void follow_up_sink_clear(FollowUpSink *sink) {
    AllRows *table = sink->context;
    if (!table)
        return;
    csv_texts_free(table->texts, table->threads);
    free(table->name_starts);
    free(table->names.bytes);
    free(table);
}

size_t follow_up_row_size(const Game *game) {
    return strlen(game->name.secrets) + strlen(game->name.guesses) + strlen(goal_name(game->goal)) +
           2 * strlen(game_code_name(game, game->guesses[game->guess_count / 2]).text) +
           strlen(alphabet_text(&game->name.alphabet).text) +
           strlen("'','','','','0H0B',10,'',4,40,4.0000\n");
}
