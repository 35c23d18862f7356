/* Which of two ways to play is better. Whatever ranks policies, openings or plans asks here. */
#pragma once

#include "engine/game/game.h"

typedef struct {
    int worst;
    Total total;
} Figures;

/* Of anything with these two members: a Summary, an Opening, a FollowUp. */
#define FIGURES_OF(row) ((Figures){(row)->worst, (row)->total})

/* The figure that decides. The other breaks a tie. */
typedef enum { WORST_FIRST, TOTAL_FIRST } Aim;

/* For comparison functions, which a difference of totals would overflow. */
static inline int total_compare(Total left, Total right) {
    return (left > right) - (left < right);
}

/* Negative if `one` is better, and 0 for a tie. */
static inline int figures_compare(Aim aim, Figures one, Figures other) {
    const int by_worst = total_compare(one.worst, other.worst);
    const int by_total = total_compare(one.total, other.total);
    return (aim == WORST_FIRST && by_worst) || !by_total ? by_worst : by_total;
}
