/* Prices a block of guesses at once. A secret's step depends on its rank: how many heavier secrets
 * share its part. Comparing every pair finds the ranks under any rule for replies. Steps past the
 * third are counted as the third, and weights are rounded down to fit, so a floor is never above
 * the price. */
#include <string.h>

#include "proof/formula.h"

enum { LARGEST = UINT8_MAX, DEEPEST_STEP = 3 };
enum { HIGH_BYTE_FIRST = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };

typedef struct {
    const uint8_t *rows[LARGEST];
    uint16_t weights[LARGEST]; /* in units */
    int size;
    size_t width;
    bool hit;
    bool uneven; /* under identify, with weights */
    uint8_t finished;
    uint8_t branches;
    uint8_t capacity;
} Pass;

#define VECTOR_BYTES 16
#define SCREEN_PASS screen_portable
#define SCREEN_TARGET
#include "proof/screen_pass.h"

#ifdef __x86_64__
#define VECTOR_BYTES 32
#define SCREEN_PASS screen_avx2
#define SCREEN_TARGET __attribute__((target("avx2")))
#include "proof/screen_pass.h"

#define VECTOR_BYTES 64
#define SCREEN_PASS screen_avx512
#define SCREEN_TARGET __attribute__((target("avx512bw")))
#include "proof/screen_pass.h"
#endif

bool screen_applies(const Board *board, const Subset *set) {
    return set->size <= LARGEST && !board->high && !board->game->only_possible;
}

Screen screen_guesses(const Board *board, const Subset *set, const Formula *formula,
                      uint16_t *floors) {
    Screen screen = {floors, formula->weight, formula->weight * DEEPEST_STEP / RULED_OUT + 1, 0};
    Pass pass;
    pass.size = set->size;
    pass.width = board->width;
    pass.hit = board->game->goal == GOAL_HIT;
    pass.uneven = !pass.hit && board->game->weights;
    pass.finished = (uint8_t)board->finished;
    pass.branches = (uint8_t)(formula->branches < set->size ? formula->branches : set->size);
    pass.capacity = (uint8_t)(formula->capacity < set->size ? formula->capacity : set->size - 1);
    for (int i = 0; i < set->size; i++) {
        pass.rows[i] = board->low + set->members[i] * board->width;
        pass.weights[i] = (uint16_t)(board->secrets[set->members[i]].weight / screen.unit);
    }
    int (*pass_over)(const Pass *, uint16_t *) = screen_portable;
#ifdef __x86_64__
    if (strcmp(board->kernel, "avx2") == 0)
        pass_over = screen_avx2;
    if (strcmp(board->kernel, "avx512") == 0)
        pass_over = screen_avx512;
#endif
    screen.branches = pass_over(&pass, floors);
    return screen;
}
