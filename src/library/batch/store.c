#include "library/batch/store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/search/search.h"
#include "files/output/path.h"
#include "files/tables/file_kinds.h"
#include "library/batch/batch.h"

#define RECORDS "records"
#define POLICIES "policies"
#define MAGIC "hitblow batch "

enum { VERSION = 1, HASH_DIGITS = 16, MICROSECONDS_WORTH_A_SYNC = 1000000 };

struct Store {
    const char *folder;
    char *path; /* of the records */
    FILE *file;
    pthread_mutex_t appending;
    json_t *earlier; /* by question */
};

typedef struct {
    char text[HASH_DIGITS + 1];
} Hash;

static Hash hash_of(const char *bytes, size_t size) {
    Hash hash;
    snprintf(hash.text, sizeof hash.text, "%016" PRIx64, XXH64(bytes, size, 0));
    return hash;
}

/* From malloc. NULL if it is no plain file with something in it, or cannot be read. */
static char *read_whole(const char *path, size_t *size) {
    FILE *file = path && file_has_content(path) ? fopen(path, "re") : NULL;
    char *text = NULL;
    const ssize_t got = file ? getdelim(&text, &(size_t){0}, '\0', file) : -1;
    if (file)
        fclose(file);
    if (got >= 0) {
        *size = (size_t)got;
        return text;
    }
    free(text);
    return NULL;
}

static bool has_its_policy(const Store *store, const json_t *record) {
    char *path = path_join(store->folder, record_text(record, "policy"));
    size_t size = 0;
    char *text = read_whole(path, &size);
    const bool same =
        text && strcmp(hash_of(text, size).text, record_text(record, "policy_hash")) == 0;
    free(text);
    free(path);
    return same;
}

json_t *store_find(const Store *store, const char *question) {
    json_t *record = json_object_get(store->earlier, question);
    const bool is_sound =
        json_integer_value(json_object_get(record, "revision")) >= FIRST_SOUND_REVISION;
    return is_sound && (!json_object_get(record, "row") || has_its_policy(store, record)) ? record
                                                                                          : NULL;
}

static void take_line(Store *store, const char *line) {
    const size_t size = strcspn(line, "\r\n");
    const size_t start = HASH_DIGITS + 1;
    if (size <= start || memcmp(line, hash_of(line + start, size - start).text, HASH_DIGITS) != 0)
        return;
    json_t *record = json_loadb(line + start, size - start, 0, NULL);
    json_object_set_new(store->earlier, record_text(record, "question"), record);
}

static hb_status check_version(const Store *store, const char *line, hb_error *error) {
    if (strncmp(line, MAGIC, strlen(MAGIC)) != 0)
        return FAIL(error, "%s exists, and is not a batch's: move it, or give another folder",
                    store->path);
    const long version = strtol(line + strlen(MAGIC), NULL, 10);
    if (version == VERSION)
        return HB_OK;
    return FAIL(error, "the batch in %s has format %ld, which needs a newer hitblow", store->folder,
                version);
}

/* Leaves the file ready for the next line, also after one that a kill has torn. */
static hb_status read_records(Store *store, hb_error *error) {
    char *line = NULL;
    size_t room = 0;
    hb_status status = HB_OK;
    bool is_new = true;
    bool is_torn = false;
    rewind(store->file);
    for (ssize_t size; !status && (size = getline(&line, &room, store->file)) > 0; is_new = false) {
        if (is_new)
            status = check_version(store, line, error);
        take_line(store, line);
        is_torn = line[size - 1] != '\n';
    }
    free(line);
    if (status || !feof(store->file))
        return status ? status : FAIL(error, "cannot read %s: %s", store->path, strerror(errno));
    if (is_new)
        fprintf(store->file, MAGIC "%d\n", VERSION);
    if (is_torn)
        fputc('\n', store->file);
    return output_flush(&(Output){store->file, .name = store->path}, error);
}

/* The table is made from the records, so one without them cannot be made again. */
static hb_status check_table(const Store *store, hb_error *error) {
    char *path = path_join(store->folder, BATCH_TABLE);
    hb_status status = path ? HB_OK : OUT_OF_MEMORY(error);
    if (path && file_has_content(path) &&
        !(file_has_content(store->path) && file_is_of_kind(path, &STRATEGIES_KIND)))
        status = FAIL(error,
                      "%s exists, and is not the table of a batch that ran in this folder: move "
                      "it, or give another folder",
                      path);
    free(path);
    return status;
}

static hb_status make_folder(const char *path, hb_error *error) {
    OutputGroup group = {0};
    return path ? output_finish(&group, output_make_folder(&group, path, error), error)
                : OUT_OF_MEMORY(error);
}

hb_status store_open(const char *folder, Store **opened, hb_error *error) {
    Store *store = *opened = malloc(sizeof *store);
    if (!store)
        return OUT_OF_MEMORY(error);
    *store = (Store){folder, path_join(folder, RECORDS), .appending = PTHREAD_MUTEX_INITIALIZER,
                     .earlier = json_object()};
    if (!store->path || !store->earlier)
        return OUT_OF_MEMORY(error);
    if (check_table(store, error) || make_folder(folder, error))
        return HB_ERROR;
    if (!(store->file = fopen(store->path, "a+e")))
        return cannot_write(store->path, error);
    /* A file system without locks is no reason to refuse the work. */
    if (flock(fileno(store->file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return FAIL(error, "another batch is running in %s: wait for it, or give another folder",
                    folder);
    char *policies = path_join(folder, POLICIES);
    const bool failed = read_records(store, error) || make_folder(policies, error);
    free(policies);
    return failed ? HB_ERROR : HB_OK;
}

/* Some file systems cannot sync. */
static bool sync_file(FILE *file) {
    return fflush(file) == 0 && (fdatasync(fileno(file)) == 0 || errno == EINVAL);
}

hb_status store_close(Store *store, hb_error *error) {
    if (!store)
        return HB_OK;
    const hb_status status =
        !store->file || sync_file(store->file) ? HB_OK : cannot_write(store->path, error);
    if (store->file)
        fclose(store->file);
    json_decref(store->earlier);
    free(store->path);
    free(store);
    return status;
}

/* Such a file is left by a kill, or by a record that was lost. Nothing is lost by replacing it. */
static bool is_start_of_policy(const char *path, const Outcome *outcome) {
    size_t size = 0;
    char *text = read_whole(path, &size);
    const bool starts = text ? size <= outcome->policy_size && !memcmp(text, outcome->policy, size)
                             : output_replaces(path) && !file_has_content(path);
    free(text);
    return starts;
}

static hb_status write_durably(const char *path, const Outcome *outcome, hb_error *error) {
    OutputGroup group = {0};
    Output output;
    const hb_status status = output_open(&group, path, &output, error);
    if (!status)
        fwrite(outcome->policy, 1, outcome->policy_size, output.stream);
    return output_finish(&group, status, error);
}

/* HB_NO if the name is taken by a file that must stay. */
static hb_status write_as(const char *path, bool is_ours, bool durably, const Outcome *outcome,
                          hb_error *error) {
    FILE *file = fopen(path, "wxe");
    if (!file && errno == EEXIST)
        return is_ours || is_start_of_policy(path, outcome) ? write_durably(path, outcome, error)
                                                            : HB_NO;
    if (!file)
        return cannot_write(path, error);
    const bool whole = fwrite(outcome->policy, outcome->policy_size, 1, file) == 1 &&
                       (!durably || sync_file(file));
    const hb_status status = whole ? HB_OK : cannot_write(path, error);
    return fclose(file) == 0 || status ? status : cannot_write(path, error);
}

static hb_status add_policy(const Store *store, const char *name, const json_t *earlier,
                            bool durably, const Outcome *outcome, hb_error *error) {
    char own[2 * NAME_SIZE + 32];
    hb_status status = HB_NO;
    for (int number = 1; status == HB_NO; number++) {
        snprintf(own, sizeof own, number == 1 ? POLICIES "/%s.csv" : POLICIES "/%s-%d.csv", name,
                 number);
        const bool is_ours =
            strcmp(own, record_text(earlier, "policy")) == 0 && has_its_policy(store, earlier);
        char *path = path_join(store->folder, own);
        status = path ? write_as(path, is_ours, durably, outcome, error) : OUT_OF_MEMORY(error);
        free(path);
    }
    if (!status &&
        json_object_update_new(outcome->record,
                               json_pack("{ss ss}", "policy", own, "policy_hash",
                                         hash_of(outcome->policy, outcome->policy_size).text)))
        return OUT_OF_MEMORY(error);
    return status;
}

hb_status store_add(Store *store, const char *question, const char *name, const json_t *earlier,
                    const Outcome *outcome, hb_error *error) {
    json_t *record = outcome->record;
    const bool durably =
        json_integer_value(json_object_get(record, "microseconds")) >= MICROSECONDS_WORTH_A_SYNC;
    if (outcome->policy && add_policy(store, name, earlier, durably, outcome, error))
        return HB_ERROR;
    char *text = json_object_update_new(record, json_pack("{ss si}", "question", question,
                                                          "revision", (int)SEARCH_REVISION))
                     ? NULL
                     : json_dumps(record, JSON_COMPACT);
    if (!text)
        return OUT_OF_MEMORY(error);
    pthread_mutex_lock(&store->appending);
    fprintf(store->file, "%s %s\n", hash_of(text, strlen(text)).text, text);
    const bool saved = durably ? sync_file(store->file) : fflush(store->file) == 0;
    const hb_status status =
        saved && !ferror(store->file) ? HB_OK : cannot_write(store->path, error);
    pthread_mutex_unlock(&store->appending);
    free(text);
    return status;
}
