/* hitblow-check: checks a certificate that a guessing policy is optimal.
 *
 *     cc -O2 check.c -o hitblow-check        (add -fopenmp to use up to four cores)
 *
 * This file is all that has to be trusted. It needs only libc, and shares no code with the solver.
 * docs/certificate-format.md gives the format, and the argument for each rule.
 *
 * Write cost(S, cap) for the least total of weight times depth over all policies that finish the
 * set of secrets S within `cap` guesses, or NONE if there is no such policy. Under a restriction, S
 * includes the guesses that led to it. A certificate spells out a game, adds facts about costs one
 * line at a time, and ends with a conclusion. A fact is kept only after it has been checked against
 * the game and the facts before it. */
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef _OPENMP
#include <omp.h>
#include <pthread.h>
#endif

enum {
    MAX_LENGTH = 16,
    MAX_PLACES = 10, /* the length, under `places` */
    MAX_SYMBOLS = 255,
    MAX_REPLIES = 59049,  /* three marks for each place */
    MAX_CODES = 1 << 24,  /* secret lines, and guess lines */
    MAX_STORED = 1 << 30, /* replies; a game with more has them scored each time */
    MAX_LINE = 65536,
    MAX_BLANK_LINES = 1000,
    MAX_SYMMETRIES = 64, /* for one step */
    MAX_FORCED = 100,
    MAX_THREADS = 4,
    BLOCK = 64, /* guesses that are looked at together */
    MAX_DEPTH = 10000,
    ANY_DEPTH = MAX_DEPTH + 1, /* as a cap: none */
};
#define MAX_MEMORY (UINT64_C(8) << 30)
#define MAX_WEIGHT (UINT64_C(1) << 48) /* of all secrets together */

/* Sums stop at NONE. That is more than MAX_WEIGHT * MAX_DEPTH, and so than any policy within a
 * cap can cost, and two totals can be added without overflow. */
typedef uint64_t Total;
#define NONE (UINT64_C(1) << 62)

static Total add(Total left, Total right) {
    return left + right < NONE ? left + right : NONE;
}

/* ---- Reading ---- */

enum { DOES_NOT_FOLLOW = 1, UNREADABLE = 2 }; /* exit statuses */

static struct {
    const char *name;
    FILE *file;
    long size; /* in bytes, if known */
    int format;
    long long line_number;
    int blank_lines;
    char line[MAX_LINE];
    char *word; /* the next word of the line; empty at its end */
    char *rest;
    uint64_t memory;
    void *last_block;
    time_t last_report;
} input;

#define REQUIRE(condition, ...) ((condition) ? (void)0 : fail(DOES_NOT_FOLLOW, __VA_ARGS__))
#define EXPECT(condition, ...) ((condition) ? (void)0 : fail(UNREADABLE, __VA_ARGS__))

__attribute__((format(printf, 2, 3), noreturn)) static void fail(int status, const char *why, ...) {
    va_list arguments;
    va_start(arguments, why);
    fprintf(stderr, "hitblow-check: %s: ", input.name);
    if (input.line_number)
        fprintf(stderr, "line %lld: ", input.line_number);
    vfprintf(stderr, why, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(status);
}

/* Zeroed. Nothing is ever freed. Each block points to the one before it, so that a leak checker
 * can still reach them all. */
static void *allocate(size_t count, size_t size) {
    input.memory += (uint64_t)count * size;
    EXPECT(input.memory <= MAX_MEMORY, "checking takes more than the limit of 8 GiB");
    void **block = calloc(1, 2 * sizeof *block + count * size); /* two keep it aligned */
    EXPECT(block, "out of memory");
    *block = input.last_block;
    input.last_block = block;
    return block + 2;
}

/* Makes room for one more item in an array, which is full at each power of two. */
static void *with_room(void *items, int count, size_t size) {
    if (count & (count - 1))
        return items;
    void *larger = allocate(count ? 2 * (size_t)count : 1, size);
    return count ? memcpy(larger, items, count * size) : larger;
}

static void report_progress(void) {
    if (difftime(time(NULL), input.last_report) < 5)
        return;
    input.last_report = time(NULL);
    fprintf(stderr, "hitblow-check: at line %lld", input.line_number);
    if (input.size > 0)
        fprintf(stderr, ", %.0f%%", 100 * (double)ftell(input.file) / (double)input.size);
    fputc('\n', stderr);
}

static const char *take_word(void) {
    const char *taken = input.word;
    input.word = input.rest + strspn(input.rest, " \t\r");
    input.rest = input.word + strcspn(input.word, " \t\r");
    if (*input.rest)
        *input.rest++ = '\0';
    return taken;
}

/* Takes the next word if it is this one. */
static bool take(const char *word) {
    return strcmp(input.word, word) == 0 && take_word();
}

/* Moves on from a line that has been used up. At the end of the file there is no next word. */
static void next_line(void) {
    EXPECT(!*input.word, "'%.40s' is out of place", input.word);
    for (int byte = 0; !*input.word && byte != EOF;) {
        int length = 0;
        input.line_number++;
        while ((byte = getc_unlocked(input.file)) != EOF && byte != '\n') {
            EXPECT(byte >= ' ' || byte == '\t' || byte == '\r', "this is not text");
            EXPECT(length < MAX_LINE - 1, "the line is longer than %d bytes", MAX_LINE - 1);
            input.line[length++] = (char)byte;
        }
        EXPECT(!ferror(input.file), "%s", strerror(errno));
        input.line[length] = '\0';
        input.rest = input.line;
        take_word();
        EXPECT(*input.word || input.blank_lines++ <= MAX_BLANK_LINES, "too many blank lines");
    }
    report_progress();
}

static uint64_t take_number(const char *what, uint64_t least, uint64_t most) {
    const char *word = take_word();
    char *end = NULL;
    const uint64_t number = strtoull(word, &end, 10); /* too large a number gives the largest */
    EXPECT(*word >= '0' && *word <= '9' && !*end && number >= least && number <= most,
           "%s must be a number from %" PRIu64 " to %" PRIu64 ", not '%.40s'", what, least, most,
           word);
    return number;
}

static uint64_t take_figure(const char *name, uint64_t most) {
    EXPECT(take(name), "'%s' is missing", name);
    return take_number(name, 0, most);
}

/* ---- Characters, which matter only for saying what was checked ---- */

/* Takes one character of UTF-8. A byte that starts none comes back negated. */
static int take_character(const char **text) {
    static const int LEAST[] = {0, 0x80, 0x800, 0x10000};
    const int first = (unsigned char)*(*text)++;
    const int more = (first >= 0xc0) + (first >= 0xe0) + (first >= 0xf0);
    if (!more || first > 0xf4)
        return first < 0x80 ? first : -first;
    int point = first & (0x3f >> more);
    for (int i = 0; i < more; i++) {
        if (((*text)[i] & 0xc0) != 0x80)
            return -first;
        point = point << 6 | ((*text)[i] & 0x3f);
    }
    if (point < LEAST[more])
        return -first;
    *text += more;
    return point;
}

typedef struct {
    int first, last;
} Range; /* a list of them ends with zeros */

/* What is not UTF-8, controls, spaces, and whatever else is not drawn. */
static const Range INVISIBLE[] = {{-0xff, -1},
                                  {0x7f, 0xa0},
                                  {0xad, 0xad},
                                  {0x61c, 0x61c},
                                  {0x115f, 0x1160},
                                  {0x1680, 0x1680},
                                  {0x17b4, 0x17b5},
                                  {0x180b, 0x180f},
                                  {0x2000, 0x200f},
                                  {0x2028, 0x202f},
                                  {0x205f, 0x206f},
                                  {0x2800, 0x2800},
                                  {0x3000, 0x3000},
                                  {0x3164, 0x3164},
                                  {0xd800, 0xf8ff},
                                  {0xfe00, 0xfe0f},
                                  {0xfeff, 0xfeff},
                                  {0xffa0, 0xffa0},
                                  {0xfff0, 0xffff},
                                  {0x1bca0, 0x1bca3},
                                  {0x1d173, 0x1d17a},
                                  {0xe0000, 0x1fffff},
                                  {0, 0}};

/* What changes the character before it: accents, and the parts of an emoji. */
enum { JOINER = 0x200d };
static const Range MODIFYING[] = {
    {0x300, 0x36f}, {JOINER, JOINER}, {0xfe0f, 0xfe0f}, {0x1f3fb, 0x1f3ff}, {0, 0}};

static bool is_among(const Range *ranges, int point) {
    while (ranges->last && (point < ranges->first || point > ranges->last))
        ranges++;
    return ranges->last;
}

#define ESCAPE(point) (point) < 0 ? "\\x{%x}" : "\\u{%x}", abs(point)
enum { ESCAPE_GROWTH = 6 }; /* for each byte, at most */

/* Copies a symbol's name to `shown`, with an escape for whatever a reader could miss or, between
 * hyphens, misread. Returns whether it is a single character with no escape. */
static bool show_name(const char *name, bool between_hyphens, char *shown) {
    bool single = true;
    int last = 0;
    for (const char *at = name, *start = name; *at; start = at) {
        const int point = take_character(&at);
        const bool modifies =
            last >= 0x80 && is_among(MODIFYING, point) && (point != JOINER || *at);
        const bool escaped =
            (!modifies && (is_among(INVISIBLE, point) || is_among(MODIFYING, point))) ||
            (between_hyphens && (point == '-' || point == '\\'));
        shown += escaped ? sprintf(shown, ESCAPE(point))
                         : sprintf(shown, "%.*s", (int)(at - start), start);
        single &= !escaped && (!last || modifies || last == JOINER);
        last = point;
    }
    return single;
}

/* Letters of different scripts can look alike, so text outside ASCII is also given by number. */
static void print_exactly(FILE *out, const char *text) {
    bool ascii = true;
    for (const char *at = text; *at; at++)
        ascii &= !(*at & 0x80);
    fputs(text, out);
    if (ascii)
        return;
    for (fputs(" (", out); *text;) {
        const int point = take_character(&text);
        if (point < 0x80)
            fputc(point, out);
        else
            fprintf(out, ESCAPE(point));
    }
    fputc(')', out);
}

/* ---- The game ---- */

typedef unsigned __int128 Code; /* a byte for each symbol, the first highest */

typedef struct {
    Code code;
    Total weight;     /* of a secret */
    bool is_a_guess;  /* likewise */
    const char *text; /* for a reader: the same however the certificate spelt it */
} Entry;

typedef struct {
    Entry *at; /* lowest first */
    int count;
    bool uses[MAX_SYMBOLS];
    bool repeats;  /* some code has a symbol twice */
    bool complete; /* it has every code of its symbols, or every one without repeats */
} List;

static struct {
    bool must_hit;      /* else a secret is finished once it is the only one left */
    bool only_possible; /* a guess must be among the secrets that are left */
    enum { FREE, CONSISTENT, HARD } restriction; /* on listed guesses */
    enum { COUNTS, HITS, PLACES } rule;
    /* Guesses are then free, and a secret costs its weight if it is finished with fewer than
     * `spare` guesses of the cap left. */
    bool counts_late;
    int spare;
    const char *symbols[MAX_SYMBOLS];
    bool hyphen_is_symbol;
    char *shown[MAX_SYMBOLS]; /* the symbols, for a reader */
    bool shown_apart;         /* with hyphens, since some symbol is more than one character */
    int symbol_count, length;
    List secrets, guesses;
    Total weight;
    uint16_t *replies; /* by secret, then by guess; or NULL */
} game;

static int symbol_at(Code code, int place) {
    return (int)(code >> 8 * (game.length - 1 - place) & 0xff);
}

/* The place of a code in a list, or -1. */
static int find(const List *list, Code code) {
    int low = 0;
    for (int size = list->count; size > 1; size -= size / 2)
        low += list->at[low + size / 2].code <= code ? size / 2 : 0;
    return list->at[low].code == code ? low : -1;
}

/* Takes a word made of symbols, each the longest that fits, with or without hyphens between. */
static int take_symbols(int *symbols, int most) {
    const char *word = take_word();
    int count = 0;
    for (const char *at = word; *at; count++) {
        size_t longest = 0;
        EXPECT(count < most, "'%.40s' has more than %d symbols", word, most);
        for (int symbol = 0; symbol < game.symbol_count; symbol++) {
            const char *name = game.symbols[symbol];
            if (*name == *at && strlen(name) > longest && strncmp(at, name, strlen(name)) == 0) {
                longest = strlen(name);
                symbols[count] = symbol;
            }
        }
        EXPECT(longest, "'%.40s' is not written in the alphabet", word);
        at += longest + (at[longest] == '-' && !game.hyphen_is_symbol);
    }
    EXPECT(count, "a code is missing");
    return count;
}

static Code take_code(void) {
    int symbols[MAX_LENGTH];
    const int length = take_symbols(symbols, MAX_LENGTH);
    EXPECT(length == game.length || !game.length, "a code must have %d symbols", game.length);
    EXPECT(game.rule != PLACES || length <= MAX_PLACES, "places has at most %d", MAX_PLACES);
    game.length = length;
    Code code = 0;
    for (int place = 0; place < length; place++)
        code = code << 8 | (Code)symbols[place];
    return code;
}

static int take_listed(const List *list) {
    const char *word = input.word;
    const int found = find(list, take_code());
    REQUIRE(found >= 0, "%.40s is not a %s", word, list == &game.secrets ? "secret" : "guess");
    return found;
}

/* The reply as a number. A hit is always reply 0, and no other reply is. */
enum { HIT = 0 };
static int score(Code guess, Code secret) {
    unsigned char guessed[MAX_LENGTH], hidden[MAX_LENGTH], unmatched[MAX_SYMBOLS];
    for (int place = game.length; place-- > 0; guess >>= 8, secret >>= 8) {
        guessed[place] = (unsigned char)guess;
        hidden[place] = (unsigned char)secret;
        unmatched[guessed[place]] = unmatched[hidden[place]] = 0;
    }
    int misses = 0;
    for (int place = 0; place < game.length; place++) {
        const bool miss = guessed[place] != hidden[place];
        unmatched[hidden[place]] += miss;
        misses += miss;
    }
    int blows = 0;
    int marks = 0; /* in base 3: 0 for a hit, 1 for a blow, 2 for neither */
    for (int place = 0; place < game.length; place++) {
        const int symbol = guessed[place];
        const bool miss = symbol != hidden[place];
        const bool blow = miss & (unmatched[symbol] > 0);
        unmatched[symbol] -= blow;
        blows += blow;
        marks = 3 * marks + 2 * miss - blow;
    }
    return game.rule == HITS     ? misses
           : game.rule == COUNTS ? misses * (misses + 1) / 2 + blows
                                 : marks;
}

static int reply(int secret, int guess) {
    return game.replies ? game.replies[(size_t)secret * game.guesses.count + guess]
                        : score(game.guesses.at[guess].code, game.secrets.at[secret].code);
}

static const char *copy_of(const char *text, size_t length) {
    return memcpy(allocate(length + 1, 1), text, length);
}

static void choose_how_to_show_symbols(void) {
    for (int symbol = 0; symbol < game.symbol_count; symbol++) {
        game.shown[symbol] = allocate(ESCAPE_GROWTH * strlen(game.symbols[symbol]) + 1, 1);
        game.shown_apart |= !show_name(game.symbols[symbol], false, game.shown[symbol]);
    }
    for (int symbol = 0; symbol < game.symbol_count; symbol++)
        show_name(game.symbols[symbol], game.shown_apart, game.shown[symbol]);
}

static const char *show_code(Code code) {
    size_t size = 1;
    for (int place = 0; place < game.length; place++)
        size += strlen(game.shown[symbol_at(code, place)]) + 1;
    char *text = allocate(size, 1);
    for (int place = 0, used = 0; place < game.length; place++)
        used += sprintf(text + used, "%s%s", place && game.shown_apart ? "-" : "",
                        game.shown[symbol_at(code, place)]);
    return text;
}

static void read_rules(void) {
    EXPECT(take("goal"), "the goal must come here");
    game.must_hit = take("hit");
    EXPECT(game.must_hit || take("identify"), "the goal must be identify or hit");
    next_line();
    EXPECT(take("replies"), "the rule for replies must come here");
    game.rule = take("hits") ? HITS : take("places") ? PLACES : COUNTS;
    EXPECT(game.rule != COUNTS || take("counts"), "replies must be counts, hits or places");
    next_line();
    if (take("alphabet")) {
        for (; *input.word && game.symbol_count < MAX_SYMBOLS; take_word()) {
            for (int symbol = 0; symbol < game.symbol_count; symbol++)
                EXPECT(strcmp(game.symbols[symbol], input.word) != 0,
                       "the alphabet has '%.40s' twice", input.word);
            game.symbols[game.symbol_count++] = copy_of(input.word, strlen(input.word));
            game.hyphen_is_symbol |= strcmp(input.word, "-") == 0;
        }
        next_line();
    } else {
        for (const char *name = "0123456789abcdefghijklmnopqrstuvwxyz"; *name; name++)
            game.symbols[game.symbol_count++] = copy_of(name, 1);
    }
}

static int lowest_first(const void *left, const void *right) {
    const Entry *one = left, *other = right;
    return (one->code > other->code) - (one->code < other->code);
}

static void note_shape(List *list) {
    int symbols = 0;
    for (const Entry *entry = list->at; entry < list->at + list->count; entry++)
        for (int place = 0; place < game.length; place++) {
            symbols += !list->uses[symbol_at(entry->code, place)];
            list->uses[symbol_at(entry->code, place)] = true;
            for (int other = 0; other < place; other++)
                list->repeats |= symbol_at(entry->code, other) == symbol_at(entry->code, place);
        }
    int64_t codes = 1;
    for (int place = 0; place < game.length && codes <= MAX_CODES; place++)
        codes *= list->repeats ? symbols : symbols - place;
    list->complete = list->count == codes;
}

static void read_list(List *list, const char *name, bool weighted) {
    int lines = 0;
    for (; take(name); next_line()) {
        EXPECT(lines < MAX_CODES, "there are more than %d %s lines", MAX_CODES, name);
        list->at = with_room(list->at, lines, sizeof(Entry));
        Entry *entry = &list->at[lines++];
        entry->code = take_code();
        entry->text = show_code(entry->code);
        entry->weight = weighted && *input.word ? take_number("a weight", 0, MAX_WEIGHT) : weighted;
        game.weight += entry->weight;
        EXPECT(game.weight <= MAX_WEIGHT, "the weights add up to more than 2^48");
    }
    EXPECT(lines, "a %s line must come here", name);
    qsort(list->at, lines, sizeof(Entry), lowest_first);
    for (int i = 0; i < lines; i++)
        if (i == 0 || list->at[i].code != list->at[i - 1].code)
            list->at[list->count++] = list->at[i];
        else
            EXPECT(!weighted, "the secret %s is listed twice above", list->at[i].text);
    note_shape(list);
}

static void read_restriction(void) {
    if (!take("restriction"))
        return;
    game.restriction = take("hard") ? HARD : CONSISTENT;
    EXPECT(game.restriction == HARD ? game.rule == PLACES : take("consistent"),
           "the restriction must be consistent or, under places, hard");
    next_line();
}

static void read_game(void) {
    read_rules();
    choose_how_to_show_symbols();
    read_list(&game.secrets, "secret", true);
    game.only_possible = take("guesses");
    if (game.only_possible) {
        EXPECT(take("possible"), "the only rule for guesses is 'possible'");
        game.guesses = game.secrets;
        next_line();
    } else {
        read_list(&game.guesses, "guess", false);
        read_restriction();
    }
    for (Entry *secret = game.secrets.at; secret < game.secrets.at + game.secrets.count; secret++)
        secret->is_a_guess = find(&game.guesses, secret->code) >= 0;
    if ((game.counts_late = take("spare"))) {
        game.spare = (int)take_number("the spare guesses", 0, MAX_DEPTH);
        next_line();
    }
    if ((int64_t)game.secrets.count * game.guesses.count > MAX_STORED)
        return;
    uint16_t *replies = /* the last block, and what is fetched after it, run past the end */
        allocate((size_t)game.secrets.count * game.guesses.count + 4UL * BLOCK, sizeof *replies);
    uint16_t *next = replies;
    for (int secret = 0; secret < game.secrets.count; secret++, report_progress())
        for (int guess = 0; guess < game.guesses.count; guess++)
            *next++ = (uint16_t)reply(secret, guess);
    game.replies = replies;
}

static int take_cap(void) {
    return !game.counts_late && take("any") ? ANY_DEPTH : (int)take_number("a cap", 1, MAX_DEPTH);
}

/* What a secret costs for each unit of its weight: for a guess, and on being finished. */
static Total price_of_a_guess(void) {
    return !game.counts_late;
}

static Total price_of_finishing(int guesses_left) {
    return game.counts_late && guesses_left < game.spare;
}

/* ---- Sets, and the facts that have been checked ---- */

typedef struct {
    int *members; /* secrets, heaviest first and then lowest */
    int size;
    /* Under a restriction: the guesses that led here, which all members answer alike. */
    int asked_count;
    int *asked;
} Set;

typedef enum { AT_LEAST, AT_MOST } Side;

/* cost(set, cap) is at least, or at most, `total`. */
typedef struct Fact {
    struct Fact *next;
    Set set;
    Side side;
    int cap;
    Total total;
} Fact;

/* A renaming of the symbols together with a reordering of the places. */
typedef struct {
    int place[MAX_LENGTH], symbol[MAX_SYMBOLS];
} Symmetry;

typedef struct {
    int guess, worst; /* worst is 0 until the opening is proved */
    Total total, min_total;
} Opening;

/* One thread's working arrays, each for the one function that uses it. */
typedef struct {
    int *part, *next, *class, *replies, *firsts, *sizes, *asked;
    bool *seen;
} Scratch;

typedef struct {
    int *at;
    int count, longest; /* now, and so far */
} Numbers;

static struct {
    Set everything;
    Fact **facts; /* a hash table of lists; sets are compared in full */
    size_t list_count;
    Fact *cores; /* core 1 comes first */
    int core_count;
    /* What the lines of these names have given for the next step. */
    Symmetry symmetries[MAX_SYMMETRIES];
    int symmetry_count;
    Numbers only, use, room;
    Opening *openings;  /* by guess */
    int *taken, *image; /* working arrays, as those of Scratch */
    Scratch scratch[MAX_THREADS];
    int threads;
} proof;

static int heaviest_first(const void *left, const void *right) {
    const int one = *(const int *)left, other = *(const int *)right;
    const Total weight = game.secrets.at[one].weight, others = game.secrets.at[other].weight;
    return weight == others ? one - other : weight > others ? -1 : 1;
}

static Fact **facts_near(Set set) {
    uint64_t hash = 0;
    for (int i = 0; i < set.size; i++)
        hash = (hash + set.members[i] + 1) * UINT64_C(0x9e3779b97f4a7c15);
    return &proof.facts[(hash >> 32) * proof.list_count >> 32];
}

static bool same_set(Set one, Set other) {
    return one.size == other.size &&
           memcmp(one.members, other.members, one.size * sizeof *one.members) == 0;
}

/* What a guess reveals under hard mode, as two bits for each place of the secret. One is set if the
 * guess hits that place. The other is set if the place holds the secret's k-th copy of a symbol,
 * and the guess has k copies or more. */
static uint64_t clues(int guess, int secret) {
    Code asked = game.guesses.at[guess].code, hidden = game.secrets.at[secret].code;
    signed char spare[MAX_SYMBOLS]; /* the guess's copies, less the secret's so far */
    unsigned char guessed[MAX_LENGTH], symbols[MAX_LENGTH];
    for (int place = game.length; place-- > 0; asked >>= 8, hidden >>= 8) {
        guessed[place] = (unsigned char)asked;
        symbols[place] = (unsigned char)hidden;
        spare[guessed[place]] = spare[symbols[place]] = 0;
    }
    for (int place = 0; place < game.length; place++)
        spare[guessed[place]]++;
    uint64_t bits = 0;
    for (int place = 0; place < game.length; place++)
        bits = 4 * bits + 2 * (uint64_t)(guessed[place] == symbols[place]) +
               (spare[symbols[place]]-- > 0);
    return bits;
}

/* Hard mode allows the guesses that have all these. */
static uint64_t clues_so_far(Set set) {
    uint64_t bits = 0;
    for (int i = 0; i < set.asked_count && game.restriction == HARD; i++)
        bits |= clues(set.asked[i], set.members[0]);
    return bits;
}

/* For two sets with the same members: whether the guesses that led to `wide` allow every guess that
 * those of `narrow` allow. */
static bool allows_as_much(Set wide, Set narrow) {
    if (game.restriction == HARD)
        return !(clues_so_far(wide) & ~clues_so_far(narrow));
    int shared = 0;
    for (int i = 0; i < wide.asked_count; i++) {
        bool in_both = false;
        for (int j = 0; j < narrow.asked_count; j++)
            in_both |= wide.asked[i] == narrow.asked[j];
        shared += in_both;
    }
    return shared == wide.asked_count;
}

/* Fewer guesses allow fewer policies. */
static bool applies(const Fact *fact, Set set) {
    return same_set(fact->set, set) && (fact->side == AT_LEAST ? allows_as_much(fact->set, set)
                                                               : allows_as_much(set, fact->set));
}

/* The best that is known on one side of cost(set, cap). A lower cap allows fewer policies. */
static Total known(Set set, Side side, int cap) {
    const Entry *first = &game.secrets.at[set.members[0]];
    if (set.size == 1 && !game.must_hit)
        return first->weight * price_of_finishing(cap);
    if (cap < 1)
        return NONE;
    if (set.size == 1)
        return first->is_a_guess
                   ? first->weight * (price_of_a_guess() + price_of_finishing(cap - 1))
                   : NONE;
    Total best = side == AT_LEAST ? 0 : NONE;
    for (const Fact *fact = *facts_near(set); fact; fact = fact->next)
        if (fact->side == side &&
            (side == AT_LEAST ? fact->cap >= cap && fact->total > best
                              : fact->cap <= cap && fact->total < best) &&
            applies(fact, set))
            best = fact->total;
    return best;
}

static Set copy_of_set(Set set) {
    int *room = allocate(set.size + set.asked_count, sizeof(int));
    set.members = memcpy(room, set.members, set.size * sizeof(int));
    set.asked = memcpy(room + set.size, set.asked, set.asked_count * sizeof(int));
    return set;
}

static void learn(Set set, Side side, int cap, Total total) {
    if (side == AT_LEAST ? total <= known(set, side, cap) : total >= known(set, side, cap))
        return;
    Fact *fact = allocate(1, sizeof *fact);
    *fact = (Fact){*facts_near(set), copy_of_set(set), side, cap, total};
    *facts_near(set) = fact;
}

/* The same members after one more guess. It shares the set's list of guesses, and adds to its end.
 */
static Set after_asking(Set set, int guess) {
    if (game.restriction)
        set.asked[set.asked_count++] = guess;
    return set;
}

/* The members that give this reply to the guess. `room` may be the set's own. */
static Set part_of(Set set, int guess, int answer, int *room) {
    Set part = {room, 0, set.asked_count, set.asked};
    for (int i = 0; i < set.size; i++) {
        room[part.size] = set.members[i];
        part.size += reply(set.members[i], guess) == answer;
    }
    return after_asking(part, guess);
}

/* Line after line begins with the same guesses, so the parts of large sets are kept. */
enum { LARGE_SET = 200, KEPT_LISTS = 1 << 18 };
static Set kept_part(Set set, int guess, int answer) {
    static struct Kept {
        struct Kept *next;
        const int *whole; /* the members of everything, or of another that is kept */
        int guess, answer, size, members[];
    } * lists[KEPT_LISTS];
    struct Kept **list =
        &lists[((uintptr_t)set.members / 16 + 257UL * guess + answer) % KEPT_LISTS];
    struct Kept *kept = *list;
    while (kept && (kept->whole != set.members || kept->guess != guess || kept->answer != answer))
        kept = kept->next;
    if (!kept) {
        const Set part = part_of(set, guess, answer, proof.taken);
        kept = allocate(1, sizeof *kept + part.size * sizeof(int));
        *kept = (struct Kept){*list, set.members, guess, answer, part.size};
        memcpy(kept->members, part.members, part.size * sizeof(int));
        *list = kept;
    }
    return after_asking((Set){kept->members, kept->size, set.asked_count, set.asked}, guess);
}

/* Some members of a set, after the same guesses. They are in the order of any set's. */
static Set subset_of(Set set, int *members, int size) {
    for (int i = 0; i < size; i++) {
        REQUIRE(bsearch(&members[i], set.members, set.size, sizeof(int), heaviest_first),
                "%s is not in the set", game.secrets.at[members[i]].text);
        EXPECT(!i || members[i] != members[i - 1], "%s is named twice",
               game.secrets.at[members[i]].text);
    }
    return (Set){members, size, set.asked_count, set.asked};
}

/* A secret and some guesses name the set of all secrets that answer those guesses as it does, or
 * just those of them that `only` lines have given. */
static Set take_set(void) {
    const int witness = take_listed(&game.secrets);
    Set set = proof.everything;
    while (*input.word) {
        const int guess = take_listed(&game.guesses);
        const int answer = reply(witness, guess);
        set = set.size >= LARGE_SET ? kept_part(set, guess, answer)
                                    : part_of(set, guess, answer, proof.taken);
    }
    if (proof.only.count) {
        qsort(proof.only.at, proof.only.count, sizeof(int), heaviest_first);
        set = subset_of(set, proof.only.at, proof.only.count);
        proof.only.count = 0;
    }
    REQUIRE(set.size > 1, "the set must have two secrets or more");
    return set;
}

/* `so_far` is `clues_so_far(set)`, which is the same for every guess. */
static bool may_guess(Set set, uint64_t so_far, int guess) {
    if (game.restriction == HARD)
        return !(so_far & ~clues(guess, set.members[0]));
    for (int i = 0; i < set.asked_count; i++)
        if (score(game.guesses.at[set.asked[i]].code, game.guesses.at[guess].code) !=
            reply(set.members[0], set.asked[i]))
            return false;
    bool possible = !game.only_possible;
    for (int i = 0; i < set.size && !possible; i++)
        possible = set.members[i] == guess; /* the two lists are the same */
    return possible;
}

/* ---- What a guess costs: the weight of the set, and the cost of each part that it leaves ---- */

/* The size formula. If no guess leaves more than `branches` parts, the depths of any k secrets of
 * an unfinished part add up to at least step[1] + ... + step[k]. */
static struct {
    int branches;
    int cap;      /* for the parts */
    int capacity; /* a larger part cannot keep to it */
    Total *step;
} formula;

/* Grows the fullest tree that there can be, one secret at a time. */
static void prepare_formula(Set set, int cap, int branches) {
    formula.branches = branches;
    formula.cap = cap == ANY_DEPTH ? cap : cap - 1;
    formula.capacity = !game.must_hit;
    int64_t above = 0;                           /* how many secrets fit within depth - 1 */
    int64_t room = game.must_hit ? 1 : branches; /* and within depth */
    for (int k = 1, depth = 1; k <= set.size; k++) {
        if (k > room) {
            above = room;
            room = room * branches + game.must_hit;
            depth += depth < MAX_DEPTH;
        }
        formula.capacity = depth <= formula.cap ? k : formula.capacity;
        /* Under identify, each new branching also pushes a secret one level down. */
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): identify has two branches or more. */
        const bool pushes = !game.must_hit && above && (k - above - 1) % (branches - 1) == 0;
        formula.step[k] =
            game.counts_late ? price_of_finishing(formula.cap - depth) : (Total)depth + pushes;
    }
}

/* A lower bound by the formula alone, for all parts at once. It also counts the parts, and
 * leaves their sizes in the scratch. */
static Total cost_by_sizes(Set set, int guess, const Scratch *scratch, int *parts) {
    static _Thread_local int sizes[MAX_REPLIES]; /* all zero between calls */
    const Total price = price_of_a_guess();
    /* The formula charges this too much for a part that the guess finishes. */
    const Total excess = formula.step[1] - price_of_finishing(formula.cap);
    int *answers = scratch->replies;
    int *firsts = scratch->firsts; /* the first member of each part */
    for (int i = 0; i < set.size; i++)
        answers[i] = reply(set.members[i], guess);
    Total total = 0;
    int count = 0;
    for (int i = 0; i < set.size; i++) {
        const int rank = ++sizes[answers[i]];
        total += game.secrets.at[set.members[i]].weight * (price + formula.step[rank]);
        firsts[count] = i;
        count += rank == 1;
    }
    *parts = count - (game.must_hit && sizes[HIT]);
    int largest = 0;
    int *part_size = scratch->sizes;
    for (const int *first = firsts; first < firsts + count; first++) {
        const int answer = answers[*first];
        const bool finished = game.must_hit ? answer == HIT : sizes[answer] == 1;
        total -= finished * excess * game.secrets.at[set.members[*first]].weight;
        largest = sizes[answer] > largest ? sizes[answer] : largest;
        *part_size = sizes[answer];
        part_size += !(game.must_hit && answer == HIT);
        sizes[answer] = 0;
    }
    /* A guess that leaves the set whole can be dropped from any policy, so it need not count. */
    return largest > formula.capacity || largest == set.size ? NONE : total;
}

static int count_bits(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
}

/* Every reply is a number below this. */
static int reply_limit(void) {
    const int length = game.length;
    if (game.rule != PLACES)
        return 1 + (game.rule == HITS ? length : length * (length + 1) / 2 + length);
    int limit = 1;
    for (int place = 0; place < length; place++)
        limit *= 3;
    return limit;
}

/* How many different replies a guess gets from a set, and whether it hits a member. */
typedef struct {
    int count;
    bool hits;
} Replies;

/* The replies of the set's i-th member to the guesses from `first` on. Past the last member the
 * first stands in, and adds no reply. */
static const uint16_t *row_of(Set set, int i, int first) {
    const uint16_t *row =
        game.replies + (size_t)set.members[i < set.size ? i : 0] * game.guesses.count + first;
    /* The CPU cannot follow so many rows by itself. These are the block after next. */
    __builtin_prefetch(row + 4 * BLOCK / 2);
    __builtin_prefetch(row + 5 * BLOCK / 2);
    return row;
}

/* These two are for a block of guesses, and need the table. This one has a bit for each reply. */
static void count_replies_below_32(Set set, int first, Replies *replies) {
    uint32_t heard[BLOCK] = {0};
    for (int i = 0; i < set.size; i += 4) {
        const uint16_t *rows[] = {row_of(set, i, first), row_of(set, i + 1, first),
                                  row_of(set, i + 2, first), row_of(set, i + 3, first)};
        for (int guess = 0; guess < BLOCK; guess++)
            heard[guess] |= 1U << rows[0][guess] | 1U << rows[1][guess] | 1U << rows[2][guess] |
                            1U << rows[3][guess];
    }
    for (int guess = 0; guess < BLOCK; guess++)
        replies[guess] = (Replies){count_bits(heard[guess]), heard[guess] >> HIT & 1};
}

/* This one has a byte for each. */
static void count_replies_below_255(Set set, int first, Replies *replies) {
    uint8_t heard[BLOCK][256] = {0};
    for (int i = 0; i < set.size; i += 4) {
        const uint16_t *rows[] = {row_of(set, i, first), row_of(set, i + 1, first),
                                  row_of(set, i + 2, first), row_of(set, i + 3, first)};
        for (int guess = 0; guess < BLOCK; guess++)
            heard[guess][rows[0][guess]] = heard[guess][rows[1][guess]] =
                heard[guess][rows[2][guess]] = heard[guess][rows[3][guess]] = 1;
    }
    for (int guess = 0; guess < BLOCK; guess++) {
        uint8_t count = 0;
        for (int answer = 0; answer < 256; answer++)
            count += heard[guess][answer];
        replies[guess] = (Replies){count, heard[guess][HIT]};
    }
}

/* A guess that gets this many different replies, or fewer, is sure to cost `total` and to keep to
 * the branches. Every secret pays step[2] or more, except one for each reply. At best those are the
 * heaviest, so this takes off their savings in turn until the cost falls below `total`. And too few
 * parts cannot all keep to the capacity. */
static int parts_that_are_too_few(Set set, Total total, bool hits) {
    const Total finished = price_of_finishing(formula.cap);
    const Total first = game.must_hit ? formula.step[1] : finished;
    Total cost = 0;
    for (int i = 0; i < set.size; i++)
        cost += game.secrets.at[set.members[i]].weight * (price_of_a_guess() + formula.step[2]);
    int parts = 0;
    for (; parts < set.size && parts < formula.branches + hits; parts++) {
        const Total weight = game.secrets.at[set.members[parts]].weight;
        cost -= weight * (formula.step[2] - (hits && !parts ? finished : first));
        if (cost < total && (parts + INT64_C(1)) * formula.capacity >= set.size)
            break;
    }
    return parts;
}

/* What a secret pays for a guess with this answer, and for being hit by it. */
static Total own_cost(int secret, int answer, int guesses_left) {
    const bool hit = game.must_hit && answer == HIT;
    return game.secrets.at[secret].weight *
           (price_of_a_guess() + hit * price_of_finishing(guesses_left));
}

/* A bound on either side, from the facts about each part. */
static Total cost_by_parts(Set set, int guess, Side side, const Scratch *scratch) {
    /* A chain of places in the set for each reply. Place 0 follows no other, so it ends a chain. */
    static _Thread_local int starts[MAX_REPLIES]; /* all zero between calls */
    int *answers = scratch->replies;
    for (int i = set.size; i-- > 0;) {
        answers[i] = reply(set.members[i], guess);
        scratch->next[i] = starts[answers[i]];
        starts[answers[i]] = i;
    }
    Set part = after_asking(set, guess);
    part.members = scratch->part;
    Total total = 0;
    for (int i = 0; i < set.size; i++) {
        total = add(total, own_cost(set.members[i], answers[i], formula.cap));
        if (starts[answers[i]] != i)
            continue;
        starts[answers[i]] = 0;
        if (game.must_hit && answers[i] == HIT)
            continue;
        part.size = 0;
        for (int at = i; at || !part.size; at = scratch->next[at])
            part.members[part.size++] = set.members[at];
        const Total fact = known(part, side, formula.cap);
        Total by_size = part.size > formula.capacity ? NONE : 0;
        for (int k = 0; k < part.size && part.size > 1; k++)
            by_size = add(by_size, game.secrets.at[part.members[k]].weight * formula.step[k + 1]);
        total = add(total, side == AT_LEAST && by_size > fact ? by_size : fact);
    }
    return total;
}

/* Guesses that are played in turn. Each but the first is left out once one secret is left. */
typedef struct {
    const int *guesses;
    int count;
} Forced;

/* As `known`, among the policies that begin so. */
static Total known_after(Set set, Forced forced, Side side, int cap) {
    if (!forced.count)
        return known(set, side, cap);
    const int guess = *forced.guesses;
    if (cap < 1 || !may_guess(set, clues_so_far(set), guess))
        return NONE;
    prepare_formula(set, cap, set.size + 1); /* there are no more parts than secrets */
    if (forced.count == 1)
        return cost_by_parts(set, guess, side, proof.scratch);
    const int left = formula.cap;
    int *members = allocate(set.size, sizeof *members);
    Total total = 0;
    for (int i = 0; i < set.size; i++) {
        const int answer = reply(set.members[i], guess);
        const Set part = part_of(set, guess, answer, members);
        const Forced rest = {forced.guesses + 1, part.size > 1 ? forced.count - 1 : 0};
        total = add(total, own_cost(set.members[i], answer, left));
        if (part.members[0] == set.members[i] && !(game.must_hit && answer == HIT))
            total = add(total, known_after(part, rest, side, left));
    }
    return total;
}

/* ---- Symmetry ---- */

/* Where the image of one of a list's codes is in that list, or -1. */
static int image_of(const Symmetry *symmetry, const List *list, int index) {
    const Code code = list->at[index].code;
    Code image = 0;
    for (int place = 0; place < game.length; place++)
        image = image << 8 | (Code)symmetry->symbol[symbol_at(code, symmetry->place[place])];
    return find(list, image);
}

static Set image_of_set(const Symmetry *symmetry, Set set) {
    int *members = proof.image;
    for (int i = 0; i < set.size; i++) {
        const Entry *secret = &game.secrets.at[set.members[i]];
        const int image = image_of(symmetry, &game.secrets, set.members[i]);
        REQUIRE(image >= 0 && game.secrets.at[image].weight == secret->weight,
                "the symmetry does not take %s to a secret of the same weight", secret->text);
        members[i] = image;
    }
    qsort(members, set.size, sizeof *members, heaviest_first);
    static int asked[MAX_LINE];
    for (int i = 0; i < set.asked_count; i++)
        asked[i] = image_of(symmetry, &game.guesses, set.asked[i]);
    return (Set){members, set.size, set.asked_count, asked};
}

/* The guesses that the symmetries reach from this one. It marks them as seen, and none may have
 * been seen before. */
static Set class_of(int guess, const Scratch *scratch) {
    int *members = scratch->class;
    bool *seen = scratch->seen;
    Set class = {.members = members, .size = 1};
    members[0] = guess;
    seen[guess] = true;
    for (int from = 0; from < class.size; from++)
        for (int i = 0; i < proof.symmetry_count; i++) {
            const int image = image_of(&proof.symmetries[i], &game.guesses, members[from]);
            if (!seen[image])
                members[class.size++] = image;
            seen[image] = true;
        }
    return class;
}

/* A quick test that shows most guesses not to be the lowest of their class. */
static bool has_lower_image(int guess) {
    for (int i = 0; i < proof.symmetry_count; i++)
        if (image_of(&proof.symmetries[i], &game.guesses, guess) < guess)
            return true;
    return false;
}

/* Whether this is the lowest guess of its class, which it marks as seen. */
static bool leads_its_class(int guess, const Scratch *scratch) {
    const Set class = class_of(guess, scratch);
    bool lowest = true;
    for (int i = 0; i < class.size; i++)
        lowest &= class.members[i] >= guess;
    return lowest;
}

static void require_symmetric(Set set) {
    for (int i = 0; i < proof.symmetry_count; i++) {
        const Set image = image_of_set(&proof.symmetries[i], set);
        REQUIRE(same_set(image, set) && allows_as_much(image, set) && allows_as_much(set, image),
                "a symmetry does not keep the set");
    }
}

static bool is_permutation(const int *images, int count) {
    bool seen[MAX_SYMBOLS] = {0};
    for (int i = 0; i < count; i++) {
        if (images[i] >= count || seen[images[i]])
            return false;
        seen[images[i]] = true;
    }
    return true;
}

/* ---- Threads, which only share out the guesses of one `bound` step ---- */

#ifdef _OPENMP
static void *pass_through(void *gate) {
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

/* OpenMP ends the program if it cannot start a thread, so trial threads are started first. There
 * are twice as many as needed, since a thread counts against limits for a moment after its end. */
static int usable_threads(void) {
    const int wanted = omp_get_max_threads() < MAX_THREADS ? omp_get_max_threads() : MAX_THREADS;
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    pthread_t trials[2 * MAX_THREADS];
    int started = 0;
    pthread_mutex_lock(&gate);
    while (started < 2 * wanted && !pthread_create(&trials[started], NULL, pass_through, &gate))
        started++;
    pthread_mutex_unlock(&gate);
    for (int i = 0; i < started; i++)
        pthread_join(trials[i], NULL);
    return started == 2 * wanted ? wanted : 1;
}
#endif

enum { PAIRS_WORTH_SHARING = 1 << 13 }; /* of a secret and a guess */

static int threads_for(Set set) {
    return (int64_t)set.size * game.guesses.count < PAIRS_WORTH_SHARING ? 1 : proof.threads;
}

/* One thread does the work, and the others stand by for its tasks. A parallel loop in each step
 * would wait for every thread every time, which is many times slower on a busy machine. */
static void with_threads(void (*work)(void)) {
    proof.threads = 1;
#ifdef _OPENMP
    if ((int64_t)game.secrets.count * game.guesses.count >= PAIRS_WORTH_SHARING &&
        (proof.threads = usable_threads()) > 1) {
#pragma omp parallel num_threads(proof.threads)
#pragma omp master
        work();
        return;
    }
#endif
    work();
}

/* ---- The steps ---- */

/* symmetry PLACES SYMBOLS */
static void step_symmetry(void) {
    EXPECT(proof.symmetry_count < MAX_SYMMETRIES, "more than %d symmetries", MAX_SYMMETRIES);
    Symmetry *symmetry = &proof.symmetries[proof.symmetry_count++];
    const int symbols = game.symbol_count;
    const char *places = take_word();
    EXPECT(strlen(places) == (size_t)game.length, "there must be a digit for each place");
    for (int place = 0; place < game.length; place++)
        symmetry->place[place] = (int)strcspn("0123456789abcdef", (char[]){places[place], 0});
    for (int symbol = take_symbols(symmetry->symbol, symbols); symbol < symbols; symbol++)
        symmetry->symbol[symbol] = symbol;
    REQUIRE(is_permutation(symmetry->place, game.length) &&
                is_permutation(symmetry->symbol, symbols),
            "this is not a permutation");
    /* It must keep the guesses. A complete list is kept if its symbols are; and where the guesses
     * are a set's own secrets, `image_of_set` answers for them. */
    bool kept = game.guesses.complete;
    for (int symbol = 0; symbol < symbols; symbol++)
        kept &= game.guesses.uses[symbol] == game.guesses.uses[symmetry->symbol[symbol]];
    for (int guess = 0; guess < game.guesses.count && !kept && !game.only_possible; guess++)
        REQUIRE(image_of(symmetry, &game.guesses, guess) >= 0,
                "the symmetry does not take %s to a guess", game.guesses.at[guess].text);
}

/* play CAP GUESS SET: cost(SET, CAP) is at most what GUESS and the policies before it come to. */
static void step_play(void) {
    const int cap = take_cap();
    const int guess = take_listed(&game.guesses);
    const Set set = take_set();
    const Total total = known_after(set, (Forced){&guess, 1}, AT_MOST, cap);
    REQUIRE(total < NONE, "the guess is not allowed, or leaves a part with no policy in the cap");
    learn(set, AT_MOST, cap, total);
}

/* The claim that a set costs `total` or more, under the cap and the branches of `formula`. */
typedef struct {
    Set set;
    Total total;
    int too_few[2]; /* replies, for a guess that hits no member and for one that does */
} Bound;

/* The c-th number of the `room` lines claims that no subset of more secrets can be finished within
 * c. This tests it for one guess, given the claim for c - 1. Returns the first c that fails, or 0.
 */
static int first_room_passed(Set set, const int *sizes, int parts) {
    int before = !game.must_hit;
    for (int cap = 1; cap <= proof.room.count; before = proof.room.at[cap++ - 1]) {
        int finished = set.size;
        for (int part = 0; part < parts; part++)
            finished -= sizes[part] > before ? sizes[part] - before : 0;
        if (finished > proof.room.at[cap - 1])
            return cap;
    }
    return 0;
}

/* The core's members, after the guesses that led to the set. */
static Set core_within(Set set, const Fact *core) {
    return (Set){core->set.members, core->set.size, set.asked_count, set.asked};
}

/* Whether one part holds all of a core in use, and allows no more guesses than it does. */
static bool keeps_a_core_together(Set set, int guess) {
    for (int i = 0; i < proof.use.count; i++) {
        const Fact *core = &proof.cores[proof.use.at[i]];
        const int answer = reply(core->set.members[0], guess);
        int alike = 1;
        while (alike < core->set.size && reply(core->set.members[alike], guess) == answer)
            alike++;
        if (alike == core->set.size &&
            allows_as_much(core->set, after_asking(core_within(set, core), guess)))
            return true;
    }
    return false;
}

static bool holds_for(const Bound *bound, int guess, const Scratch *scratch) {
    /* A step that uses cores allows more branches than any guess can have. */
    const bool by_core = keeps_a_core_together(bound->set, guess);
    if (by_core && !proof.room.count)
        return true;
    int parts = 0;
    const Total by_sizes = cost_by_sizes(bound->set, guess, scratch, &parts);
    return parts <= formula.branches && !first_room_passed(bound->set, scratch->sizes, parts) &&
           (by_core || by_sizes >= bound->total ||
            cost_by_parts(bound->set, guess, AT_LEAST, scratch) >= bound->total);
}

/* The guesses are dealt out to the threads in runs of whole blocks, about eight runs to each.
 * Returns the first of this thread's for which the bound is not shown, or the number of guesses if
 * there is none. It changes only its scratch. */
static int first_not_shown(Bound bound, int thread, int threads) {
    const Scratch *scratch = &proof.scratch[thread];
    const int guesses = game.guesses.count, limit = reply_limit();
    const bool counted = game.replies && limit < 255 && (bound.too_few[0] || bound.too_few[1]);
    bound.set.asked = memcpy(scratch->asked, bound.set.asked, bound.set.asked_count * sizeof(int));
    memset(scratch->seen, false, guesses);
    const uint64_t so_far = clues_so_far(bound.set);
    Replies replies[BLOCK];
    const int run = BLOCK * (1 + guesses / BLOCK / threads / 8);
    for (int first = 0; first < guesses; first += BLOCK) {
        if (first / run % threads != thread)
            continue;
        if (counted)
            (limit <= 32 ? count_replies_below_32 : count_replies_below_255)(bound.set, first,
                                                                             replies);
        for (int i = 0, guess = first; i < BLOCK && guess < guesses; i++, guess++) {
            /* docs/certificate-format.md gives the reason for each way to skip a guess. */
            if ((counted && replies[i].count <= bound.too_few[game.must_hit & replies[i].hits]) ||
                scratch->seen[guess] || !may_guess(bound.set, so_far, guess) ||
                has_lower_image(guess))
                continue;
            if (!holds_for(&bound, guess, scratch) && leads_its_class(guess, scratch))
                return guess;
        }
    }
    return guesses;
}

static void require_bound(Set set, int cap, Total total, int branches) {
    require_symmetric(set);
    prepare_formula(set, cap, branches);
    if (proof.room.count && proof.room.at[proof.room.count - 1] < formula.capacity)
        formula.capacity = proof.room.at[proof.room.count - 1];
    Bound bound = {set, total, {0, 0}};
    /* Rooms are tested on every guess, and cores refute more guesses than a count would. */
    for (int hits = 0; hits < 2 && !proof.room.count && !proof.use.count; hits++)
        bound.too_few[hits] = parts_that_are_too_few(set, total, hits);
    const int threads = threads_for(set);
    int faults[MAX_THREADS];
#ifdef _OPENMP
#pragma omp taskloop num_tasks(threads) if (threads > 1) shared(bound, faults)
#endif
    for (size_t share = 0; share < (size_t)threads; share++)
        faults[share] = first_not_shown(bound, (int)share, threads);
    int guess = game.guesses.count;
    for (int thread = 0; thread < threads; thread++)
        guess = faults[thread] < guess ? faults[thread] : guess;
    if (guess == game.guesses.count)
        return;
    int parts = 0;
    cost_by_sizes(set, guess, proof.scratch, &parts);
    REQUIRE(parts <= branches, "%s leaves %d parts", game.guesses.at[guess].text, parts);
    const int passed = first_room_passed(set, proof.scratch->sizes, parts);
    REQUIRE(!passed, "the room within %d is not shown for the guess %s", passed,
            game.guesses.at[guess].text);
    fail(DOES_NOT_FOLLOW, "the bound is not shown for the guess %s", game.guesses.at[guess].text);
}

/* bound CAP TOTAL BRANCHES SET: cost(SET, CAP) is at least TOTAL, whichever guess comes first. */
static void step_bound(void) {
    const int cap = take_cap();
    const Total total = take("none") ? NONE : take_number("a total", 0, NONE - 1);
    const int branches = (int)take_number("branches", game.must_hit ? 1 : 2, MAX_REPLIES);
    const Set set = take_set();
    require_bound(set, cap, total, branches);
    learn(set, AT_LEAST, cap, total);
}

static int take_secret(void) {
    return take_listed(&game.secrets);
}

static int take_room(void) {
    return (int)take_number("a room", 1, MAX_CODES);
}

static int take_core(void) {
    const int number = (int)take_number("a core", 1, INT32_MAX);
    REQUIRE(number <= proof.core_count, "core %d has not been proved", number);
    REQUIRE(!game.only_possible, "a subset says nothing of a set under 'guesses possible'");
    return number - 1;
}

/* only SECRET..., use CORE... and room SIZE... add to a list for the next step. */
static void step_list(Numbers *list, int (*take_item)(void)) {
    do {
        EXPECT(list->count < MAX_CODES, "the list has more than %d items", MAX_CODES);
        if (list->count == list->longest)
            list->at = with_room(list->at, list->longest++, sizeof(int));
        list->at[list->count++] = take_item();
    } while (*input.word);
}

/* core NUMBER CAP SET: no policy finishes SET within CAP. Later steps name it by its number. */
static void step_core(void) {
    REQUIRE(take_number("a core", 1, INT32_MAX) == proof.core_count + UINT64_C(1),
            "the next core must be number %d", proof.core_count + 1);
    const int cap = (int)take_number("a cap", 1, MAX_DEPTH);
    const Set set = take_set();
    EXPECT(!proof.room.count || proof.room.count == cap - 1,
           "there must be a room for each cap below %d", cap);
    for (int i = 0; i < proof.use.count; i++) {
        const Fact *core = &proof.cores[proof.use.at[i]];
        REQUIRE(core->cap >= cap - 1, "core %d is for too low a cap", proof.use.at[i] + 1);
        subset_of(set, core->set.members, core->set.size);
    }
    require_bound(set, cap, NONE, set.size + 1);
    proof.use.count = proof.room.count = 0;
    learn(set, AT_LEAST, cap, NONE);
    proof.cores = with_room(proof.cores, proof.core_count, sizeof(Fact));
    proof.cores[proof.core_count++] = (Fact){NULL, copy_of_set(set), AT_LEAST, cap, NONE};
}

/* superset CORE SET: a set that holds a core has no policy within the core's cap either. */
static void step_superset(void) {
    const int index = take_core();
    const Fact *core = &proof.cores[index];
    const Set set = take_set();
    REQUIRE(allows_as_much(core->set, subset_of(set, core->set.members, core->set.size)),
            "the set may allow a guess that core %d does not", index + 1);
    learn(set, AT_LEAST, core->cap, NONE);
}

/* image SET: what is known of the set's image under the one symmetry on offer holds for the set. */
static void step_image(void) {
    const Set set = take_set();
    REQUIRE(proof.symmetry_count == 1, "one symmetry must come before this step");
    const Set image = image_of_set(proof.symmetries, set);
    for (const Fact *fact = *facts_near(image); fact; fact = fact->next)
        if (applies(fact, image))
            learn(set, fact->side, fact->cap, fact->total);
}

/* Of the policies that begin with `first`, one within `cap` costs `total` or less. */
static void require_at_most(Forced first, int cap, Total total) {
    REQUIRE(known_after(proof.everything, first, AT_MOST, cap) <= total,
            "no policy as good as this is shown");
}

/* Of the policies that begin with `first`, all within `cap` cost `total` or more. */
static void require_at_least(Forced first, int cap, Total total) {
    REQUIRE(cap < 0 || known_after(proof.everything, first, AT_LEAST, cap) >= total,
            "a better policy is not ruled out");
}

/* opening GUESS worst N total N min_total N: a row for each guess of the class. */
static void step_opening(void) {
    const int guess = take_listed(&game.guesses);
    const Forced first = {&guess, 1};
    EXPECT(!game.counts_late, "with 'spare', the only conclusion is most-within");
    const int worst = (int)take_figure("worst", MAX_DEPTH);
    const Total total = take_figure("total", NONE - 1);
    const Total min_total = take_figure("min_total", NONE - 1);
    require_at_least(first, worst - 1, NONE);
    require_at_least(first, worst, total);
    require_at_most(first, worst, total);
    require_at_least(first, ANY_DEPTH, min_total);
    require_at_most(first, ANY_DEPTH, min_total);
    require_symmetric(proof.everything);
    memset(proof.scratch->seen, false, game.guesses.count);
    const Set class = class_of(guess, proof.scratch);
    for (int i = 0; i < class.size; i++)
        proof.openings[class.members[i]] = (Opening){class.members[i], worst, total, min_total};
}

static bool take_in_format_3(const char *word) {
    EXPECT(input.format >= 3 || strcmp(input.word, word) != 0, "'%s' needs format 3", word);
    return take(word);
}

static bool take_line_for_next_step(void) {
    if (take("symmetry"))
        step_symmetry();
    else if (take_in_format_3("only"))
        step_list(&proof.only, take_secret);
    else if (take_in_format_3("use"))
        step_list(&proof.use, take_core);
    else if (take_in_format_3("room"))
        step_list(&proof.room, take_room);
    else
        return false;
    return true;
}

static void check_step(void) {
    EXPECT((!proof.use.count && !proof.room.count) || strcmp(input.word, "core") == 0,
           "'use' and 'room' are for a core");
    if (take("play"))
        step_play();
    else if (take("bound"))
        step_bound();
    else if (take("image"))
        step_image();
    else if (take("opening"))
        step_opening();
    else if (take_in_format_3("core"))
        step_core();
    else if (take_in_format_3("superset"))
        step_superset();
    else
        fail(UNREADABLE, "'%.40s' is not a step", input.word);
    EXPECT(!proof.only.count, "'only' is for a step that has a set");
    proof.symmetry_count = 0;
}

static void check_steps(void) {
    static int asked[1 + MAX_THREADS][MAX_LINE]; /* more than a line has words */
    proof.everything =
        (Set){allocate(game.secrets.count, sizeof(int)), game.secrets.count, 0, asked[0]};
    for (int secret = 0; secret < game.secrets.count; secret++)
        proof.everything.members[secret] = secret;
    qsort(proof.everything.members, game.secrets.count, sizeof(int), heaviest_first);
    proof.taken = allocate(game.secrets.count, sizeof(int));
    proof.image = allocate(game.secrets.count, sizeof(int));
    /* With room to spare, so that no two threads write to one cache line. */
    const int secrets = game.secrets.count + 32, guesses = game.guesses.count + 128;
    for (int thread = 0; thread < MAX_THREADS; thread++)
        proof.scratch[thread] = (Scratch){.part = allocate(secrets, sizeof(int)),
                                          .next = allocate(secrets, sizeof(int)),
                                          .class = allocate(guesses, sizeof(int)),
                                          .replies = allocate(secrets, sizeof(int)),
                                          .firsts = allocate(secrets, sizeof(int)),
                                          .sizes = allocate(secrets, sizeof(int)),
                                          .asked = asked[1 + thread],
                                          .seen = allocate(guesses, sizeof(bool))};
    formula.step = allocate(game.secrets.count + 1, sizeof(Total));
    proof.list_count =
        (game.replies ? (size_t)game.secrets.count * game.guesses.count : MAX_STORED) / 8 + 1;
    proof.facts = allocate(proof.list_count, sizeof(Fact *));
    proof.openings = allocate(game.guesses.count, sizeof(Opening));
    for (; !take("therefore"); next_line()) {
        REQUIRE(*input.word, "the file ends before its conclusion");
        if (!take_line_for_next_step())
            check_step();
    }
    EXPECT(!proof.only.count && !proof.use.count && !proof.room.count,
           "the lines before the conclusion belong to no step");
}

/* ---- The conclusion ---- */

typedef struct {
    const char *meaning;
    Forced first;
    int cap;
    char figures[96];
    bool has_table;
} Conclusion;

static Conclusion conclude_openings(bool all) {
    Conclusion result = {all ? "worst, total and min_total of every opening"
                             : "worst, total and min_total of some openings",
                         {NULL, 0},
                         ANY_DEPTH,
                         "",
                         true};
    int count = 0;
    for (int guess = 0; guess < game.guesses.count; guess++) {
        count += proof.openings[guess].worst > 0;
        REQUIRE(count > guess || !all, "the opening %s is not valued", game.guesses.at[guess].text);
    }
    REQUIRE(count, "no opening is valued, so nothing is proved");
    sprintf(result.figures, "%d openings", count);
    return result;
}

/* [first GUESS [then GUESS]...] */
static Forced take_forced(void) {
    static int guesses[MAX_FORCED];
    int count = 0;
    while (count < MAX_FORCED && take(count ? "then" : "first"))
        guesses[count++] = take_listed(&game.guesses);
    EXPECT(count < 2 || !(game.restriction || game.only_possible),
           "'then' needs a game that bars no guess");
    return (Forced){guesses, count};
}

/* most-within N found WEIGHT */
static void conclude_most_within(Conclusion *result) {
    const int within = (int)take_figure("most-within", MAX_DEPTH);
    const Total found = take_figure("found", game.weight);
    REQUIRE(result->cap != ANY_DEPTH &&
                game.spare == (result->cap > within ? result->cap - within : 0),
            "the spare guesses are not the cap less %d", within);
    require_at_most(result->first, result->cap, game.weight - found);
    require_at_least(result->first, result->cap, game.weight - found);
    /* Without the guesses that tell nothing, no policy is deeper. */
    if (result->cap >= game.secrets.count + result->first.count)
        result->cap = ANY_DEPTH;
    result->meaning = "most-within (the most weight finished within some guesses)";
    sprintf(result->figures, "found %" PRIu64 " within %d", found, within);
}

/* FORCED [within CAP] STRATEGY FIGURES */
static Conclusion conclude_policy(void) {
    const Forced first = take_forced();
    const int cap = take("within") ? take_cap() : ANY_DEPTH;
    Conclusion result = {"no policy", first, cap, "", false};
    if (game.counts_late) {
        conclude_most_within(&result);
        return result;
    }
    if (cap != ANY_DEPTH && take("no-policy")) {
        require_at_least(first, cap, NONE);
        sprintf(result.figures, "no policy within %d", cap);
        return result;
    }
    const bool worst_alone = take("least-worst");
    const bool worst_first = worst_alone || take("optimal-worst");
    EXPECT(worst_first || take("optimal-average"), "'%.40s' is not a conclusion", input.word);
    const int worst = (int)take_figure("worst", MAX_DEPTH);
    const Total total = worst_alone ? NONE - 1 : take_figure("total", NONE - 1);
    REQUIRE(worst <= cap, "the worst is past the cap");
    require_at_most(first, worst, total);
    require_at_least(first, worst - 1, worst_first ? NONE : total + 1);
    require_at_least(first, worst_first ? worst : cap, worst_alone ? 0 : total);
    result.meaning = worst_alone   ? "least-worst (the least worst)"
                     : worst_first ? "optimal-worst (the least worst, then the least total)"
                                   : "optimal-average (the least total, then the least worst)";
    sprintf(result.figures, worst_alone ? "worst %d" : "worst %d, total %" PRIu64, worst, total);
    return result;
}

/* ---- Saying what was checked ---- */

static bool is_weighted(void) {
    bool weighted = false;
    for (int secret = 0; secret < game.secrets.count; secret++)
        weighted |= game.secrets.at[secret].weight != 1;
    return weighted;
}

/* A complete list is told in full by these words. For any other they say where to look. */
static void describe_codes(FILE *out, const char *name, const List *list) {
    fprintf(out, "%s: %s %d codes of length %d%s, over", name, list->complete ? "all" : "a list of",
            list->count, game.length, list->repeats ? "" : " without a repeated symbol");
    for (int symbol = 0; symbol < game.symbol_count; symbol++)
        if (list->uses[symbol]) {
            fputc(' ', out);
            print_exactly(out, game.shown[symbol]);
        }
    fputc('\n', out);
    if (!list->complete)
        fprintf(out, "  which ones: see --list %s\n", name);
}

static void describe(FILE *out, const Conclusion *conclusion) {
    fprintf(out, "goal: %s\nreplies: %s\n", game.must_hit ? "hit" : "identify",
            (const char *[]){"counts", "hits", "places"}[game.rule]);
    describe_codes(out, "secrets", &game.secrets);
    if (is_weighted())
        fprintf(out, "weights: %" PRIu64 " in all\n  each one: see --list secrets\n", game.weight);
    if (game.only_possible)
        fputs("guesses: the secrets that are still possible\n", out);
    else
        describe_codes(out, "guesses", &game.guesses);
    if (game.restriction)
        fprintf(out, "restriction: %s\n",
                game.restriction == HARD
                    ? "hard (a guess keeps every hit, and holds every symbol that was marked)"
                    : "consistent (a guess fits every reply so far)");
    fprintf(out, "statement: %s", conclusion->meaning);
    for (int i = 0; i < conclusion->first.count; i++) {
        fputs(i ? ", then " : ", opening with ", out);
        print_exactly(out, game.guesses.at[conclusion->first.guesses[i]].text);
    }
    if (conclusion->cap != ANY_DEPTH)
        fprintf(out, ", within %d", conclusion->cap);
    if (conclusion->has_table)
        fputs("\n  each one: see --table", out);
    fprintf(out, "\nproved: %s\n", conclusion->figures);
}

static int in_byte_order(const void *left, const void *right) {
    return strcmp(((const Entry *)left)->text, ((const Entry *)right)->text);
}

/* Sorted as by `LC_ALL=C sort`. A code of one long symbol has no hyphen inside to tell it from a
 * word of letters, so it ends in one. */
static void print_list(const List *list) {
    Entry *sorted = allocate(list->count, sizeof *sorted);
    qsort(memcpy(sorted, list->at, list->count * sizeof *sorted), list->count, sizeof *sorted,
          in_byte_order);
    const bool with_weights = list == &game.secrets && is_weighted();
    for (const Entry *entry = sorted; entry < sorted + list->count; entry++) {
        printf("%s%s", entry->text, game.shown_apart && game.length == 1 ? "-" : "");
        if (with_weights)
            printf(" %" PRIu64, entry->weight);
        putchar('\n');
    }
}

static int best_first(const void *left, const void *right) {
    const Opening *one = left, *other = right;
    const int by_total = (one->total > other->total) - (one->total < other->total);
    return one->worst != other->worst ? one->worst - other->worst
           : by_total                 ? by_total
                                      : one->guess - other->guess;
}

static void print_table(void) {
    qsort(proof.openings, game.guesses.count, sizeof(Opening), best_first);
    puts("\"guess\",\"worst\",\"total\",\"min_total\"");
    for (const Opening *row = proof.openings; row < proof.openings + game.guesses.count; row++) {
        if (!row->worst)
            continue;
        const char *at = game.guesses.at[row->guess].text;
        /* As in hitblow's tables, an apostrophe keeps a spreadsheet from seeing a formula. */
        for (printf(strspn(at + strspn(at, "'"), "=+-@") ? "\"'" : "\""); *at; at++)
            printf(*at == '"' ? "\"%c" : "%c", *at);
        printf("\",%d,%" PRIu64 ",%" PRIu64 "\n", row->worst, row->total, row->min_total);
    }
}

/* Two hexadecimal digits for each symbol, by its place in the alphabet. */
static void print_numbered(const char *name, Code code) {
    printf("%s ", name);
    for (int place = 0; place < game.length; place++)
        printf("%02x", symbol_at(code, place));
}

/* The whole game and statement, for a program to compare with its own. */
static void print_claim(const Conclusion *conclusion) {
    printf("hitblow claim 1\ngoal %s\nreplies %s\nrestriction %s\nlength %d\n",
           game.must_hit ? "hit" : "identify",
           (const char *[]){"counts", "hits", "places"}[game.rule],
           game.only_possible ? "possible"
                              : (const char *[]){"none", "consistent", "hard"}[game.restriction],
           game.length);
    for (int symbol = 0; symbol < game.symbol_count; symbol++)
        printf("symbol %s\n", game.symbols[symbol]);
    for (int secret = 0; secret < game.secrets.count; secret++) {
        print_numbered("secret", game.secrets.at[secret].code);
        printf(" %" PRIu64 "\n", game.secrets.at[secret].weight);
    }
    for (int guess = 0; guess < game.guesses.count; guess++) {
        const Opening *row = &proof.openings[guess];
        print_numbered("guess", game.guesses.at[guess].code);
        if (conclusion->has_table && row->worst)
            printf(" %d %" PRIu64 " %" PRIu64, row->worst, row->total, row->min_total);
        putchar('\n');
    }
    for (int i = 0; i < conclusion->first.count; i++) {
        print_numbered("forced", game.guesses.at[conclusion->first.guesses[i]].code);
        putchar('\n');
    }
    if (conclusion->cap != ANY_DEPTH)
        printf("cap %d\n", conclusion->cap);
    printf("statement %s\nproved %s\n", conclusion->meaning, conclusion->figures);
}

static const char USAGE[] =
    "Usage: hitblow-check [--table | --list secrets|guesses | --claim] FILE\n"
    "Check a certificate from hitblow policy or analyze. FILE may be - for standard input.\n\n"
    "  --table                  Print the proven openings of an analysis as CSV\n"
    "  --list secrets|guesses   Print that list of the game, sorted, to compare with your own\n"
    "  --claim                  Print the whole game and statement, as hitblow verify reads "
    "them\n\n"
    "Exit status: 0 if proved, 1 if a step does not follow, 2 if the file cannot be read.\n";

static const List *list_named(const char *name) {
    return strcmp(name, "secrets") == 0   ? &game.secrets
           : strcmp(name, "guesses") == 0 ? &game.guesses
                                          : NULL;
}

/* False unless they are one file and at most one option. */
static bool read_arguments(int argc, char **argv, bool *table, bool *claim, const List **list) {
    int files = 0, options = 0;
    for (int i = 1; i < argc; i++) {
        const bool is_option = strncmp(argv[i], "--", 2) == 0;
        options += is_option;
        files += !is_option;
        if (!is_option)
            input.name = argv[i];
        else if (strcmp(argv[i], "--table") == 0)
            *table = true;
        else if (strcmp(argv[i], "--claim") == 0)
            *claim = true;
        else if (strncmp(argv[i], "--list=", strlen("--list=")) == 0)
            *list = list_named(argv[i] + strlen("--list="));
        else if (strcmp(argv[i], "--list") == 0 && i + 1 < argc)
            *list = list_named(argv[++i]);
    }
    return files == 1 && options == (*table || *claim || *list);
}

int main(int argc, char **argv) {
    const bool help = argc == 2 && strcmp(argv[1], "--help") == 0;
    bool table = false, claim = false;
    const List *list = NULL;
    if (!read_arguments(argc, argv, &table, &claim, &list)) {
        fputs(USAGE, help ? stdout : stderr);
        return help ? 0 : UNREADABLE;
    }
    input.file = strcmp(input.name, "-") == 0 ? stdin : fopen(input.name, "rb");
    EXPECT(input.file, "%s", strerror(errno));
    if (input.file != stdin && fseek(input.file, 0, SEEK_END) == 0) {
        input.size = ftell(input.file);
        rewind(input.file);
    }
    input.last_report = time(NULL);
    input.word = input.line;

    next_line();
    EXPECT((take("hitblow") || take("\xef\xbb\xbfhitblow")) && take("certificate"),
           "this is not a hitblow certificate");
    input.format = take("1") ? 1 : take("2") ? 2 : take("3") ? 3 : 0;
    EXPECT(input.format, "this checker reads formats 1 to 3, not '%.40s'", input.word);
    next_line();
    read_game();
    with_threads(check_steps);
    const bool all = take("all-openings");
    const bool analysis = all || take("some-openings");
    EXPECT(analysis || !table, "--table needs the certificate of an analysis");
    const Conclusion conclusion = analysis ? conclude_openings(all) : conclude_policy();
    next_line();
    EXPECT(!*input.word, "nothing may follow the conclusion");

    if (table)
        print_table();
    if (list)
        print_list(list);
    if (claim)
        print_claim(&conclusion);
    else
        describe(table || list ? stderr : stdout, &conclusion);
    EXPECT(fflush(stdout) == 0 && !ferror(stdout), "cannot write: %s", strerror(errno));
    return 0;
}
