#include "base/sink.h"

#include "base/cache.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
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

Sink sink_stdout(void) {
    return (Sink){.name = "standard output", .file = stdout};
}

// The draft has one fixed name, so that what a killed run left is used again, not piled up. The
// lock keeps two runs at once from sharing it.
static FILE *open_draft(const char *draft, const char *target) {
    struct stat earlier;
    bool replacing = stat(target, &earlier) == 0;
    if (replacing && access(target, W_OK) != 0)
        return NULL;
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return NULL;
    FILE *file = NULL;
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        errno = EBUSY;
    else if (ftruncate(descriptor, 0) == 0)
        file = fdopen(descriptor, "wb");
    if (file && replacing)
        fchmod(descriptor, earlier.st_mode & 0777);
    if (!file) {
        int error = errno;
        close(descriptor);
        errno = error;
    }
    return file;
}

Sink sink_open(const char *path) {
    Sink sink = {.name = path};
    if (is_stream(path)) {
        sink.file = fopen(path, "ab");
    } else if ((sink.target = real_place(path)) != NULL) {
        sink.draft = path_beside(sink.target, "part");
        sink.file = open_draft(sink.draft, sink.target);
    }
    sink.error = sink.file ? 0 : errno;
    return sink;
}

static void note(Sink *sink, bool succeeded) {
    if (!succeeded && !sink->error)
        sink->error = errno ? errno : EIO;
}

void sink_write(Sink *sink, const Text *text) {
    if (!sink->error && text->length > 0)
        note(sink, fwrite(text->bytes, 1, text->length, sink->file) == text->length);
}

void sink_send(Sink *sink, Text *text) {
    sink_write(sink, text);
    text_free(text);
}

void sink_flush(Sink *sink) {
    if (!sink->error)
        note(sink, fflush(sink->file) == 0);
}

bool sink_close(Sink *sink, bool keep) {
    if (sink->file) {
        sink_flush(sink);
        if (sink->draft && keep && !sink->error)
            note(sink, fsync(fileno(sink->file)) == 0 || errno == EINVAL);
        if (sink->file != stdout)
            note(sink, fclose(sink->file) == 0);
        if (sink->draft && keep && !sink->error)
            note(sink, rename(sink->draft, sink->target) == 0);
        if (sink->draft && (!keep || sink->error))
            unlink(sink->draft);
    }
    free(sink->draft);
    free(sink->target);
    *sink = (Sink){.name = sink->name, .error = sink->error};
    return !sink->error;
}
