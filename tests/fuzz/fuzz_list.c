/* Any bytes are either a sound list, which reads the same once written plainly, or an error that
 * names the file. As weights, they are either sound or such an error. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/system/array.h"
#include "files/lists/list_read.h"
#include "files/lists/weights_read.h"
#include "support.h"

static void require_same_again(const CodeList *list, const Alphabet *alphabet) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    REQUIRE(stream);
    fputs("row,secret\n", stream);
    for (int i = 0; i < list->count; i++)
        fprintf(stream, "%d,%s\n", i, code_name(alphabet, list->codes[i], list->length).text);
    fclose(stream);
    List again = {.path = fuzz_file((uint8_t *)text, size), .options.letters_expected = true};
    Alphabet same = *alphabet;
    hb_error error;
    REQUIRE(lists_read(&again, &(List){0}, &same, false, &error) == HB_OK);
    REQUIRE(again.codes.count == list->count && again.codes.length == list->length);
    REQUIRE(memcmp(again.codes.codes, list->codes, list->count * sizeof(Code)) == 0);
    free(again.codes.codes);
    free(text);
}

static void read_as_weights(const List *list, const Alphabet *alphabet) {
    const GameSpec spec = {.secret_list = &list->codes,
                           .pool = "secrets",
                           .alphabet = alphabet->count ? alphabet : NULL};
    Game *game = NULL;
    hb_error error = {{0}};
    REQUIRE(game_create(&spec, &game, &error) == HB_OK);
    if (weights_read(list->path, &list->options, game, NULL, NULL, &error))
        REQUIRE(!game->weights && strstr(error.message, list->path));
    else
        REQUIRE(game_total_weight(game) > 0 && game_total_weight(game) <= MAX_TOTAL_WEIGHT);
    game_free(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Alphabet colours;
    hb_error error = {{0}};
    REQUIRE(alphabet_parse("red,green,grey,0", &colours, &error) == HB_OK);
    const ListOptions choices[] = {
        {0},
        {.length = DEFAULT_LENGTH, .weighted = true, .column = "born", .secondary = true},
        {.skip_unfit = true, .no_header = true, .date_order = 1 + YMD},
        {.alphabet = &colours}};
    for (const ListOptions *options = choices; options < choices + COUNT_OF(choices); options++) {
        List list = {.path = fuzz_file(data, size), .options = *options};
        Alphabet alphabet = options->alphabet ? colours : PLAIN_ALPHABET;
        if (lists_read(&list, &(List){0}, &alphabet, true, &error)) {
            REQUIRE(strstr(error.message, list.path));
        } else {
            REQUIRE(list.codes.count > 0);
            REQUIRE(!options->length || list.codes.length == options->length);
            read_as_weights(&list, &alphabet);
            require_same_again(&list.codes, &alphabet);
        }
        free(list.codes.codes);
    }
    return 0;
}
