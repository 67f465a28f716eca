#include "batch/journal.h"

#include "base/clock.h"
#include "base/files.h"
#include "batch/records.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define SAVED_EVERY 0.4 // and so at the end of every second round
#define LONGEST_WAIT 5.0
#define PLAY_PER_SAVE 20 // times as long as a save takes, so that a slow disk costs little
#define SIGNATURE "muster progress "

struct Journal {
    char *path, *playing_path, *draft_path;
    Text heading; // the first record of both files
    FILE *file;   // locked
    bool resuming, frozen, ours;
    bool holds_games; // found there, or saved without fail
    int error;
    double due_at;

    uint64_t begun, ended;    // jobs
    uint64_t on_file;         // finished jobs there
    off_t sound_size, reread; // the end of the last of those, and of the last one recalled
    Text unwritten;           // finished jobs since
    Job **playing;            // from job `ended` on
    size_t playing_capacity;
    uint64_t recalled;

    // The second file as it was found: the first job's place, and then each job.
    Text was_playing;
    uint64_t was_first, was_games;
};

double next_save_time(double began) {
    double now = seconds_now();
    return now + fmin(fmax(PLAY_PER_SAVE * (now - began), SAVED_EVERY), LONGEST_WAIT);
}

static ShortText own_signature(void) {
    return shortf(SIGNATURE MUSTER_VERSION " %s", source_fingerprint);
}

static Text heading_of(Stamp stamp) {
    Text heading = {0};
    ShortText signature = own_signature();
    pack_block(&heading, signature.text, strlen(signature.text));
    pack_number(&heading, stamp.question);
    pack_number(&heading, stamp.random_seed);
    return heading;
}

static bool starts_with(const Unpacker *block, const char *words) {
    return unpacker_left(block) >= strlen(words) && memcmp(block->at, words, strlen(words)) == 0;
}

static Saved read_heading(FILE *file, Stamp *found, Stamp wanted) {
    SCOPED_TEXT record = {0};
    bool whole = read_record(file, &record);
    Unpacker unpacker = unpacker_of(record.bytes, record.length);
    Unpacker signature = unpack_block(&unpacker);
    found->question = unpack_number(&unpacker);
    found->random_seed = unpack_number(&unpacker);
    Saved saved = found->question == wanted.question ? SAME_QUESTION : OTHER_QUESTION;
    ShortText own = own_signature();
    if (!starts_with(&signature, own.text) || unpacker_left(&signature) != strlen(own.text))
        saved = starts_with(&signature, SIGNATURE) ? OTHER_VERSION : NOT_PROGRESS;
    if (!whole && saved != OTHER_VERSION) // an empty file is one whose writer was killed at once
        saved = ftello(file) == 0 ? NOTHING_SAVED : NOT_PROGRESS;
    return saved;
}

static bool open_locked(Journal *journal, int flags) {
    int descriptor = open(journal->path, O_RDWR | O_NOFOLLOW | O_CLOEXEC | flags, 0666);
    if (descriptor < 0)
        return false;
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(descriptor);
        errno = EBUSY;
        return false;
    }
    journal->file = fdopen(descriptor, "r+b");
    return journal->file != NULL;
}

static void survey_files(Journal *journal, Stamp stamp) {
    SCOPED_TEXT record = {0};
    journal->sound_size = journal->reread = ftello(journal->file);
    for (; read_record(journal->file, &record); journal->on_file++)
        journal->sound_size = ftello(journal->file);

    FILE *file = fopen(journal->playing_path, "rb");
    Stamp found;
    if (file && read_heading(file, &found, stamp) == SAME_QUESTION &&
        found.random_seed == stamp.random_seed && read_record(file, &journal->was_playing)) {
        Unpacker unpacker = unpacker_of(journal->was_playing.bytes, journal->was_playing.length);
        journal->was_first = unpack_number(&unpacker);
        journal->was_games = unpack_number(&unpacker);
    } else {
        text_clear(&journal->was_playing);
    }
    if (file)
        fclose(file);
}

Journal *journal_open(const char *path, Stamp *stamp, bool resume, Saved *saved) {
    Journal *journal = allocate(1, sizeof *journal);
    *journal = (Journal){.path = duplicate_text(path),
                         .playing_path = text_format("%s-now", path).bytes,
                         .draft_path = text_format("%s-next", path).bytes,
                         .due_at = next_save_time(seconds_now())};
    Stamp found = {0};
    if (open_locked(journal, 0))
        *saved = read_heading(journal->file, &found, *stamp);
    else
        *saved = errno == EBUSY ? IN_USE : NOTHING_SAVED;
    if (*saved == SAME_QUESTION && resume)
        *stamp = found;
    else if (*saved == SAME_QUESTION && found.random_seed != stamp->random_seed)
        *saved = OTHER_QUESTION;
    journal->heading = heading_of(*stamp);
    journal->ours = journal->holds_games = *saved == SAME_QUESTION;
    journal->resuming = journal->ours && resume;
    journal->frozen = *saved == IN_USE;
    if (journal->ours)
        survey_files(journal, *stamp);
    return journal;
}

static void recall_finished(Journal *journal, Job *job, uint64_t last) {
    SCOPED_TEXT record = {0};
    if (fseeko(journal->file, journal->reread, SEEK_SET) == 0 &&
        read_record(journal->file, &record)) {
        Unpacker unpacker = unpacker_of(record.bytes, record.length);
        job_unpack(&unpacker, job, last);
    }
    journal->reread = ftello(journal->file);
}

static void recall_playing(const Journal *journal, Job *job, uint64_t last) {
    Unpacker unpacker = unpacker_of(journal->was_playing.bytes, journal->was_playing.length);
    unpack_number(&unpacker);
    unpack_number(&unpacker);
    for (uint64_t place = journal->was_first; place <= journal->begun && !unpacker.failed;
         place++) {
        Unpacker block = unpack_block(&unpacker);
        if (place == journal->begun)
            job_unpack(&block, job, last);
    }
}

void journal_begin_job(Journal *journal, Job *job, uint64_t last) {
    if (journal->frozen)
        return;
    uint64_t before = job->played;
    if (journal->resuming && journal->begun < journal->on_file)
        recall_finished(journal, job, last);
    else if (journal->resuming)
        recall_playing(journal, job, last);
    journal->recalled += (job->played - before) * (uint64_t)job->variant_count;

    size_t count = journal->begun++ - journal->ended;
    if (count == journal->playing_capacity) {
        journal->playing_capacity = 2 * count + 1;
        journal->playing = reallocate(journal->playing, journal->playing_capacity, sizeof(Job *));
    }
    journal->playing[count] = job;
}

void journal_end_job(Journal *journal, const Text *packed) {
    if (journal->frozen)
        return;
    if (journal->ended++ >= journal->on_file)
        text_add_record(&journal->unwritten, packed);
    memmove(journal->playing, journal->playing + 1,
            (journal->begun - journal->ended) * sizeof(Job *));
}

static void make_folders_for(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0700) == 0)
            sync_folder_of(path);
        *slash = '/';
    }
}

static bool append_finished(Journal *journal) {
    if (!journal->file) {
        make_folders_for(journal->path);
        if (!open_locked(journal, O_CREAT))
            return false;
    }
    SCOPED_TEXT bytes = {0};
    if (!journal->ours)
        text_add_record(&bytes, &journal->heading);
    text_add_bytes(&bytes, text_string(&journal->unwritten), journal->unwritten.length);
    int descriptor = fileno(journal->file);
    errno = ENOSPC; // for a short write
    bool written = ftruncate(descriptor, journal->sound_size) == 0 &&
                   pwrite(descriptor, bytes.bytes, bytes.length, journal->sound_size) ==
                       (ssize_t)bytes.length &&
                   (bytes.length == 0 || sync_file(descriptor));
    journal->ours = true;
    journal->sound_size += (off_t)bytes.length;
    text_clear(&journal->unwritten);
    return written;
}

static bool replace_playing(const Journal *journal) {
    size_t count = journal->begun - journal->ended;
    uint64_t games = 0;
    for (size_t i = 0; i < count; i++)
        games += tally_games(journal->playing[i]->tallies);
    // Someone who forgot --resume keeps the old progress until this run has passed it.
    if (journal->ended < journal->was_first ||
        (journal->ended == journal->was_first && games < journal->was_games))
        return true;

    SCOPED_TEXT record = {0}, bytes = {0};
    pack_number(&record, journal->ended);
    pack_number(&record, games);
    for (size_t i = 0; i < count; i++) {
        SCOPED_TEXT packed = job_pack(journal->playing[i]);
        pack_block(&record, packed.bytes, packed.length);
    }
    text_add_record(&bytes, &journal->heading);
    text_add_record(&bytes, &record);
    unlink(journal->draft_path);
    FILE *file = fopen(journal->draft_path, "wbx");
    bool written = file && fwrite(bytes.bytes, 1, bytes.length, file) == bytes.length &&
                   fflush(file) == 0 && sync_file(fileno(file));
    written = file && fclose(file) == 0 && written;
    return written && rename(journal->draft_path, journal->playing_path) == 0 &&
           sync_folder_of(journal->path);
}

void journal_save(Journal *journal, bool now) {
    double began = seconds_now();
    if (journal->frozen || !(began >= journal->due_at || (now && journal->ours)))
        return;
    if (!append_finished(journal) || !replace_playing(journal)) {
        journal->error =
            errno == EBUSY ? 0 : errno; // another run of the same question is saving the same
        journal_freeze(journal);
    }
    journal->holds_games |= !journal->frozen;
    journal->due_at = next_save_time(began);
}

void journal_freeze(Journal *journal) {
    journal->frozen = true;
}

static void journal_free(Journal *journal) {
    if (journal->file)
        fclose(journal->file);
    free(journal->path);
    free(journal->playing_path);
    free(journal->draft_path);
    free(journal->playing);
    text_free(&journal->heading);
    text_free(&journal->unwritten);
    text_free(&journal->was_playing);
    free(journal);
}

bool journal_close(Journal *journal, bool done) {
    if (!done && journal->ours && !journal->error)
        append_finished(journal);
    bool kept = journal->holds_games && !done;
    if (journal->ours)
        unlink(journal->draft_path);
    if (journal->ours && !kept) {
        unlink(journal->playing_path);
        unlink(journal->path);
    }
    journal_free(journal);
    return kept;
}

Extent journal_extent(const char *path, Stamp stamp, bool resume) {
    Saved saved = NOTHING_SAVED;
    Journal *journal = journal_open(path, &stamp, resume, &saved);
    Extent extent = {saved, journal->on_file, journal->was_games};
    journal_free(journal);
    return extent;
}

bool journal_move(const char *path, const char *new_path) {
    SCOPED_TEXT playing = text_format("%s-now", path),
                new_playing = text_format("%s-now", new_path);
    return rename(path, new_path) == 0 &&
           (rename(playing.bytes, new_playing.bytes) == 0 || errno == ENOENT) &&
           sync_folder_of(new_path);
}

bool journal_has_saved(const Journal *journal) {
    return journal->holds_games;
}

int journal_error(const Journal *journal) {
    return journal->error;
}

uint64_t journal_games_recalled(const Journal *journal) {
    return journal->recalled;
}
