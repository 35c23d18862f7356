#include "cli/arguments.h"

#include <argp.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/system/array.h"
#include "files/output/path.h"

enum { FIRST_KEY = 0x100, MAX_ENTRIES = (1 + MAX_OPTION_GROUPS) * (1 + MAX_OPTIONS) };

/* A command's own options and those of its groups, in one list. argp's key is the index. */
typedef struct {
    const Operands *operands;
    struct {
        const Option *option; /* NULL for a heading */
        bool *group_given;
        bool used;
    } entries[MAX_ENTRIES];
    struct argp_option help[MAX_ENTRIES + 1];
    int count;
} Parser;

static hb_status take_flag(const Option *option, const char *text, hb_error *error) {
    (void)text;
    (void)error;
    *(bool *)option->target = true;
    return HB_OK;
}

static hb_status take_integer(const Option *option, const char *text, hb_error *error) {
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    if (end == text || *end || value < option->least || value > option->most)
        return FAIL(error, "--%s takes a whole number from %d to %d, not '%s'", option->name,
                    option->least, option->most, text);
    *(int *)option->target = (int)value;
    return HB_OK;
}

static hb_status take_seconds(const Option *option, const char *text, hb_error *error) {
    char *end = NULL;
    double value = strtod(text, &end);
    if (*end || !isfinite(value) || value <= 0)
        return FAIL(error, "--%s takes a number of seconds above 0, not '%s'", option->name, text);
    *(double *)option->target = value;
    return HB_OK;
}

/* An empty text is what an unset shell variable leaves. */
static hb_status take_text(const Option *option, const char *text, hb_error *error) {
    *(const char **)option->target = text;
    return *text ? HB_OK : FAIL(error, "--%s cannot be empty", option->name);
}

static hb_status take_folder(const Option *option, const char *text, hb_error *error) {
    if (path_is_dash(text))
        return FAIL(error, "--%s takes a folder here, so it cannot be standard output (-)",
                    option->name);
    return take_text(option, text, error);
}

static hb_status take_another(const Option *option, const char *text, hb_error *error) {
    Words *words = option->target;
    const char **items = array_grow(words->items, words->count, sizeof *items);
    if (!items)
        return OUT_OF_MEMORY(error);
    items[words->count++] = text;
    words->items = items;
    return HB_OK;
}

static hb_status take_choice(const Option *option, const char *text, hb_error *error) {
    char choices[128] = "";
    const char *choice = option->value;
    for (int place = 1; *choice; place++) {
        const size_t size = strcspn(choice, "|");
        if (strlen(text) == size && strncmp(text, choice, size) == 0) {
            *(int *)option->target = place;
            return HB_OK;
        }
        const char *joint = choice[size] ? ", " : " or ";
        const size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%.*s", used ? joint : "", (int)size,
                 choice);
        choice += size + (choice[size] == '|');
    }
    return FAIL(error, "--%s takes %s, not '%s'", option->name, choices, text);
}

Option custom_option(const char *name, const char *value, const char *help, OptionTaker *take,
                     void *target) {
    return (Option){.name = name, .value = value, .help = help, .take = take, .target = target};
}

Option flag_option(const char *name, const char *help, bool *given) {
    return custom_option(name, NULL, help, take_flag, given);
}

Option integer_option(const char *name, const char *value, const char *help, int *number, int least,
                      int most) {
    Option option = custom_option(name, value, help, take_integer, number);
    option.least = least;
    option.most = most;
    return option;
}

Option seconds_option(const char *name, const char *help, double *seconds) {
    return custom_option(name, "SECONDS", help, take_seconds, seconds);
}

Option text_option(const char *name, const char *value, const char *help, const char **text) {
    return custom_option(name, value, help, take_text, text);
}

Option repeated_option(const char *name, const char *value, const char *help, Words *words) {
    Option option = custom_option(name, value, help, take_another, words);
    option.repeatable = true;
    return option;
}

Option choice_option(const char *name, const char *choices, const char *help, int *choice) {
    return custom_option(name, choices, help, take_choice, choice);
}

static hb_status reserve_for_reading(const char *role, const char *path, const FileKind *kind,
                                     hb_error *error) {
    (void)kind;
    return reserve_input(role, path, error);
}

Option input_option(const char *name, const char *value, const char *help, const char **path) {
    Option option = text_option(name, value, help, path);
    option.reserve = reserve_for_reading;
    return option;
}

Option output_option(const char *name, const char *value, const char *help, const char **path,
                     const FileKind *kind) {
    Option option = text_option(name, value, help, path);
    option.writes = true;
    option.reserve = kind ? reserve_output : NULL;
    option.kind = kind;
    return option;
}

Option output_folder_option(const char *name, const char *help, const char **path) {
    Option option = custom_option(name, "DIR", help, take_folder, path);
    option.writes = true;
    return option;
}

Operands input_operand(const char *wanted, const char **path) {
    return (Operands){.usage = "FILE", .wanted = wanted, .one = path, .is_input = true};
}

Operands folder_or_file_operand(const char *wanted, const char **path) {
    return (Operands){.usage = "DIR|FILE", .wanted = wanted, .one = path};
}

Operands word_operands(const char *usage, const char *wanted, char ***words) {
    return (Operands){.usage = usage, .wanted = wanted, .all = words};
}

static void take_option(struct argp_state *state, int entry, const char *text) {
    Parser *parser = state->input;
    const Option *option = parser->entries[entry].option;
    if (parser->entries[entry].used && option->value && !option->repeatable)
        argp_error(state, "--%s takes one value, so give it once", option->name);
    parser->entries[entry].used = true;
    if (parser->entries[entry].group_given)
        *parser->entries[entry].group_given = true;
    hb_error error;
    if (option->take(option, text, &error))
        argp_error(state, "%s", error.message);
}

static void take_operand(struct argp_state *state, const Operands *operands, const char *text) {
    if (*operands->one)
        argp_error(state, "give one %s: '%s' is one too many", operands->usage, text);
    if (!*text)
        argp_error(state, "%s cannot be empty", operands->usage);
    *operands->one = text;
}

static error_t parse_key(int key, char *text, struct argp_state *state) {
    const Parser *parser = state->input;
    const Operands *operands = parser->operands;
    if (key >= FIRST_KEY && key < FIRST_KEY + parser->count)
        take_option(state, key - FIRST_KEY, text);
    else if (key == ARGP_KEY_ARG && operands->one)
        take_operand(state, operands, text);
    else if (key == ARGP_KEY_ARGS && operands->all)
        *operands->all = state->argv + state->next;
    else if (key == ARGP_KEY_NO_ARGS && operands->wanted)
        argp_error(state, "give %s", operands->wanted);
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static hb_status reserve_files(const Parser *parser, hb_error *error) {
    const Operands *operands = parser->operands;
    if (operands->is_input && reserve_input("the input", *operands->one, error))
        return HB_ERROR;
    for (int i = 0; i < parser->count; i++) {
        const Option *option = parser->entries[i].option;
        const char *path = option && option->reserve ? *(const char **)option->target : NULL;
        if (!path)
            continue;
        char flag[32];
        snprintf(flag, sizeof flag, "--%s", option->name);
        if (option->reserve(flag, path, option->kind, error))
            return HB_ERROR;
    }
    return HB_OK;
}

static bool any_writes(const Option *options) {
    while (options && options->name && !options->writes)
        options++;
    return options && options->name;
}

static bool command_writes(const Syntax *syntax) {
    bool writes = any_writes(syntax->options);
    for (int i = 0; i < MAX_OPTION_GROUPS; i++)
        writes |= any_writes(syntax->groups[i].options);
    return writes;
}

static void add_options(Parser *parser, const Option *options, bool *given) {
    for (const Option *option = options; option && option->name; option++, parser->count++) {
        parser->entries[parser->count].option = option;
        parser->entries[parser->count].group_given = given;
        parser->help[parser->count] = (struct argp_option){.name = option->name,
                                                           .key = FIRST_KEY + parser->count,
                                                           .arg = option->value,
                                                           .doc = option->help};
    }
}

static bool all_read;

bool arguments_are_read(void) {
    return all_read;
}

hb_status parse_arguments(Syntax syntax, int argc, char **argv, hb_error *error) {
    Parser parser = {.operands = &syntax.operands};
    add_options(&parser, syntax.options, NULL);
    bool force = false;
    const Option forcing[] = {
        flag_option("force", "Replace even a file that holds something else", &force), {0}};
    if (command_writes(&syntax))
        add_options(&parser, forcing, NULL);
    for (int i = 0; i < MAX_OPTION_GROUPS && syntax.groups[i].heading; i++) {
        parser.help[parser.count++].doc = syntax.groups[i].heading;
        add_options(&parser, syntax.groups[i].options, syntax.groups[i].given);
    }
    const struct argp argp = {.options = parser.help,
                              .parser = parse_key,
                              .args_doc = syntax.operands.usage,
                              .doc = syntax.doc};
    if (argp_parse(&argp, argc, argv, 0, NULL, &parser))
        return OUT_OF_MEMORY(error);
    all_read = true;
    if (force)
        force_outputs();
    return reserve_files(&parser, error);
}
