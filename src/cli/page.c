/* hitblow page */
#include "page/page.h"

#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"
#include "engine/system/array.h"
#include "files/output/path.h"
#include "files/tables/read/load_policy.h"
#include "page/wire.h"

static const char DOC[] =
    "Make one web page, which works offline, that helps in a live game or plays against you.\v"
    "The page has the search in it, so it takes any guess of your own. Without game options it "
    "opens on a choice of games. For a phone, write a folder and put it on any static host: the "
    "page can then be installed, and works offline.\n"
    "\n"
    "Examples:\n"
    "  hitblow page --out hitblow.html\n"
    "  hitblow page --out app/\n"
    "  hitblow page --game dates --day-first --out dates.html\n"
    "  hitblow page --secrets words.txt --replies places --goal hit --out words.html\n"
    "  hitblow page --policy mine.csv --out mine.html";

static const char USUAL_NAME[] = "hitblow.html";

/* The files of a hosted page. Its scripts and its manifest know them by these names. */
static const struct {
    const char *name;
    const FileKind *kind;
    const char *text; /* NULL for the page itself */
} APP_FILES[] = {
    {"index.html", &PAGE_KIND, NULL},
    {"manifest.json",
     &(const FileKind){"a manifest from 'hitblow page'", .start = "{\"name\": \"hitblow\""},
     APP_MANIFEST},
    {"offline.js",
     &(const FileKind){"a service worker from 'hitblow page'",
                       .start = "// hitblow's service worker"},
     APP_WORKER},
    {"icon.svg",
     &(const FileKind){"an icon from 'hitblow page'", .start = "<svg",
                       .mark = "<title>hitblow</title>"},
     APP_ICON}};

static bool names_folder(const char *path) {
    struct stat about;
    return !path_is_dash(path) && ((*path && !*path_last_name(path)) ||
                                   (stat(path, &about) == 0 && S_ISDIR(about.st_mode)));
}

static hb_status reserve_out(const char *out, bool is_folder, hb_error *error) {
    if (!is_folder)
        return reserve_output("--out", out, &PAGE_KIND, error);
    for (int i = 0; i < COUNT_OF(APP_FILES); i++)
        if (reserve_output_in("--out", out, APP_FILES[i].name, APP_FILES[i].kind, error))
            return HB_ERROR;
    return HB_OK;
}

static hb_status write_app(OutputGroup *group, const char *folder, const Page *page,
                           hb_error *error) {
    hb_status status = confirm_outputs(error);
    for (int i = 0; !status && i < COUNT_OF(APP_FILES); i++) {
        Output output;
        status = output_open_in(group, folder, APP_FILES[i].name, &output, error);
        if (!status && APP_FILES[i].text)
            fputs(APP_FILES[i].text, output.stream);
        else if (!status)
            status = write_live_page(&output, page, error);
    }
    return status;
}

static hb_status write_to(const char *path, const Page *page, hb_error *error) {
    if (page->game && !fits_in_page(page->game))
        return FAIL(error,
                    "this game has %d secrets and %d guesses, and a page takes up "
                    "to " MOST_PAGE_CODES_TEXT " of each: use hitblow assist",
                    page->game->secret_count, page->game->guess_count);
    OutputGroup group = {0};
    if (page->hosted)
        return output_finish(&group, write_app(&group, path, page, error), error);
    Output output;
    hb_status status = open_reserved(&group, path, &output, error);
    if (!status)
        status = write_live_page(&output, page, error);
    return output_finish(&group, status, error);
}

hb_status command_page(int argc, char **argv, hb_error *error) {
    GameOptions game_options = {0};
    const char *path = NULL;
    const char *out = NULL;
    Page page = {.module = PAGE_MODULE};
    const Option options[] = {
        input_option("policy", "FILE", "Follow this policy for as long as you do", &path),
        integer_option("max-depth", "N", "Finish within N queries, and in the fewest on average",
                       &page.max_depth, 1, MAX_CODES),
        output_option(
            "out", "FILE.html",
            "Write the page there, or with DIR/ an app for a static host (default: standard "
            "output, or at a terminal hitblow.html)",
            &out, NULL),
        {0}};
    const Syntax syntax = {DOC, options, {game_group(&game_options)}, {0}};
    if (parse_arguments(syntax, argc, argv, error))
        return HB_ERROR;
    if (!PAGE_MODULE[0])
        return FAIL(error, "this hitblow was built without the page: " HOW_TO_GET_THE_ENGINE);
    out = !out && isatty(STDOUT_FILENO) ? USUAL_NAME : out;
    page.hosted = out && names_folder(out);
    if (out && reserve_out(out, page.hosted, error))
        return HB_ERROR;

    Game *game = NULL;
    Policy *policy = NULL;
    hb_status status = HB_OK;
    if (path)
        status = load_verified_policy(&game_options, path, &game, &policy, error);
    else if (game_options.given)
        status = game_from_options(&game_options, &game, error);
    if (!status && policy)
        status = policy_check_depth(policy, page.max_depth, error);
    page.game = game;
    page.policy = policy;
    status = status ? status : write_to(out ? out : "-", &page, error);
    if (!status && out == USUAL_NAME)
        note("wrote %s", out);
    policy_free(policy);
    game_free(game);
    return status;
}
