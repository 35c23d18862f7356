/* Reads the lists of secrets and of guesses, from files or from a caller's texts. */
#pragma once

#include "files/lists/list_options.h"
#include "files/lists/written_code.h"

/* The caller zeroes all after `options`. Without a `path` there is no such list. */
typedef struct {
    const char *path;         /* of the file, or what messages call the `texts` */
    const char *const *texts; /* in place of a file: a code or a date each, then NULL */
    ListOptions options;
    CodeList codes;    /* whatever the status, the caller frees `codes.codes` */
    bool dates;        /* they were written as dates */
    bool weights;      /* the file also has a column of weights */
    char reading[200]; /* as "; column 'Born'; date order dmy", or empty */
    Sighting skipped;  /* rows, under `skip_unfit` */
    Warnings warnings;
} List;

/* The guesses get the length of the secrets. `alphabet` is the game's. If it is plain, and `infer`
 * is set, and the lists have letters beyond a-z, it becomes the letters that they have. */
hb_status lists_read(List *secrets, List *guesses, Alphabet *alphabet, bool infer, hb_error *error);
