#include "analysis/serve.h"

#include <stdlib.h>

#include "analysis/question.h"

/* A copy of rank 0's run, which has no checkpoint and no clock of its own. */
typedef struct {
    Game game;
    Code secrets[MAX_CODES];
    Code guesses[MAX_CODES];
    Total weights[MAX_CODES];
    Code firsts[MAX_CODES];
    Run *run;
} Server;

static hb_status work_on(Server *server, Order *order, hb_error *error) {
    OpeningsRequest *openings = &order->question.openings;
    order->game.secrets = server->secrets;
    order->game.guesses = server->guesses;
    order->game.weights = order->game.weights ? server->weights : NULL;
    openings->firsts = openings->firsts ? server->firsts : NULL;
    if (!(order->facts.items = calloc(order->facts.count + 1, sizeof(Fact))))
        return OUT_OF_MEMORY(error);
    order_arrays(order);
    server->game = order->game;
    const RunOptions options = {.threads = order->threads, .memory = order->memory};
    hb_status status = server->run ? HB_OK : run_open(&server->game, &options, &server->run, error);
    if (!status && !(status = question_prepare(server->run, error)))
        search_hear(server->run->search, order->facts);
    free(order->facts.items);
    Answer answer = {0};
    if (!status)
        status = question_answer(server->run, &order->question, (Stop){0}, &answer, error);
    policy_free(answer.policy);
    openings_clear(&answer.openings);
    return status == HB_ERROR ? status : HB_OK;
}

hb_status ranks_serve(hb_error *error) {
    Server *server = calloc(1, sizeof *server);
    hb_status status = server ? HB_OK : OUT_OF_MEMORY(error);
    for (Order order = {0}; !status && order.question.kind != DISMISS;) {
        ranks_broadcast(&order, sizeof order);
        if (order.question.kind == CLOSE_RUN || order.question.kind == DISMISS) {
            status = run_close(server->run, error);
            server->run = NULL;
        } else {
            status = work_on(server, &order, error);
        }
    }
    free(server);
    return status;
}

void ranks_dismiss(void) {
    order_send((Order){.question.kind = DISMISS});
}
