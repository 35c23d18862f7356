/* Preloaded by `scripts/bench cores`, to simulate a machine with a core for every thread.
 *
 * Each thread has a clock of its own. Only one runs at a time: the one whose clock is furthest
 * behind. A timer ends its turn, and its clock advances by the CPU time that it used, or by a whole
 * turn if it had to wait for another thread. So the threads see each other's work about when they
 * would on real cores, whatever else the machine is doing. At exit this prints the time on the main
 * thread's clock, the CPU time of all turns, and that of the process so far. */
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* All times are in nanoseconds. A long turn flatters, since the next thread finds work done that is
 * still in its future. A short one does the opposite, since each begins with the CPU's caches full
 * of other threads' data. So a turn is a small part of the time for which a thread has been at
 * work, up to the length at which the two errors about cancel. */
enum { SHORTEST_TURN = 100000, LONGEST_TURN = 1000000, TURN_SHARE = 16 };
enum { GLANCE = 20000, SECOND = 1000000000 };

/* The function that this library's function of that name hides. */
#define REAL(name)                                                                                 \
    ({                                                                                             \
        static __typeof__(name) *real;                                                             \
        real = real ? real : dlsym(RTLD_NEXT, #name);                                              \
    })

typedef struct Core {
    struct Core *next;
    int64_t clock;    /* at the start of its turn */
    int64_t cpu_time; /* likewise */
    long sleeps;      /* likewise */
    bool waits;
    int64_t since;  /* when it began to wait, or to work */
    int64_t worked; /* CPU time, without that spent on glances */
    sem_t go;
    timer_t timer;
    void *(*work)(void *);
    void *argument;
} Core;

/* Only the thread whose turn it is touches these. */
static Core *cores;
static int64_t worked_by_ended;

/* NULL while the thread's turn must not end. */
static _Thread_local Core *_Atomic own;

static int64_t cpu_time(void) {
    struct timespec time = {0};
    REAL(clock_gettime)(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

static long sleeps(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_nvcsw;
}

static void ring_after(const Core *core, long time) {
    timer_settime(core->timer, 0, &(struct itimerspec){{0, SHORTEST_TURN}, {0, time}}, NULL);
}

static void take_turn(Core *core, long length) {
    while (sem_wait(&core->go))
        continue;
    core->sleeps = sleeps();
    ring_after(core, length);
    core->cpu_time = cpu_time();
    own = core;
}

static void pass_turn(void) {
    Core *last = cores;
    for (Core *core = cores; core; core = core->next)
        last = core->clock < last->clock ? core : last;
    sem_post(&last->go);
}

static long turn_for(const Core *core) {
    const long turn = (core->clock - core->since) / TURN_SHARE;
    return turn < SHORTEST_TURN ? SHORTEST_TURN : turn < LONGEST_TURN ? turn : LONGEST_TURN;
}

static void end_turn(int signal) {
    (void)signal;
    Core *core = own;
    if (!core)
        return;
    own = NULL;
    const int cause = errno;
    const int64_t used = cpu_time() - core->cpu_time;
    const bool waited = sleeps() != core->sleeps;
    ring_after(core, 0);
    core->since = waited == core->waits ? core->since : core->clock;
    core->waits = waited;
    core->clock += waited && used < turn_for(core) ? turn_for(core) : used;
    core->worked += waited && used < GLANCE ? 0 : used;
    pass_turn();
    /* A glance is enough to see that it is still waiting. */
    take_turn(core, waited ? GLANCE : turn_for(core));
    errno = cause;
}

static int64_t now(void) {
    Core *core = own;
    own = NULL;
    const int64_t time = core ? core->clock + cpu_time() - core->cpu_time : 0;
    own = core;
    return time;
}

static void start_core(Core *core) {
    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGPROF, ._sigev_un._tid = gettid()};
    if (timer_create(CLOCK_MONOTONIC, &event, &core->timer))
        abort();
    take_turn(core, SHORTEST_TURN);
}

static void end_core(void *context) {
    Core *core = context;
    own = NULL;
    worked_by_ended += core->worked + cpu_time() - core->cpu_time;
    timer_delete(core->timer);
    Core **link = &cores;
    while (*link != core)
        link = &(*link)->next;
    *link = core->next;
    pass_turn();
}

static void *work_on_core(void *context) {
    Core *core = context;
    void *result = NULL;
    start_core(core);
    pthread_cleanup_push(end_core, core);
    result = core->work(core->argument);
    pthread_cleanup_pop(true);
    return result;
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*work)(void *),
                   void *argument) {
    Core *core = calloc(1, sizeof *core);
    if (!core)
        return EAGAIN;
    *core = (Core){.work = work, .argument = argument};
    sem_init(&core->go, 0, 0);
    const int cause = REAL(pthread_create)(thread, attributes, work_on_core, core);
    if (cause)
        return cause;
    core->clock = core->since = now();
    Core *creator = own;
    own = NULL;
    core->next = cores;
    cores = core;
    own = creator;
    return 0;
}

/* No thread may block the timer's signal. */
int pthread_sigmask(int how, const sigset_t *signals, sigset_t *before) {
    sigset_t others;
    if (signals) {
        others = *signals;
        sigdelset(&others, SIGPROF);
    }
    return REAL(pthread_sigmask)(how, signals ? &others : NULL, before);
}

/* The program's own decisions go by the simulated time. It takes a time of 0 for none. */
int clock_gettime(clockid_t clock, struct timespec *time) {
    if (clock != CLOCK_MONOTONIC)
        return REAL(clock_gettime)(clock, time);
    static _Thread_local int64_t simulated; /* it must not go back, as a core's clock may */
    const int64_t own_time = SECOND + now();
    simulated = own_time > simulated ? own_time : simulated;
    *time = (struct timespec){simulated / SECOND, simulated % SECOND};
    return 0;
}

int poll(struct pollfd *files, nfds_t count, int milliseconds) {
    const int64_t end = milliseconds < 0 ? INT64_MAX : now() + milliseconds * INT64_C(1000000);
    int ready = 0;
    while ((ready = REAL(poll)(files, count, milliseconds)) < 0 && errno == EINTR)
        if (now() >= end)
            return 0;
    return ready;
}

/* The rest are gcc's calls into OpenMP. Its threads spin while they wait, so they go on almost at
 * once, and here the time is known exactly. */
enum { REACTION = 5000 };

static void go_on_at(int64_t time) {
    Core *core = own;
    own = NULL;
    core->since = time;
    core->waits = false;
    core->clock = time + REACTION - (cpu_time() - core->cpu_time);
    own = core;
}

typedef struct {
    void (*work)(void *);
    void *argument;
    const Core *leader;
    int64_t called, leader_had_worked;
    _Atomic int64_t start, end, end_of_ordered;
} Team;

static int64_t work_so_far(const Core *core) {
    return core->worked + (core == own ? now() - core->clock : 0);
}

static _Thread_local Team *own_team;

static void work_as_member(void *context) {
    Team *team = own_team = context;
    /* The leader may have had to start threads. */
    if (!team->start)
        team->start = team->called + work_so_far(team->leader) - team->leader_had_worked;
    go_on_at(team->start);
    team->work(team->argument);
    const int64_t end = now();
    if (end > team->end)
        team->end = end;
}

void GOMP_parallel(void (*work)(void *), void *argument, unsigned threads, unsigned flags) {
    Team team = {work, argument, own, now(), .leader_had_worked = work_so_far(own)};
    /* Its members are among those that wait, and must not miss the start. */
    Core *leader = own;
    own = NULL;
    for (Core *core = cores; core; core = core->next)
        if (core->waits && core->clock > team.called)
            core->clock = team.called;
    own = leader;
    REAL(GOMP_parallel)(work_as_member, &team, threads, flags);
    go_on_at(team.end);
}

void GOMP_ordered_start(void) {
    const int64_t arrival = now();
    REAL(GOMP_ordered_start)();
    go_on_at(arrival > own_team->end_of_ordered ? arrival : own_team->end_of_ordered);
}

void GOMP_ordered_end(void) {
    own_team->end_of_ordered = now();
    REAL(GOMP_ordered_end)();
}

__attribute__((constructor)) static void start(void) {
    static Core first;
    cpu_set_t one_core = {0};
    CPU_SET(sched_getcpu(), &one_core);
    sched_setaffinity(0, sizeof one_core, &one_core);
    mallopt(M_ARENA_MAX, 4096); /* glibc allows eight heaps for each core that it sees */
    first.clock = first.worked = cpu_time();
    sem_init(&first.go, 0, 1);
    cores = &first;
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = end_turn, .sa_flags = SA_RESTART}, NULL);
    start_core(&first);
}

static int64_t all_work(void) {
    int64_t sum = worked_by_ended;
    for (const Core *core = cores; core; core = core->next)
        sum += core->worked;
    return sum;
}

__attribute__((destructor)) static void finish(void) {
    const int64_t end = now();
    own = NULL;
    fprintf(stderr, "simulated seconds: %.6f\nseconds of work: %.6f\nCPU seconds: %.6f\n",
            (double)end / SECOND, (double)all_work() / SECOND, (double)clock() / CLOCKS_PER_SEC);
}
