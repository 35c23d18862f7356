/* A program written against release 0.1, whose header is beside it. It loads the library named by
 * its argument, uses it on both sides of a fork, and unloads it. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hitblow.h"

static void *library;

#define CALL(name, ...) ((__typeof__(name) *)dlsym(library, #name))(__VA_ARGS__)

/* Room that ends at a forbidden page, so that a struct that has grown is caught. */
static void *fenced(size_t size) {
    const size_t page = (size_t)getpagesize();
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED || mprotect(pages + page, page, PROT_NONE) != 0)
        abort();
    return pages + page - size;
}

static void solve(const char *strategy) {
    hb_game_options *rules = fenced(sizeof *rules);
    hb_policy_options *aim = fenced(sizeof *aim);
    hb_error *error = fenced(sizeof *error);
    *rules = (hb_game_options){.game = "mastermind", .goal = "hit", .length = 3, .symbols = 4};
    *aim = (hb_policy_options){strategy, "001", 6, 2, (size_t)1 << 28, 100};
    hb_game *game = NULL;
    hb_policy *policy = NULL;
    if (CALL(hb_game_create, rules, &game, error) ||
        CALL(hb_policy_find, game, aim, &policy, error)) {
        puts(error->message);
        exit(1);
    }
    const hb_figures figures = CALL(hb_policy_figures, policy);
    const hb_position *start = CALL(hb_policy_start, policy);
    printf("%d %d %d %s %s\n", figures.secrets, figures.worst, figures.total,
           CALL(hb_position_guess, CALL(hb_position_after, start, 1, 0)),
           CALL(hb_position_secret, CALL(hb_position_after, start, 3, 0)));
    fflush(stdout);
    CALL(hb_policy_free, policy);
    CALL(hb_game_free, game);
}

int main(int argc, char **argv) {
    library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
    if (!library)
        return 2;
    solve("optimal-average");
    int status = 0;
    if (fork() == 0) {
        alarm(60);
        solve("optimal-average");
        solve("minimax");
        _exit(0);
    }
    wait(&status);
    solve("minimax");
    dlclose(library);
    usleep(100000);
    return status != 0;
}
