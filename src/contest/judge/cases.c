#include "contest/judge/cases.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "contest/protocol.h"
#include "engine/system/array.h"
#include "files/text/line.h"

hb_status cases_add(Cases *cases, int secret, hb_error *error) {
    int *secrets = array_grow(cases->secrets, cases->count, sizeof *secrets);
    if (!secrets)
        return OUT_OF_MEMORY(error);
    cases->secrets = secrets;
    secrets[cases->count++] = secret;
    return HB_OK;
}

static hb_status add_line(const Game *game, const char *text, Cases *cases, hb_error *error) {
    static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    text += strspn(text, " ");
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at > '~')
            return FAIL(error, "this is not plain ASCII text, as an interactor needs it");
    if (!*text)
        return HB_OK;
    const int secret = game_find_secret(game, protocol_read_code(game, text, true));
    if (secret < 0)
        return FAIL(error, "'%.60s' is not a secret of %s: give one on each line, written like %s",
                    text, game->name.secrets, game_code_name(game, game->secrets[0]).text);
    return cases_add(cases, secret, error);
}

hb_status cases_read(const Game *game, const char *path, Cases *cases, hb_error *error) {
    FILE *file = fopen(path, "re");
    if (!file)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    hb_error fault;
    hb_status status = HB_OK;
    long number = 0;
    for (Line line; !status; number++) {
        status = line_read(file, &line, ANY_SCRIPT, &fault);
        status = status ? status : add_line(game, line.text, cases, &fault);
    }
    fclose(file);
    if (status == HB_ERROR)
        return FAIL(error, "%s:%ld: %.900s", path, number, fault.message);
    return cases->count ? HB_OK : FAIL(error, "%s has no secret: give one on each line", path);
}

bool cases_cover(const Cases *cases, const Game *game) {
    bool *seen = calloc(game->secret_count, sizeof *seen);
    int count = 0;
    for (int i = 0; seen && i < cases->count; i++) {
        count += !seen[cases->secrets[i]];
        seen[cases->secrets[i]] = true;
    }
    free(seen);
    return count == game->secret_count;
}
