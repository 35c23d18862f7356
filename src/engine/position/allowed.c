#include "engine/position/allowed.h"

#include <stdlib.h>
#include <string.h>

/* Hard mode asks a guess for each feature of the secret that an earlier guess shared with it. The
 * replies have told which those are, so any of the position's secrets can stand for the true one.
 */
static Features hard_features(const History *history, Code secret, int length) {
    Features features = 0;
    for (; history->before; history = history->before)
        features |= features_shared(secret, history->last.guess, length);
    return features;
}

Features position_clues(const Position *position, Code secret) {
    const Game *game = position_game(position);
    return game->restriction == HARD ? hard_features(&position->history, secret, game->rules.length)
                                     : 0;
}

/* Those that the guesses of its table have not been asked for. */
static Features new_hard_features(const Position *position) {
    const int length = position_game(position)->rules.length;
    const Code secret = position_code(position, 0);
    const History *at_the_cut = &position->history;
    for (int depth = position->depth; depth > position->table->depth; depth--)
        at_the_cut = at_the_cut->before;
    return hard_features(&position->history, secret, length) &
           ~hard_features(at_the_cut, secret, length);
}

bool position_allows_all(const Position *position) {
    const Restriction restriction = position_game(position)->restriction;
    return restriction == UNRESTRICTED || position->depth == position->table->depth ||
           (restriction == HARD && !new_hard_features(position));
}

/* Salted, so that it is like no secret of a set. */
static Fingerprint clue_print(Code clue) {
    const Fingerprint print = fingerprint_of(clue);
    return (Fingerprint){print.high, scramble(print.high ^ print.low)};
}

Fingerprint history_key(const Position *position, const Symmetry *way) {
    const Game *game = position_game(position);
    const int length = game->rules.length;
    Fingerprint key = {0};
    if (game->restriction == CONSISTENT)
        for (const History *at = &position->history; at->before; at = at->before)
            key = fingerprint_add(key, clue_print(way ? symmetry_apply(way, at->last.guess, length)
                                                      : at->last.guess));
    if (game->restriction != HARD)
        return key;
    const Code secret = position_code(position, 0);
    for (Features left = hard_features(&position->history, secret, length); left;
         left &= left - 1) {
        const int feature = __builtin_ctzll(left);
        const int symbol = code_symbol(secret, feature % length);
        /* A hit names its place. A copy names none, and counts again for each further copy. */
        const int place = feature >= length ? -1 : way ? way->image[feature] : feature;
        const int name = way ? symbol_image(way, symbol) : symbol;
        key = fingerprint_add(key, clue_print(code_with(place + 1, 0) | code_with(name, 1)));
    }
    return key;
}

static int compare_columns(const void *left, const void *right) {
    return (int)*(const Column *)left - (int)*(const Column *)right;
}

int position_members(const Position *position, Column *columns) {
    int count = 0;
    bool ascending = true;
    for (int i = 0; i < position->count; i++) {
        const int column = member_column(position, i);
        if (column == NO_COLUMN)
            continue;
        ascending &= !count || (int)columns[count - 1] < column;
        columns[count++] = (Column)column;
    }
    if (!ascending)
        qsort(columns, count, sizeof *columns, compare_columns);
    return count;
}

/* Some columns of a table, and a bit for each that says whether it is still allowed. */
typedef struct {
    const ReplyTable *table;
    size_t first;
    size_t width;
    uint64_t *allowed;
} Block;

/* Bars the guesses that do not share exactly `wanted` of these features of the code. */
static void demand(Block block, Code code, Features features, int wanted) {
    const ReplyTable *table = block.table;
    const int length = table->game->rules.length;
    Demand asked;
    asked.wanted = wanted;
    for (asked.count = 0; features; features &= features - 1, asked.count++) {
        const int feature = __builtin_ctzll(features);
        const bool is_hit = feature < length;
        const int place = is_hit ? feature : feature - length;
        asked.features[asked.count].symbol = (uint8_t)code_symbol(code, place);
        asked.features[asked.count].first = (uint8_t)(is_hit ? place : 0);
        asked.features[asked.count].end = (uint8_t)(is_hit ? place + 1 : length);
        asked.features[asked.count].earlier = (uint8_t)(is_hit ? 0 : earlier_copies(code, place));
    }
    const Spelling guesses = {table->symbols + block.first, table->width, block.width};
    table->kernel->demand(&guesses, &asked, block.allowed);
}

/* Bars the guesses that would not answer `asked` as this secret does. */
static void demand_reply(Block block, Code asked, Code secret) {
    const Rules rules = block.table->game->rules;
    const Features hits = ((Features)1 << rules.length) - 1;
    const Features copies = rules.replies == REPLIES_HITS ? 0 : hits << rules.length;
    const Features shared = features_shared(asked, secret, rules.length);
    const Features some = rules.replies == REPLIES_PLACES ? shared : hits;
    const Features rest = (hits | copies) & ~some;
    demand(block, asked, some, __builtin_popcountll(shared & some));
    demand(block, asked, rest, __builtin_popcountll(shared & rest));
}

void keep_those_sharing(const ReplyTable *table, Code secret, Features features, uint64_t *alive) {
    demand((Block){table, 0, table->width, alive}, secret, features,
           __builtin_popcountll(features));
}

static int list_block(Block block, Column *columns) {
    int count = 0;
    for (size_t word = 0; word < block.width / 64; word++)
        for (uint64_t bits = block.allowed[word]; bits; bits &= bits - 1)
            columns[count++] = (Column)(block.first + 64 * word) + __builtin_ctzll(bits);
    return count;
}

int position_allowed(const Position *position, Column *columns) {
    enum { BLOCK = 8192 };
    const ReplyTable *table = position->table;
    const Restriction restriction = table->game->restriction;
    if (restriction == ONLY_POSSIBLE && !position_allows_all(position))
        return position_members(position, columns);
    const Code secret = position_code(position, 0);
    const Features features = restriction == HARD ? new_hard_features(position) : 0;
    uint64_t allowed[BLOCK / 64] = {0};
    int count = 0;
    for (size_t first = 0; first < table->width; first += BLOCK) {
        const Block block = {table, first, min_size(BLOCK, table->width - first), allowed};
        set_first_bits(allowed, min_size(BLOCK, table->columns - first));
        if (features)
            demand(block, secret, features, __builtin_popcountll(features));
        const History *history = &position->history;
        for (int depth = position->depth; restriction == CONSISTENT && depth > table->depth;
             depth--, history = history->before)
            demand_reply(block, history->last.guess, secret);
        count += list_block(block, columns + count);
    }
    return count;
}

ReplyTable *position_cut_table(Position *position, const Column *columns, int count) {
    Column *allowed = NULL;
    if (!columns && !position_allows_all(position)) {
        if (!(columns = allowed = malloc(position->table->columns * sizeof *allowed)))
            return NULL;
        count = position_allowed(position, allowed);
    }
    ReplyTable *table = table_cut(position->table, position->rows, position->count, columns, count);
    free(allowed);
    if (table) {
        table->depth = position->depth;
        position->table = table;
        position->rows = table->every_row;
    }
    return table;
}
