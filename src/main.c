#include "cli/command.h"

// The locale is never set, so that numbers are read and written alike everywhere.
int main(int argc, char **argv) {
    return muster_main(argc, argv);
}
