#pragma once

#include "cli/cli.h"
#include "contest/protocol.h"

Option protocol_option(const Protocol **protocol);
