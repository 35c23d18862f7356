/* Replies and users' text mean the same in every locale that a host of the library may have set. */
#include <locale.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "engine/game/rules.h"
#include "engine/system/array.h"
#include "files/text/text.h"

#define AS_EMOJI "\ufe0f"

static const Rules WORDLE = {5, REPLIES_PLACES};

static void marks_in_each_style(void **state) {
    (void)state;
    static const char *const SAME[] = {"bybgb",
                                       "BYBGB",
                                       "xy-g.",
                                       ".Y.GX",
                                       "01020",
                                       " 01020\r\n",
                                       "⬛🟨⬜🟩⬛",
                                       "⬛🟦⬜🟧⬛",
                                       "⬛" AS_EMOJI "🟨⬜" AS_EMOJI "🟩⬛" AS_EMOJI,
                                       "by⬜🟩."};
    for (int i = 0; i < COUNT_OF(SAME); i++) {
        Reply reply = 0;
        assert_int_equal(reply_parse(SAME[i], WORDLE, &reply, &(hb_error){0}), HB_OK);
        assert_string_equal(reply_text(reply, WORDLE).text, "bybgb");
    }
}

static void marks_in_doubt_are_refused(void **state) {
    (void)state;
    static const char *const CASES[][2] = {{"yY..Y", "mixes"},
                                           {"Gybbg", "mixes"},
                                           {"GYxxG", "mixes"},
                                           {"g1020", "mixes"},
                                           {"1..2.", "mixes"},
                                           {"🟩🟧⬛⬛⬛", "mixes"},
                                           {"🟨🟦⬛⬛⬛", "mixes"},
                                           {"1020", "give 5 marks"},
                                           {"01030", "give 5 marks"},
                                           {"010200", "give 5 marks"},
                                           {AS_EMOJI "bybg", "give 5 marks"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        hb_error error;
        assert_int_equal(reply_parse(CASES[i][0], WORDLE, &(Reply){0}, &error), HB_ERROR);
        assert_non_null(strstr(error.message, CASES[i][1]));
    }
}

static void words_in_capitals(void **state) {
    (void)state;
    hb_error error;
    ReplyKind kind = REPLIES_COUNTS;
    assert_int_equal(replies_parse("HITS", &kind, &error), HB_OK);
    assert_int_equal(kind, REPLIES_HITS);
    Reply reply = 0;
    assert_int_equal(reply_parse("1 HIT, 2 BLOWS", (Rules){4, REPLIES_COUNTS}, &reply, &error),
                     HB_OK);
    assert_int_equal(reply, reply_make(1, 2));
}

static void text_is_shown_at_its_width(void **state) {
    (void)state;
    static const struct {
        const char *text;
        const char *shown; /* NULL if as it is */
        int width;
    } CASES[] = {{"кот", NULL, 3},
                 {"n\u0303o", NULL, 2},
                 {"ねこ", NULL, 4},
                 {"🟩⬛" AS_EMOJI "❤" AS_EMOJI, NULL, 6},
                 {"\U0001f469\u200d\U0001f680", NULL, 2},
                 {"a\033[m\n", "a\\x1b[m\\x0a", 11},
                 {"\xc2\x9b", "\\xc2\\x9b", 8},
                 {"0\u200b", "0\\xe2\\x80\\x8b", 13},
                 {"\xe9t\xf0\x9f", "\\xe9t\\xf0\\x9f", 13}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char shown[64] = "";
        FILE *stream = fmemopen(shown, sizeof shown, "w");
        assert_int_equal(text_show(stream, CASES[i].text), CASES[i].width);
        fclose(stream);
        assert_string_equal(shown, CASES[i].shown ? CASES[i].shown : CASES[i].text);
    }
}

/* Of one byte a character, so that neither case nor UTF-8 is as the code expects. */
static void all_the_same_in_turkish(void **state) {
    char folder[] = "/tmp/hitblow-locale-XXXXXX";
    assert_non_null(mkdtemp(folder));
    setenv("LOCPATH", folder, 1);
    const bool found = system("localedef -i tr_TR -f ISO-8859-9 $LOCPATH/tr_TR") == 0 &&
                       setlocale(LC_ALL, "tr_TR");
    char removal[64];
    snprintf(removal, sizeof removal, "rm -r %s", folder);
    assert_int_equal(system(removal), 0);
    if (!found) {
        assert_null(getenv("HITBLOW_REQUIRE_ALL"));
        skip();
    }
    marks_in_each_style(state);
    words_in_capitals(state);
    text_is_shown_at_its_width(state);
    setlocale(LC_ALL, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_in_each_style),     cmocka_unit_test(marks_in_doubt_are_refused),
        cmocka_unit_test(words_in_capitals),       cmocka_unit_test(text_is_shown_at_its_width),
        cmocka_unit_test(all_the_same_in_turkish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
