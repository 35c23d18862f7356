/* The text of a certificate: docs/certificate-format.md. Any thread may write a step, and the
 * symmetries that belong to it stay with it. */
#pragma once

#include <stdatomic.h>
#include <stdio.h>

#include "engine/analyser/records.h"
#include "engine/game/forced.h"
#include "engine/position/symmetry.h"

typedef struct {
    FILE *stream;
    const Game *game;
    /* Written so far. It changes only under the stream's lock, which a sanitizer cannot see. */
    atomic_int cores;
} Lines;

/* A set, and how a step names it. */
typedef struct {
    const Position *position;
    bool by_members; /* its history leaves other secrets too */
} Named;

typedef struct {
    const int *items;
    int count;
} Numbers;

/* With what the steps and the conclusion will need of the format. */
void line_game(const Lines *lines, int spare, Forced forced, bool with_cores);
void line_play(const Lines *lines, const Position *set, int cap, int guess);
void line_bound(const Lines *lines, const Position *set, int cap, Total total, int branches,
                const Group *group);

/* `way` takes the set to one that earlier lines speak of. */
void line_image(const Lines *lines, Named set, const Symmetry *way);

/* Returns the core's number. `used` are those of earlier ones. */
int line_core(Lines *lines, Named set, int cap, Numbers rooms, Numbers used, const Group *group);
void line_superset(const Lines *lines, Named set, int core);

void line_opening(const Lines *lines, const Opening *row, const Group *group);

/* The statement is a strategy with its figures, or another conclusion. */
__attribute__((format(printf, 4, 5))) void line_therefore(const Lines *lines, Forced forced,
                                                          int cap, const char *statement, ...);
