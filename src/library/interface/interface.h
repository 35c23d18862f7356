/* What lies behind the types of hitblow.h. This folder turns the door's requests and rows into
 * those types, and is all that the shared library exports. */
#pragma once

#include "engine/policy/tree.h"
#include "files/lists/listener.h"
#include "files/output/memory_output.h"
#include "files/output/output.h"
#include "files/tables/file_kinds.h"
#include "library/request.h"
#include "library/result.h"

#pragma GCC visibility push(hidden)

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
    Rows rows; /* only its own, borrowed from the call that it leans on */
    hb_figures figures;
    PolicyTree tree;
    hb_position *positions;
    const hb_position **ends; /* by play */
};

/* A request with its rows. It is a result, on which everything that shows those rows leans. */
typedef struct {
    const hb_game *game;
    Request request;
    Rows rows;
} Call;

/* With no request yet. `leans_on` is the game, or a result that leans on it. */
Call *call_create(const hb_game *game, const void *leans_on);

/* Reads the request about the game from `from` on, which may be NULL, and answers it. `*call` is
 * NULL unless its rows are ready. */
hb_status call_make(Purpose purpose, const hb_game *game, const hb_position *from,
                    const hb_policy *reviewed, const hb_policy_options *options, Call **call,
                    hb_error *error);

/* These two answer the call's request: by the game's analyser, or by `options->choose`. */
hb_status session_answer(Call *call, const hb_policy_options *options, hb_error *error);
hb_status function_answer(Call *call, const hb_policy_options *options, hb_error *error);

/* The policy of one of the call's strategies. NULL, with `*status` set, after a failure. */
hb_policy *policy_of_call(const Call *call, int strategy, hb_status *status, hb_error *error);

/* The plays of a policy, unless it starts from a later position. `verb` completes "can be". */
hb_status policy_from_the_start(const hb_policy *policy, const char *verb, const Policy **plays,
                                hb_error *error);

/* Closes the output, which was written with this `status`, and makes its text a result. */
hb_status text_hand_over(MemoryOutput *memory, hb_status status, char **text, hb_error *error);

/* A game is made in two steps, between which its `game` is filled in. */
hb_game *game_begin(void);
hb_game *game_hand_over(hb_game *game, hb_status *status, hb_error *error);

/* It keeps the notes in the result, for `hb_notes`. */
Listener result_listener(void *result);

/* Without `force`, it replaces only an empty file or one of that kind. */
hb_status output_open_sparing(OutputGroup *group, const char *path, const FileKind *kind,
                              bool force, Output *output, hb_error *error);

/* `result` keeps its texts. */
hb_position position_for_caller(void *result, const hb_game *game, const Position *at);

/* Reads a guess, and checks that the position allows it. */
hb_status position_read_guess(const Position *position, const char *text, Code *guess,
                              hb_error *error);

#pragma GCC visibility pop
