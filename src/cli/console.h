#pragma once

#include "dialogue/screen.h"

/* Standard input and output, with line editing at a terminal if the build has it. */
Console standard_console(void);
