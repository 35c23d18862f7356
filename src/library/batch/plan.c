#include "library/batch/plan.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "engine/system/minmax.h"
#include "files/output/memory_output.h"
#include "files/run/checkpoint/journal_format.h"
#include "files/run/ranks/ranks.h"
#include "library/result.h"

char *game_identity(const Game *game) {
    char *text = NULL;
    return asprintf(&text, "%s %s %s symbols=%d digest=%016" PRIx64 " alphabet=%s",
                    game->name.secrets, game->name.guesses, goal_name(game->goal), game->symbols,
                    journal_format(game).digest, alphabet_text(&game->name.alphabet).text) < 0
               ? NULL
               : text;
}

static bool searches(const Assignment *assignment) {
    return !strategy_is_heuristic(assignment->request.strategy);
}

/* It only orders the work and shares out the threads at first. A search that takes longer gets more
 * threads as they come free. */
static double guess_cost(const Game *game, const Assignment *assignment) {
    enum { EVERY_JOB = 100000, EACH_SECRET = 2000, SEARCH_OVER_HEURISTIC = 32 };
    /* Below the first position, few secrets are still possible. */
    const double pairs = (double)game->secret_count * game->guess_count /
                         (game->restriction == ONLY_POSSIBLE ? 4 : 1);
    return EVERY_JOB + (double)EACH_SECRET * game->secret_count +
           (searches(assignment)                               ? SEARCH_OVER_HEURISTIC * pairs
            : strategy_is_scored(assignment->request.strategy) ? pairs
                                                               : 0);
}

/* The table is kept only if it leaves an eighth of the memory, and the cache should have more. */
static size_t bytes_to_search(const Game *game) {
    enum { SMALL_CACHE = 16 << 20 };
    return 2 * table_bytes(game->rules, game->secret_count, game->guess_count) + SMALL_CACHE;
}

static int by_game(const void *left, const void *right) {
    const Assignment *a = left;
    const Assignment *b = right;
    return a->game != b->game           ? a->game - b->game
           : searches(a) != searches(b) ? searches(b) - searches(a)
                                        : a->entry - b->entry;
}

static int by_cost(const void *left, const void *right) {
    const Lot *a = left;
    const Lot *b = right;
    return a->cost != b->cost ? (a->cost < b->cost) - (a->cost > b->cost)
                              : a->first_assignment - b->first_assignment;
}

/* How many assignments from this one on could share a cache. */
static int count_sharing(const Plan *plan, int first) {
    const Assignment *assignments = plan->assignments;
    int end = first + 1;
    while (end < plan->assignment_count && assignments[end].game == assignments[first].game &&
           searches(&assignments[end]))
        end++;
    return end - first;
}

/* A rank with nothing to do is a greater loss than a cache that is not shared. So is an idle thread
 * beside many quick searches, each of which can keep only a few threads busy. */
static int count_parts(const Plan *plan, int first, int count, int searching_games) {
    enum { FEWEST_QUICK_ASSIGNMENTS = 4 };
    if (plan->together || count == 1)
        return 1;
    const Assignment *assignment = &plan->assignments[first];
    const int for_ranks = min_int(count, 1 + (ranks_count() - 1) / searching_games);
    if (count < 2 * FEWEST_QUICK_ASSIGNMENTS ||
        guess_cost(plan->games[assignment->game], assignment) >= COST_OF_A_LARGE_GAME)
        return for_ranks;
    const int for_threads = 1 + (ranks_count() * thread_count(plan->threads) - 1) / searching_games;
    return max_int(for_ranks, min_int(count / FEWEST_QUICK_ASSIGNMENTS, for_threads));
}

static void add_lot(Plan *plan, int first, int end, int part) {
    const Assignment *assignment = &plan->assignments[first];
    const Game *game = plan->games[assignment->game];
    Lot *lot = &plan->lots[plan->lot_count++];
    *lot = (Lot){
        first, end - first,          assignment->game,
        part,  searches(assignment), .bytes = searches(assignment) ? bytes_to_search(game) : 0};
    for (; assignment < plan->assignments + end; assignment++)
        lot->cost += guess_cost(game, assignment);
}

hb_status plan_lots(void *owner, Plan *plan, hb_error *error) {
    if (!(plan->lots = result_add(owner, plan->assignment_count, sizeof(Lot))))
        return OUT_OF_MEMORY(error);
    qsort(plan->assignments, plan->assignment_count, sizeof(Assignment), by_game);
    int searching_games = 0;
    for (int first = 0; first < plan->assignment_count; first += count_sharing(plan, first))
        searching_games += searches(&plan->assignments[first]);
    plan->together = searching_games && 2 * plan->assignment_count <= ranks_count();
    for (int first = 0, count; first < plan->assignment_count; first += count) {
        count = count_sharing(plan, first);
        const long long parts = count_parts(plan, first, count, max_int(searching_games, 1));
        for (int part = 0; part < parts; part++)
            add_lot(plan, first + (int)(count * (long long)part / parts),
                    first + (int)(count * (part + 1LL) / parts), part);
    }
    qsort(plan->lots, plan->lot_count, sizeof(Lot), by_cost);
    for (int i = plan->lot_count - 1; i >= 0; i--) /* the spare lot after the last has no cost */
        plan->lots[i].cost_left = plan->lots[i].cost + plan->lots[i + 1].cost_left;
    return HB_OK;
}

/* All ranks run the same build, so a struct is sent as its bytes, and the arrays that it points to
 * after it. One walk over the plan both packs and unpacks it. */
typedef struct {
    FILE *packing; /* or else NULL, and `next` is where the next array is */
    char *next;
} Parcel;

/* Returns where the array is on this rank. NULL stays NULL. */
static void *pass(Parcel *parcel, const void *items, size_t count, size_t size) {
    static const char PADDING[_Alignof(Code)];
    const size_t bytes = count * size;
    const size_t padding = -bytes % sizeof PADDING;
    if (!items)
        return NULL;
    if (!parcel->packing)
        return (parcel->next += bytes + padding) - (bytes + padding);
    fwrite(items, 1, bytes, parcel->packing);
    fwrite(PADDING, 1, padding, parcel->packing);
    return (void *)items;
}

static void pass_plan(Parcel *parcel, Plan *plan, size_t folder_size) {
    plan->folder = pass(parcel, plan->folder, folder_size, 1);
    plan->lots = pass(parcel, plan->lots, plan->lot_count, sizeof(Lot));
    plan->games = pass(parcel, plan->games, plan->game_count, sizeof(Game *));
    for (int i = 0; i < plan->game_count; i++) {
        Game *game = plan->games[i] = pass(parcel, plan->games[i], 1, sizeof(Game));
        assert(game);
        game->secrets = pass(parcel, game->secrets, game->secret_count, sizeof(Code));
        game->guesses = pass(parcel, game->guesses, game->guess_count, sizeof(Code));
        game->weights = pass(parcel, game->weights, game->secret_count, sizeof(Total));
    }
    plan->assignments = pass(parcel, plan->assignments, plan->assignment_count, sizeof(Assignment));
    for (int i = 0; i < plan->assignment_count; i++) {
        Codes *then =
            &plan->assignments[i].request.then; /* which has the first guess in front of it */
        then->items = (Code *)pass(parcel, then->items - 1, then->count + 1, sizeof(Code)) + 1;
    }
}

/* MPI counts in an int. */
static void broadcast_bytes(char *bytes, size_t size) {
    enum { MOST_AT_ONCE = 1 << 30 };
    for (size_t sent = 0; sent < size; sent += MOST_AT_ONCE)
        ranks_broadcast(bytes + sent, min_size(size - sent, MOST_AT_ONCE));
}

typedef struct {
    Plan plan;
    size_t folder_size;
    size_t size; /* of all the arrays */
} Head;

void plan_send(const Plan *plan) {
    Head head = {*plan, .folder_size = strlen(plan->folder) + 1};
    MemoryOutput memory;
    hb_error error;
    const hb_status status = memory_output_open(&memory, &error);
    if (!status)
        pass_plan(&(Parcel){.packing = memory.output.stream}, &head.plan, head.folder_size);
    if (memory_output_close(&memory, status, &error))
        ranks_abort(HB_ERROR);
    head.size = memory.size;
    ranks_broadcast(&head, sizeof head);
    broadcast_bytes(memory.text, memory.size);
    free(memory.text);
}

void *plan_receive(Plan *plan) {
    Head head;
    ranks_broadcast(&head, sizeof head);
    char *bytes = malloc(head.size);
    if (!bytes)
        ranks_abort(HB_ERROR);
    broadcast_bytes(bytes, head.size);
    *plan = head.plan;
    pass_plan(&(Parcel){.next = bytes}, plan, head.folder_size);
    return bytes;
}
