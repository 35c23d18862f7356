/* The openings asked for, sorted into classes that the game's symmetries make equally good. */
#pragma once

#include "analysis/run.h"
#include "search/search.h"

typedef struct {
    int guess; /* the lowest of the class, whether or not it was asked for */
    int first; /* of its members in the arrays below */
    int count;
} Class;

typedef struct {
    Class *items;
    int count;
    int member_count;
    uint16_t *members; /* guesses */
    Symmetry *ways;    /* each takes its class's lowest guess to the member */
} Classes;

/* They are to be cleared whatever the status. */
hb_status classes_find(const Search *search, const OpeningsRequest *request, Classes *classes,
                       hb_error *error);
void classes_clear(Classes *classes);
