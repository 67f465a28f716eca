// For LD_PRELOAD. Logs each sync, rename and removal to the file $DISK_LOG, and refuses to rename a
// file whose name has "mounted." in it, as Linux does for a bind mount.
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *last_part(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static void log_call(const char *call, const char *path) {
    const char *name = getenv("DISK_LOG");
    FILE *log = name ? fopen(name, "a") : NULL;
    if (log) {
        fprintf(log, "%s %s\n", call, last_part(path));
        fclose(log);
    }
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved
int fsync(int descriptor) {
    char link[64], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    if (readlink(link, path, sizeof path - 1) > 0)
        log_call("sync", path);
    return 0;
}

int rename(const char *from, const char *to) {
    if (strstr(last_part(from), "mounted.") || strstr(last_part(to), "mounted.")) {
        errno = EBUSY;
        return -1;
    }
    log_call("rename", to);
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int unlink(const char *path) {
    int status = unlinkat(AT_FDCWD, path, 0);
    if (status == 0)
        log_call("remove", path);
    return status;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
