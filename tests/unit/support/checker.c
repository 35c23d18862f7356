#include "checker.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

/* The checker leaves by `exit`, and never frees. */
static jmp_buf way_out;
static int exit_status;
static void **blocks;

_Noreturn static void leave(int status) {
    exit_status = status;
    longjmp(way_out, 1);
}

static void *chained_calloc(size_t count, size_t size) {
    void **block = calloc(1, 2 * sizeof *block + count * size);
    if (!block)
        return NULL;
    *block = blocks;
    blocks = block;
    return block + 2;
}

int checker_main(int argc, char **argv);
#undef _OPENMP /* longjmp must not leave a parallel region */
#define main checker_main
#define exit leave
#define calloc chained_calloc
#include "check/check.c" /* NOLINT(bugprone-suspicious-include) */
#undef calloc

static void believe(Verdict *verdict, Set set, int opening, int cap, Total least, Total most) {
    uint32_t bits = 0;
    for (int i = 0; i < set.size; i++)
        bits |= 1U << set.members[i];
    if (!(verdict->belief_count % 64))
        verdict->beliefs =
            reallocarray(verdict->beliefs, verdict->belief_count + 64, sizeof(Belief));
    if (!verdict->beliefs)
        abort();
    if (cap < 0 || set.asked_count > BELIEF_ASKED)
        return;
    Belief *belief = &verdict->beliefs[verdict->belief_count++];
    *belief = (Belief){
        bits, opening, cap, (long long)least, (long long)most, .asked_count = set.asked_count};
    memcpy(belief->asked, set.asked, set.asked_count * sizeof *set.asked);
}

static long long figure_after(const char *text, const char *words, long long otherwise) {
    const char *found = strstr(text, words);
    return found ? strtoll(found + strlen(words), NULL, 10) : otherwise;
}

static int guess_after(const char *text, const char *words) {
    const char *said = strstr(text, words);
    for (int guess = 0; said && guess < game.guesses.count; guess++) {
        const char *name = game.guesses.at[guess].text;
        const char *start = said + strlen(words);
        if (strncmp(start, name, strlen(name)) == 0 && strchr(", \n", start[strlen(name)]))
            return guess;
    }
    return ANY_OPENING;
}

/* From the words that a reader gets. */
static void believe_statement(Verdict *verdict, const char *statement) {
    const int first = guess_after(statement, "opening with ");
    const Set all = proof.everything;
    const int cap = (int)figure_after(statement, ", within ", NO_CAP);
    const char *proved = strstr(statement, "\nproved: ");
    const int worst = (int)figure_after(proved, "worst ", -1);
    const long long total = figure_after(proved, "total ", -1);
    if (game.counts_late) {
        /* Without a cap, any that is high enough will do, with as many spare as make up the words.
         */
        const int within = (int)figure_after(proved, "within ", -1);
        const Total late = game.weight - figure_after(proved, "found ", -1);
        const int highest = game.spare ? within + game.spare : NO_CAP;
        believe(verdict, all, first, cap < highest ? cap : highest, late, late);
        return;
    }
    if (worst < 0) {
        believe(verdict, all, first, (int)figure_after(proved, "within ", NO_CAP), NONE, NONE);
        return;
    }
    const bool average = strstr(statement, "optimal-average");
    believe(verdict, all, first, worst - 1, average ? (Total)total + 1 : NONE, NONE);
    believe(verdict, all, first, worst, total < 0 ? 0 : total, total < 0 ? NONE - 1 : (Total)total);
    believe(verdict, all, first, cap, average ? total : 0, total < 0 ? NONE - 1 : (Total)total);
}

static void believe_conclusion(Verdict *verdict) {
    const char *statement = strstr(verdict->out, "\nstatement: ");
    if (!statement || strstr(statement, " openings\n"))
        return;
    int at = verdict->belief_count;
    for (believe_statement(verdict, statement); at < verdict->belief_count; at++) {
        Belief *belief = &verdict->beliefs[at];
        const char *rest = strchr(statement, ')') ? strchr(statement, ')') : statement;
        for (; (rest = strstr(rest, ", then ")) && belief->then_count < BELIEF_ASKED; rest++)
            belief->then[belief->then_count++] = guess_after(rest, ", then ");
    }
}

static void note_beliefs(Verdict *verdict) {
    verdict->must_hit = game.must_hit;
    verdict->only_possible = game.only_possible;
    verdict->consistent = game.restriction == CONSISTENT;
    verdict->hard = game.restriction == HARD;
    verdict->counts_late = game.counts_late;
    verdict->spare = game.spare;
    verdict->rule = game.rule;
    verdict->length = game.length;
    verdict->secret_count = game.secrets.count;
    verdict->guess_count = game.guesses.count;
    for (int secret = 0; secret < game.secrets.count; secret++) {
        verdict->secrets[secret] = game.secrets.at[secret].code;
        verdict->weights[secret] = (long long)game.secrets.at[secret].weight;
    }
    for (int guess = 0; guess < game.guesses.count; guess++) {
        verdict->guesses[guess] = game.guesses.at[guess].code;
        const Opening *row = &proof.openings[guess];
        if (!row->worst)
            continue;
        believe(verdict, proof.everything, row->guess, row->worst - 1, NONE, NONE);
        believe(verdict, proof.everything, row->guess, row->worst, row->total, row->total);
        believe(verdict, proof.everything, row->guess, NO_CAP, row->min_total, row->min_total);
    }
    for (size_t list = 0; list < proof.list_count; list++)
        for (const Fact *fact = proof.facts[list]; fact; fact = fact->next)
            believe(verdict, fact->set, ANY_OPENING, fact->cap,
                    fact->side == AT_LEAST ? fact->total : 0,
                    fact->side == AT_MOST ? fact->total : NONE);
    believe_conclusion(verdict);
}

static void run_checker(bool table) {
    char *arguments[] = {"hitblow-check", "-", "--table"};
    if (!setjmp(way_out))
        exit_status = checker_main(2 + table, arguments);
}

Verdict check_text(const char *text, size_t size, bool table) {
    Verdict verdict = {0};
    size_t sizes[2];
    FILE *const streams[] = {stdin, stdout, stderr};
    stdin = size ? fmemopen((char *)text, size, "r") : fopen("/dev/null", "r");
    stdout = open_memstream(&verdict.out, &sizes[0]);
    stderr = open_memstream(&verdict.errors, &sizes[1]);
    if (!stdin || !stdout || !stderr)
        abort();
    run_checker(table);
    fclose(stdin);
    fclose(stdout);
    fclose(stderr);
    stdin = streams[0];
    stdout = streams[1];
    stderr = streams[2];

    verdict.status = exit_status;
    if (proof.openings && game.secrets.count <= BELIEF_SECRETS &&
        game.guesses.count <= BELIEF_GUESSES)
        note_beliefs(&verdict);
    for (void **next; blocks; blocks = next) {
        next = *blocks;
        free(blocks);
    }
    memset(&input, 0, sizeof input);
    memset(&game, 0, sizeof game);
    memset(&proof, 0, sizeof proof);
    return verdict;
}

void verdict_clear(Verdict *verdict) {
    free(verdict->out);
    free(verdict->errors);
    free(verdict->beliefs);
}
