/* The text of a certificate: docs/certificates.md. Any thread may write a step, and the symmetries
 * that belong to it stay with it. */
#pragma once

#include <stdio.h>

#include "engine/analyser/records.h"
#include "engine/game/forced.h"
#include "engine/position/symmetry.h"

typedef struct {
    FILE *stream;
    const Game *game;
} Lines;

/* With what the conclusion will need of the format. */
void line_game(const Lines *lines, int spare, Forced forced);
void line_play(const Lines *lines, const Position *set, int cap, int guess);
void line_bound(const Lines *lines, const Position *set, int cap, Total total, int branches,
                const Group *group);

/* `way` takes the set to one that earlier lines speak of. */
void line_image(const Lines *lines, const Position *set, const Symmetry *way);

void line_opening(const Lines *lines, const Opening *row, const Group *group);

/* The statement is a strategy with its figures, or another conclusion. */
__attribute__((format(printf, 4, 5))) void line_therefore(const Lines *lines, Forced forced,
                                                          int cap, const char *statement, ...);
