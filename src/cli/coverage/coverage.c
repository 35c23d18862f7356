#include "cli/coverage/coverage.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/coverage/figures.h"
#include "cli/tables.h"
#include "engine/policy/verify.h"
#include "engine/system/array.h"
#include "files/output/changeover.h"
#include "files/output/path.h"
#include "files/tables/file_kinds.h"
#include "files/text/text.h"

enum { CERTIFIABLE = POLICY_TABLE | STRATEGIES_TABLE | FIRST_GUESSES_TABLE };

static const char STRATEGIES_FILE[] = "strategies.csv";
static const char *const VERDICT_NAMES[VERDICTS] = {"proved", "in part", "not covered", "MISMATCH"};
static const char LIMITS[] =
    "Only those figures and their averages are proved: no other column, nor the choice among ties.";

/* The lines of one verdict, which are printed together. */
typedef struct {
    FILE *stream;
    char *text;
    size_t size;
    int count;
    hb_error first;
} Findings;

typedef struct {
    const GameOptions *options;
    Claim claim;
    bool in_folder;
    Table strategies; /* a folder's, which say what its policies were asked for */
    Game *own_game;   /* of the GAME options, once it has been needed */
    /* In the symbols of the first file whose game is the certificate's. */
    bool described;
    hb_error game;
    Phrase statement;
    bool renamed;
    bool hashes_trusted;
    Findings findings[VERDICTS];
} Coverage;

static void show_line(FILE *stream, const char *label, const char *text) {
    fprintf(stream, "%-13s", label);
    text_show(stream, text);
    fputc('\n', stream);
}

static void record(Coverage *coverage, Verdict verdict, const char *item, const char *reason) {
    Findings *findings = &coverage->findings[verdict];
    hb_error line;
    error_describe(&line, "%s: %s", item, reason);
    show_line(findings->stream, VERDICT_NAMES[verdict], line.message);
    if (!findings->count++)
        findings->first = line;
}

/* Any GAME options say which game the reader means. They are laid over the first table's. */
static hb_status check_own_game(Coverage *coverage, const char *path, const GameName *name,
                                const Policy *policy, hb_error *error) {
    if (!coverage->options->given || coverage->own_game)
        return HB_OK;
    if (game_of_table(coverage->options, path, name, policy, &coverage->own_game, NULL, error))
        return HB_ERROR;
    Match match;
    hb_error reason;
    if (match_game(&coverage->claim, coverage->own_game, &match, &reason))
        record(coverage, MISMATCH, "the game of your options", reason.message);
    match_clear(&match);
    return HB_OK;
}

static void describe(Coverage *coverage, const Match *match) {
    const Game *game = match->game;
    coverage->renamed |= match->renamed;
    /* One policy with the full lists settles them for every table. */
    coverage->hashes_trusted =
        match->hashes_trusted && (coverage->hashes_trusted || !coverage->described);
    if (coverage->described)
        return;
    coverage->described = true;
    coverage->statement = statement_text(match);
    error_describe(&coverage->game, "%s (%d secret%s), guesses %s (%d), goal %s",
                   game->name.secrets, game->secret_count, plural(game->secret_count),
                   game->name.guesses, game->guess_count, goal_name(game->goal));
}

static hb_status cover_strategies(Coverage *coverage, const char *path, const char *name,
                                  const Table *table, hb_error *error) {
    for (int i = 0; i < table->strategy_count; i++) {
        const Summary *row = &table->strategies[i];
        hb_error item, reason;
        error_describe(&item, "%s, row %d", name, i + 1);
        Strategy strategy = OPTIMAL_WORST;
        if (strategy_parse(row->strategy, &strategy, &reason) || !strategy_is_exact(strategy)) {
            error_describe(&reason, "no certificate is about %s", row->strategy);
            record(coverage, NOT_COVERED, item.message, reason.message);
            continue;
        }
        Match match;
        /* A sweep is meant to hold other games. */
        Verdict verdict = table->several_games ? NOT_COVERED : MISMATCH;
        hb_status status = HB_OK;
        if (!match_named_game(&coverage->claim, &row->game, row->length, NULL, &match, &reason)) {
            describe(coverage, &match);
            verdict = cover_row(&match, row, strategy, &reason);
            status = check_own_game(coverage, path, &row->game, NULL, error);
        }
        match_clear(&match);
        record(coverage, verdict, item.message, reason.message);
        if (status)
            return status;
    }
    return HB_OK;
}

/* These are what `analyze` writes, so a folder vouches for them. */
static bool is_standard_name(const char *name) {
    static const char *const NAMES[] = {"first_guesses.csv", STRATEGIES_FILE, "policy.csv",
                                        "policy_average.csv"};
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        if (strcmp(name, NAMES[i]) == 0)
            return true;
    return false;
}

static const Summary *row_of(const Table *strategies, const Policy *policy) {
    for (int i = 0; i < strategies->strategy_count; i++)
        if (strcmp(strategies->strategies[i].strategy, policy->strategy) == 0)
            return &strategies->strategies[i];
    return NULL;
}

/* A folder's further policies may have been found under any options, so they may fall short. */
static Verdict replay_and_cover(const Coverage *coverage, const char *name, const Match *match,
                                const Policy *policy, hb_error *reason) {
    if (policy_verify(match->game, policy, NULL, reason))
        return MISMATCH;
    const bool further = coverage->in_folder && !is_standard_name(name);
    const Summary *row = further ? NULL : row_of(&coverage->strategies, policy);
    const Verdict verdict = cover_policy(match, policy, row, reason);
    return further && verdict == MISMATCH ? NOT_COVERED : verdict;
}

static hb_status cover_table(Coverage *coverage, const char *path, const char *name,
                             const Table *table, hb_error *error) {
    hb_error reason;
    if (table->wrong_average_line) {
        error_describe(&reason, "line %ld has an average that does not fit its total",
                       table->wrong_average_line);
        record(coverage, MISMATCH, name, reason.message);
    }
    if (table->kind == STRATEGIES_TABLE)
        return cover_strategies(coverage, path, name, table, error);
    Match match;
    Verdict verdict = MISMATCH;
    hb_status status = HB_OK;
    if (!(table->nameless ? match_game(&coverage->claim, coverage->own_game, &match, &reason)
                          : match_named_game(&coverage->claim, &table->game, table->length,
                                             table->policy, &match, &reason))) {
        describe(coverage, &match);
        verdict = table->policy ? replay_and_cover(coverage, name, &match, table->policy, &reason)
                                : cover_openings(&match, table, &reason);
        status = check_own_game(coverage, path, &table->game, table->policy, error);
    }
    match_clear(&match);
    record(coverage, verdict, name, reason.message);
    return status;
}

static hb_status make_own_game(void *context, const Game **game, hb_error *error) {
    Coverage *coverage = context;
    const hb_status status = game_from_options(coverage->options, &coverage->own_game, error);
    *game = coverage->own_game;
    return status;
}

static hb_status read_results(Coverage *coverage, const char *path, Table *table, hb_error *error) {
    const GameOptions *options = coverage->options;
    const TableRequest request = {CERTIFIABLE | OF_SEVERAL_GAMES, options->spec.length,
                                  coverage->in_folder ? NULL : make_own_game, coverage};
    Warnings warnings = {0};
    const hb_status status = table_read_as(path, &request, table, &warnings, error);
    note_warnings(&warnings);
    return table->nameless ? verify_nameless(path, table, status, coverage->own_game,
                                             options_choose_secrets(options), error)
                           : status;
}

/* The file is read once, so what is compared is what was replayed. */
static hb_status cover_file(Coverage *coverage, const char *path, const char *name,
                            hb_error *error) {
    Table table;
    hb_error reason;
    const hb_status reading = read_results(coverage, path, &table, &reason);
    const bool vouched_for = coverage->in_folder && is_standard_name(name);
    hb_status status = HB_OK;
    if (!reading) {
        status = cover_table(coverage, path, name, &table, error);
    } else if (!vouched_for && table.kind && !(table.kind & CERTIFIABLE)) {
        error_describe(&reason, "no certificate is about %s", table_kind_name(table.kind));
        record(coverage, NOT_COVERED, name, reason.message);
    } else if (!coverage->in_folder) {
        *error = reason;
        status = reading;
    } else if (vouched_for || table.kind) {
        record(coverage, MISMATCH, name, reason.message);
    } else {
        record(coverage, NOT_COVERED, name, "it is no table of results");
    }
    if (!reading && strcmp(name, STRATEGIES_FILE) == 0)
        coverage->strategies = table;
    else
        table_clear(&table);
    return status;
}

static hb_status cover_entry(Coverage *coverage, const char *folder, const char *name,
                             hb_error *error) {
    char *path = path_join(folder, name);
    if (!path)
        return OUT_OF_MEMORY(error);
    hb_status status = changeover_check(path, error);
    if (!status && path_has_extension(name, ".csv") && file_has_content(path))
        status = cover_file(coverage, path, name, error);
    else if (!status && !file_is_of_kind(path, &CERTIFICATE_KIND))
        record(coverage, is_standard_name(name) ? MISMATCH : NOT_COVERED, name,
               "it is no table of results");
    free(path);
    return status;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int strategies_first(const struct dirent **left, const struct dirent **right) {
    const int rank = (strcmp((*right)->d_name, STRATEGIES_FILE) == 0) -
                     (strcmp((*left)->d_name, STRATEGIES_FILE) == 0);
    return rank ? rank : strcmp((*left)->d_name, (*right)->d_name);
}

static hb_status cover_folder(Coverage *coverage, const char *folder, hb_error *error) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, strategies_first);
    if (count < 0)
        return FAIL(error, "cannot read %s: %s", folder, strerror(errno));
    hb_status status = HB_OK;
    for (int i = 0; i < count; i++) {
        status = status ? status : cover_entry(coverage, folder, entries[i]->d_name, error);
        free(entries[i]);
    }
    free(entries);
    return status;
}

static void print_heading(const Coverage *coverage) {
    show_line(stdout, "The game", coverage->game.message);
    if (coverage->renamed)
        show_line(stdout, "", "The certificate has other names for the symbols.");
    if (coverage->hashes_trusted && !coverage->own_game)
        show_line(stdout, "",
                  "A list is known only by its hash. To compare it with yours, give your files.");
    show_line(stdout, "The proof", coverage->statement.text);
    putchar('\n');
}

static hb_status conclude(Coverage *coverage, const char *path, hb_error *error) {
    Findings *findings = coverage->findings;
    for (int verdict = 0; verdict < VERDICTS; verdict++)
        if (fflush(findings[verdict].stream))
            return OUT_OF_MEMORY(error);
    if (coverage->described)
        print_heading(coverage);
    for (int verdict = 0; verdict < VERDICTS; verdict++)
        fputs(findings[verdict].text, stdout);
    const bool proved = findings[PROVED].count || findings[PROVED_IN_PART].count;
    if (proved)
        printf("\n%s\n", LIMITS);
    fflush(stdout);
    if (findings[MISMATCH].count)
        return DENY(error, "%s", findings[MISMATCH].first.message);
    if (proved)
        return HB_OK;
    if (!coverage->described)
        return DENY(error, "%s holds no results that a certificate of this game could cover", path);
    return DENY(error, "the certificate covers nothing in %s. It proves %s", path,
                coverage->statement.text);
}

hb_status verify_with_certificate(const GameOptions *options, const char *path,
                                  const char *certificate, hb_error *error) {
    struct stat about;
    if (stat(path, &about)) /* before a check that may take long */
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    Coverage coverage = {options, .in_folder = S_ISDIR(about.st_mode)};
    hb_status status = claim_check(certificate, &coverage.claim, error);
    Findings *const end = coverage.findings + VERDICTS;
    for (Findings *findings = coverage.findings; findings < end && !status; findings++)
        if (!(findings->stream = open_memstream(&findings->text, &findings->size)))
            status = OUT_OF_MEMORY(error);
    if (!status)
        status = coverage.in_folder ? cover_folder(&coverage, path, error)
                                    : cover_file(&coverage, path, path, error);
    status = status ? status : conclude(&coverage, path, error);
    for (Findings *findings = coverage.findings; findings < end && findings->stream; findings++) {
        fclose(findings->stream);
        free(findings->text);
    }
    claim_clear(&coverage.claim);
    table_clear(&coverage.strategies);
    game_free(coverage.own_game);
    return status;
}
