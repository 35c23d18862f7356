#include "engine/policy/random_possible.h"

#include "engine/policy/strategy.h"

typedef struct {
    int seed;
    Stop stop;
} Lottery;

/* Each secret gets a ticket from its code, and the lowest ticket wins, so the order of the rows
 * cannot matter. The tickets are new at each depth, where a secret is in only one position. */
static Code draw(const Position *position, int seed) {
    const uint64_t round = fingerprint_of_number((uint64_t)seed << 32 | position->depth).high;
    Code winner = NO_CODE;
    uint64_t lowest = UINT64_MAX;
    for (int member = 0; member < position->count; member++) {
        const Code code = position_code(position, member);
        const uint64_t ticket = scramble(round + fingerprint_of(code).low);
        if (ticket < lowest || (ticket == lowest && code < winner)) {
            winner = code;
            lowest = ticket;
        }
    }
    return winner;
}

static hb_status draw_all(void *context, const Position *positions, int count, int *guesses,
                          hb_error *error) {
    const Lottery *lottery = context;
    if (stop_is_due(&lottery->stop))
        return OUT_OF_TIME(error);
    for (int i = 0; i < count; i++)
        guesses[i] = game_find_guess(position_game(positions), draw(&positions[i], lottery->seed));
    return HB_OK;
}

hb_status random_possible_policy(const Position *start, Forced forced, int seed, Stop stop,
                                 Policy **policy, hb_error *error) {
    return policy_build(start, forced, strategy_name(RANDOM_POSSIBLE),
                        (Chooser){draw_all, &(Lottery){seed, stop}}, policy, error);
}
