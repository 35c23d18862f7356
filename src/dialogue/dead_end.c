#include "dialogue/dead_end.h"

#include <stdlib.h>
#include <string.h>

#include "engine/advice/referee/corrections.h"
#include "engine/advice/referee/widening.h"
#include "engine/system/array.h"

/* All that is said should fit a terminal's screen. Each step takes a line, and may take another as
 * a suspect. The rest of the text takes up to OTHER_LINES. */
enum { SCREEN_LINES = 24, OTHER_LINES = 11 };

/* Begins a line of the secrets that a command leads to. Returns the column reached. */
static int say_command(const Screen *screen, const char *command) {
    say(screen, STRONG, "  %s", command);
    say(screen, FAINT, "  ->");
    return (int)(strlen("  ") + strlen(command) + strlen("  ->"));
}

/* Names the replies that may be wrong. Correcting any one of them would do, so none is singled out.
 */
static void say_suspects(const Screen *screen, const Correction *fixes, int count) {
    const int last = fixes[count - 1].step;
    if (fixes[0].step == last) {
        say(screen, PLAIN, "\nIf just one is wrong, it is reply %d.\n", last + 1);
        return;
    }
    say(screen, PLAIN, "\nAny one of replies %d", fixes[0].step + 1);
    for (int i = 1; i < count; i++)
        if (fixes[i].step != fixes[i - 1].step)
            say(screen, PLAIN, "%s%d", fixes[i].step == last ? " and " : ", ", fixes[i].step + 1);
    say(screen, PLAIN, " could be wrong, and I cannot tell which.\n");
}

static void say_suspect(const Screen *screen, const DeadEnd *dead_end, int step) {
    say(screen, PLAIN, "To correct ");
    say(screen, STRONG, "reply %d", step + 1);
    say(screen, PLAIN, " (%s to ",
        reply_text(dead_end->steps[step].reply, screen->game->rules).text);
    say_code(screen, PLAIN, dead_end->steps[step].guess);
    say(screen, PLAIN, "), type:\n");
}

/* One line for each correction, which the player can type as it stands. */
static void say_corrections(const Screen *screen, const DeadEnd *dead_end,
                            const Corrections *corrections) {
    for (int i = 0; i < corrections->count; i++) {
        const Correction *fix = &corrections->items[i];
        if (i == 0 || fix[-1].step != fix->step)
            say_suspect(screen, dead_end, fix->step);
        char command[sizeof(ShortText) + 16];
        snprintf(command, sizeof command, "fix %d %s", fix->step + 1,
                 reply_text(fix->reply, screen->game->rules).text);
        say_secrets_on_one_line(screen, say_command(screen, command), fix->secrets, fix->count);
    }
    if (corrections->omitted)
        say(screen, FAINT, "Less likely corrections, not shown: %d. Fix takes any reply.\n",
            corrections->omitted);
}

static int find_wider(const Game *game, Widening widening, const DeadEnd *dead_end, Code *codes) {
    const Code denied[] = {dead_end->denied, dead_end->denied_guess};
    return widened_secrets(game, widening, (Codes){denied, 2}, dead_end->steps, dead_end->count,
                           codes);
}

/* Dates that the game left out, and that fit every reply. */
typedef struct {
    Widening widening;
    bool repeating;
    Code dates[DAYS_IN_LEAP_YEAR];
    int count;
} OtherDates;

static void find_dates(const Game *game, const DeadEnd *dead_end, OtherDates *other) {
    const int fitting = find_wider(game, other->widening, dead_end, other->dates);
    for (int i = 0; i < fitting; i++)
        if (code_has_repeat(other->dates[i], DATE_LENGTH) == other->repeating)
            other->dates[other->count++] = other->dates[i];
}

static void say_other_dates(const Screen *screen, const OtherDates *other) {
    const ReplyKind replies = screen->game->rules.replies;
    const Game game = {.rules = screen->game->rules,
                       .dates = widened_order(screen->game, other->widening)};
    bool all_dates = other->repeating || screen->game->secret_count == DAYS_IN_LEAP_YEAR;
    char command[80];
    snprintf(command, sizeof command, "hitblow assist%s%s%s%s", all_dates ? " --game dates" : "",
             game.dates == DAY_FIRST ? " --day-first" : "",
             replies == REPLIES_COUNTS ? "" : " --replies ",
             replies == REPLIES_COUNTS ? "" : replies_name(replies));
    say_secrets_on_one_line(&(Screen){screen->console, screen->colour, &game},
                            say_command(screen, command), other->dates, other->count);
}

static void suggest_other_dates(const Screen *screen, const DeadEnd *dead_end) {
    OtherDates others[] = {{.widening = ALL_DATES, .repeating = true},
                           {.widening = ALL_DATES_REVERSED},
                           {.widening = ALL_DATES_REVERSED, .repeating = true}};
    for (int i = 0; i < COUNT_OF(others); i++)
        find_dates(screen->game, dead_end, &others[i]);
    bool repeats = others[0].count > 0;
    bool reversed = others[1].count + others[2].count > 0;
    if (!repeats && !reversed)
        return;
    say(screen, PLAIN, "\nIf all are right, the date may %s%s%s%s. Try:\n",
        repeats ? "repeat a digit" : "", repeats && reversed ? " or " : "",
        reversed ? "be written " : "",
        reversed ? date_pattern(widened_order(screen->game, ALL_DATES_REVERSED)) : "");
    for (int i = 0; i < COUNT_OF(others); i++)
        if (others[i].count)
            say_other_dates(screen, &others[i]);
}

bool dead_end_has_other_guesses(const Game *game, const DeadEnd *dead_end) {
    return find_wider(game, OTHER_GUESSES, dead_end, NULL) > 0;
}

static hb_status suggest_other_guesses(const Screen *screen, const DeadEnd *dead_end,
                                       hb_error *error) {
    Code *others = malloc((screen->game->guess_count + 1) * sizeof *others);
    if (!others)
        return OUT_OF_MEMORY(error);
    const int count = find_wider(screen->game, OTHER_GUESSES, dead_end, others);
    say(screen, PLAIN, "\nIf all are right, the secret is not among my %d.\n",
        screen->game->secret_count);
    if (count) {
        say(screen, PLAIN, "To go on among the other guesses that fit, type:\n");
        say_secrets_on_one_line(screen, say_command(screen, "more"), others, count);
    }
    free(others);
    return HB_OK;
}

hb_status dead_end_explain(const Screen *screen, const DeadEnd *dead_end, hb_error *error) {
    const Game *game = screen->game;
    Corrections corrections;
    if (corrections_find(game, dead_end->steps, dead_end->count,
                         SCREEN_LINES - OTHER_LINES - 2 * dead_end->count, &corrections, error))
        return HB_ERROR;
    say(screen, BAD, "No %s%s that I know fits all the replies.\n",
        dead_end->denied == NO_CODE ? "" : "other ", secret_noun(screen));
    say_steps(screen, dead_end->steps, dead_end->count);
    if (corrections.count)
        say_suspects(screen, corrections.items, corrections.count);
    else if (dead_end->count > 1)
        say(screen, PLAIN, "\nIf any are wrong, then at least two are.\n");
    say_corrections(screen, dead_end, &corrections);
    corrections_clear(&corrections);
    if (!is_preset_of_dates(game))
        return suggest_other_guesses(screen, dead_end, error);
    suggest_other_dates(screen, dead_end);
    return HB_OK;
}
