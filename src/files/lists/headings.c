#include "files/lists/headings.h"

#include <stdio.h>
#include <string.h>

#include "files/text/unicode.h"

static const char *const HEADINGS[] = {
    [LABELS] = ("|name|names|first name|last name|surname|member|id|no.|nr|#|rank|index|note|notes|"
                "remark|remarks|comment|comments|description|status|"
                "meaning|age|city|email|zip|phone|名前|氏名|이름|"),
    [DAYS] = "|day|day of month|date of month|",
    [WEIGHTS] = "|weight|weights|frequency|freq|probability|",
    [COUNTS] = "|count|counts|births|occurrences|n|how many|",
    [LONE_CODES] = "|secrets|guesses|year|time|mmdd|ddmm|hhmm|",
    [MONTHS] = "|month|",
    [MAYBE_CODES] = "|number|",
    [MAYBE_DATES] = "|date|dates|born|",
    [PINS] = "|pin|pins|",
    [CODES] = "|code|codes|word|words|password|answer|answers|solution|",
    [BIRTHDAYS] =
        "|birthday|birthdays|dob|birthdate|birth date|date of birth|誕生日|生年月日|생일|",
    [SECRETS] = "|secret|guess|"};

/* In any case, and with _ for a space. */
static bool is_among(const char *text, const char *names) {
    char key[NORMAL_TEXT_SIZE + 2];
    snprintf(key, sizeof key, "|%s|", unicode_fold(span_of(text), false).text);
    for (char *gap = strchr(key, '_'); gap; gap = strchr(gap, '_'))
        *gap = ' ';
    return strstr(names, key);
}

Heading heading_of(const char *text) {
    Heading heading = SECRETS;
    while (heading != NOT_KNOWN && !is_among(text, HEADINGS[heading]))
        heading--;
    return heading;
}

bool is_placeholder(const char *text) {
    return is_among(text, "|?|??|-|tbd|tba|n/a|na|nan|not|none|null|unknown|missing|");
}

bool is_title_word(const char *word) {
    return heading_of(word) >= LONE_CODES ||
           is_among(word, "|list|lists|club|members|wordle|solutions|passwords|numbers|counts|"
                          "weights|frequencies|");
}
