/* Saving and loading policies. */
#include "files/output/changeover.h"
#include "files/tables/file_kinds.h"
#include "files/tables/read/load_policy.h"
#include "files/tables/table_write.h"
#include "library/library.h"

hb_status hb_policy_save(const hb_policy *policy, const char *path, bool force, hb_error *error) {
    if (policy->positions->at->depth)
        return FAIL(error, "only a policy from the start of its game can be saved");
    if (file_check_name(path, &POLICY_KIND, error))
        return HB_ERROR;
    if (!force && !file_may_be_replaced(path, &POLICY_KIND))
        return FAIL(error,
                    "%s exists, and is not a policy: give another name, or --force to replace it",
                    path);
    OutputGroup group = {0};
    Output output;
    hb_status status = output_open(&group, path, &output, error);
    status = status ? status : write_policy(&output, policy->result.policy, error);
    return output_finish(&group, status, error);
}

hb_status hb_policy_load(const char *path, const hb_game_options *options, hb_game **game,
                         hb_policy **policy, hb_error *error) {
    hb_game *made = game_begin();
    Policy *loaded = NULL;
    GameOptions read;
    hb_status status = made ? game_read_options(made, options, &read, error) : OUT_OF_MEMORY(error);
    status = status ? status : changeover_check(path, error);
    status = status ? status : load_verified_policy(&read, path, &made->game, &loaded, error);
    *game = game_hand_over(made, &status, error);
    hb_policy *holder = status ? NULL : policy_begin(*game);
    if (holder)
        holder->result.policy = loaded;
    else
        policy_free(loaded);
    *policy = policy_hand_over(holder, &status, error);
    if (status) {
        hb_game_free(*game);
        *game = NULL;
    }
    return status;
}

hb_status hb_game_load_policy(const hb_game *game, const char *path, hb_policy **policy,
                              hb_error *error) {
    hb_policy *made = policy_begin(game);
    const Listener listener = result_listener(made);
    hb_status status = made ? changeover_check(path, error) : OUT_OF_MEMORY(error);
    status =
        status ? status : load_policy_in(game->game, &listener, path, &made->result.policy, error);
    *policy = policy_hand_over(made, &status, error);
    return status;
}
