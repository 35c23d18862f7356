#pragma once

#include "cli/cli.h"
#include "play/protocol.h"

Option protocol_option(const Protocol **protocol);
