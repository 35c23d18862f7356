#pragma once

#include <stddef.h>

static inline int min_int(int left, int right) {
    return left < right ? left : right;
}

static inline int max_int(int left, int right) {
    return left > right ? left : right;
}

static inline long long min_total(long long left, long long right) {
    return left < right ? left : right;
}

static inline long long max_total(long long left, long long right) {
    return left > right ? left : right;
}

static inline size_t min_size(size_t left, size_t right) {
    return left < right ? left : right;
}

static inline size_t max_size(size_t left, size_t right) {
    return left > right ? left : right;
}
