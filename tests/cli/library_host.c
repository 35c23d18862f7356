/* Loads the library named by its argument, uses one game on both sides of a fork, and unloads it.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hitblow.h"

static void *library;

#define CALL(name, ...) ((__typeof__(name) *)dlsym(library, #name))(__VA_ARGS__)

static void solve(const hb_game *game, const char *strategy) {
    const hb_policy_options aim = {.strategy = strategy, .first = "001", .threads = 2};
    hb_policy *policy = NULL;
    hb_error error;
    if (CALL(hb_policy_find, game, &aim, &policy, &error)) {
        puts(error.message);
        exit(1);
    }
    const hb_figures figures = CALL(hb_policy_figures, policy);
    const hb_position *start = CALL(hb_policy_start, policy);
    printf("%d %d %lld %s %s\n", figures.secrets, figures.worst, figures.total,
           CALL(hb_position_guess, CALL(hb_position_after, start, 1, 0)),
           CALL(hb_position_secret, CALL(hb_position_after, start, 3, 0)));
    fflush(stdout);
    CALL(hb_policy_free, policy);
}

int main(int argc, char **argv) {
    library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
    const hb_game_options rules = {.game = "mastermind", .length = 3, .symbols = 4};
    hb_game *game = NULL;
    hb_error error;
    if (!library || CALL(hb_game_create, &rules, &game, &error))
        return 2;
    solve(game, "optimal-average");
    int status = 0;
    if (fork() == 0) {
        alarm(60);
        solve(game, "optimal-average");
        solve(game, "minimax");
        _exit(0);
    }
    wait(&status);
    solve(game, "minimax");
    CALL(hb_game_free, game);
    dlclose(library);
    usleep(100000);
    return status != 0;
}
