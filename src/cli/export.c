/* hitblow export */
#include "format/export.h"

#include <limits.h>

#include "base/path.h"
#include "cli/tables.h"

static const char DOC[] =
    "Verify a policy, and write it as a tree: JSON for programs, or DOT for Graphviz.\v"
    "FILE is a policy.csv. Without game options, it is checked against the game that it names.\n"
    "\n"
    "Examples:\n"
    "  hitblow export results/birthday/policy.csv --to json --out tree.json\n"
    "  hitblow export policy.csv --to dot --depth 2 | dot -Tsvg > tree.svg";

enum { UNSAID, JSON, DOT };

static int format_named_by(const char *path) {
    if (path_has_extension(path, ".json"))
        return JSON;
    return path_has_extension(path, ".dot") || path_has_extension(path, ".gv") ? DOT : UNSAID;
}

static hb_status export_to(const char *path, int format, const Game *game, const Policy *policy,
                           int depth, hb_error *error) {
    OutputGroup group = {0};
    Output output;
    hb_status status = open_reserved(&group, path, &output, error);
    if (!status)
        status = export_policy(&output, format == JSON ? EXPORT_JSON : EXPORT_DOT, game, policy,
                               depth, error);
    return output_finish(&group, status, error);
}

hb_status command_export(int argc, char **argv, hb_error *error) {
    GameOptions game_options = {0};
    const char *path = NULL;
    const char *out = "-";
    int format = UNSAID;
    int depth = 0;
    const Option options[] = {
        choice_option("to", "json|dot", "Default: by the extension of --out", &format),
        output_option("out", "FILE", "Default: standard output", &out, NULL),
        integer_option("depth", "N", "Show only the first N queries", &depth, 1, INT_MAX),
        {0}};
    const Syntax syntax = {DOC,
                           options,
                           {game_group(&game_options)},
                           input_operand("the policy FILE to export", &path)};
    if (parse_arguments(syntax, argc, argv, error))
        return HB_ERROR;
    format = format ? format : format_named_by(out);
    if (!format)
        return FAIL(error, "give --to json or --to dot");
    if (reserve_output("--out", out, format == JSON ? &JSON_TREE_KIND : &DOT_TREE_KIND, error))
        return HB_ERROR;

    Game *game = NULL;
    Policy *policy = NULL;
    hb_status status = load_verified_policy(&game_options, path, &game, &policy, error);
    if (!status)
        status = export_to(out, format, game, policy, depth, error);
    policy_free(policy);
    game_free(game);
    return status;
}
