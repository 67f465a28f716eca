#include "cli/outputs.h"

#include "base/names.h"
#include "batch/cluster.h"

#include "report/text/marked.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A launcher gives each rank a terminal of its own, wherever the output really goes.
static bool wants_colour(void) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !cluster_launched() && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

Outputs outputs_of_stdout(void) {
    Output output = {.style = {.colour = wants_colour(), .marked = is_for_web_page()},
                     .sink = sink_stdout()};
    return (Outputs){duplicate(&output, sizeof output), 1};
}

// Reads a "histogram:" or "json:" before the file's name, and returns the name.
static const char *read_prefix(const Argument *argument, Style *style, bool *decided,
                               Faults *faults) {
    const char *text = argument->text;
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (length == 0 || text[length] != ':')
        return text;
    ShortText prefix = shortf("%.*s", (int)length, text);
    const char *const *tables = option_infos[OPTION_TABLE].choices;
    int format = name_index(prefix.text, option_infos[OPTION_FORMAT].choices);
    Guess guess = {.typed = prefix.text};
    guess_offer_all(&guess, tables);
    if (format < 0 && !guess.nearest.text[0])
        return text; // just a name with a colon in it
    style->format = format < 0 ? FORMAT_CSV : (Format)format;
    if (format < 0)
        style->table =
            (CsvTable)greatest(read_choice(prefix.text, tables, argument->place, faults), 0);
    *decided = true;
    return text + length + 1;
}

static bool means_stdout(const char *path) {
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 ||
           strcmp(path, "/dev/fd/1") == 0 || (!is_stream(path) && is_open_as(path, STDOUT_FILENO));
}

static Output plan_file(const Argument *argument, Style style, Faults *faults) {
    static const char *const extensions[] = {"txt", "csv", "json", NULL};
    bool decided = false;
    const char *path = read_prefix(argument, &style, &decided, faults), *dot = strrchr(path, '.');
    int format = dot ? name_index(dot + 1, extensions) : -1;
    if (!*path)
        fault(faults, argument->place, "the file's name is empty.");
    else if (format >= 0 && decided && (Format)format != style.format)
        fault(faults, argument->place, "this would put %s in a file named %s.",
              option_infos[OPTION_FORMAT].choices[style.format], dot);
    else if (format >= 0)
        style.format = (Format)format;
    else if (!decided && !is_stream(path) && !means_stdout(path))
        fault(faults, argument->place,
              "the name must end in .txt, .csv or .json, so that muster knows what to write.");
    style.colour = style.marked = false;
    return (Output){.style = style, .sink.name = path};
}

static void refuse_overwriting(const Outputs *outputs, const Scenarios *inputs, const char *path,
                               Place place, Faults *faults) {
    if (is_stream(path))
        return;
    for (size_t i = 0; i < inputs->file_count; i++) {
        bool piped = strcmp(inputs->files[i], "-") == 0;
        if (piped ? is_open_as(path, STDIN_FILENO) : same_file(path, inputs->files[i])) {
            fault(faults, place, "this file is also an input, and would be lost. Choose another.");
            return;
        }
    }
    for (size_t i = 1; i < outputs->count; i++)
        if (same_file(path, outputs->items[i].sink.name))
            fault(faults, place, "this file is given twice as an output.");
}

static void plan_saving(Outputs *outputs, const Argument *given, const Scenarios *inputs,
                        Faults *faults) {
    if (!given)
        return;
    const char *dot = strrchr(given->text, '.');
    if (!dot || !same_name(dot, ".json"))
        fault(faults, given->place, "the name of a scenario must end in .json.");
    else if (means_stdout(given->text))
        fault(faults, given->place, "standard output goes to this file too.");
    refuse_overwriting(outputs, inputs, given->text, given->place, faults);
    APPEND(outputs->items, outputs->count,
           (Output){.style.format = FORMAT_JSON, .sink.name = given->text, .saves_answer = true});
}

static void refuse_if_idle(const Options *options, Option option, const Outputs *outputs,
                           Format needed, Faults *faults) {
    const Argument *given = option_given(options, option);
    for (size_t i = 0; given && i < outputs->count; i++)
        if (outputs->items[i].style.format == needed)
            return;
    const char *format = option_infos[OPTION_FORMAT].choices[needed];
    if (given)
        fault(faults, given->place,
              "this is for %s, and none is being written. Add --format %s, or -o FILE.%s.",
              needed == FORMAT_CSV ? "CSV" : format, format, needed == FORMAT_CSV ? "csv" : "txt");
}

static void refuse_if_overruled(const Options *options, const Outputs *outputs, CsvTable table,
                                Faults *faults) {
    const Argument *given = option_given(options, OPTION_TABLE);
    for (size_t i = 0; i < outputs->count; i++)
        if (outputs->items[i].style.format == FORMAT_CSV && outputs->items[i].style.table == table)
            return;
    if (given && faults->count == 0)
        fault(faults, given->place,
              "every CSV file names a table of its own, so this does nothing.");
}

static void refuse_tables_of_timeline(const Outputs *outputs, const char *command, Faults *faults) {
    FOR_EACH (output, outputs->items, outputs->count)
        if (output->style.table >= TABLE_STAGES && strcmp(command, "timeline") != 0) {
            fault(faults, NOWHERE, "the table of %s comes from `muster timeline`, not from %s.",
                  option_infos[OPTION_TABLE].choices[output->style.table], command);
            return;
        }
}

Outputs outputs_plan(const Options *options, const Question *question, CsvTable usual_table,
                     Faults *faults) {
    const Scenarios *inputs = question->scenarios;
    Outputs outputs = outputs_of_stdout();
    Style style = {(Format)option_choice(options, OPTION_FORMAT, FORMAT_TEXT, faults),
                   (CsvTable)option_choice(options, OPTION_TABLE, (int)usual_table, faults),
                   (Dialect)option_choice(options, OPTION_CSV, CSV_STANDARD, faults),
                   outputs.items[0].style.colour,
                   option_given(options, OPTION_DETAILS) != NULL,
                   question,
                   outputs.items[0].style.marked};
    outputs.items[0].style = style;
    const Arguments *files = &options->given[OPTION_OUTPUT];
    bool stdout_named = false;
    FOR_EACH (file, files->items, files->count) {
        Output output = plan_file(file, style, faults);
        if (means_stdout(output.sink.name)) {
            if (stdout_named)
                fault(faults, file->place, "standard output is given twice as an output.");
            stdout_named = true;
            outputs.items[0].style = output.style;
            continue;
        }
        refuse_overwriting(&outputs, inputs, output.sink.name, file->place, faults);
        APPEND(outputs.items, outputs.count, output);
    }
    plan_saving(&outputs, option_given(options, OPTION_SAVE), inputs, faults);
    for (size_t i = 0; i < inputs->file_count; i++)
        if (!is_stream(inputs->files[i]) && is_open_as(inputs->files[i], STDOUT_FILENO))
            fault(faults, labelled(inputs->files[i]),
                  "standard output goes to this file, which is also an input.");
    refuse_tables_of_timeline(&outputs, question->command, faults);
    if (faults->count == 0) {
        refuse_if_idle(options, OPTION_TABLE, &outputs, FORMAT_CSV, faults);
        refuse_if_overruled(options, &outputs, style.table, faults);
        refuse_if_idle(options, OPTION_CSV, &outputs, FORMAT_CSV, faults);
        refuse_if_idle(options, OPTION_DETAILS, &outputs, FORMAT_TEXT, faults);
        refuse_if_idle(options, OPTION_MARKDOWN, &outputs, FORMAT_TEXT, faults);
    }
    return outputs;
}

static bool report_failure(Sink *sink, Faults *faults) {
    const char *reason = sink->error == ENOENT  ? "its folder does not exist"
                         : sink->error == EBUSY ? "another muster is writing it"
                                                : strerror(sink->error);
    sink->error = 0;
    return fault(faults, NOWHERE, "cannot write %s: %s.", sink->name, reason);
}

bool outputs_open(Outputs *outputs, Faults *faults) {
    bool opened = true;
    for (size_t i = 1; i < outputs->count; i++) {
        Sink *sink = &outputs->items[i].sink;
        *sink = sink_open(sink->name);
        if (sink->error)
            opened = report_failure(sink, faults);
    }
    for (size_t i = 0; opened && i < outputs->count; i++)
        sink_probe(&outputs->items[i].sink);
    return opened;
}

static bool reader_left(const Sink *sink) {
    return sink->error == EPIPE || sink->error == EINTR;
}

bool outputs_failed(Outputs *outputs) {
    bool failed = false;
    FOR_EACH (output, outputs->items, outputs->count) {
        Sink *sink = &output->sink;
        if (sink->target)
            sink_flush(sink);
        // A terminal that has gone, or a closed standard output, is no reason to abandon the files.
        bool unwatched = sink->file == stdout && (sink->error == EIO || sink->error == EBADF);
        failed |= sink->error && !reader_left(sink) && !(unwatched && outputs_alive(outputs));
    }
    return failed;
}

bool outputs_alive(const Outputs *outputs) {
    for (size_t i = 0; i < outputs->count; i++)
        if (!outputs->items[i].sink.error)
            return true;
    return false;
}

bool outputs_close(Outputs *outputs, bool keep, bool cut_short, Faults *faults) {
    bool written = true;
    // Standard output is last, so that a reader who has stalled cannot hold up the files.
    for (size_t i = 1; i <= outputs->count; i++) {
        Sink *sink = &outputs->items[i % outputs->count].sink;
        sink->fragment = cut_short;
        if (!sink_close(sink, keep) && !reader_left(sink))
            written = report_failure(sink, faults);
        if (sink->remark.length > 0)
            fault(faults, NOWHERE, "%s", sink->remark.bytes);
        text_free(&sink->remark);
    }
    free(outputs->items);
    *outputs = (Outputs){0};
    return written;
}
