#include "cli/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/cli.h"
#include "engine/system/system.h"

/* The totals of a search need more space than the time left. */
enum { BAR_WIDTH = 24, SHORT_BAR_WIDTH = 12 };

static const double SECONDS_BETWEEN_BARS = 0.1;
static const double SECONDS_BEFORE_ESTIMATE = 0.3;

typedef struct {
    char text[96];
} Remark;

/* Assumes that the rest of the stage goes at its pace so far. */
static Remark time_left(const Progress *progress, double fraction, double now) {
    Remark left = {{0}};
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

static Remark totals(const hb_progress *report) {
    Remark remark = {{0}};
    if (report->best && report->bound)
        snprintf(remark.text, sizeof remark.text, ", best %lld, bound %lld, gap %.2f%%",
                 report->best, report->bound,
                 100.0 * (double)(report->best - report->bound) / (double)report->best);
    else if (report->best || report->bound)
        snprintf(remark.text, sizeof remark.text, ", %s %lld", report->best ? "best" : "bound",
                 report->best + report->bound);
    return remark;
}

/* A line that wraps cannot be drawn over. */
static void draw_line(Progress *progress, const char *line) {
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    fprintf(stderr, "\r%.*s\033[K", window.ws_col ? window.ws_col - 1 : (int)strlen(line), line);
    progress->bar_on_screen = true;
}

static void draw_bar(Progress *progress, double fraction, int width, Remark remark) {
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < width; i++)
        bar[i] = i < (int)(fraction * width) ? '#' : '-';
    char line[200];
    snprintf(line, sizeof line, "%s [%s] %3d%%%s", progress->stage, bar, (int)(100 * fraction),
             remark.text);
    draw_line(progress, line);
}

bool progress_has_terminal(void) {
    const char *kind = getenv("TERM");
    return isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
}

/* Lines come further apart as a stage goes on, so that a run of days leaves a short log. */
static double seconds_between_lines(double elapsed) {
    return 1 + elapsed / 50;
}

void progress_report(void *context, const hb_progress *report) {
    Progress *progress = context;
    const bool steady = report->steady;
    const char *stage = report->stage;
    const double fraction = report->fraction;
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
    Remark remark = steady ? time_left(progress, fraction, now) : totals(report);
    if (bar)
        draw_bar(progress, fraction, steady ? BAR_WIDTH : SHORT_BAR_WIDTH, remark);
    else
        note("%s: %d%%%s", stage, (int)(100 * fraction), remark.text);
}

void progress_show(void *context, const char *stage, double fraction) {
    progress_report(context, &(hb_progress){stage, fraction, .steady = true});
}

void progress_line(Progress *progress, const char *line) {
    const double now = clock_now();
    const bool bar = progress_has_terminal();
    if (progress->last_shown == 0)
        progress->stage_start = now;
    else if (now - progress->last_shown <
             (bar ? SECONDS_BETWEEN_BARS : seconds_between_lines(now - progress->stage_start)))
        return;
    progress->last_shown = now;
    if (bar)
        draw_line(progress, line);
    else
        note("%s", line);
}

void progress_clear(Progress *progress) {
    if (progress->bar_on_screen)
        fputs("\r\033[K", stderr);
    progress->bar_on_screen = false;
}
