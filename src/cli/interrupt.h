// Ctrl-C and SIGTERM: they ask play to stop, so that the games so far can be reported.
#pragma once

#include <stdatomic.h>

// Returns where the signal's number will appear.
const atomic_int *catch_interrupts(void);
int interrupting_signal(void); // or 0
