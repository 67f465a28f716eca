#include "base/files.h"

#include "base/cache.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, LONGEST_KEPT_NAME = 200 };

static const char *base_name(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static Text folder_of(const char *path) {
    Text folder = {0};
    text_add_bytes(&folder, path, (size_t)(base_name(path) - path));
    return folder;
}

static char *resolve(const char *path, int links_left) {
    SCOPED_TEXT folder = folder_of(path), place = {0};
    char link[PATH_MAX] = "", *resolved = NULL;
    if (readlink(path, link, sizeof link - 1) > 0) {
        text_addf(&place, "%s%s", *link == '/' ? "" : folder.bytes, link);
        errno = ELOOP;
        resolved = links_left > 0 ? resolve(place.bytes, links_left - 1) : NULL;
    } else if (realpath(folder.length ? folder.bytes : ".", link)) {
        text_addf(&place, "%s/%s", strcmp(link, "/") == 0 ? "" : link, base_name(path));
        resolved = text_release(&place);
    }
    return resolved;
}

char *real_place(const char *path) {
    return resolve(path, MOST_LINKS);
}

char *path_beside(const char *path, const char *suffix) {
    Text beside = folder_of(path);
    const char *name = base_name(path);
    if (strlen(name) <= LONGEST_KEPT_NAME)
        text_addf(&beside, ".%s.%s", name, suffix);
    else
        text_addf(&beside, ".%" PRIx64 ".%s", hash_bytes(HASH_START, name, strlen(name)), suffix);
    return text_release(&beside);
}

bool is_stream(const char *path) {
    struct stat status;
    return strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 || strcmp(path, "/dev/stderr") == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static bool same_identity(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool is_open_as(const char *path, int descriptor) {
    struct stat named, open;
    return stat(path, &named) == 0 && fstat(descriptor, &open) == 0 && same_identity(&named, &open);
}

bool same_file(const char *a, const char *b) {
    struct stat first, second;
    if (stat(a, &first) == 0 && stat(b, &second) == 0)
        return same_identity(&first, &second);
    SCOPED(free_pointer) char *one = real_place(a), *other = real_place(b);
    return one && other && strcmp(one, other) == 0;
}

char *reserve_earlier_name(const char *path) {
    const char *name = base_name(path), *dot = strrchr(name, '.');
    const char *ending = dot && dot > name ? dot : name + strlen(name);
    for (int number = 1;; number++) {
        SCOPED_TEXT beside = text_format("%.*s.earlier%s%s", (int)(ending - path), path,
                                         number > 1 ? shortf("-%d", number).text : "", ending);
        int descriptor = open(beside.bytes, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        if (descriptor >= 0) {
            close(descriptor);
            return text_release(&beside);
        }
        if (errno != EEXIST)
            return NULL;
    }
}

bool has_earlier_name(const char *path) {
    return strstr(base_name(path), ".earlier.") || strstr(base_name(path), ".earlier-");
}

bool folder_is_writable(const char *path) {
    SCOPED_TEXT folder = folder_of(path);
    return access(folder.length ? folder.bytes : ".", W_OK) == 0;
}

bool sync_file(int descriptor) {
#ifdef F_FULLFSYNC // macOS's fsync leaves the bytes in the drive's own cache
    if (fcntl(descriptor, F_FULLFSYNC) == 0)
        return true;
#endif
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool sync_folder_of(const char *path) {
    SCOPED_TEXT folder = folder_of(path);
    int descriptor = open(folder.length ? folder.bytes : ".", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno == EACCES; // a folder may be writable but not readable
    bool synced = sync_file(descriptor);
    close(descriptor);
    return synced;
}

bool copy_bytes(int from, int to, off_t start, off_t end) {
    char piece[1 << 16];
    while (start < end) {
        errno = EIO; // for a file that ends too soon
        ssize_t got = pread(from, piece, least_u64((uint64_t)(end - start), sizeof piece), start);
        ssize_t put = got > 0 ? pwrite(to, piece, (size_t)got, start) : 0;
        if (put <= 0)
            return false;
        start += put;
    }
    return true;
}
