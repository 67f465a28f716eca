#include "base/simd/cpu.h"

#include "base/names.h"

#include <stdatomic.h>
#include <stdlib.h>

const char *const cpu_path_names[] = {"portable", "avx2", "avx512", NULL};

#ifdef WIDE_PATHS
#include <cpuid.h>

// The registers that the operating system saves, as bits of XCR0.
enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xE0 };

typedef struct {
    unsigned eax, ebx, ecx, edx;
} Leaf;

static Leaf cpuid_leaf(unsigned number) { // all zeros if the processor has no such leaf
    Leaf leaf = {0};
    __get_cpuid_count(number, 0, &leaf.eax, &leaf.ebx, &leaf.ecx, &leaf.edx);
    return leaf;
}

static unsigned saved_registers(void) {
    unsigned low = 0, high = 0;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

static bool has_all(unsigned bits, unsigned wanted) {
    return (bits & wanted) == wanted;
}

// Every instruction that the Makefile's flags allow each path, or imply with gcc or clang. A
// virtual machine may hide any one of them, and a missing LZCNT gives wrong answers rather than a
// crash.
static CpuPath detect_path(void) {
    unsigned basic = cpuid_leaf(1).ecx, extended = cpuid_leaf(7).ebx;
    if (!has_all(basic, bit_SSE3 | bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT | bit_XSAVE |
                            bit_OSXSAVE | bit_AVX) ||
        !has_all(extended, bit_AVX2 | bit_BMI | bit_BMI2) ||
        !has_all(cpuid_leaf(0x80000001).ecx, bit_LZCNT) || !has_all(saved_registers(), SAVES_YMM))
        return PATH_PORTABLE;
    if (!has_all(basic, bit_FMA | bit_F16C) ||
        !has_all(extended, bit_AVX512F | bit_AVX512VL | bit_AVX512BW | bit_AVX512DQ) ||
        !has_all(saved_registers(), SAVES_ZMM))
        return PATH_AVX2;
    return PATH_AVX512;
}
#else
static CpuPath detect_path(void) {
    return PATH_PORTABLE;
}
#endif

// Cached, since asking the processor is slow in a virtual machine.
static CpuPath widest_path(void) {
    static atomic_int widest = PATH_COUNT;
    if (atomic_load(&widest) == PATH_COUNT)
        atomic_store(&widest, (int)detect_path());
    return (CpuPath)atomic_load(&widest);
}

CpuPath cpu_path(void) {
    const char *wanted = getenv("MUSTER_VECTORS");
    if (!wanted || !*wanted)
        return widest_path();
    return (CpuPath)clamp(name_index(wanted, cpu_path_names), PATH_PORTABLE, (int)widest_path());
}
