/* Values every second guess, not only the best. */
#pragma once

#include "analysis/run.h"
#include "search/search.h"

/* As `run_count_all_follow_ups`. */
hb_status second_guesses_count(const Search *search, const OpeningsRequest *request,
                               const Stop *stop, long long *rows, hb_error *error);

/* The arguments of `run_all_follow_ups`, as the context of the function below. */
typedef struct {
    const Openings *openings;
    FollowUpSink *sink;
    void *context;
} SecondGuesses;

SearchUse second_guesses_stream;
