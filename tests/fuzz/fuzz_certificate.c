/* Any bytes are either refused by line or proved, and in a small game the brute force confirms
 * every step that the checker let pass. */
#include <string.h>

#include "../unit/support/checker.h"
#include "support.h"

enum { SMALL_GAME = 12 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Verdict verdict = check_text((const char *)data, size, false);
    if (verdict.status)
        REQUIRE(verdict.status <= 2 && !*verdict.out && strstr(verdict.errors, ": line "));
    else
        REQUIRE(strstr(verdict.out, "\nproved: "));
    REQUIRE(verdict.secret_count > SMALL_GAME || !false_belief(&verdict));
    verdict_clear(&verdict);
    return 0;
}
