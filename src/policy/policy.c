#include "policy/policy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

Policy *policy_create(const Game *game, const char *strategy) {
    Policy *policy = malloc(sizeof *policy);
    if (!policy)
        return NULL;
    *policy = (Policy){.game = game->name,
                       .strategy = strdup(strategy),
                       .rules = game->rules,
                       .plays = calloc(game->secret_count, sizeof(Play))};
    if (!policy->strategy || !policy->plays) {
        policy_free(policy);
        return NULL;
    }
    policy->count = game->secret_count;
    for (int i = 0; i < policy->count; i++)
        policy->plays[i] = (Play){.secret = game->secrets[i], .weight = game_weight(game, i)};
    return policy;
}

void policy_free(Policy *policy) {
    if (!policy)
        return;
    for (int i = 0; i < policy->count; i++)
        free(policy->plays[i].steps);
    free(policy->plays);
    free(policy->strategy);
    free(policy);
}

static int by_secret(const void *left, const void *right) {
    return code_compare(&((const Play *)left)->secret, &((const Play *)right)->secret);
}

void policy_sort(Policy *policy) {
    qsort(policy->plays, policy->count, sizeof(Play), by_secret);
}

bool play_append(Play *play, Step step) {
    Step *steps = array_grow(play->steps, play->depth, sizeof step);
    if (!steps)
        return false;
    steps[play->depth++] = step;
    play->steps = steps;
    return true;
}

int policy_worst(const Policy *policy) {
    int worst = 0;
    for (int i = 0; i < policy->count; i++)
        worst = policy->plays[i].depth > worst ? policy->plays[i].depth : worst;
    return worst;
}

Total policy_total(const Policy *policy) {
    Total total = 0;
    for (int i = 0; i < policy->count; i++)
        total += policy->plays[i].weight * policy->plays[i].depth;
    return total;
}

static Code first_guess_of(const Play *play) {
    return play->depth ? play->steps[0].guess : NO_CODE;
}

hb_status policy_summarise(const Policy *policy, int symbols, bool proven, Summary *summary,
                           hb_error *error) {
    *summary = (Summary){.game = policy->game,
                         .length = policy->rules.length,
                         .symbols = symbols,
                         .secrets = policy->count,
                         .first_guess = policy->count ? first_guess_of(policy->plays) : NO_CODE,
                         .proven = proven,
                         .lower_bound = NO_BOUND};
    for (const Play *play = policy->plays; play < policy->plays + policy->count; play++) {
        summary->weight += play->weight;
        summary->total += play->weight * play->depth;
        if (play->depth > summary->worst)
            summary->worst = play->depth;
        if (first_guess_of(play) != summary->first_guess)
            summary->first_guess = NO_CODE;
    }
    summary->strategy = strdup(policy->strategy);
    summary->at_depth = calloc(summary->worst + 1, sizeof(int));
    if (!summary->strategy || !summary->at_depth) {
        summary_clear(summary);
        return OUT_OF_MEMORY(error);
    }
    for (int i = 0; i < policy->count; i++)
        summary->at_depth[policy->plays[i].depth]++;
    return HB_OK;
}

void summary_clear(Summary *summary) {
    free(summary->strategy);
    free(summary->at_depth);
    *summary = (Summary){0};
}

AverageText average_text(Total total, Total weight) {
    AverageText out = {{0}};
    if (weight == 0)
        return out;
    long long scaled = average_scaled(total, weight);
    snprintf(out.text, sizeof out.text, "%d.%04d", (int)(scaled / AVERAGE_SCALE),
             (int)(scaled % AVERAGE_SCALE));
    return out;
}
