/* What Linux lets this process use, as told by the /proc and /sys under `root`, which is "" for the
 * real ones. Each figure is SIZE_MAX where nothing limits it. */
#pragma once

#include <stddef.h>

/* In bytes: the least of the machine's free memory and of what each control group has left. */
size_t quota_of_memory(const char *root);

/* In bytes: what `ulimit -v` leaves. */
size_t quota_of_address_space(void);

/* The CPU time that the control groups allow, in cores, rounded up. */
size_t quota_of_cores(const char *root);
