#include "cli/python.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

enum { BROKEN = 96, LACKS_PACKAGES = 97, FOLDERS_UP = 4 };

// Pythons that come with a system or its package manager, which the PATH may hide or leave out.
#define USUAL_FOLDERS "/usr/bin:/usr/local/bin:/opt/homebrew/bin"

// Takes the next folder from a list like the PATH, and returns whether there was one.
static bool next_on_path(char **folders, const char *name, Text *path) {
    for (const char *folder = strsep(folders, ":"); folder; folder = strsep(folders, ":")) {
        text_clear(path);
        text_addf(path, "%s/%s", folder, name);
        if (*folder && access(path->bytes, X_OK) == 0)
            return true;
    }
    return false;
}

static Text search_path(const char *more) {
    return text_format("%s:%s", getenv("PATH") ? getenv("PATH") : "", more);
}

static bool find_self(const char *called_as, char self[PATH_MAX]) {
    if (realpath("/proc/self/exe", self))
        return true;
    if (strchr(called_as, '/'))
        return realpath(called_as, self) != NULL;
    SCOPED_TEXT folders = search_path(""), path = {0};
    char *rest = folders.bytes;
    return next_on_path(&rest, called_as, &path) && realpath(path.bytes, self);
}

// Installed, it is in ../share/muster; in a checkout, in scripts/ somewhere above the build.
static bool find_script(const char *self, Text *script) {
    int folder = (int)(strrchr(self, '/') - self);
    text_addf(script, "%.*s/../share/muster/figures.py", folder, self);
    for (int up = 1; up <= FOLDERS_UP && access(script->bytes, R_OK) != 0; up++) {
        text_clear(script);
        text_add_bytes(script, self, (size_t)folder);
        text_repeat(script, "/..", up);
        text_add(script, "/scripts/figures.py");
    }
    return access(script->bytes, R_OK) == 0;
}

static char *joined(Arena *memory, const char *start, const char *end) {
    char *word = arena_allocate(memory, strlen(start) + strlen(end) + 1, 1);
    stpcpy(stpcpy(word, start), end);
    return word;
}

// The first word is left for the name of a Python.
static char **words_for(Call *call, const char *self, const char *script) {
    Arena *memory = &call->options.memory;
    const Arguments *files = &call->options.given[OPTION_OUTPUT], *inputs = &call->options.operands;
    const Arguments *sets = &call->options.given[OPTION_SET],
                    *links = &call->options.given[OPTION_LINK];
    char **words = arena_allocate(
        memory, files->count + inputs->count + sets->count + links->count + 10, sizeof *words);
    char **next = words + 1;
    *next++ = joined(memory, "-B", "");
    *next++ = joined(memory, script, "");
    *next++ = joined(memory, call->command->name, "");
    *next++ = joined(memory, "--muster=", self);
    if (option_given(&call->options, OPTION_Y))
        *next++ = joined(memory, "--y=", option_given(&call->options, OPTION_Y)->text);
    if (option_given(&call->options, OPTION_RULES))
        *next++ = joined(memory, "--rules=", option_given(&call->options, OPTION_RULES)->text);
    FOR_EACH (set, sets->items, sets->count)
        *next++ = joined(memory, "--set=", set->text);
    FOR_EACH (link, links->items, links->count)
        *next++ = joined(memory, "--link=", link->text);
    FOR_EACH (file, files->items, files->count)
        *next++ = joined(memory, "--output=", file->text);
    *next++ = joined(memory, "--", "");
    FOR_EACH (input, inputs->items, inputs->count)
        *next++ = joined(memory, input->text, "");
    return words;
}

static int run(char **words, bool quietly) {
    pid_t child = 0;
    int status = 0;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = STDIN_FILENO; quietly && stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
#ifdef __EMSCRIPTEN__ // a browser can start no other program, and the page draws its own charts
    int error = ENOSYS;
    (void)words;
#else
    int error = posix_spawnp(&child, words[0], &actions, NULL, words, environ);
#endif
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        return LACKS_PACKAGES;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return STATUS_FAILED;
    if (WIFSIGNALED(status))
        return STATUS_SIGNAL + WTERMSIG(status);
    return WEXITSTATUS(status);
}

typedef struct {
    bool broken;    // one has the packages but cannot load them, and has said why
    bool started;   // one at least
    Text unstarted; // the first that would not, such as a stale shim
} Search;

static bool starts(char *python, bool quietly) {
    char flag[] = "-c", nothing[] = "pass";
    return run((char *[]){python, flag, nothing, NULL}, quietly) == 0;
}

static int try_python(char **words, Search *search) {
    if (!starts(words[0], true)) {
        if (search->unstarted.length == 0)
            text_add(&search->unstarted, words[0]);
        return LACKS_PACKAGES;
    }
    int status = run(words, false);
    search->started = true;
    search->broken |= status == BROKEN;
    return status == BROKEN ? LACKS_PACKAGES : status;
}

static const char *chosen_python(void) {
    const char *chosen = getenv("MUSTER_PYTHON");
    return chosen && *chosen ? chosen : NULL;
}

// /bin is often a link to /usr/bin, and the PATH often has the usual folders.
static bool is_new(Text *tried, const char *python) {
    char folder[PATH_MAX];
    SCOPED_TEXT given = text_format("%.*s/", (int)(strrchr(python, '/') - python), python);
    SCOPED_TEXT entry = text_format(":%s:", realpath(given.bytes, folder) ? folder : python);
    if (strstr(text_string(tried), entry.bytes))
        return false;
    text_add(tried, entry.bytes);
    return true;
}

static int run_with_any_python(char **words, Search *search) {
    // If SIGCHLD is ignored, as the caller may have left it, a child's exit status is lost.
    (void)signal(SIGCHLD, SIG_DFL);
    SCOPED_TEXT folders = search_path(USUAL_FOLDERS), python = {0}, tried = {0};
    if (chosen_python()) {
        text_add(&python, chosen_python());
        words[0] = python.bytes;
        return try_python(words, search);
    }
    char *rest = folders.bytes;
    int status = LACKS_PACKAGES;
    while (status == LACKS_PACKAGES && next_on_path(&rest, "python3", &python)) {
        words[0] = python.bytes;
        if (is_new(&tried, python.bytes))
            status = try_python(words, search);
    }
    return status;
}

static void explain_failure(Call *call, const Search *search, const char *packages) {
    const char *command = call->command->name;
    if (search->broken) {
        fault(&call->faults, NOWHERE,
              "%s found no Python that works. Mend that fault, or name another in MUSTER_PYTHON.",
              command);
    } else if (!search->started && search->unstarted.length > 0) {
        starts(search->unstarted.bytes, false); // It may say why not.
        fault(&call->faults, NOWHERE,
              "%s needs Python, and %s will not start. Mend it, or name another in MUSTER_PYTHON.",
              command, search->unstarted.bytes);
    } else {
        fault(&call->faults, NOWHERE,
              "%s needs Python 3.9 or later with some packages, and %s. On Debian or Ubuntu: sudo "
              "apt-get install %s. Elsewhere: python3 -m pip install matplotlib Jinja2.",
              command,
              chosen_python() ? "the one in MUSTER_PYTHON lacks them"
                              : "none that has them was found",
              packages);
    }
}

Status run_figures(Call *call, const char *packages) {
    const Command *command = call->command;
    if (!option_given(&call->options, OPTION_OUTPUT)) {
        fault(&call->faults, NOWHERE, "%s needs -o and a file to write, as in `%s`.", command->name,
              command->examples[0]);
        return STATUS_WRONG_INPUT;
    }
    char self[PATH_MAX];
    SCOPED_TEXT script = {0};
    if (!find_self(call->called_as, self) || !find_script(self, &script)) {
        fault(&call->faults, NOWHERE,
              "%s needs figures.py, which is neither in ../share/muster nor in a checkout above "
              "the program. Install muster with `make install`, not by copying it.",
              command->name);
        return STATUS_FAILED;
    }
    Search search = {0};
    int status = run_with_any_python(words_for(call, self, script.bytes), &search);
    if (status == LACKS_PACKAGES)
        explain_failure(call, &search, packages);
    text_free(&search.unstarted);
    return status == LACKS_PACKAGES ? STATUS_FAILED : (Status)status;
}
