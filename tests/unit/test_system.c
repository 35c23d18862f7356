/* The memory and cores that a process may take, read from a made-up /proc and /sys. */
#include <ftw.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "engine/system/quotas.h"
#include "files/output/output.h"
#include "files/output/path.h"

static void put_file(const char *root, const char *folder, const char *name, const char *text) {
    char *path = path_join(root, folder);
    OutputGroup group = {0};
    Output output;
    hb_error error;
    assert_int_equal(output_open_in(&group, path, name, &output, &error), HB_OK);
    fputs(text, output.stream);
    assert_int_equal(output_finish(&group, HB_OK, &error), HB_OK);
    free(path);
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)about;
    (void)kind;
    (void)place;
    return remove(path);
}

static int make_root(void **state) {
    *state = strdup(P_tmpdir "/hitblow-system-XXXXXX");
    return !*state || !mkdtemp(*state);
}

static int remove_root(void **state) {
    const int failed = nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed;
}

static void the_tightest_limit_counts(void **state) {
    const char *root = *state;
    assert_int_equal(quota_of_memory(root), SIZE_MAX);
    put_file(root, "proc", "meminfo", "MemTotal: 9000 kB\nMemAvailable:    8000 kB\n");
    assert_int_equal(quota_of_memory(root), 8000 << 10);

    put_file(root, "proc/self", "cgroup", "0::/jobs/ours\n");
    put_file(root, "sys/fs/cgroup/jobs/ours", "memory.max", "max\n");
    assert_int_equal(quota_of_memory(root), 8000 << 10);
    put_file(root, "sys/fs/cgroup/jobs", "memory.max", "5000000\n");
    put_file(root, "sys/fs/cgroup/jobs", "memory.stat", "anon_thp 7\nanon 1000000\nfile 3000000\n");
    assert_int_equal(quota_of_memory(root), 4000000);
    /* A container sees its own group at the top. */
    put_file(root, "sys/fs/cgroup", "memory.max", "3000000\n");
    assert_int_equal(quota_of_memory(root), 3000000);

    put_file(root, "proc/self", "cgroup", "5:cpu:/other\n4:memory:/old\n");
    put_file(root, "sys/fs/cgroup/memory/old", "memory.limit_in_bytes", "2000000\n");
    put_file(root, "sys/fs/cgroup/memory/old", "memory.stat", "rss 1\ntotal_rss 2500000\n");
    assert_int_equal(quota_of_memory(root), 0);
}

static void the_soft_limit_and_tmpfs_count(void **state) {
    const char *root = *state;
    put_file(root, "proc/self", "cgroup", "0::/job\n");
    put_file(root, "sys/fs/cgroup/job", "memory.max", "9000\n");
    put_file(root, "sys/fs/cgroup/job", "memory.high", "max\n");
    assert_int_equal(quota_of_memory(root), 9000);
    put_file(root, "sys/fs/cgroup/job", "memory.high", "7000\n");
    assert_int_equal(quota_of_memory(root), 7000);
    put_file(root, "sys/fs/cgroup/job", "memory.stat",
             "anon 1000\nfile 5000\nshmem_thp 1\nshmem 2000\n");
    assert_int_equal(quota_of_memory(root), 4000);
}

static void a_line_may_name_several_controllers(void **state) {
    const char *root = *state;
    put_file(root, "proc/self", "cgroup", "3:cpuset:/job\n2:memory,cpu,blkio:/job\n\n0::/\n");
    put_file(root, "sys/fs/cgroup/cpuset/job", "cpu.cfs_quota_us", "100\n");
    put_file(root, "sys/fs/cgroup/cpuset/job", "cpu.cfs_period_us", "100\n");
    assert_int_equal(quota_of_cores(root), SIZE_MAX);

    put_file(root, "sys/fs/cgroup/memory,cpu,blkio/job", "memory.limit_in_bytes", "9000\n");
    put_file(root, "sys/fs/cgroup/memory,cpu,blkio/job", "memory.stat",
             "total_rss 1000\ntotal_shmem 2000\n");
    assert_int_equal(quota_of_memory(root), 6000);
    put_file(root, "sys/fs/cgroup/cpu/job", "cpu.cfs_quota_us", "-1\n");
    put_file(root, "sys/fs/cgroup/cpu/job", "cpu.cfs_period_us", "100000\n");
    assert_int_equal(quota_of_cores(root), SIZE_MAX);
    put_file(root, "sys/fs/cgroup/cpu/job", "cpu.cfs_quota_us", "300000\n");
    assert_int_equal(quota_of_cores(root), 3);
}

static void cpu_time_is_rounded_up_to_cores(void **state) {
    const char *root = *state;
    assert_int_equal(quota_of_cores(root), SIZE_MAX);
    put_file(root, "proc/self", "cgroup", "0::/jobs/ours\n");
    put_file(root, "sys/fs/cgroup/jobs/ours", "cpu.max", "max 100000\n");
    assert_int_equal(quota_of_cores(root), SIZE_MAX);
    put_file(root, "sys/fs/cgroup/jobs/ours", "cpu.max", "400000 50000\n");
    assert_int_equal(quota_of_cores(root), 8);
    put_file(root, "sys/fs/cgroup/jobs", "cpu.max", "250000 100000\n");
    assert_int_equal(quota_of_cores(root), 3);
    put_file(root, "sys/fs/cgroup", "cpu.max", "1000 100000\n");
    assert_int_equal(quota_of_cores(root), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_tightest_limit_counts, make_root, remove_root),
        cmocka_unit_test_setup_teardown(the_soft_limit_and_tmpfs_count, make_root, remove_root),
        cmocka_unit_test_setup_teardown(a_line_may_name_several_controllers, make_root,
                                        remove_root),
        cmocka_unit_test_setup_teardown(cpu_time_is_rounded_up_to_cores, make_root, remove_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
