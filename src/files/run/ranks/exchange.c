#include "files/run/ranks/exchange.h"

#include <stdlib.h>

typedef struct {
    uint64_t claims[CLAIM_WORDS];
    int32_t facts;
    int32_t finished;
} Letter;

struct Exchange {
    Search *search;
    Letter mine;
    Fact *facts;
    int *sizes;
    int *offsets;
    Letter letters[];
};

Exchange *exchange_create(Search *search) {
    const size_t ranks = ranks_count();
    Exchange *exchange = calloc(1, sizeof *exchange + ranks * (sizeof(Letter) + 2 * sizeof(int) +
                                                               EXCHANGE_FACTS * sizeof(Fact)));
    if (!exchange)
        return NULL;
    exchange->search = search;
    exchange->sizes = (int *)(exchange->letters + ranks);
    exchange->offsets = exchange->sizes + ranks;
    exchange->facts = (Fact *)(exchange->offsets + ranks);
    return exchange;
}

void exchange_note_claims(Exchange *exchange) {
    search_own_claims(exchange->search, exchange->mine.claims);
}

static void gather_letters(Exchange *exchange) {
    for (int rank = 0; rank < ranks_count(); rank++) {
        exchange->sizes[rank] = sizeof(Letter);
        exchange->offsets[rank] = rank * (int)sizeof(Letter);
    }
    ranks_gather(&exchange->mine, exchange->letters, exchange->sizes, exchange->offsets);
}

static Facts gather_facts(Exchange *exchange, Facts found) {
    Facts all = {.items = exchange->facts};
    for (int rank = 0; rank < ranks_count(); rank++) {
        exchange->offsets[rank] = all.count * (int)sizeof(Fact);
        exchange->sizes[rank] = exchange->letters[rank].facts * (int)sizeof(Fact);
        all.count += exchange->letters[rank].facts;
    }
    if (all.count)
        ranks_gather(found.items, all.items, exchange->sizes, exchange->offsets);
    return all;
}

static void show_claims(const Exchange *exchange, bool finished) {
    uint64_t claims[CLAIM_WORDS] = {0};
    for (int rank = 0; rank < ranks_count() && !finished; rank++)
        for (int word = 0; word < CLAIM_WORDS && rank != ranks_self(); word++)
            claims[word] |= exchange->letters[rank].claims[word];
    search_hear_claims(exchange->search, claims);
}

bool exchange_round(Exchange *exchange, Facts found, bool finished, Facts *heard) {
    exchange->mine.facts = found.count;
    exchange->mine.finished = finished;
    gather_letters(exchange);
    *heard = gather_facts(exchange, found);
    const int own = exchange->offsets[ranks_self()] / (int)sizeof(Fact);
    const int after = own + found.count;
    search_hear(exchange->search, (Facts){heard->items, own});
    search_hear(exchange->search, (Facts){heard->items + after, heard->count - after});
    show_claims(exchange, exchange->letters[0].finished);
    return exchange->letters[0].finished;
}
