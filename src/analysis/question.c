#include "analysis/question.h"

#include <stdlib.h>

#include "analysis/openings/sweep.h"
#include "analysis/ranks/ranks.h"

hb_status question_prepare(Run *run, hb_error *error) {
    if (run->search)
        return HB_OK;
    const SearchOptions options = {.threads = run->options.threads,
                                   .memory = run->options.memory,
                                   .kernel = getenv("HITBLOW_KERNEL"),
                                   .tuning = run->options.tuning,
                                   .rank = ranks_self(),
                                   .other_ranks = ranks_count() - 1,
                                   .collected = run->journal || ranks_count() > 1};
    hb_status status = search_create(run->game, &options, &run->options.stop, &run->search, error);
    if (!status && run->journal)
        status = journal_read(run->journal, &run->resumed, error);
    run->resumed_count = run->resumed.count;
    if (!status)
        search_hear(run->search, run->resumed);
    return status;
}

Errands question_errands(const Run *run, const char *stage, Stop stop) {
    return (Errands){.stop = stop,
                     .journal = run->journal,
                     .standing.stage = stage,
                     .progress = run->options.progress,
                     .progress_context = run->options.progress_context};
}

static Errands errands_for(const Run *run, const Question *question, Stop stop) {
    if (question->kind == ASK_OPENINGS)
        return question_errands(run, "valuing openings", stop);
    const Query *query = &question->query;
    Errands errands = question_errands(run, NULL, stop);
    errands.progress = NULL;
    errands.report = run->options.standing;
    errands.standing = run->standing;
    const bool timed = run->options.stop.deadline > 0;
    errands.standing.stage = question->kind == ASK_VALUE || timed ? "searching" : "breaking ties";
    errands.timed_from = timed ? run->opened_at : 0;
    errands.timed_to = run->options.stop.deadline;
    errands.incumbent_cap = timed || query->scope.depth_only ? 0 : query->cap;
    /* That a narrow search has failed is nothing to build on. */
    if (query->scope.width)
        errands.journal = NULL;
    return errands;
}

hb_status question_answer(Run *run, const Question *question, Stop stop, Answer *answer,
                          hb_error *error) {
    const Query *query = &question->query;
    search_set_scope(run->search, query->scope);
    Errands errands = errands_for(run, question, stop);
    errands.among_ranks = ranks_count() > 1;
    Monitor *monitor = NULL;
    hb_status status = monitor_start(run->search, &errands, &monitor, error);
    /* The other ranks would wait for ever for this one's news. */
    if (status && errands.among_ranks)
        ranks_abort(HB_ERROR);
    if (status)
        return status;
    if (question->kind == ASK_VALUE)
        status = query_value(run->search, query, &answer->value, error);
    else if (question->kind == ASK_POLICY)
        status = query_policy(run->search, query, &answer->policy, error);
    else
        status = sweep_openings(run->search, &question->openings, &answer->openings, error);
    return monitor_finish(monitor, status, error);
}

void order_send(Order order) {
    if (ranks_count() > 1 && ranks_self() == 0)
        ranks_broadcast(&order, sizeof order);
}

void order_arrays(const Order *order) {
    const Game *game = &order->game;
    const OpeningsRequest *openings = &order->question.openings;
    if (order->with_game) {
        ranks_broadcast(game->secrets, game->secret_count * sizeof(Code));
        ranks_broadcast(game->guesses, game->guess_count * sizeof(Code));
        ranks_broadcast(game->weights, game->weights ? game->secret_count * sizeof(Total) : 0);
        ranks_broadcast(order->facts.items, order->facts.count * sizeof(Fact));
    }
    if (openings->firsts)
        ranks_broadcast((void *)openings->firsts, openings->first_count * sizeof(Code));
}

hb_status question_ask(Run *run, const Question *question, Stop stop, Answer *answer,
                       hb_error *error) {
    *answer = (Answer){0};
    hb_status status = question_prepare(run, error);
    if (status)
        return status;
    if (ranks_count() > 1) {
        const Order order = {*question,           *run->game,
                             !run->told_ranks,    run->options.threads,
                             run->options.memory, run->resumed};
        order_send(order);
        order_arrays(&order);
        run->told_ranks = true;
    }
    free(run->resumed.items);
    run->resumed = (Facts){0};
    return question_answer(run, question, stop, answer, error);
}
