#include "format/read/written_code.h"

#include <string.h>

#include "format/cell.h"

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

bool written_code_may_be_cut(WrittenCode code) {
    return code.digits && !code.alphabet->long_names && symbol_named(code.alphabet, "0") >= 0;
}

bool written_code_kept_zero(WrittenCode code) {
    return code.length > 1 && code_symbol(code.code, 0) == symbol_named(code.alphabet, "0");
}

bool written_code_fits(WrittenCode code, int length) {
    return code.length == length || (code.length < length && written_code_may_be_cut(code));
}

hb_status written_code_check(WrittenCode code, int length, hb_error *error) {
    if (written_code_fits(code, length))
        return HB_OK;
    return FAIL(error, "'%s' has length %d, but the codes have length %d",
                written_code_text(code).text, code.length, length);
}

Code written_code_at(WrittenCode code, int length) {
    if (code.length == length)
        return code.code;
    const int zero = symbol_named(code.alphabet, "0");
    Code padded = code.code >> 8 * (length - code.length);
    for (int place = 0; place < length - code.length && zero > 0; place++)
        padded |= code_with(zero, place);
    return padded;
}

void warn_of_padding(Warnings *warnings, const char *path, const Sighting *padded, int length) {
    if (padded->count)
        WARN(warnings, "%s: line %ld: padded %s to %s with leading zeros (%ld code%s in all)", path,
             padded->line, written_code_text(padded->first).text,
             code_name(padded->first.alphabet, written_code_at(padded->first, length), length).text,
             padded->count, padded->count == 1 ? "" : "s");
}
