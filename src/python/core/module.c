/* The module, with its functions for games and policies. */
#include "python/core/core.h"

#include <string.h>

static PyObject *create_game(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *keywords = NULL;
    hb_game_options options;
    PyObject *kept = PyArg_ParseTuple(arguments, "O!", &PyDict_Type, &keywords)
                         ? read_game_options(keywords, &options)
                         : NULL;
    if (!kept)
        return NULL;
    hb_game *game = NULL;
    hb_error error;
    PyThreadState *released = PyEval_SaveThread();
    const hb_status status = hb_game_create(&options, &game, &error);
    PyEval_RestoreThread(released);
    Py_DECREF(kept);
    return status ? raise_error(status, &error) : hold_game(game);
}

static PyObject *describe(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const hb_game *game = NULL;
    if (!as_game(capsule, &game))
        return NULL;
    const hb_description *about = hb_game_describe(game);
    return Py_BuildValue("ssssiiiiN", about->name, about->pool, about->goal, about->alphabet,
                         about->length, about->symbols, about->secrets, about->guesses,
                         PyBool_FromLong(about->weighted));
}

static PyObject *reply_names(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const hb_game *game = NULL;
    return as_game(capsule, &game) ? list_of_texts(hb_game_describe(game)->replies) : NULL;
}

static PyObject *replies(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const hb_game *game = NULL;
    if (!as_game(capsule, &game))
        return NULL;
    const hb_description *about = hb_game_describe(game);
    const Py_ssize_t width = about->guesses;
    PyObject *table = PyByteArray_FromStringAndSize("", 0);
    if (table &&
        PyByteArray_Resize(table, about->secrets * width * (Py_ssize_t)sizeof(unsigned short)))
        Py_CLEAR(table);
    for (int i = 0; table && i < about->secrets; i++) {
        hb_error error;
        if (hb_game_replies(game, i, (unsigned short *)PyByteArray_AsString(table) + i * width,
                            &error))
            raise_error(HB_ERROR, &error);
        if (PyErr_Occurred() || PyErr_CheckSignals())
            Py_CLEAR(table);
    }
    return table;
}

static PyObject *game_notes(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const hb_game *game = NULL;
    return as_game(capsule, &game) ? list_of_texts(hb_notes(game)) : NULL;
}

static PyObject *policy_notes(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const hb_policy *policy = NULL;
    return as_policy(capsule, &policy) ? list_of_texts(hb_notes(policy)) : NULL;
}

static PyObject *figures(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const hb_policy *policy = NULL;
    return as_policy(capsule, &policy) ? policy_row(policy) : NULL;
}

static PyObject *plays(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const hb_policy *policy = NULL;
    return as_policy(capsule, &policy) ? policy_plays(policy) : NULL;
}

static PyObject *guess_after(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const hb_policy *policy = NULL;
    PyObject *given = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O!", as_policy, &policy, &PyList_Type, &given))
        return NULL;
    const hb_position *at = hb_policy_start(policy);
    for (Py_ssize_t i = 0; at && i < PyList_Size(given); i++) {
        hb_step step;
        if (!PyArg_Parse(PyList_GetItem(given, i), "(ss)", &step.guess, &step.reply))
            return NULL;
        const char *own = hb_position_guess(at);
        at = own && strcmp(own, step.guess) == 0 ? hb_position_after_reply(at, step.reply) : NULL;
    }
    return Py_BuildValue("s", at ? hb_position_guess(at) : NULL);
}

static PyObject *save(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const hb_policy *policy = NULL;
    const char *path = NULL;
    int force = 0;
    if (!PyArg_ParseTuple(arguments, "O&yp", as_policy, &policy, &path, &force))
        return NULL;
    hb_error error;
    PyThreadState *released = PyEval_SaveThread();
    const hb_status status = hb_policy_save(policy, path, force, &error);
    PyEval_RestoreThread(released);
    return status ? raise_error(status, &error) : Py_NewRef(Py_None);
}

static PyObject *load(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *path = NULL;
    PyObject *keywords = NULL;
    hb_game_options options;
    PyObject *kept = PyArg_ParseTuple(arguments, "yO!", &path, &PyDict_Type, &keywords)
                         ? read_game_options(keywords, &options)
                         : NULL;
    if (!kept)
        return NULL;
    hb_game *game = NULL;
    hb_policy *policy = NULL;
    hb_error error;
    PyThreadState *released = PyEval_SaveThread();
    const hb_status status = hb_policy_load(path, &options, &game, &policy, &error);
    PyEval_RestoreThread(released);
    Py_DECREF(kept);
    return status ? raise_error(status, &error)
                  : Py_BuildValue("NN", hold_game(game), hold_policy(policy));
}

static PyObject *load_in(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *path = NULL;
    const hb_game *game = NULL;
    if (!PyArg_ParseTuple(arguments, "yO&", &path, as_game, &game))
        return NULL;
    hb_policy *policy = NULL;
    hb_error error;
    PyThreadState *released = PyEval_SaveThread();
    const hb_status status = hb_game_load_policy(game, path, &policy, &error);
    PyEval_RestoreThread(released);
    return status ? raise_error(status, &error) : hold_policy(policy);
}

#define OF_ONE(name)                                                                               \
    { #name, name, METH_O, NULL }
#define OF_MANY(name)                                                                              \
    { #name, name, METH_VARARGS, NULL }

static PyMethodDef functions[] = {OF_MANY(create_game), OF_ONE(describe),     OF_ONE(reply_names),
                                  OF_ONE(replies),      OF_ONE(game_notes),   OF_MANY(start),
                                  OF_MANY(find_policy), OF_MANY(rank),        OF_MANY(analyze),
                                  OF_MANY(review),      OF_ONE(policy_notes), OF_ONE(figures),
                                  OF_ONE(plays),        OF_MANY(guess_after), OF_MANY(save),
                                  OF_MANY(load),        OF_MANY(load_in),     {0}};

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "hitblow._core", .m_size = -1,
                                     .m_methods = functions};
    PyObject *module = PyModule_Create(&definition);
    if (module && (!add_errors(module) || !add_position_type(module) ||
                   PyModule_AddStringConstant(module, "VERSION", HITBLOW_VERSION)))
        Py_CLEAR(module);
    return module;
}
