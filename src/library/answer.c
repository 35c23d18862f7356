/* What each kind of request asks of the analyser. */
#include "engine/system/minmax.h"
#include "files/tables/follow_up_rows.h"
#include "files/tables/table_write.h"
#include "library/request.h"

/* That no policy keeps to the depth is a result too, and has a certificate. */
static hb_status find_policy(const Request *request, Analyser *analyser, Rows *rows,
                             hb_error *error) {
    PolicyResult result;
    hb_status status = analyser_policy(analyser, &request->policy, &result, error);
    if (rows_take_policy(rows, request->game, &request->policy, result, error))
        return HB_ERROR;
    rows->ready = result.policy && (!status || status == HB_TIMEOUT);
    rows->finished = !status || status == HB_NO;
    if (!request->certifies || !rows->finished)
        return status;
    const hb_status proving = certify_policy(analyser, &request->certificate, &request->policy,
                                             status ? NULL : result.policy, error);
    rows->certified = !proving;
    return proving ? proving : status;
}

/* Each row is exact, so those of a search that is cut short are kept. */
static hb_status rank(const Request *request, Analyser *analyser, Rows *rows, hb_error *error) {
    Openings *openings = &rows->findings.openings;
    const hb_status status = request->left.over
                                 ? HB_OK
                                 : analyser_openings(analyser, &request->openings, openings, error);
    openings->classes = request->openings.classes;
    openings->pairs = request->openings.pairs;
    rows->ready = !status || (status == HB_TIMEOUT && openings->count);
    return status;
}

static hb_status write_all_follow_ups(const Request *request, Analyser *analyser,
                                      const Openings *openings, hb_error *error) {
    const Output *output = request->all_follow_ups;
    FollowUpSink sink;
    hb_status status = follow_up_sink_open(&sink, output, request->game,
                                           analyser_statistics(analyser).threads, error);
    status = status ? status : write_follow_up_header(output, request->game, false, error);
    status = status ? status : analyser_all_follow_ups(analyser, openings, &sink, error);
    follow_up_sink_clear(&sink);
    return status;
}

static hb_status analyze(const Request *request, Analyser *analyser, Rows *rows, hb_error *error) {
    Findings *findings = &rows->findings;
    hb_status status =
        findings_search(analyser, request->game, &request->openings, findings, error);
    if (!status && request->heuristics)
        status = analyser_heuristics(analyser, &request->openings, &findings->heuristics, error);
    if (!status && request->certifies)
        status = certify_openings(analyser, &request->certificate, &findings->openings, error);
    if (!status && request->all_follow_ups)
        status = write_all_follow_ups(request, analyser, &findings->openings, error);
    rows->ready = !status;
    rows->certified = !status && request->certifies;
    return status;
}

static hb_status review(const Request *request, Analyser *analyser, Rows *rows, hb_error *error) {
    const hb_status status =
        analyser_review(analyser, request->after, request->reviewed, &rows->review, error);
    rows->losses_shown = min_int(rows->review.count, request->top);
    rows->ready = !status;
    return status;
}

hb_status request_answer(const Request *request, Analyser *analyser, Rows *rows, hb_error *error) {
    *rows = (Rows){request->purpose, .game = request->game,
                   .threads = analyser_statistics(analyser).threads};
    switch (request->purpose) {
    case FOR_POLICY:
        return find_policy(request, analyser, rows, error);
    case FOR_RANK:
        return rank(request, analyser, rows, error);
    case FOR_ANALYZE:
        return analyze(request, analyser, rows, error);
    default:
        return review(request, analyser, rows, error);
    }
}
