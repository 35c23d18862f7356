/* Reads the lists of secrets and of guesses, from files or from a caller's texts. */
#pragma once

#include "files/lists/list_options.h"
#include "files/lists/written_code.h"

/* The caller sets the first three fields and zeroes the rest. A NULL `path` means no list. */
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

/* The guesses must have the length of the secrets. `alphabet` is the game's. With `infer`, a plain
 * alphabet is replaced by the lists' own letters if any of them is beyond a-z. */
hb_status lists_read(List *secrets, List *guesses, Alphabet *alphabet, bool infer, hb_error *error);
