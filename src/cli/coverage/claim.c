#include "cli/coverage/claim.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/system/array.h"
#include "files/output/path.h"

/* The checker's output. A line that is not as expected ends the reading, so that a later checker
 * cannot add a condition which is then overlooked. */
typedef struct {
    FILE *stream;
    char *line;
    size_t capacity;
    const char *at;
} Reader;

static void next_line(Reader *reader) {
    const bool there = getline(&reader->line, &reader->capacity, reader->stream) > 0;
    reader->at = there ? reader->line : "";
}

/* Each of these moves past what it reads, if that is there. */

static bool take(Reader *reader, const char *text) {
    const bool there = strncmp(reader->at, text, strlen(text)) == 0;
    reader->at += there ? strlen(text) : 0;
    return there;
}

static bool take_end(Reader *reader) {
    if (!take(reader, "\n"))
        return false;
    next_line(reader);
    return true;
}

static bool take_total(Reader *reader, const char *label, Total *total) {
    if (!take(reader, label))
        return false;
    char *end = NULL;
    *total = strtoll(reader->at, &end, 10);
    const bool there = end != reader->at;
    reader->at = end;
    return there;
}

static bool take_int(Reader *reader, const char *label, int *number) {
    Total total = 0;
    const bool there = take_total(reader, label, &total);
    *number = (int)total;
    return there && *number == total;
}

/* A line of the label and one of the names, whose index is stored. */
static bool take_choice(Reader *reader, const char *label, const char *const *names, int *choice) {
    if (!take(reader, label))
        return false;
    for (*choice = 0; names[*choice]; ++*choice)
        if (take(reader, names[*choice]))
            return take_end(reader);
    return false;
}

static bool take_code(Reader *reader, const Claim *claim, Code *code) {
    if (strspn(reader->at, "0123456789abcdef") != 2 * (size_t)claim->rules.length)
        return false;
    *code = 0;
    for (int place = 0; place < claim->rules.length; place++, reader->at += 2) {
        const int symbol = 16 * symbol_value(reader->at[0]) + symbol_value(reader->at[1]);
        if (symbol >= claim->symbol_count)
            return false;
        *code |= code_with(symbol, place);
    }
    return true;
}

static bool take_rules(Reader *reader, Claim *claim) {
    /* In the order of their enums. */
    static const char *const GOALS[] = {"identify", "hit", NULL};
    static const char *const REPLIES[] = {"counts", "hits", "places", NULL};
    static const char *const RESTRICTIONS[] = {"none", "possible", "consistent", "hard", NULL};
    int goal = 0, replies = 0, restriction = 0;
    if (!take(reader, "hitblow claim 1") || !take_end(reader) ||
        !take_choice(reader, "goal ", GOALS, &goal) ||
        !take_choice(reader, "replies ", REPLIES, &replies) ||
        !take_choice(reader, "restriction ", RESTRICTIONS, &restriction) ||
        !take_int(reader, "length ", &claim->rules.length) || !take_end(reader))
        return false;
    claim->goal = goal;
    claim->rules.replies = replies;
    claim->restriction = restriction;
    for (; claim->symbol_count < MAX_SYMBOLS && take(reader, "symbol "); next_line(reader))
        if (!(claim->symbols[claim->symbol_count++] =
                  strndup(reader->at, strcspn(reader->at, "\n"))))
            return false;
    return claim->rules.length >= 1 && claim->rules.length <= MAX_LENGTH;
}

static Listed *take_listed(Reader *reader, const Claim *claim, Roster *roster) {
    Listed *items = array_grow(roster->items, roster->count, sizeof *items);
    if (!items)
        return NULL;
    roster->items = items;
    Listed *item = &items[roster->count++];
    *item = (Listed){0};
    return take_code(reader, claim, &item->code) ? item : NULL;
}

static bool take_lists(Reader *reader, Claim *claim) {
    while (take(reader, "secret ")) {
        Listed *secret = take_listed(reader, claim, &claim->secrets);
        if (!secret || !take_total(reader, " ", &secret->weight) || !take_end(reader))
            return false;
    }
    while (take(reader, "guess ")) {
        Listed *guess = take_listed(reader, claim, &claim->guesses);
        if (!guess ||
            (take_int(reader, " ", &guess->worst) &&
             !(take_total(reader, " ", &guess->total) &&
               take_total(reader, " ", &guess->min_total))) ||
            !take_end(reader))
            return false;
        claim->opening_count += guess->worst > 0;
    }
    return claim->secrets.count && claim->guesses.count;
}

static bool take_conditions(Reader *reader, Claim *claim) {
    Problem *problem = &claim->problem;
    while (problem->forced_count < MAX_FORCED_GUESSES && take(reader, "forced "))
        if (!take_code(reader, claim, &problem->forced[problem->forced_count++]) ||
            !take_end(reader))
            return false;
    return !take_int(reader, "cap ", &problem->max_depth) || take_end(reader);
}

static bool take_strategy(Reader *reader, Strategy *strategy) {
    for (*strategy = 0; *strategy <= MOST_WITHIN; ++*strategy)
        if (strategy_is_exact(*strategy) && take(reader, strategy_name(*strategy)))
            return take(reader, " (");
    return false;
}

static bool take_optimum(Reader *reader, Claim *claim) {
    Outcome *optimum = &claim->optimum;
    const Strategy strategy = claim->problem.strategy;
    if (strategy == MOST_WITHIN)
        return take_total(reader, "found ", &optimum->found) &&
               take_int(reader, " within ", &claim->problem.within);
    return take_int(reader, "worst ", &optimum->worst) &&
           (strategy == LEAST_WORST || take_total(reader, ", total ", &optimum->total));
}

static bool take_statement(Reader *reader, Claim *claim) {
    if (!take(reader, "statement "))
        return false;
    claim->kind = claim->opening_count        ? PROVES_OPENINGS
                  : take(reader, "no policy") ? PROVES_NO_POLICY
                                              : PROVES_OPTIMUM;
    if (claim->kind == PROVES_OPTIMUM && !take_strategy(reader, &claim->problem.strategy))
        return false;
    next_line(reader);
    if (!take(reader, "proved "))
        return false;
    if (claim->kind != PROVES_OPTIMUM)
        next_line(reader);
    else if (!take_optimum(reader, claim) || !take_end(reader))
        return false;
    return !*reader->at;
}

static bool read_claim(FILE *stream, Claim *claim) {
    Reader reader = {.stream = stream};
    next_line(&reader);
    const bool understood = take_rules(&reader, claim) && take_lists(&reader, claim) &&
                            take_conditions(&reader, claim) && take_statement(&reader, claim);
    while (*reader.at) /* so that the checker ends with its own status */
        next_line(&reader);
    free(reader.line);
    return understood;
}

/* It shares our standard input and error, so it can read `-` and name a faulty line itself. */
static int start_checker(const char *checker, const char *certificate, int output, pid_t *child) {
    /* The checker would take a name such as `--table` for an option. */
    char *file = strncmp(certificate, "--", 2) ? strdup(certificate) : path_join(".", certificate);
    char *const command[] = {(char *)checker, "--claim", file, NULL};
    posix_spawn_file_actions_t actions;
    int fault = file ? posix_spawn_file_actions_init(&actions) : ENOMEM;
    if (!fault) {
        fault = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
        fault = fault ? fault : posix_spawn(child, checker, &actions, NULL, command, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    free(file);
    return fault;
}

static hb_status run_checker(const char *checker, const char *certificate, Claim *claim,
                             hb_error *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC))
        return FAIL(error, "cannot run %s: %s", checker, strerror(errno));
    pid_t child = 0;
    FILE *stream = fdopen(ends[0], "r");
    const int fault = stream ? start_checker(checker, certificate, ends[1], &child) : errno;
    close(ends[1]);
    const bool understood = stream && !fault && read_claim(stream, claim);
    if (stream)
        fclose(stream);
    else
        close(ends[0]);
    if (fault)
        return FAIL(error, "cannot run %s, which checks the proof: %s", checker, strerror(fault));
    int ending = 0;
    if (waitpid(child, &ending, 0) != child || !WIFEXITED(ending))
        return FAIL(error, "%s did not finish", checker);
    if (WEXITSTATUS(ending) == HB_NO)
        return DENY(error, "the proof in %s does not hold", certificate);
    if (WEXITSTATUS(ending))
        return FAIL(error, "%s could not be checked", certificate);
    return understood ? HB_OK : FAIL(error, "cannot read the answer of %s", checker);
}

/* Not from PATH, where a folder that came with the results could put a checker of its own. */
hb_status claim_check(const char *certificate, Claim *claim, hb_error *error) {
    *claim = (Claim){0};
    char *program = realpath("/proc/self/exe", NULL);
    char *checker = program ? path_beside(program, "hitblow-check") : NULL;
    const hb_status status = checker
                                 ? run_checker(checker, certificate, claim, error)
                                 : FAIL(error, "cannot find hitblow-check: %s", strerror(errno));
    free(program);
    free(checker);
    return status;
}

void claim_clear(Claim *claim) {
    for (int symbol = 0; symbol < claim->symbol_count; symbol++)
        free(claim->symbols[symbol]);
    free(claim->secrets.items);
    free(claim->guesses.items);
    *claim = (Claim){0};
}

const Listed *roster_find(const Roster *roster, Code code) {
    return bsearch(&code, roster->items, roster->count, sizeof(Listed), code_compare);
}
