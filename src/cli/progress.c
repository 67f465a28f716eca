#include "cli/progress.h"

#include "base/clock.h"
#include "report/text/marked.h"
#include "report/text/page.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define FIRST_SHOWN_AFTER 0.5
#define REDRAWN_EVERY 0.15
#define LOGGED_EVERY 30.0 // where standard error is a file, a line now and then stands for the bar

enum { BAR_WIDTH = 24, LINE_WIDTH = 78 };

Progress progress_begin(bool quiet) {
    double now = seconds_now();
    return (Progress){.quiet = quiet,
                      .terminal = isatty(STDERR_FILENO) && !is_for_web_page(),
                      .started = now,
                      .shown_at = now};
}

static ShortText duration_text(double seconds) {
    if (seconds < 90)
        return shortf("%.0f s", ceil(seconds));
    if (seconds < 90 * 60)
        return shortf("%.0f min", seconds / 60);
    return seconds < 48 * 3600 ? shortf("%.1f h", seconds / 3600)
                               : shortf("%.0f days", seconds / (24 * 3600));
}

void progress_forecast(Progress *progress, double done) {
    progress->done = done;
    if (progress->first_at == 0) { // the pace is taken from here, since play may have been resumed
        progress->first_at = seconds_now();
        progress->first_done = done;
    }
}

static void add_state(Text *line, const Progress *progress, uint64_t games, double now) {
    double gained = progress->done - progress->first_done;
    if (progress->done > 0 && progress->terminal) {
        text_add_char(line, '[');
        page_bar((Page){.text = line}, INK_PLAIN, progress->done, BAR_WIDTH);
        text_add(line, "] ");
    }
    if (progress->done > 0)
        text_addf(line, "%.0f%%, ", floor(100 * progress->done));
    text_addf(line, "%s games", with_commas(games).text);
    if (gained > 0)
        text_addf(line, ", %s left",
                  duration_text((now - progress->first_at) * (1 - progress->done) / gained).text);
}

void progress_tick(Progress *progress, uint64_t games) {
    double now = seconds_now();
    if (progress->quiet || now - progress->started < FIRST_SHOWN_AFTER ||
        now - progress->shown_at <
            (progress->terminal || is_for_web_page() ? REDRAWN_EVERY : LOGGED_EVERY))
        return;
    SCOPED_TEXT state = {0}, line = {0};
    add_state(&state, progress, games, now);
    if (is_for_web_page())
        line = marked_progress(progress->done, state.bytes);
    else
        text_add_padded(&line, state.bytes, progress->terminal ? LINE_WIDTH : 0);
    fflush(stdout);
    fprintf(stderr, progress->terminal ? "\r%s" : "%s\n", line.bytes);
    progress->shown_at = now;
    progress->showing = progress->terminal;
}

void progress_hide(Progress *progress) {
    if (progress->showing)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    progress->showing = false;
}

void progress_end(Progress *progress, uint64_t games, int threads, int ranks) {
    progress_hide(progress);
    double seconds = seconds_now() - progress->started;
    if (!progress->quiet && games > 0)
        fprintf(stderr, "Played %s game%s in %s on %s%d thread%s.\n", with_commas(games).text,
                plural((int64_t)games),
                (seconds < 10 ? shortf("%.3f s", seconds) : duration_text(seconds)).text,
                ranks > 1 ? shortf("%d ranks of ", ranks).text : "", threads, plural(threads));
}
