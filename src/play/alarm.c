#include "play/alarm.h"

#include <errno.h>
#include <math.h>

#include "base/clock.h"
#include "base/threads.h"

static void *wait_and_ring(void *context) {
    Alarm *alarm = context;
    while (sem_clockwait(&alarm->cancelled, CLOCK_MONOTONIC, &alarm->due) != 0 && errno == EINTR)
        continue;
    alarm->rung = 1;
    return NULL;
}

hb_status alarm_set(Alarm *alarm, double seconds, hb_error *error) {
    double due = clock_now() + seconds;
    *alarm = (Alarm){.due = {(time_t)due, (long)(1e9 * fmod(due, 1))}};
    sem_init(&alarm->cancelled, 0, 0);
    return thread_start(&alarm->thread, wait_and_ring, alarm, error);
}

void alarm_cancel(Alarm *alarm) {
    sem_post(&alarm->cancelled);
    pthread_join(alarm->thread, NULL);
    sem_destroy(&alarm->cancelled);
}
