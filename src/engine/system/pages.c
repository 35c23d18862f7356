#include <stdlib.h>
#include <string.h>

#include "engine/system/system.h"

#ifdef __wasi__

/* A module cannot ask how much there is, and a phone's browser may grant little more than this. */
size_t memory_available(void) {
    return 512 << 20;
}

void *pages_reserve(size_t bytes) {
    enum { ALIGNMENT = 128 };
    void *pages = NULL;
    return posix_memalign(&pages, ALIGNMENT, bytes) ? NULL : memset(pages, 0, bytes);
}

void pages_release(void *pages, size_t bytes) {
    (void)bytes;
    free(pages);
}

#else

#include <sys/mman.h>

#include "engine/system/minmax.h"
#include "engine/system/quotas.h"

size_t memory_available(void) {
    return min_size(quota_of_memory(""), quota_of_address_space());
}

void *pages_reserve(size_t bytes) {
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    /* Tables and the cache are read at random, which misses the TLB on small pages. */
    madvise(pages, bytes, MADV_HUGEPAGE);
    return pages;
}

void pages_release(void *pages, size_t bytes) {
    if (pages)
        munmap(pages, bytes);
}

#endif
