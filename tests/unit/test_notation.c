/* Alphabets, replies, dates and numbers as people write them. */
#include <locale.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "engine/system/array.h"
#include "files/lists/written_number.h"
#include "files/text/written_date.h"

#define COLOURS "red,green,blue,yellow,black,white"

/* A success gives exactly what is expected. A failure, expected as "!cause", names that cause. */
static void check(const char *input, hb_status status, const char *result, const hb_error *error,
                  const char *expected) {
    if (*expected == '!' ? !status || !strstr(error->message, expected + 1)
                         : status || strcmp(result, expected) != 0)
        fail_msg("'%s' gave '%s', not '%s'", input, status ? error->message : result, expected);
}

static Alphabet alphabet_of(const char *text) {
    Alphabet alphabet;
    hb_error error;
    assert_int_equal(alphabet_parse(text, &alphabet, &error), HB_OK);
    return alphabet;
}

static void alphabets(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"1-6", "1,2,3,4,5,6"},
        {"8-9A-C", "8,9,A,B,C"},
        {"rgb", "r,g,b"},
        {"+-*", "+,-,*"},
        {"赤青🟢", "赤,青,🟢"},
        {"red, Green ,1-2,10", "red,Green,1,2,10"},
        {"а-е", "а,б,в,г,д,е"},
        {"ρ-τ", "ρ,σ,τ"},
        {"σς", "σ,ς"},
        {"1–3", "1,2,3"},
        {"1~3,x", "1,2,3,x"},
        {"7-9+-*/=", "7,8,9,+,-,*,/,="},
        {"🔴🟢❤️", "🔴,🟢,❤️"},
        {"🇫🇷🇩🇪", "🇫🇷,🇩🇪"},
        {"an\u0303", "a,ñ"},
        {"Iİ", "I,İ"},
        {"1,2", "1,2"},
        {"0-F", "!is not a range"},
        {"a-я", "!is not a range"},
        {"あ-お", "!is not a range"},
        {"a-c-e", "!is not a range"},
        {"10–15,x", "!single characters"},
        {"6", "!--symbols 6"},
        {"12", "!--symbols 12"},
        {"[a-f]", "!brackets"},
        {"赤、青", "!plain commas"},
        {"äÄ", "!has 'Ä' twice"},
        {"❤❤️", "!twice"},
        {"a\xe4", "!not UTF-8"},
        {"red,gr\xfcn", "!not UTF-8"},
        {"a\u200bb", "!invisible"},
        {"", "!is empty"},
        {"red,,blue", "!is empty"},
        {"rgR", "!has 'R' twice"},
        {"6-1", "!runs backwards"},
        {"1-10", "!several digits"},
        {"red green", "!a space"},
        {"red,sky-blue", "!holds a dash"},
        {"a,bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb", "!40 bytes"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Alphabet alphabet;
        hb_error error;
        const hb_status status = alphabet_parse(CASES[i][0], &alphabet, &error);
        check(CASES[i][0], status, alphabet_text(&alphabet).text, &error, CASES[i][1]);
        if (!status) {
            const Alphabet again = alphabet_of(CASES[i][1]);
            assert_true(alphabet_equal(&alphabet, &again));
        }
    }
}

static void codes(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"1-6", "1 2,3", "123"},
        {"RGB", "rgB", "RGB"},
        {"+-", "-+-", "-+-"},
        {"赤青", "青赤青", "青赤青"},
        {COLOURS, "RED-green-blue", "red-green-blue"},
        {COLOURS, "r, bla w", "red-black-white"},
        {COLOURS, "rgy", "red-green-yellow"},
        {"1,10,11", "1-10-1", "1-10-1"},
        {COLOURS, "r-bl-g", "!'bl' in 'r-bl-g' could be blue or black"},
        {COLOURS, "r-pink-g", "!'pink' in 'r-pink-g' is not a symbol (red,green,"},
        {COLOURS, "red", "!has 1 symbols"},
        {"а-я", "МоИ\u0306", "мой"},
        {"🔴🟢❤️", "❤🔴❤️", "❤️-🔴-❤️"},
        {"ghi", "HIG", "hig"},
        {"hıi", "HIİ", "hıi"},
        {"ασς", "ασς", "ασς"},
        {"ασς", "ΑΣΑ", "!could be σ or ς"},
        {"कि,ता", "क-ता-ता", "!is not a symbol"},
        {"न,स्,ते", "नस्ते", "न-स्-ते"},
        {"न,म,स्ते", "नमस्ते", "न-म-स्ते"},
        {"नस्ते", "तेस्न", "ते-स्-न"},
        {"🇯🇵🇰🇷👩🏽\u200d🚀", "🇰🇷👩🏽\u200d🚀🇯🇵",
         "🇰🇷-👩🏽\u200d🚀-🇯🇵"},
        {"한글", "\u1112\u1161\u11ab글한", "한글한"},
        {"1-6", "-123", "!'-' in"},
        {"1-6", "1é3", "!'é' in"},
        {"1-6", "12345612", "!has 8 symbols"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const Alphabet alphabet = alphabet_of(CASES[i][0]);
        Code code = 0;
        hb_error error;
        const hb_status status =
            code_read(&alphabet, CASES[i][1], 3, alphabet.count, &code, &error);
        check(CASES[i][1], status, code_name(&alphabet, code, 3).text, &error, CASES[i][2]);
    }
}

static void letters_are_colours_only_among_colours(void **state) {
    (void)state;
    const Alphabet initials = alphabet_of("rgbyow");
    const Alphabet names = alphabet_of("Blue,cat");
    const Alphabet letters = alphabet_of("a-f");
    assert_int_not_equal(symbol_colour(&names, 0), NO_COLOUR);
    assert_int_equal(symbol_colour(&initials, 2), symbol_colour(&names, 0));
    assert_int_equal(symbol_colour(&names, 1), NO_COLOUR);
    assert_int_equal(symbol_colour(&letters, 1), NO_COLOUR);
    assert_int_equal(symbol_colour(&PLAIN_ALPHABET, 11), NO_COLOUR);
}

static void replies(void **state) {
    (void)state;
    static const char *const SAME[] = {"1H2B", "1 2",   "1h2",     "2b1h",          "1A2B", "2B1A",
                                       "1s2b", "2B1S",  "1B2C",    "2c1b",          "1B2W", "2W1B",
                                       "1E2B", "2b 1e", "1 A 2 B", "1 bull, 2 cows"};
    static const char *const NONE[] = {"12", "1B2B", "1A2C", "1A2", "1B2", "1", "1H2B3"};
    const Rules rules = {4, REPLIES_COUNTS};
    Reply reply = 0;
    hb_error error;
    for (int i = 0; i < COUNT_OF(SAME); i++) {
        const hb_status status = reply_parse(SAME[i], rules, &reply, &error);
        check(SAME[i], status, reply_text(reply, rules).text, &error, "1H2B");
    }
    for (int i = 0; i < COUNT_OF(NONE); i++)
        check(NONE[i], reply_parse(NONE[i], rules, &reply, &error), "", &error, "!is not a reply");
    check("1W3B", reply_parse("1W3B", rules, &reply, &error), "", &error, "!3H1B is impossible");
}

static void marks(void **state) {
    (void)state;
    static const char *const CASES[][2] = {{" GYB ", "gyb"},        {"x-.", "bbb"},
                                           {"🟩🟨⬛", "gyb"},  {"⬜y🟩", "byg"},
                                           {"gy", "!give 3 marks"}, {"gybb", "!give 3 marks"},
                                           {"gyr", "!give 3 marks"}};
    const Rules rules = {3, REPLIES_PLACES};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Reply reply = 0;
        hb_error error;
        const hb_status status = reply_parse(CASES[i][0], rules, &reply, &error);
        check(CASES[i][0], status, reply_text(reply, rules).text, &error, CASES[i][1]);
    }
}

static void dates(void **state) {
    (void)state;
    static const char *const SAME[] = {"1970-08-23",
                                       "1970/8/23",
                                       "--08-23",
                                       "--0823",
                                       "FRI 23 AUG",
                                       "8월 23일",
                                       "8/23",
                                       "23/8",
                                       "08/23/70",
                                       "23.08.1970",
                                       "23. 8.",
                                       "23-Aug",
                                       "23-AUG-70",
                                       "August 23",
                                       "Aug. 23rd, 1970",
                                       "23 August 1970",
                                       "23rd of August",
                                       "Sunday, August 23, 1970",
                                       "8月23日",
                                       "1970年 8月 23日",
                                       "1970-08-23 00:00:00",
                                       "1970-08-23T12:30:00Z",
                                       "8/23/1970 0:00"};
    static const char *const IMPOSSIBLE[] = {"2/30",     "13/13",      "1971-02-29",
                                             "31 April", "1970-23-08", "0/5"};
    static const char *const NONE[] = {
        "0823",      "8 23",   "23.08",      "August 1970", "August",     "1970-08", "12,Aug 23",
        "May, 8/23", "1 8/23", "8/23, 1200", "8/23/197",    "8/23 or so", "12:30",   ""};
    Code code = 0;
    hb_error error = {{0}};
    for (int i = 0; i < COUNT_OF(SAME); i++) {
        const hb_status status = date_parse(SAME[i], MONTH_FIRST, &code, &error);
        check(SAME[i], status, code_text(code, DATE_LENGTH).text, &error, "0823");
    }
    for (int i = 0; i < COUNT_OF(IMPOSSIBLE); i++)
        check(IMPOSSIBLE[i], date_parse(IMPOSSIBLE[i], MONTH_FIRST, &code, &error), "", &error,
              "!no such date");
    for (int i = 0; i < COUNT_OF(NONE); i++)
        if (date_parse(NONE[i], MONTH_FIRST, &code, &error) != HB_NO)
            fail_msg("'%s' has the form of a date", NONE[i]);
    static const char *const DAYS_FIRST[][2] = {
        {"3/4", "0304"}, {"8/23", "2308"}, {"29 Feb", "2902"}, {"Sept 1", "0109"}};
    for (int i = 0; i < COUNT_OF(DAYS_FIRST); i++) {
        const hb_status status = date_parse(DAYS_FIRST[i][0], DAY_FIRST, &code, &error);
        check(DAYS_FIRST[i][0], status, code_text(code, DATE_LENGTH).text, &error,
              DAYS_FIRST[i][1]);
    }
}

static void numbers(void **state) {
    (void)state;
    static const struct {
        const char *text;
        char mark;
        int decimals;
        double value;
    } CASES[] = {{"1070", '.', 0, 1070},     {"1,070", '.', 0, 1070},  {"1 070,50", ',', 1, 1070.5},
                 {".25", '.', 2, 0.25},      {"2.5e-1", '.', 2, 0.25}, {"25 %", '.', 2, 0.25},
                 {"50\u00a0%", ',', 1, 0.5}, {"1.5E+3", '.', 0, 1500}, {"0.000", '.', 0, 0},
                 {"-3.0", '.', 0, -3}};
    static const char *const NONE[] = {"",     "-",     "nan", "inf",   "0x10",
                                       "1,07", "0,125", "1e",  "1.2.3", "5 kg"};
    WrittenNumber number;
    for (int i = 0; i < COUNT_OF(CASES); i++)
        if (!written_number_parse(CASES[i].text, CASES[i].mark, &number) ||
            number.value != CASES[i].value || number.decimals != CASES[i].decimals)
            fail_msg("'%s' is misread", CASES[i].text);
    for (int i = 0; i < COUNT_OF(NONE); i++)
        if (written_number_parse(NONE[i], '.', &number))
            fail_msg("'%s' is taken for a number", NONE[i]);
}

int main(void) {
    setlocale(LC_ALL, ""); /* as a host of the library may: see cli/test_lists.py */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alphabets),
        cmocka_unit_test(codes),
        cmocka_unit_test(letters_are_colours_only_among_colours),
        cmocka_unit_test(replies),
        cmocka_unit_test(marks),
        cmocka_unit_test(dates),
        cmocka_unit_test(numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
