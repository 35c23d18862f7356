/* The solver's side of the yukicoder protocol. */
#pragma once

#include "files/tables/moves.h"

/* Plays a table made for GOAL_IDENTIFY. HB_OK too where the judge breaks off with -1. */
hb_status yukicoder_play(const Move *moves, FILE *input, FILE *out, hb_error *error);
