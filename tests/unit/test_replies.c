/* Replies as people give them: their notations, and those that no code could give. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "engine/advice/referee/slips.h"
#include "engine/system/array.h"

static const Rules COUNTS = {4, REPLIES_COUNTS};

/* The reply as the tables write it, or the empty text for a refusal. */
static ShortText read_as(const char *text, Rules rules, Notations *used) {
    Reply reply = 0;
    return reply_read(text, rules, used, &reply, &(hb_error){0}) ? (ShortText){{0}}
                                                                 : reply_text(reply, rules);
}

static void assert_all_read_as(const char *expected, Rules rules, const char *const *texts) {
    for (; *texts; texts++)
        if (strcmp(read_as(*texts, rules, &(Notations){0}).text, expected) != 0)
            fail_msg("'%s' is not read as '%s'", *texts, expected);
}

#define READ_AS(expected, rules, ...)                                                              \
    assert_all_read_as(expected, rules, (const char *const[]){__VA_ARGS__, NULL})

static void notations(void **state) {
    (void)state;
    READ_AS("1H2B", COUNTS, "1,2", "1, 2", "+1 -2", "-2+1", "+1−2", "１Ｈ２Ｂ", "１　２", "1、2",
            "1ヒット2ブロー", "1イート 2バイト", "1스트라이크 2볼", "1스 2볼", "1Б2К", "2к 1б",
            "1 бык, 2 коровы", "1 БЫК 2 КОРОВЫ");
    READ_AS("2H0B", COUNTS, "2S", "2A", "2H", "+2", "2 bulls", "2 black", "2 быка", "2ストライク");
    READ_AS("0H2B", COUNTS, "2C", "2W", "-2", "2 blows", "2 balls", "2К", "2볼", "2ボール");
    READ_AS("0H0B", COUNTS, "0", "OUT", " out ", "０", "0B", "아웃", "アウト", "Ничего");
    READ_AS("", COUNTS, "2", "2B", "2bl", "+1 +2", "1+2", "1S2C", "1Б2B", "outs", "1,2,0", "+", "-",
            ",", "", "5S", "1 bananas", "1\xd0", "\xef\xbc");
    READ_AS("2H", ((Rules){4, REPLIES_HITS}), "2", "２", "2S", "+2", "2 hits");
    READ_AS("", ((Rules){4, REPLIES_HITS}), "2C", "-2", "2H0B", "5");
    READ_AS("gyb", ((Rules){3, REPLIES_PLACES}), "ｇｙｂ", "２１０");
}

static void a_lone_b_follows_the_game(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"1S", "OUT", "0H2B"},  {"1A", "0B", "0H2B"}, {"1H1B", "1 1", "0H2B"}, {"1C", "0", "2H0B"},
        {"1S", "1B1W", "2H0B"}, {"1 1", "0B", ""},    {"+1", "0", ""},         {"1Б", "0B", ""}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Notations used = 0;
        for (int earlier = 0; earlier < 2; earlier++)
            assert_string_not_equal(read_as(CASES[i][earlier], COUNTS, &used).text, "");
        assert_string_equal(read_as("2B", COUNTS, &used).text, CASES[i][2]);
    }
}

static Code code_numbered(int number, int symbols, int length) {
    Code code = 0;
    for (int place = 0; place < length; place++, number /= symbols)
        code |= code_with(number % symbols, place);
    return code;
}

static int power(int base, int exponent) {
    return exponent ? base * power(base, exponent - 1) : 1;
}

/* The guesses have three symbols, and the secrets a fourth too. */
static void a_reply_is_possible_if_some_code_gives_it(void **state) {
    (void)state;
    for (Rules rules = {.length = 1}; rules.length <= 5; rules.length++)
        for (rules.replies = REPLIES_COUNTS; rules.replies <= REPLIES_PLACES; rules.replies++)
            for (int number = 0; number < power(3, rules.length); number++) {
                const Code guess = code_numbered(number, 3, rules.length);
                bool given[243] = {0};
                for (int secret = 0; secret < power(4, rules.length); secret++)
                    given[score(guess, code_numbered(secret, 4, rules.length), rules)] = true;
                for (int reply = 0; reply <= reply_win(rules); reply++)
                    assert_int_equal(step_is_possible((Step){guess, (Reply)reply}, rules),
                                     given[reply]);
            }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(notations),
                                       cmocka_unit_test(a_lone_b_follows_the_game),
                                       cmocka_unit_test(a_reply_is_possible_if_some_code_gives_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
