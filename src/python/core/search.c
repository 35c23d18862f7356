/* The calls that search. They let go of the GIL, and take it back only to report and to look for
 * signals. The library calls back on the caller's thread, so an exception that is raised there can
 * cancel the search and simply stay set until it has ended. */
#include "python/core/core.h"

typedef struct {
    hb_policy_options options;
    PyObject *kept;
    Position *from;
    PyObject *progress, *choose; /* may be None */
    PyObject *guess;             /* the last that was chosen, which the library is still reading */
    PyThreadState *released;
    hb_error error;
} Search;

static bool goes_on(const Search *search, const hb_progress *report) {
    if (PyErr_CheckSignals())
        return false;
    if (search->progress == Py_None)
        return true;
    PyObject *answer = PyObject_CallFunction(search->progress, "sdLL", report->stage,
                                             report->fraction, report->best, report->bound);
    const bool wanted = answer && answer != Py_False;
    Py_XDECREF(answer);
    return wanted;
}

static bool report_progress(const hb_progress *report, void *context) {
    Search *search = context;
    if (!search->released)
        return goes_on(search, report);
    PyEval_RestoreThread(search->released);
    const bool wanted = goes_on(search, report);
    search->released = PyEval_SaveThread();
    return wanted;
}

/* The function may keep its position, so it gets a copy. */
static const char *ask_function(const hb_position *position, void *context) {
    Search *search = context;
    hb_position *copy = NULL;
    hb_error error;
    Py_CLEAR(search->guess);
    PyObject *given = hb_position_follow(position, NULL, &copy, &error)
                          ? raise_error(HB_ERROR, &error)
                          : position_like(search->from, copy);
    search->guess = given ? PyObject_CallFunctionObjArgs(search->choose, given, NULL) : NULL;
    Py_XDECREF(given);
    return search->guess ? text_of(search->guess, "the guess that the function returns") : NULL;
}

/* A function in Python needs the GIL all the time, so then it is kept. */
static bool begin(Search *search, PyObject *keywords) {
    if (!(search->kept = read_search_options(keywords, &search->options)))
        return false;
    search->options.context = search;
    search->options.progress = report_progress;
    if (search->choose && search->choose != Py_None)
        search->options.choose = ask_function;
    else
        search->released = PyEval_SaveThread();
    return true;
}

/* Whether it has a result to hand over. */
static bool end(Search *search, hb_status status, const void *result) {
    if (search->released)
        PyEval_RestoreThread(search->released);
    Py_DECREF(search->kept);
    Py_XDECREF(search->guess);
    if (!result && !PyErr_Occurred())
        raise_error(status, &search->error);
    return !PyErr_Occurred();
}

PyObject *find_policy(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Search search = {0};
    PyObject *keywords = NULL;
    const hb_game *game = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O!OO", as_position, &search.from, &PyDict_Type, &keywords,
                          &search.progress, &search.choose) ||
        !as_game(search.from->game, &game) || !begin(&search, keywords))
        return NULL;
    search.options.from = search.from->at;
    hb_policy *policy = NULL;
    const hb_status status = hb_policy_find(game, &search.options, &policy, &search.error);
    if (end(&search, status, policy))
        return hold_policy(policy);
    hb_policy_free(policy);
    return NULL;
}

PyObject *rank(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Search search = {0};
    PyObject *keywords = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O!O", as_position, &search.from, &PyDict_Type, &keywords,
                          &search.progress) ||
        !begin(&search, keywords))
        return NULL;
    hb_ranking *ranking = NULL;
    const hb_status status =
        hb_position_rank(search.from->at, &search.options, &ranking, &search.error);
    PyObject *rows = end(&search, status, ranking) ? ranking_rows(ranking) : NULL;
    hb_free(ranking);
    return rows;
}

PyObject *analyze(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Search search = {0};
    PyObject *keywords = NULL;
    const hb_game *game = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O!O", as_game, &game, &PyDict_Type, &keywords,
                          &search.progress) ||
        !begin(&search, keywords))
        return NULL;
    hb_ranking *ranking = NULL;
    const hb_status status = hb_game_analyze(game, &search.options, &ranking, &search.error);
    PyObject *openings = end(&search, status, ranking) ? ranking_rows(ranking) : NULL;
    PyObject *follow_ups = openings ? follow_up_rows(ranking) : NULL;
    PyObject *strategies = follow_ups ? strategy_rows(ranking) : NULL;
    hb_free(ranking);
    return Py_BuildValue("NNN", openings, follow_ups, strategies);
}

PyObject *review(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Search search = {0};
    PyObject *keywords = NULL;
    const hb_policy *policy = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O!O", as_policy, &policy, &PyDict_Type, &keywords,
                          &search.progress) ||
        !begin(&search, keywords))
        return NULL;
    hb_review *found = NULL;
    const hb_status status = hb_policy_review(policy, &search.options, &found, &search.error);
    PyObject *rows = end(&search, status, found) ? review_rows(found) : NULL;
    hb_free(found);
    return rows;
}
