#include "engine/policy/hardest.h"

#include <stdlib.h>

typedef struct {
    const Policy *const *policies;
    int count;
    int limit;
    int *failures; /* of each policy, on the secrets chosen so far */
} Cover;

static bool fails(const Cover *cover, int policy, int secret) {
    return cover->policies[policy]->plays[secret].depth > cover->limit;
}

/* How many policies fail on this secret, among those with that many failures. */
static int failing_among(const Cover *cover, int failures, int secret) {
    int failing = 0;
    for (int policy = 0; policy < cover->count; policy++)
        failing += cover->failures[policy] == failures && fails(cover, policy, secret);
    return failing;
}

static void count_failures(Cover *cover, int secret, int change) {
    for (int policy = 0; policy < cover->count; policy++)
        cover->failures[policy] += change * fails(cover, policy, secret);
}

/* The lowest secret that fails the most policies that have passed so far, or -1 if none does. */
static int best_secret(const Cover *cover) {
    int best = -1;
    int most = 0;
    for (int secret = 0; secret < cover->policies[0]->count; secret++) {
        const int failing = failing_among(cover, 0, secret);
        if (failing > most) {
            best = secret;
            most = failing;
        }
    }
    return best;
}

int hardest_secrets(const Policy *const *policies, int count, int limit, int *chosen) {
    if (!count)
        return 0;
    Cover cover = {policies, count, limit, calloc(count, sizeof(int))};
    if (!cover.failures)
        return -1;
    int size = 0;
    for (int secret = best_secret(&cover); secret >= 0; secret = best_secret(&cover)) {
        chosen[size++] = secret;
        count_failures(&cover, secret, 1);
    }
    /* Later choices may between them do all that an earlier one did. */
    int kept = 0;
    for (int i = 0; i < size; i++)
        if (failing_among(&cover, 1, chosen[i]))
            chosen[kept++] = chosen[i];
        else
            count_failures(&cover, chosen[i], -1);
    free(cover.failures);
    return kept;
}
