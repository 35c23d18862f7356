#include "contest/source/language.h"

const Language C_LANGUAGE = {.validity = "Valid as C99 and as C++.",
                             .comment = {"/*", " *", " */"},
                             .constant = {"#define ", " "},
                             .table = {"static const char *const ", "[] = {", "  0\n};\n"},
                             .solver = &C_SOLVER,
                             .interactor = &C_INTERACTOR};

const Language PYTHON_LANGUAGE = {.validity = "Needs Python 3.",
                                  .comment = {"#", "#", ""},
                                  .constant = {"", " = "},
                                  .table = {"", " = [", "]\n"},
                                  .solver = &PYTHON_SOLVER,
                                  .interactor = &PYTHON_INTERACTOR};
