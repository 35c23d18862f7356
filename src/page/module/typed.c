/* What a person types, read by the same code as in the terminal. */
#include <string.h>

#include "engine/game/written/date_read.h"
#include "engine/system/minmax.h"
#include "page/module/module.h"

#ifdef __wasm__
#define IMPORTED(name) __attribute__((import_module("unicode"), import_name(name)))
#else
#define IMPORTED(name) /* for the linter, which compiles this for its own machine */
#endif

/* From web/board/engine.js. Sizes are in bytes. `fold` writes no terminator. */
IMPORTED("character_size") int script_character_size(const char *text, int size);
IMPORTED("fold") void script_fold(const char *text, int size, bool turkish, char *out, int room);

static Span first_character(const char *text) {
    return (Span){text, script_character_size(text, (int)strlen(text))};
}

static NormalText fold(Span text, bool turkish) {
    NormalText folded = {0};
    script_fold(text.start, text.size, turkish, folded.text, NORMAL_TEXT_SIZE - 1);
    return folded;
}

static const Unicode BROWSER = {first_character, fold};

const char *page_read_symbols(const OpenGame *open, const char *text) {
    Scanned read;
    if (symbols_scan(&open->game->name.alphabet, &BROWSER, text, &read, &failure))
        return conclude(HB_ERROR);
    printf("{\"symbols\":\"%s\",\"length\":%d}\n",
           code_text(read.code, min_int(read.length, MAX_LENGTH)).text, read.length);
    return conclude(HB_OK);
}

const char *page_read_date(bool day_first, const char *text) {
    const DateOrder order = day_first ? DAY_FIRST : MONTH_FIRST;
    WrittenDate date;
    if (!written_date_read(&BROWSER, text, &date))
        return conclude(HB_OK);
    const int day = written_date_day(&date, order);
    const int other = written_date_day(&date, day_first ? MONTH_FIRST : DAY_FIRST);
    printf("{\"code\":\"%s\",\"isAmbiguous\":%s}\n",
           code_text(day == NO_DAY ? NO_CODE : date_code(day, order), DATE_LENGTH).text,
           json_bool(day != other));
    return conclude(HB_OK);
}

const char *page_read_reply(const OpenGame *open, const char *text, Notations used) {
    Reply reply = 0;
    if (reply_read(text, open->game->rules, &used, &reply, &failure))
        return conclude(HB_ERROR);
    printf("{\"reply\":\"%s\",\"notations\":%u}\n", reply_text(reply, open->game->rules).text,
           used);
    return conclude(HB_OK);
}
