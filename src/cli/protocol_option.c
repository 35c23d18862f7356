#include "cli/protocol_option.h"

static hb_status take_protocol(const Option *option, const char *text, hb_error *error) {
    const Protocol **protocol = option->target;
    *protocol = protocol_find(text);
    return *protocol ? HB_OK
                     : FAIL(error, "--protocol takes yukicoder or codeforces, not '%s'", text);
}

Option protocol_option(const Protocol **protocol) {
    return custom_option(
        "protocol", "NAME",
        "yukicoder (the default under the goal identify) or codeforces (under hit)", take_protocol,
        protocol);
}
