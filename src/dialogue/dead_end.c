#include "dialogue/dead_end.h"

#include <stdlib.h>
#include <string.h>

#include "dialogue/secrets_left.h"
#include "dialogue/wording.h"
#include "engine/advice/near_miss.h"
#include "engine/game/history.h"
#include "engine/system/array.h"
#include "engine/system/minmax.h"

enum { MOST_LISTED = 18 };

/* Begins a line of the secrets that a command leads to. Returns the column reached. */
static int say_command(const Screen *screen, const char *command) {
    say(screen, STRONG, "  %s", command);
    say(screen, FAINT, "  ->");
    return (int)(strlen("  ") + strlen(command) + strlen("  ->"));
}

/* Names the replies that may be wrong. Correcting any one of them would do, so none is singled out.
 */
static void say_suspects(const Screen *screen, const NearMiss *misses, int count) {
    const int last = misses[count - 1].step;
    if (misses[0].step == last) {
        say(screen, PLAIN, "\nIf just one is wrong, it is reply %d.\n", last + 1);
        return;
    }
    say(screen, PLAIN, "\nAny one of replies %d", misses[0].step + 1);
    for (int i = 1; i < count; i++)
        if (misses[i].step != misses[i - 1].step)
            say(screen, PLAIN, "%s%d", misses[i].step == last ? " and " : ", ", misses[i].step + 1);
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
static void say_near_misses(const Screen *screen, const DeadEnd *dead_end, const NearMiss *misses,
                            int count, Code *secrets, int most) {
    for (int first = 0, size = 0; first < count; first += size) {
        const NearMiss *miss = &misses[first];
        if (first == 0 || miss[-1].step != miss->step)
            say_suspect(screen, dead_end, miss->step);
        size = near_misses_alike(miss, count - first);
        for (int i = 0; i < size; i++)
            secrets[i] = miss[i].secret;
        sort_likeliest_first(screen->game, secrets, size);
        char command[sizeof(ShortText) + 16];
        snprintf(command, sizeof command, "fix %d %s", miss->step + 1,
                 reply_text(miss->reply, screen->game->rules).text);
        say_secrets(screen, say_command(screen, command), secrets, size, most);
    }
}

/* Dates that the game left out, and that fit every reply. */
typedef struct {
    DateOrder order;
    bool repeating;
    Code dates[DAYS_IN_LEAP_YEAR];
    int count;
} OtherDates;

static void find_dates(const Game *game, const DeadEnd *dead_end, OtherDates *other) {
    for (int day = 0; day < DAYS_IN_LEAP_YEAR; day++) {
        Code date = date_code(day, other->order);
        bool denied = date_code(day, game->dates) == dead_end->denied;
        if (!denied && code_has_repeat(date, DATE_LENGTH) == other->repeating &&
            history_fits(dead_end->steps, dead_end->count, date, game->rules))
            other->dates[other->count++] = date;
    }
}

static void say_other_dates(const Screen *screen, const OtherDates *other, int most) {
    const ReplyKind replies = screen->game->rules.replies;
    bool all_dates = other->repeating || screen->game->secret_count == DAYS_IN_LEAP_YEAR;
    char command[80];
    snprintf(command, sizeof command, "hitblow assist%s%s%s%s", all_dates ? " --game dates" : "",
             other->order == DAY_FIRST ? " --day-first" : "",
             replies == REPLIES_COUNTS ? "" : " --replies ",
             replies == REPLIES_COUNTS ? "" : replies_name(replies));
    int width = say_command(screen, command);
    Game game = {.rules = screen->game->rules, .dates = other->order};
    say_secrets(&(Screen){screen->console, screen->colour, &game}, width, other->dates,
                other->count, most);
}

static void suggest_other_dates(const Screen *screen, const DeadEnd *dead_end, int most) {
    const DateOrder order = screen->game->dates;
    const DateOrder reverse = order == DAY_FIRST ? MONTH_FIRST : DAY_FIRST;
    OtherDates others[] = {{.order = order, .repeating = true},
                           {.order = reverse},
                           {.order = reverse, .repeating = true}};
    for (int i = 0; i < COUNT_OF(others); i++)
        find_dates(screen->game, dead_end, &others[i]);
    bool repeats = others[0].count > 0;
    bool reversed = others[1].count + others[2].count > 0;
    if (!repeats && !reversed)
        return;
    say(screen, PLAIN, "\nIf all are right, the date may %s%s%s%s. Try:\n",
        repeats ? "repeat a digit" : "", repeats && reversed ? " or " : "",
        reversed ? "be written " : "", reversed ? date_pattern(reverse) : "");
    for (int i = 0; i < COUNT_OF(others); i++)
        if (others[i].count)
            say_other_dates(screen, &others[i], most);
}

int dead_end_other_guesses(const Game *game, const DeadEnd *dead_end, Code *codes) {
    int count = 0;
    for (int i = 0; game->dates == NOT_DATES && i < game->guess_count; i++) {
        const Code guess = game->guesses[i];
        if (!history_fits(dead_end->steps, dead_end->count, guess, game->rules) ||
            guess == dead_end->denied_guess || game_find_secret(game, guess) >= 0)
            continue;
        if (codes)
            codes[count] = guess;
        count++;
    }
    return count;
}

/* `spare` has room for all guesses. */
static void suggest_other_guesses(const Screen *screen, const DeadEnd *dead_end, Code *spare,
                                  int most) {
    const int count = dead_end_other_guesses(screen->game, dead_end, spare);
    say(screen, PLAIN, "\nIf all are right, the secret is not among my %d.\n",
        screen->game->secret_count);
    if (!count)
        return;
    say(screen, PLAIN, "To go on among the other guesses that fit, type:\n");
    say_secrets(screen, say_command(screen, "more"), spare, count, most);
}

hb_status dead_end_explain(const Screen *screen, const DeadEnd *dead_end, bool in_full,
                           hb_error *error) {
    const Game *game = screen->game;
    NearMiss *misses = malloc(game->secret_count * sizeof *misses);
    Code *secrets = malloc(max_int(game->secret_count, game->guess_count) * sizeof *secrets);
    hb_status status = misses && secrets ? HB_OK : OUT_OF_MEMORY(error);
    if (!status) {
        int most = in_full ? MAX_CODES : MOST_LISTED;
        int count = near_misses_find(game, dead_end->steps, dead_end->count, misses);
        say(screen, BAD, "No %s%s that I know fits all the replies.\n",
            dead_end->denied == NO_CODE ? "" : "other ", secret_noun(screen));
        say_steps(screen, dead_end->steps, dead_end->count);
        if (count)
            say_suspects(screen, misses, count);
        say_near_misses(screen, dead_end, misses, count, secrets, most);
        if (count == 0 && dead_end->count > 1)
            say(screen, PLAIN, "\nIf any are wrong, then at least two are.\n");
        if (is_preset_of_dates(game))
            suggest_other_dates(screen, dead_end, most);
        else
            suggest_other_guesses(screen, dead_end, secrets, most);
    }
    free(misses);
    free(secrets);
    return status;
}
