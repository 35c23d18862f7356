#include "contest/judge/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/system/array.h"

void close_stream(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

/* Holds back the signals that would end us before we have cleaned up. Returns an errno value. */
static int watch_signals(Process *process) {
    static const int INTERRUPTIONS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    sigset_t watched;
    sigemptyset(&watched);
    for (int i = 0; i < COUNT_OF(INTERRUPTIONS); i++) {
        struct sigaction action;
        if (sigaction(INTERRUPTIONS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&watched, INTERRUPTIONS[i]);
    }
    /* Were it inherited as ignored, the kernel would throw the exit status away. */
    signal(SIGCHLD, SIG_DFL);
    sigaddset(&watched, SIGCHLD);
    sigprocmask(SIG_BLOCK, &watched, &process->earlier_mask);
    process->signals = signalfd(-1, &watched, SFD_CLOEXEC | SFD_NONBLOCK);
    return process->signals < 0 ? errno : 0;
}

static int open_pipes(int ours[3], int theirs[3]) {
    for (int stream = 0; stream < 3; stream++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0)
            return errno;
        ours[stream] = ends[stream == STDIN_FILENO];
        theirs[stream] = ends[stream != STDIN_FILENO];
    }
    return 0;
}

/* In a session of its own, which marks all its descendants: none can rejoin ours. */
static int spawn(Process *process, char *const *command, const int theirs[3]) {
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, &process->earlier_mask);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int failure = 0;
    for (int stream = 0; stream < 3 && !failure; stream++)
        failure = posix_spawn_file_actions_adddup2(&actions, theirs[stream], stream);
    if (!failure)
        failure = posix_spawnp(&process->pid, command[0], &actions, &attributes, command, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

/* Of all the children that we have waited for. */
static double cpu_seconds_so_far(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

hb_status process_start(Process *process, char *const *command, hb_error *error) {
    *process = (Process){.streams = {-1, -1, -1}, .cpu_seconds = -cpu_seconds_so_far()};
    /* Orphans then become our children, wherever they have moved to. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    int theirs[3] = {-1, -1, -1};
    int failure = watch_signals(process);
    if (!failure)
        failure = open_pipes(process->streams, theirs);
    if (!failure)
        failure = spawn(process, command, theirs);
    for (int stream = 0; stream < 3; stream++)
        close_stream(&theirs[stream]);
    if (!failure)
        return HB_OK;
    process->ended = true;
    process_stop(process);
    bool is_here = failure == ENOENT && !strchr(command[0], '/') && access(command[0], X_OK) == 0;
    return FAIL(error, "cannot run '%s': %s%s", command[0], strerror(failure),
                is_here ? " (put ./ before a program in this folder)" : "");
}

void process_notice(Process *process) {
    struct signalfd_siginfo received;
    while (read(process->signals, &received, sizeof received) == sizeof received)
        if (received.ssi_signo != SIGCHLD)
            process->interruption = (int)received.ssi_signo;
    if (!process->ended)
        process->ended = waitpid(process->pid, &process->status, WNOHANG) == process->pid;
}

static pid_t parent_of(pid_t pid) {
    char text[128];
    snprintf(text, sizeof text, "/proc/%d/stat", (int)pid);
    int file = open(text, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    ssize_t size = read(file, text, sizeof text - 1);
    close(file);
    text[size > 0 ? size : 0] = '\0';
    /* It begins "PID (NAME) S PARENT", and the name may hold brackets. */
    const char *rest = strrchr(text, ')');
    return rest && strlen(rest) > strlen(") S") ? (pid_t)strtol(rest + strlen(") S"), NULL, 10) : 0;
}

/* Its group goes too, which catches processes that fork faster than we can list them. */
static bool kill_child(pid_t pid) {
    pid_t group = getpgid(pid);
    if (group > 1)
        kill(-group, SIGKILL);
    return kill(pid, SIGKILL) == 0 && waitpid(pid, NULL, 0) == pid;
}

/* Spares children in our own session, such as the reader in `hitblow judge > >(tee log)`. */
static int kill_orphans(void) {
    siginfo_t any_child;
    if (waitid(P_ALL, 0, &any_child, WEXITED | WNOHANG | WNOWAIT) != 0)
        return 0;
    DIR *processes = opendir("/proc");
    if (!processes)
        return 0;
    int killed = 0;
    for (const struct dirent *entry = readdir(processes); entry; entry = readdir(processes)) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (pid > 0 && getsid(pid) != getsid(0) && parent_of(pid) == getpid())
            killed += kill_child(pid);
    }
    closedir(processes);
    return killed;
}

void process_stop(Process *process) {
    if (!process->ended)
        kill_child(process->pid);
    for (int stream = 0; stream < 3; stream++)
        close_stream(&process->streams[stream]);
    close_stream(&process->signals);
    /* Each round hands us the children of those that it killed. */
    while (kill_orphans() > 0)
        continue;
    process->cpu_seconds += cpu_seconds_so_far();
    sigprocmask(SIG_SETMASK, &process->earlier_mask, NULL);
    if (process->interruption)
        raise(process->interruption);
}
