#include "policy/heuristic.h"

#include <stdlib.h>

#include "base/threads.h"
#include "policy/greedy.h"

enum { TASK_PAIRS = 1 << 16 }; /* less scoring than this is not worth another thread's while */

typedef struct {
    const Game *game;
    Code first;
    Greedy *greedy;
    Policy *policy;
    int *room;         /* for all secrets, twice */
    atomic_int status; /* of any failure; all work ends soon after it is set */
} Builder;

static Code choose_guess(Builder *builder, SecretSet set) {
    CodeList best;
    const hb_status status = greedy_choose(builder->greedy, set, &best);
    const Code guess = status ? NO_CODE : best.codes[0];
    if (status)
        builder->status = status;
    free(best.codes);
    return guess;
}

/* `spare` has as much room as the set. The parts are sorted into it, and the two change places. */
static void play_out(Builder *builder, SecretSet set, int *spare, Code forced) {
    const Game *game = builder->game;
    if ((set.count == 1 && game->goal == GOAL_IDENTIFY) || builder->status)
        return;
    const Code guess = forced != NO_CODE ? forced : choose_guess(builder, set);
    if (builder->status)
        return;
    int starts[MAX_REPLIES + 1];
    set_split(game, set, guess, spare, starts);
    const Reply win = reply_win(game->rules);
    for (Reply reply = 0; reply <= win; reply++) {
        const SecretSet part = {spare + starts[reply], starts[reply + 1] - starts[reply]};
        int *its_spare = set.secrets + starts[reply];
        for (int i = 0; i < part.count; i++)
            if (!play_append(&builder->policy->plays[part.secrets[i]], (Step){guess, reply}))
                builder->status = HB_ERROR;
        if (part.count == 0 || reply == win)
            continue;
#pragma omp task if ((long long)part.count * game->guess_count >= TASK_PAIRS)
        play_out(builder, part, its_spare, NO_CODE);
    }
}

static void play_all(void *context, int thread) {
    (void)thread;
    Builder *builder = context;
    const int count = builder->game->secret_count;
#pragma omp single
    play_out(builder, (SecretSet){builder->room, count}, builder->room + count, builder->first);
}

hb_status heuristic_policy(const Game *game, Strategy strategy, Code first, int threads,
                           const Stop *stop, Policy **policy, hb_error *error) {
    *policy = NULL;
    if (strategy_check(strategy, game, error))
        return HB_ERROR;
    Builder builder = {.game = game,
                       .first = first,
                       .greedy = greedy_create(game, strategy, stop),
                       .policy = policy_create(game, strategy_name(strategy)),
                       .room = malloc(2 * sizeof(int) * game->secret_count)};
    if (builder.greedy && builder.policy && builder.room) {
        for (int i = 0; i < game->secret_count; i++)
            builder.room[i] = i;
        threads_run(thread_count(threads), play_all, &builder);
    } else {
        builder.status = HB_ERROR;
    }
    free(builder.room);
    greedy_free(builder.greedy);
    if (builder.status == HB_OK) {
        *policy = builder.policy;
        return HB_OK;
    }
    policy_free(builder.policy);
    if (builder.status == HB_ERROR)
        return OUT_OF_MEMORY(error);
    error_describe(error, "stopped before %s had a policy", strategy_name(strategy));
    return HB_TIMEOUT;
}
