/* A game, put into words for the person who plays it. */
#pragma once

#include "dialogue/screen.h"

/* Completes "the secret is ...", without a full stop. */
void say_which_secrets(const Screen *screen);

typedef struct {
    const char *prompt;
    const char *meaning; /* completes "reply with ..." */
    char example[16];    /* a reply that suits the game's length */
} ReplyWords;

ReplyWords reply_words(const Game *game);
