#include "files/run/ranks/orders.h"

#include <stdlib.h>

#include "files/run/monitor.h"

/* All ranks run the same build, so a struct is sent as its bytes. The arrays that it points to
 * are sent after it. */
typedef struct {
    bool dismissed;
    bool diverted;
    Question question;
    bool with_game;
    Game game;
    int threads;
    size_t memory;
    Facts facts;
} Order;

/* Sends an array, or on another rank returns a copy of it from malloc. NULL stays NULL. */
static void *pass_array(const void *items, size_t count, size_t size) {
    void *copy = items && ranks_self() ? malloc(count * size + 1) : (void *)items;
    if (items && !copy)
        ranks_abort(HB_ERROR);
    if (items)
        ranks_broadcast(copy, count * size);
    return copy;
}

static void pass_order(Order *order) {
    Question *question = &order->question;
    OpeningsRequest *openings = &question->openings;
    Game *game = &order->game;
    ranks_broadcast(order, sizeof *order);
    question->after.items = pass_array(question->after.items, question->after.count, sizeof(Step));
    question->then.items = pass_array(question->then.items, question->then.count, sizeof(Code));
    openings->forced.items =
        pass_array(openings->forced.items, openings->forced.count, sizeof(Code));
    openings->firsts = pass_array(openings->firsts, openings->first_count, sizeof(Code));
    game->secrets = pass_array(game->secrets, game->secret_count, sizeof(Code));
    game->guesses = pass_array(game->guesses, game->guess_count, sizeof(Code));
    game->weights = pass_array(game->weights, game->secret_count, sizeof(Total));
    order->facts.items = pass_array(order->facts.items, order->facts.count, sizeof(Fact));
}

void order_question(const Question *question, const Game *game, const AnalyserOptions *options,
                    Facts facts) {
    Order order = {.question = *question,
                   .with_game = game,
                   .threads = options->threads,
                   .memory = options->memory,
                   .facts = facts};
    if (game)
        order.game = *game;
    pass_order(&order);
}

void ranks_dismiss(void) {
    if (ranks_count() > 1)
        pass_order(&(Order){.dismissed = true});
}

void ranks_divert(void) {
    pass_order(&(Order){.diverted = true});
}

/* A copy of the analyser of rank 0, with no checkpoint and no clock of its own. */
typedef struct {
    Game game;
    Host host;
    Analyser *analyser;
    Facts facts; /* that came with the question in hand */
} Server;

static hb_status attend(void *context, Search *search, const Question *question, Work work,
                        hb_error *error) {
    (void)question;
    search_hear(search, ((const Server *)context)->facts);
    return monitor_work(search, NULL, true, work, error);
}

static void forget_game(Server *server) {
    analyser_free(server->analyser);
    server->analyser = NULL;
    free(server->game.secrets);
    free(server->game.guesses);
    free(server->game.weights);
}

static hb_status obey(Server *server, const Order *order, hb_error *error) {
    const AnalyserOptions options = {.threads = order->threads,
                                     .memory = order->memory,
                                     .kernel = getenv(KERNEL_VARIABLE),
                                     .host = &server->host};
    hb_status status = HB_OK;
    if (order->with_game) {
        forget_game(server);
        server->game = order->game;
        status = analyser_create(&server->game, &options, &server->analyser, error);
    }
    server->facts = order->facts;
    status = status ? status : analyser_join(server->analyser, &order->question, error);
    free(order->facts.items);
    free((void *)order->question.after.items);
    free((void *)order->question.then.items);
    free((void *)order->question.openings.forced.items);
    free((void *)order->question.openings.firsts);
    return status;
}

hb_status ranks_serve(void (*diversion)(void), hb_error *error) {
    Server server = {.host = {&server, ranks_self(), ranks_count() - 1, .attend = attend}};
    hb_status status = HB_OK;
    for (Order order = {0}; !status && (pass_order(&order), !order.dismissed);)
        if (order.diverted)
            diversion();
        else
            status = obey(&server, &order, error);
    forget_game(&server);
    return status;
}
