#include "contest/source/submission.h"

#include <stdlib.h>
#include <string.h>

#include "engine/system/minmax.h"
#include "files/tables/moves.h"

/* Later moves share lines, or the indentation would outweigh them. */
enum { LAST_TURN_ON_ITS_OWN_LINE = 3 };

#define CANNOT_PLAY(error, protocol, reason, ...)                                                  \
    FAIL(error, "the %s protocol cannot play this policy: " reason, (protocol)->name, __VA_ARGS__)

/* Without answers the game goes on to the hit, even if the policy ends once the secret is known. */
static int queries_for(const Submission *submission, const Play *play) {
    if (protocol_has_answers(submission->problem.protocol))
        return play->depth;
    int misses = 0;
    while (misses < play->depth && play->steps[misses].guess != play->secret)
        misses++;
    return misses + 1;
}

static const Play *longest_play(const Submission *submission) {
    const Policy *policy = submission->policy;
    const Play *longest = policy->plays;
    for (const Play *play = policy->plays; play < policy->plays + policy->count; play++)
        if (queries_for(submission, play) > queries_for(submission, longest))
            longest = play;
    return longest;
}

hb_status submission_check(const Submission *submission, hb_error *error) {
    const Problem *problem = &submission->problem;
    if (protocol_check_game(problem->protocol, submission->game, error))
        return HB_ERROR;
    const Play *longest = longest_play(submission);
    const int worst = queries_for(submission, longest);
    if (worst <= problem->max_queries)
        return HB_OK;
    return CANNOT_PLAY(error, problem->protocol,
                       "the secret %s takes %d queries, and the limit is %d; if your problem "
                       "allows more, give --max-queries %d",
                       game_code_name(submission->game, longest->secret).text, worst,
                       problem->max_queries, worst);
}

hb_status submission_check_own_rules(const Submission *submission, hb_error *error) {
    const Protocol *protocol = submission->problem.protocol;
    const Game *game = submission->game;
    const Protocol *own = protocol_for_goal(game->goal);
    if (protocol->goal == GOAL_HIT && own != protocol && protocol_owns(own, &game->name))
        return CANNOT_PLAY(error, protocol,
                           "its goal is %s, as at %s; if your problem goes on to the hit, give "
                           "--goal %s to confirm the policy's",
                           goal_name(game->goal), own->name, goal_name(game->goal));
    if (protocol->repeats_allowed || !protocol_owns(protocol, &game->name))
        return HB_OK;
    const Policy *policy = submission->policy;
    for (const Play *play = policy->plays; play < policy->plays + policy->count; play++)
        for (const Step *step = play->steps; step < play->steps + play->depth; step++)
            if (code_has_repeat(step->guess, game->rules.length))
                return CANNOT_PLAY(error, protocol,
                                   "the guess %s repeats a digit; if your problem allows that, "
                                   "say so with --guesses",
                                   game_code_name(game, step->guess).text);
    return HB_OK;
}

static int digits_of(int number) {
    return snprintf(NULL, 0, "%d", number);
}

static int reply_word_width(Rules rules) {
    return rules.replies == REPLIES_PLACES ? rules.length : digits_of(rules.length);
}

/* The words of the reply, run together, each with zeros before it to fill its width. */
static ShortText reply_key(Reply reply, Rules rules) {
    const int width = reply_word_width(rules);
    ShortText key = protocol_reply(reply, rules);
    if (rules.replies == REPLIES_COUNTS)
        snprintf(key.text, sizeof key.text, "%0*d%0*d", width, reply_hits(reply), width,
                 reply_blows(reply));
    else if (rules.replies == REPLIES_HITS)
        snprintf(key.text, sizeof key.text, "%0*d", width, reply);
    return key;
}

/* Returns the number of moves. */
static int write_moves(Source *source, const Submission *submission, const Move *moves,
                       int turn_width) {
    const Game *game = submission->game;
    const bool ends_at_hit = !protocol_has_answers(submission->problem.protocol);
    int count = 0;
    int won_at = 0;
    source_start_table(source, "TABLE");
    for (const Move *move = moves; move->turn; move++) {
        if (won_at && move->turn > won_at)
            continue;
        won_at = ends_at_hit && move->reply == reply_win(game->rules) ? move->turn : 0;
        if (won_at)
            continue;
        char word[sizeof(CodeName) + 2 * sizeof(ShortText)];
        snprintf(word, sizeof word, "%0*d%s%s", turn_width, move->turn,
                 reply_key(move->reply, game->rules).text, game_code_name(game, move->code).text);
        if (move->turn <= LAST_TURN_ON_ITS_OWN_LINE)
            source_end_line(source);
        source_word(source, word, 2 * min_int(move->turn, LAST_TURN_ON_ITS_OWN_LINE + 1));
        count++;
    }
    source_end_table(source);
    return count;
}

static void write_heading(const Source *source, const Submission *submission, int worst) {
    const Policy *policy = submission->policy;
    Total total = 0;
    for (const Play *play = policy->plays; play < policy->plays + policy->count; play++)
        total += play->weight * queries_for(submission, play);
    char queries[96];
    snprintf(queries, sizeof queries, "worst %d, total %lld, average %s", worst, total,
             average_text(total, game_total_weight(submission->game)).text);
    source_start_heading(source, "Plays", submission->problem.protocol, submission->game);
    source_field(source, "strategy:", policy->strategy);
    source_field(source, "queries:", queries);
    source_end_heading(source);
}

hb_status submission_write(Source *source, const Submission *submission, hb_error *error) {
    Move *moves = moves_create(submission->policy);
    if (!moves)
        return OUT_OF_MEMORY(error);
    const SolverText *text = source->language->solver;
    const Rules rules = submission->game->rules;
    const bool answers = protocol_has_answers(submission->problem.protocol);
    const int worst = queries_for(submission, longest_play(submission));
    const int turn_width = digits_of(worst + answers);
    write_heading(source, submission, worst);
    fputs(text->imports, source->out);
    source_comment(source,
                   "The decision tree, in preorder. Each word is a move: its turn, the reply that "
                   "leads to it, and\nits code. So 3120823 would say that move 3, made after the "
                   "reply 1 2, is 0823.");
    source_number(source, "MOVE_COUNT", write_moves(source, submission, moves, turn_width));
    free(moves);
    source_number(source, "TURN_WIDTH", turn_width);
    source_number(source, "REPLY_WORDS", protocol_reply_words(rules));
    source_number(source, "WORD_WIDTH", reply_word_width(rules));
    if (!answers)
        source_text(source, "WIN", reply_key(reply_win(rules), rules).text);
    fputs(text->table_reader, source->out);
    fputs(answers ? text->to_the_answer : text->to_the_hit, source->out);
    return HB_OK;
}
