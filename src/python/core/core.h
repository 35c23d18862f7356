/* hitblow._core: hitblow.h in Python's terms. hitblow/_core.pyi lists what it offers.
 *
 * Whatever the library gives is held by a capsule, which frees it. Capsules refer to no Python
 * object, so there are no cycles to collect. A function that returns NULL or false has set an
 * exception. */
#pragma once

#define Py_LIMITED_API 0x030A0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "hitblow.h"

/* values.c */

bool add_errors(PyObject *module);
/* Raises the exception for that status, and returns NULL. */
PyObject *raise_error(hb_status status, const hb_error *error);

/* These free what they are given if they fail. */
PyObject *hold_game(hb_game *game);
PyObject *hold_policy(hb_policy *policy);
PyObject *hold_result(void *result);
/* Converters for the format O&. */
int as_game(PyObject *capsule, void *game);
int as_policy(PyObject *capsule, void *policy);

/* The UTF-8 of a str, which lasts as long as that does. `what` names it in a message. */
const char *text_of(PyObject *text, const char *what);

/* A list of `make(items, i)`. */
PyObject *list_of(const void *items, int count, PyObject *(*make)(const void *items, int i));
PyObject *list_of_texts(const char *const *texts); /* up to NULL */
PyObject *history_of(const hb_position *position);

/* options.c. Both fill in the options from a dict under the keywords' names, where None is the
 * default. They return an object that must outlive the options. */

PyObject *read_game_options(PyObject *keywords, hb_game_options *options);
PyObject *read_search_options(PyObject *keywords, hb_policy_options *options);

/* position.c */

typedef struct {
    PyObject_HEAD const hb_position *at;
    PyObject *owner;   /* the capsule that `at` lies in */
    PyObject *game;    /* its capsule */
    PyObject *secrets; /* NULL until they are asked for */
} Position;

bool add_position_type(PyObject *module);
/* Takes over `at`, and is of the type and the game of `kin`. */
PyObject *position_like(const Position *kin, hb_position *at);
PyObject *start(PyObject *module, PyObject *arguments);
int as_position(PyObject *object, void *position);

/* search.c */

PyObject *find_policy(PyObject *module, PyObject *arguments);
PyObject *rank(PyObject *module, PyObject *arguments);
PyObject *analyze(PyObject *module, PyObject *arguments);
PyObject *review(PyObject *module, PyObject *arguments);

/* rows.c: dicts under the tables' column names. */

PyObject *policy_row(const hb_policy *policy);
PyObject *policy_plays(const hb_policy *policy);
PyObject *ranking_rows(const hb_ranking *ranking);
PyObject *follow_up_rows(const hb_ranking *ranking);
PyObject *strategy_rows(const hb_ranking *ranking);
PyObject *review_rows(const hb_review *review);
