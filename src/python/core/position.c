/* The base of hitblow.Position. A heuristic splits millions of positions, so this much is in C. */
#include "python/core/core.h"

static PyTypeObject *position_type;

static PyObject *position_in(PyTypeObject *type, PyObject *game, PyObject *owner,
                             const hb_position *at) {
    Position *position = owner ? (Position *)PyType_GenericAlloc(type, 0) : NULL;
    if (!position)
        return NULL;
    position->at = at;
    position->owner = Py_NewRef(owner);
    position->game = Py_NewRef(game);
    return (PyObject *)position;
}

static PyObject *position_owning(PyTypeObject *type, PyObject *game, hb_position *at) {
    PyObject *owner = hold_result(at);
    PyObject *position = position_in(type, game, owner, at);
    Py_XDECREF(owner);
    return position;
}

PyObject *position_like(const Position *kin, hb_position *at) {
    return position_owning(kin->ob_base.ob_type, kin->game, at);
}

static void drop(PyObject *self) {
    Position *position = (Position *)self;
    PyTypeObject *type = Py_TYPE(self);
    Py_XDECREF(position->secrets);
    Py_DECREF(position->owner);
    Py_DECREF(position->game);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF(type);
}

int as_position(PyObject *object, void *position) {
    *(PyObject **)position = object;
    if (PyObject_TypeCheck(object, position_type))
        return 1;
    PyErr_Format(PyExc_TypeError, "%.60R is not a position", object);
    return 0;
}

PyObject *start(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyTypeObject *type = NULL;
    PyObject *capsule = NULL;
    const hb_game *game = NULL;
    if (!PyArg_ParseTuple(arguments, "O!O", &PyType_Type, &type, &capsule) ||
        !as_game(capsule, &game))
        return NULL;
    if (!PyType_IsSubtype(type, position_type))
        return PyErr_Format(PyExc_TypeError, "%R is no type of position", type);
    hb_position *at = NULL;
    hb_error error;
    const hb_status status = hb_game_position(game, NULL, &at, &error);
    return status ? raise_error(status, &error) : position_owning(type, capsule, at);
}

static PyObject *after(Position *self, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"guess", "reply", NULL};
    hb_step steps[2] = {{0}};
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "ss:after", names, &steps->guess,
                                     &steps->reply))
        return NULL;
    hb_position *at = NULL;
    hb_error error;
    const hb_status status = hb_position_follow(self->at, steps, &at, &error);
    return status ? raise_error(status, &error) : position_like(self, at);
}

static PyObject *split(Position *self, PyObject *guess) {
    const char *text = text_of(guess, "a guess");
    if (!text)
        return NULL;
    hb_split *found = NULL;
    hb_error error;
    if (hb_position_split(self->at, text, &found, &error))
        return raise_error(HB_ERROR, &error);
    PyObject *owner = hold_result(found);
    PyObject *parts = owner ? PyDict_New() : NULL;
    for (int i = 0; parts && i < found->count; i++) {
        PyObject *reply = PyUnicode_FromString(found->parts[i].reply);
        PyObject *part =
            reply ? position_in(self->ob_base.ob_type, self->game, owner, found->parts[i].position)
                  : NULL;
        if (!part || PyDict_SetItem(parts, reply, part))
            Py_CLEAR(parts);
        Py_XDECREF(reply);
        Py_XDECREF(part);
    }
    Py_XDECREF(owner);
    return parts;
}

typedef hb_status Lister(const hb_position *position, hb_codes **codes, hb_error *error);

static PyObject *code_at(const void *codes, int i) {
    return PyUnicode_FromString(((const hb_codes *)codes)->codes[i]);
}

static PyObject *weight_at(const void *codes, int i) {
    return PyLong_FromLongLong(((const hb_codes *)codes)->weights[i]);
}

static PyObject *list_codes(const Position *self, Lister *list,
                            PyObject *(*make)(const void *codes, int i)) {
    hb_codes *codes = NULL;
    hb_error error;
    if (list(self->at, &codes, &error))
        return raise_error(HB_ERROR, &error);
    PyObject *made = list_of(codes, codes->count, make);
    hb_free(codes);
    return made;
}

/* A heuristic may ask for them once for each guess. */
static PyObject *get_secrets(Position *self, void *Py_UNUSED(closure)) {
    if (!self->secrets) {
        PyObject *secrets = list_codes(self, hb_position_secrets, code_at);
        Py_XDECREF(self->secrets); /* another thread's, if the collector let it run meanwhile */
        self->secrets = secrets;
    }
    return self->secrets ? PySequence_List(self->secrets) : NULL;
}

static PyObject *get_weights(Position *self, void *Py_UNUSED(closure)) {
    return list_codes(self, hb_position_secrets, weight_at);
}

static PyObject *get_guesses(Position *self, void *Py_UNUSED(closure)) {
    return list_codes(self, hb_position_guesses, code_at);
}

static PyObject *get_weight(Position *self, void *Py_UNUSED(closure)) {
    return PyLong_FromLongLong(hb_position_weight(self->at));
}

static PyObject *get_history(Position *self, void *Py_UNUSED(closure)) {
    return history_of(self->at);
}

static PyObject *get_over(Position *self, void *Py_UNUSED(closure)) {
    return PyBool_FromLong(hb_position_secret(self->at) != NULL);
}

static PyObject *get_game(Position *self, void *Py_UNUSED(closure)) {
    return Py_NewRef(self->game);
}

static Py_ssize_t length(Position *self) {
    return hb_position_size(self->at);
}

static PyMethodDef methods[] = {
    {"after", (PyCFunction)(void (*)(void))after, METH_VARARGS | METH_KEYWORDS,
     "after($self, guess, reply)\n--\n\nThe position once that guess has got that reply."},
    {"split", (PyCFunction)split, METH_O,
     "split($self, guess, /)\n--\n\nEach reply that the guess can get, with the position after "
     "it."},
    {0}};

static PyGetSetDef properties[] = {
    {"secrets", (getter)get_secrets, .doc = "Those that are still possible, lowest first."},
    {"guesses", (getter)get_guesses, .doc = "Those that are still allowed, lowest first."},
    {"weight", (getter)get_weight,
     .doc = "Of its secrets together; without weights, their number."},
    {"history", (getter)get_history, .doc = "Each guess so far, with its reply."},
    {"over", (getter)get_over, .doc = "Whether the game has ended."},
    {"_weights", (getter)get_weights, .doc = NULL},
    {"_game", (getter)get_game, .doc = NULL},
    {0}};

bool add_position_type(PyObject *module) {
    static PyType_Slot slots[] = {{Py_tp_dealloc, drop},
                                  {Py_sq_length, length},
                                  {Py_tp_methods, methods},
                                  {Py_tp_getset, properties},
                                  {0}};
    static PyType_Spec spec = {
        "hitblow._core.Position", sizeof(Position), 0,
        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    position_type = (PyTypeObject *)PyType_FromSpec(&spec);
    return PyModule_AddObjectRef(module, "Position", (PyObject *)position_type) == 0;
}
