// Which vector instructions to use, chosen as the program runs. A game's play is written once and
// compiled for each path, so one binary runs anywhere and every path gives the same bytes.
#pragma once

#include "base/common.h"

typedef enum { PATH_PORTABLE, PATH_AVX2, PATH_AVX512, PATH_COUNT } CpuPath;

extern const char *const cpu_path_names[];

// The widest that this processor has, or a narrower one that MUSTER_VECTORS names. Any other
// word there means the portable one.
CpuPath cpu_path(void);

// A function marked thus has all that it calls inlined, and so compiled for its path.
#define FOR_PORTABLE __attribute__((flatten))
#if defined(__x86_64__)
#define FOR_AVX2 __attribute__((flatten, target("avx2,bmi,bmi2,lzcnt,popcnt")))
#define FOR_AVX512                                                                                 \
    __attribute__((flatten,                                                                        \
                   target("avx2,bmi,bmi2,lzcnt,popcnt,avx512f,avx512vl,avx512bw,avx512dq")))
#else
#define FOR_AVX2 FOR_PORTABLE
#define FOR_AVX512 FOR_PORTABLE
#endif
