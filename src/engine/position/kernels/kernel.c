#include "engine/position/kernels/kernel.h"

#include <stdio.h>
#include <string.h>

hb_status kernel_choose(const char *name, const Kernel **kernel, hb_error *error) {
    const Kernel *usable[] = {
#ifdef __x86_64__
        __builtin_cpu_supports("avx512bw") ? &AVX512_KERNEL : NULL,
        __builtin_cpu_supports("avx2") ? &AVX2_KERNEL : NULL,
#endif
#ifdef __wasm_simd128__
        &SIMD128_KERNEL,
#endif
        &PORTABLE_KERNEL};
    char names[64] = "";
    for (size_t i = 0; i < sizeof usable / sizeof(const Kernel *); i++) {
        if (!usable[i])
            continue;
        if (!name || !*name || strcmp(name, usable[i]->name) == 0) {
            *kernel = usable[i];
            return HB_OK;
        }
        const size_t size = strlen(names);
        snprintf(names + size, sizeof names - size, "%s%s", size ? ", " : "", usable[i]->name);
    }
    return FAIL(error, "HITBLOW_KERNEL is '%.40s', but the kernels for this CPU are: %s", name,
                names);
}
