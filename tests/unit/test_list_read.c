/* Lists as people save and type them. */
#include <locale.h>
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
#include "files/lists/weights_read.h"
#include "support/scratch.h"

typedef struct {
    const char *file;
    const char *codes;   /* NULL if it is refused */
    const char *message; /* part of the error, or of the only warning; NULL for none */
} Case;

static void check(const Case *test, ListOptions options) {
    List list = {.path = scratch_text(test->file), .options = options};
    Alphabet alphabet = options.alphabet ? *options.alphabet : PLAIN_ALPHABET;
    hb_error error = {{0}};
    hb_status status = lists_read(&list, &(List){0}, &alphabet, true, &error);
    char codes[256] = "";
    for (int i = 0, used = 0; !status && i < list.codes.count; i++)
        used += snprintf(codes + used, sizeof codes - used, "%s%s", i ? " " : "",
                         code_name(&alphabet, list.codes.codes[i], list.codes.length).text);
    free(list.codes.codes);
    const char *message = status ? error.message : list.warnings.items[0].message;
    bool right = test->codes ? !status && strcmp(codes, test->codes) == 0 : status == HB_ERROR;
    right &=
        test->message ? strstr(message, test->message) && strstr(message, list.path) : !*message;
    if (!right || (!status && list.warnings.count > 1))
        fail_msg("%s\ngave '%s' and the message '%s'", test->file, codes, message);
}

static void check_all(const Case *cases, int count) {
    for (int i = 0; i < count; i++)
        check(&cases[i], (ListOptions){0});
}

static void reads_typed_lists(void **state) {
    (void)state;
    static const Case CASES[] = {
        {"0125\n0123\n", "0123 0125", NULL},
        {"\n 0123  \n\n\t0125", "0123 0125", NULL},
        {"0123\r0125\r", "0123 0125", NULL},
        {"\xef\xbb\xbf\"0123\"\r\n\" 0125 \"\r\n", "0123 0125", NULL},
        {"0123,\n0125,\n", "0123 0125", NULL},
        {";;\n;0123;\n;0125;\n", "0123 0125", NULL},
        {"Cat\nDOG\n", "cat dog", NULL},
        {"7", "7", NULL},
        {"0123\n0125\n0123\n", "0123 0125", "line 3: 0123 is repeated"},
        {"cat\nCAT\n", "cat", "line 2: cat is repeated"},
        {"1024\n123\n7\n", "0007 0123 1024", "line 2: padded 123 to 0123"},
        {"ab12\ncd34\n", "ab12 cd34", NULL},
        {"1024.0\n1025.0\n", "1024 1025", NULL},
        {"123\n4567\n", "0123 4567", "padded"},
        {"１２３\n４５６７\n", "0123 4567", "padded"},
        {"sep=,\ncat,dog,hen\n", "cat dog hen", "for a title"},
        {"0123\u00a0\n\u200e0125\n", "0123 0125", NULL},
        {"０１２３\n0125\n", "0123 0125", NULL},
    };
    check_all(CASES, COUNT_OF(CASES));
}

static void finds_the_column(void **state) {
    (void)state;
    static const Case CASES[] = {
        {"name,secret\nAnn,0123\n", "0123", NULL},
        {"CODE\tname\n0123\t\xe9ve, a\n", "0123", NULL},
        {"Our club, 2024\r\n;\r\nName;Date\r\n\"A; \"\"B\"\"\r\nC\";0123\r\n;\r\n", "0123", NULL},
        {"sep=;\nshare;guess\n1,5;0123\n", "0123", NULL},
        {"code,meaning\ncode,rules\ndate,fruit\n", "code date", NULL},
        {"secret,note\n0123\n0124,x\n", "0123 0124", NULL},
        {"0124,x\ncode,y\n0123,z\n", NULL, "line 1: '0124' could be a code, but is above"},
        {"name,key\nAnn,0123\n", NULL, "line 1: several columns, but none is headed"},
        {"Date,Wort\n2021-06-19,haus\n2021-06-20,maus\n", NULL, "the columns 'Date' and 'Wort'"},
        {"Name,Geburtstag,Date\nA,8/23,6/19\n", NULL, "the columns 'Date' and 'Geburtstag'"},
        {"Name,Date\nAnna,8/23\nBert,8/24\n", "0823 0824", NULL},
        {"Date,ZIP\n8/23,10001\n8/24,94110\n", "0823 0824", NULL},
        {"date,month,day\n2000-08-03,8,3\n", "0803", NULL},
        {"date,month,day\n2000-08-03,3,8\n", NULL, "the columns 'date' and 'month'"},
        {"Ann,0123\nBob,0125\n", NULL, "the columns 1 and 2 could both hold the codes"},
        {"1234,1070\n1111,6000\n", NULL, "the columns 1 and 2"},
        {"cat,12\ndog,7\ncow,8\nhen,pig\n", NULL, "line 4: 'pig' is no weight"},
        {"0123\n0124,0125\n0126\n", NULL, "line 2: ',' in '0124,0125'"},
        {"code,date\n0123,0124\n", NULL, "line 1: the columns 'code' and 'date'"},
        {"name,PIN\nAnn,0123\n", "0123", NULL},
        {"Club\nname;number\nAnn;0123\n", "0123", NULL},
        {",word\n0,cat\n1,dog\n", "cat dog", NULL},
        {"name,date,note\nAnn,0123,aa;bb;cc\nBo,0125,dd;ee;ff\n", "0123 0125", NULL},
        {"Ann;Sunday, August 23, 1970\n", "0823", NULL},
        {"month,day\n８,２３\n", "0823", NULL},
        {"Anna,123\nBert,1024\nCarl,517\n", NULL, "the columns 1 and 2"},
        {"Birthdays\nAnn,8/23\n", "0823", "took 'Birthdays' for a title"},
        {"Ann Lee\nBo Li,8/23\nCy Ng,8/24\n", NULL, "line 1: the date is missing"},
        {"6/19,batch\n6/20,catchh\n6/21,Porch\n", NULL, "the columns 1 and 2"},
        {"23,8,1990\n15,11,1987\n", NULL, "MONTH,DAY"},
        {"word,count\nbatch,5\nTotal,5\n", NULL, "line 3: 'Total' could be a label"},
        {"word,count\nable,5\nword,count\nbake,7\n", NULL, "line 3: 'word' could be a label"},
        {"1234\n1111\n123456\n654321\n", NULL, "line 3: '123456' is longer than other"},
        {"pin,code\n0123,0124\n", NULL, "the columns 'pin' and 'code'"},
        {"Club, spring\n0123\n0124\n", "0123 0124", "line 1: took 'Club, spring' for a title"},
        {"word,count\nabout,5\nguess,3\nwords,1\n", "about guess words", NULL},
        {"number,dob\n1,0123\n", NULL, "line 1: the columns 'number' and 'dob'"},
        {"name,code\nLee, Anna,0123\n", NULL, "line 2: 3 cells, but line 1 has 2"},
        {"name,code\n\"A\nB\",0123\nCy,\n", NULL, "line 4: the code is missing"},
    };
    check_all(CASES, COUNT_OF(CASES));
}

static void tells_headings_from_codes(void **state) {
    (void)state;
    static const Case CASES[] = {
        {"Date\n0123\n", "0123", NULL},
        {"year\n1900\n", "1900", NULL},
        {"Our club\n\nsecret\n0123\n", "0123", NULL},
        {"secret\ncode\ndate\n", "code date", NULL},
        {"word\ncrane\n", "crane", NULL},
        {"able\ncode\ndate\n", "able code date", NULL},
        {"birthday\n0123\n", "0123", NULL},
        {"pin\n123\n", "123", NULL},
        {"key\n0123\n", NULL, "if it is a heading, give --column key"},
        {"Entry\ncrane\nslate\n", NULL, "line 1: 'Entry' could be a heading or a code"},
        {"words\nbatch,catch,hatch\n", NULL, "line 1: 'words' could be a heading or a code"},
        {"Aug twelve\nAug 23\nJan 5\n", NULL, "line 1: 'Aug twelve' is not a date"},
        {"not known\n0123\n0124\n", NULL, "line 1: ' ' in 'not known'"},
        {"bat ch\ncatch\nhatch\n", NULL, "line 1: ' ' in 'bat ch'"},
        {"Club\ncode\n0123\n", "0123", NULL},
        {"Ann 0123\n0124\n0125\n", NULL, "line 1: ' ' in 'Ann 0123'"},
        {"cat dog\ncow\nhen\n", NULL, "line 1: ' ' in 'cat dog'"},
        {"TBD\n0124\n0125\n", NULL, "line 1: 'TBD' has length 3"},
        {"# 2 codes\n0124\n0125\n", "0124 0125", "line 1: took '# 2 codes' for a title"},
        {"3\ncat\ncow\nhen\n", NULL, "line 1: '3' has length 1"},
        {"Farm animals\ncow\n", NULL, "give --column \"Farm animals\""},
        {"to follow\nAug 23\nJan 5\n", NULL, "line 1: 'to follow' is not a date"},
        {"Member,Aug twelve\nBo,Aug 23\nCy,Jan 5\n", NULL, "line 1: 'Aug twelve' is not a date"},
        {"Ann,TBD,TBD\nBo,8/23,25\nCy,1/15,30\n", NULL, "line 1: 'TBD' is not a date"},
        {"count,many\nbatch,5\ncatch,7\n", NULL, "several columns"},
        {"3\n1234\n5678\n9012\n", NULL, "line 1: '3' could be the number of codes"},
        {"1234\n5678\n9012\n3\n", NULL, "line 4: '3' could be the number of codes"},
        {"Farm animals\n\ncow\n", "cow", "line 1: took 'Farm animals' for a title"},
        {"word\nwork\n", NULL, "line 1: 'word' could be a heading or a code"},
        {"code\ndata\n", NULL, "line 1: 'code' could be a heading or a code"},
        {"face\n1234\n", NULL, "line 1: 'face' has letters"},
        {"01?3\n0124\n", NULL, "line 1: '?'"},
        {"c?t\ndog\n", NULL, "line 1: '?'"},
        {"01234567890123456\n0124\n", NULL, "56' has 17 symbols: the limit is length 16"},
        {"Birthday\n20230823\n19990105\n", NULL, "8 digits under a heading of dates"},
        {"Code\n20230823\n19990105\n", "19990105 20230823", NULL},
        {"bananas\ncherry\n", NULL, "line 1: 'bananas' has length 7"},
        {"cat\nbird\nfish\n", NULL, "line 1: 'cat' has length 3"},
    };
    check_all(CASES, COUNT_OF(CASES));
}

static void refuses_what_is_malformed(void **state) {
    (void)state;
    static const Case CASES[] = {
        {"", NULL, "has no codes"},
        {" \n,,\n", NULL, "has no codes"},
        {"secret\n", NULL, "has no codes"},
        {"0123\r\n\r\n01-4\r\n0125", NULL, "line 3: '-'"},
        {"0123\n12.30\n", NULL, "line 2: '.'"},
        {"0123\n\"0124\n0125\n", NULL, "line 2: unclosed quote"},
        {"n,code\n\"A,0123\n\"B\",0124\n", NULL,
         "line 2: unclosed quote, or a stray one on line 3"},
        {"0123\n01\"24\n", NULL, "line 2: stray"},
        {"1024\n1025\n1026\n1027\n1028\nTotal\n", NULL, "line 6: 'Total' has length 5"},
    };
    check_all(CASES, COUNT_OF(CASES));
}

static void follows_a_given_length(void **state) {
    (void)state;
    check(&(Case){"123\n704\n", "0123 0704", "(2 codes in all)"}, (ListOptions){.length = 4});
    check(&(Case){"123\n1704\n", NULL, "line 2: '1704' has length 4, but the codes have"},
          (ListOptions){.length = 3});
    check(&(Case){"cat\n", NULL, "line 1: 'cat' has length 3"}, (ListOptions){.length = 4});
}

#define NINE "1021\n1022\n1023\n1024\n1025\n1026\n1027\n1028\n1029\n"
#define NINE_READ "1021 1022 1023 1024 1025 1026 1027 1028 1029"

static void one_slip_makes_no_other_game(void **state) {
    (void)state;
    static const Case CASES[] = {
        {NINE "O327\n", NULL, "line 10: 'O327' has letters, unlike other codes (--symbols 36"},
        {"cat\ncow\nd0g\nhen\npig\n", NULL, "line 3: 'd0g' has digits"},
        {NINE "10211\n", NULL, "line 10: '10211' is longer than other"},
        {"0123\n05183\n0125\n", NULL, "line 2: '05183' has length 5, but the codes have length 4"},
        {"1023\n012\n1025\n", NULL, "line 2: '012' has length 3"},
        {"0123\n125\n1025\n", NULL, "line 2: '125' has length 3"},
        {"Date\n123\n125\n1025\n", "0123 0125 1025", "padded"},
        {"name,dob\nAnn,25803\n", NULL, "line 2: '25803' looks like a spreadsheet"},
        {"f\xfcr\n", NULL, "line 1: '\xfc' in"},
        {"мост\nпoрт\n", NULL, "line 2: 'пoрт' mixes the letters of two scripts"},
        {"7\n8\n9\n10\n", "07 08 09 10", "padded 7 to 07"},
        {"7\n8\n9\n19\n", NULL, "line 4: '19' is longer than other"},
        {NINE NINE NINE "10211\n10212\n", NULL, "line 28: '10211' is longer than other"},
        {"pin\n345\n678\n2345\n6789\n", "0345 0678 2345 6789", "padded"},
        {"345\n678\n2345\n6789\n", NULL, "give --length 4"},
        {"ab12\ncd34\nbeef\n", NULL, "line 3: 'beef' has no digit"},
        {"123\n125\n1025\n1130\n", "0123 0125 1025 1130", "padded"},
        {"0123\n01\xf0\x9f\x8e\x82"
         "3\n",
         NULL, "line 2: '\xf0\x9f\x8e\x82' in"},
    };
    check_all(CASES, COUNT_OF(CASES));
    check(&(Case){NINE "none\n", NINE_READ " none", NULL}, (ListOptions){.letters_expected = true});
    check(&(Case){"012\n", NULL, "line 1: '012' has length 3"}, (ListOptions){.length = 4});
    check(&(Case){"0123\n05183\n", "00123 05183", "padded"},
          (ListOptions){.length = 5, .length_insisted = true});
}

static void reads_dates(void **state) {
    (void)state;
    static const Case CASES[] = {
        {"1970-08-23\n1971/3/4\n", "0304 0823", NULL},
        {"8/23\n3/4\n", "0304 0823", NULL},
        {"3.4.1970\n23.08.1970\n", "0403 0823", NULL},
        {"1/1\n2/2\n", "0101 0202", NULL},
        {"Geboren\n23-Aug\n", NULL, "give --column Geboren"},
        {"Birthdays 2024\n23-Aug-15\n4 May\n", "0504 0823",
         "line 1: took 'Birthdays 2024' for a title"},
        {"--08-23\n--0304\n", "0304 0823", NULL},
        {"70/08/23\n71/03/04\n", "0304 0823", NULL},
        {"23.08.15\n04.03.70\n", "0304 0823", NULL},
        {"23.08.15\n", NULL, "give --date-order dmy or ymd"},
        {"A,TBD\nB,8/23\nC,8/24\n", NULL, "line 1: 'TBD' is not a date"},
        {"Birthday\nAugust 23, 1970\nMarch 4\n", "0304 0823", NULL},
        {"August 23, 1970\nMarch 4, 1971\n", "0304 0823", NULL},
        {"Our club\nwho;born\nAnn;23 August 1970\n", "0823", NULL},
        {"Ann,8/23\nBo,3/4\n", "0304 0823", NULL},
        {"joined,dob\n2001-01-02,8/23\n", "0823", NULL},
        {"Day,Name,Month\n23,Ann,August\n4,Bo,3.0\n", "0304 0823", NULL},
        {"1970-08-23\n1980-08-23\n", "0823", "line 2: 0823 is repeated"},
        {"3/4\n5/6\n", NULL, "line 1: '3/4' is a date in several orders"},
        {"8/23\n3/4\n24/8\n", NULL, "line 3: '24/8' is in the order dmy, but line 1 has mdy"},
        {"Club list\n2/30/70\n1/23/70\n", NULL, "line 2: there is no such date as '2/30/70'"},
        {"month,day\n13,1\n", NULL, "line 2: there is no such date as '13/1'"},
        {"month,day\n1,\n", NULL, "line 2: the date is missing"},
        {"who,born\nAnn,unknown\nBo,8/23\n", NULL, "line 2: 'unknown' is not a date"},
        {"Ann,8/2x\nBo,8/23\nCy,8/24\n", NULL, "line 1: '8/2x' is not a date"},
        {"8/23\n8/24\n0825\n", NULL, "line 3: '0825' is not a date"},
        {"born,died\n8/23,8/24\n", NULL, "line 1: the columns 'born' and 'died'"},
        {"number,born\n1,8/23\n", NULL, "line 1: the columns 'number' and 'born'"},
    };
    check_all(CASES, COUNT_OF(CASES));
    check(&(Case){"3/4\n", "0403", NULL}, (ListOptions){.date_order = 1 + DMY});
    check(&(Case){"8/23\n", "2308", NULL}, (ListOptions){.day_first = true});
    check(&(Case){"8/23\n", NULL, "line 1: '8/23' is in the order mdy, but --date-order has dmy"},
          (ListOptions){.date_order = 1 + DMY});
}

static void takes_the_named_column(void **state) {
    (void)state;
    const ListOptions options = {.column = "Born"};
    check(&(Case){"code;born;died\n0123;8/23;8/24\n", "0823", NULL}, options);
    check(&(Case){"born\ndata\n", "data", NULL}, options);
    check(&(Case){"code\n0123\n", NULL, "has no column headed 'Born'"}, options);
    check(&(Case){"code\n0123\n", "0123", NULL},
          (ListOptions){.column = "Born", .secondary = true});
}

static void reads_in_an_alphabet(void **state) {
    (void)state;
    static const struct {
        const char *alphabet;
        Case test;
    } CASES[] = {
        {"rgby", {"code\nBGR\nrrg\n", "rrg bgr", NULL}},
        {"red,green", {"secret,n\ng-r,1\n\"red, green\",2\n", "red-green green-red", NULL}},
        {"1-6", {"1-2\n3-4\n", "12 34", NULL}},
        {"1-6", {"1 2 3\n4 5 6\n", "123 456", NULL}},
        {"1-6", {"1,2,3\n", NULL, "several columns"}},
        {"1-6", {"pin,count\n1234,12\n", "1234", NULL}},
        {"1-6", {"123\n12\n124\n", NULL, "line 2: '12' has length 2"}},
        {"1-6", {"123\n103\n", NULL, "line 2: '0' in '103' is not a symbol (1,2,3,4,5,6)"}},
        {"1,2,0", {"1\n21\n", "21 01", "padded 1 to 01"}},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Alphabet alphabet;
        hb_error error;
        assert_int_equal(alphabet_parse(CASES[i].alphabet, &alphabet, &error), HB_OK);
        check(&CASES[i].test, (ListOptions){.alphabet = &alphabet});
    }
}

static void reads_published_forms(void **state) {
    (void)state;
    static const Case CASES[] = {
        {"[\"word\", \"ABLE\"]", "able word", NULL},
        {"\xef\xbb\xbf [1024, 123]", "0123 1024", "2: padded 123"},
        {"{\"cat\": 0.5, \"dog\": 2}", "cat dog", NULL},
        {"[\"cat\", null]", NULL, "entry 2: the code is missing"},
        {"{\"answers\": [\"cat\"]}", NULL, "entry 1: JSON must be an array of codes"},
        {"{\"cat\": 1, \"cat\": 2}", NULL, "line 1: not valid JSON: duplicate"},
        {"[\"cat\",\n\"dog\"", NULL, "line 2: not valid JSON"},
        {"[]", NULL, "has no codes"},
        {"cat  dog\n hen pig\ncow\n", "cat cow dog hen pig", NULL},
        {"\"able\", \"bake\", \"cake\",\n\"date\", \"word\"\n", "able bake cake date word", NULL},
        {"words\ncat,dog,hen\n", "cat dog hen", "took 'words' for a title"},
        {"0123 0125\n0217 0219\n", NULL, "--column all"},
        {"cat,dog,hen\ncow,pig,\n", NULL, "several columns"},
        {"cat dog he pig\n", NULL, "line 1: 'he' has length 2"},
        {"1024 123 1025 1026\n", NULL, "line 1: '123' has length 3"},
        {"1,2,3\n4,5,6\n", NULL, "several columns"},
        {"word,hint\nable,mine\n", NULL, "line 1: 'word' could be a heading or a code"},
        {"march 12\nbatch 7\nporch 0.5\n", "batch march porch", NULL},
        {"1234 1070\n1111 600\n2222 19\n", NULL, "the columns 1 and 2"},
        {"1234 70\n1111 6\n", "1111 1234", NULL},
    };
    check_all(CASES, COUNT_OF(CASES));
}

static void reads_any_script(void **state) {
    (void)state;
    static const Case CASES[] = {
        {"NIÑO\nban\u0303o\n", "baño niño", NULL},
        {"ПОРТ\nмост\n", "мост порт", NULL},
        {"ΦΩΣ\nφως\n", "φωσ", "is repeated"},
        {"Maß\nMAẞ\n", "maß", "is repeated"},
        {"KIR\nKİR\nkır\n", "kir kır", "line 3: kır is repeated"},
        {"PIN\n0123\n", "0123", NULL},
        {"か\u3099き\nさる\n", "がき さる", NULL},
        {"किताब\nहिसाब\n", "कि-ता-ब हि-सा-ब", NULL},
        {"नमस्ते\nक्षमता\n", "क्-ष-म-ता न-म-स्-ते", NULL},
    };
    check_all(CASES, COUNT_OF(CASES));
}

static void options_settle_what_is_in_doubt(void **state) {
    (void)state;
    const ListOptions skip = {.skip_unfit = true};
    const ListOptions four = {.skip_unfit = true, .length = 4, .length_insisted = true};
    check(&(Case){"word\nwork\n", "word work", NULL}, (ListOptions){.no_header = true});
    check(&(Case){"word\nwork\n", "work", NULL}, (ListOptions){.column = "word"});
    check(&(Case){"0\n1234\n", "1234", NULL}, (ListOptions){.column = "0"});
    check(&(Case){"1,cat\n2,dog\n", "cat dog", NULL}, (ListOptions){.column = "2"});
    check(&(Case){"Lfd,Wort\n1,haus\n", NULL, "line 1: 'Wort' could be a heading"},
          (ListOptions){.column = "2"});
    check(&(Case){"1,cat\n2,dog\n", "1 2", NULL}, (ListOptions){.column = "1"});
    check(&(Case){"15-Aug-23\n", "0823", NULL}, (ListOptions){.date_order = 1 + YMD});
    check(&(Case){"a\nable\nit's\nword\nwords\n", "able word", NULL}, four);
    check(&(Case){"0123\n125\n012345\n", "0123", NULL}, four);
    check(&(Case){"1024\n125\n12345\n", NULL, "line 2: this number could have lost"}, four);
    check(&(Case){"ox\ncat\ndog\nbird\n", NULL, "has several lengths: give --length"}, skip);
    check(&(Case){"8/23\n24/8\n", NULL, "line 2: '24/8' is in the order dmy"}, skip);
}

static void takes_a_callers_texts(void **state) {
    (void)state;
    List secrets = {.path = "secrets", .texts = (const char *const[]){"word", "BAÑO", NULL}};
    List guesses = {.path = "guesses", .texts = (const char *const[]){"baño", "café", NULL}};
    Alphabet alphabet = PLAIN_ALPHABET;
    hb_error error;
    assert_int_equal(lists_read(&secrets, &guesses, &alphabet, true, &error), HB_OK);
    assert_string_equal(alphabet_text(&alphabet).text, "a,b,c,d,f,o,r,w,é,ñ");
    assert_int_equal(secrets.codes.count, 2);
    assert_true(secrets.codes.codes[0] == guesses.codes.codes[0]);
    free(secrets.codes.codes);
    free(guesses.codes.codes);
    List uneven = {.path = "secrets", .texts = (const char *const[]){"1024", "123", "1025", NULL}};
    assert_int_equal(lists_read(&uneven, &(List){0}, &(Alphabet){0}, true, &error), HB_ERROR);
    assert_non_null(strstr(error.message, "secrets: entry 2: '123' has length 3"));
    free(uneven.codes.codes);
}

static void takes_dates_as_keys_of_weights(void **state) {
    (void)state;
    Code dates[] = {date_code(date_day(1, 5), MONTH_FIRST),
                    date_code(date_day(8, 23), MONTH_FIRST)};
    const CodeList secrets = {dates, COUNT_OF(dates), DATE_LENGTH};
    const hb_weight doubtful[] = {{"1/5", 1}, {NULL, 0}};
    const hb_weight rows[] = {{"1990-08-23", 2}, {"0105", 7}, {"23 Aug", 3}, {NULL, 0}};
    Game *game = NULL;
    hb_error error;
    assert_int_equal(game_create(&(GameSpec){.secret_list = &secrets}, &game, &error), HB_OK);
    assert_int_equal(weights_take("weights", doubtful, NULL, game, NULL, NULL, &error), HB_ERROR);
    assert_non_null(strstr(error.message, "several orders"));
    assert_int_equal(weights_take("weights", rows, NULL, game, NULL, NULL, &error), HB_OK);
    assert_int_equal(game->weights[0], 7);
    assert_int_equal(game->weights[1], 5);
    game_free(game);
}

static void takes_a_field_up_to_the_limit(void **state) {
    (void)state;
    static char file[8192];
    snprintf(file, sizeof file, "note,code\n%01024d,0123\n", 0);
    check(&(Case){file, "0123", NULL}, (ListOptions){0});
    for (int size = 1025; size < 8000; size *= 2) {
        snprintf(file, sizeof file, "note,code\n%0*d,0123\n", size, 0);
        check(&(Case){file, NULL, "line 2: a field is too long: the limit is 1 KiB"},
              (ListOptions){0});
    }
}

static hb_status count_codes(const char *path, int *count, hb_error *error) {
    List list = {.path = path};
    const hb_status status = lists_read(&list, &(List){0}, &(Alphabet){0}, true, error);
    *count = list.codes.count;
    free(list.codes.codes);
    return status;
}

static void refuses_utf_16(void **state) {
    (void)state;
    static const char BYTES[] = {'\xff', '\xfe', '1', 0, '\n', 0};
    int count = 0;
    hb_error error;
    assert_int_equal(count_codes(scratch_file(BYTES, sizeof BYTES), &count, &error), HB_ERROR);
    assert_non_null(strstr(error.message, "UTF-8"));
}

static void takes_as_many_codes_as_the_file_has(void **state) {
    (void)state;
    enum { CODES = 100000 };
    static char file[6 * (CODES + 1) + 1];
    for (int i = 0, used = 0; i <= CODES; i++)
        used += snprintf(file + used, sizeof file - used, "%05d\n", i % CODES);
    int count = 0;
    hb_error error;
    assert_int_equal(count_codes(scratch_text(file), &count, &error), HB_OK);
    assert_int_equal(count, CODES);
}

int main(void) {
    setlocale(LC_ALL, ""); /* as a host of the library may: see cli/test_lists.py */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_typed_lists),
        cmocka_unit_test(finds_the_column),
        cmocka_unit_test(tells_headings_from_codes),
        cmocka_unit_test(refuses_what_is_malformed),
        cmocka_unit_test(follows_a_given_length),
        cmocka_unit_test(one_slip_makes_no_other_game),
        cmocka_unit_test(reads_dates),
        cmocka_unit_test(takes_the_named_column),
        cmocka_unit_test(reads_in_an_alphabet),
        cmocka_unit_test(reads_published_forms),
        cmocka_unit_test(reads_any_script),
        cmocka_unit_test(options_settle_what_is_in_doubt),
        cmocka_unit_test(takes_a_callers_texts),
        cmocka_unit_test(takes_dates_as_keys_of_weights),
        cmocka_unit_test(takes_a_field_up_to_the_limit),
        cmocka_unit_test(refuses_utf_16),
        cmocka_unit_test(takes_as_many_codes_as_the_file_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
