#include <stdlib.h>
#include <string.h>

#include "library/batch/batch.h"
#include "library/interface/interface.h"

static void clear_call(void *result) {
    Call *call = result;
    rows_clear(&call->rows);
    request_clear(&call->request);
}

Call *call_create(const hb_game *game, const void *leans_on) {
    Call *call = result_create(sizeof *call, leans_on, clear_call);
    if (call)
        call->game = game;
    return call;
}

static hb_status read_request(Call *call, Purpose purpose, const hb_position *from,
                              const hb_policy_options *options, hb_error *error) {
    if (from && from->game != call->game)
        return FAIL(error, "the position is of another game");
    const int depth = from ? from->at->depth : 0;
    Step *before = result_add(call, depth, sizeof *before);
    if (!before)
        return OUT_OF_MEMORY(error);
    if (from)
        position_steps(from->at, before);
    return request_read(purpose, call->game->game, (Steps){before, depth}, options, &call->request,
                        error);
}

/* The certificate's file appears only if it is whole. */
static hb_status answer_and_certify(Call *call, const hb_policy_options *options, hb_error *error) {
    OutputGroup group = {0};
    hb_status status =
        output_open_sparing(&group, options->certificate, &CERTIFICATE_KIND, options->force,
                            &call->request.certificate.output, error);
    status = status ? status : session_answer(call, options, error);
    const hb_status proof = call->rows.certified ? HB_OK : HB_NO;
    return output_finish(&group, proof, error) == proof ? status : HB_ERROR;
}

hb_status call_make(Purpose purpose, const hb_game *game, const hb_position *from,
                    const hb_policy *reviewed, const hb_policy_options *options, Call **call,
                    hb_error *error) {
    Call *made = *call = call_create(game, reviewed ? (const void *)reviewed : game);
    if (!made)
        return OUT_OF_MEMORY(error);
    hb_status status = read_request(made, purpose, from, options, error);
    made->request.reviewed = reviewed ? reviewed->rows.findings.policies[0] : NULL;
    if (!status && purpose == FOR_POLICY && options->choose)
        status = function_answer(made, options, error);
    else if (!status)
        status =
            (made->request.certifies ? answer_and_certify : session_answer)(made, options, error);
    if (status == HB_ERROR || !made->rows.ready) {
        result_free(made);
        *call = NULL;
    }
    return status;
}

hb_status text_hand_over(MemoryOutput *memory, hb_status status, char **text, hb_error *error) {
    status = memory_output_close(memory, status, error);
    char *copy = status ? NULL : result_create(memory->size + 1, NULL, NULL);
    if (copy)
        memcpy(copy, memory->text, memory->size);
    free(memory->text);
    *text = result_hand_over(copy, &status, error);
    return status;
}

hb_status hb_table(const void *result, const char *name, hb_format format, char **text,
                   hb_error *error) {
    const Rows *rows = result_attachments(result)->rows;
    const Batch *batch = strcmp(name, "batch") == 0 ? result_attachments(result)->batch : NULL;
    TableName table = 0;
    while (table < TABLE_COUNT && strcmp(name, table_name(table)) != 0)
        table++;
    *text = NULL;
    if (!batch && (!rows || table == TABLE_COUNT || !rows_have(rows, table)))
        return FAIL(error, "this result has no table '%.40s'", name);
    MemoryOutput memory;
    hb_status status = memory_output_open(&memory, error);
    memory.output.json = format == HB_JSON;
    if (!status)
        status = batch ? batch_write(batch, &memory.output, error)
                       : rows_write(rows, table, &memory.output, error);
    return text_hand_over(&memory, status, text, error);
}

void hb_free(void *result) {
    result_free(result);
}

const char *hb_version(void) {
    return HITBLOW_VERSION;
}
