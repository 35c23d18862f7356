/* A command states its syntax as data, and `parse_arguments` does the rest:
 *
 *     const Option options[] = {
 *         output_option("out", "FILE.csv", "Write the table there", &out, &POLICY_KIND),
 *         integer_option("top", "N", "Show only N rows", &top, 1, INT_MAX),
 *         format_option(&format),
 *         {0}};
 *     const Syntax syntax = {DOC, options, {game_group(&game)}, input_operand("a file", &path)};
 *     if (parse_arguments(syntax, argc, argv, error))
 *         return HB_ERROR;
 *
 * A mistake on the command line is named, and exits 2. An option that is not given leaves its
 * variable alone. One that takes a single value is refused the second time. */
#pragma once

#include <stdbool.h>

#include "cli/reservations.h"
#include "library/options.h"

typedef struct Option Option;

/* Checks the text and stores it in the option's `target`. A failure is a usage error. */
typedef hb_status OptionTaker(const Option *option, const char *text, hb_error *error);

struct Option {
    const char *name;  /* without the dashes */
    const char *value; /* what the help calls it; NULL for a flag */
    const char *help;
    OptionTaker *take;
    void *target;
    hb_option_type type;
    int least, most;
    const OptionForm
        *form;   /* for one from the library's table, whose value goes to `given_options` */
    bool writes; /* it names an output, so its command takes --force */
    /* For the path in `target`, once all arguments are read. May be NULL. */
    hb_status (*reserve)(const char *role, const char *path, const FileKind *kind, hb_error *error);
    const FileKind *kind;
};

Option flag_option(const char *name, const char *help, bool *given);
Option integer_option(const char *name, const char *value, const char *help, int *number, int least,
                      int most);
Option seconds_option(const char *name, const char *help, double *seconds);
/* The text cannot be empty. */
Option text_option(const char *name, const char *value, const char *help, const char **text);
/* `choices` is as "json|dot". Stores the place of the one chosen, counting from 1. */
Option choice_option(const char *name, const char *choices, const char *help, int *choice);
Option custom_option(const char *name, const char *value, const char *help, OptionTaker *take,
                     void *target);

/* Files, which are reserved: see reservations.h. Where other options decide an output's kind, give
 * NULL and reserve it in the command. */
Option input_option(const char *name, const char *value, const char *help, const char **path);
Option output_option(const char *name, const char *value, const char *help, const char **path,
                     const FileKind *kind);
/* The command reserves the files in it. */
Option output_folder_option(const char *name, const char *help, const char **path);

/* What follows the options. `wanted` completes "give ...", for when it is missing. */
typedef struct {
    const char *usage;
    const char *wanted; /* NULL if there may be none */
    const char **one;
    char ***all; /* the rest of argv, which ends with NULL */
    bool is_input;
} Operands;

Operands input_operand(const char *wanted, const char **path);
Operands folder_or_file_operand(const char *wanted, const char **path);
Operands word_operands(const char *usage, const char *wanted, char ***words);

enum { MAX_OPTIONS = 32, MAX_OPTION_GROUPS = 3 };

/* Options that several commands share. */
typedef struct {
    const char *heading; /* NULL to list them with the command's own */
    /* Called once all arguments are read, with whether any of these was given. May be NULL. */
    hb_status (*finish)(void *context, bool given, hb_error *error);
    void *context;
    Option options[MAX_OPTIONS];
} OptionGroup;

/* The options that the library's table has for this purpose. */
OptionGroup library_group(const char *heading, Purpose purpose);
void group_add(OptionGroup *group, Option option);

/* The values of those, after `parse_arguments`. A process runs one command. */
const hb_options *given_options(void);

typedef struct {
    const char *doc;       /* as argp's: the purpose, then \v and what follows the options */
    const Option *options; /* up to one without a name; may be NULL */
    OptionGroup groups[MAX_OPTION_GROUPS];
    Operands operands;
} Syntax;

hb_status parse_arguments(Syntax syntax, int argc, char **argv, hb_error *error);

/* Until then, `parse_arguments` may exit, for a mistake or for --help. */
bool arguments_are_read(void);
