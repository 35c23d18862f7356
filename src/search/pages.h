/* Large zeroed blocks that take memory only as they are touched. */
#pragma once

#include <stdbool.h>
#include <sys/mman.h>
#include <unistd.h>

static inline size_t pages_in_machine(void) {
    return (size_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}

/* NULL if out of memory. Unless they will `all` be used, the system need not have room for them. */
static inline void *pages_reserve(size_t bytes, bool all) {
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | (all ? 0 : MAP_NORESERVE), -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    /* The table and the cache are read at random, which misses the TLB on small pages. */
    madvise(pages, bytes, MADV_HUGEPAGE);
    return pages;
}

static inline void pages_release(void *pages, size_t bytes) {
    if (pages)
        munmap(pages, bytes);
}
