/* How the search uses symmetry. A symmetry of a position turns a policy that opens with one guess
 * into an equally good one that opens with its image, so one guess may stand for its class. */
#pragma once

#include "engine/search/state.h"

/* The symmetries of a position, as far as the search uses any. */
void position_symmetries(Search *search, const Position *position, Group *group);

/* The key of one image of the position, the same for nearly all its images; else its own. */
Fingerprint position_canonical_key(const Worker *worker, const Position *position);

/* These take whole classes, and return how many candidates are left. This keeps the lowest. */
int keep_one_of_each_class(Worker *worker, const ReplyTable *table, const Group *group,
                           Candidate *items, int count);

/* Quicker, but may keep several of a class. The lowest is among them, having no lower image. */
int drop_those_with_lower_images(Worker *worker, const ReplyTable *table, const Group *group,
                                 Candidate *items, int count);
