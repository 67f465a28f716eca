#include "base/sink.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

Sink sink_stdout(void) {
    return (Sink){.name = "standard output", .file = stdout};
}

// The draft has one fixed name, so that what a killed run left is used again, not piled up; it is
// cut to length only at the end. The lock keeps two runs at once from sharing it.
static FILE *open_draft(const char *draft) {
    int descriptor = open(draft, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return NULL;
    FILE *file = NULL;
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        errno = EBUSY;
    else
        file = fdopen(descriptor, "r+b");
    if (!file) {
        int error = errno;
        close(descriptor);
        errno = error;
    }
    return file;
}

static void open_file(Sink *sink) {
    struct stat earlier;
    bool replacing = stat(sink->target, &earlier) == 0;
    if (replacing ? access(sink->target, W_OK) != 0 : errno != ENOENT)
        return;
    if (replacing && !folder_is_writable(sink->target)) {
        sink->file = tmpfile();
        return;
    }
    sink->draft = path_beside(sink->target, "part");
    sink->file = open_draft(sink->draft);
    if (sink->file && replacing)
        fchmod(fileno(sink->file), earlier.st_mode & 0777);
}

Sink sink_open(const char *path) {
    Sink sink = {.name = path};
    if (is_stream(path))
        sink.file = fopen(path, "ab");
    else if ((sink.target = real_place(path)) != NULL)
        open_file(&sink);
    sink.error = sink.file ? 0 : errno;
    return sink;
}

static void note(Sink *sink, bool succeeded) {
    if (!succeeded && !sink->error)
        sink->error = errno ? errno : EIO;
}

void sink_probe(Sink *sink) {
    struct stat status;
    int descriptor = fileno(sink->file);
    if (fstat(descriptor, &status) != 0)
        return;
    if (sink->target)
        note(sink, pwrite(descriptor, "", 1, status.st_size) == 1 &&
                       ftruncate(descriptor, status.st_size) == 0);
    else if (S_ISCHR(status.st_mode) && !isatty(descriptor))
        note(sink, write(descriptor, "", 0) == 0);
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

void sink_sync(Sink *sink) {
    sink_flush(sink);
    if (!sink->error)
        note(sink, sync_file(fileno(sink->file)));
}

static ShortText version_of(const struct stat *file) {
    return shortf("%lld %lld\n", (long long)file->st_size, (long long)file->st_mtime);
}

// A fragment is known by a hidden marker that holds its size and time. If anything else has changed
// it since, it is kept like a finished file.
static bool is_fragment(const char *marker, const struct stat *file) {
    char recorded[sizeof(ShortText)] = "";
    FILE *stream = fopen(marker, "r");
    bool found = stream && fgets(recorded, sizeof recorded, stream);
    if (stream)
        fclose(stream);
    return found && strcmp(recorded, version_of(file).text) == 0;
}

static void mark_if_fragment(const Sink *sink) {
    SCOPED(free_pointer) char *marker = path_beside(sink->target, "incomplete");
    unlink(marker);
    struct stat status;
    FILE *stream = sink->fragment && stat(sink->target, &status) == 0 ? fopen(marker, "wx") : NULL;
    if (stream) {
        fputs(version_of(&status).text, stream);
        fclose(stream);
    }
}

// Returns whether the target may now be replaced.
static bool set_earlier_aside(Sink *sink) {
    SCOPED(free_pointer) char *marker = path_beside(sink->target, "incomplete");
    struct stat earlier;
    if (stat(sink->target, &earlier) != 0 || earlier.st_size == 0 || is_fragment(marker, &earlier))
        return true;
    SCOPED(free_pointer) char *aside = reserve_earlier_name(sink->target);
    if (aside && rename(sink->target, aside) == 0) {
        text_addf(&sink->remark, "the earlier %s is kept as %s.", sink->name, aside);
        return true;
    }
    if (aside)
        unlink(aside);
    text_addf(&sink->remark, "%s is left as it was, since the earlier file cannot be moved aside.",
              sink->name);
    return false;
}

// The file grows first, so that a full disk is met while the earlier bytes are still whole.
static void copy_into_target(Sink *sink, int draft) {
    int target = open(sink->target, O_WRONLY | O_CLOEXEC);
    note(sink, target >= 0);
    if (target < 0)
        return;
    off_t size = lseek(draft, 0, SEEK_END), earlier = lseek(target, 0, SEEK_END);
    note(sink, copy_bytes(draft, target, earlier, size));
    if (!sink->error)
        note(sink, copy_bytes(draft, target, 0, earlier < size ? earlier : size));
    note(sink, ftruncate(target, sink->error ? earlier : size) == 0 && sync_file(target));
    note(sink, close(target) == 0);
}

// Returns whether it is there.
static bool put_in_place(Sink *sink, int draft) {
    if (sink->fragment && !set_earlier_aside(sink))
        return false;
    if (sink->draft && rename(sink->draft, sink->target) == 0)
        note(sink, sync_folder_of(sink->target));
    else
        copy_into_target(sink, draft);
    if (!sink->error) {
        mark_if_fragment(sink);
    } else if (sink->draft && is_open_as(sink->draft, draft)) {
        text_addf(&sink->remark, "%swhat was meant for %s is in %s.",
                  sink->remark.length ? " And " : "", sink->name, sink->draft);
        sink->resumable = true;
    }
    return !sink->error;
}

static void close_file(Sink *sink, bool keep) {
    int draft = dup(fileno(sink->file)); // holds the lock until the draft is in its place
    note(sink, draft >= 0);
    off_t size = ftello(sink->file);
    // A call that was refused before it wrote leaves what a killed run left.
    sink->resumable |= !keep && size == 0 && lseek(draft, 0, SEEK_END) > 0;
    if (keep && !sink->error)
        note(sink, ftruncate(draft, size) == 0 && sync_file(draft));
    note(sink, fclose(sink->file) == 0);
    bool placed = keep && !sink->error && put_in_place(sink, draft);
    if (sink->draft && (placed || !sink->resumable) &&
        (draft < 0 || is_open_as(sink->draft, draft)))
        unlink(sink->draft);
    if (draft >= 0)
        close(draft);
}

bool sink_close(Sink *sink, bool keep) {
    if (sink->file) {
        sink_flush(sink);
        if (sink->target)
            close_file(sink, keep && !sink->withheld);
        else if (sink->file != stdout)
            note(sink, fclose(sink->file) == 0);
    }
    free(sink->draft);
    free(sink->target);
    *sink = (Sink){.name = sink->name, .error = sink->error, .remark = sink->remark};
    return !sink->error;
}
