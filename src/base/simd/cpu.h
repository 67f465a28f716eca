// Which vector instructions to use, chosen as the program runs, so that one binary runs anywhere.
// Every path gives the same bytes.
#pragma once

#include "base/common.h"

typedef enum { PATH_PORTABLE, PATH_AVX2, PATH_AVX512, PATH_COUNT } CpuPath;

extern const char *const cpu_path_names[];

// The widest that this build and this processor have, or a narrower one that MUSTER_VECTORS names.
// Any other word there means the portable one.
CpuPath cpu_path(void);
