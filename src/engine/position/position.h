/* A position: the secrets that are still possible, and the guesses that are still allowed. The
 * search, the heuristics and the certificate writer all work on these. */
#pragma once

#include "engine/position/reply_table.h"

/* The queries that lead to a position, the last first. The start of the game has NO_CODE. */
typedef struct History {
    Step last;
    const struct History *before;
} History;

typedef struct {
    const ReplyTable *table; /* has all its secrets and allowed guesses, and perhaps others */
    const Row *rows;         /* ascending */
    int count;
    int depth;       /* the queries made so far */
    Fingerprint key; /* of its secrets, and of its history as far as that bars guesses */
    Total weight;
    History history;
    Reach reach; /* of these secrets or of any set that holds them */
} Position;

/* All of a game's table. */
Position position_at_start(const ReplyTable *table);

/* The position after more queries, of any codes; its count is 0 if no secret fits. It needs only
 * the table of `from` to outlive it. NULL if out of memory. Free it with `free`. */
Position *position_follow(const Position *from, const Step *steps, int count);

/* Some of its rows, which ascend and must outlive the result, after the same queries. */
Position position_subset(const Position *position, const Row *rows, int count);

/* Writes its `depth` queries, the first first. */
void position_steps(const Position *position, Step *steps);

static inline const Game *position_game(const Position *position) {
    return position->table->game;
}

static inline int position_secret(const Position *position, int member) {
    return position->table->secret_of[position->rows[member]];
}

static inline Code position_code(const Position *position, int member) {
    return table_secret(position->table, position->rows[member]);
}

/* The column of the guess that is this secret, or NO_COLUMN. Such a guess is always allowed. */
static inline int member_column(const Position *position, int member) {
    return position->table->own_column[position->rows[member]];
}

/* Writes its secrets, in ascending order. */
void position_secrets(const Position *position, SecretIndex *secrets);

bool position_is_over(const Position *position);

/* `buffer` has two bytes for each secret. */
static inline Replies position_replies(const Position *position, int column, uint8_t *buffer) {
    return table_replies(position->table, position->rows, position->count, column, buffer);
}

/* Whether the guess splits the position, or hits its only secret. */
bool column_tells(const Position *position, int column);

/* The parts of a guess. They point to the position, which must outlive them. */

/* Where a secret goes. */
typedef struct {
    Reply reply;
    Row rank; /* in its part */
} Placing;

/* By the numbers of their replies. Their rows go in `rows`, which has space for the position's, as
 * has `spare`. Returns their number. */
int position_split(const Position *position, int column, Placing *spare, Row *rows,
                   Position *parts);

typedef struct {
    Position *parts; /* in the order of tables; NULL if out of memory. Free them with `free` */
    int count;
} Split;

Split split_create(const Position *position, int guess);
