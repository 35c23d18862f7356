#include "files/run/checkpoint/best_policies.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "engine/policy/verify.h"
#include "engine/system/array.h"
#include "files/output/output.h"

enum { VERSION = 2, WORD_SIZE = 32 };

static bool read_word(FILE *file, char word[WORD_SIZE]) {
    return fscanf(file, "%31s", word) == 1;
}

static bool read_number(FILE *file, int least, int most, int *number) {
    char word[WORD_SIZE];
    char *end = word;
    const long long value = read_word(file, word) ? strtoll(word, &end, 10) : 0;
    *number = (int)value;
    return end != word && !*end && value >= least && value <= most;
}

static bool read_strategy(FILE *file, Strategy *strategy) {
    char word[WORD_SIZE];
    hb_error unknown;
    return read_word(file, word) && !strategy_parse(word, strategy, &unknown);
}

static bool read_play(FILE *file, const Game *game, Play *play) {
    int depth = 0;
    bool read = read_number(file, 0, game->secret_count + 1, &depth);
    for (int guess = 0; read && play->depth < depth;)
        read = read_number(file, 0, game->guess_count - 1, &guess) &&
               play_append(play, (Step){game->guesses[guess],
                                        score(game->guesses[guess], play->secret, game->rules)});
    return read;
}

static bool read_entry(FILE *file, int version, const Game *game, BestPolicy *entry) {
    *entry = (BestPolicy){0};
    int first = 0;
    Strategy name = 0;
    bool read = read_strategy(file, &entry->request.strategy) &&
                read_number(file, -1, game->guess_count - 1, &first) &&
                read_number(file, 0, MAX_CODES, &entry->request.max_depth) &&
                read_number(file, 0, MAX_CODES, &entry->width) && read_strategy(file, &name) &&
                (version == 1 || (read_number(file, 0, MAX_CODES, &entry->request.within) &&
                                  read_number(file, 0, INT_MAX, &entry->request.then_hash))) &&
                (entry->policy = policy_create(game, strategy_name(name)));
    for (int i = 0; read && i < game->secret_count; i++)
        read = read_play(file, game, &entry->policy->plays[i]);
    hb_error fault;
    if (!read || policy_verify(game, entry->policy, NULL, &fault)) {
        policy_free(entry->policy);
        return false;
    }
    entry->request.first = first < 0 ? NO_CODE : game->guesses[first];
    return true;
}

static hb_status read_entries(FILE *file, const char *folder, const Game *game, BestPolicies *all,
                              hb_error *error) {
    int matched = 0;
    int version = 0;
    if (fscanf(file, "hitblow policies%n", &matched) != 0 || !matched ||
        !read_number(file, 1, INT_MAX, &version))
        return FAIL(error,
                    "the file '%s' of the checkpoint in %s is damaged at its start, or is not "
                    "ours; remove it or name another folder",
                    BEST_POLICIES_FILE, folder);
    if (version > VERSION)
        return FAIL(error,
                    "the checkpoint in %s has policies of format %d, which needs a newer hitblow",
                    folder, version);
    for (BestPolicy entry; read_entry(file, version, game, &entry);) {
        BestPolicy *items = array_grow(all->items, all->count, sizeof entry);
        if (!items) {
            policy_free(entry.policy);
            return OUT_OF_MEMORY(error);
        }
        all->items = items;
        items[all->count++] = entry;
    }
    return HB_OK;
}

hb_status best_policies_read(const char *folder, const Game *game, BestPolicies *all,
                             hb_error *error) {
    *all = (BestPolicies){0};
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, BEST_POLICIES_FILE);
    FILE *file = fopen(path, "re");
    if (!file)
        return errno == ENOENT ? HB_OK : FAIL(error, "cannot read %s: %s", path, strerror(errno));
    hb_status status = read_entries(file, folder, game, all, error);
    fclose(file);
    return status;
}

static void write_entry(FILE *file, const Game *game, const BestPolicy *entry) {
    fprintf(file, "%s %d %d %d %s %d %d\n", strategy_name(entry->request.strategy),
            code_find(game->guesses, game->guess_count, entry->request.first),
            entry->request.max_depth, entry->width, entry->policy->strategy, entry->request.within,
            entry->request.then_hash);
    for (const Play *play = entry->policy->plays; play < entry->policy->plays + game->secret_count;
         play++) {
        fprintf(file, "%d", play->depth);
        for (int step = 0; step < play->depth; step++)
            fprintf(file, " %d",
                    code_find(game->guesses, game->guess_count, play->steps[step].guess));
        fputc('\n', file);
    }
}

hb_status best_policies_write(const char *folder, const Game *game, const BestPolicies *all,
                              const BestPolicy *latest, hb_error *error) {
    OutputGroup group = {0};
    Output output;
    hb_status status = output_open_in(&group, folder, BEST_POLICIES_FILE, &output, error);
    if (!status) {
        fprintf(output.stream, "hitblow policies %d\n", VERSION);
        write_entry(output.stream, game, latest);
        for (int i = 0; i < all->count; i++)
            if (!is_same_request(&all->items[i].request, &latest->request))
                write_entry(output.stream, game, &all->items[i]);
    }
    return output_finish(&group, status, error);
}

void best_policies_clear(BestPolicies *all) {
    for (int i = 0; i < all->count; i++)
        policy_free(all->items[i].policy);
    free(all->items);
    *all = (BestPolicies){0};
}
