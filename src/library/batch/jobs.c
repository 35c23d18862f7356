#include "library/batch/jobs.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "engine/game/name.h"
#include "engine/policy/strategy.h"
#include "engine/system/array.h"
#include "engine/system/ascii.h"
#include "library/batch/batch.h"
#include "library/result.h"

enum { OF_A_RUN = FOR_GAME | FOR_POLICY | FOR_SEARCH };

static bool is_named(const OptionForm *option, const char *name) {
    return strcmp(option->name, name) == 0;
}

/* The batch names the files itself, and a policy from a later position cannot be saved. */
bool batch_takes(const OptionForm *option) {
    return option->purposes & OF_A_RUN && option->type != HB_FILE && option->type != HB_FOLDER &&
           !is_named(option, "force") && !is_named(option, "after");
}

const OptionForm *job_option(const char *name) {
    const OptionForm *option = option_find(OF_A_RUN, name);
    return option && batch_takes(option) && !is_named(option, "threads") &&
                   !is_named(option, "memory")
               ? option
               : NULL;
}

const char *job_value(const JobText *job, const char *name) {
    const OptionForm *option = job_option(name);
    return option ? job->values[option - OPTIONS] : NULL;
}

static hb_status too_many_jobs(hb_error *error) {
    return FAIL(error, "too many jobs: the limit is 100,000 a batch");
}

JobText *jobs_add(void *owner, JobTexts *jobs, hb_error *error) {
    if (jobs->count == MAX_JOBS) {
        too_many_jobs(error);
        return NULL;
    }
    JobText *items = array_grow(jobs->items, jobs->count, sizeof *items);
    jobs->items = items ? items : jobs->items;
    const char **values = items ? result_add(owner, option_count(), sizeof *values) : NULL;
    if (!values) {
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    items[jobs->count] = (JobText){.values = values};
    return &items[jobs->count++];
}

/* Several codes are written between spaces, as in the tables. */
static hb_status set_codes(hb_options *options, const OptionForm *option, const char *text,
                           hb_error *error) {
    char *copy = strdup(text);
    hb_status status = copy ? HB_OK : OUT_OF_MEMORY(error);
    for (char *rest = copy, *code; !status && (code = strsep(&rest, " "));)
        status = *code ? options_set(options, option, code, error) : HB_OK;
    free(copy);
    return status;
}

hb_status job_options(const JobText *job, hb_options *options, hb_error *error) {
    for (const OptionForm *option = OPTIONS; option->name; option++) {
        const char *text = job->values[option - OPTIONS];
        if (text &&
            (option->type == HB_CODES ? set_codes : options_set)(options, option, text, error))
            return HB_ERROR;
    }
    return HB_OK;
}

/* What the command line gives for one option. */
typedef struct {
    const char **values; /* from malloc */
    int count;
} Axis;

typedef struct {
    void *owner;
    hb_options *whole;
    Axis *axes; /* by place in OPTIONS */
    JobTexts *jobs;
    hb_error *error;
} Grid;

/* Whatever is wrong with a value in any game is a slip, which would spoil a whole slice of jobs. */
static hb_status check_value(const OptionForm *option, const char *text, hb_error *error) {
    hb_options scratch = {0};
    if (option_read(option, text, (char *)&scratch + option->offset, error))
        return HB_ERROR;
    if (is_named(option, "strategy"))
        return strategy_parse(text, &(Strategy){0}, error);
    if (is_named(option, "goal"))
        return goal_parse(text, &(Goal){0}, error);
    if (is_named(option, "replies"))
        return replies_parse(text, &(ReplyKind){0}, error);
    if (is_named(option, "alphabet"))
        return alphabet_parse(text, &(Alphabet){0}, error);
    if (is_named(option, "game") && !preset_find(text))
        return game_create(&(GameSpec){.preset = text}, &(Game *){0}, error); /* which says why */
    const bool is_file = option->type == HB_WEIGHTS ||
                         (option->type == HB_LIST && !(option->takes_list && game_is_pool(text)));
    if (is_file && access(text, R_OK) != 0)
        return FAIL(error, "--%s: cannot read %s: %s", option->name, text, strerror(errno));
    return HB_OK;
}

static hb_status add_value(Grid *grid, const OptionForm *option, const char *text) {
    Axis *axis = &grid->axes[option - OPTIONS];
    if (check_value(option, text, grid->error))
        return HB_ERROR;
    if (axis->count == MAX_JOBS)
        return too_many_jobs(grid->error);
    const char **values = array_grow(axis->values, axis->count, sizeof *values);
    if (!values)
        return OUT_OF_MEMORY(grid->error);
    axis->values = values;
    values[axis->count++] = result_text(grid->owner, text);
    return result_check(grid->owner, grid->error);
}

static hb_status add_item(Grid *grid, const OptionForm *option, char *item) {
    item += strspn(item, " ");
    char *dash = option->type == HB_NUMBER && *item ? strchr(item + 1, '-') : NULL;
    if (!dash)
        return add_value(grid, option, item);
    int from = 0;
    int to = 0;
    *dash = '\0';
    if (option_read(option, item, &from, grid->error) ||
        option_read(option, dash + 1, &to, grid->error))
        return HB_ERROR;
    if (from > to)
        return FAIL(grid->error, "--%s takes a range that goes up, not %d-%d", option->name, from,
                    to);
    for (long long number = from; number <= to; number++) {
        char text[24];
        snprintf(text, sizeof text, "%lld", number);
        if (add_value(grid, option, text))
            return HB_ERROR;
    }
    return HB_OK;
}

static hb_status add_list(Grid *grid, const OptionForm *option, const char *text) {
    char *copy = strdup(text);
    hb_status status = copy ? HB_OK : OUT_OF_MEMORY(grid->error);
    for (char *rest = copy, *item; !status && (item = strsep(&rest, ","));)
        status = add_item(grid, option, item);
    free(copy);
    return status;
}

static hb_status add_code(Grid *grid, Axis *axis, const char *code) {
    char *joined = NULL;
    if (asprintf(&joined, "%s %s", *axis->values, code) < 0)
        return OUT_OF_MEMORY(grid->error);
    *axis->values = result_adopt(grid->owner, joined);
    return result_check(grid->owner, grid->error);
}

static hb_status add_setting(Grid *grid, hb_setting setting) {
    const OptionForm *option = option_find(OF_A_RUN, setting.name);
    if (!option || !batch_takes(option))
        return FAIL(grid->error, "a batch has no option '%.40s'", setting.name);
    const char *text = !setting.value && option->type == HB_FLAG ? "yes" : setting.value;
    if (!text || !job_option(option->name))
        return options_set(grid->whole, option, text, grid->error);
    Axis *axis = &grid->axes[option - OPTIONS];
    if (axis->count && option->type == HB_CODES)
        return add_code(grid, axis, text);
    if (axis->count && option->type == HB_FLAG)
        axis->count = 0;
    if (axis->count && !option->takes_list)
        return FAIL(grid->error, "--%s takes one value, so give it once", option->name);
    const bool is_one_file = option->type == HB_LIST && access(text, F_OK) == 0;
    return (option->takes_list && !is_one_file ? add_list : add_value)(grid, option, text);
}

static bool strategy_takes(const char *name, const OptionForm *option) {
    Strategy strategy = OPTIMAL_WORST;
    if (name && strategy_parse(name, &strategy, &(hb_error){0}))
        return true;
    return is_named(option, "seed")     ? strategy == RANDOM_POSSIBLE
           : is_named(option, "within") ? strategy == MOST_WITHIN
                                        : !is_named(option, "width") || strategy_is_exact(strategy);
}

/* Each combination of the lists, for the options from this one on. The last varies fastest, and
 * --strategy comes before the options that only some strategies take. */
static hb_status expand(Grid *grid, JobText *job, const OptionForm *option, bool *used) {
    if (!option->name) {
        JobText *added = jobs_add(grid->owner, grid->jobs, grid->error);
        if (!added)
            return HB_ERROR;
        memcpy(added->values, job->values, (option - OPTIONS) * sizeof *job->values);
        *added = (JobText){added->values, job->notes, job->first_from_file};
        return HB_OK;
    }
    const Axis *axis = &grid->axes[option - OPTIONS];
    const char **value = &job->values[option - OPTIONS];
    if (!axis->count || !strategy_takes(job_value(job, "strategy"), option))
        return expand(grid, job, option + 1, used);
    used[option - OPTIONS] = true;
    if (*value)
        return expand(grid, job, option + 1, used);
    hb_status status = HB_OK;
    for (int i = 0; i < axis->count && !status; i++) {
        *value = axis->values[i];
        status = expand(grid, job, option + 1, used);
    }
    *value = NULL;
    return status;
}

static hb_status expand_rows(Grid *grid, const JobTexts *rows) {
    bool *used = result_add(grid->owner, option_count(), sizeof *used);
    hb_status status = used ? HB_OK : OUT_OF_MEMORY(grid->error);
    for (int i = 0; i < rows->count && !status; i++)
        status = expand(grid, &rows->items[i], OPTIONS, used);
    for (int i = 0; i < option_count() && !status; i++)
        if (grid->axes[i].count && !used[i])
            status = FAIL(grid->error, "no job has a --strategy that takes --%s", OPTIONS[i].name);
    return status;
}

hb_status jobs_list(void *owner, const hb_batch_options *options, Listener listener, JobTexts *jobs,
                    hb_options *whole, hb_error *error) {
    Grid grid = {owner, whole, result_add(owner, option_count(), sizeof(Axis)), jobs, error};
    if (!grid.axes)
        return OUT_OF_MEMORY(error);
    hb_status status = HB_OK;
    for (const hb_setting *one = options->settings; one && one->name && !status; one++)
        status = add_setting(&grid, *one);
    JobTexts rows = {0};
    if (!status && (options->jobs || options->jobs_file))
        status = jobs_read(owner, options, listener, &rows, error);
    else if (!status && !jobs_add(owner, &rows, error))
        status = HB_ERROR;
    jobs->note_headings = rows.note_headings;
    status = status ? status : expand_rows(&grid, &rows);
    free(rows.items);
    for (int i = 0; i < option_count(); i++)
        free(grid.axes[i].values);
    return status;
}
