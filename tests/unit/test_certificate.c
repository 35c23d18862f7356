/* Certificates of seeded random games pass, and no mutant of one makes the checker believe
 * anything that the brute force denies. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "engine/proof/certificate.h"
#include "engine/system/array.h"
#include "engine/system/minmax.h"
#include "support/brute.h"
#include "support/checker.h"
#include "support/random_game.h"

enum {
    GAMES = 120 / THINNING,
    CORED_GAMES = 400 / THINNING,
    MUTATED_GAMES = 60,
    MUTATED_CORED_GAMES = 60,
    MUTATED_SECRETS = 14,
    TRIES = 2,
    ROOM = 1 << 17
};

typedef struct {
    Game *game;
    Analyser *analyser;
    Tuning tuning;
    Certificate certificate;
    char *text;
    size_t size;
    unsigned seed;
} Case;

static void case_open_on(Case *c, Game *game, unsigned seed) {
    *c = (Case){.game = game, .seed = seed};
    c->tuning = seed % 2 ? random_tuning(seed) : DEFAULT_TUNING;
    AnalyserOptions options = {
        .threads = seed % 4 ? 1 : 3, .memory = 1 << 20, .tuning = &c->tuning};
    hb_error error;
    assert_int_equal(certificate_prepare(&options, &c->certificate, &error), HB_OK);
    /* Too little for a table of the whole game, in most. */
    options.memory = seed % 3 ? options.memory : 8 << 10;
    assert_int_equal(analyser_create(c->game, &options, &c->analyser, &error), HB_OK);
}

static void case_open(Case *c, unsigned seed) {
    case_open_on(c, random_game_of_any_kind(seed), seed);
}

/* Mostly the writer takes to cores at once, and otherwise after a few steps without them. */
static void case_open_for_cores(Case *c, unsigned seed) {
    case_open_on(c, (seed % 5 ? random_game_of_look_alikes : random_game_of_any_kind)(seed), seed);
    c->certificate.trial = seed % 11 ? -1 : 10000;
}

static void case_close(Case *c) {
    analyser_free(c->analyser);
    game_free(c->game);
    free(c->text);
}

static int draw(Case *c, int count) {
    return rand_r(&c->seed) % count;
}

static void begin_text(Case *c) {
    free(c->text);
    c->certificate.output = (Output){.stream = open_memstream(&c->text, &c->size), .name = "text"};
}

static hb_status certify(Case *c, const PolicyRequest *request, const Policy *policy) {
    hb_error error;
    begin_text(c);
    const hb_status status = certify_policy(c->analyser, &c->certificate, request, policy, &error);
    fclose(c->certificate.output.stream);
    return status;
}

static Code any_guess(Case *c) {
    return c->game->guesses[draw(c, c->game->guess_count)];
}

/* Leaves the certificate in the case, and the last line that it must give in `last`. */
static void certify_some_policy(Case *c, char last[static 64]) {
    static const Strategy EXACT[] = {OPTIMAL_WORST, OPTIMAL_AVERAGE, LEAST_WORST, MOST_WITHIN};
    PolicyRequest request = {.strategy = EXACT[draw(c, COUNT_OF(EXACT))]};
    if (c->certificate.trial)
        request.strategy = draw(c, 2) ? OPTIMAL_WORST : LEAST_WORST;
    request.first = draw(c, 3) ? NO_CODE : any_guess(c);
    request.max_depth = draw(c, 2) ? 0 : 1 + draw(c, 5);
    request.within = request.strategy == MOST_WITHIN ? 1 + draw(c, 4) : 0;
    const Code then[] = {any_guess(c), any_guess(c)};
    if (request.first != NO_CODE && c->game->restriction == UNRESTRICTED)
        request.then = (Codes){then, draw(c, 3)};
    PolicyResult result;
    hb_error error;
    const hb_status status = analyser_policy(c->analyser, &request, &result, &error);
    assert_true(status == HB_OK || status == HB_NO);
    assert_int_equal(certify(c, &request, status ? NULL : result.policy), HB_OK);
    if (status)
        snprintf(last, 64, "proved: no policy within %d\n", request.max_depth);
    else if (request.within)
        snprintf(last, 64, "proved: found %lld within %d\n",
                 game_total_weight(c->game) - policy_late_weight(result.policy, request.within),
                 request.within);
    else if (request.strategy == LEAST_WORST)
        snprintf(last, 64, "proved: worst %d\n", policy_worst(result.policy));
    else
        snprintf(last, 64, "proved: worst %d, total %lld\n", policy_worst(result.policy),
                 policy_total(result.policy));
    policy_free(result.policy);
}

static Openings certify_some_openings(Case *c) {
    const Code first = any_guess(c);
    const OpeningsRequest request = {.firsts = draw(c, 4) ? NULL : &first, .first_count = 1};
    Openings openings;
    hb_error error;
    assert_int_equal(analyser_openings(c->analyser, &request, &openings, &error), HB_OK);
    begin_text(c);
    assert_int_equal(certify_openings(c->analyser, &c->certificate, &openings, &error), HB_OK);
    fclose(c->certificate.output.stream);
    return openings;
}

/* tests/verified has the second checker judge the same texts. Each ends with a zero byte. */
static FILE *kept;

static Verdict confirmed(const char *text, bool table) {
    if (kept)
        assert_int_equal(fwrite(text, strlen(text) + 1, 1, kept), 1);
    const Verdict verdict = check_text(text, strlen(text), table);
    const Belief *belief = false_belief(&verdict);
    if (belief)
        fail_msg("%s\nmade the checker believe that the set %x costs %lld to %lld within %d", text,
                 belief->set, belief->least, belief->most, belief->cap);
    return verdict;
}

static void assert_some_policy_is_proved(Case *c) {
    char last[64];
    certify_some_policy(c, last);
    Verdict verdict = confirmed(c->text, false);
    if (*verdict.errors)
        fail_msg("%s\n%s", c->text, verdict.errors);
    assert_string_equal(strstr(verdict.out, "proved: "), last);
    assert_true(verdict.belief_count > 0);
    verdict_clear(&verdict);
}

static void policies_are_proved(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < GAMES; seed++) {
        Case c;
        case_open(&c, seed);
        for (int round = 0; round < 2; round++)
            assert_some_policy_is_proved(&c);
        case_close(&c);
    }
}

static void caps_are_refuted_by_cores(void **state) {
    (void)state;
    static const char *const LINES[] = {"\ncore ", "\nonly ", "\nroom ", "\nuse ", "\nsuperset "};
    int reached[2][COUNT_OF(LINES)] = {0}; /* in other games, and in hard mode */
    for (unsigned seed = 0; seed < CORED_GAMES; seed++) {
        Case c;
        case_open_for_cores(&c, seed);
        for (int round = 0; round < 2; round++) {
            assert_some_policy_is_proved(&c);
            for (int line = 0; line < COUNT_OF(LINES); line++)
                reached[c.game->restriction == HARD][line] += !!strstr(c.text, LINES[line]);
        }
        case_close(&c);
    }
    for (int line = 0; line < COUNT_OF(LINES) && THINNING == 1; line++)
        if (!reached[0][line] || !reached[1][line])
            fail_msg("too few certificates had the line%s", LINES[line]);
}

static void analyses_are_proved(void **state) {
    (void)state;
    for (unsigned seed = GAMES; seed < GAMES + GAMES / 2; seed++) {
        Case c;
        case_open(&c, seed);
        Openings openings = certify_some_openings(&c);
        Verdict verdict = confirmed(c.text, true);
        assert_int_equal(verdict.status, 0);
        const char *line = strchr(verdict.out, '\n') + 1;
        for (const Opening *row = openings.rows; row < openings.rows + openings.count; row++) {
            char expected[sizeof(CodeName) + 80];
            const int length = snprintf(expected, sizeof expected, "\"%s\",%d,%lld,%lld\n",
                                        game_code_name(c.game, row->guess).text, row->worst,
                                        row->total, row->min_total);
            assert_int_equal(strncmp(line, expected, length), 0);
            line += length;
        }
        assert_string_equal(line, "");
        verdict_clear(&verdict);
        openings_clear(&openings);
        case_close(&c);
    }
}

/* What a search that wrongly pruned the best opening would hand over. */
static void a_wrong_optimum_is_not_certified(void **state) {
    (void)state;
    int refused = 0;
    for (unsigned seed = 0; seed < GAMES; seed++) {
        Case c;
        (seed % 4 == 1 ? case_open_for_cores : case_open)(&c, seed);
        const Strategy strategy = seed % 2 ? OPTIMAL_WORST : OPTIMAL_AVERAGE;
        const PolicyRequest open = {.strategy = strategy, .first = NO_CODE};
        const PolicyRequest forced = {.strategy = strategy, .first = any_guess(&c)};
        PolicyResult best;
        PolicyResult other;
        hb_error error;
        assert_int_equal(analyser_policy(c.analyser, &open, &best, &error), HB_OK);
        assert_int_equal(analyser_policy(c.analyser, &forced, &other, &error), HB_OK);
        const bool wrong = figures_compare(strategy_aim(strategy), policy_figures(other.policy),
                                           policy_figures(best.policy)) > 0;
        assert_int_equal(certify(&c, &open, other.policy), wrong ? HB_ERROR : HB_OK);
        Verdict verdict = confirmed(c.text, false);
        assert_int_equal(verdict.status, wrong);
        refused += wrong;
        verdict_clear(&verdict);
        policy_free(best.policy);
        policy_free(other.policy);
        case_close(&c);
    }
    assert_true(refused > GAMES / 4);
}

/* Mutants. Each edits `text`, which has ROOM, and returns false if it finds no place to. */

static void splice(char *at, size_t removed, const char *inserted) {
    const size_t length = strlen(inserted);
    memmove(at + length, at + removed, strlen(at + removed) + 1);
    memcpy(at, inserted, length); /* NOLINT(bugprone-not-null-terminated-result) */
}

static size_t line_length(const char *line) {
    return strcspn(line, "\n") + 1;
}

/* One of the lines after the first that begin so, or NULL. */
static char *some_line(Case *c, char *text, const char *start) {
    char *chosen = NULL;
    int seen = 0;
    for (char *line = text + line_length(text); *line; line += line_length(line))
        if (strncmp(line, start, strlen(start)) == 0 && !draw(c, ++seen))
            chosen = line;
    return chosen;
}

static char *word_of(char *line, int index) {
    while (line && index--)
        line += strcspn(line, " \n") + 1;
    return line;
}

static bool set_word(char *word, const char *text) {
    if (word)
        splice(word, strcspn(word, " \n"), text);
    return word;
}

static bool add_to_word(char *word, long long change) {
    char number[32];
    if (!word || *word < '0' || *word > '9')
        return false;
    snprintf(number, sizeof number, "%lld", strtoll(word, NULL, 10) + change);
    return set_word(word, number);
}

static char *figure(Case *c, char *text, const char *name) {
    char *line = some_line(c, text, "opening");
    char *found = strstr(line ? line : some_line(c, text, "therefore"), name);
    return found ? found + strlen(name) : NULL;
}

static ShortText any_code(Case *c) {
    Code code = 0;
    for (int place = 0; place < c->game->rules.length; place++)
        code |= code_with(draw(c, c->game->symbols + 1), place);
    return code_text(code, c->game->rules.length);
}

static bool lower_the_total(Case *c, char *text) {
    return add_to_word(figure(c, text, " total "), -1);
}

static bool change_a_figure(Case *c, char *text) {
    static const char *const NAMES[] = {" total ", " worst ", " min_total ", " within "};
    return add_to_word(figure(c, text, NAMES[draw(c, COUNT_OF(NAMES))]), 2 * draw(c, 2) - 1);
}

static bool change_the_statement(Case *c, char *text) {
    char *line = some_line(c, text, "therefore");
    char *word = word_of(line, 1);
    if (strncmp(word, "first", 5) == 0 || strncmp(word, "within", 6) == 0)
        splice(word, word_of(word, 2) - word, "");
    else if (strstr(line, "-openings"))
        set_word(word, "all-openings");
    else
        set_word(word, strstr(line, "-worst") ? "optimal-average" : "optimal-worst");
    return true;
}

static bool raise_claim(Case *c, char *line) {
    return line &&
           (draw(c, 4) ? add_to_word(word_of(line, 2), 1) || set_word(word_of(line, 1), "any")
                       : set_word(word_of(line, 2), "none"));
}

static bool raise_a_claim(Case *c, char *text) {
    return raise_claim(c, some_line(c, text, "bound"));
}

static bool shift_a_cap(Case *c, char *text) {
    return draw(c, 2) ? add_to_word(word_of(some_line(c, text, "bound"), 1), 1)
                      : add_to_word(word_of(some_line(c, text, "play"), 1), -1);
}

static bool understate_branches(Case *c, char *text) {
    char *line = some_line(c, text, "bound");
    return raise_claim(c, line) && set_word(word_of(line, 3), "2");
}

static bool name_another_code(Case *c, char *text) {
    const int kind = draw(c, 3);
    char *line = some_line(c, text, (const char *[]){"opening", "play", "bound"}[kind]);
    return set_word(word_of(line, (int[]){1, 2, 4}[kind]),
                    game_code_name(c->game, any_guess(c)).text);
}

static char *some_step(Case *c, char *text) {
    static const char *const STEPS[] = {"bound", "play", "symmetry", "opening", "image"};
    static const char *const OF_CORES[] = {"core", "only", "room", "use", "superset"};
    if (c->certificate.trial && draw(c, 4))
        return some_line(c, text, OF_CORES[draw(c, COUNT_OF(OF_CORES))]);
    return some_line(c, text, STEPS[draw(c, 2) ? draw(c, 2) : draw(c, COUNT_OF(STEPS))]);
}

static bool drop_a_line(Case *c, char *text) {
    char *line = some_step(c, text);
    if (line)
        splice(line, line_length(line), "");
    return line;
}

static bool move_a_line(Case *c, char *text) {
    char *line = some_step(c, text);
    char *other = some_step(c, text);
    if (!line || !other || other >= line)
        return false;
    char *copy = strndup(line, line_length(line));
    splice(line, line_length(line), "");
    splice(other, 0, copy);
    free(copy);
    return true;
}

static bool cut_short(Case *c, char *text) {
    const int length = (int)strlen(text);
    text[draw(c, 2) ? draw(c, length) : length - 2 - draw(c, 20)] = '\0';
    return true;
}

static bool add_guesses(Case *c, char *text) {
    char *line = some_line(c, text, "guess ");
    for (int i = 0; line && i < 12; i++) {
        char added[sizeof(CodeName) + 8];
        snprintf(added, sizeof added, "guess %s\n", any_code(c).text);
        splice(line, 0, added);
    }
    return line;
}

static bool allow_every_secret(Case *c, char *text) {
    char *line = some_line(c, text, "guesses possible");
    if (line)
        splice(line, line_length(line), "");
    for (int i = 0; line && i < c->game->secret_count; i++) {
        char added[sizeof(CodeName) + 8];
        snprintf(added, sizeof added, "guess %s\n",
                 game_code_name(c->game, c->game->secrets[i]).text);
        splice(line, 0, added);
    }
    return line;
}

/* Lifts the restriction, or puts one in its place. */
static bool change_the_restriction(Case *c, char *text) {
    static const char *const LINES[] = {"", "restriction hard\n", "restriction consistent\n"};
    if (c->game->guess_count > 40) /* too many histories for the brute force */
        return false;
    char *line = strstr(text, "\nrestriction ");
    if (line) {
        splice(line + 1, line_length(line + 1), LINES[draw(c, COUNT_OF(LINES))]);
        return true;
    }
    for (char *next = text; (next = strstr(next + 1, "\nguess "));)
        line = next + 1;
    if (line)
        splice(line + line_length(line), 0, LINES[1 + draw(c, 2)]);
    return line;
}

static bool change_what_is_late(Case *c, char *text) {
    char number[24];
    char *word = draw(c, 2) ? word_of(some_line(c, text, "spare"), 1)
                            : figure(c, text, draw(c, 2) ? " found " : " most-within ");
    if (word)
        snprintf(number, sizeof number, "%lld", strtoll(word, NULL, 10) + 2LL * draw(c, 2) - 1);
    return set_word(word, number);
}

static bool allow_only_possible(Case *c, char *text) {
    char *last = NULL;
    for (char *line; (line = some_line(c, text, "guess "));
         last = last && last < line ? last : line)
        splice(line, line_length(line), "");
    if (last)
        splice(last, 0, "guesses possible\n");
    return last;
}

static bool change_the_rules(Case *c, char *text) {
    if (draw(c, 2))
        return set_word(word_of(some_line(c, text, "goal"), 1),
                        c->game->goal == GOAL_HIT ? "identify" : "hit");
    return set_word(word_of(some_line(c, text, "replies"), 1),
                    replies_name((c->game->rules.replies + 1 + draw(c, 2)) % 3));
}

static bool change_a_secret(Case *c, char *text) {
    char *line = some_line(c, text, "secret");
    char changed[48];
    const int kind = draw(c, 4);
    if (kind < 2)
        snprintf(changed, sizeof changed, "secret %.*s %d\n", c->game->rules.length,
                 word_of(line, 1), 5 * kind);
    else
        snprintf(changed, sizeof changed, "secret %s\n", any_code(c).text);
    splice(line, kind == 3 ? 0 : line_length(line), changed);
    return true;
}

/* Exchanges two places and two symbols, or now and then merges two. */
static void insert_symmetry(Case *c, char *line) {
    char places[] = "0123456789abcdef";
    char symbols[] = "0123456789";
    places[c->game->rules.length] = symbols[min_int(c->game->symbols, 10)] = '\0';
    for (int i = 0; i < 2; i++) {
        char *points = i ? places : symbols;
        const int one = draw(c, (int)strlen(points));
        const int other = draw(c, (int)strlen(points));
        points[one] = "0123456789abcdef"[other];
        points[other] = "0123456789abcdef"[draw(c, 8) ? one : other];
    }
    char added[sizeof(CodeName) + 8];
    snprintf(added, sizeof added, "symmetry %s %s\n", places, symbols);
    splice(line, 0, added);
}

static bool forge_a_symmetry(Case *c, char *text) {
    char *line = some_line(c, text, "opening");
    if (!line && !raise_claim(c, line = some_line(c, text, "bound")))
        return false;
    for (int count = 1 + draw(c, 3); count--;)
        insert_symmetry(c, line);
    return true;
}

/* Puts `image`, and the set of a `bound` line, at `where`. */
static void insert_image(char *where, char *bound) {
    char added[256];
    const char *set = word_of(bound, 4);
    snprintf(added, sizeof added, "image %.*s", (int)line_length(set), set);
    splice(where, 0, added);
}

static bool forge_an_image(Case *c, char *text) {
    char *line = some_line(c, text, "bound");
    char *end = some_line(c, text, "therefore");
    if (!line)
        return false;
    insert_image(end, line);
    insert_symmetry(c, end);
    return true;
}

/* Claims too much of a set that is its own image, and then again. */
static bool lean_on_itself(Case *c, char *text) {
    char *line = some_line(c, text, "bound");
    if (!raise_claim(c, line))
        return false;
    char *copy = strndup(line, line_length(line));
    splice(line, 0, copy);
    insert_image(line, copy);
    char identity[32];
    snprintf(identity, sizeof identity, "symmetry %.*s 0\n", c->game->rules.length, "012345");
    splice(line, 0, identity);
    free(copy);
    return true;
}

static bool overflow_a_number(Case *c, char *text) {
    static const char *const VAST[] = {"4294967297",
                                       "4611686018427387903",
                                       "4611686018427387904",
                                       "9223372036854775808",
                                       "18446744073709551617",
                                       "281474976710657",
                                       "-1"};
    char *word = draw(c, 3)         ? word_of(some_line(c, text, "bound"), 1 + draw(c, 3))
                 : c->game->weights ? word_of(some_line(c, text, "secret"), 2)
                                    : figure(c, text, draw(c, 2) ? " total " : " worst ");
    return set_word(word, VAST[draw(c, COUNT_OF(VAST))]);
}

static int words_in(const char *line) {
    int count = 1;
    for (; *line != '\n'; line++)
        count += *line == ' ';
    return count;
}

/* Of a line that begins so, past its first `skipped` words; or NULL. */
static char *some_word(Case *c, char *text, const char *start, int skipped) {
    char *line = some_line(c, text, start);
    const int count = line ? words_in(line) - skipped : 0;
    return count > 0 ? word_of(line, skipped + draw(c, count)) : NULL;
}

static bool drop_word(char *word) {
    if (word)
        splice(word - 1, strcspn(word, " \n") + 1, "");
    return word;
}

static const char *any_secret(Case *c, CodeName *name) {
    *name = game_code_name(c->game, c->game->secrets[draw(c, c->game->secret_count)]);
    return name->text;
}

/* With one more room, if it has any, so that their number is still right. */
static bool raise_a_core(Case *c, char *text) {
    char *room = draw(c, 2) ? some_line(c, text, "room") : NULL;
    if (room) {
        char added[16];
        snprintf(added, sizeof added, " %d", 1 + draw(c, 6));
        splice(room + line_length(room) - 1, 0, added);
    }
    return add_to_word(word_of(room ? strstr(room, "\ncore ") + 1 : some_line(c, text, "core"), 2),
                       1);
}

static bool change_a_member(Case *c, char *text) {
    char *word = some_word(c, text, "only", 1);
    return draw(c, 2) ? drop_word(word) : set_word(word, any_secret(c, &(CodeName){0}));
}

static bool lower_a_room(Case *c, char *text) {
    return add_to_word(some_word(c, text, "room", 1), -1);
}

static bool name_another_core(Case *c, char *text) {
    char *word =
        draw(c, 2) ? some_word(c, text, "use", 1) : word_of(some_line(c, text, "superset"), 1);
    return add_to_word(word, draw(c, 5) - 3);
}

static bool forget_a_guess(Case *c, char *text) {
    return drop_word(draw(c, 2) ? some_word(c, text, "core", 4)
                                : some_word(c, text, "superset", 3));
}

static int cores_in(const char *text) {
    int count = 0;
    for (; (text = strstr(text, "\ncore ")); text++)
        count++;
    return count;
}

/* A last step about all the secrets, or those after one guess, that leans on any cores. */
static bool forge_a_last_step(Case *c, char *text) {
    const int cores = cores_in(text);
    if (!cores)
        return false;
    char set[2 * sizeof(CodeName) + 2];
    char added[sizeof set + 256];
    snprintf(set, sizeof set, "%s %s", any_secret(c, &(CodeName){0}),
             draw(c, 2) ? "" : game_code_name(c->game, any_guess(c)).text);
    if (draw(c, 2))
        snprintf(added, sizeof added, "superset %d %s\n", 1 + draw(c, cores), set);
    else
        snprintf(added, sizeof added, "use %d %d\ncore %d %d %s\n", cores, 1 + draw(c, cores),
                 cores + 1, 2 + draw(c, 4), set);
    splice(some_line(c, text, "therefore"), 0, added);
    return true;
}

/* Claims a cap for all the secrets, by rooms that grow slowly. */
static bool forge_rooms(Case *c, char *text) {
    char added[sizeof(CodeName) + 128] = "room";
    const int cap = 2 + draw(c, 5);
    int length = (int)strlen(added);
    for (int below = 1, room = 1; below < cap; below++, room += draw(c, 3))
        length += sprintf(added + length, " %d", room);
    sprintf(added + length, "\ncore %d %d %s\n", cores_in(text) + 1, cap,
            any_secret(c, &(CodeName){0}));
    splice(some_line(c, text, "therefore"), 0, added);
    return c->certificate.trial;
}

static bool forge_a_symmetry_of_a_core(Case *c, char *text) {
    char *line = some_line(c, text, "core");
    if (!add_to_word(word_of(line, 2), 1))
        return false;
    insert_symmetry(c, line);
    return true;
}

static bool (*const MUTATIONS[])(Case *, char *) = {lower_the_total,
                                                    change_a_figure,
                                                    change_the_statement,
                                                    raise_a_claim,
                                                    shift_a_cap,
                                                    understate_branches,
                                                    name_another_code,
                                                    drop_a_line,
                                                    move_a_line,
                                                    cut_short,
                                                    add_guesses,
                                                    allow_every_secret,
                                                    allow_only_possible,
                                                    change_the_rules,
                                                    change_a_secret,
                                                    forge_a_symmetry,
                                                    forge_an_image,
                                                    lean_on_itself,
                                                    overflow_a_number,
                                                    change_the_restriction,
                                                    change_what_is_late,
                                                    raise_a_core,
                                                    change_a_member,
                                                    lower_a_room,
                                                    name_another_core,
                                                    forget_a_guess,
                                                    forge_a_last_step,
                                                    forge_rooms,
                                                    forge_a_symmetry_of_a_core};

static void mutants_prove_nothing_false(void **state) {
    (void)state;
    static char mutant[ROOM];
    int rejected[COUNT_OF(MUTATIONS)] = {0};
    for (unsigned seed = 0, games = 0; games < MUTATED_GAMES + MUTATED_CORED_GAMES; seed++) {
        Case c;
        (games < MUTATED_GAMES ? case_open : case_open_for_cores)(&c, seed);
        if (c.game->secret_count > MUTATED_SECRETS || c.game->secret_count < 4) {
            case_close(&c);
            continue;
        }
        if (games++ % 4 || c.certificate.trial) {
            certify_some_policy(&c, (char[64]){0});
        } else {
            Openings openings = certify_some_openings(&c);
            openings_clear(&openings);
        }
        assert_true(c.size < ROOM - 1024);
        for (int attempt = 0; attempt < TRIES * COUNT_OF(MUTATIONS); attempt++) {
            memcpy(mutant, c.text, c.size + 1);
            if (!MUTATIONS[attempt / TRIES](&c, mutant))
                continue;
            Verdict verdict = confirmed(mutant, false);
            assert_true(!verdict.status == !!strstr(verdict.out, "proved: "));
            rejected[attempt / TRIES] += verdict.status > 0;
            verdict_clear(&verdict);
        }
        case_close(&c);
    }
    for (int kind = 0; kind < COUNT_OF(MUTATIONS); kind++)
        if (!rejected[kind])
            fail_msg("mutation %d was never rejected, so it tests nothing", kind);
}

/* An argument names a file that is to keep every text that is checked. */
int main(int argc, char **argv) {
    if (argc > 1 && !(kept = fopen(argv[1], "w")))
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(policies_are_proved),
        cmocka_unit_test(caps_are_refuted_by_cores),
        cmocka_unit_test(analyses_are_proved),
        cmocka_unit_test(a_wrong_optimum_is_not_certified),
        cmocka_unit_test(mutants_prove_nothing_false),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
