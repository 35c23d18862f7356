/* The tests' clock. It advances by a fixed step each time that hitblow reads it, so a time limit
 * ends a one-threaded search after the same work on any machine, under any load.
 *
 * It stands in for libc's functions: unit tests link it, and other tests preload it.
 *
 *     TEST_CLOCK_STEP=SECONDS            for each reading; 0 stops the clock
 *     TEST_CLOCK_SIGNAL=NUMBER@SECONDS   the process gets that signal when the clock gets there
 *     TEST_CLOCK_STUCK=FILE              once it exists, a wait that nothing ends uses up its time
 */
#include <dlfcn.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* In nanoseconds. hitblow takes a time of 0 for "never", so the clock starts later. */
static const long long SECOND = 1000000000;
static const long long START = 1000 * SECOND;
static long long step = SECOND / 10000;
static atomic_llong elapsed;

static int signal_number;
static long long signal_time;
static const char *stuck_file;

/* A thread that polls for another's end wakes by real time, so its readings must not count. */
static _Thread_local bool is_waiting;

static long long nanoseconds(const char *seconds) {
    return (long long)(strtod(seconds, NULL) * (double)SECOND);
}

__attribute__((constructor)) static void read_settings(void) {
    const char *setting = getenv("TEST_CLOCK_STEP");
    if (setting)
        step = nanoseconds(setting);
    stuck_file = getenv("TEST_CLOCK_STUCK");
    if ((setting = getenv("TEST_CLOCK_SIGNAL"))) {
        char *at = NULL;
        signal_number = (int)strtol(setting, &at, 10);
        signal_time = nanoseconds(at + 1);
    }
}

/* Whether the code is in a file such as hitblow or libhitblow.so, or in the unit test
 * that links this clock. Python and MPI, in the same process, keep the real time. */
static bool is_hitblow(const void *code) {
    static const void *_Atomic known;
    Dl_info caller;
    Dl_info clock;
    if (code == known)
        return true;
    if (!dladdr(code, &caller) || !dladdr(&step, &clock))
        return false;
    const char *name = strrchr(caller.dli_fname, '/');
    const bool ours =
        caller.dli_fbase == clock.dli_fbase || strstr(name ? name : caller.dli_fname, "hitblow");
    if (ours)
        known = code;
    return ours;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved. */
int clock_gettime(clockid_t kind, struct timespec *time) {
    if (kind != CLOCK_MONOTONIC || !is_hitblow(__builtin_return_address(0)))
        return (int)syscall(SYS_clock_gettime, kind, time);
    const long long advance = is_waiting ? 0 : step;
    const long long now = atomic_fetch_add(&elapsed, advance) + advance;
    if (signal_number && now - advance < signal_time && signal_time <= now)
        kill(getpid(), signal_number);
    *time = (struct timespec){(START + now) / SECOND, (START + now) % SECOND};
    return 0;
}

int poll(struct pollfd *descriptors, nfds_t count, int milliseconds) {
    /* The caller polls again until the clock reaches its deadline, so the file is soon seen. */
    const int real = stuck_file && milliseconds > 10 ? 10 : milliseconds;
    const bool stuck = stuck_file && access(stuck_file, F_OK) == 0;
    const struct timespec patience = {real / 1000, real % 1000 * 1000000L};
    const int ready = ppoll(descriptors, count, milliseconds < 0 ? NULL : &patience, NULL);
    if (milliseconds > 0)
        is_waiting = ready <= 0;
    if (stuck && ready == 0)
        elapsed += milliseconds * (SECOND / 1000);
    return ready;
}

/* The command's timer ends a run that is stuck in a file past its limit. By this clock no time
 * passes there, so the timer never fires. */
int setitimer(__itimer_which_t kind, const struct itimerval *timer, struct itimerval *before) {
    return is_hitblow(__builtin_return_address(0))
               ? 0
               : (int)syscall(SYS_setitimer, kind, timer, before);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
