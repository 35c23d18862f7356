/* For the instruction sets that have no single instruction for these. */

INLINE Lanes majority(Lanes one, Lanes two, Lanes three) {
    return (one & two) | ((one | two) & three);
}

/* `majority` in a form that shares `one ^ two` with the adder that calls it. */
INLINE Lanes carry_of(Lanes one, Lanes two, Lanes three) {
    return (one & two) | ((one ^ two) & three);
}

INLINE Lanes any_of(Lanes one, Lanes two, Lanes three) {
    return one | two | three;
}

INLINE Lanes count_equal(Lanes count, Lanes left, Lanes right) {
    return count - (Lanes)(left == right);
}
