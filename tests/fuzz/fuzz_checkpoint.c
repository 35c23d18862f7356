/* Any bytes are either refused, or a checkpoint that resumes to the right answer. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "files/run/run.h"
#include "support.h"

static char folder[] = "/tmp/hitblow-fuzz-XXXXXX";
static int folder_descriptor = -1;

static void remove_folder(void) {
    unlinkat(folder_descriptor, "facts", 0);
    unlinkat(folder_descriptor, "lock", 0);
    rmdir(folder);
}

static void write_checkpoint(const uint8_t *data, size_t size) {
    if (folder_descriptor < 0) {
        REQUIRE(mkdtemp(folder));
        folder_descriptor = open(folder, O_RDONLY);
        atexit(remove_folder);
    }
    int file = openat(folder_descriptor, "facts", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    REQUIRE(file >= 0 && write(file, data, size) == (ssize_t)size);
    close(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { KNOWN_TOTAL = 905 };
    write_checkpoint(data, size);
    Game *game = NULL;
    Run *run = NULL;
    hb_error error;
    REQUIRE(!game_create(&(GameSpec){.preset = "mastermind", .symbols = 4}, &game, &error));
    if (run_open(game, &(AnalyserOptions){.threads = 1, .memory = 256 << 10}, folder, &run,
                 &error)) {
        REQUIRE(strstr(error.message, folder));
    } else {
        PolicyResult result;
        REQUIRE(!analyser_policy(run_analyser(run),
                                 &(PolicyRequest){OPTIMAL_AVERAGE, .first = NO_CODE}, &result,
                                 &error));
        int total = 0;
        for (int i = 0; i < result.policy->count; i++)
            total += result.policy->plays[i].depth;
        REQUIRE(total == KNOWN_TOTAL);
        policy_free(result.policy);
        REQUIRE(!run_close(run, &error));
    }
    game_free(game);
    return 0;
}
