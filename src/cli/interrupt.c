#include "cli/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "engine/system/system.h"
#include "hitblow.h"

/* Once a stop is due, a timer ticks. After PATIENCE ticks at which the program could not have
 * noticed the stop, we end the process. */
enum { TICK_MICROSECONDS = 100000, PATIENCE = 8, MAX_DESCRIPTOR = 255 };

static atomic_int caught;
static atomic_bool searching;
static atomic_int unheard_ticks;

static bool is_full(int descriptor) {
    const int flags = fcntl(descriptor, F_GETFL);
    return flags >= 0 && (flags & O_ACCMODE) != O_RDONLY && !(flags & O_NONBLOCK) &&
           poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, 0) == 0;
}

/* A blocked write may be on any thread, inside stdio, so we look at the descriptors instead. */
static bool some_output_is_full(void) {
    for (int descriptor = STDOUT_FILENO; descriptor <= MAX_DESCRIPTOR; descriptor++)
        if (is_full(descriptor))
            return true;
    return false;
}

static void end_by_signal(void) {
    signal(caught, SIG_DFL);
    raise(caught);
}

/* As safe as SIGKILL, which output files and checkpoints are made to bear. */
static void give_up(void) {
    if (caught)
        end_by_signal();
    const char *message = searching
                              ? "hitblow: out of time, with output that nothing is reading\n"
                              : "hitblow: out of time, while still opening and reading files\n";
    if (!is_full(STDERR_FILENO))
        (void)!write(STDERR_FILENO, message, strlen(message));
    _exit(HB_TIMEOUT);
}

static void tick(int signal_number) {
    (void)signal_number;
    const int cause = errno;
    if ((!searching || some_output_is_full()) && ++unheard_ticks >= PATIENCE)
        give_up();
    errno = cause;
}

static void start_ticking(struct timeval delay) {
    delay.tv_usec += !delay.tv_usec; /* zero would stop the timer */
    const struct itimerval timer = {{.tv_usec = TICK_MICROSECONDS}, delay};
    setitimer(ITIMER_REAL, &timer, NULL);
}

static void catch_signal(int signal_number) {
    if (!atomic_exchange(&caught, signal_number))
        start_ticking((struct timeval){0});
}

static void handle(int signal_number, void (*handler)(int)) {
    sigaction(signal_number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART},
              NULL);
}

double interrupt_after(double seconds) {
    handle(SIGALRM, tick);
    const double delay = fmin(seconds, 1e9); /* some 30 years, which the timer can hold */
    start_ticking((struct timeval){(time_t)delay, (suseconds_t)(1e6 * fmod(delay, 1))});
    return clock_now() + seconds;
}

const atomic_int *interrupt_catch(void) {
    handle(SIGALRM, tick);
    handle(SIGINT, catch_signal);
    handle(SIGTERM, catch_signal);
    return &caught;
}

void interrupt_leave_to_search(void) {
    searching = true;
    unheard_ticks = 0;
}

void interrupt_pass_on(void) {
    if (!caught)
        return;
    fflush(stdout);
    end_by_signal();
}
