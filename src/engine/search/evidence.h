/* What the search lends to the writer of a certificate: its quick ways through the guesses of a
 * position, and its sharing of work among threads. All of it is for use in a task. None of it is
 * trusted, since the checker goes through every guess again. */
#pragma once

#include "engine/game/restriction.h"
#include "engine/search/search.h"
#include "engine/search/tuning.h"

const Tuning *worker_tuning(const Worker *worker);

/* As far as the search looks for any. */
void worker_find_symmetries(const Worker *worker, const Position *position, Group *group);

/* A position whose guesses are being examined. Close these in the reverse of their order. */
typedef struct Examination Examination;

/* It takes no guess to make more than `branches` parts, or for 0 finds how many the best makes.
 * NULL, with the search halted, if out of memory. */
Examination *examination_open(Worker *worker, const Position *position, int branches);
void examination_close(Examination *examination);

/* For showing that the position breaks the cap. It finds how many secrets fewer guesses can finish,
 * and the list then leaves out every guess with a larger part. */
Examination *examination_open_for_cap(Worker *worker, const Position *position, int cap);

/* No subset of more secrets can be finished within this cap. */
int examined_room(const Examination *examination, int cap);

/* With those branches as its reach. Columns are those of this position's table, which changes while
 * `examine_listed` runs. */
const Position *examined(const Examination *examination);

/* These two are for one that found its own branches. */

/* The guess that would cost least if each of its parts were finished perfectly, with that cost. */
Scan examined_scan(const Examination *examination);
/* What that proves within the cap, in the search's scope. */
Total examined_bound(Examination *examination, int cap);

/* The parts last until the next split. Do not free them. */
Split examine_guess(Examination *examination, int column);

typedef struct {
    const Candidate *items;
    int count;
    Total others; /* no guess that is left out costs less */
} Shortlist;

/* The guesses that the sizes of their parts may leave under `budget`: one or more of each class of
 * `group`, which gets the position's symmetries. */
Shortlist examination_list(Examination *examination, int cap, Total budget, Group *group);

typedef struct {
    /* Cheap, so every thread asks it for itself. */
    bool (*is_settled)(void *context, int column);
    /* Expensive, so a thread leaves it for last if another is at it. It follows `is_settled`. */
    void (*settle)(void *context);
    /* False ends the loop. */
    bool (*goes_on)(void *context);
    void *context;
} GuessWork;

/* Settles each guess of that list, unless it is struck first. */
void examine_listed(Examination *examination, GuessWork work);

/* For one that was opened for a cap, before or after its list is made. Strikes the guesses that are
 * not yet settled, give all these members one reply, and share these features with the first.
 * There are at most MOST_ADVISED members. Returns whether it struck any, which it never does unless
 * the replies are stored. */
bool examination_strike(Examination *examination, const Row *members, int count, Features features);
bool is_struck(const Examination *examination, int column);

typedef struct {
    /* The part that this task would work on, or NULL if it needs no work now. */
    const Position *(*wanted)(void *context, int task);
    void (*work)(void *context, int task);
    void *context;
} PartWork;

/* The same for tasks on the parts of the guess in hand, of which the last are the longest. */
void examine_parts(Examination *examination, int count, PartWork work);

/* Advice on which sets to prove too hard for a cap. */

/* Whether the position has one guess to choose within the cap, and none tells its secrets apart. */
bool fails_with_last_guess(Worker *worker, const Position *position, int cap);

/* A part of the guess that breaks the cap of the parts, the smallest that the search knows to.
 * NULL if there is none, or the worker must stop. It lasts until the next split. */
const Position *advise_part(Examination *examination, int column, int cap);

/* Whether the guesses of this position leave parts that are worth shrinking. */
bool advise_shrinking(const Examination *examination);

enum { MOST_ADVISED = MAX_SYMBOLS };

/* These two write the rows of a smaller set that breaks the cap as the position does, and return
 * their number, or 0. The first tries only secrets that differ in one place. */
int advise_family(Worker *worker, const Position *position, int cap, Row rows[MOST_ADVISED]);
int advise_core(Worker *worker, const Position *position, int cap, Row rows[MOST_ADVISED]);
