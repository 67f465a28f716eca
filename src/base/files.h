// Files by their names: where they really are, and getting their bytes safely to the disk.
#pragma once

#include "base/common.h"

#include <sys/types.h>

// The file that a path leads to through any links, whether or not it exists yet. The caller frees
// it. NULL, with errno set, if its folder cannot be reached.
char *real_place(const char *path);

// A hidden name in the same folder: "a/b.csv" and "part" give "a/.b.csv.part". The caller frees it.
char *path_beside(const char *path, const char *suffix);

bool is_stream(const char *path); // a device or a pipe, not a file to be replaced
bool is_open_as(const char *path, int descriptor);
bool same_file(const char *a, const char *b);

// Creates an empty "a/b.earlier.csv" for "a/b.csv", or "a/b.earlier-2.csv" if that is taken, and so
// on. The caller frees the name. NULL if none can be made.
char *reserve_earlier_name(const char *path);
bool has_earlier_name(const char *path);

bool folder_is_writable(const char *path); // the folder that holds it

// These set errno when they fail. What cannot be synced, such as a pipe, is no failure.
bool sync_file(int descriptor);
bool sync_folder_of(const char *path); // so that a new name outlasts a power cut
bool copy_bytes(int from, int to, off_t start, off_t end); // to the same place in the other file
