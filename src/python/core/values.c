/* Errors, capsules, texts and lists. */
#include "python/core/core.h"

#include <string.h>

static PyObject *errors[HB_TIMEOUT + 1]; /* by status */

static bool add_error(PyObject *module, hb_status status, const char *name, const char *doc,
                      PyObject *bases) {
    errors[status] = bases ? PyErr_NewExceptionWithDoc(name, doc, bases, NULL) : NULL;
    Py_XDECREF(bases);
    return PyModule_AddObjectRef(module, strchr(name, '.') + 1, errors[status]) == 0;
}

bool add_errors(PyObject *module) {
    return add_error(module, HB_ERROR, "hitblow.Error",
                     "Bad input, a limit passed, or too little memory.",
                     PyTuple_Pack(1, PyExc_ValueError)) &&
           add_error(module, HB_NO, "hitblow.Impossible",
                     "No policy keeps to max_depth, no secret fits, or a loaded policy is false.",
                     PyTuple_Pack(1, errors[HB_ERROR])) &&
           add_error(module, HB_TIMEOUT, "hitblow.Unfinished",
                     "A search was cut short before it had anything to give.",
                     PyTuple_Pack(2, errors[HB_ERROR], PyExc_TimeoutError));
}

/* Messages and notes quote files, and may be cut within a character. */
static PyObject *decode(const char *text) {
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "backslashreplace");
}

PyObject *raise_error(hb_status status, const hb_error *error) {
    PyObject *message = decode(error->message);
    if (message)
        PyErr_SetObject(errors[status], message);
    Py_XDECREF(message);
    return NULL;
}

static const char GAME[] = "hitblow game";
static const char POLICY[] = "hitblow policy";

static void release(void *held, const char *kind) {
    if (kind == GAME)
        hb_game_free(held);
    else if (kind == POLICY)
        hb_policy_free(held);
    else
        hb_free(held);
}

static void release_capsule(PyObject *capsule) {
    const char *kind = PyCapsule_GetName(capsule);
    release(PyCapsule_GetPointer(capsule, kind), kind);
}

static PyObject *hold(void *held, const char *kind) {
    PyObject *capsule = PyCapsule_New(held, kind, release_capsule);
    if (!capsule)
        release(held, kind);
    return capsule;
}

PyObject *hold_game(hb_game *game) {
    return hold(game, GAME);
}

PyObject *hold_policy(hb_policy *policy) {
    return hold(policy, POLICY);
}

PyObject *hold_result(void *result) {
    return hold(result, NULL);
}

int as_game(PyObject *capsule, void *game) {
    return (*(const hb_game **)game = PyCapsule_GetPointer(capsule, GAME)) != NULL;
}

int as_policy(PyObject *capsule, void *policy) {
    return (*(const hb_policy **)policy = PyCapsule_GetPointer(capsule, POLICY)) != NULL;
}

const char *text_of(PyObject *text, const char *what) {
    if (!PyUnicode_Check(text)) {
        PyErr_Format(PyExc_TypeError, "%s must be a string, not %.60R", what, text);
        return NULL;
    }
    Py_ssize_t size = 0;
    const char *bytes = PyUnicode_AsUTF8AndSize(text, &size);
    if (!bytes || strlen(bytes) == (size_t)size)
        return bytes;
    PyErr_Format(errors[HB_ERROR], "%s has a null character: %.60R", what, text);
    return NULL;
}

PyObject *list_of(const void *items, int count, PyObject *(*make)(const void *items, int i)) {
    PyObject *list = PyList_New(0);
    for (int i = 0; list && i < count; i++) {
        PyObject *item = make(items, i);
        if (!item || PyList_Append(list, item))
            Py_CLEAR(list);
        Py_XDECREF(item);
    }
    return list;
}

static PyObject *text_at(const void *texts, int i) {
    return decode(((const char *const *)texts)[i]);
}

PyObject *list_of_texts(const char *const *texts) {
    int count = 0;
    while (texts[count])
        count++;
    return list_of(texts, count, text_at);
}

static PyObject *step_at(const void *steps, int i) {
    const hb_step *step = (const hb_step *)steps + i;
    return Py_BuildValue("ss", step->guess, step->reply);
}

PyObject *history_of(const hb_position *position) {
    hb_step *steps = NULL;
    hb_error error;
    if (hb_position_history(position, &steps, &error))
        return raise_error(HB_ERROR, &error);
    int count = 0;
    while (steps[count].guess)
        count++;
    PyObject *list = list_of(steps, count, step_at);
    hb_free(steps);
    return list;
}
