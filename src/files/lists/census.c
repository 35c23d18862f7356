#include "files/lists/census.h"

void census_add(Census *census, const Cell *cell) {
    const int length = cell->length < TOO_LONG ? cell->length : TOO_LONG;
    census->filled += cell->sort != BLANK;
    census->number_lengths[length] += cell->sort == NUMBER;
    if (length && ++census->lengths[length] >= census->lengths[census->length])
        census->length = length;
    const int count = ++census->sorts[cell->sort];
    const int most = census->sort ? census->sorts[census->sort] : 0;
    if (cell->sort >= DATE && (count > most || (count == most && cell->sort < census->sort)))
        census->sort = cell->sort;
    census->capitals += length && *cell->text >= 'A' && *cell->text <= 'Z';
    census->zero_led |= cell->sort == NUMBER && length > 1 && *cell->text == '0';
    census->turkish |= length && unicode_is_turkish(cell->text);
}

bool census_has_one_length(const Census *census, int least) {
    const int fitting = census->lengths[census->length];
    const int slips = census->filled - fitting;
    return census->length >= least && slips <= 1 && fitting > slips;
}

bool census_has_digits(const Census *census, int least) {
    while (least < TOO_LONG && !census->number_lengths[least])
        least++;
    return census->number_lengths[least];
}
