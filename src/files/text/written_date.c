#include "files/text/written_date.h"

#include "files/text/unicode.h"

bool written_date_parse(const char *text, WrittenDate *date) {
    return written_date_read(&UTF8PROC, text, date);
}

hb_status date_parse(const char *text, DateOrder order, Code *code, hb_error *error) {
    WrittenDate date;
    if (!written_date_parse(text, &date))
        return HB_NO;
    const int day = written_date_day(&date, order);
    if (day == NO_DAY)
        return FAIL(error, "there is no such date as '%s'", text);
    *code = date_code(day, order);
    return HB_OK;
}

hb_status typed_code_parse(const Game *game, const char *text, Code *code, hb_error *error) {
    hb_status status =
        game->dates == NOT_DATES ? HB_NO : date_parse(text, game->dates, code, error);
    return status == HB_NO ? game_parse_code(game, text, code, error) : status;
}
