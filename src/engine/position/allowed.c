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

/* Some columns of a table, and a byte for each that says whether it is still allowed. */
enum { BLOCK = 1024 };
typedef struct {
    const ReplyTable *table;
    size_t first;
    size_t width;
    uint8_t allowed[BLOCK];
} Block;

/* Bars the guesses that do not share exactly `wanted` of these features of the code. */
static void demand(Block *block, Code code, Features features, int wanted) {
    const ReplyTable *table = block->table;
    const int length = table->game->rules.length;
    const size_t width = block->width;
    uint8_t shared[BLOCK];
    uint8_t copies[BLOCK];
    memset(shared, 0, width);
    for (; features; features &= features - 1) {
        const int feature = __builtin_ctzll(features);
        const bool is_hit = feature < length;
        const uint8_t symbol = (uint8_t)code_symbol(code, feature % length);
        const uint8_t earlier = is_hit ? 0 : (uint8_t)earlier_copies(code, feature - length);
        memset(copies, 0, width);
        for (int place = is_hit ? feature : 0; place < (is_hit ? feature + 1 : length); place++) {
            const uint8_t *symbols = table->symbols + place * table->width + block->first;
            for (size_t i = 0; i < width; i++)
                copies[i] = (uint8_t)(copies[i] + (symbols[i] == symbol));
        }
        for (size_t i = 0; i < width; i++)
            shared[i] = (uint8_t)(shared[i] + (copies[i] > earlier));
    }
    for (size_t i = 0; i < width; i++)
        block->allowed[i] &= shared[i] == (uint8_t)wanted;
}

/* Bars the guesses that would not answer `asked` as this secret does. */
static void demand_reply(Block *block, Code asked, Code secret) {
    const Rules rules = block->table->game->rules;
    const Features hits = ((Features)1 << rules.length) - 1;
    const Features copies = rules.replies == REPLIES_HITS ? 0 : hits << rules.length;
    const Features shared = features_shared(asked, secret, rules.length);
    const Features some = rules.replies == REPLIES_PLACES ? shared : hits;
    const Features rest = (hits | copies) & ~some;
    demand(block, asked, some, __builtin_popcountll(shared & some));
    demand(block, asked, rest, __builtin_popcountll(shared & rest));
}

void table_guesses_sharing(const ReplyTable *table, Code secret, Features features,
                           uint64_t *bits) {
    Block block;
    block.table = table;
    for (block.first = 0; block.first < table->width; block.first += BLOCK) {
        block.width = min_size(BLOCK, table->width - block.first);
        memset(block.allowed, true, block.width);
        demand(&block, secret, features, __builtin_popcountll(features));
        for (size_t start = 0; start < block.width; start += sizeof(uint64_t)) {
            uint64_t bytes = 0;
            memcpy(&bytes, block.allowed + start, sizeof bytes);
            /* The product gathers the low bit of each byte in the top one. */
            ((uint8_t *)bits)[(block.first + start) / 8] =
                (uint8_t)(bytes * UINT64_C(0x0102040810204080) >> 56);
        }
    }
}

static int list_block(const Block *block, Column *columns) {
    const size_t end = min_size(block->width, block->table->columns - block->first);
    int count = 0;
    for (size_t start = 0; start < end; start += sizeof(uint64_t)) {
        uint64_t any = 0;
        memcpy(&any, block->allowed + start, sizeof any);
        for (size_t i = start; any && i < min_size(start + sizeof any, end); i++) {
            columns[count] = (Column)(block->first + i);
            count += block->allowed[i];
        }
    }
    return count;
}

int position_allowed(const Position *position, Column *columns) {
    const ReplyTable *table = position->table;
    const Restriction restriction = table->game->restriction;
    if (restriction == ONLY_POSSIBLE && !position_allows_all(position))
        return position_members(position, columns);
    const Code secret = position_code(position, 0);
    const Features features = restriction == HARD ? new_hard_features(position) : 0;
    Block block;
    block.table = table;
    int count = 0;
    for (block.first = 0; block.first < table->width; block.first += BLOCK) {
        block.width = min_size(BLOCK, table->width - block.first);
        memset(block.allowed, true, block.width);
        if (features)
            demand(&block, secret, features, __builtin_popcountll(features));
        const History *history = &position->history;
        for (int depth = position->depth; restriction == CONSISTENT && depth > table->depth;
             depth--, history = history->before)
            demand_reply(&block, history->last.guess, secret);
        count += list_block(&block, columns + count);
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
