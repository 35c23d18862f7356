/* The thresholds that choose between paths of the search. None can change an answer, so the tests
 * draw them at random from their ranges, which makes small games take the paths of large ones. */
#pragma once

/* name, default, least and most for the tests */
#define THRESHOLDS(X)                                                                              \
    /* Workers help each other in positions this large, or half the game if less. */               \
    X(shared_size, 128, 2, 12)                                                                     \
    /* Guessing each secret of a part this small is quicker than asking the cache. */              \
    X(tiny_size, 5, 0, 12)                                                                         \
    /* Parts up to this size, or a multiple where replies are many, are scanned first. */          \
    X(cheap_size, 16, 0, 12)                                                                       \
    /* A proof first bounds parts from half this size up to it, likewise multiplied. */            \
    X(middling_size, 16, 0, 12)                                                                    \
    /* Where replies are few, a larger part's scan tells too little, so it waits for a search. */  \
    X(scanned_size, 64, 3, 30)                                                                     \
    /* Up to this size the scan's best guess is a good one, and its total shortens the list. */    \
    X(small_size, 100, 0, 20)                                                                      \
    /* From this size on, pricing the guesses costs more than sorting them all into classes. */    \
    X(large_size, 512, 3, 30)                                                                      \
    /* Up to this size, at most 255, a kernel counts in bytes. */                                  \
    X(byte_size, 255, 1, 40)                                                                       \
    /* From these sizes on, counting parts, by a kernel or without, beats comparing in pairs. */   \
    X(network_size, 28, 3, 24)                                                                     \
    X(counted_size, 110, 3, 24)                                                                    \
    /* From this size on, most guesses that might tie do not, and a node turns them away. */       \
    X(contested_size, 16, 3, 12)                                                                   \
    /* A kernel prices about this many guesses in the time that plain code prices one. */          \
    X(kernel_gain, 24, 0, 3)                                                                       \
    /* Guesses are ordered without regard to weights that differ by less than this factor. */      \
    X(flat_ratio, 2, 0, 60)                                                                        \
    /* Lists this short are sorted by insertion. */                                                \
    X(short_list, 48, 1, 20)                                                                       \
    /* With a list this long a node notes its parts' surcharges, at most 2^that of them. */        \
    X(noted_list, 32, 0, 4)                                                                        \
    X(note_bits, 11, 1, 8)                                                                         \
    /* A guess refuted with less effort is not worth a pass to drop those that it dominates. */    \
    X(dominance_effort, 5000, 0, 40)                                                               \
    /* Up to this size so many guesses split alike that, in a long list, any is worth it. */       \
    X(dominated_size, 8, 0, 10)                                                                    \
    /* Below either of these, finding a position's symmetries costs more than it saves. */         \
    X(symmetry_size, 8, 2, 12)                                                                     \
    X(symmetry_candidates, 20, 0, 8)                                                               \
    /* The most rounds of colouring spent on a position's symmetries. */                           \
    X(symmetry_rounds, 256, 0, 60)                                                                 \
    /* Smaller positions are solved about as quickly as they are renamed. */                       \
    X(canonical_size, 14, 3, 20)                                                                   \
    /* A position up to this size gets its guesses sorted by their parts, once its search has */   \
    /* cost as much as scanning so many secrets, and so many times its own; or once so many */     \
    /* guesses have shown that the rest will cost twice that. */                                   \
    X(sorted_size, 3000, 3, 40)                                                                    \
    X(sorting_rows, 200, 0, 2)                                                                     \
    X(sorting_scans, 10, 0, 1)                                                                     \
    X(sorting_sample, 8, 1, 3)                                                                     \
    /* The first slice of such a table, and the most guesses in the first glance at a part. */     \
    X(first_vectors, 4, 1, 2)                                                                      \
    X(first_glance, 256, 1, 70)                                                                    \
    /* A slice has up to 2^this bytes: scored ones fit the CPU's cache, stored ones take 10 ms. */ \
    X(scored_slice_bits, 18, 6, 12)                                                                \
    X(stored_slice_bits, 26, 6, 14)                                                                \
    /* After this many caps are refuted one by one, the least is found by halving. */              \
    X(short_climb, 4, 0, 2)                                                                        \
    /* A worker looks at the clock after 2^this effort. */                                         \
    X(watch_bits, 17, 0, 12)                                                                       \
    /* The cache starts with 2^this buckets, and counts one new fact in 2^that. */                 \
    X(first_bucket_bits, 12, 0, 4)                                                                 \
    X(sampling_bits, 8, 0, 2)                                                                      \
    /* An outbox holds 2^this facts. */                                                            \
    X(outbox_bits, 14, 0, 6)                                                                       \
    /* Facts that cost less are not saved. The bar rises with the number of workers. */            \
    X(keeping_cost, 13, 0, 8)

typedef struct Tuning {
#define AS_MEMBER(name, usual, least, most) int name;
    THRESHOLDS(AS_MEMBER)
} Tuning;

#define AS_DEFAULT(name, usual, least, most) .name = (usual),
#define DEFAULT_TUNING ((Tuning){THRESHOLDS(AS_DEFAULT)})
