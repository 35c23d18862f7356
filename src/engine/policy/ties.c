/* The guesses that a heuristic likes best at one position. */
#include <stdlib.h>
#include <string.h>

#include "engine/policy/heuristic.h"
#include "engine/policy/shortlist.h"
#include "engine/position/allowed.h"
#include "engine/position/classes.h"

enum {
    /* From this many secrets on, sorting the guesses into classes costs less than rating them. */
    CLASSED_SIZE = 1024,
    SAMPLE_SIZE = 99,
    SAMPLE_SYMBOLS = 9,
};

/* A position, on a table of just the guesses to rate. */
typedef struct {
    const Heuristic *heuristic;
    Position position;
    ReplyTable *table; /* NULL if that is the game's */
    Classes classes;   /* unless there are none, each column stands for one */
    Cost *costs;       /* by column */
    hb_status status;
} Ratings;

static int sample_columns(const ReplyTable *table, Column *columns) {
    int count = 0;
    for (int column = 0; count < SAMPLE_SIZE; column++) {
        bool in_range = true;
        for (int place = 0; place < table->game->rules.length; place++)
            in_range &= code_symbol(table_guess(table, column), place) < SAMPLE_SYMBOLS;
        columns[count] = (Column)column;
        count += in_range;
    }
    return count;
}

/* Chooses the guesses to rate. Guesses that are alike by a symmetry of the position have parts
 * of the same sizes, so in a large position one of each class will do. False if out of memory. */
static bool select_guesses(Ratings *ratings, bool only_members) {
    Position *position = &ratings->position;
    const bool sampled = ratings->heuristic->rating->strategy == SAMPLED_MINIMAX;
    const bool classed = !only_members && position->count >= CLASSED_SIZE;
    if (!sampled && !only_members && !classed)
        return position_allows_all(position) ||
               (ratings->table = position_cut_table(position, NULL, 0));
    Column *columns = malloc(position->table->columns * sizeof *columns);
    if (columns && (!classed || classes_find(ratings->heuristic->symmetries, position,
                                             (WantedGuesses){0}, &ratings->classes))) {
        for (int i = 0; i < ratings->classes.count; i++)
            columns[i] = (Column)ratings->classes.items[i].guess;
        const int count = classed   ? ratings->classes.count
                          : sampled ? sample_columns(position->table, columns)
                                    : position_members(position, columns);
        ratings->table = position_cut_table(position, columns, count);
    }
    free(columns);
    return ratings->table;
}

/* The same from a shortlist. False too once the stop is due, which the status then tells. */
static bool select_shortlist(Ratings *ratings, int threads) {
    Shortlist list;
    ratings->status = shortlist_draw(ratings->heuristic, &ratings->position, threads, &list);
    if (!ratings->status)
        ratings->table =
            position_cut_table(&ratings->position, list.count ? list.columns : NULL, list.count);
    free(list.columns);
    return ratings->table;
}

/* A shortlist has fewer good guesses to choose from, and this makes up for much of that. */
static void favour_hits(Ratings *ratings) {
    const Position *position = &ratings->position;
    for (int i = 0; i < position->count; i++)
        if (member_column(position, i) != NO_COLUMN)
            ratings->costs[member_column(position, i)] -=
                rating_of_hit(ratings->heuristic->rating, position, i);
}

/* Rates the guesses in turn until one leaves each secret alone, and returns that or NO_COLUMN. */
static int rate_until_perfect(Ratings *ratings) {
    const ReplyTable *table = ratings->position.table;
    const Cost perfect = rating_of_perfect(ratings->heuristic->rating, &ratings->position);
    for (int block = 0, column = 0; block < block_count(table) && !ratings->status; block++) {
        if (stop_is_due(&ratings->heuristic->stop))
            ratings->status = HB_TIMEOUT;
        else if (!rate_block(ratings->heuristic->rating, &ratings->position, block,
                             ratings->costs + column))
            ratings->status = HB_ERROR;
        const int end = ratings->status ? column : column + block_size(table, block);
        for (const Cost *costs = ratings->costs; column < end; column++)
            if (costs[column] == perfect)
                return column;
    }
    return NO_COLUMN;
}

static void list_cheapest(const Ratings *ratings, CodeList *ties) {
    const Position *position = &ratings->position;
    const Rating *rating = ratings->heuristic->rating;
    const Classes *classes = &ratings->classes;
    Cost limit = ratings->costs[0];
    /* A new least is rare. A predicted branch lets the comparisons overlap, where a conditional
     * move would make each wait for the last. */
    for (int column = 1; column < position->table->columns; column++)
        if (__builtin_expect_with_probability(ratings->costs[column] < limit, false, 0.999))
            limit = ratings->costs[column];
    limit += rating_tolerance(rating, position);
    for (int column = 0; column < position->table->columns; column++) {
        /* Where weights are 0, a guess that tells nothing can tie, and would be played for ever. */
        if (ratings->costs[column] > limit || (rating->weighs && !column_tells(position, column)))
            continue;
        if (!classes->count)
            ties->codes[ties->count++] = table_guess(position->table, column);
        for (int i = 0; classes->count && i < classes->items[column].count; i++)
            ties->codes[ties->count++] =
                position_game(position)
                    ->guesses[classes->members[classes->items[column].first + i]];
    }
}

/* False if out of memory. */
static bool prefer_possible(const Position *position, CodeList *ties) {
    Code *secrets = malloc(position->count * sizeof *secrets);
    if (!secrets)
        return false;
    for (int i = 0; i < position->count; i++)
        secrets[i] = position_code(position, i);
    if (position->table->weights)
        qsort(secrets, position->count, sizeof *secrets, code_compare);
    int possible = 0;
    for (int i = 0; i < ties->count; i++)
        if (code_find(secrets, position->count, ties->codes[i]) >= 0)
            ties->codes[possible++] = ties->codes[i];
    ties->count = possible ? possible : ties->count;
    free(secrets);
    return true;
}

static hb_status find_ties(Ratings *ratings, bool only_members, int threads, CodeList *ties) {
    const Position *position = &ratings->position;
    const Rating *rating = ratings->heuristic->rating;
    const bool shortlisted = ratings->heuristic->effort && !only_members;
    if (!(shortlisted ? select_shortlist(ratings, threads) : select_guesses(ratings, only_members)))
        return ratings->status ? ratings->status : HB_ERROR;
    const int columns = position->table->columns;
    ratings->costs = malloc(columns * sizeof(Cost));
    *ties = (CodeList){malloc((max_int(columns, ratings->classes.member_count) + 1) * sizeof(Code)),
                       0, ties->length};
    if (!ratings->costs || !ties->codes)
        return HB_ERROR;
    /* A perfect guess leaves each secret a part of its own. If parts are counted and no
     * possible secret is perfect, all perfect guesses cost the same, so the first will do. */
    int perfect = NO_COLUMN;
    if (!rating->weighs && !only_members && position->count <= position->reach.branches + 1)
        perfect = rate_until_perfect(ratings);
    else
        ratings->status =
            rate_columns(rating, position, threads, &ratings->heuristic->stop, ratings->costs);
    if (ratings->status)
        return ratings->status;
    if (shortlisted && perfect == NO_COLUMN)
        favour_hits(ratings);
    if (perfect != NO_COLUMN)
        ties->codes[ties->count++] = table_guess(position->table, perfect);
    else
        list_cheapest(ratings, ties);
    return rating->strategy == SAMPLED_MINIMAX || prefer_possible(position, ties) ? HB_OK
                                                                                  : HB_ERROR;
}

static bool is_perfect(const Position *position, int column) {
    uint64_t seen[MAX_REPLIES / 64 + 1];
    memset(seen, 0, (reply_win(position_game(position)->rules) / 64 + 1) * sizeof *seen);
    for (int i = 0; i < position->count; i++) {
        const Reply reply = score(table_guess(position->table, column), position_code(position, i),
                                  position_game(position)->rules);
        if (seen[reply / 64] >> reply % 64 & 1)
            return false;
        seen[reply / 64] |= UINT64_C(1) << reply % 64;
    }
    return true;
}

static Code perfect_member(const Heuristic *heuristic, const Position *position) {
    /* These are scored one at a time, so beyond a few a shortlist finds one sooner. */
    enum { TRIED_BEFORE_SHORTLIST = 6 };
    const int tried =
        min_int(position->count, heuristic->effort ? TRIED_BEFORE_SHORTLIST : MAX_CODES);
    for (int i = 0; i < tried && position->count <= position->reach.branches + 1; i++)
        if (member_column(position, i) != NO_COLUMN &&
            is_perfect(position, member_column(position, i)))
            return position_code(position, i);
    return NO_CODE;
}

static Code lowest_secret(const Position *position) {
    Code lowest = NO_CODE;
    for (int i = 0; i < position->count; i++)
        lowest = position_code(position, i) < lowest ? position_code(position, i) : lowest;
    return lowest;
}

static hb_status only_tie(Code guess, CodeList *ties) {
    if (!(ties->codes = malloc(sizeof guess)))
        return HB_ERROR;
    ties->codes[ties->count++] = guess;
    return HB_OK;
}

hb_status heuristic_ties(const Heuristic *heuristic, const Position *position, int threads,
                         CodeList *ties) {
    const Strategy strategy = heuristic->rating->strategy;
    *ties = (CodeList){.length = position_game(position)->rules.length};
    if (stop_is_due(&heuristic->stop))
        return HB_TIMEOUT;
    if (strategy == FIRST_POSSIBLE || position->count == 1)
        return only_tie(lowest_secret(position), ties);
    /* A possible secret that leaves each secret a part of its own is best by every rule, which
     * settles most positions without a look at the other guesses. Under weights, other possible
     * secrets may tie with it. */
    const Code perfect =
        strategy == SAMPLED_MINIMAX ? NO_CODE : perfect_member(heuristic, position);
    if (perfect != NO_CODE && !position->table->weights)
        return only_tie(perfect, ties);
    Ratings ratings = {.heuristic = heuristic, .position = *position};
    const hb_status status = find_ties(&ratings, perfect != NO_CODE, threads, ties);
    table_free(ratings.table);
    classes_clear(&ratings.classes);
    free(ratings.costs);
    Code *fitted = ties->count ? realloc(ties->codes, ties->count * sizeof(Code)) : NULL;
    ties->codes = fitted ? fitted : ties->codes;
    return status;
}
