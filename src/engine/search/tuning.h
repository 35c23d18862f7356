/* The thresholds that choose between paths of the search. None can change an answer, so the tests
 * draw them at random from their ranges, which makes small games take the paths of large ones. */
#pragma once

/* Name, default, and the least and most for the tests. A "size" is a number of secrets. Replies are
 * "few" up to FEW_REPLIES, as counts of up to six places are, and otherwise "many". */
#define THRESHOLDS(X)                                                                              \
    /* Workers help each other in a position of this size, or of half the game. */                 \
    X(shared_size, 128, 2, 12)                                                                     \
    /* Workers that sift one position's guesses each take so many vectors of them at a time. */    \
    X(piece_vectors, 4, 1, 2)                                                                      \
    /* Up to this size, guessing each of a part's secrets is quicker than asking the cache. */     \
    X(tiny_size, 5, 0, 12)                                                                         \
    X(tiny_size_under_hit, 8, 0, 12)                                                               \
    /* Parts up to this size are scanned before the larger ones; the second for many replies. */   \
    X(cheap_size, 16, 0, 12)                                                                       \
    X(cheap_size_of_many, 224, 0, 12)                                                              \
    /* Where replies are few, a larger part is not scanned, since that would tell too little. */   \
    X(scanned_size, 64, 3, 30)                                                                     \
    /* A certificate first bounds the parts whose size is between half of this and this. */        \
    X(middling_size, 16, 0, 12)                                                                    \
    /* Up to this size, the scan's best guess is tried before the others are listed. */            \
    X(small_size, 100, 0, 20)                                                                      \
    /* From this size on, guesses are sorted into classes before they are priced. */               \
    X(large_size, 512, 3, 30)                                                                      \
    /* Where only the depth matters, guesses are priced on one to two times so many secrets. */    \
    X(priced_size, 1024, 2, 12)                                                                    \
    /* A kernel prices this many guesses in the time that plain code takes for one. */             \
    X(kernel_gain, 24, 0, 3)                                                                       \
    /* Up to this size, at most 255, a kernel counts in bytes. */                                  \
    X(byte_size, 255, 1, 40)                                                                       \
    /* From this size on, counting a guess's parts beats comparing the secrets in pairs. */        \
    X(counted_size, 28, 3, 24)                                                                     \
    /* From this size on, a search turns guesses away before their ties are broken. */             \
    X(contested_size, 16, 3, 12)                                                                   \
    /* Weights that differ by less than this factor play no part in the order of guesses. */       \
    X(flat_ratio, 2, 0, 60)                                                                        \
    /* Lists this short are sorted by insertion. */                                                \
    X(short_list, 48, 1, 20)                                                                       \
    /* With this many guesses to try, a node keeps the surcharges of at most 2^that parts. */      \
    X(noted_list, 32, 0, 4)                                                                        \
    X(note_bits, 11, 1, 8)                                                                         \
    /* A guess that is refuted with less effort is not worth a pass for those it dominates. */     \
    X(dominance_effort, 5000, 0, 40)                                                               \
    /* Up to this size so many guesses split alike that, in a long list, any is worth it. */       \
    X(dominated_size, 8, 0, 10)                                                                    \
    /* A smaller position is solved about as quickly as its renamed copies are recognised. */      \
    X(canonical_size, 14, 3, 20)                                                                   \
    /* A position's symmetries are sought only from this size on, with so many guesses to try. */  \
    /* Both also decide which of several good guesses a narrow search or most-within plays. */     \
    X(symmetry_size, 8, 2, 12)                                                                     \
    X(symmetry_candidates, 20, 0, 8)                                                               \
    /* The most passes over the secrets that are spent on finding them. */                         \
    X(symmetry_rounds, 256, 0, 60)                                                                 \
    /* Only a position up to this size has its guesses sorted by their number of parts. */         \
    X(sorted_size, 3000, 3, 40)                                                                    \
    /* Sorting takes as long as a scan of this many secrets, plus this many of the position. */    \
    X(sorting_rows, 200, 0, 2)                                                                     \
    X(sorting_scans, 10, 0, 1)                                                                     \
    /* After this many guesses, the time that the others will take can be estimated. */            \
    X(sorting_sample, 8, 1, 3)                                                                     \
    /* In a sorted table, the vectors in a pass's first slice, and the guesses in a glance. */     \
    X(first_vectors, 4, 1, 2)                                                                      \
    X(first_glance, 256, 1, 70)                                                                    \
    /* A slice of replies that are scored has 2^this bytes, so that it fits the CPU's cache. */    \
    X(scored_slice_bits, 18, 6, 12)                                                                \
    /* A slice of stored replies has 2^this bytes, so that a halt is heard within 10 ms. */        \
    X(stored_slice_bits, 26, 6, 14)                                                                \
    /* A part up to this size that breaks the cap is shrunk to a core, of at most that size. */    \
    X(shrunk_size, 128, 3, 30)                                                                     \
    X(core_size, 24, 3, 12)                                                                        \
    /* The outermost position hands down the cores whose cap is at most this far below its own. */ \
    X(inherited_caps, 2, 0, 4)                                                                     \
    /* Up to this size, at most 255, a position is tested for being look-alikes. */                \
    X(peeled_size, 128, 3, 30)                                                                     \
    /* Families are tried, and tables thinned, with at least this many guesses to choose. */       \
    X(deep_guesses, 3, 1, 3)                                                                       \
    /* A table of more guesses than this is thinned, if that divides their number by that. */      \
    X(thinned_guesses, 256, 0, 30)                                                                 \
    X(thinning_gain, 3, 1, 2)                                                                      \
    /* Anagrams are tried if a class has this many guesses on average, */                          \
    X(anagram_gain, 8, 0, 1)                                                                       \
    /* on a part with this many times the secrets that one guess can finish. */                    \
    X(anagram_load, 6, 0, 2)                                                                       \
    /* After this many caps are refuted one by one, the least is found by halving. */              \
    X(short_climb, 4, 0, 2)                                                                        \
    /* Once narrow searches break the cap for so many openings in a row, the rest get drafts. */   \
    X(narrow_failures, 7, 0, 1)                                                                    \
    /* A worker looks at the clock after 2^this effort. */                                         \
    X(watch_bits, 17, 0, 12)                                                                       \
    /* The cache starts with 2^this buckets. */                                                    \
    X(first_bucket_bits, 12, 0, 4)                                                                 \
    /* While it doubles, a thread moves 2^this buckets at a time, which is one huge page. */       \
    X(growth_stretch_bits, 14, 0, 3)                                                               \
    /* The cache estimates how full it is by counting one new fact in 2^this. */                   \
    X(sampling_bits, 8, 0, 2)                                                                      \
    /* A worker can hold 2^this new facts until a checkpoint or another rank takes them. */        \
    X(outbox_bits, 14, 0, 6)                                                                       \
    /* A fact that took less than 2^this effort is not saved. The bar rises with the workers. */   \
    X(keeping_cost, 13, 0, 8)

typedef struct Tuning {
#define AS_MEMBER(name, usual, least, most) int name;
    THRESHOLDS(AS_MEMBER)
} Tuning;

#define AS_DEFAULT(name, usual, least, most) .name = (usual),
#define DEFAULT_TUNING ((Tuning){THRESHOLDS(AS_DEFAULT)})
