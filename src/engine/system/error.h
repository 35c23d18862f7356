/* The library neither prints nor exits: a failure is a status and a sentence. */
#pragma once

#include "hitblow.h"

/* Writes the sentence: lower case, no full stop, naming the cause. */
__attribute__((format(printf, 2, 3))) void error_describe(hb_error *error, const char *format, ...);

/* Macros, so that the compiler and the analyser see which status comes back. */
#define FAIL(error, ...) (error_describe(error, __VA_ARGS__), HB_ERROR)
#define DENY(error, ...) (error_describe(error, __VA_ARGS__), HB_NO)
#define OUT_OF_MEMORY(error) FAIL(error, "out of memory")
#define OUT_OF_TIME(error) (error_describe(error, "out of time"), HB_TIMEOUT)
