/* Which guesses a restriction allows, from their spelling. */

INLINE uint64_t meeting(const Spelling *guesses, const Demand *demand, size_t column) {
    Lanes shared = {0};
    for (int at = 0; at < demand->count; at++) {
        const Lanes symbol = all(demand->features[at].symbol);
        Lanes copies = {0};
        for (size_t place = demand->features[at].first; place < demand->features[at].end; place++)
            copies = count_equal(
                copies,
                *(const UnalignedLanes *)(guesses->symbols + place * guesses->stride + column),
                symbol);
        shared += smaller(minus(copies, all(demand->features[at].earlier)), all(1));
    }
    return equal(shared, all(demand->wanted));
}

KERNEL void keep_meeting(const Spelling *guesses, const Demand *demand, uint64_t *alive) {
    for (size_t word = 0; word < guesses->width / 64; word++) {
        uint64_t met = 0;
        for (size_t lane = 0; lane < 64 && alive[word]; lane += LANES)
            met |= meeting(guesses, demand, 64 * word + lane) << lane;
        alive[word] &= met;
    }
}
