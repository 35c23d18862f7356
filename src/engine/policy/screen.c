#include "engine/policy/screen.h"

#include <stdlib.h>

/* The guesses that are scored together. */
enum { WINDOW = 256 };

typedef struct {
    Column column;
    int parts;
} Screened;

/* The best guesses so far, among others that they have overtaken. */
typedef struct {
    int wanted;
    int least_parts; /* that a guess needs to be listed; it rises once `wanted` have so many */
    int leaders;     /* the listed guesses that have so many */
    int with_parts[MOST_SCREENED + 1];
    int count;
    Screened listed[];
} Screen;

static void offer(Screen *screen, Screened guess) {
    if (guess.parts < screen->least_parts)
        return;
    screen->listed[screen->count++] = guess;
    screen->with_parts[guess.parts]++;
    screen->leaders++;
    while (screen->leaders >= screen->wanted)
        screen->leaders -= screen->with_parts[screen->least_parts++];
}

/* The kernel sees only the low byte of a reply, so where replies have two it may miss a part. */
static void screen_window(Screen *screen, const Position *sample, int first, int width) {
    const ReplyTable *table = sample->table;
    _Alignas(ROW_ALIGNMENT) uint8_t buffer[sizeof(Reply) * MOST_SCREENED * WINDOW];
    const Slice slice = table_slice(table, sample->rows, sample->count, first, width, buffer);
    for (size_t next = 0; next < slice.width;) {
        Sifted sifted;
        next = table->kernel->sift_by_parts(&slice, screen->least_parts, next, &sifted);
        for (uint64_t left = sifted.passed; left; left &= left - 1) {
            const int lane = __builtin_ctzll(left);
            const GuessIndex guess = table->guess_of[first + sifted.column + lane];
            offer(screen,
                  (Screened){table->game_column[guess], sample->count - (int)sifted.losses[lane]});
        }
    }
}

/* The leaders, and as many with one part fewer as there is room for. */
static int list_best(const Screen *screen, Column *columns) {
    int room = screen->wanted - screen->leaders;
    int count = 0;
    for (const Screened *guess = screen->listed; guess < screen->listed + screen->count; guess++)
        if (guess->parts >= screen->least_parts ||
            (guess->parts == screen->least_parts - 1 && room-- > 0))
            columns[count++] = guess->column;
    return count;
}

int screen_guesses(const Position *sample, int wanted, long long work, Column *columns) {
    const ReplyTable *table = sample->table;
    /* Scoring is most of the work, and takes longer for a longer code. */
    const int work_per_guess = 16 + sample->count * max_int(2, table->game->rules.length / 2);
    const int width = (int)padded_width((int)min_total(table->columns, 1 + work / work_per_guess));
    Screen *screen = malloc(sizeof *screen + width * sizeof(Screened));
    if (!screen)
        return -1;
    *screen = (Screen){wanted, .least_parts = 2};
    const uint64_t starts = (table->width - width) / ROW_ALIGNMENT + 1;
    const int start = (int)(sample->key.high % starts) * ROW_ALIGNMENT;
    for (int done = 0; done < width && screen->least_parts <= sample->count; done += WINDOW)
        screen_window(screen, sample, start + done, min_int(WINDOW, width - done));
    const int count = list_best(screen, columns);
    free(screen);
    return count;
}
