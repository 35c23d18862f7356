/* What the commands share. */
#pragma once

#include "cli/arguments.h"
#include "files/lists/game_options.h"
#include "files/text/text.h"

/* Each takes its own arguments, with "hitblow NAME" as argv[0]. `main` prints the error of a
 * command that fails, unless the message is left empty, and exits with the status. */
hb_status command_analyze(int argc, char **argv, hb_error *error);
hb_status command_policy(int argc, char **argv, hb_error *error);
hb_status command_batch(int argc, char **argv, hb_error *error);
hb_status command_rank(int argc, char **argv, hb_error *error);
hb_status command_compare(int argc, char **argv, hb_error *error);
hb_status command_verify(int argc, char **argv, hb_error *error);
hb_status command_review(int argc, char **argv, hb_error *error);
hb_status command_embed(int argc, char **argv, hb_error *error);
hb_status command_export(int argc, char **argv, hb_error *error);
hb_status command_judge(int argc, char **argv, hb_error *error);
hb_status command_assist(int argc, char **argv, hb_error *error);
hb_status command_play(int argc, char **argv, hb_error *error);
hb_status command_page(int argc, char **argv, hb_error *error);
hb_status command_report(int argc, char **argv, hb_error *error);

/* One line on standard error, after "hitblow: ". */
__attribute__((format(printf, 1, 2))) void note(const char *format, ...);

/* Prints the notes, and reserves the files that are read. */
extern const Listener COMMAND_LISTENER;

/* The GAME options. It gives them that listener. */
OptionGroup game_group(GameOptions *options);
