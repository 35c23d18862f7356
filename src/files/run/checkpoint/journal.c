#include "files/run/checkpoint/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/system/system.h"
#include "files/output/output.h"
#include "files/run/checkpoint/journal_format.h"

static const char LOCK[] = "lock";
static const char FACTS[] = "facts";
static const double SECONDS_BETWEEN_SYNCS = 0.5;

struct Journal {
    const char *name;
    JournalFormat format;
    int folder;
    int lock;
    FILE *file;
    long records;
    int most_records;
    bool unsynced;
    double synced_at;
};

static hb_status failure(const Journal *journal, const char *verb, hb_error *error) {
    return FAIL(error, "cannot %s the checkpoint in %s: %s", verb, journal->name, strerror(errno));
}

static bool write_facts(const Journal *journal, FILE *file, const Fact *facts, int count) {
    for (int i = 0; i < count; i++) {
        uint8_t record[RECORD_BYTES];
        record_encode(&journal->format, facts[i], record);
        if (fwrite(record, sizeof record, 1, file) != 1)
            return false;
    }
    return fflush(file) == 0;
}

/* The next record overwrites a torn last one. */
static bool seek_record(const Journal *journal, long record) {
    return fseek(journal->file, HEADER_BYTES + record * record_bytes(&journal->format), SEEK_SET) ==
           0;
}

/* False, with errno set, if it cannot be opened. */
static bool open_file(Journal *journal) {
    if (journal->file)
        fclose(journal->file);
    const int descriptor = openat(journal->folder, FACTS, O_RDWR | O_CLOEXEC);
    journal->file = descriptor < 0 ? NULL : fdopen(descriptor, "r+b");
    if (!journal->file && descriptor >= 0)
        close(descriptor);
    return journal->file;
}

static hb_status rewrite(Journal *journal, const Fact *facts, int count, hb_error *error) {
    journal->format.version = JOURNAL_VERSION;
    uint8_t header[HEADER_BYTES];
    header_encode(&journal->format, header);
    OutputGroup group = {0};
    Output output;
    hb_status status = output_open_in(&group, journal->name, FACTS, &output, error);
    if (!status && !(fwrite(header, sizeof header, 1, output.stream) == 1 &&
                     write_facts(journal, output.stream, facts, count)))
        status = failure(journal, "write", error);
    if (output_finish(&group, status, error))
        return HB_ERROR;
    journal->records = count;
    return open_file(journal) && seek_record(journal, count) ? HB_OK
                                                             : failure(journal, "open", error);
}

/* Rewrites a file of another release in this one's format. It keeps the oldest revision of the
 * search that wrote to it, because later facts may rest on that one's. */
static hb_status migrate(Journal *journal, hb_error *error) {
    const bool sound = journal->format.revision >= FIRST_SOUND_REVISION;
    if (sound && journal->format.version == JOURNAL_VERSION &&
        journal->format.revision <= SEARCH_REVISION)
        return HB_OK;
    Facts facts = {0};
    hb_status status = sound ? journal_read(journal, &facts, error) : HB_OK;
    if (!sound || journal->format.revision > SEARCH_REVISION)
        journal->format.revision = SEARCH_REVISION;
    if (!status)
        status = rewrite(journal, facts.items, facts.count, error);
    free(facts.items);
    return status;
}

static hb_status open_facts(Journal *journal, hb_error *error) {
    if (!open_file(journal))
        return errno == ENOENT ? rewrite(journal, NULL, 0, error) : failure(journal, "open", error);
    uint8_t header[HEADER_BYTES];
    size_t size = fread(header, 1, sizeof header, journal->file);
    struct stat about;
    if (ferror(journal->file) || fstat(fileno(journal->file), &about))
        return failure(journal, "read", error);
    if (header_decode(&journal->format, header, size, journal->name, error))
        return HB_ERROR;
    journal->records = (about.st_size - HEADER_BYTES) / record_bytes(&journal->format);
    return seek_record(journal, journal->records) ? migrate(journal, error)
                                                  : failure(journal, "read", error);
}

/* The system drops the lock when its holder dies, however that happens. */
static hb_status take_folder(Journal *journal, hb_error *error) {
    OutputGroup group = {0};
    if (output_finish(&group, output_make_folder(&group, journal->name, error), error))
        return HB_ERROR;
    journal->folder = open(journal->name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (journal->folder >= 0)
        journal->lock = openat(journal->folder, LOCK, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (journal->lock < 0)
        return failure(journal, "open", error);
    if (flock(journal->lock, LOCK_EX | LOCK_NB) == 0)
        return HB_OK;
    if (errno == EWOULDBLOCK)
        return FAIL(error, "the checkpoint in %s is in use by another run", journal->name);
    return FAIL(
        error,
        "cannot lock the checkpoint in %s: its file system does not give locks (flock: %s); "
        "name a folder on another",
        journal->name, strerror(errno));
}

hb_status journal_open(const char *folder, const Game *game, int most_records, Journal **journal,
                       hb_error *error) {
    Journal *opened = malloc(sizeof *opened);
    if (!opened)
        return OUT_OF_MEMORY(error);
    *opened = (Journal){.name = folder,
                        .format = journal_format(game),
                        .folder = -1,
                        .lock = -1,
                        .most_records = most_records};
    if (take_folder(opened, error) || open_facts(opened, error)) {
        journal_close(opened, error);
        return HB_ERROR;
    }
    *journal = opened;
    return HB_OK;
}

hb_status journal_read(Journal *journal, Facts *facts, hb_error *error) {
    /* A journal is thinned long before this, so the rest of a longer file is not ours. */
    const long records =
        journal->records < 2L * JOURNAL_RECORDS ? journal->records : 2L * JOURNAL_RECORDS;
    *facts = (Facts){.items = calloc(records + 1, sizeof(Fact))};
    if (!facts->items)
        return OUT_OF_MEMORY(error);
    bool read = seek_record(journal, 0);
    for (long i = 0; read && i < records; i++) {
        uint8_t record[RECORD_BYTES];
        read = fread(record, record_bytes(&journal->format), 1, journal->file) == 1;
        facts->count +=
            read && record_decode(&journal->format, record, facts->items + facts->count);
    }
    return read && seek_record(journal, journal->records) ? HB_OK : failure(journal, "read", error);
}

/* Keeps the newest facts, up to an eighth of `most`, and as many again of the older ones that
 * were most expensive to prove. An expensive fact saves the search from needing the cheap ones
 * that it was proven from. */
static int thin(Fact *facts, int count, int most) {
    const int old = max_int(0, count - most / 8);
    int at_cost[COST_LEVELS] = {0};
    for (int i = 0; i < old; i++)
        at_cost[facts[i].cost]++;
    int least = COST_LEVELS;
    for (int left = most / 8; least > 0 && at_cost[least - 1] <= left; least--)
        left -= at_cost[least - 1];
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (i >= old || facts[i].cost >= least)
            facts[kept++] = facts[i];
    return kept;
}

static hb_status compact(Journal *journal, hb_error *error) {
    Facts facts;
    hb_status status = journal_read(journal, &facts, error);
    if (!status)
        status = rewrite(journal, facts.items,
                         thin(facts.items, facts.count, journal->most_records), error);
    free(facts.items);
    return status;
}

static hb_status sync_facts(Journal *journal, hb_error *error) {
    bool failed = journal->unsynced && journal->file && fdatasync(fileno(journal->file));
    journal->unsynced = false;
    journal->synced_at = clock_now();
    return failed ? failure(journal, "write", error) : HB_OK;
}

hb_status journal_append(Journal *journal, const Fact *facts, int count, hb_error *error) {
    if (!write_facts(journal, journal->file, facts, count))
        return failure(journal, "write", error);
    journal->records += count;
    journal->unsynced |= count > 0;
    if (journal->records > journal->most_records)
        return compact(journal, error);
    bool due = clock_now() >= journal->synced_at + SECONDS_BETWEEN_SYNCS;
    return due ? sync_facts(journal, error) : HB_OK;
}

hb_status journal_close(Journal *journal, hb_error *error) {
    if (!journal)
        return HB_OK;
    hb_status status = sync_facts(journal, error);
    if (journal->file)
        fclose(journal->file);
    if (journal->lock >= 0)
        close(journal->lock);
    if (journal->folder >= 0)
        close(journal->folder);
    free(journal);
    return status;
}
