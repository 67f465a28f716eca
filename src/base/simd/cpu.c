#include "base/simd/cpu.h"

#include "base/names.h"

#include <stdlib.h>

const char *const cpu_path_names[] = {"portable", "avx2", "avx512", NULL};

// These are the instructions that the Makefile allows each path.
static CpuPath widest_path(void) {
#ifdef WIDE_PATHS
    // Every processor with these also counts leading zeros, which clang cannot ask about.
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt"))
        return PATH_PORTABLE;
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                   __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq")
               ? PATH_AVX512
               : PATH_AVX2;
#else
    return PATH_PORTABLE;
#endif
}

CpuPath cpu_path(void) {
    const char *wanted = getenv("MUSTER_VECTORS");
    if (!wanted || !*wanted)
        return widest_path();
    return (CpuPath)clamp(name_index(wanted, cpu_path_names), PATH_PORTABLE, (int)widest_path());
}
