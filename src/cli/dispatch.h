// Finds the command that was asked for, and performs it.
#pragma once

// The whole program. Returns its exit status.
int muster_main(int count, char **words);
