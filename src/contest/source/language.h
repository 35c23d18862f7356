/* The fixed text of the generated programs. Between their imports and the rest come constants and
 * tables, which are all that differs from game to game. */
#pragma once

typedef struct {
    const char *imports;
    const char *table_reader;
    const char *to_the_answer; /* the main program under the goal identify */
    const char *to_the_hit;
} SolverText;

/* In parts, since C promises no string literal more than 4,095 bytes. */
typedef struct {
    const char *imports;
    const char *rules;
    const char *talk;
    const char *main;
} InteractorText;

typedef struct {
    const char *validity;    /* a sentence for the heading */
    const char *comment[3];  /* its start, the start of later lines, and its end */
    const char *constant[2]; /* what goes before its name, and before its value */
    const char *table[3];    /* before its name, before its texts, and after them */
    const SolverText *solver;
    const InteractorText *interactor;
} Language;

extern const SolverText C_SOLVER, PYTHON_SOLVER;
extern const InteractorText C_INTERACTOR, PYTHON_INTERACTOR;
extern const Language C_LANGUAGE, PYTHON_LANGUAGE;
