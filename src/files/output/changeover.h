/* No system call replaces several files at once. So while a folder's files are replaced one by one,
 * a note in the folder lists them. If the writer is killed the note stays, and readers notice.
 *
 * The note is text: a first line with its version, and then "NAME DRAFT" for each file. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "engine/system/error.h"

#define CHANGEOVER_NOTE "hitblow-unfinished.txt"

/* Opens the note to add to it, since a killed writer's lines still hold. `folder` is a descriptor.
 * NULL with errno set. */
FILE *changeover_begin(int folder);

/* Both are paths. `draft` may be NULL. */
void changeover_list(FILE *note, const char *path, const char *draft);

/* Removes the note, and the drafts that killed writers left. False with errno set. */
bool changeover_end(int folder);

/* For readers: fails if a note beside the file lists it. */
hb_status changeover_check(const char *path, hb_error *error);
