#include <stdlib.h>

#include "engine/game/restriction.h"
#include "engine/position/allowed.h"
#include "library/interface/interface.h"

hb_position position_for_caller(void *result, const hb_game *game, const Position *at) {
    const Code secret = position_is_over(at) ? position_code(at, 0) : NO_CODE;
    return (hb_position){game, at, .secret = result_code(result, game->game, secret)};
}

hb_status position_read_guess(const Position *position, const char *text, Code *guess,
                              hb_error *error) {
    const Game *game = position_game(position);
    if (game_parse_guess(game, text, guess, error))
        return HB_ERROR;
    for (const History *history = &position->history; history->before; history = history->before)
        if (game_check_allowed(game, &history->last, 1, *guess, error))
            return HB_ERROR;
    return HB_OK;
}

static hb_status reach(hb_position *position, const hb_position *from, const hb_step *given,
                       hb_error *error) {
    const Game *game = from->game->game;
    int count = 0;
    while (given && given[count].guess)
        count++;
    Step *steps = result_add(position, count, sizeof *steps);
    for (int i = 0; steps && i < count; i++)
        if (game_parse_guess(game, given[i].guess, &steps[i].guess, error) ||
            reply_parse(given[i].reply ? given[i].reply : "", game->rules, &steps[i].reply, error))
            return HB_ERROR;
    const Position *at =
        steps ? result_adopt(position, position_follow(from->at, steps, count)) : NULL;
    if (!at)
        return OUT_OF_MEMORY(error);
    if (!at->count)
        return DENY(error, "no secret of %s fits the reply %s=%s%s", game->name.secrets,
                    game_code_name(game, at->history.last.guess).text,
                    reply_text(at->history.last.reply, game->rules).text,
                    at->depth > 1 ? " and those before it" : "");
    *position = position_for_caller(position, from->game, at);
    return HB_OK;
}

hb_status hb_position_follow(const hb_position *from, const hb_step *steps, hb_position **position,
                             hb_error *error) {
    hb_position *made = result_create(sizeof *made, from->game, NULL);
    hb_status status = made ? reach(made, from, steps, error) : HB_OK;
    *position = result_hand_over(made, &status, error);
    return status;
}

hb_status hb_game_position(const hb_game *game, const hb_step *history, hb_position **position,
                           hb_error *error) {
    const Position start = position_at_start(game->table);
    return hb_position_follow(&(hb_position){game, .at = &start}, history, position, error);
}

long long hb_position_weight(const hb_position *position) {
    return position->at->weight;
}

int hb_position_size(const hb_position *position) {
    return position->at->count;
}

const char *hb_position_secret(const hb_position *position) {
    return position->secret;
}

static void list_secrets(hb_codes *list, const Position *at) {
    const Game *game = position_game(at);
    SecretIndex *secrets = result_add(list, at->count, sizeof *secrets);
    const char **codes = result_add(list, at->count, sizeof *codes);
    long long *weights = result_add(list, at->count, sizeof *weights);
    if (!secrets || !codes || !weights)
        return;
    position_secrets(at, secrets);
    for (int i = 0; i < at->count; i++) {
        codes[i] = result_code(list, game, game->secrets[secrets[i]]);
        weights[i] = game_weight(game, secrets[i]);
    }
    *list = (hb_codes){at->count, codes, weights};
}

static void list_guesses(hb_codes *list, const Position *at) {
    Column *columns = result_add(list, at->table->columns, sizeof *columns);
    const int count = columns ? position_allowed(at, columns) : 0;
    const char **codes = result_add(list, count, sizeof *codes);
    for (int i = 0; codes && i < count; i++)
        codes[i] = result_code(list, position_game(at), table_guess(at->table, columns[i]));
    *list = (hb_codes){count, codes, NULL};
}

static hb_status list_codes(const hb_position *position, void (*fill)(hb_codes *, const Position *),
                            hb_codes **codes, hb_error *error) {
    hb_status status = HB_OK;
    hb_codes *list = result_create(sizeof *list, NULL, NULL);
    if (list)
        fill(list, position->at);
    *codes = result_hand_over(list, &status, error);
    return status;
}

hb_status hb_position_secrets(const hb_position *position, hb_codes **secrets, hb_error *error) {
    return list_codes(position, list_secrets, secrets, error);
}

hb_status hb_position_guesses(const hb_position *position, hb_codes **guesses, hb_error *error) {
    return list_codes(position, list_guesses, guesses, error);
}

hb_status hb_position_history(const hb_position *position, hb_step **history, hb_error *error) {
    const Game *game = position->game->game;
    hb_status status = HB_OK;
    hb_step *steps = result_create((position->at->depth + 1) * sizeof *steps, NULL, NULL);
    const History *earlier = &position->at->history;
    for (int i = position->at->depth; steps && i-- > 0; earlier = earlier->before)
        steps[i] = (hb_step){result_code(steps, game, earlier->last.guess),
                             result_text(steps, reply_text(earlier->last.reply, game->rules).text)};
    *history = result_hand_over(steps, &status, error);
    return status;
}

/* The parts point to a copy of the position, so that the caller may free the original first. */
static void list_parts(hb_split *list, const hb_position *position, Code guess) {
    const Game *game = position->game->game;
    const Position *whole = result_adopt(list, position_follow(position->at, NULL, 0));
    const Split split = whole ? split_create(whole, game_find_guess(game, guess)) : (Split){0};
    hb_part *parts = result_add(list, split.count, sizeof *parts);
    hb_position *positions = result_add(list, split.count, sizeof *positions);
    if (!result_adopt(list, split.parts) || !parts || !positions)
        return;
    for (int i = 0; i < split.count; i++) {
        const ShortText reply = reply_text(split.parts[i].history.last.reply, game->rules);
        positions[i] = position_for_caller(list, position->game, &split.parts[i]);
        parts[i] = (hb_part){result_text(list, reply.text), &positions[i]};
    }
    *list = (hb_split){split.count, parts};
}

hb_status hb_position_split(const hb_position *position, const char *guess, hb_split **split,
                            hb_error *error) {
    Code code = NO_CODE;
    hb_status status = position_read_guess(position->at, guess, &code, error);
    hb_split *list = status ? NULL : result_create(sizeof *list, position->game, NULL);
    if (list)
        list_parts(list, position, code);
    *split = result_hand_over(list, &status, error);
    return status;
}

hb_status hb_position_part_sizes(const hb_position *position, const char *guess,
                                 hb_part_size *parts, hb_error *error) {
    Code code = NO_CODE;
    if (position_read_guess(position->at, guess, &code, error))
        return HB_ERROR;
    const Split split = split_create(position->at, game_find_guess(position->game->game, code));
    if (!split.parts)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < split.count; i++)
        parts[i] = (hb_part_size){split.parts[i].history.last.reply, split.parts[i].count};
    parts[split.count] = (hb_part_size){0};
    free(split.parts);
    return HB_OK;
}
