#include "engine/advice/notebook.h"

#include <stdlib.h>

#include "engine/system/array.h"

/* About one opening at one position. The note whose `first` is NO_CODE has no plan: it records the
 * search for the best of all. */
typedef struct Note {
    Step *steps;
    int step_count;
    Code first;
    Effort effort;
    Plan plan; /* which owns its nodes */
} Note;

static const Effort NO_EFFORT = {.quick_guess = NO_CODE};

void notebook_clear(Notebook *notebook) {
    for (int i = 0; i < notebook->count; i++) {
        free(notebook->notes[i].steps);
        free((void *)notebook->notes[i].plan.node);
    }
    free(notebook->notes);
}

static bool is_on_the_way(const Note *note, Steps after) {
    for (int i = 0; i < note->step_count; i++)
        if (i == after.count || !step_equal(note->steps[i], after.items[i]))
            return false;
    return true;
}

static Note *find_note(const Notebook *notebook, Steps after, Code first) {
    for (int i = 0; i < notebook->count; i++) {
        Note *note = &notebook->notes[i];
        if (note->first == first && note->step_count == after.count && is_on_the_way(note, after))
            return note;
    }
    return NULL;
}

/* NULL if out of memory. */
static Note *find_or_add_note(Notebook *notebook, Steps after, Code first) {
    Note *found = find_note(notebook, after, first);
    if (found)
        return found;
    Step *steps = malloc((after.count + 1) * sizeof *steps);
    Note *notes = steps ? array_grow(notebook->notes, notebook->count, sizeof *notes) : NULL;
    if (!notes) {
        free(steps);
        return NULL;
    }
    for (int i = 0; i < after.count; i++)
        steps[i] = after.items[i];
    notebook->notes = notes;
    notes[notebook->count] = (Note){steps, after.count, first, .effort = NO_EFFORT};
    return &notes[notebook->count++];
}

hb_status notebook_add_plan(Notebook *notebook, Steps after, Codes moves, Plan traits,
                            hb_error *error) {
    const Brief *brief = notebook->brief;
    PlanNode *nodes = NULL;
    if (plan_replay(brief->game, after, moves, &nodes, error))
        return HB_ERROR;
    Plan plan = traits;
    plan.node = nodes;
    plan.keeps_cap = nodes->rest.worst <= queries_left(brief, after.count);
    Note *note = find_or_add_note(notebook, after, nodes->guess);
    /* A search shows its last plan twice, and says only the second time that it was sampled. */
    if (note && !plan_beats(strategy_aim(brief_strategy(brief)), &note->plan, &plan)) {
        nodes = (PlanNode *)note->plan.node;
        note->plan = plan;
    }
    free(nodes);
    return note ? HB_OK : OUT_OF_MEMORY(error);
}

Plan notebook_best_plan(const Notebook *notebook, Steps after, Code first) {
    Plan best = {0};
    for (int i = 0; i < notebook->count; i++) {
        const Note *note = &notebook->notes[i];
        Plan plan = is_on_the_way(note, after) ? note->plan : (Plan){0};
        for (int made = note->step_count; made < after.count; made++)
            plan = plan_after(&plan, after.items[made], queries_left(notebook->brief, made + 1));
        if ((first == NO_CODE || plan_guess(&plan) == first) &&
            plan_beats(strategy_aim(brief_strategy(notebook->brief)), &plan, &best))
            best = plan;
    }
    return best;
}

Effort notebook_effort(const Notebook *notebook, Steps after, Code first) {
    const Note *note = find_note(notebook, after, first);
    return note ? note->effort : NO_EFFORT;
}

Effort *notebook_effort_to_change(Notebook *notebook, Steps after, Code first) {
    Note *note = find_or_add_note(notebook, after, first);
    return note ? &note->effort : NULL;
}
