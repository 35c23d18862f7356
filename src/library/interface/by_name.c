/* Options by name, for callers that have them as text. */
#include <string.h>

#include "engine/system/array.h"
#include "library/interface/interface.h"

static const OptionForm *find(const char *command, const char *name) {
    static const struct {
        const char *name;
        unsigned purposes;
    } COMMANDS[] = {{"game", FOR_GAME},
                    {"analyze", FOR_ANALYZE | FOR_SEARCH},
                    {"policy", FOR_POLICY | FOR_SEARCH},
                    {"rank", FOR_RANK | FOR_SEARCH},
                    {"review", FOR_REVIEW | FOR_SEARCH}};
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        if (strcmp(command, COMMANDS[i].name) == 0)
            return option_find(COMMANDS[i].purposes, name);
    return NULL;
}

static hb_status refuse(const char *command, const char *name, hb_error *error) {
    return FAIL(error, "'%.40s' has no option '%.40s'", command, name);
}

hb_option_type hb_option_type_of(const char *command, const char *name) {
    const OptionForm *option = find(command, name);
    return option ? option->type : HB_NO_OPTION;
}

hb_status hb_options_create(hb_options **options, hb_error *error) {
    return result_check(*options = options_create(), error);
}

hb_status hb_options_set(hb_options *options, const char *command, const char *name,
                         const char *value, hb_error *error) {
    const OptionForm *option = find(command, name);
    return option ? options_set(options, option, value, error) : refuse(command, name, error);
}

hb_status hb_options_set_list(hb_options *options, const char *command, const char *name,
                              const char *const *codes, const char *const *numbers,
                              hb_error *error) {
    const OptionForm *option = find(command, name);
    return option ? options_set_list(options, option, codes, numbers, error)
                  : refuse(command, name, error);
}

hb_game_options *hb_options_for_game(hb_options *options) {
    return &options->game;
}

hb_policy_options *hb_options_for_search(hb_options *options) {
    return &options->search;
}
