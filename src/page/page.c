#include "page/page.h"

#include "page/game_json.h"

/* The files of web/, joined during the build. The data goes between the two halves. */
extern const char LIVE_PAGE_HEAD[];
extern const char LIVE_PAGE_TAIL[];

hb_status write_live_page(const Output *output, const Page *page, hb_error *error) {
    json_t *json = json_pack("{ss si sb ss}", "version", HITBLOW_VERSION, "maxDepth",
                             page->max_depth, "hosted", page->hosted, "module", page->module);
    if (page->game)
        json = json_with_member(json, "game", game_json(&page->game->name, page->game, true));
    if (page->policy)
        json = json_with_member(json, "moves", moves_json(page->policy));
    fputs(LIVE_PAGE_HEAD, output->stream);
    if (json_write(output, json, error))
        return HB_ERROR;
    fputs(LIVE_PAGE_TAIL, output->stream);
    return output_flush(output, error);
}
