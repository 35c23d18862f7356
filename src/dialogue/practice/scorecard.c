#include "dialogue/practice/scorecard.h"

#include <stdlib.h>
#include <string.h>

#include "files/text/text.h"

static const char NOTHING[] = "-";

static int width_of(const Game *game, Code code) {
    return text_show(NULL, code == NO_CODE ? NOTHING : game_code_name(game, code).text);
}

static int wider(int width, int other) {
    return other > width ? other : width;
}

static void say_cell(const Screen *screen, Code code, int width) {
    if (code == NO_CODE)
        say(screen, FAINT, "%s", NOTHING);
    else
        say_code(screen, PLAIN, code);
    say(screen, PLAIN, "%*s  ", width - width_of(screen->game, code), "");
}

static void say_cost(const Screen *screen, const Grade *grade) {
    const Tone tone = grade->certainty == UNKNOWN                  ? FAINT
                      : grade->loss || grade->certainty == ROUGHLY ? PLAIN
                                                                   : GOOD;
    if (grade->certainty != EXACTLY)
        say(screen, tone, "%s%s", certainty_name(grade->certainty),
            grade->certainty == UNKNOWN ? "" : " ");
    if (grade->certainty == ROUGHLY)
        say(screen, tone, "%.2f", grade_cost(grade));
    else if (grade->certainty != UNKNOWN)
        say(screen, tone, "%s", average_text(grade->loss, grade->weight).text);
    if (grade->risky)
        say(screen, BAD, "  (risked running out of queries)");
    if (grade->best == NO_CODE)
        say(screen, FAINT, "  (the %s was already known)", secret_noun(screen));
    say(screen, PLAIN, "\n");
}

static void say_rows(const Screen *screen, const Step *steps, const Grade *grades, int count) {
    const Game *game = screen->game;
    const int reply_width = (int)strlen(reply_text(0, game->rules).text);
    const int reply_column = wider(reply_width, (int)strlen("reply"));
    int width = (int)strlen("guess");
    for (int i = 0; i < count; i++)
        width = wider(width, wider(width_of(game, steps[i].guess), width_of(game, grades[i].best)));
    say(screen, FAINT, "     among  %-*s  %-*s  %-*s  cost\n", width, "guess", reply_column,
        "reply", width, "best");
    for (int i = 0; i < count; i++) {
        say(screen, PLAIN, "%3d. %5d  ", i + 1, grades[i].secrets);
        say_cell(screen, steps[i].guess, width);
        say_reply(screen, steps[i].reply);
        say(screen, PLAIN, "%*s  ", reply_column - reply_width, "");
        say_cell(screen, grades[i].certainty == UNKNOWN ? NO_CODE : grades[i].best, width);
        say_cost(screen, &grades[i]);
    }
}

static void say_conclusion(const Screen *screen, const Grade *grades, const Round *round) {
    double cost = 0;
    bool exact = true;
    bool risky = false;
    for (int i = 0; i < round->queries; i++) {
        cost += grade_cost(&grades[i]);
        exact &= grades[i].certainty == EXACTLY;
        risky |= grades[i].risky;
    }
    if (exact && cost == 0 && !risky)
        say(screen, GOOD, "%s guess was a best one.\n",
            round->found  ? "Every"
            : round->over ? "You were unlucky: each"
                          : "Until you gave up, each");
    else
        say(screen, PLAIN, "Luck aside, your guesses cost %s%.2f queries more than best play.\n",
            exact ? "" : "roughly ", cost);
    if (!exact)
        say(screen, FAINT,
            "A cost with a word in it is not exact: the position was too large, so it\n"
            "compares the best policies found in time. --time-limit gives the search longer.\n");
}

hb_status say_scorecard(const Screen *screen, const Grader *grader, const Step *steps,
                        const Round *round, hb_error *error) {
    const int count = round->queries;
    Grade *grades = calloc(count, sizeof *grades);
    if (!grades)
        return OUT_OF_MEMORY(error);
    say(screen, PLAIN, "\nGrading each guess by the queries that it cost, on average...\n");
    hb_status status = screen_flush(screen, error);
    /* The later positions are quicker, and what the search caches there helps with the earlier. */
    for (int i = count; !status && i-- > 0;)
        status = thinker_grade(grader->thinker, (Steps){steps, i}, steps[i].guess, grader->seconds,
                               &grades[i], error);
    if (!status) {
        say_rows(screen, steps, grades, count);
        say_conclusion(screen, grades, round);
    }
    free(grades);
    return status;
}
