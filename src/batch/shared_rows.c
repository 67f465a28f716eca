#include "batch/shared_rows.h"

enum { ROWS_TO_A_LOCK = 16 };

void row_locks_init(RowLocks *rows) {
    FOR_EACH (lock, rows->locks, ROW_LOCKS)
        LOCK(init, lock);
}

void row_locks_destroy(RowLocks *rows) {
    FOR_EACH (lock, rows->locks, ROW_LOCKS)
        LOCK(destroy, lock);
}

void lock_all_rows(RowLocks *rows) {
    FOR_EACH (lock, rows->locks, ROW_LOCKS)
        LOCK(set, lock);
}

void unlock_all_rows(RowLocks *rows) {
    FOR_EACH (lock, rows->locks, ROW_LOCKS)
        LOCK(unset, lock);
}

static void make_room(CourseTally *shared, RowLocks *rows, int row_count) {
    LOCK(set, rows->locks);
    bool has_room = shared->row_count >= row_count;
    LOCK(unset, rows->locks);
    if (has_room)
        return;
    lock_all_rows(rows);
    course_tally_add_rows(shared, row_count);
    unlock_all_rows(rows);
}

void fill_shared_rows(CourseTally *shared, RowLocks *rows, Backlog *backlog) {
    make_room(shared, rows, rows_needed_by(backlog));
    for (int first = 0; first < rows_needed_by(backlog); first += ROWS_TO_A_LOCK) {
        Lock *lock = &rows->locks[first / ROWS_TO_A_LOCK % ROW_LOCKS];
        LOCK(set, lock);
        course_tally_fill_rows(shared, backlog, first, first + ROWS_TO_A_LOCK);
        LOCK(unset, lock);
    }
    backlog_clear(backlog);
}
