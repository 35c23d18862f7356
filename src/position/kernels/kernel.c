#include "position/kernels/kernel.h"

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
    for (size_t i = 0; i < sizeof usable / sizeof(const Kernel *); i++)
        if (usable[i] && (!name || !*name || strcmp(name, usable[i]->name) == 0)) {
            *kernel = usable[i];
            return HB_OK;
        }
    return FAIL(error,
                "HITBLOW_KERNEL is '%.40s', which is not a kernel that this CPU runs: "
                "the kernels are portable, avx2 and avx512",
                name);
}
