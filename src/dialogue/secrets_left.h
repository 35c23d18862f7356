/* The secrets that a game in progress has left, put into words. */
#pragma once

#include "dialogue/screen.h"
#include "engine/advice/referee/secrets_left.h"

/* The answer to `list`. Under weights, each secret has its chance beside it. */
void say_position(const Screen *screen, const Step *steps, int count, const SecretsLeft *left);

/* Under weights, a line that names the likeliest. */
void say_likeliest(const Screen *screen, const SecretsLeft *left);
