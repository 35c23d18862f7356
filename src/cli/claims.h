/* The name under which game_options.c knows reservations.h. */
#pragma once

#include "cli/reservations.h"

#define claim_input reserve_input
