#include "cli/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/cli.h"

enum { BAR_WIDTH = 24 };

static const double SECONDS_BETWEEN_BARS = 0.1;
static const double SECONDS_BEFORE_ESTIMATE = 0.3;

typedef struct {
    char text[48];
} TimeLeft;

/* Assumes that the rest of the stage goes at its pace so far. */
static TimeLeft time_left(const Progress *progress, double fraction, double now) {
    TimeLeft left = {{0}};
    double elapsed = now - progress->stage_start;
    double done = fraction - progress->start_fraction;
    if (elapsed < SECONDS_BEFORE_ESTIMATE || done < 1e-6 || fraction >= 1)
        return left;
    long long seconds = (long long)(elapsed * (1 - fraction) / done) + 1;
    long long minutes = seconds / 60;
    if (minutes == 0)
        snprintf(left.text, sizeof left.text, ", %lld s left", seconds);
    else if (minutes < 60)
        snprintf(left.text, sizeof left.text, ", %lld min %lld s left", minutes, seconds % 60);
    else
        snprintf(left.text, sizeof left.text, ", %lld h %lld min left", minutes / 60, minutes % 60);
    return left;
}

static void draw_bar(Progress *progress, double fraction, TimeLeft left) {
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < (int)(fraction * (double)BAR_WIDTH) ? '#' : '-';
    char line[160];
    snprintf(line, sizeof line, "%s [%s] %3d%%%s", progress->stage, bar, (int)(100 * fraction),
             left.text);
    /* A line that wraps cannot be drawn over. */
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    fprintf(stderr, "\r%.*s\033[K", window.ws_col ? window.ws_col - 1 : (int)sizeof line, line);
    progress->bar_on_screen = true;
}

bool progress_has_terminal(void) {
    const char *kind = getenv("TERM");
    return isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
}

/* Lines come further apart as a stage goes on, so that a run of days leaves a short log. */
static double seconds_between_lines(double elapsed) {
    return 1 + elapsed / 50;
}

void progress_show(void *context, const char *stage, double fraction) {
    Progress *progress = context;
    double now = clock_now();
    bool bar = progress_has_terminal();
    double pause = bar ? SECONDS_BETWEEN_BARS : seconds_between_lines(now - progress->stage_start);
    if (strncmp(stage, progress->stage, sizeof progress->stage - 1) != 0) {
        snprintf(progress->stage, sizeof progress->stage, "%s", stage);
        progress->stage_start = now;
        progress->start_fraction = fraction;
    } else if (now - progress->last_shown < pause) {
        return;
    }
    progress->last_shown = now;
    TimeLeft left = time_left(progress, fraction, now);
    if (bar)
        draw_bar(progress, fraction, left);
    else
        note("%s: %d%%%s", stage, (int)(100 * fraction), left.text);
}

void progress_clear(Progress *progress) {
    if (progress->bar_on_screen)
        fputs("\r\033[K", stderr);
    progress->bar_on_screen = false;
}
