/* A point is a symbol in a place. Points get colours that a renaming keeps, until each has its own,
 * and are then named in the order of their colours. Any naming gives a true image of the position,
 * so the colours decide only how often two images meet. */
#include "engine/position/place_symmetry.h"

enum { MOST_POINTS = 128 };

bool places_rename_apart(const Game *game) {
    double codes = 1;
    for (int place = 0; place < game->rules.length; place++)
        codes *= game->symbols;
    return game->rules.replies == REPLIES_HITS && game->restriction == UNRESTRICTED &&
           codes == game->guess_count && game->rules.length * game->symbols <= MOST_POINTS;
}

typedef struct {
    const Position *position;
    int length;
    int symbols;
    int used[MOST_POINTS]; /* the points that some secret has, by rising colour */
    int used_count;
    uint64_t colours[MOST_POINTS];
} Points;

static int point_of(const Points *points, Code code, int place) {
    return place * points->symbols + code_symbol(code, place);
}

/* Colours each secret by its points, then each point by its secrets and by its place's points. */
static void recolour(Points *points) {
    uint64_t sums[MOST_POINTS] = {0};
    uint64_t of_place[MAX_LENGTH] = {0};
    for (int member = 0; member < points->position->count; member++) {
        const Code secret = position_code(points->position, member);
        uint64_t colour = 0;
        for (int place = 0; place < points->length; place++)
            colour += points->colours[point_of(points, secret, place)];
        colour = scramble(colour + GOLDEN_GAMMA);
        for (int place = 0; place < points->length; place++)
            sums[point_of(points, secret, place)] += colour;
    }
    const int *end = points->used + points->used_count;
    for (const int *point = points->used; point < end; point++)
        of_place[*point / points->symbols] += sums[*point] =
            scramble(sums[*point] + points->colours[*point]);
    for (const int *point = points->used; point < end; point++)
        points->colours[*point] = scramble(sums[*point] + 3 * of_place[*point / points->symbols]);
}

/* Returns the number of colours. `shared` gets the first point whose colour is not its own. */
static int sort_by_colour(Points *points, int *shared) {
    int *used = points->used;
    for (int i = 1; i < points->used_count; i++) {
        const int moving = used[i];
        int at = i;
        for (; at > 0 && points->colours[used[at - 1]] > points->colours[moving]; at--)
            used[at] = used[at - 1];
        used[at] = moving;
    }
    int colours = points->used_count;
    for (int at = points->used_count - 1; at > 0; at--)
        if (points->colours[used[at - 1]] == points->colours[used[at]]) {
            *shared = used[at - 1];
            colours--;
        }
    return colours;
}

/* Where recolouring tells no more points apart, one of those that are alike is singled out. */
static void give_each_its_own_colour(Points *points) {
    for (int round = 0, before = 0; round < 2 * points->used_count; round++) {
        int shared = 0;
        recolour(points);
        const int colours = sort_by_colour(points, &shared);
        if (colours == points->used_count)
            return;
        points->colours[shared] += colours <= before;
        before = colours + (colours <= before);
    }
}

Fingerprint position_canonical_by_places(const Position *position) {
    const Game *game = position_game(position);
    Points points = {position, game->rules.length, .symbols = game->symbols};
    bool seen[MOST_POINTS] = {0};
    for (int member = 0; member < position->count; member++)
        for (int place = 0; place < points.length; place++)
            seen[point_of(&points, position_code(position, member), place)] = true;
    for (int point = 0; point < points.length * points.symbols; point++)
        if (seen[point])
            points.used[points.used_count++] = point;
    give_each_its_own_colour(&points);

    Code images[MOST_POINTS] = {0};
    int new_place[MAX_LENGTH] = {0};
    int named[MAX_LENGTH] = {0}; /* symbols, by place */
    for (int at = 0, places = 0; at < points.used_count; at++) {
        const int place = points.used[at] / points.symbols;
        new_place[place] = named[place] ? new_place[place] : places++;
        images[points.used[at]] = code_with(named[place]++, new_place[place]);
    }
    Fingerprint key = {0};
    for (int member = 0; member < position->count; member++) {
        Code image = 0;
        for (int place = 0; place < points.length; place++)
            image |= images[point_of(&points, position_code(position, member), place)];
        key = fingerprint_add(key, fingerprint_of(image));
    }
    return key;
}
