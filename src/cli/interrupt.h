// Ctrl-C and SIGTERM: they ask play to stop, so that the games so far can be reported.
#pragma once

#include <stdatomic.h>

// Returns a flag that is raised when play is to stop.
const atomic_int *catch_interrupts(void);
void stop_play(void);          // raises it without a signal
int interrupting_signal(void); // or 0

// A shell abandons a loop or a script only if the program died by the signal: status 130 is not
// enough. Returns if there was none, or if this is a container's first process, which cannot so
// die.
void die_if_interrupted(void);
