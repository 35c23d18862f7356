/* The inside of the public interface. */
#pragma once

#include "engine/policy/tree.h"
#include "files/lists/game_options.h"
#include "files/run/run.h"

#pragma GCC visibility push(hidden)

/* Everything that a caller gets is a result: some blocks of memory that are freed together, once
 * the caller and every result that leans on it have let go. All return NULL if out of memory. */

/* Zeroed. Unless they are NULL, it holds on to `leans_on`, and calls `clear` before it goes. */
void *result_create(size_t size, const void *leans_on, void (*clear)(void *result));
/* What these give lasts as long as the result. After any has failed, `result_hand_over` fails. */
void *result_add(void *result, size_t count, size_t size);
const char *result_text(void *result, const char *text);
const char *result_code(void *result, const Game *game, Code code); /* NULL for NO_CODE */
void *result_adopt(void *result, void *block); /* from malloc, which may have given NULL */

/* It keeps the notes in the result, for `hb_notes`. */
Listener result_listener(void *result);

/* Returns the result if it is whole and `*status` is HB_OK. Otherwise frees it. Takes NULL. */
void *result_hand_over(void *result, hb_status *status, hb_error *error);

#define SECONDS_BETWEEN_REPORTS 0.05

/* A run that keeps its cache from one call to the next. */
typedef struct Session Session;
void session_free(Session *session);

struct hb_game {
    Game *game;
    hb_description description;
    ReplyTable *table;      /* of the positions that callers hold */
    Session *_Atomic *idle; /* holds NULL while a call has the session */
};

struct hb_position {
    const hb_game *game;
    const Position *at;
    const char *secret; /* once the game is over */
    /* In a policy, whose positions are in the order of its nodes. */
    const TreeNode *node;
    const char *guess;
};

struct hb_policy {
    const hb_game *game;
    PolicyResult result;
    Summary row; /* only for what was asked; zero for a policy that was loaded */
    const char *first;
    PolicyTree tree;
    hb_position *positions;
    const hb_position **ends; /* by play */
};

/* A game is made in three steps: an empty one, then its `game` by these options, then the rest. */
hb_game *game_begin(void);
hb_status game_read_options(hb_game *game, const hb_game_options *given, GameOptions *options,
                            hb_error *error);
hb_game *game_hand_over(hb_game *game, hb_status *status, hb_error *error);

/* So is a policy, whose `result` is filled in between. This is for one of the whole game. */
hb_policy *policy_begin(const hb_game *game);
hb_policy *policy_hand_over(hb_policy *policy, hb_status *status, hb_error *error);

/* `result` keeps its texts. */
hb_position position_for_caller(void *result, const hb_game *game, const Position *at);

/* Reads a guess, and checks that the position allows it. */
hb_status position_read_guess(const Position *position, const char *text, Code *guess,
                              hb_error *error);

/* The options `first` and `then`. Clear them whatever the status. */
hb_status position_read_forced(const Position *position, const hb_policy_options *options,
                               Forced *forced, hb_error *error);

/* Up to a NULL. Takes NULL. */
static inline int count_texts(const char *const *texts) {
    int count = 0;
    while (texts && texts[count])
        count++;
    return count;
}

/* The position's history. The caller frees `steps->items`. */
hb_status position_history(const Position *position, Steps *steps, hb_error *error);

/* Asks the game's analyser something, under the caller's options. */
typedef hb_status Asker(Analyser *analyser, void *context, hb_error *error);
hb_status session_ask(const hb_game *game, const hb_policy_options *options, Asker *ask,
                      void *context, hb_error *error);

#pragma GCC visibility pop
