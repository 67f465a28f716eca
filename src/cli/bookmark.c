#include "cli/bookmark.h"

#include "base/cache.h"
#include "base/clock.h"
#include "batch/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    uint64_t key, rows, size, checksum;
} Mark;

// Carries the sum on to `size`, a word at a time for speed, and gives the checksum of all so far.
static bool checksum_to(Bookmark *bookmark, int file, uint64_t size, uint64_t *checksum) {
    uint64_t words[1 << 13];
    for (;;) {
        size_t wanted = least_u64(size - (uint64_t)bookmark->summed, sizeof words);
        if (pread(file, words, wanted, bookmark->summed) != (ssize_t)wanted)
            return false;
        if (wanted < sizeof *words) {
            *checksum = hash_bytes(bookmark->sum, words, wanted);
            return true;
        }
        size_t count = wanted / sizeof *words;
        for (size_t i = 0; i < count; i++) {
            uint64_t mixed = (bookmark->sum ^ words[i]) * UINT64_C(0x9E3779B97F4A7C15);
            bookmark->sum = mixed ^ mixed >> 32;
        }
        bookmark->summed += (off_t)(count * sizeof *words);
    }
}

static bool holds_rows(Bookmark *bookmark, int file, Mark mark) {
    Bookmark trial = *bookmark;
    uint64_t checksum = 0;
    if (!checksum_to(&trial, file, mark.size, &checksum) || checksum != mark.checksum)
        return false;
    *bookmark = trial;
    return true;
}

static bool read_mark(const char *path, Mark *mark) {
    FILE *file = fopen(path, "rb");
    bool whole = file && fread(mark, sizeof *mark, 1, file) == 1;
    if (file)
        fclose(file);
    return whole;
}

static bool take_over_rows(Bookmark *bookmark, Mark mark) {
    Sink *sink = bookmark->sink;
    sink_flush(sink);
    int draft = fileno(sink->file);
    bool found = holds_rows(bookmark, draft, mark);
    int fragment = found ? -1 : open(sink->target, O_RDONLY | O_CLOEXEC);
    if (fragment >= 0) {
        found = holds_rows(bookmark, fragment, mark);
        if (found && !copy_bytes(fragment, draft, 0, (off_t)mark.size))
            sink->error = errno;
        close(fragment);
    }
    if (found && fseeko(sink->file, (off_t)mark.size, SEEK_SET) != 0)
        sink->error = errno;
    return found;
}

Bookmark bookmark_open(Sink *sink, uint64_t key) {
    Bookmark bookmark = {.sink = sink,
                         .path = sink->draft ? path_beside(sink->target, "rows") : NULL,
                         .key = key,
                         .due_at = next_save_time(seconds_now())};
    Mark mark;
    if (bookmark.path && read_mark(bookmark.path, &mark) && mark.key == key &&
        take_over_rows(&bookmark, mark)) {
        bookmark.found = mark.rows;
        bookmark.saved = sink->resumable = true;
    }
    return bookmark;
}

// A mark is smaller than a disk's sector, so it is written in place.
static bool write_mark(const char *path, Mark mark) {
    int file = open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    bool written = file >= 0 && write(file, &mark, sizeof mark) == sizeof mark && sync_file(file);
    if (file >= 0)
        close(file);
    return written;
}

void bookmark_save(Bookmark *bookmark, uint64_t rows, bool now) {
    Sink *sink = bookmark->sink;
    bool due = seconds_now() >= bookmark->due_at || (now && bookmark->saved);
    if (!bookmark->path || !due || rows <= bookmark->found)
        return;
    sink_sync(sink);
    double began = seconds_now(); // the rows had to reach the disk in any case
    Mark mark = {bookmark->key, rows, (uint64_t)ftello(sink->file), 0};
    if (!sink->error && checksum_to(bookmark, fileno(sink->file), mark.size, &mark.checksum) &&
        write_mark(bookmark->path, mark) && (bookmark->saved || sync_folder_of(bookmark->path)))
        bookmark->saved = sink->resumable = true;
    bookmark->due_at = next_save_time(began);
}

void bookmark_close(Bookmark *bookmark, bool done) {
    if (bookmark->found > 0 && !done && !bookmark->grown) {
        bookmark->sink->withheld = true;
        text_addf(&bookmark->sink->remark,
                  "%s is left as it was, since an earlier run got further.", bookmark->sink->name);
    }
    if (bookmark->path && done && !bookmark->sink->error)
        unlink(bookmark->path);
    free(bookmark->path);
}

void bookmark_discard(Sink *sink) {
    SCOPED(free_pointer) char *path = sink->resumable ? path_beside(sink->target, "rows") : NULL;
    if (path)
        unlink(path);
    sink->resumable = false;
}
