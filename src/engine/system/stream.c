#include "engine/system/stream.h"

#include <errno.h>
#include <string.h>

hb_status cannot_write(const char *name, hb_error *error) {
    return FAIL(error, "cannot write %s: %s", name, strerror(errno));
}

hb_status output_flush(const Output *output, hb_error *error) {
    /* A write that failed just now has left its cause in errno. */
    if (!ferror(output->stream) && fflush(output->stream) == 0)
        return HB_OK;
    errno = errno ? errno : EIO;
    return cannot_write(output->name, error);
}
