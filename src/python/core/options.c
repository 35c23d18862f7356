/* From keywords to the library's options. */
#include "python/core/core.h"

#include <limits.h>
#include <stdint.h>
#include <string.h>

/* Whatever `*target` points to goes in the list `kept`. */
typedef bool Reader(const char *name, PyObject *value, void *target, PyObject *kept);

typedef struct {
    const char *name;
    Reader *read;
    size_t offset;
} Field;

/* Hands a new reference over to the list. Takes NULL. */
static PyObject *keep(PyObject *kept, PyObject *object) {
    const bool added = object && PyList_Append(kept, object) == 0;
    Py_XDECREF(object);
    return added ? object : NULL;
}

/* Zeroed, with room for one more. */
static void *keep_array(PyObject *kept, Py_ssize_t count, size_t size) {
    PyObject *bytes =
        keep(kept, PyByteArray_FromStringAndSize(NULL, (count + 1) * (Py_ssize_t)size));
    return bytes ? memset(PyByteArray_AsString(bytes), 0, (count + 1) * size) : NULL;
}

/* The library takes 0 for the default, which is not what a caller who wrote 0 means. */
static bool refuse_number(const char *name, PyObject *value, const char *wanted) {
    hb_error error;
    PyObject *shown = PyObject_Repr(value);
    const char *text = shown ? text_of(shown, name) : NULL;
    if (text) {
        snprintf(error.message, sizeof error.message, "%s must be %s, not %.60s", name, wanted,
                 text);
        raise_error(HB_ERROR, &error);
    }
    Py_XDECREF(shown);
    return false;
}

static bool read_whole(const char *name, PyObject *value, long long most, long long *number) {
    if (!PyIndex_Check(value)) {
        PyErr_Format(PyExc_TypeError, "%s must be a whole number, not %.60R", name, value);
        return false;
    }
    int overflow = 0;
    *number = PyLong_AsLongLongAndOverflow(value, &overflow);
    if (PyErr_Occurred())
        return false;
    if (overflow > 0 || *number > most)
        return refuse_number(name, value, "smaller");
    return *number > 0 || refuse_number(name, value, "at least 1");
}

static bool read_count(const char *name, PyObject *value, void *target, PyObject *Py_UNUSED(kept)) {
    long long number = 0;
    const bool read = read_whole(name, value, INT_MAX, &number);
    *(int *)target = (int)number;
    return read;
}

static bool read_bytes(const char *name, PyObject *value, void *target, PyObject *Py_UNUSED(kept)) {
    long long number = 0;
    const bool read = read_whole(name, value, SIZE_MAX / 2, &number);
    *(size_t *)target = (size_t)number;
    return read;
}

static bool read_seconds(const char *name, PyObject *value, void *target,
                         PyObject *Py_UNUSED(kept)) {
    const double seconds = *(double *)target = PyFloat_AsDouble(value);
    return !PyErr_Occurred() && (seconds > 0 || refuse_number(name, value, "above 0"));
}

static bool read_flag(const char *name, PyObject *value, void *target, PyObject *Py_UNUSED(kept)) {
    if (PyUnicode_Check(value)) { /* "no" would be true */
        PyErr_Format(PyExc_TypeError, "%s must be True or False, not %.60R", name, value);
        return false;
    }
    const int truth = PyObject_IsTrue(value);
    *(bool *)target = truth > 0;
    return truth >= 0;
}

static bool read_text(const char *name, PyObject *value, void *target, PyObject *kept) {
    return PyList_Append(kept, value) == 0 && (*(const char **)target = text_of(value, name));
}

static bool read_path(const char *Py_UNUSED(name), PyObject *value, void *target, PyObject *kept) {
    PyObject *bytes = NULL;
    return PyUnicode_FSConverter(value, &bytes) && keep(kept, bytes) &&
           (*(const char **)target = PyBytes_AsString(bytes));
}

static bool read_codes(const char *Py_UNUSED(name), PyObject *value, void *target, PyObject *kept) {
    PyObject *items = keep(kept, PySequence_Tuple(value));
    const char **texts = items ? keep_array(kept, PyTuple_Size(items), sizeof *texts) : NULL;
    for (Py_ssize_t i = 0; texts && i < PyTuple_Size(items); i++)
        if (!(texts[i] = text_of(PyTuple_GetItem(items, i), "a code")))
            return false;
    return (*(const char ***)target = texts);
}

/* Only the codes: their numbers come as `decimal_weights`. */
static bool read_weighed(const char *name, PyObject *value, void *target, PyObject *kept) {
    const char **codes = NULL;
    if (!read_codes(name, value, &codes, kept))
        return false;
    Py_ssize_t count = 0;
    while (codes[count])
        count++;
    hb_weight *rows = keep_array(kept, count, sizeof *rows);
    for (Py_ssize_t i = 0; rows && i < count; i++)
        rows[i].code = codes[i];
    return (*(hb_weight **)target = rows);
}

#define GAME_FIELD(name, read)                                                                     \
    { #name, read, offsetof(hb_game_options, name) }
#define SEARCH_FIELD(name, read)                                                                   \
    { #name, read, offsetof(hb_policy_options, name) }

static const Field GAME_FIELDS[] = {GAME_FIELD(game, read_text),
                                    GAME_FIELD(guesses, read_path),
                                    GAME_FIELD(goal, read_text),
                                    GAME_FIELD(length, read_count),
                                    GAME_FIELD(symbols, read_count),
                                    GAME_FIELD(day_first, read_flag),
                                    GAME_FIELD(secret_list, read_codes),
                                    GAME_FIELD(guess_list, read_codes),
                                    GAME_FIELD(replies, read_text),
                                    GAME_FIELD(alphabet, read_text),
                                    GAME_FIELD(no_leading_zero, read_flag),
                                    GAME_FIELD(weights, read_weighed),
                                    GAME_FIELD(decimal_weights, read_codes),
                                    GAME_FIELD(hard, read_flag),
                                    GAME_FIELD(consistent, read_flag),
                                    GAME_FIELD(secrets_file, read_path),
                                    GAME_FIELD(weights_file, read_path),
                                    GAME_FIELD(column, read_text),
                                    GAME_FIELD(weight_column, read_text),
                                    GAME_FIELD(guess_column, read_text),
                                    GAME_FIELD(exclude_file, read_path),
                                    GAME_FIELD(exclude_list, read_codes),
                                    GAME_FIELD(date_order, read_text),
                                    GAME_FIELD(no_header, read_flag),
                                    GAME_FIELD(skip_unfit, read_flag),
                                    {0}};

static const Field SEARCH_FIELDS[] = {SEARCH_FIELD(strategy, read_text),
                                      SEARCH_FIELD(first, read_text),
                                      SEARCH_FIELD(then, read_codes),
                                      SEARCH_FIELD(within, read_count),
                                      SEARCH_FIELD(max_depth, read_count),
                                      SEARCH_FIELD(width, read_count),
                                      SEARCH_FIELD(threads, read_count),
                                      SEARCH_FIELD(memory, read_bytes),
                                      SEARCH_FIELD(time_limit, read_seconds),
                                      SEARCH_FIELD(checkpoint, read_path),
                                      SEARCH_FIELD(top, read_count),
                                      SEARCH_FIELD(guess, read_codes),
                                      {0}};

static bool read_field(const Field *field, PyObject *key, PyObject *value, void *options,
                       PyObject *kept) {
    const char *name = text_of(key, "a keyword");
    while (name && field->name && strcmp(field->name, name) != 0)
        field++;
    if (name && !field->name)
        PyErr_Format(PyExc_TypeError, "unexpected keyword argument %R", key);
    return name && field->name &&
           (value == Py_None || field->read(name, value, (char *)options + field->offset, kept));
}

static PyObject *read_fields(const Field *fields, PyObject *keywords, void *options) {
    PyObject *kept = PyList_New(0);
    PyObject *key = NULL;
    PyObject *value = NULL;
    for (Py_ssize_t at = 0; kept && PyDict_Next(keywords, &at, &key, &value);)
        if (!read_field(fields, key, value, options, kept))
            Py_CLEAR(kept);
    return kept;
}

PyObject *read_game_options(PyObject *keywords, hb_game_options *options) {
    *options = (hb_game_options){0};
    return read_fields(GAME_FIELDS, keywords, options);
}

PyObject *read_search_options(PyObject *keywords, hb_policy_options *options) {
    *options = (hb_policy_options){0};
    return read_fields(SEARCH_FIELDS, keywords, options);
}
