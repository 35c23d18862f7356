/* hitblow page */
#include "page/page.h"

#include <unistd.h>

#include "cli/cli.h"
#include "files/tables/read/load_policy.h"
#include "page/wire.h"

static const char DOC[] =
    "Make one web page, which works offline, that helps in a live game or plays against you.\v"
    "The page has the search in it, so it takes any guess of your own. Without game options it "
    "opens on a choice of games.\n"
    "\n"
    "Examples:\n"
    "  hitblow page --out hitblow.html\n"
    "  hitblow page --game dates --day-first --out dates.html\n"
    "  hitblow page --secrets words.txt --replies places --goal hit --out words.html\n"
    "  hitblow page --policy mine.csv --out mine.html";

static const char USUAL_NAME[] = "hitblow.html";

static hb_status write_to(const char *path, const Page *page, hb_error *error) {
    if (page->game && !fits_in_page(page->game))
        return FAIL(error,
                    "this game has %d secrets and %d guesses, and a page takes up "
                    "to " MOST_PAGE_CODES_TEXT " of each: use hitblow assist",
                    page->game->secret_count, page->game->guess_count);
    OutputGroup group = {0};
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
        output_option("out", "FILE.html",
                      "Write the page there (default: standard output, or at a terminal "
                      "hitblow.html)",
                      &out, &PAGE_KIND),
        {0}};
    const Syntax syntax = {DOC, options, {game_group(&game_options)}, {0}};
    if (parse_arguments(syntax, argc, argv, error))
        return HB_ERROR;
    if (!PAGE_MODULE[0])
        return FAIL(error, "this hitblow was built without the page: " HOW_TO_GET_THE_ENGINE);
    if (!out && isatty(STDOUT_FILENO)) {
        out = USUAL_NAME;
        if (reserve_output("--out", out, &PAGE_KIND, error))
            return HB_ERROR;
    }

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
