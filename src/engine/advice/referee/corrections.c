#include "engine/advice/referee/corrections.h"

#include <stdlib.h>

#include "engine/advice/referee/secrets_left.h"
#include "engine/advice/referee/slips.h"
#include "engine/policy/aim.h"

/* A secret that fits all replies but the one at `step`, which would have been `reply`. */
typedef struct {
    Code secret;
    int step;
    Reply reply;
} NearMiss;

/* How many replies the secret does not fit, counting up to two. `miss` gets the last of them. */
static int count_misses(const Step *steps, int count, Code secret, Rules rules, NearMiss *miss) {
    int misses = 0;
    for (int i = 0; i < count && misses < 2; i++) {
        const Reply reply = score(steps[i].guess, secret, rules);
        if (reply == steps[i].reply)
            continue;
        misses++;
        *miss = (NearMiss){secret, i, reply};
    }
    return misses;
}

static int by_correction(const void *left, const void *right) {
    const NearMiss *a = left;
    const NearMiss *b = right;
    if (a->step != b->step)
        return a->step - b->step;
    return a->reply != b->reply ? a->reply - b->reply : code_compare(&a->secret, &b->secret);
}

static int likeliest_first(const void *left, const void *right) {
    const Correction *a = left;
    const Correction *b = right;
    if (a->small_slip != b->small_slip)
        return b->small_slip - a->small_slip;
    if (a->weight != b->weight)
        return total_compare(b->weight, a->weight);
    return a->step != b->step ? a->step - b->step : a->reply - b->reply;
}

static int by_step(const void *left, const void *right) {
    const int order = ((const Correction *)left)->step - ((const Correction *)right)->step;
    return order ? order : likeliest_first(left, right);
}

/* The misses are sorted by their corrections. */
static void group(const Game *game, const Step *steps, const NearMiss *misses, int count,
                  Corrections *all) {
    for (int i = 0; i < count; i++) {
        const NearMiss *miss = &misses[i];
        if (i == 0 || miss[-1].step != miss->step || miss[-1].reply != miss->reply)
            all->items[all->count++] =
                (Correction){miss->step, miss->reply,
                             is_small_slip(miss->reply, steps[miss->step].reply, game->rules),
                             .secrets = all->secrets + i};
        Correction *last = &all->items[all->count - 1];
        last->secrets[last->count++] = miss->secret;
        last->weight += secret_weight(game, miss->secret);
    }
}

static void keep_likeliest(const Game *game, int most, Corrections *all) {
    qsort(all->items, all->count, sizeof *all->items, likeliest_first);
    int kept = 0;
    for (int i = 0; i < all->count; i++) {
        bool step_has_one = false;
        for (int j = 0; j < kept; j++)
            step_has_one |= all->items[j].step == all->items[i].step;
        if (kept >= most && step_has_one)
            continue;
        sort_likeliest_first(game, all->items[i].secrets, all->items[i].count);
        all->items[kept++] = all->items[i];
    }
    all->omitted = all->count - kept;
    all->count = kept;
    qsort(all->items, kept, sizeof *all->items, by_step);
}

hb_status corrections_find(const Game *game, const Step *steps, int count, int most,
                           Corrections *corrections, hb_error *error) {
    NearMiss *misses = malloc(game->secret_count * sizeof *misses);
    int found = 0;
    for (int i = 0; misses && i < game->secret_count; i++)
        found += count_misses(steps, count, game->secrets[i], game->rules, &misses[found]) == 1;
    *corrections = (Corrections){malloc((found + 1) * sizeof(Correction)),
                                 .secrets = malloc((found + 1) * sizeof(Code))};
    const bool has_room = misses && corrections->items && corrections->secrets;
    if (has_room) {
        qsort(misses, found, sizeof *misses, by_correction);
        group(game, steps, misses, found, corrections);
        keep_likeliest(game, most, corrections);
    } else {
        corrections_clear(corrections);
    }
    free(misses);
    return has_room ? HB_OK : OUT_OF_MEMORY(error);
}

void corrections_clear(Corrections *corrections) {
    free(corrections->items);
    free(corrections->secrets);
    *corrections = (Corrections){0};
}
