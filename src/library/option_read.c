/* The value of an option, from its text. */
#include <locale.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/system/ascii.h"
#include "library/options.h"

/* With a point for decimals, whatever locale the caller of the library has set. */
static double read_decimal(const char *text, char **end) {
    const locale_t plain = newlocale(LC_NUMERIC_MASK, "C", (locale_t)0);
    const double number = plain ? strtod_l(text, end, plain) : strtod(text, end);
    if (plain)
        freelocale(plain);
    return number;
}

static hb_status read_flag(const OptionForm *option, const char *text, bool *flag,
                           hb_error *error) {
    *flag = !text || equal_in_any_case(text, "yes");
    if (!*flag && !equal_in_any_case(text, "no"))
        return FAIL(error, "--%s is yes or no, not '%s'", option->name, text);
    return HB_OK;
}

static hb_status read_number(const OptionForm *option, const char *text, int *number,
                             hb_error *error) {
    char *end = NULL;
    const long long value = strtoll(text, &end, 10);
    if (end == text || *end || value < option->least || value > option->most)
        return FAIL(error, "--%s takes a whole number from %d to %d, not '%s'", option->name,
                    option->least, option->most, text);
    *number = (int)value;
    return HB_OK;
}

static hb_status read_seconds(const OptionForm *option, const char *text, double *seconds,
                              hb_error *error) {
    char *end = NULL;
    const double value = read_decimal(text, &end);
    if (*end || !isfinite(value) || value <= 0)
        return FAIL(error, "--%s takes a number of seconds above 0, not '%s'", option->name, text);
    *seconds = value;
    return HB_OK;
}

static hb_status read_size(const OptionForm *option, const char *text, size_t *size,
                           hb_error *error) {
    static const char UNITS[] = "KMGT";
    char *end = NULL;
    double bytes = read_decimal(text, &end);
    const char *unit = *end ? strchr(UNITS, ascii_upper(*end)) : NULL;
    if (unit) {
        bytes *= (double)(1ULL << 10 * (unit - UNITS + 1));
        end++;
    }
    const bool well_formed =
        !*end || equal_in_any_case(end, "B") || (unit && equal_in_any_case(end, "iB"));
    if (!(well_formed && bytes >= 1 && bytes < (double)(SIZE_MAX / 2)))
        return FAIL(error, "--%s takes a size such as 512M or 4G, not '%s'", option->name, text);
    *size = (size_t)bytes;
    return HB_OK;
}

int choice_place(const char *choices, const char *text) {
    for (int place = 1; *choices; place++) {
        const size_t size = strcspn(choices, "|");
        if (strlen(text) == size && strncmp(text, choices, size) == 0)
            return place;
        choices += size + (choices[size] == '|');
    }
    return 0;
}

static hb_status refuse_choice(const OptionForm *option, const char *text, hb_error *error) {
    char choices[128] = "";
    for (const char *choice = option->value; *choice;) {
        const size_t size = strcspn(choice, "|");
        const char *joint = choice[size] ? ", " : " or ";
        const size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%.*s", used ? joint : "", (int)size,
                 choice);
        choice += size + (choice[size] == '|');
    }
    return FAIL(error, "--%s takes %s, not '%s'", option->name, choices, text);
}

/* An empty text is refused because it is what an unset shell variable leaves. */
static hb_status read_text(const OptionForm *option, const char *text, const char **target,
                           hb_error *error) {
    if (strchr(option->value, '|') && !choice_place(option->value, text))
        return refuse_choice(option, text, error);
    if (option->type == HB_FOLDER && strcmp(text, "-") == 0)
        return FAIL(error, "--%s takes a folder here, so it cannot be standard output (-)",
                    option->name);
    *target = text;
    return *text ? HB_OK : FAIL(error, "--%s cannot be empty", option->name);
}

hb_status option_read(const OptionForm *option, const char *text, void *target, hb_error *error) {
    if (option->type == HB_FLAG)
        return read_flag(option, text, target, error);
    if (!text)
        return FAIL(error, "--%s needs a value", option->name);
    switch (option->type) {
    case HB_NUMBER:
        return read_number(option, text, target, error);
    case HB_SECONDS:
        return read_seconds(option, text, target, error);
    case HB_SIZE:
        return read_size(option, text, target, error);
    default:
        return read_text(option, text, target, error);
    }
}
