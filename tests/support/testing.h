// cmocka, with the headers that it needs and a few more assertions.
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

// Fails with a printf message. fail_msg() never returns, but only abort() tells the analyser so.
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define assert_near(found, expected, tolerance)                                                    \
    require(fabs((double)(found) - (double)(expected)) <= (tolerance), "%s is %.17g, not %.17g",   \
            #found, (double)(found), (double)(expected))
