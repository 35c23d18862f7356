/* Finds symmetries by colouring: points that a symmetry could exchange get the same colour.
 * Colours only guide the search; every symmetry is checked against the codes themselves. */
#include "engine/position/symmetry.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "engine/position/allowed.h"

typedef struct {
    uint64_t of[MAX_POINTS];
} Colours;

/* What a symmetry must keep: the secrets, and either the guesses or the kinds. */
enum { SECRETS, GUESSES };
typedef struct {
    int length;
    int points[MAX_POINTS]; /* those in use */
    int point_count;
    const Position *position;
    int sizes[2];         /* of the two sets; that of the guesses is 0 if they need no check */
    const uint8_t *kinds; /* or NULL */
    bool weighted;        /* whether the secrets' weights are to be kept too */
    /* A bit for each symbol's point that no secret has, unless something else tells them apart. */
    uint64_t idle;
    int *rounds_left; /* passes over the codes that the search for symmetries may still make */
} Shape;

static int end_of_points(const Game *game) {
    return MAX_LENGTH + min_int(game->symbols, RENAMED_SYMBOLS);
}

Symmetry symmetry_identity(void) {
    Symmetry identity;
    for (int point = 0; point < MAX_POINTS; point++)
        identity.image[point] = (uint8_t)point;
    return identity;
}

Symmetry symmetry_then(const Symmetry *first, const Symmetry *second) {
    Symmetry both;
    for (int point = 0; point < MAX_POINTS; point++)
        both.image[point] = second->image[first->image[point]];
    return both;
}

static bool all_renamings_keep_guesses(const Game *game) {
    double all = 1;
    double distinct = 1;
    for (int place = 0; place < game->rules.length; place++) {
        all *= game->symbols;
        distinct *= game->symbols - place;
    }
    bool repeats = false;
    for (int i = 0; i < game->guess_count && !repeats; i++)
        repeats = code_has_repeat(game->guesses[i], game->rules.length);
    return game->restriction == ONLY_POSSIBLE || game->guess_count == (repeats ? all : distinct);
}

static uint32_t hashed_slot(const Symmetries *symmetries, Code code) {
    const uint64_t hash = scramble((uint64_t)(code >> 64) + GOLDEN_GAMMA * (uint64_t)code);
    uint32_t slot = (uint32_t)(hash >> (64 - symmetries->slot_bits));
    while (symmetries->slots[slot] != NO_GUESS &&
           symmetries->game->guesses[symmetries->slots[slot]] != code)
        slot = (slot + 1) & ((1U << symmetries->slot_bits) - 1);
    return slot;
}

static inline uint32_t slot_of_image(const Symmetries *symmetries, const Symmetry *symmetry,
                                     int guess, const int length) {
    const Code code = symmetries->game->guesses[guess];
    if (!symmetries->dense)
        return hashed_slot(symmetries, symmetry_apply(symmetry, code, length));
    uint32_t slot = 0;
    for (int place = 0; place < length; place++)
        slot += symbol_image(symmetry, code_symbol(code, place)) *
                symmetries->worth[symmetry->image[place]];
    return slot;
}

int guess_image(const Symmetries *symmetries, const Symmetry *symmetry, int guess) {
    const int length = symmetries->game->rules.length;
    return symmetries->slots[length == 4 ? slot_of_image(symmetries, symmetry, guess, 4)
                                         : slot_of_image(symmetries, symmetry, guess, length)];
}

static Symmetry exchange_of(int point, int other) {
    Symmetry exchange = symmetry_identity();
    exchange.image[point] = (uint8_t)other;
    exchange.image[other] = (uint8_t)point;
    return exchange;
}

static bool exchange_keeps_guesses(const Symmetries *symmetries, int point, int other) {
    const Symmetry exchange = exchange_of(point, other);
    for (int guess = 0; guess < symmetries->game->guess_count; guess++)
        if (guess_image(symmetries, &exchange, guess) == NO_GUESS)
            return false;
    return true;
}

static void mark_symbols(const Code *codes, int count, int length, bool *used) {
    for (int i = 0; i < count; i++)
        for (int place = 0; place < length; place++)
            used[code_symbol(codes[i], place)] = true;
}

static void find_kinds(Symmetries *symmetries) {
    const Game *game = symmetries->game;
    /* Exchanging symbols that no code has, such as the digits in a word game, changes nothing. */
    bool used[MAX_SYMBOLS];
    memset(used, symmetries->all_keep_guesses, sizeof used);
    if (!symmetries->all_keep_guesses) {
        mark_symbols(game->secrets, game->secret_count, game->rules.length, used);
        mark_symbols(game->guesses, game->guess_count, game->rules.length, used);
    }
    for (int point = 0; point < end_of_points(game); point++) {
        int kind = point < game->rules.length ? 0 : point < MAX_LENGTH ? point : MAX_LENGTH;
        while (kind < point && !symmetries->all_keep_guesses &&
               !(symmetries->kind[kind] == kind && exchange_keeps_guesses(symmetries, kind, point)))
            kind++;
        symmetries->kind[point] = (uint8_t)kind;
        symmetries->any_alike |= kind < point && (point < MAX_LENGTH || used[point - MAX_LENGTH]);
    }
}

Symmetries *symmetries_create(const Game *game) {
    const int length = game->rules.length;
    Symmetries shape = {
        .game = game, .all_keep_guesses = all_renamings_keep_guesses(game), .slot_bits = 2};
    while (1 << shape.slot_bits < 4 * game->guess_count)
        shape.slot_bits++;
    long long codes = 1;
    for (int place = length; place-- > 0 && codes <= 1 << shape.slot_bits; codes *= game->symbols)
        shape.worth[place] = (int)codes;
    shape.dense = codes <= 1 << shape.slot_bits;
    const size_t bytes = sizeof(int32_t) * (shape.dense ? (size_t)codes : 1U << shape.slot_bits);
    Symmetries *symmetries = malloc(sizeof *symmetries + bytes);
    if (!symmetries)
        return NULL;
    *symmetries = shape;
    memset(symmetries->slots, NO_GUESS, bytes);
    const Symmetry identity = symmetry_identity();
    for (int guess = 0; guess < game->guess_count; guess++)
        symmetries->slots[slot_of_image(symmetries, &identity, guess, length)] = guess;
    find_kinds(symmetries);
    return symmetries;
}

static uint64_t unused_points(const Position *position) {
    const Game *game = position_game(position);
    uint64_t unused = UINT64_MAX >> (MAX_POINTS - end_of_points(game)) >> MAX_LENGTH;
    for (int i = 0; i < position->count && unused; i++) {
        const Code code = position_code(position, i);
        for (int place = 0; place < game->rules.length; place++)
            unused &= ~(UINT64_C(1) << min_int(code_symbol(code, place), RENAMED_SYMBOLS));
    }
    return unused << MAX_LENGTH;
}

static Shape shape_of(const Symmetries *symmetries, const Position *position, bool within_kinds) {
    const Game *game = symmetries->game;
    const bool reads_guesses = !within_kinds && !symmetries->all_keep_guesses;
    Shape shape = {.length = game->rules.length,
                   .position = position,
                   .sizes = {position->count, reads_guesses ? game->guess_count : 0},
                   .kinds = within_kinds ? symmetries->kind : NULL,
                   .weighted = game->weights,
                   .idle = within_kinds && !history_matters(game) ? unused_points(position) : 0};
    for (int point = 0; point < end_of_points(game); point++)
        if (point < game->rules.length || point >= MAX_LENGTH)
            shape.points[shape.point_count++] = point;
    return shape;
}

static Code code_of(const Shape *shape, int set, int index) {
    return set == SECRETS ? position_code(shape->position, index)
                          : position_game(shape->position)->guesses[index];
}

/* What tells a code from the others, but for its symbols: its set, and any weight. */
static uint64_t label_of(const Shape *shape, int set, int index) {
    if (set == GUESSES || !shape->weighted)
        return set;
    return scramble(1 + shape->position->table->weights[shape->position->rows[index]]);
}

static Fingerprint fingerprint_image(const Shape *shape, int set, const Symmetry *symmetry) {
    Fingerprint sum = set == SECRETS ? history_key(shape->position, symmetry) : (Fingerprint){0};
    for (int i = 0; i < shape->sizes[set]; i++) {
        Code image = symmetry_apply(symmetry, code_of(shape, set, i), shape->length);
        Fingerprint print = fingerprint_of(image);
        if (set == SECRETS && shape->weighted) {
            const uint64_t label = label_of(shape, set, i);
            print = (Fingerprint){scramble(print.low + label), scramble(print.high + label)};
        }
        sum = fingerprint_add(sum, print);
    }
    return sum;
}

static bool keeps_shape(const Shape *shape, const Symmetry *symmetry) {
    for (const int *point = shape->points;
         shape->kinds && point < shape->points + shape->point_count; point++)
        if (shape->kinds[symmetry->image[*point]] != shape->kinds[*point])
            return false;
    Symmetry identity = symmetry_identity();
    for (int set = SECRETS; set <= GUESSES; set++)
        if (!fingerprint_equal(fingerprint_image(shape, set, symmetry),
                               set == SECRETS && !shape->weighted && shape->sizes[set] > 1
                                   ? shape->position->key
                                   : fingerprint_image(shape, set, &identity)))
            return false;
    return true;
}

/* Half the work of `scramble`, and enough for sums of numbers that have been through that. */
static uint64_t stir(uint64_t bits) {
    return bits * (bits ^ bits >> 32);
}

/* For each place and symbol. The symbols that are never renamed all count as one more. */
typedef uint64_t PairColours[MAX_LENGTH][RENAMED_SYMBOLS + 1];

static inline void sum_colours(const Shape *shape, PairColours pairs, PairColours sums,
                               const int length) {
    for (int set = SECRETS; set <= GUESSES; set++)
        for (int i = 0; i < shape->sizes[set]; i++) {
            const Code code = code_of(shape, set, i);
            uint64_t colour = label_of(shape, set, i);
            for (int place = 0; place < length; place++)
                colour += pairs[place][min_int(code_symbol(code, place), RENAMED_SYMBOLS)];
            colour = stir(colour);
            for (int place = 0; place < length; place++)
                sums[place][min_int(code_symbol(code, place), RENAMED_SYMBOLS)] += colour;
        }
}

/* Colours each code by its points, then each point by its codes. */
static void recolour(const Shape *shape, Colours *colours) {
    const int length = shape->length;
    PairColours pairs;
    PairColours sums;
    const int symbols = shape->point_count - length;
    uint64_t *of_symbol = colours->of + MAX_LENGTH;
    uint64_t symbol_factors[RENAMED_SYMBOLS];
    for (int symbol = 0; symbol < symbols; symbol++)
        symbol_factors[symbol] = scramble(of_symbol[symbol] + GOLDEN_GAMMA);
    for (int place = 0; place < length; place++) {
        const uint64_t place_factor = scramble(colours->of[place] + GOLDEN_GAMMA);
        for (int symbol = 0; symbol < symbols; symbol++) {
            pairs[place][symbol] = place_factor * symbol_factors[symbol];
            sums[place][symbol] = 0;
        }
        pairs[place][RENAMED_SYMBOLS] = sums[place][RENAMED_SYMBOLS] = 0;
    }
    if (length == 4)
        sum_colours(shape, pairs, sums, 4);
    else
        sum_colours(shape, pairs, sums, length);
    for (int place = 0; place < length; place++)
        for (int symbol = 0; symbol < symbols; symbol++) {
            const uint64_t colour = stir(sums[place][symbol] + pairs[place][symbol]);
            colours->of[place] += colour;
            of_symbol[symbol] += colour;
        }
}

/* How many points of the same kind, place or symbol, come before this one by colour. */
static int rank_of(const Shape *shape, const Colours *colours, int at) {
    const bool is_place = at < shape->length;
    const uint64_t *rivals = colours->of + (is_place ? 0 : MAX_LENGTH);
    const int count = is_place ? shape->length : shape->point_count - shape->length;
    int rank = is_place ? 0 : shape->length;
    for (int other = 0; other < count; other++)
        rank += rivals[other] < colours->of[shape->points[at]];
    return rank;
}

/* Points of one colour share a rank. */
typedef struct {
    Colours colours;
    uint8_t rank[MAX_POINTS]; /* by index into the shape's points */
    uint64_t ranks_used;
} Colouring;

/* Recolours until that tells no more points apart. They start with this many colours. */
static void refine(const Shape *shape, Colouring *colouring, int colours) {
    int before = 0;
    int after = colours;
    do {
        recolour(shape, &colouring->colours);
        --*shape->rounds_left;
        colouring->ranks_used = 0;
        for (int at = 0; at < shape->point_count; at++) {
            colouring->rank[at] = (uint8_t)rank_of(shape, &colouring->colours, at);
            colouring->ranks_used |= UINT64_C(1) << colouring->rank[at];
        }
        before = after;
        after = __builtin_popcountll(colouring->ranks_used);
    } while (after > before && after < shape->point_count);
}

/* Idle symbols of one kind can be exchanged at will, so they are told apart from the start, which
 * saves a round or more for each. */
static Colouring first_colouring(const Shape *shape) {
    Colouring colouring = {0};
    uint8_t idle_of_kind[MAX_POINTS] = {0};
    for (int at = 0; at < shape->point_count; at++) {
        const int point = shape->points[at];
        const int kind = shape->kinds ? shape->kinds[point] : 0;
        colouring.colours.of[point] =
            (point < MAX_LENGTH) + (kind % MAX_LENGTH || kind > MAX_LENGTH ? scramble(kind) : 0) +
            (shape->idle >> point & 1 ? ++idle_of_kind[kind] : 0);
    }
    refine(shape, &colouring, 0);
    return colouring;
}

static Colouring single_out(const Shape *shape, const Colouring *colouring, int at) {
    Colouring marked = *colouring;
    marked.colours.of[shape->points[at]]++;
    refine(shape, &marked, __builtin_popcountll(marked.ranks_used) + 1);
    return marked;
}

/* The first point of the lowest colour that several share, or -1. */
static int first_shared(const Shape *shape, const Colouring *colouring) {
    if (__builtin_popcountll(colouring->ranks_used) == shape->point_count)
        return -1;
    const int rank = __builtin_ctzll(~colouring->ranks_used) - 1;
    return (int)((const uint8_t *)memchr(colouring->rank, rank, MAX_POINTS) - colouring->rank);
}

/* Puts the points in order of colour, and those of one colour in their own order. */
static void order_points(const Shape *shape, const Colouring *colouring, int *order) {
    uint8_t taken[MAX_POINTS] = {0};
    for (int at = 0; at < shape->point_count; at++)
        order[colouring->rank[at] + taken[colouring->rank[at]]++] = shape->points[at];
}

static Symmetry matching(const Shape *shape, const int *from, const int *to) {
    Symmetry symmetry = symmetry_identity();
    for (int at = 0; at < shape->point_count; at++)
        symmetry.image[from[at]] = (uint8_t)to[at];
    return symmetry;
}

static uint64_t palette(const Shape *shape, const Colouring *colouring) {
    uint64_t sum = colouring->ranks_used;
    for (int at = 0; at < shape->point_count; at++)
        sum += scramble(colouring->colours.of[shape->points[at]]);
    return sum;
}

/* Looks for a symmetry that takes each point to one with its colour in `to`. */
static bool find_symmetry(const Shape *shape, const Colouring *from, const Colouring *to,
                          Symmetry *found) {
    if (palette(shape, from) != palette(shape, to))
        return false;
    int sources[MAX_POINTS] = {0};
    int targets[MAX_POINTS] = {0};
    order_points(shape, from, sources);
    order_points(shape, to, targets);
    *found = matching(shape, sources, targets);
    if (keeps_shape(shape, found))
        return true;
    int at = first_shared(shape, from);
    if (at < 0)
        return false;
    Colouring source = single_out(shape, from, at);
    for (int other = 0; *shape->rounds_left > 0 && other < shape->point_count; other++)
        if (to->rank[other] == from->rank[at]) {
            Colouring target = single_out(shape, to, other);
            if (find_symmetry(shape, &source, &target, found))
                return true;
        }
    return false;
}

static bool in_one_orbit(const Group *group, int point, int other) {
    uint64_t orbit = UINT64_C(1) << point;
    for (uint64_t fresh = orbit; fresh;) {
        int from = __builtin_ctzll(fresh);
        fresh &= fresh - 1;
        for (int i = 0; i < group->count; i++) {
            uint64_t image = UINT64_C(1) << group->generators[i].image[from];
            fresh |= image & ~orbit;
            orbit |= image;
        }
    }
    return orbit >> other & 1;
}

/* The symmetries that fix one point, and one for each other place that it can go, generate all. */
static void add_generators(const Shape *shape, const Colouring *colouring, Group *group) {
    int at = first_shared(shape, colouring);
    if (at < 0 || *shape->rounds_left <= 0)
        return;
    Colouring fixed = single_out(shape, colouring, at);
    add_generators(shape, &fixed, group);
    for (int other = at + 1; *shape->rounds_left > 0 && other < shape->point_count; other++) {
        if (colouring->rank[other] != colouring->rank[at] ||
            in_one_orbit(group, shape->points[at], shape->points[other]))
            continue;
        Colouring moved = single_out(shape, colouring, other);
        Symmetry found;
        if (find_symmetry(shape, &fixed, &moved, &found))
            group->generators[group->count++] = found;
    }
}

static void add_exchanges_of_idle(const Shape *shape, Group *group) {
    uint8_t last_of_kind[MAX_POINTS] = {0};
    for (uint64_t idle = shape->idle; idle; idle &= idle - 1) {
        const int point = __builtin_ctzll(idle);
        uint8_t *last = &last_of_kind[shape->kinds[point]];
        if (*last)
            group->generators[group->count++] = exchange_of(*last, point);
        *last = (uint8_t)point;
    }
}

/* Some lists colour alike without being alike, and trying them all takes exponential time. A bound
 * on steps, unlike one on time, gives the same group on every machine. */
void position_group(const Symmetries *symmetries, const Position *position, int rounds,
                    Group *group) {
    enum { MOST_STEPS = 1 << 25, STEPS_PER_ROUND = 1024 };
    Shape shape = shape_of(symmetries, position, rounds != ALL_SYMMETRIES);
    const int codes = shape.sizes[SECRETS] + shape.sizes[GUESSES];
    const int affordable = MOST_STEPS / (STEPS_PER_ROUND + codes);
    int rounds_left = rounds == ALL_SYMMETRIES ? affordable : min_int(rounds, affordable);
    shape.rounds_left = &rounds_left;
    Colouring colouring = first_colouring(&shape);
    group->count = 0;
    add_exchanges_of_idle(&shape, group);
    add_generators(&shape, &colouring, group);
}

/* Takes the points, in order of colour, each to the lowest of its kind that is left. */
static Symmetry sorting_of(const Shape *shape, const Colouring *colouring) {
    int order[MAX_POINTS] = {0};
    order_points(shape, colouring, order);
    Symmetry sorting = symmetry_identity();
    uint64_t taken = 0;
    for (int at = 0; at < shape->point_count; at++) {
        const int kind = shape->kinds[order[at]];
        int target = kind;
        while (taken >> target & 1 || shape->kinds[target] != kind)
            target++;
        taken |= UINT64_C(1) << target;
        sorting.image[order[at]] = (uint8_t)target;
    }
    return sorting;
}

Fingerprint position_canonical(const Symmetries *symmetries, const Position *position,
                               Symmetry *way) {
    Shape shape = shape_of(symmetries, position, true);
    int rounds_left = INT_MAX;
    shape.rounds_left = &rounds_left;
    shape.weighted = false;
    Colouring colouring = first_colouring(&shape);
    for (int at; (at = first_shared(&shape, &colouring)) >= 0;)
        colouring = single_out(&shape, &colouring, at);
    *way = sorting_of(&shape, &colouring);
    return fingerprint_image(&shape, SECRETS, way);
}
