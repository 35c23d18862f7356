/* The library's results as dicts. hitblow/_rows.py adds the columns that name the game. */
#include "python/core/core.h"

static PyObject *average(long long total, long long weight) {
    return weight ? PyFloat_FromDouble((double)total / (double)weight) : Py_NewRef(Py_None);
}

static PyObject *number_if(bool known, long long number) {
    return known ? PyLong_FromLongLong(number) : Py_NewRef(Py_None);
}

static PyObject *play_at(const void *policy, int secret) {
    const hb_position *end = hb_policy_end(policy, secret);
    return Py_BuildValue("sLN", hb_position_secret(end), hb_position_weight(end), history_of(end));
}

PyObject *policy_plays(const hb_policy *policy) {
    return list_of(policy, hb_policy_figures(policy).secrets, play_at);
}

PyObject *policy_row(const hb_policy *policy) {
    const hb_figures figures = hb_policy_figures(policy);
    return Py_BuildValue("{ss si si si ss si sL sN sN sN ss ss ss sN sN sL sL ss}", "strategy",
                         figures.strategy, "length", figures.length, "symbols", figures.symbols,
                         "secrets", figures.secrets, "first_guess",
                         hb_position_guess(hb_policy_start(policy)), "worst", figures.worst,
                         "total", figures.total, "average", average(figures.total, figures.weight),
                         "proven", PyBool_FromLong(figures.proven), "lower_bound",
                         number_if(figures.lower_bound >= 0, figures.lower_bound), "replies",
                         figures.replies, "first", figures.first, "then", figures.then, "max_depth",
                         number_if(figures.max_depth, figures.max_depth), "width",
                         number_if(figures.width, figures.width), "weight", figures.weight, "found",
                         figures.found, "after", figures.after);
}

static PyObject *strategy_at(const void *ranking, int i) {
    const hb_policy *policy = ((const hb_ranking *)ranking)->policies[i];
    PyObject *row = policy_row(policy);
    return row ? Py_BuildValue("NN", row, policy_plays(policy)) : NULL;
}

PyObject *strategy_rows(const hb_ranking *ranking) {
    return list_of(ranking, ranking->policy_count, strategy_at);
}

static PyObject *opening_at(const void *source, int i) {
    const hb_ranking *ranking = source;
    const hb_opening *row = &ranking->rows[i];
    return Py_BuildValue("{ss si sL sN sL sN si si ss sN}", "guess", row->guess, "worst",
                         row->worst, "total", row->total, "average",
                         average(row->total, ranking->weight), "min_total", row->min_total,
                         "min_average", average(row->min_total, ranking->weight), "parts",
                         row->parts, "largest_part", row->largest_part, "class", row->class_guess,
                         "possible", PyBool_FromLong(row->possible));
}

PyObject *ranking_rows(const hb_ranking *ranking) {
    return list_of(ranking, ranking->count, opening_at);
}

static PyObject *follow_up_at(const void *source, int i) {
    const hb_opening *opening = source;
    const hb_follow_up *row = &opening->follow_ups[i];
    return Py_BuildValue("{ss ss si ss si sL sN}", "guess", opening->guess, "reply", row->reply,
                         "secrets", row->secrets, "follow_up", row->follow_up, "worst", row->worst,
                         "total", row->total, "average", average(row->total, row->weight));
}

static PyObject *follow_ups_at(const void *openings, int i) {
    const hb_opening *opening = (const hb_opening *)openings + i;
    return list_of(opening, opening->parts, follow_up_at);
}

PyObject *follow_up_rows(const hb_ranking *ranking) {
    return list_of(ranking->rows, ranking->count, follow_ups_at);
}

static PyObject *loss_at(const void *losses, int i) {
    const hb_loss *row = (const hb_loss *)losses + i;
    return Py_BuildValue("{sN si ss ss sL}", "history", history_of(row->position), "secrets",
                         hb_position_size(row->position), "guess", hb_position_guess(row->position),
                         "best_guess", row->best_guess, "loss", row->loss);
}

PyObject *review_rows(const hb_review *review) {
    return list_of(review->rows, review->count, loss_at);
}
