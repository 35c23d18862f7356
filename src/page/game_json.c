#include "page/game_json.h"

#include <stdlib.h>

#include "engine/advice/plan.h"
#include "engine/advice/referee/secrets_left.h"
#include "engine/game/date.h"
#include "page/wire.h"

bool packed_open(Packed *packed) {
    *packed = (Packed){0};
    packed->stream = open_memstream(&packed->text, &packed->size);
    return packed->stream;
}

json_t *packed_close(Packed *packed) {
    const bool failed = ferror(packed->stream);
    json_t *string = fclose(packed->stream) || failed ? NULL : json_string(packed->text);
    free(packed->text);
    return string;
}

static json_t *alphabet_json(const Game *game) {
    const Alphabet *alphabet = &game->name.alphabet;
    json_t *symbols = json_array();
    for (int symbol = 0; symbol < game->symbols; symbol++) {
        json_t *named = json_pack("{so}", "name", json_of_text(symbol_name(alphabet, symbol)));
        const int colour = symbol_colour(alphabet, symbol);
        if (colour != NO_COLOUR)
            named = json_with_member(named, "colour", json_sprintf("#%06x", colour));
        symbols = json_with_item(symbols, named);
    }
    return symbols;
}

static json_t *weights_json(const Game *game) {
    json_t *weights = json_array();
    for (int i = 0; game->weights && i < game->secret_count; i++)
        weights = json_with_item(weights, json_integer(game->weights[i]));
    return weights;
}

/* Closes the string, and parses it as JSON. */
static json_t *packed_parse(Packed *packed) {
    json_t *text = packed_close(packed);
    json_t *json = json_loads(json_string_value(text), 0, NULL);
    json_decref(text);
    return json;
}

static json_t *pad_json(Rules rules) {
    Packed packed;
    if (!packed_open(&packed))
        return NULL;
    wire_write_replies(packed.stream, rules);
    return packed_parse(&packed);
}

static json_t *list_json(const Code *codes, int count, int length) {
    Packed packed;
    if (!packed_open(&packed))
        return NULL;
    wire_write_codes(packed.stream, (Codes){codes, count}, length);
    return packed_close(&packed);
}

json_t *likeliest_first_json(const Game *game) {
    SecretsLeft all = {.codes = malloc(game->secret_count * sizeof(Code))};
    if (!all.codes)
        return NULL;
    secrets_left_find(game, NULL, 0, NO_CODE, &all);
    json_t *json = list_json(all.codes, all.count, game->rules.length);
    free(all.codes);
    return json;
}

/* Where the secrets and the guesses come from. */
static json_t *with_sources(json_t *json, const GameName *name, const Game *game, bool lists) {
    const int length = game->rules.length;
    GameSpec spec;
    game_spec_from_name(name, &spec);
    if (spec.preset)
        json = json_with_member(json, "preset", json_string(spec.preset));
    else if (lists)
        json = json_with_member(json, "secretList",
                                list_json(game->secrets, game->secret_count, length));
    if (spec.pool)
        json = json_with_member(json, "pool", json_string(spec.pool));
    else if (lists)
        json = json_with_member(json, "guessList",
                                list_json(game->guesses, game->guess_count, length));
    const char *restriction = spec.hard ? "hard" : spec.consistent ? "consistent" : "";
    return json_with_member(json, "restriction", json_string(restriction));
}

json_t *game_json(const GameName *name, const Game *game, bool playable) {
    json_t *json = json_pack("{ss ss}", "name", name->secrets, "guesses", name->guesses);
    json = json_with_member(json, "goal", json_string(goal_name(game->goal)));
    json = json_with_member(json, "replies", json_string(replies_name(game->rules.replies)));
    json = json_with_member(json, "length", json_integer(game->rules.length));
    json = json_with_member(json, "symbols", json_integer(game->symbols));
    json = json_with_member(json, "secrets", json_integer(game->secret_count));
    json =
        json_with_member(json, "dates", json_string(game->dates ? date_pattern(game->dates) : ""));
    json = json_with_member(json, "noLeadingZero", json_boolean(game->no_leading_zero));
    json =
        json_with_member(json, "separator", json_string(game->name.alphabet.long_names ? "-" : ""));
    json = json_with_member(json, "alphabet", alphabet_json(game));
    json = json_with_member(json, "weights", weights_json(game));
    json = json_with_member(json, "pad", pad_json(game->rules));
    return with_sources(json, name, game, playable);
}

json_t *moves_json(const Policy *policy) {
    CodeList moves;
    hb_error out_of_memory;
    if (policy_moves(policy, &moves, &out_of_memory))
        return NULL;
    json_t *json = list_json(moves.codes, moves.count, moves.length);
    free(moves.codes);
    return json;
}
