/* The fixed text of a submission, around its table of moves. */
#pragma once

typedef struct {
    const char *validity; /* a sentence for the heading */
    /* Of the heading, which is a comment: its start, the start of later lines, and its end. */
    const char *comment[3];
    const char *before_table;
    const char *after_table;
    const char *yukicoder_main;
    const char *codeforces_main;
} Language;

extern const Language C_LANGUAGE;
extern const Language PYTHON_LANGUAGE;
