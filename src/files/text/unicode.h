/* Characters, case and normal forms of UTF-8 text, through utf8proc and whatever the locale. */
#pragma once

#include "engine/game/written/spelling.h"

/* The first character of `text`: a code point with its marks, a joined emoji or a flag; or one byte
 * that is not UTF-8. It is the same under every version of Unicode that has those code points. */
Span unicode_character(const char *text);

/* Whether it is UTF-8, has no space or control character, and starts with something to be seen. */
bool unicode_is_visible(Span text);

/* Alphabets whose letters look alike. */
typedef enum { NO_LETTER = 0, LATIN = 1, GREEK = 2, CYRILLIC = 4, OTHER_SCRIPT = 8 } Script;

/* The script of the first character. */
Script unicode_script(const char *text);

/* With accents joined to their letters. */
NormalText unicode_compose(Span text);

/* One spelling for all that differ only in case, normal form, width, invisible marks or the space
 * around them. A letter stays one letter, so ß is not ss. In `turkish`, I is the capital of ı. */
NormalText unicode_fold(Span text, bool turkish);

/* For the engine's readers. */
static const Unicode UTF8PROC = {unicode_character, unicode_fold};

/* Whether both fold to the same. */
bool unicode_alike(const char *left, const char *right);

/* Whether the text has ı or İ, which only Turkish and its relatives do. */
bool unicode_is_turkish(const char *text);
