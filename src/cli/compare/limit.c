#include "cli/compare/limit.h"

#include <stdlib.h>

#include "cli/cli.h"
#include "cli/compare/recall.h"
#include "engine/policy/hardest.h"

/* Nothing tells our list of secrets from one that the user wrote, so none is replaced unasked. */
static bool is_never_ours(const char *head) {
    (void)head;
    return false;
}

const FileKind CASES_KIND = {.name = "empty", .has_form = is_never_ours};

static bool is_over(const Limit *limit, const Entry *entry) {
    return entry->worst > limit->queries;
}

hb_status limit_apply(Limit *limit, Comparison *comparison, hb_error *error) {
    const Policy **policies = calloc(comparison->count, sizeof(const Policy *));
    limit->secrets = calloc(comparison->count, sizeof *limit->secrets);
    hb_status status = policies && limit->secrets ? HB_OK : OUT_OF_MEMORY(error);
    int count = 0;
    for (int i = 0; !status && i < comparison->count; i++) {
        Entry *entry = &comparison->entries[i];
        if (is_over(limit, entry) && !entry->policy)
            status = recall_policy(comparison->options, entry, error);
        if (is_over(limit, entry) && entry->policy)
            limit->namer = policies[count++] = entry->policy;
    }
    limit->secret_count =
        status ? 0 : hardest_secrets(policies, count, limit->queries, limit->secrets);
    free(policies);
    return limit->secret_count < 0 ? OUT_OF_MEMORY(error) : status;
}

void limit_clear(Limit *limit) {
    free(limit->secrets);
}

Cell over_limit_cell(const Limit *limit, const Entry *entry) {
    if (!is_over(limit, entry))
        return number_cell(0);
    if (!entry->at_depth)
        return text_cell("some");
    int over = 0;
    for (int depth = limit->queries + 1; depth <= entry->worst; depth++)
        over += entry->at_depth[depth];
    return number_cell(over);
}

Cell fails_on_cell(const Limit *limit, const Entry *entry) {
    const Policy *namer = limit->namer;
    for (int i = 0; entry->policy && i < limit->secret_count; i++)
        if (entry->policy->plays[limit->secrets[i]].depth > limit->queries)
            return code_cell(&namer->game.alphabet, namer->plays[limit->secrets[i]].secret,
                             namer->rules.length);
    return text_cell(is_over(limit, entry) ? "unknown" : NULL);
}

static CodeName secret_name(const Limit *limit, int place) {
    const Policy *namer = limit->namer;
    return code_name(&namer->game.alphabet, namer->plays[limit->secrets[place]].secret,
                     namer->rules.length);
}

void limit_tell(const Limit *limit, const Comparison *comparison) {
    int over = 0;
    int unknown = 0;
    for (int i = 0; i < comparison->count; i++) {
        const Entry *entry = &comparison->entries[i];
        over += is_over(limit, entry);
        unknown += is_over(limit, entry) && !entry->policy;
    }
    note("a limit of %d lets %d of %d through", limit->queries, comparison->count - over,
         comparison->count);
    if (limit->secret_count) {
        fprintf(stderr, "hitblow: %s fail %d of the others:",
                limit->secret_count == 1 ? "one secret is enough to"
                                         : "between them, these secrets",
                over - unknown);
        for (int i = 0; i < limit->secret_count; i++) {
            fputc(' ', stderr);
            text_show(stderr, secret_name(limit, i).text);
        }
        fputc('\n', stderr);
    }
    if (unknown)
        note("for %d of the others only figures are known: to find a secret that fails one, write "
             "it with 'hitblow policy --out FILE' and compare that",
             unknown);
}

hb_status limit_save(const Limit *limit, const char *path, hb_error *error) {
    OutputGroup group = {0};
    Output output;
    const hb_status status = open_reserved(&group, path, &output, error);
    for (int i = 0; !status && i < limit->secret_count; i++)
        fprintf(output.stream, "%s\n", secret_name(limit, i).text);
    return output_finish(&group, status ? status : output_flush(&output, error), error);
}
