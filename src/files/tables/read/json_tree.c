#include "files/tables/read/json_tree.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "engine/game/name.h"
#include "files/tables/export.h"
#include "files/tables/read/own_game.h"
#include "files/tables/read/table_rows.h"

typedef struct {
    const CsvReader *csv;
    Table *table;
    Play path; /* its steps lead to the position in hand */
} Walk;

bool is_json_object(const CsvReader *csv) {
    const char *wanted = "{\"";
    for (size_t at = csv->position; at < csv->size && *wanted; at++)
        if (!strchr(" \t\r\n", csv->text[at]) && csv->text[at] != *wanted++)
            return false;
    return !*wanted;
}

static const char *text_member(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* The first code gives the length, where the name of the game does not. */
static hb_status read_member_code(const Walk *walk, const json_t *node, const char *key,
                                  Code *code) {
    Table *table = walk->table;
    WrittenCode written = {.alphabet = &table->game.alphabet};
    if (code_scan(written.alphabet, text_member(node, key), &written.code, &written.length,
                  walk->csv->error))
        return HB_ERROR;
    table->length = table->policy->rules.length = table->length ? table->length : written.length;
    *code = written.code;
    return written_code_check(written, table->length, walk->csv->error);
}

static hb_status add_leaf(const Walk *walk, const json_t *node) {
    const json_t *weight = json_object_get(node, "weight");
    const bool weighted = game_name_is_weighted(&walk->table->game);
    const Total value = weighted ? json_integer_value(weight) : 1;
    Play *play = NULL;
    if (weighted && (!json_is_integer(weight) || value < 0 || value > MAX_TOTAL_WEIGHT))
        return FAIL(walk->csv->error, "the weight is not a whole number from 0 to 2^48");
    if (table_add_play(walk->table, walk->csv, value, &play) ||
        read_member_code(walk, node, "secret", &play->secret))
        return HB_ERROR;
    play->line = 0; /* the reader has none in hand */
    for (int step = 0; step < walk->path.depth; step++)
        if (!play_append(play, walk->path.steps[step]))
            return OUT_OF_MEMORY(walk->csv->error);
    return HB_OK;
}

/* Jansson limits how deep this goes. After a failure, the path leads to it. */
static hb_status add_position(Walk *walk, const json_t *node) {
    hb_error *error = walk->csv->error;
    json_t *replies = json_object_get(node, "replies");
    Step step;
    if (json_object_get(node, "secret"))
        return add_leaf(walk, node);
    if (json_object_get(node, "secrets"))
        return FAIL(error, "the tree is cut off: export it without --depth");
    if (!json_object_size(replies))
        return FAIL(error, "a position needs a secret, or a guess and its replies");
    if (read_member_code(walk, node, "guess", &step.guess))
        return HB_ERROR;
    for (void *at = json_object_iter(replies); at; at = json_object_iter_next(replies, at)) {
        if (reply_parse(json_object_iter_key(at), walk->table->policy->rules, &step.reply, error))
            return HB_ERROR;
        if (!play_append(&walk->path, step))
            return OUT_OF_MEMORY(error);
        if (add_position(walk, json_object_iter_value(at)))
            return HB_ERROR;
        walk->path.depth--;
    }
    return HB_OK;
}

/* JSON has no lines to speak of, so the last query tells where a fault is. */
static hb_status read_tree(const CsvReader *csv, const json_t *tree, Table *table) {
    Walk walk = {csv, table, {0}};
    const hb_status status = add_position(&walk, tree);
    if (status && walk.path.depth) {
        const hb_error cause = *csv->error;
        const Step *last = &walk.path.steps[walk.path.depth - 1];
        error_describe(csv->error, "after query %d, %s=%s: %s", walk.path.depth,
                       code_name(&table->game.alphabet, last->guess, table->length).text,
                       reply_text(last->reply, table->policy->rules).text, cause.message);
    }
    free(walk.path.steps);
    return status || table->weight ? status : FAIL(csv->error, "the weights sum to 0");
}

static hb_status read_symbols(const json_t *symbols, Alphabet *alphabet, hb_error *error) {
    AlphabetText names = {""};
    size_t used = 0;
    for (size_t i = 0; i < json_array_size(symbols) && used < sizeof names.text; i++) {
        const char *name = json_string_value(json_array_get(symbols, i));
        used += snprintf(names.text + used, sizeof names.text - used, "%s%s", i ? "," : "",
                         name ? name : "");
    }
    if (!used || used >= sizeof names.text)
        return FAIL(error, "the names of its symbols are missing, or too long");
    return alphabet_restore(names.text, alphabet, error);
}

/* The JSON names the symbols even where a table has no alphabet, because its game implies them. */
static void forget_plain_names(const GameSpec *spec, Table *table) {
    const int count = table->game.alphabet.count;
    const int implied = spec->preset                        ? count
                        : policy_has_letters(table->policy) ? PLAIN_SYMBOLS
                                                            : DIGITS;
    if (count != implied || count > PLAIN_SYMBOLS)
        return;
    const Alphabet plain = alphabet_of_size(count);
    if (alphabet_equal(&table->game.alphabet, &plain))
        table->game.alphabet = table->policy->game.alphabet = PLAIN_ALPHABET;
}

static hb_status read_root(const CsvReader *csv, const json_t *root, Table *table) {
    hb_error *error = csv->error;
    GameName *name = &table->game;
    if (strcmp(text_member(root, "format"), EXPORT_JSON_FORMAT) != 0)
        return FAIL(error, "this JSON is no tree from 'hitblow export': write it as a game a line");
    if (json_number_value(json_object_get(root, "version")) != EXPORT_JSON_VERSION)
        return FAIL(error, "this hitblow reads only version %d of its JSON", EXPORT_JSON_VERSION);
    if (table_name_game(text_member(root, "game"), text_member(root, "guesses"),
                        text_member(root, "goal"), name, error) ||
        read_symbols(json_object_get(root, "symbols"), &name->alphabet, error))
        return HB_ERROR;
    GameSpec spec;
    game_spec_from_name(name, &spec);
    const Rules rules = {spec.preset && !spec.length ? DEFAULT_LENGTH : spec.length,
                         game_name_replies(name)};
    if (table_start_policy(table, text_member(root, "strategy"), rules, error) ||
        read_tree(csv, json_object_get(root, "tree"), table))
        return HB_ERROR;
    forget_plain_names(&spec, table);
    return HB_OK;
}

hb_status json_tree_read(CsvReader *csv, Table *table) {
    json_error_t fault;
    json_t *root = json_loadb(csv->text + csv->position, csv->size - csv->position,
                              JSON_REJECT_DUPLICATES, &fault);
    if (!root)
        return FAIL_AT(csv, fault.line, "not valid JSON: %s", fault.text);
    const hb_status status = read_root(csv, root, table);
    json_decref(root);
    if (!status)
        return HB_OK;
    const hb_error cause = *csv->error;
    return FAIL(csv->error, "%s: %s", csv->path, cause.message);
}
