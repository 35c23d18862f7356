/* Facts on their way from one worker to the one thread that saves and shares them. */
#pragma once

typedef struct Outbox Outbox;

/* For 2^bits facts. NULL if out of memory. Free it with `free`. */
Outbox *outbox_create(int bits);
