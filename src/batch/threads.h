// OpenMP, or one thread where the compiler lacks it.
#pragma once

#ifdef _OPENMP
#include <omp.h>
#define PRAGMA(words) _Pragma(#words)
#define OMP(words) PRAGMA(omp words)
#else
#define OMP(words)
#endif

enum { MOST_THREADS = 1024 };

#ifdef _OPENMP
typedef omp_lock_t Lock;
#define LOCK(action, lock) omp_##action##_lock(lock)
#else
typedef int Lock;
#define LOCK(action, lock) ((void)(lock))
#endif

static inline int this_thread(void) {
#ifdef _OPENMP
    return omp_get_thread_num();
#else
    return 0;
#endif
}

static inline int threads_at_work(void) {
#ifdef _OPENMP
    return omp_get_num_threads();
#else
    return 1;
#endif
}

// OMP_NUM_THREADS if it is set, or else this process's part of the cores that it may really use.
// The arguments count the processes, itself included, that share its cores and its quota.
int default_threads(int sharing_cores, int sharing_quota);

// The cores' worth of time that the process's control groups allow, rounded up, or 0 for no limit.
// `root` is where they are mounted, and `membership` the file that names the process's own.
int cpu_quota(const char *root, const char *membership);
