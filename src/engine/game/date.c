#include "engine/game/date.h"

#include <stdio.h>

#include "engine/system/array.h"

static const struct {
    const char *name;
    int days;
} MONTHS[] = {{"January", 31},   {"February", 29}, {"March", 31},    {"April", 30},
              {"May", 31},       {"June", 30},     {"July", 31},     {"August", 31},
              {"September", 30}, {"October", 31},  {"November", 30}, {"December", 31}};

static int day_place(DateOrder order) {
    return order == DAY_FIRST ? 0 : 2;
}

static int month_place(DateOrder order) {
    return 2 - day_place(order);
}

static Code two_digits(int number, int place) {
    return code_with(number / 10, place) | code_with(number % 10, place + 1);
}

static int number_at(Code code, int place) {
    return 10 * code_symbol(code, place) + code_symbol(code, place + 1);
}

Code date_code(int day, DateOrder order) {
    int month = 0;
    while (day >= MONTHS[month].days)
        day -= MONTHS[month++].days;
    return two_digits(month + 1, month_place(order)) | two_digits(day + 1, day_place(order));
}

int date_day(int month, int day) {
    if (month < 1 || month > COUNT_OF(MONTHS) || day < 1 || day > MONTHS[month - 1].days)
        return NO_DAY;
    while (--month)
        day += MONTHS[month - 1].days;
    return day - 1;
}

int date_of_code(Code code, DateOrder order) {
    return date_day(number_at(code, month_place(order)), number_at(code, day_place(order)));
}

SecretText secret_text(Code secret, int length, DateOrder order) {
    SecretText out;
    if (order == NOT_DATES)
        snprintf(out.text, sizeof out.text, "%s", code_text(secret, length).text);
    else
        snprintf(out.text, sizeof out.text, "%d %s (%s)", number_at(secret, day_place(order)),
                 MONTHS[number_at(secret, month_place(order)) - 1].name,
                 code_text(secret, length).text);
    return out;
}
