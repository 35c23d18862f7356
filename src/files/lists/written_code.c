#include "files/lists/written_code.h"

#include "files/tables/cell.h"

hb_status written_code_parse(const Alphabet *alphabet, const char *text, WrittenCode *code,
                             hb_error *error) {
    const size_t digits = strspn(text, "0123456789");
    char whole[32] = "";
    if (digits && digits < sizeof whole && strcmp(text + digits, ".0") == 0 &&
        symbol_named(alphabet, ".") < 0)
        text = memcpy(whole, text, digits);
    *code = (WrittenCode){.alphabet = alphabet, .digits = !text[digits]};
    return code_scan(alphabet, alphabet->count ? cell_unguarded(text) : text, &code->code,
                     &code->length, error);
}

bool can_lose_zeros(const Alphabet *alphabet) {
    return !alphabet->long_names && symbol_named(alphabet, "0") >= 0;
}

hb_status written_code_check(WrittenCode code, int length, hb_error *error) {
    if (code.length == length ||
        (code.length < length && code.digits && can_lose_zeros(code.alphabet)))
        return HB_OK;
    return FAIL(error, "'%s' has length %d, but the codes have length %d",
                code_name(code.alphabet, code.code, code.length).text, code.length, length);
}

Code written_code_at(WrittenCode code, int length) {
    const int zeros = length - code.length;
    const int zero = zeros ? symbol_named(code.alphabet, "0") : 0;
    Code padded = 0;
    for (int place = 0; place < length; place++)
        padded |= code_with(place >= zeros ? code_symbol(code.code, place - zeros)
                            : zero > 0     ? zero
                                           : 0,
                            place);
    return padded;
}

void warn_of_padding(Warnings *warnings, const char *path, const Sighting *padded, int length) {
    const WrittenCode first = padded->first;
    if (padded->count)
        WARN(warnings, "%s: line %ld: padded %s to %s with leading zeros (%ld code%s in all)", path,
             padded->line, code_name(first.alphabet, first.code, first.length).text,
             code_name(first.alphabet, written_code_at(first, length), length).text, padded->count,
             padded->count == 1 ? "" : "s");
}
