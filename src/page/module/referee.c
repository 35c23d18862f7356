#include <stdlib.h>

#include "engine/advice/draw.h"
#include "engine/advice/referee/corrections.h"
#include "engine/advice/referee/secrets_left.h"
#include "engine/advice/referee/slips.h"
#include "engine/advice/round.h"
#include "engine/game/history.h"
#include "engine/game/restriction.h"
#include "engine/system/minmax.h"
#include "page/module/module.h"

static ShortText text_of(const Game *game, Code code) {
    return code_text(code, game->rules.length);
}

/* Some secrets, and the first of them. */
typedef struct {
    int count;
    Total weight;
    Code secret;
} Lot;

/* {count, weight, secrets: [[secret, weight]]}, with the `most` likeliest. */
const char *page_fitting(const OpenGame *open, const char *steps, int most) {
    const Game *game = open->game;
    Steps after;
    if (read_steps(game, steps, &after))
        return conclude(HB_ERROR);
    SecretsLeft left = {.codes = malloc(game->secret_count * sizeof(Code))};
    if (!left.codes)
        return conclude(OUT_OF_MEMORY(&failure));
    secrets_left_find(game, after.items, after.count, NO_CODE, &left);
    printf("{\"count\":%d,\"weight\":%lld,\"secrets\":[", left.count, left.weight);
    for (int i = 0; i < left.count && i < most; i++)
        printf("%s[\"%s\",%lld]", i ? "," : "", text_of(game, left.codes[i]).text,
               secret_weight(game, left.codes[i]));
    puts("]}");
    free(left.codes);
    return conclude(HB_OK);
}

/* A line {reply, count, weight, secret} for each reply that some secret gives. */
const char *page_split(const OpenGame *open, const char *steps, const char *guess) {
    const Game *game = open->game;
    Steps after;
    Code asked = NO_CODE;
    if (read_steps(game, steps, &after) || read_code(game, guess, &asked))
        return conclude(HB_ERROR);
    Lot *parts = calloc(reply_win(game->rules) + 1, sizeof *parts);
    if (!parts)
        return conclude(OUT_OF_MEMORY(&failure));
    for (int i = game->secret_count; i-- > 0;)
        if (history_fits(after.items, after.count, game->secrets[i], game->rules)) {
            Lot *part = &parts[score(asked, game->secrets[i], game->rules)];
            *part = (Lot){part->count + 1, part->weight + game_weight(game, i), game->secrets[i]};
        }
    for (int reply = 0; reply <= reply_win(game->rules); reply++)
        if (parts[reply].count)
            printf("{\"reply\":\"%s\",\"count\":%d,\"weight\":%lld,\"secret\":\"%s\"}\n",
                   reply_text((Reply)reply, game->rules).text, parts[reply].count,
                   parts[reply].weight, text_of(game, parts[reply].secret).text);
    free(parts);
    return conclude(HB_OK);
}

const char *page_check_guess(const OpenGame *open, const char *steps, const char *guess) {
    const Game *game = open->game;
    Steps after;
    Code asked = NO_CODE;
    if (read_steps(game, steps, &after) || read_code(game, guess, &asked))
        return conclude(HB_ERROR);
    if (game_find_guess(game, asked) < 0)
        return conclude(DENY(&failure, "%s is not among the guesses of this game",
                             game_code_name(game, asked).text));
    return conclude(game_check_allowed(game, after.items, after.count, asked, &failure));
}

/* Where it refuses, it first answers with each reply that may have been meant. */
const char *page_check_reply(const OpenGame *open, const char *steps, const char *step) {
    const Game *game = open->game;
    Steps after;
    if (read_steps(game, step, &after) || after.count != 1)
        return conclude(FAIL(&failure, "that is no guess with a reply"));
    const Step next = after.items[0];
    Slips slips = {0};
    const bool refused = read_steps(game, steps, &after) ||
                         step_check(game, after.items, after.count, next, &slips, &failure);
    for (int i = 0; i < slips.count; i++)
        printf("\"%s\"\n", reply_text(slips.meant[i], game->rules).text);
    return conclude(refused ? HB_ERROR : HB_OK);
}

const char *page_standing(const OpenGame *open, int max_depth, const char *steps) {
    const Game *game = open->game;
    Steps after;
    if (read_steps(game, steps, &after))
        return conclude(HB_ERROR);
    const Code winner = winning_guess(game, after.items, after.count);
    printf("{\"winner\":\"%s\",\"isUnlisted\":%s,\"isDisputed\":%s,\"isSpent\":%s}\n",
           text_of(game, winner).text,
           json_bool(winner != NO_CODE && game_find_secret(game, winner) < 0),
           json_bool(winner != NO_CODE &&
                     !history_fits(after.items, after.count, winner, game->rules)),
           json_bool(queries_are_spent(&(Brief){game, .max_depth = max_depth}, after.count)));
    return conclude(HB_OK);
}

const char *page_corrections(const OpenGame *open, const char *steps, int most) {
    const Game *game = open->game;
    Steps after;
    Corrections found;
    if (read_steps(game, steps, &after) ||
        corrections_find(game, after.items, after.count, most, &found, &failure))
        return conclude(HB_ERROR);
    printf("{\"omitted\":%d,\"items\":[", found.omitted);
    for (const Correction *one = found.items; one < found.items + found.count; one++)
        printf("%s{\"step\":%d,\"reply\":\"%s\",\"count\":%d,\"secret\":\"%s\"}",
               one > found.items ? "," : "", one->step, reply_text(one->reply, game->rules).text,
               one->count, text_of(game, one->secrets[0]).text);
    puts("]}");
    corrections_clear(&found);
    return conclude(HB_OK);
}

/* A line {kind, count, secret} for each wider game in which some secret fits. */
const char *page_widenings(const OpenGame *open, const char *steps, const char *denied) {
    const Game *game = open->game;
    Steps after;
    CodeList list = {0};
    Code *codes = malloc(max_int(game->guess_count, DAYS_IN_LEAP_YEAR) * sizeof *codes);
    const bool failed = (!codes && OUT_OF_MEMORY(&failure)) || read_steps(game, steps, &after) ||
                        read_codes(denied, game->rules.length, game->symbols, &list);
    for (Widening widening = 0; !failed && codes && widening < WIDENINGS; widening++) {
        const int count = widened_secrets(game, widening, (Codes){list.codes, list.count},
                                          after.items, after.count, codes);
        if (count)
            printf("{\"kind\":\"%s\",\"count\":%d,\"secret\":\"%s\"}\n",
                   widening_name(game, widening), count, text_of(game, codes[0]).text);
    }
    free(list.codes);
    free(codes);
    return conclude(failed ? HB_ERROR : HB_OK);
}

static void print_round(const Game *game, const Round *round, const Step *steps) {
    printf("{\"secrets\":%d,\"namingIsFree\":%s,\"found\":%s,\"over\":%s,\"steps\":[",
           round->secrets, json_bool(round->naming_is_free), json_bool(round->found),
           json_bool(round->over));
    for (int i = 0; i < round->queries; i++)
        printf("%s\"%s.%s\"", i ? "," : "", text_of(game, steps[i].guess).text,
               reply_text(steps[i].reply, game->rules).text);
    puts("]}");
}

const char *page_round(const OpenGame *open, int max_depth, const char *secret,
                       const char *guesses) {
    const Game *game = open->game;
    Code hidden = NO_CODE;
    CodeList list = {0};
    Step *steps = NULL;
    if (!read_code(game, secret, &hidden) &&
        !read_codes(guesses, game->rules.length, game->symbols, &list) &&
        !(steps = malloc((list.count + 1) * sizeof *steps)))
        (void)OUT_OF_MEMORY(&failure);
    const hb_status status = steps ? HB_OK : HB_ERROR;
    if (steps) {
        const Round round = round_after(&(Brief){game, .max_depth = max_depth}, hidden,
                                        (Codes){list.codes, list.count}, steps);
        print_round(game, &round, steps);
    }
    free(steps);
    free(list.codes);
    return conclude(status);
}

const char *page_draw(const OpenGame *open, unsigned seed) {
    printf("\"%s\"\n", text_of(open->game, secret_draw(open->game, seed)).text);
    return conclude(HB_OK);
}
