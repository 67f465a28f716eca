#include "batch/cluster.h"
#include "cli/dispatch.h"

// The locale is never set, so that numbers are read and written alike everywhere.
int main(int argc, char **argv) {
    if (!cluster_start())
        return 0;
    int status = muster_main(argc, argv);
    cluster_end();
    return status;
}
