// Time, for pacing and progress. It never reaches a result.
#pragma once

#include <time.h>

static inline double seconds_by(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline double seconds_now(void) {
    return seconds_by(CLOCK_MONOTONIC);
}

// The time for which this thread has had a core. A browser has no such clock.
static inline double thread_seconds(void) {
#ifdef __EMSCRIPTEN__
    return seconds_now();
#else
    return seconds_by(CLOCK_THREAD_CPUTIME_ID);
#endif
}
