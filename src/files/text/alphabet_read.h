/* What the readers of alphabets and of codes share. Their functions are declared in alphabet.h. */
#pragma once

#include "engine/game/alphabet.h"
#include "files/text/unicode.h"

/* A byte and the continuation bytes after it, valid or not. Stored tables write codes without
 * dashes if every name is one such unit, so changing this would break them. */
Span code_point_at(const char *text);

/* The symbol with this very name, or -1. */
int symbol_spelled(const Alphabet *alphabet, Span name);
