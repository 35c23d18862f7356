#include "contest/judge/contestant.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "engine/system/system.h"

/* Slots for poll: the program's three streams, and our signals. */
enum { ITS_INPUT, ITS_OUTPUT, ITS_REMARKS, SIGNALS, SLOTS };

hb_status contestant_start(Contestant *contestant, char *const *command, double deadline,
                           hb_error *error) {
    *contestant = (Contestant){.started_by_us = true, .deadline = deadline};
    return process_start(&contestant->process, command, error);
}

void contestant_attach(Contestant *contestant, int from, int to, double deadline) {
    *contestant =
        (Contestant){.process = {.streams = {to, from, -1}, .signals = -1}, .deadline = deadline};
}

static void read_remarks(Contestant *contestant) {
    Remarks *remarks = &contestant->remarks;
    char fresh[65536]; /* a whole pipe, so that one read reaches a program's last words */
    ssize_t size = read(contestant->process.streams[ITS_REMARKS], fresh, sizeof fresh);
    if (size <= 0) {
        close_stream(&contestant->process.streams[ITS_REMARKS]);
        return;
    }
    size_t taken = (size_t)size < sizeof remarks->bytes ? (size_t)size : sizeof remarks->bytes;
    size_t room = sizeof remarks->bytes - taken;
    size_t kept = remarks->size < room ? remarks->size : room;
    memmove(remarks->bytes, remarks->bytes + remarks->size - kept, kept);
    memcpy(remarks->bytes + kept, fresh + size - taken, taken);
    remarks->size = kept + taken;
}

static bool must_give_up(const Contestant *contestant) {
    return contestant->failure || contestant->process.interruption ||
           clock_now() >= contestant->deadline;
}

/* Waits for one event, and tells whether `stream` is ready. It does not wait for a program that
 * has ended, since a child left behind may hold the pipes open for ever. */
static bool poll_stream(Contestant *contestant, int stream) {
    Process *process = &contestant->process;
    bool reading = stream == ITS_OUTPUT && !contestant->at_end;
    struct pollfd slots[SLOTS] = {
        [ITS_INPUT] = {stream == ITS_INPUT ? process->streams[ITS_INPUT] : -1, POLLOUT, 0},
        [ITS_OUTPUT] = {reading ? process->streams[ITS_OUTPUT] : -1, POLLIN, 0},
        [ITS_REMARKS] = {process->streams[ITS_REMARKS], POLLIN, 0},
        [SIGNALS] = {process->signals, POLLIN, 0}};
    double seconds = process->ended ? 0 : fmin(fmax(contestant->deadline - clock_now(), 0), 60);
    if (poll(slots, SLOTS, (int)ceil(1000 * seconds)) < 0 && errno != EINTR)
        contestant->failure = errno;
    if (slots[ITS_REMARKS].revents)
        read_remarks(contestant);
    if (slots[SIGNALS].revents)
        process_notice(process);
    return slots[stream].revents != 0;
}

void contestant_tell(Contestant *contestant, const char *text) {
    while (!contestant->process.ended && !must_give_up(contestant)) {
        if (!poll_stream(contestant, ITS_INPUT))
            continue;
        /* A pipe that is ready takes a short text whole. */
        if (write(contestant->process.streams[ITS_INPUT], text, strlen(text)) < 0 && errno != EPIPE)
            contestant->failure = errno;
        return;
    }
}

static void read_output(Contestant *contestant) {
    bool had_ended = contestant->process.ended;
    if (!poll_stream(contestant, ITS_OUTPUT)) {
        contestant->at_end |= had_ended;
        return;
    }
    ssize_t size =
        read(contestant->process.streams[ITS_OUTPUT], contestant->unread + contestant->unread_size,
             sizeof contestant->unread - contestant->unread_size);
    if (size < 0)
        contestant->failure = errno;
    else
        contestant->unread_size += size;
    contestant->at_end = size == 0;
}

static bool is_ascii_text(char byte) {
    return (byte >= ' ' && byte <= '~') || (byte >= '\t' && byte <= '\r');
}

static void take_line(Contestant *contestant, size_t size, Line *line) {
    line_set(line, contestant->unread, size, ASCII_ONLY);
    contestant->garbled = false;
    for (size_t i = 0; i < size; i++)
        contestant->garbled |= !is_ascii_text(contestant->unread[i]);
    contestant->unread_size -= size;
    memmove(contestant->unread, contestant->unread + size, contestant->unread_size);
}

Heard contestant_hear(Contestant *contestant, Line *line) {
    while (!must_give_up(contestant)) {
        const char *end = memchr(contestant->unread, '\n', contestant->unread_size);
        if (end) {
            take_line(contestant, end + 1 - contestant->unread, line);
            if (line->text[0])
                return HEARD_LINE;
        } else if (contestant->unread_size == sizeof contestant->unread) {
            take_line(contestant, contestant->unread_size, line);
            return HEARD_ENDLESS_LINE;
        } else if (contestant->at_end &&
                   (contestant->process.ended || !contestant->started_by_us)) {
            /* The last line needs no newline, unless a crash cut it short. */
            take_line(contestant, contestant->unread_size, line);
            return line->text[0] && !contestant_crashed(contestant) ? HEARD_LINE : HEARD_END;
        } else {
            read_output(contestant);
        }
    }
    line_set(line, contestant->unread, contestant->unread_size, ASCII_ONLY);
    return HEARD_NOTHING;
}

Heard contestant_ignore(Contestant *contestant, bool *spoke) {
    for (;;) {
        Line line;
        Heard heard = contestant_hear(contestant, &line);
        if (heard == HEARD_END || heard == HEARD_NOTHING)
            return heard;
        if (spoke)
            *spoke = true;
    }
}

void contestant_hang_up(Contestant *contestant, double deadline) {
    close_stream(&contestant->process.streams[ITS_INPUT]);
    contestant->deadline = fmin(contestant->deadline, deadline);
}

bool contestant_crashed(const Contestant *contestant) {
    return contestant->process.ended && contestant->process.status != 0;
}

void contestant_stop(Contestant *contestant) {
    if (!contestant->started_by_us)
        return;
    contestant->deadline = 0;
    poll_stream(contestant, ITS_REMARKS);
    process_stop(&contestant->process);
}
