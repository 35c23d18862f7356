#include "files/tables/review_write.h"

#include <stdlib.h>

#include "files/tables/grid.h"

enum { HISTORY, SECRETS, GUESS, BEST_GUESS, LOSS, COLUMNS };

typedef struct {
    const Game *game;
    const Review *review;
    char **histories; /* of the rows that are shown */
} Sheet;

/* From malloc; NULL if out of memory. */
static char *history_text(const Game *game, const Loss *row) {
    const size_t room = row->depth * (sizeof(CodeName) + sizeof(ShortText)) + 1;
    char *text = calloc(room, 1);
    for (size_t i = 0, used = 0; text && i < (size_t)row->depth; i++)
        used += snprintf(text + used, room - used, "%s%s=%s", i ? " " : "",
                         game_code_name(game, row->history[i].guess).text,
                         reply_text(row->history[i].reply, game->rules).text);
    return text;
}

static Cell review_cell(const void *source, int row, int column) {
    static const char *const HEADINGS[COLUMNS] = {"history", "secrets", "guess", "best_guess",
                                                  "loss"};
    if (row == HEADER_ROW)
        return text_cell(HEADINGS[column]);
    const Sheet *sheet = source;
    const Loss *loss = &sheet->review->rows[row];
    if (column == HISTORY)
        return text_cell(sheet->histories[row]);
    if (column == SECRETS || column == LOSS)
        return number_cell(column == LOSS ? loss->loss : loss->secrets);
    return code_cell(&sheet->game->name.alphabet, column == GUESS ? loss->guess : loss->best_guess,
                     sheet->game->rules.length);
}

static void write_largest_loss(FILE *out, const Sheet *sheet, int row) {
    const Loss *loss = &sheet->review->rows[row];
    if (loss->depth)
        fprintf(out, "After %s, guess ", sheet->histories[row]);
    else
        fputs("Open with ", out);
    fprintf(out, "%s: %s costs %lld.\n", game_code_name(sheet->game, loss->best_guess).text,
            game_code_name(sheet->game, loss->guess).text, loss->loss);
}

static void write_advice(FILE *out, const Sheet *sheet, int shown) {
    const Review *review = sheet->review;
    if (!review->count) {
        fprintf(out, "Every guess is a best one: no policy has a total below %lld.\n",
                review->total);
        return;
    }
    fprintf(out, "\nThe total is %lld and could be %lld: it loses %lld, at %d position%s.\n",
            review->total, review->least_total, review->total - review->least_total, review->count,
            review->count == 1 ? "" : "s");
    Total wasted = 0;
    for (int i = 0; i < review->count; i++)
        wasted += review->rows[i].best_guess == NO_CODE ? review->rows[i].loss : 0;
    if (wasted)
        fprintf(out, "Answer as soon as one secret is left: the queries after that cost %lld.\n",
                wasted);
    int first = 0;
    while (first < shown && review->rows[first].best_guess == NO_CODE)
        first++;
    if (first < shown)
        write_largest_loss(out, sheet, first);
}

hb_status write_review(const Output *output, const Game *game, const Review *review, int top,
                       hb_error *error) {
    const int shown = review->count < top ? review->count : top;
    Sheet sheet = {game, review, calloc(shown + 1, sizeof(char *))};
    if (!sheet.histories)
        return OUT_OF_MEMORY(error);
    hb_status status = HB_OK;
    for (int i = 0; i < shown && !status; i++)
        if (!(sheet.histories[i] = history_text(game, &review->rows[i])))
            status = OUT_OF_MEMORY(error);
    const Grid grid = {.cell = review_cell, .source = &sheet, .rows = shown, .columns = COLUMNS};
    if (!status && (shown || !output->aligned))
        status = grid_write(output, &grid, error);
    if (!status && output->aligned)
        write_advice(output->stream, &sheet, shown);
    for (int i = 0; i < shown; i++)
        free(sheet.histories[i]);
    free(sheet.histories);
    return status ? status : output_flush(output, error);
}
