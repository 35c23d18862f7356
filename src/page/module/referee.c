#include <stdlib.h>

#include "engine/advice/draw.h"
#include "engine/advice/near_miss.h"
#include "engine/game/history.h"
#include "engine/game/restriction.h"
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

static int compare_likeliest_first(const void *left, const void *right) {
    const Lot *a = left;
    const Lot *b = right;
    return a->weight != b->weight ? total_compare(b->weight, a->weight)
                                  : code_compare(&a->secret, &b->secret);
}

/* {count, weight, secrets: [[secret, weight]]}, with the `most` likeliest. */
const char *page_fitting(const OpenGame *open, const char *steps, int most) {
    const Game *game = open->game;
    Steps after;
    if (read_steps(game, steps, &after))
        return conclude(HB_ERROR);
    Lot *fitting = malloc(game->secret_count * sizeof *fitting);
    if (!fitting)
        return conclude(OUT_OF_MEMORY(&failure));
    Lot all = {0};
    for (int i = 0; i < game->secret_count; i++)
        if (history_fits(after.items, after.count, game->secrets[i], game->rules)) {
            fitting[all.count++] = (Lot){1, game_weight(game, i), game->secrets[i]};
            all.weight += game_weight(game, i);
        }
    if (game->weights)
        qsort(fitting, all.count, sizeof *fitting, compare_likeliest_first);
    printf("{\"count\":%d,\"weight\":%lld,\"secrets\":[", all.count, all.weight);
    for (int i = 0; i < all.count && i < most; i++)
        printf("%s[\"%s\",%lld]", i ? "," : "", text_of(game, fitting[i].secret).text,
               fitting[i].weight);
    puts("]}");
    free(fitting);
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

const char *page_score(const OpenGame *open, const char *guess, const char *secret) {
    const Game *game = open->game;
    Code asked = NO_CODE;
    Code hidden = NO_CODE;
    if (read_code(game, guess, &asked) || read_code(game, secret, &hidden))
        return conclude(HB_ERROR);
    printf("\"%s\"\n", reply_text(score(asked, hidden, game->rules), game->rules).text);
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

/* A line {step, reply, count, secret} for each correction of one reply that some secret fits. */
const char *page_near_misses(const OpenGame *open, const char *steps) {
    const Game *game = open->game;
    Steps after;
    if (read_steps(game, steps, &after))
        return conclude(HB_ERROR);
    NearMiss *misses = malloc(game->secret_count * sizeof *misses);
    if (!misses)
        return conclude(OUT_OF_MEMORY(&failure));
    const int count = near_misses_find(game, after.items, after.count, misses);
    for (int first = 0, size = 0; first < count; first += size) {
        size = near_misses_alike(misses + first, count - first);
        printf("{\"step\":%d,\"reply\":\"%s\",\"count\":%d,\"secret\":\"%s\"}\n",
               misses[first].step, reply_text(misses[first].reply, game->rules).text, size,
               text_of(game, misses[first].secret).text);
    }
    free(misses);
    return conclude(HB_OK);
}

const char *page_draw(const OpenGame *open, unsigned seed) {
    printf("\"%s\"\n", text_of(open->game, secret_draw(open->game, seed)).text);
    return conclude(HB_OK);
}
