/* hitblow export */
#include "files/tables/export.h"

#include <limits.h>

#include "cli/tables.h"
#include "files/output/path.h"
#include "files/tables/outline.h"

static const char DOC[] =
    "Verify a policy, and write it as JSON for programs, as DOT for Graphviz, as a game a "
    "line, or as a sheet for a person to follow.\v" POLICY_FORMS_HELP "\n"
    "\n"
    "Examples:\n"
    "  hitblow export results/birthday/policy.csv --to json --out tree.json\n"
    "  hitblow export results/birthday/policy.csv --to text --depth 2\n"
    "  hitblow export words.csv --guesses guesses.txt --to lines --out games.txt\n"
    "  hitblow export policy.csv --to dot --depth 2 | dot -Tsvg > tree.svg";

enum {
    UNSAID,
    JSON = 1 + EXPORT_JSON,
    DOT = 1 + EXPORT_DOT,
    LINES = 1 + EXPORT_LINES,
    TEXT = 1 + EXPORT_TEXT,
    MARKDOWN = 1 + EXPORT_MARKDOWN
};

static const FileKind *const KINDS[] = {[JSON] = &JSON_TREE_KIND,
                                        [DOT] = &DOT_TREE_KIND,
                                        [LINES] = &GAME_LINES_KIND,
                                        [TEXT] = &TEXT_SHEET_KIND,
                                        [MARKDOWN] = &MARKDOWN_SHEET_KIND};

static int format_named_by(const char *path) {
    if (path_has_extension(path, ".json"))
        return JSON;
    if (path_has_extension(path, ".md"))
        return MARKDOWN;
    return path_has_extension(path, ".dot") || path_has_extension(path, ".gv") ? DOT : UNSAID;
}

static hb_status export_to(const char *path, int format, const Game *game, const Policy *policy,
                           int depth, hb_error *error) {
    OutputGroup group = {0};
    Output output;
    hb_status status = open_reserved(&group, path, &output, error);
    if (!status)
        status = export_policy(&output, format - 1, game, policy, depth, error);
    return output_finish(&group, status, error);
}

hb_status command_export(int argc, char **argv, hb_error *error) {
    GameOptions game_options = {0};
    const char *path = NULL;
    const char *out = "-";
    int format = UNSAID;
    int depth = 0;
    const Option options[] = {
        choice_option("to", EXPORT_FORMATS, "Default: by the extension of --out", &format),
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
        return FAIL(
            error,
            "give --to json, --to dot or --to lines; or for a person, --to text or --to markdown");
    if (reserve_output("--out", out, KINDS[format], error))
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
