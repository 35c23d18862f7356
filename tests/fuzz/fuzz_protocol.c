/* Gives the input to all three readers of lines: the solver as the judge's words, the judge as a
 * program's, and the dialogue as a person's. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "../unit/support/heuristics.h"
#include "contest/judge/judge.h"
#include "contest/player.h"
#include "dialogue/table_guide.h"
#include "support.h"

typedef struct {
    Game *birthday;
    Game *pair; /* two secrets, so that a short input can win the cases */
    Game *bulls_cows;
    const Move *moves; /* for the birthday game */
    FILE *nowhere;
} Fixture;

static Game *create(const GameSpec *spec) {
    Game *game = NULL;
    hb_error error;
    REQUIRE(game_create(spec, &game, &error) == HB_OK);
    return game;
}

static void prepare(Fixture *fixture) {
    fixture->birthday = create(&(GameSpec){0});
    fixture->pair =
        create(&(GameSpec){.preset = "mastermind", .length = 1, .symbols = 2, .goal = "identify"});
    fixture->bulls_cows =
        create(&(GameSpec){.preset = "bulls-cows", .symbols = 5, .pool = "possible"});
    Policy *policy = NULL;
    hb_error error;
    REQUIRE(play_heuristic(fixture->birthday, ENTROPY, NO_CODE, 1, &(Stop){0}, &policy, &error) ==
            HB_OK);
    fixture->moves = moves_create(policy);
    fixture->nowhere = fopen("/dev/null", "w");
    REQUIRE(fixture->moves && fixture->nowhere);
    policy_free(policy);
}

/* No byte of the input may reach a terminal as a command. */
static void require_plain(const char *text) {
    REQUIRE(*text);
    for (; *text; text++)
        REQUIRE((*text >= ' ' && *text <= '~') || *text == '\n');
}

static void feed_solver(const Fixture *fixture, const Protocol *protocol, FILE *input) {
    hb_error error = {{0}};
    const Player player = {protocol, fixture->birthday, fixture->moves};
    rewind(input);
    hb_status status = player_play(&player, input, fixture->nowhere, &error);
    REQUIRE(status == HB_OK || status == HB_ERROR);
    if (status)
        require_plain(error.message);
}

static hb_status advise_and_check(void *guide, const Situation *situation, bool afresh,
                                  Proposal *proposal, hb_error *error) {
    hb_status status = table_advise(guide, situation, afresh, proposal, error);
    const Rules rules = ((const MoveTable *)guide)->game->rules;
    bool tells = false;
    for (int i = 1; i < situation->secret_count; i++)
        tells |= score(proposal->guess, situation->secrets[i], rules) !=
                 score(proposal->guess, situation->secrets[0], rules);
    REQUIRE(status == HB_OK && tells && proposal->most_queries > 0);
    return status;
}

static void feed_dialogue(const Fixture *fixture, FILE *input) {
    char *said = NULL;
    size_t size = 0;
    MoveTable table = {fixture->birthday, fixture->moves, .proven = true};
    Dialogue dialogue = {.guide = &(Guide){fixture->birthday, &table, .advise = advise_and_check},
                         .own_guesses = true,
                         .console = {.input = input, .out = open_memstream(&said, &size)}};
    REQUIRE(dialogue.console.out);
    hb_error error = {{0}};
    if (dialogue_hold(&dialogue, &error))
        require_plain(error.message);
    fclose(dialogue.console.out);
    require_plain(said);
    free(said);
}

static void feed_judge(const Fixture *fixture, const Game *game, FILE *input) {
    Protocol protocol = *protocol_for_goal(game->goal);
    protocol.cases = protocol.cases > 3 ? 3 : protocol.cases;
    JudgeOptions options = {.problem = {&protocol, protocol.max_queries, .spaces_allowed = true},
                            .timeout = 600,
                            .name = "fuzz",
                            .from = fileno(input),
                            .to = fileno(fixture->nowhere)};
    REQUIRE(lseek(options.from, 0, SEEK_SET) == 0);
    Judgement judgement;
    hb_error error;
    REQUIRE(judge(game, &options, &judgement, &error) == HB_OK);
    const Case *decisive = &judgement.decisive;
    REQUIRE(decisive->verdict != TIME_LIMIT && decisive->play.depth <= protocol.max_queries);
    if (decisive->verdict == ACCEPTED)
        REQUIRE(decisive->number == protocol.cases);
    else
        require_plain(decisive->reason.message);
    judgement_write_dialogue(&judgement, &protocol, fixture->nowhere);
    judgement_clear(&judgement);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Fixture fixture;
    if (!fixture.birthday)
        prepare(&fixture);
    FILE *input = fopen(fuzz_file(data, size), "r");
    REQUIRE(input);
    feed_solver(&fixture, &YUKICODER, input);
    feed_solver(&fixture, &CODEFORCES, input);
    rewind(input);
    feed_dialogue(&fixture, input);
    feed_judge(&fixture, fixture.birthday, input);
    feed_judge(&fixture, fixture.pair, input);
    feed_judge(&fixture, fixture.bulls_cows, input);
    fclose(input);
    return 0;
}
