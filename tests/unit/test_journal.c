/* A checkpoint that has outgrown its limit, or that another revision of the search wrote.
 * tests/cli/test_checkpoint.py has the rest. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <cmocka.h>

#include "engine/search/cache.h"
#include "files/run/checkpoint/journal.h"
#include "files/run/checkpoint/journal_format.h"
#include "support/random_game.h"

enum { MOST = 256, WRITTEN = 3000, DEAR_EVERY = 200, DEAR = 40 };

static void thinning_keeps_the_dearest_and_the_newest(void **state) {
    (void)state;
    char folder[] = "/tmp/hitblow-journal-XXXXXX";
    assert_int_equal(chdir(mkdtemp(folder)), 0);
    Game *game = random_game(0);
    Journal *journal = NULL;
    hb_error error;
    assert_int_equal(journal_open(".", game, MOST, &journal, &error), HB_OK);
    for (int i = 0; i < WRITTEN; i++) {
        Fact fact = fact_of(fingerprint_of(i), UNCAPPED, at_least(i));
        fact.cost = i % DEAR_EVERY ? 20 : DEAR;
        assert_int_equal(journal_append(journal, &fact, 1, &error), HB_OK);
    }
    assert_int_equal(journal_close(journal, &error), HB_OK);

    Facts facts;
    assert_int_equal(journal_open(".", game, MOST, &journal, &error), HB_OK);
    assert_int_equal(journal_read(journal, &facts, &error), HB_OK);
    assert_true(facts.count >= MOST / 8 && facts.count <= MOST);
    int dear = 0;
    for (int i = 0; i < facts.count; i++) {
        assert_true(fingerprint_equal(facts.items[i].key, fingerprint_of(facts.items[i].total)));
        dear += facts.items[i].cost == DEAR;
    }
    assert_int_equal(dear, WRITTEN / DEAR_EVERY);
    for (int back = 1; back <= MOST / 8; back++)
        assert_int_equal(facts.items[facts.count - back].total, WRITTEN - back);

    free(facts.items);
    assert_int_equal(journal_close(journal, &error), HB_OK);
    game_free(game);
    assert_false(unlink("facts") || unlink("lock") || rmdir(folder));
}

/* Writes one fact under that revision, and returns how many this one reads. */
static int facts_trusted(const Game *game, unsigned revision) {
    JournalFormat format = journal_format(game);
    format.revision = revision;
    uint8_t bytes[HEADER_BYTES + RECORD_BYTES];
    header_encode(&format, bytes);
    record_encode(&format, fact_of(fingerprint_of(1), UNCAPPED, at_least(1)), bytes + HEADER_BYTES);
    FILE *file = fopen("facts", "w");
    assert_true(file && fwrite(bytes, sizeof bytes, 1, file) == 1 && fclose(file) == 0);

    Journal *journal = NULL;
    Facts facts;
    hb_error error;
    assert_int_equal(journal_open(".", game, MOST, &journal, &error), HB_OK);
    assert_int_equal(journal_read(journal, &facts, &error), HB_OK);
    assert_int_equal(journal_close(journal, &error), HB_OK);
    free(facts.items);
    return facts.count;
}

static void the_facts_of_an_unsound_revision_are_dropped(void **state) {
    (void)state;
    char folder[] = "/tmp/hitblow-journal-XXXXXX";
    assert_int_equal(chdir(mkdtemp(folder)), 0);
    Game *game = random_game(0);
    assert_int_equal(facts_trusted(game, FIRST_SOUND_REVISION - 1), 0);
    assert_int_equal(facts_trusted(game, FIRST_SOUND_REVISION), 1);
    assert_int_equal(facts_trusted(game, SEARCH_REVISION + 1), 1);
    game_free(game);
    assert_false(unlink("facts") || unlink("lock") || rmdir(folder));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thinning_keeps_the_dearest_and_the_newest),
        cmocka_unit_test(the_facts_of_an_unsound_revision_are_dropped)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
