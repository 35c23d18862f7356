/* The memory that a process may take, read from a made-up /proc and /sys. */
#include <ftw.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "engine/system/system.h"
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

static void the_tightest_limit_counts(void **state) {
    (void)state;
    char root[] = P_tmpdir "/hitblow-system-XXXXXX";
    assert_non_null(mkdtemp(root));
    assert_int_equal(memory_available_under(root), SIZE_MAX);
    put_file(root, "proc", "meminfo", "MemTotal: 9000 kB\nMemAvailable:    8000 kB\n");
    assert_int_equal(memory_available_under(root), 8000 << 10);

    put_file(root, "proc/self", "cgroup", "0::/jobs/ours\n");
    put_file(root, "sys/fs/cgroup/jobs/ours", "memory.max", "max\n");
    assert_int_equal(memory_available_under(root), 8000 << 10);
    put_file(root, "sys/fs/cgroup/jobs", "memory.max", "5000000\n");
    put_file(root, "sys/fs/cgroup/jobs", "memory.stat", "anon_thp 7\nanon 1000000\nfile 3000000\n");
    assert_int_equal(memory_available_under(root), 4000000);
    /* A container sees its own group at the top. */
    put_file(root, "sys/fs/cgroup", "memory.max", "3000000\n");
    assert_int_equal(memory_available_under(root), 3000000);

    put_file(root, "proc/self", "cgroup", "5:cpu:/other\n4:memory:/old\n");
    put_file(root, "sys/fs/cgroup/memory/old", "memory.limit_in_bytes", "2000000\n");
    put_file(root, "sys/fs/cgroup/memory/old", "memory.stat", "rss 1\ntotal_rss 2500000\n");
    assert_int_equal(memory_available_under(root), 0);
    assert_int_equal(nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_tightest_limit_counts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
