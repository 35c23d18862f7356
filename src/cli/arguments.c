#include "cli/arguments.h"

#include <argp.h>
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "library/result.h"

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

static hb_options *library_values;

const hb_options *given_options(void) {
    return library_values;
}

static hb_status read_value(const Option *option, const char *text, void *target, hb_error *error) {
    const OptionForm form = {option->name, option->type, option->value, .least = option->least,
                             .most = option->most};
    return option_read(&form, text, target, error);
}

static hb_status take_value(const Option *option, const char *text, hb_error *error) {
    return read_value(option, text, option->target, error);
}

static hb_status take_choice(const Option *option, const char *text, hb_error *error) {
    *(int *)option->target = choice_place(option->value, text);
    return read_value(option, text, &(const char *){0}, error);
}

static hb_status take_for_library(const Option *option, const char *text, hb_error *error) {
    return options_set(library_values, option->form, text, error);
}

Option custom_option(const char *name, const char *value, const char *help, OptionTaker *take,
                     void *target) {
    return (Option){.name = name, .value = value, .help = help, .take = take, .target = target};
}

static Option typed_option(const char *name, hb_option_type type, const char *value,
                           const char *help, void *target) {
    return (Option){name, value, help, take_value, target, .type = type};
}

Option flag_option(const char *name, const char *help, bool *given) {
    return typed_option(name, HB_FLAG, NULL, help, given);
}

Option integer_option(const char *name, const char *value, const char *help, int *number, int least,
                      int most) {
    Option option = typed_option(name, HB_NUMBER, value, help, number);
    option.least = least;
    option.most = most;
    return option;
}

Option seconds_option(const char *name, const char *help, double *seconds) {
    return typed_option(name, HB_SECONDS, "SECONDS", help, seconds);
}

Option text_option(const char *name, const char *value, const char *help, const char **text) {
    return typed_option(name, HB_TEXT, value, help, text);
}

Option choice_option(const char *name, const char *choices, const char *help, int *choice) {
    return (Option){name, choices, help, take_choice, choice, .type = HB_TEXT};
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
    Option option = typed_option(name, HB_FOLDER, "DIR", help, path);
    option.writes = true;
    return option;
}

void group_add(OptionGroup *group, Option option) {
    Option *end = group->options;
    while (end->name)
        end++;
    assert(end + 1 < group->options + MAX_OPTIONS);
    *end = option;
}

/* --force is left out, because `parse_arguments` gives it to every command that writes. */
OptionGroup library_group(const char *heading, Purpose purpose) {
    OptionGroup group = {.heading = heading};
    for (const OptionForm *form = OPTIONS; form->name; form++)
        if (form->purposes & purpose && strcmp(form->name, "force") != 0)
            group_add(&group, (Option){form->name, form->value, form->help, take_for_library,
                                       .type = form->type, .form = form,
                                       .writes = form->type == HB_FILE || form->type == HB_FOLDER});
    return group;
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
    if (parser->entries[entry].used && option->value && option->type != HB_CODES)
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
    if (result_check(library_values = options_create(), error))
        return HB_ERROR;
    Parser parser = {.operands = &syntax.operands};
    add_options(&parser, syntax.options, NULL);
    bool force = false;
    const Option forcing[] = {flag_option("force", option_find(FOR_POLICY, "force")->help, &force),
                              {0}};
    if (command_writes(&syntax))
        add_options(&parser, forcing, NULL);
    bool given[MAX_OPTION_GROUPS] = {false};
    for (int i = 0; i < MAX_OPTION_GROUPS; i++) {
        if (syntax.groups[i].heading)
            parser.help[parser.count++].doc = syntax.groups[i].heading;
        add_options(&parser, syntax.groups[i].options, &given[i]);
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
    if (reserve_files(&parser, error))
        return HB_ERROR;
    for (int i = 0; i < MAX_OPTION_GROUPS; i++)
        if (syntax.groups[i].finish &&
            syntax.groups[i].finish(syntax.groups[i].context, given[i], error))
            return HB_ERROR;
    return HB_OK;
}
