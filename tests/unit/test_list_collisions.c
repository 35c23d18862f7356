/* Many authors save small lists, each in a layout of their own, from so few codes that they often
 * write the same bytes. Where two of them meant different lists, the reader must refuse the file.
 * Any other file is its author's list, or is refused. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "engine/system/array.h"
#include "files/lists/list_read.h"
#include "support/scratch.h"

enum { AUTHORS = 60000, POOL_SIZE = 4, FILE_SIZE = 96 };

/* Each pool is in order. Some of its codes could also be headings, years, counts, months or days.
 */
static const char *const POOLS[][POOL_SIZE] = {{"1001", "1234", "2024", "5678"},
                                               {"crane", "guess", "notes", "words"},
                                               {"08", "10", "11", "12"},
                                               {"120", "340", "567", "890"}};

typedef enum { LINES, HEADED_LINES, WRAPPED, TABLE, HEADED_TABLE, TWO_PART_DATES, LAYOUTS } Layout;

typedef struct {
    char bytes[FILE_SIZE];
    char meant[FILE_SIZE]; /* the codes in order, with spaces between them */
} Saved;

static int draw(unsigned *seed, int count) {
    return rand_r(seed) % count;
}

static void put(char *text, const char *cell, const char *end) {
    stpcpy(stpcpy(strchr(text, '\0'), cell), end);
}

static const char *any_of(unsigned *seed, const char *const *pool) {
    return pool[draw(seed, POOL_SIZE)];
}

/* The other column has numbers or words. Short numbers after a word are by convention its weight,
 * so nobody puts words before codes of two digits without a header. */
static void save_table(unsigned *seed, const char *const *codes, int count, bool headed,
                       Saved *to) {
    const char *const *other = POOLS[draw(seed, 2) ? 0 : 1];
    const bool first = draw(seed, 2) || (!headed && other == POOLS[1] && strlen(*codes) == 2);
    for (int row = -headed; row < count; row++) {
        const char *code = row >= 0 ? codes[row] : draw(seed, 2) ? "guess" : "words";
        const char *beside = row >= 0 ? any_of(seed, other) : "notes";
        put(to->bytes, first ? code : beside, ",");
        put(to->bytes, first ? beside : code, "\n");
    }
}

/* The months are in order, so the dates are too. */
static void save_dates(unsigned *seed, const char *const *months, int count, Saved *to) {
    const bool day_first = draw(seed, 2);
    *to->meant = '\0';
    for (int row = 0; row < count; row++) {
        const char *day = any_of(seed, POOLS[2]);
        put(to->bytes, day_first ? day : months[row], ",");
        put(to->bytes, day_first ? months[row] : day, "\n");
        put(to->meant, months[row], day);
        put(to->meant, " ", "");
    }
}

static Saved save_a_list(unsigned seed) {
    Saved saved = {"", ""};
    const Layout layout = draw(&seed, LAYOUTS);
    const char *const *pool = POOLS[layout == TWO_PART_DATES ? 2 : draw(&seed, COUNT_OF(POOLS))];
    const int count = 2 + draw(&seed, POOL_SIZE - 1);
    const char *codes[POOL_SIZE] = {"", "", "", ""};
    for (int i = 0, taken = 0; taken < count; i++)
        if (draw(&seed, POOL_SIZE - i) < count - taken)
            put(saved.meant, codes[taken++] = pool[i], " ");
    for (int i = count - 1; i > 0 && layout != TWO_PART_DATES; i--) {
        const int other = draw(&seed, i + 1);
        const char *code = codes[i];
        codes[i] = codes[other];
        codes[other] = code;
    }
    const int across = layout == WRAPPED ? 2 + draw(&seed, 2) : 1;
    if (layout == HEADED_LINES)
        put(saved.bytes, draw(&seed, 2) ? "guess" : "words", "\n");
    for (int i = 0; i < count && layout <= WRAPPED; i++)
        put(saved.bytes, codes[i], (i + 1) % across && i + 1 < count ? "," : "\n");
    if (layout == TABLE || layout == HEADED_TABLE)
        save_table(&seed, codes, count, layout == HEADED_TABLE, &saved);
    if (layout == TWO_PART_DATES)
        save_dates(&seed, codes, count, &saved);
    return saved;
}

static int compare_bytes(const void *left, const void *right) {
    return strcmp(((const Saved *)left)->bytes, ((const Saved *)right)->bytes);
}

/* False if the file is refused. */
static bool read_back(const char *bytes, char codes[FILE_SIZE]) {
    List list = {.path = scratch_text(bytes)};
    Alphabet alphabet = PLAIN_ALPHABET;
    const bool read = lists_read(&list, &(List){0}, &alphabet, true, &(hb_error){""}) == HB_OK;
    *codes = '\0';
    for (int i = 0; read && i < list.codes.count; i++)
        put(codes, code_name(&alphabet, list.codes.codes[i], list.codes.length).text, " ");
    free(list.codes.codes);
    return read;
}

static void bytes_that_two_lists_could_give_are_refused(void **state) {
    (void)state;
    static Saved all[AUTHORS];
    for (unsigned author = 0; author < AUTHORS; author++)
        all[author] = save_a_list(author * 2654435761U);
    qsort(all, AUTHORS, sizeof *all, compare_bytes);
    int collisions = 0;
    int read = 0;
    for (const Saved *one = all, *next = all; one < all + AUTHORS; one = next) {
        char codes[FILE_SIZE];
        const bool accepted = read_back(one->bytes, codes);
        bool collides = false;
        for (; next < all + AUTHORS && compare_bytes(one, next) == 0; next++) {
            if (accepted && strcmp(codes, next->meant) != 0)
                fail_msg("%sis read as %s, but an author meant %s", one->bytes, codes, next->meant);
            collides |= strcmp(one->meant, next->meant) != 0;
        }
        collisions += collides;
        read += accepted;
    }
    /* Neither a test without collisions, nor a reader that refuses everything, may pass. */
    assert_in_range(collisions, 300, AUTHORS);
    assert_in_range(read, 2000, AUTHORS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_that_two_lists_could_give_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
