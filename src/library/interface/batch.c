#include "library/batch/batch.h"

#include "library/interface/interface.h"

hb_status hb_batch_run(const hb_batch_options *options, hb_batch **batch, hb_error *error) {
    /* It leans on nothing, and holds the notes until there is a batch to give them to. */
    void *notes = result_create(0, NULL, NULL);
    Batch *made = NULL;
    hb_status status =
        notes ? batch_prepare(options, result_listener(notes), &made, error) : OUT_OF_MEMORY(error);
    for (const char *const *note = status ? NULL : hb_notes(notes); note && *note; note++)
        result_append(made, &result_attachments(made)->notes, *note);
    result_free(notes);
    status = status ? status : batch_run(made, NULL, error);
    *batch = result_hand_over(made, &status, error);
    if (status)
        return status;
    result_attachments(made)->batch = made;
    return batch_verdict(made, error);
}
