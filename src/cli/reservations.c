#include "cli/reservations.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/system/array.h"
#include "files/output/changeover.h"
#include "files/output/path.h"

typedef struct {
    char role[32];
    char *path;
    char *place;       /* tells files apart that do not exist yet */
    struct stat about; /* zero if it does not exist */
    bool written;
    const FileKind *unconfirmed; /* an output's kind, until it has been checked against it */
} Reservation;

/* A process runs one command. */
static Reservation *reservations;
static int reservation_count;
static bool forced;

static bool is_same_file(const struct stat *one, const struct stat *other) {
    return S_ISREG(one->st_mode) && one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

static bool is_at_or_under(const char *place, const char *top) {
    const size_t size = strlen(top);
    return strncmp(place, top, size) == 0 && (!place[size] || place[size] == '/');
}

/* Writing takes nothing away from a pipe or a device. */
static bool collide(const Reservation *one, const Reservation *other) {
    if (!one->written && !other->written)
        return false;
    if (one->about.st_mode || other->about.st_mode)
        return is_same_file(&one->about, &other->about);
    return is_at_or_under(one->place, other->place) || is_at_or_under(other->place, one->place);
}

static hb_status refuse(const Reservation *writer, const Reservation *other, hb_error *error) {
    if (other->written)
        return FAIL(error, "%s (%s) and %s (%s) would write over each other", other->path,
                    other->role, writer->path, writer->role);
    return FAIL(error, "writing %s (%s) would replace %s (%s), which this command needs",
                writer->path, writer->role, other->path, other->role);
}

static hb_status reserve(const char *role, const char *path, bool written, const FileKind *kind,
                         hb_error *error) {
    Reservation *grown = array_grow(reservations, reservation_count, sizeof *reservations);
    if (!grown)
        return OUT_OF_MEMORY(error);
    reservations = grown;
    Reservation *added = &reservations[reservation_count++];
    const bool is_stream = written && path_is_dash(path);
    *added = (Reservation){.path = strdup(path),
                           .place = is_stream ? strdup(path) : path_resolve(path),
                           .written = written,
                           .unconfirmed = kind};
    snprintf(added->role, sizeof added->role, "%s", role);
    if (!added->path || !added->place)
        return OUT_OF_MEMORY(error);
    if (!is_stream && stat(path, &added->about) != 0 && stat(added->place, &added->about) != 0)
        added->about = (struct stat){0};
    for (const Reservation *earlier = reservations; earlier < added; earlier++)
        if (collide(earlier, added))
            return written ? refuse(added, earlier, error) : refuse(earlier, added, error);
    return HB_OK;
}

hb_status reserve_input(const char *role, const char *path, hb_error *error) {
    if (reserve(role, path, false, NULL, error))
        return HB_ERROR;
    const Reservation *input = &reservations[reservation_count - 1];
    struct stat output;
    if (fstat(STDOUT_FILENO, &output) == 0 && is_same_file(&input->about, &output))
        return FAIL(error, "standard output goes to %s (%s), which this command needs", path, role);
    return changeover_check(path, error);
}

hb_status reserve_output(const char *role, const char *path, const FileKind *kind,
                         hb_error *error) {
    return reserve(role, path, true, kind, error);
}

hb_status reserve_input_in(const char *role, const char *folder, const char *name,
                           hb_error *error) {
    char *path = path_join(folder, name);
    const hb_status status = path ? reserve_input(role, path, error) : OUT_OF_MEMORY(error);
    free(path);
    return status;
}

hb_status reserve_output_in(const char *role, const char *folder, const char *name,
                            const FileKind *kind, hb_error *error) {
    char *path = path_join(folder, name);
    const hb_status status = path ? reserve_output(role, path, kind, error) : OUT_OF_MEMORY(error);
    free(path);
    return status;
}

void force_outputs(void) {
    forced = true;
}

bool outputs_are_forced(void) {
    return forced;
}

static hb_status confirm_output(const Reservation *output, hb_error *error) {
    if (file_check_name(output->path, output->unconfirmed, error))
        return HB_ERROR;
    if (forced || file_may_be_replaced(output->place, output->unconfirmed))
        return HB_OK;
    return FAIL(error, "%s exists, and is not %s: give another %s, or --force to replace it",
                output->path, output->unconfirmed->name, output->role);
}

hb_status confirm_outputs(hb_error *error) {
    for (int i = 0; i < reservation_count; i++) {
        if (reservations[i].unconfirmed && confirm_output(&reservations[i], error))
            return HB_ERROR;
        reservations[i].unconfirmed = NULL;
    }
    return HB_OK;
}

hb_status open_reserved(OutputGroup *group, const char *path, Output *output, hb_error *error) {
    return confirm_outputs(error) ? HB_ERROR : output_open(group, path, output, error);
}

hb_status confirm_inputs(hb_error *error) {
    for (int i = 0; i < reservation_count; i++) {
        const Reservation *input = &reservations[i];
        if (input->written)
            continue;
        /* In this order, no changeover can slip between the two checks. */
        if (changeover_check(input->path, error))
            return HB_ERROR;
        struct stat now = {0};
        const bool is_file = stat(input->path, &now) == 0 && S_ISREG(now.st_mode);
        if (is_file ? !is_same_file(&input->about, &now) : S_ISREG(input->about.st_mode))
            return FAIL(error, "%s was replaced while it was being read: try again", input->path);
    }
    return HB_OK;
}
