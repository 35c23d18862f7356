/* Files appear whole or not at all. Each test runs in an empty folder of its own. */
#include <dirent.h>
#include <ftw.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

#include "files/output/output.h"

enum { NOBODY = 65534 };

static hb_error error;

static int enter_folder(void **state) {
    char *folder = strdup(P_tmpdir "/hitblow-test-XXXXXX");
    *state = folder;
    return !folder || !mkdtemp(folder) || chdir(folder);
}

static int remove_entry(const char *path, const struct stat *about, int type, struct FTW *walk) {
    (void)about;
    (void)type;
    (void)walk;
    return remove(path);
}

static int leave_folder(void **state) {
    int failed = chdir("/") || nftw(*state, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed;
}

static int entries_here(void) {
    DIR *folder = opendir(".");
    int count = -2; /* . and .. */
    while (folder && readdir(folder))
        count++;
    if (folder)
        closedir(folder);
    return count;
}

static void assert_holds(const char *path, const char *text) {
    char content[64] = "";
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    assert_int_equal(fread(content, 1, sizeof content - 1, file), strlen(text));
    fclose(file);
    assert_string_equal(content, text);
}

static void draft(OutputGroup *group, const char *path, const char *text) {
    Output output;
    assert_int_equal(output_open(group, path, &output, &error), HB_OK);
    fputs(text, output.stream);
}

static void save(const char *path, const char *text) {
    OutputGroup group = {0};
    draft(&group, path, text);
    assert_int_equal(output_finish(&group, HB_OK, &error), HB_OK);
}

static void shows_nothing_until_all_are_written(void **state) {
    (void)state;
    save("a", "old");
    OutputGroup group = {0};
    draft(&group, "a", "new a");
    draft(&group, "b", "new b");
    fflush(NULL);
    assert_holds("a", "old");
    assert_int_not_equal(access("b", F_OK), 0);
    assert_int_equal(output_finish(&group, HB_OK, &error), HB_OK);
    assert_holds("a", "new a");
    assert_holds("b", "new b");
    assert_int_equal(entries_here(), 2);
}

static void leaves_nothing_after_a_failure(void **state) {
    (void)state;
    save("a", "old");
    OutputGroup group = {0};
    Output output;
    draft(&group, "a", "new");
    assert_int_equal(output_open_in(&group, "new/deeper", "b", &output, &error), HB_OK);
    assert_int_equal(output_finish(&group, HB_TIMEOUT, &error), HB_TIMEOUT);
    assert_holds("a", "old");
    assert_int_equal(entries_here(), 1);
}

static void keeps_every_file_when_the_disk_is_full(void **state) {
    (void)state;
    save("a", "old");
    OutputGroup group = {0};
    draft(&group, "a", "new");
    draft(&group, "/dev/full", "new");
    assert_int_equal(output_finish(&group, HB_OK, &error), HB_ERROR);
    assert_string_equal(error.message, "cannot write /dev/full: No space left on device");
    assert_holds("a", "old");
    assert_int_equal(entries_here(), 1);
}

static void keeps_the_file_when_a_write_stops_half_way(void **state) {
    (void)state;
    save("a", "old");
    OutputGroup group = {0};
    draft(&group, "a", "longer than the limit");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, usual.rlim_max});
    hb_status status = output_finish(&group, HB_OK, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(status, HB_ERROR);
    assert_string_equal(error.message, "cannot write a: File too large");
    assert_holds("a", "old");
    assert_int_equal(entries_here(), 1);
}

/* Root may write anywhere, so it asks as nobody. */
static hb_status open_without_privilege(const char *path) {
    bool root = geteuid() == 0;
    if (root && seteuid(NOBODY) != 0)
        skip();
    OutputGroup group = {0};
    Output output;
    hb_status status = output_finish(&group, output_open(&group, path, &output, &error), &error);
    assert_true(!root || seteuid(0) == 0);
    return status;
}

static void refuses_what_may_not_be_written(void **state) {
    (void)state;
    save("a", "old");
    assert_true(chmod(".", 0777) == 0 && chmod("a", 0444) == 0 && mkdir("locked", 0555) == 0);
    assert_int_equal(open_without_privilege("locked/b"), HB_ERROR);
    assert_string_equal(error.message, "cannot write locked/b: Permission denied");
    assert_int_equal(open_without_privilege("a"), HB_ERROR);
    assert_holds("a", "old");
    assert_int_equal(open_without_privilege("b"), HB_OK);
}

static void keeps_links_and_permissions(void **state) {
    (void)state;
    save("a", "old");
    assert_true(chmod("a", 0640) == 0 && symlink("a", "link") == 0);
    save("link", "new");
    assert_holds("a", "new");
    struct stat about;
    assert_true(lstat("link", &about) == 0 && S_ISLNK(about.st_mode));
    assert_true(stat("a", &about) == 0 && (about.st_mode & ACCESSPERMS) == 0640);
}

static void keeps_the_file_when_killed(void **state) {
    (void)state;
    save("a", "old");
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        draft(&(OutputGroup){0}, "a", "new");
        fflush(NULL);
        raise(SIGKILL);
    }
    int status = 0;
    assert_true(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    assert_holds("a", "old");
}

#define IN_A_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(shows_nothing_until_all_are_written),
        IN_A_FOLDER(leaves_nothing_after_a_failure),
        IN_A_FOLDER(keeps_every_file_when_the_disk_is_full),
        IN_A_FOLDER(keeps_the_file_when_a_write_stops_half_way),
        IN_A_FOLDER(refuses_what_may_not_be_written),
        IN_A_FOLDER(keeps_links_and_permissions),
        IN_A_FOLDER(keeps_the_file_when_killed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
