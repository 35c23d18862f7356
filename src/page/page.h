/* One self-contained web page that helps in a live game. */
#pragma once

#include "engine/policy/policy.h"
#include "files/output/output.h"

/* The engine as WebAssembly, in base 64; empty in a build without it. Only the program links it:
 * it holds the book, whose generator links the core. */
extern const char PAGE_MODULE[];

#define HOW_TO_GET_THE_ENGINE                                                                      \
    "run scripts/page in hitblow's source, which installs the WebAssembly toolchain and builds "   \
    "with -DHITBLOW_PAGE=ON"

/* What stands beside a hosted page, so that it can be installed and used offline. */
extern const char APP_MANIFEST[], APP_WORKER[], APP_ICON[];

typedef struct {
    const char *module;
    const Game *game;     /* NULL opens on a choice of games */
    const Policy *policy; /* may be NULL */
    int max_depth;        /* 0 for none */
    bool hosted;
} Page;

hb_status write_live_page(const Output *output, const Page *page, hb_error *error);
