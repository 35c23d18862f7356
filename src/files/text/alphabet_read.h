/* What the readers of alphabets and of codes share. Their functions are declared in alphabet.h. */
#pragma once

#include "engine/game/alphabet.h"
#include "files/text/unicode.h"

/* A byte and the continuation bytes after it, valid or not. Stored tables run their names together
 * if each is one of these, so this must stay as it is. */
Span code_point_at(const char *text);

/* The symbol with this very name, or -1. */
int symbol_spelled(const Alphabet *alphabet, Span name);
