#include "contest/judge/judge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/game/restriction.h"
#include "engine/system/array.h"
#include "engine/system/minmax.h"
#include "engine/system/system.h"

/* Seconds that a rejected program gets to read the bad news and leave by itself. */
static const double GRACE = 0.25;

/* More lines than a contest's game has, and fewer than fill a pipe. */
enum { LAST_WORDS = 2000 };

/* In this file HB_NO means that the verdict has been given. */
typedef struct {
    const Game *game;
    const JudgeOptions *options;
    Judgement *result;
    hb_error *error;
    const int *order; /* indices of the secrets to play */
    int count;
    int next;     /* in that order */
    bool *played; /* by the index of the secret */
    Case now;
    Contestant contestant;
} Trial;

#define REJECT(trial, ruling, ...)                                                                 \
    ((trial)->now.verdict = (ruling), DENY(&(trial)->now.reason, __VA_ARGS__))

static bool has_answers(const Trial *trial) {
    return protocol_has_answers(trial->options->problem.protocol);
}

static hb_status reject_ending(Trial *trial) {
    int status = trial->contestant.process.status;
    if (!trial->contestant.started_by_us)
        return REJECT(trial, CRASH, "the program's output ended in the middle of the game");
    if (WIFSIGNALED(status))
        return REJECT(trial, CRASH, "the program was ended by signal %d (%s)", WTERMSIG(status),
                      strsignal(WTERMSIG(status)));
    return REJECT(trial, CRASH, "the program exited with status %d%s", WEXITSTATUS(status),
                  status ? "" : " in the middle of the game");
}

static hb_status hear(Trial *trial) {
    Line *line = &trial->now.last_line;
    switch (contestant_hear(&trial->contestant, line)) {
    case HEARD_LINE:
        return HB_OK;
    case HEARD_ENDLESS_LINE:
        return REJECT(trial, INVALID_QUERY, "a line went on for %d bytes", LINE_LIMIT);
    case HEARD_END:
        return reject_ending(trial);
    default:
        /* Whoever wired us to a program may hold its pipes open after its end. */
        return REJECT(trial, TIME_LIMIT,
                      "the program's %g s ran out; %sis it slow, or does it not %s every line?",
                      trial->options->timeout, trial->options->command ? "" : "has it ended, ",
                      line->text[0] ? "put a newline after" : "flush");
    }
}

static void tell_line(Contestant *contestant, const char *text) {
    char line[sizeof(ShortText) + 1];
    snprintf(line, sizeof line, "%s\n", text);
    contestant_tell(contestant, line);
}

static bool has_mark(const char *line, char mark) {
    return line[0] == mark && line[1] == ' ';
}

static const char *after_mark(const char *line) {
    return line + 1 + strspn(line + 1, " ");
}

static Code read_code(const Trial *trial, const char *text) {
    return trial->contestant.garbled
               ? NO_CODE
               : protocol_read_code(trial->game, text, trial->options->problem.spaces_allowed);
}

static hb_status read_query(Trial *trial, Code *guess) {
    const char *line = trial->now.last_line.text;
    if (has_answers(trial) && !has_mark(line, '?'))
        return REJECT(trial, INVALID_QUERY, "a line must be '? CODE' or '! CODE', not '%.40s'",
                      line);
    const char *code = has_answers(trial) ? after_mark(line) : line;
    const Code sent = read_code(trial, code);
    /* The reader for people takes more, but is the one that can say what is wrong with a code. */
    hb_error fault;
    if (game_parse_guess(trial->game,
                         sent == NO_CODE ? code : game_code_name(trial->game, sent).text, guess,
                         &fault))
        return REJECT(trial, INVALID_QUERY, "%.900s", fault.message);
    if (sent == NO_CODE)
        return REJECT(trial, INVALID_QUERY, "'%.60s' must be written %s", code,
                      game_code_name(trial->game, *guess).text);
    const Play *play = &trial->now.play;
    if (game_check_allowed(trial->game, play->steps, play->depth, *guess, &fault))
        return REJECT(trial, INVALID_QUERY, "%.900s", fault.message);
    return HB_OK;
}

static hb_status reject_excess(Trial *trial) {
    return REJECT(trial, TOO_MANY_QUERIES, "the limit is %d", trial->options->problem.max_queries);
}

static hb_status reply_to_query(Trial *trial, Reply *reply) {
    Play *play = &trial->now.play;
    Code guess = NO_CODE;
    if (read_query(trial, &guess))
        return HB_NO;
    if (play->depth == trial->options->problem.max_queries)
        return reject_excess(trial);
    *reply = score(guess, play->secret, trial->game->rules);
    if (!play_append(play, (Step){guess, *reply}))
        return OUT_OF_MEMORY(trial->error);
    tell_line(&trial->contestant, protocol_reply(*reply, trial->game->rules).text);
    trial->now.last_line.text[0] = '\0';
    return HB_OK;
}

static hb_status check_answer(Trial *trial, const char *answer) {
    if (read_code(trial, answer) != trial->now.play.secret)
        return REJECT(trial, WRONG_ANSWER, "the program answered %.40s", answer);
    trial->now.response = "0";
    tell_line(&trial->contestant, trial->now.response);
    return HB_OK;
}

static hb_status play_case(Trial *trial) {
    for (;;) {
        if (hear(trial))
            return HB_NO;
        const char *line = trial->now.last_line.text;
        if (has_answers(trial) && has_mark(line, '!'))
            return check_answer(trial, after_mark(line));
        Reply reply = 0;
        hb_status status = reply_to_query(trial, &reply);
        if (status || (!has_answers(trial) && reply == reply_win(trial->game->rules)))
            return status;
        if (!has_answers(trial) && trial->now.play.depth == trial->options->problem.max_queries)
            return reject_excess(trial);
    }
}

static bool record_case(Trial *trial) {
    const Play *play = &trial->now.play;
    const int secret = trial->order[trial->next++];
    if (trial->played[secret])
        return true;
    trial->played[secret] = true;
    trial->result->secrets_played++;
    Play *record = &trial->result->policy->plays[secret];
    for (int i = 0; i < play->depth; i++)
        if (!play_append(record, play->steps[i]))
            return false;
    return true;
}

/* Given cases go to one process, as an interactor would send them. Otherwise it gets the contest's
 * number, so that the time is the contest's too. But a repeat after a failure might only show that
 * failure again. */
static int count_cases(const Trial *trial) {
    const Protocol *protocol = trial->options->problem.protocol;
    const int left = trial->count - trial->next;
    if (trial->options->cases.count)
        return min_int(left, protocol_most_cases(protocol, &trial->game->name));
    return trial->result->failure_count ? min_int(left, protocol->cases) : protocol->cases;
}

/* Once the secrets run out, the cases repeat them and are not recorded. */
static hb_status play_cases(Trial *trial) {
    const JudgeOptions *options = trial->options;
    const int cases = count_cases(trial);
    const int first = trial->next;
    if (has_answers(trial)) {
        char text[16];
        snprintf(text, sizeof text, "%d\n", cases);
        contestant_tell(&trial->contestant, text);
    }
    hb_status status = HB_OK;
    for (int i = 0; i < cases && !status; i++) {
        free(trial->now.play.steps);
        Code secret = trial->game->secrets[trial->order[(first + i) % trial->count]];
        trial->now = (Case){.number = i + 1, .count = cases, .play.secret = secret};
        status = play_case(trial);
        if (trial->next == trial->count)
            continue;
        if (!record_case(trial))
            return OUT_OF_MEMORY(trial->error);
        if (options->progress)
            options->progress(options->progress_context, "judging",
                              (double)trial->next / trial->count);
    }
    return status;
}

static hb_status await_exit(Trial *trial) {
    Contestant *contestant = &trial->contestant;
    Line line;
    contestant_hang_up(contestant, INFINITY);
    /* Without answers the hit ends the game, and the contest reads no further. */
    switch (has_answers(trial) ? contestant_hear(contestant, &line)
                               : contestant_ignore(contestant, NULL)) {
    case HEARD_END:
        return contestant_crashed(contestant) ? reject_ending(trial) : HB_OK;
    case HEARD_NOTHING:
        return REJECT(trial, TIME_LIMIT, "the program played well, but did not exit within %g s",
                      trial->options->timeout);
    default:
        return REJECT(trial, INVALID_QUERY, "the program sent '%.40s' after the game was over",
                      line.text);
    }
}

static void break_the_news(Trial *trial) {
    Contestant *contestant = &trial->contestant;
    Verdict verdict = trial->now.verdict;
    if (!has_answers(trial) || verdict == TIME_LIMIT || verdict == CRASH)
        return;
    trial->now.response = verdict == WRONG_ANSWER ? "-1" : protocol_rejection(trial->game->rules);
    tell_line(contestant, trial->now.response);
    if (contestant->started_by_us) {
        contestant_hang_up(contestant, clock_now() + GRACE);
        contestant_ignore(contestant, NULL);
    }
}

/* We can neither end a program that someone else started nor close its input, if that someone
 * holds the pipe too. So it gets the line that ends a game, for all that it may yet ask. */
static void see_off(Contestant *contestant, const Protocol *protocol, Rules rules, bool game_won) {
    if (isatty(contestant->process.streams[STDOUT_FILENO]))
        return;
    bool spoke = false;
    contestant->deadline = clock_now() + GRACE;
    if (contestant_ignore(contestant, &spoke) == HEARD_END || (game_won && !spoke))
        return;
    const ShortText win = protocol_reply(reply_win(rules), rules);
    contestant->deadline = clock_now() + GRACE;
    for (int i = 0; i < LAST_WORDS; i++)
        tell_line(contestant,
                  protocol_has_answers(protocol) ? protocol_rejection(rules) : win.text);
    contestant_ignore(contestant, NULL);
}

void judge_call_off(const JudgeOptions *options, Rules rules) {
    Contestant contestant;
    contestant_attach(&contestant, options->from, options->to, 0);
    see_off(&contestant, options->problem.protocol, rules, false);
}

/* Keeps the case if it is the decisive one so far, and any failure. */
static hb_status close_case(Trial *trial, Code blamed) {
    Judgement *result = trial->result;
    Case *now = &trial->now;
    if (!result->failure_count) {
        free(result->decisive.play.steps);
        result->decisive = *now;
        result->decisive.remarks = trial->contestant.remarks;
        now->play.steps = NULL;
    }
    if (now->verdict == ACCEPTED)
        return HB_OK;
    Failure *failures = array_grow(result->failures, result->failure_count, sizeof *failures);
    if (!failures)
        return OUT_OF_MEMORY(trial->error);
    result->failures = failures;
    Failure *failure = &failures[result->failure_count++];
    *failure = (Failure){blamed, now->verdict, strdup(now->reason.message)};
    if (!failure->reason)
        return OUT_OF_MEMORY(trial->error);
    return trial->options->keep_going ? HB_OK : HB_NO;
}

static hb_status play_process(Trial *trial) {
    const JudgeOptions *options = trial->options;
    Contestant *contestant = &trial->contestant;
    const double start = clock_now();
    if (!options->command)
        contestant_attach(contestant, options->from, options->to, start + options->timeout);
    else if (contestant_start(contestant, options->command, start + options->timeout, trial->error))
        return HB_ERROR;
    trial->result->processes++;
    hb_status played = play_cases(trial);
    hb_status status = !played && options->command ? await_exit(trial) : played;
    trial->result->seconds = fmax(trial->result->seconds, clock_now() - start);
    if (played == HB_NO)
        break_the_news(trial);
    if (!options->command)
        see_off(contestant, options->problem.protocol, trial->game->rules, !played);
    contestant_stop(contestant);
    trial->result->cpu_seconds = fmax(trial->result->cpu_seconds, contestant->process.cpu_seconds);
    if (contestant->failure)
        return FAIL(trial->error, "cannot talk to the program: %s", strerror(contestant->failure));
    bool about_the_secret = played || trial->now.count == 1;
    return status == HB_ERROR
               ? status
               : close_case(trial, about_the_secret ? trial->now.play.secret : NO_CODE);
}

/* So that a program cannot tell one secret from the one before. */
static int *shuffled_order(int count, unsigned seed) {
    unsigned short state[3] = {0, (unsigned short)seed, (unsigned short)(seed >> 16)};
    int *order = calloc(count, sizeof *order);
    for (int i = 0; order && i < count; i++) {
        long other = nrand48(state) % (i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

static int compare_failures(const void *left, const void *right) {
    return code_compare(&((const Failure *)left)->secret, &((const Failure *)right)->secret);
}

hb_status judge(const Game *game, const JudgeOptions *options, Judgement *judgement,
                hb_error *error) {
    *judgement = (Judgement){.policy = policy_create(game, options->name)};
    Trial trial = {.game = game, .options = options, .result = judgement, .error = error};
    const Cases *given = &options->cases;
    int *shuffled = given->count ? NULL : shuffled_order(game->secret_count, options->seed);
    trial.order = given->count ? given->secrets : shuffled;
    trial.count = given->count ? given->count : game->secret_count;
    trial.played = calloc(game->secret_count, sizeof *trial.played);
    hb_status status = judgement->policy && trial.order && trial.played ? play_process(&trial)
                                                                        : OUT_OF_MEMORY(error);
    while (!status && options->command && trial.next < trial.count)
        status = play_process(&trial);
    if (judgement->failure_count)
        qsort(judgement->failures, judgement->failure_count, sizeof(Failure), compare_failures);
    free(trial.now.play.steps);
    free(shuffled);
    free(trial.played);
    return status == HB_NO ? HB_OK : status;
}
