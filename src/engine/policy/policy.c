#include "engine/policy/policy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/system/array.h"

/* With plays that are all zero. */
static Policy *policy_allocate(const GameName *game, Rules rules, const char *strategy, int count) {
    Policy *policy = malloc(sizeof *policy);
    if (!policy)
        return NULL;
    *policy = (Policy){*game, strdup(strategy), rules, .plays = calloc(count, sizeof(Play))};
    if (!policy->strategy || !policy->plays) {
        policy_free(policy);
        return NULL;
    }
    policy->count = count;
    return policy;
}

Policy *policy_create_for(const Game *game, const char *strategy, const SecretIndex *secrets,
                          int count) {
    Policy *policy = policy_allocate(&game->name, game->rules, strategy, count);
    for (int i = 0; policy && i < count; i++) {
        const int secret = secrets ? (int)secrets[i] : i;
        policy->plays[i] =
            (Play){.secret = game->secrets[secret], .weight = game_weight(game, secret)};
    }
    return policy;
}

Policy *policy_create(const Game *game, const char *strategy) {
    return policy_create_for(game, strategy, NULL, game->secret_count);
}

Policy *policy_splice(const Policy *policy, const char *strategy, const Policy *rest) {
    Policy *copy = policy_allocate(&policy->game, policy->rules, strategy, policy->count);
    bool copied = copy;
    for (int i = 0; copied && i < policy->count; i++) {
        const Play *play = &policy->plays[i];
        const Play *more = rest ? policy_play_of(rest, play->secret) : NULL;
        copy->plays[i] = (Play){.secret = play->secret, .weight = play->weight};
        for (int step = 0; step < (more ? 1 : play->depth); step++)
            copied &= play_append(&copy->plays[i], play->steps[step]);
        for (int step = 0; more && step < more->depth; step++)
            copied &= play_append(&copy->plays[i], more->steps[step]);
    }
    if (!copied)
        policy_free(copy);
    return copied ? copy : NULL;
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

Play *policy_play_of(const Policy *policy, Code secret) {
    return bsearch(&(Play){.secret = secret}, policy->plays, policy->count, sizeof(Play),
                   by_secret);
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

Total policy_late_weight(const Policy *policy, int within) {
    Total weight = 0;
    for (const Play *play = policy->plays; play < policy->plays + policy->count; play++)
        weight += play->depth > within ? play->weight : 0;
    return weight;
}

hb_status policy_rename(Policy *policy, const char *strategy, hb_error *error) {
    char *name = strdup(strategy);
    if (!name)
        return OUT_OF_MEMORY(error);
    free(policy->strategy);
    policy->strategy = name;
    return HB_OK;
}

hb_status policy_check_depth(const Policy *policy, int max_depth, hb_error *error) {
    if (!max_depth || policy_worst(policy) <= max_depth)
        return HB_OK;
    return DENY(error, "%.100s needs a depth of %d, which is more than %d", policy->strategy,
                policy_worst(policy), max_depth);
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
                         .lower_bound = NO_BOUND,
                         .asked.first = NO_CODE};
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

void asked_clear(Asked *asked) {
    free(asked->then);
    free(asked->after);
}

void summary_clear(Summary *summary) {
    asked_clear(&summary->asked);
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
