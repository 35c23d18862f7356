/* Saving, exporting and loading policies. */
#include "files/output/changeover.h"
#include "files/tables/export.h"
#include "files/tables/read/load_policy.h"
#include "library/game_choice.h"
#include "library/interface/interface.h"

hb_status output_open_sparing(OutputGroup *group, const char *path, const FileKind *kind,
                              bool force, Output *output, hb_error *error) {
    if (file_check_name(path, kind, error))
        return HB_ERROR;
    if (!force && !file_may_be_replaced(path, kind))
        return FAIL(error, "%s exists, and is not %s: give another name, or --force to replace it",
                    path, kind->name);
    return output_open(group, path, output, error);
}

hb_status policy_from_the_start(const hb_policy *policy, const char *verb, const Policy **plays,
                                hb_error *error) {
    *plays = policy->rows.findings.policies[0];
    if (policy->positions->at->depth)
        return FAIL(error, "only a policy from the start of its game can be %s", verb);
    return HB_OK;
}

hb_status hb_policy_export(const hb_policy *policy, const char *to, int depth, char **text,
                           hb_error *error) {
    const int format = choice_place(EXPORT_FORMATS, to) - 1;
    const Policy *plays = NULL;
    MemoryOutput memory;
    hb_status status = memory_output_open(&memory, error);
    if (format < 0)
        status = FAIL(error, "--to takes %s, not '%.40s'", EXPORT_FORMATS, to);
    else if (depth < 0)
        status = FAIL(error, "--depth cannot be negative");
    status = status ? status : policy_from_the_start(policy, "exported", &plays, error);
    status = status
                 ? status
                 : export_policy(&memory.output, format, policy->game->game, plays, depth, error);
    return text_hand_over(&memory, status, text, error);
}

hb_status hb_policy_save(const hb_policy *policy, const char *path, bool force, hb_error *error) {
    const Policy *plays = NULL;
    if (policy_from_the_start(policy, "saved", &plays, error))
        return HB_ERROR;
    OutputGroup group = {0};
    Output output;
    hb_status status = output_open_sparing(&group, path, &POLICY_KIND, force, &output, error);
    status = status ? status : rows_write(&policy->rows, POLICY, &output, error);
    return output_finish(&group, status, error);
}

/* Takes the call, which may be NULL, and the policy, which was loaded with this `status`. */
static hb_status hand_over(Call *call, Policy *loaded, hb_status status, hb_policy **policy,
                           hb_error *error) {
    status = status ? status : result_check(call, error);
    if (status)
        policy_free(loaded);
    else
        status = rows_take_policy(&call->rows, call->game->game, NULL,
                                  (PolicyResult){.policy = loaded}, error);
    *policy = status ? NULL : policy_of_call(call, 0, &status, error);
    result_free(call);
    return status;
}

hb_status hb_policy_load(const char *path, const hb_game_options *options, hb_game **game,
                         hb_policy **policy, hb_error *error) {
    hb_game *made = game_begin();
    Policy *loaded = NULL;
    GameOptions read;
    hb_status status = made ? game_choice_read(options, result_listener(made), &read, error)
                            : OUT_OF_MEMORY(error);
    status = status ? status : changeover_check(path, error);
    status = status ? status : load_verified_policy(&read, path, &made->game, &loaded, error);
    *game = game_hand_over(made, &status, error);
    status = hand_over(status ? NULL : call_create(*game, *game), loaded, status, policy, error);
    if (status) {
        hb_game_free(*game);
        *game = NULL;
    }
    return status;
}

hb_status hb_game_load_policy(const hb_game *game, const char *path, hb_policy **policy,
                              hb_error *error) {
    Call *call = call_create(game, game);
    const Listener listener = result_listener(call);
    Policy *loaded = NULL;
    hb_status status = call ? changeover_check(path, error) : OUT_OF_MEMORY(error);
    status = status ? status : load_policy_in(game->game, &listener, path, &loaded, error);
    return hand_over(call, loaded, status, policy, error);
}
