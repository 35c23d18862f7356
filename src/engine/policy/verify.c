#include "engine/policy/verify.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine/game/restriction.h"
#include "engine/system/array.h"

/* A history that some play has reached. Index 0, the empty history, also stands for "none". */
typedef struct {
    const Play *witness; /* the first play to reach it, which settles what happens there */
    Reply reply;         /* the last one of the history */
    int first_child;
    int next_sibling;
} History;

typedef struct {
    const Game *game;
    const Play **play_of; /* for each secret of the game */
    History *histories;
    int history_count;
    bool record_only; /* leaves out which guesses are allowed, and the tree */
} Replay;

/* From the rules, on purpose not as `score` does it: pair off the hits, then look for each other
 * symbol of the guess among the places of the secret that are left. */
static Reply true_reply(Code guess, Code secret, Rules rules) {
    Mark marks[MAX_LENGTH];
    bool taken[MAX_LENGTH];
    for (int place = 0; place < rules.length; place++) {
        taken[place] = code_symbol(guess, place) == code_symbol(secret, place);
        marks[place] = taken[place] ? MARK_HIT : MARK_ABSENT;
    }
    int counts[MARKS] = {0};
    int in_order = 0;
    for (int place = 0; place < rules.length; place++) {
        for (int other = 0; other < rules.length && marks[place] == MARK_ABSENT; other++)
            if (!taken[other] && code_symbol(guess, place) == code_symbol(secret, other)) {
                taken[other] = true;
                marks[place] = MARK_ELSEWHERE;
            }
        counts[marks[place]]++;
        in_order = in_order * MARKS + (int)marks[place];
    }
    if (rules.replies == REPLIES_COUNTS)
        return reply_make(counts[MARK_HIT], counts[MARK_ELSEWHERE]);
    return (Reply)(rules.replies == REPLIES_HITS ? counts[MARK_HIT] : in_order);
}

static CodeName text_of(const Replay *replay, Code code) {
    return game_code_name(replay->game, code);
}

typedef struct {
    char text[sizeof(CodeName) + 32];
} PlayName;

static PlayName name_of(const Replay *replay, const Play *play) {
    PlayName name;
    int size = snprintf(name.text, sizeof name.text, "%s", text_of(replay, play->secret).text);
    if (play->line)
        snprintf(name.text + size, sizeof name.text - size, " (line %ld)", play->line);
    return name;
}

static hb_status check_secret(Replay *replay, const Play *play, hb_error *error) {
    const Game *game = replay->game;
    int index = code_find(game->secrets, game->secret_count, play->secret);
    if (index < 0)
        return DENY(error, "%s is not a secret of %s", text_of(replay, play->secret).text,
                    game->name.secrets);
    if (replay->play_of[index])
        return DENY(error, "the secret %s comes a second time",
                    name_of(replay, replay->play_of[index]).text);
    if (play->weight != game_weight(game, index))
        return DENY(error, "the secret %s has the weight %lld, but %lld in the game",
                    text_of(replay, play->secret).text, play->weight, game_weight(game, index));
    replay->play_of[index] = play;
    return HB_OK;
}

static int count_symbol(Code code, int symbol, int length) {
    int count = 0;
    for (int place = 0; place < length; place++)
        count += code_symbol(code, place) == symbol;
    return count;
}

/* It works from the secret, and on purpose not from the marks. The guess must keep each hit of
 * the earlier guess, and have as many copies of each symbol as the earlier guess shares with the
 * secret. */
static bool keeps_to_hard_mode(Code guess, Code earlier, Code secret, int length) {
    for (int place = 0; place < length; place++) {
        const int symbol = code_symbol(earlier, place);
        const int copies = count_symbol(guess, symbol, length);
        if ((symbol == code_symbol(secret, place) && symbol != code_symbol(guess, place)) ||
            (copies < count_symbol(earlier, symbol, length) &&
             copies < count_symbol(secret, symbol, length)))
            return false;
    }
    return true;
}

/* The latest query before `step` whose reply bars the guess there, or -1. */
static int barred_by(const Game *game, const Play *play, int step) {
    const Code guess = play->steps[step].guess;
    for (const Step *earlier = play->steps + step; earlier-- > play->steps;) {
        if (game->restriction == HARD
                ? !keeps_to_hard_mode(guess, earlier->guess, play->secret, game->rules.length)
                : true_reply(earlier->guess, guess, game->rules) != earlier->reply)
            return (int)(earlier - play->steps);
        /* That reply allows only the secret, which no earlier reply can bar. */
        if (earlier->guess == play->secret)
            break;
    }
    return -1;
}

static hb_status check_step(const Replay *replay, const Play *play, int step, hb_error *error) {
    const Game *game = replay->game;
    Code guess = play->steps[step].guess;
    if (!replay->record_only && code_find(game->guesses, game->guess_count, guess) < 0)
        return DENY(error, "guess_%d, %s, is not among the guesses of this game (%s)", step + 1,
                    text_of(replay, guess).text, game->name.guesses);
    Reply reply = true_reply(guess, play->secret, game->rules);
    if (reply != play->steps[step].reply)
        return DENY(error, "reply_%d is %s, but the secret %s answers %s with %s", step + 1,
                    reply_text(play->steps[step].reply, game->rules).text,
                    text_of(replay, play->secret).text, text_of(replay, guess).text,
                    reply_text(reply, game->rules).text);
    const bool restricted = game->restriction != UNRESTRICTED && !replay->record_only;
    const int earlier = restricted ? barred_by(game, play, step) : -1;
    hb_error why;
    if (earlier >= 0 && game->restriction == HARD &&
        game_check_allowed(game, &play->steps[earlier], 1, guess, &why))
        return DENY(error, "guess_%d: %.900s", step + 1, why.message);
    if (earlier >= 0)
        return DENY(error, "guess_%d, %s, is no longer possible after reply_%d", step + 1,
                    text_of(replay, guess).text, earlier + 1);
    if (game->goal == GOAL_HIT && guess == play->secret && step + 1 < play->depth)
        return DENY(error, "guess_%d hits the secret, but the queries go on", step + 1);
    return HB_OK;
}

static hb_status check_steps(const Replay *replay, const Play *play, hb_error *error) {
    for (int step = 0; step < play->depth; step++)
        if (check_step(replay, play, step, error))
            return HB_NO;
    if (replay->game->goal == GOAL_HIT &&
        (play->depth == 0 || play->steps[play->depth - 1].guess != play->secret))
        return DENY(error, "the goal is hit, but %s is never guessed",
                    text_of(replay, play->secret).text);
    return HB_OK;
}

/* Two plays have had the same `step` queries and replies, so the policy cannot tell them apart. */
static hb_status check_agreement(const Replay *replay, const Play *play, const Play *witness,
                                 int step, hb_error *error) {
    if (step == play->depth || step == witness->depth)
        return DENY(error, "the policy stops at depth %d, where both %s and %s are still possible",
                    step, text_of(replay, play->secret).text, name_of(replay, witness).text);
    if (play->steps[step].guess != witness->steps[step].guess)
        return DENY(
            error,
            "guess_%d is %s, but %s has %s after the same history, so the plays are not one tree",
            step + 1, text_of(replay, play->steps[step].guess).text, name_of(replay, witness).text,
            text_of(replay, witness->steps[step].guess).text);
    return HB_OK;
}

/* The index of the history that `reply` leads to, or -1 if out of memory. A new one gets `play`. */
static int follow(Replay *replay, int from, Reply reply, const Play *play) {
    int first = replay->histories[from].first_child;
    for (int child = first; child; child = replay->histories[child].next_sibling)
        if (replay->histories[child].reply == reply)
            return child;
    History *histories = array_grow(replay->histories, replay->history_count, sizeof *histories);
    if (!histories)
        return -1;
    replay->histories = histories;
    histories[replay->history_count] = (History){play, reply, 0, first};
    histories[from].first_child = replay->history_count;
    return replay->history_count++;
}

/* If no two plays disagree, they are one tree, and each secret is alone where its play ends. */
static hb_status check_tree(Replay *replay, const Play *play, hb_error *error) {
    for (int step = 0, at = 0;; step++) {
        const Play *witness = replay->histories[at].witness;
        if (witness != play && check_agreement(replay, play, witness, step, error))
            return HB_NO;
        if (step == play->depth)
            return HB_OK;
        at = follow(replay, at, play->steps[step].reply, play);
        if (at < 0)
            return OUT_OF_MEMORY(error);
    }
}

static hb_status check_play(Replay *replay, const Play *play, hb_error *error) {
    hb_error fault;
    hb_status status = check_secret(replay, play, &fault);
    status = status ? status : check_steps(replay, play, &fault);
    if (!status && !replay->record_only)
        status = check_tree(replay, play, &fault);
    if (status == HB_NO && play->line)
        return DENY(error, "line %ld: %s", play->line, fault.message);
    if (status)
        *error = fault;
    return status;
}

static hb_status check_none_missing(const Replay *replay, int plays, hb_error *error) {
    const Game *game = replay->game;
    for (int i = 0; i < game->secret_count; i++)
        if (!replay->play_of[i])
            return DENY(error, "the secret %s is missing: the policy has %d of the %d secrets",
                        text_of(replay, game->secrets[i]).text, plays, game->secret_count);
    return HB_OK;
}

static hb_status replay_all(Replay *replay, const Policy *policy, const Play **faulty,
                            hb_error *error) {
    if (policy->rules.length != replay->game->rules.length)
        return DENY(error, "the policy has codes of length %d, but the game of length %d",
                    policy->rules.length, replay->game->rules.length);
    if (policy->rules.replies != replay->game->rules.replies)
        return DENY(error, "the policy's replies are %s, but the game's are %s",
                    replies_name(policy->rules.replies), replies_name(replay->game->rules.replies));
    replay->histories[0].witness = policy->plays;
    for (int i = 0; i < policy->count; i++) {
        hb_status status = check_play(replay, &policy->plays[i], error);
        if (status) {
            *faulty = &policy->plays[i];
            return status;
        }
    }
    return check_none_missing(replay, policy->count, error);
}

static hb_status verify(const Game *game, const Policy *policy, bool record_only,
                        const Play **faulty, hb_error *error) {
    Replay replay = {.game = game,
                     .record_only = record_only,
                     .play_of = calloc(game->secret_count, sizeof(const Play *)),
                     .histories = calloc(1, sizeof(History)),
                     .history_count = 1};
    const Play *at_fault = NULL;
    hb_status status = replay.play_of && replay.histories
                           ? replay_all(&replay, policy, &at_fault, error)
                           : OUT_OF_MEMORY(error);
    if (faulty)
        *faulty = at_fault;
    free(replay.play_of);
    free(replay.histories);
    return status;
}

hb_status policy_verify(const Game *game, const Policy *policy, const Play **faulty,
                        hb_error *error) {
    return verify(game, policy, false, faulty, error);
}

hb_status policy_verify_record(const Game *game, const Policy *policy, hb_error *error) {
    return verify(game, policy, true, NULL, error);
}
