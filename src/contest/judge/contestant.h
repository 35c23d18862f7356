/* Talks to the program under test, line by line. No call lasts past the deadline, and memory is
 * fixed, whatever the program does. The caller must keep SIGPIPE from ending this process. */
#pragma once

#include "contest/judge/process.h"
#include "files/text/line.h"

/* The end of what a program wrote to its standard error. */
typedef struct {
    char bytes[2048];
    size_t size;
} Remarks;

typedef struct {
    /* Without a program of our own, only `streams` means anything. */
    Process process;
    bool started_by_us;
    double deadline; /* on `clock_now` */
    int failure;     /* errno of a read or write that failed on our side, or 0 */
    bool at_end;     /* of its output */
    bool garbled; /* the last line had a byte that is not printable ASCII, shown as a full stop */
    char unread[LINE_LIMIT];
    size_t unread_size;
    Remarks remarks;
} Contestant;

typedef enum { HEARD_LINE, HEARD_ENDLESS_LINE, HEARD_END, HEARD_NOTHING } Heard;

hb_status contestant_start(Contestant *contestant, char *const *command, double deadline,
                           hb_error *error);

/* For a program that someone else has wired to these descriptors, which stay open. */
void contestant_attach(Contestant *contestant, int from, int to, double deadline);

/* A program that no longer listens is no error: what it says next decides. */
void contestant_tell(Contestant *contestant, const char *text);

/* The next line that is not blank. With HEARD_END, a program of our own has ended. With
 * HEARD_NOTHING, time is up, and `line` holds any unfinished line. */
Heard contestant_hear(Contestant *contestant, Line *line);

/* Drops all that it says, up to HEARD_END or HEARD_NOTHING. Sets `spoke`, unless that is NULL, if
 * there was a line. */
Heard contestant_ignore(Contestant *contestant, bool *spoke);

/* Closes the input of a program of our own, and brings the deadline forward to `deadline`. */
void contestant_hang_up(Contestant *contestant, double deadline);

/* Whether it has ended by a signal, or with a status other than 0. */
bool contestant_crashed(const Contestant *contestant);

/* Leaves nothing running. */
void contestant_stop(Contestant *contestant);
