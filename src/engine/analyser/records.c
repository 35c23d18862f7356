#include "engine/analyser/records.h"

#include <stdlib.h>

void openings_clear(Openings *openings) {
    for (int i = 0; openings->rows && i < openings->count; i++)
        free(openings->rows[i].follow_ups);
    free(openings->rows);
    *openings = (Openings){0};
}
