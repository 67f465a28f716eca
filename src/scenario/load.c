#include "scenario/load.h"

#include "base/embedded.h"
#include "base/files.h"
#include "base/names.h"
#include "scenario/keys.h"
#include "scenario/read/pieces.h"
#include "scenario/read/scan.h"
#include "scenario/rule_set.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A smaller result cannot pass the limit of values, and is read whole, so its faults get their
// lines.
enum { LARGE_RESULT = 2 * MOST_VALUES };

static size_t length_without_extension(const char *name) {
    size_t length = strlen(name), extension = strlen(".json");
    if (is_rules_file_name(name))
        return length - strlen(".lua");
    return length > extension && strcasecmp(name + length - extension, ".json") == 0
               ? length - extension
               : length;
}

static bool may_extend(const Loader *loader, const Link *link, Place named_at) {
    if (link->depth > DEEPEST_EXTENDS)
        return fault(loader->faults, named_at, "\"extends\" goes too deep: the limit is %d files.",
                     DEEPEST_EXTENDS);
    for (const Link *child = link->child; child; child = child->child)
        if (child->path && child->identity.st_dev == link->identity.st_dev &&
            child->identity.st_ino == link->identity.st_ino)
            return fault(loader->faults, named_at,
                         "\"extends\" goes in a circle: it leads back to %s.", child->path);
    return true;
}

// Two files of one name in a batch could not be told apart, so the later goes by its whole path.
static bool name_is_taken(const Scenarios *scenarios, const char *name) {
    for (size_t i = 0; i < scenarios->count; i++)
        if (strcmp(scenarios->items[i].name, name) == 0)
            return true;
    return false;
}

static void read_file(Loader *loader, const char *path, const Link *child, Place named_at) {
    Scenarios *scenarios = loader->scenarios;
    const char *base = base_name(path);
    bool piped = strcmp(path, "-") == 0;
    Link link = {.child = child,
                 .name = piped
                             ? "stdin"
                             : arena_text(&scenarios->memory, base, length_without_extension(base)),
                 .path = arena_text(&scenarios->memory, path, strlen(path)),
                 .depth = child ? child->depth + 1 : 0};
    if (!child && !piped && name_is_taken(scenarios, link.name))
        link.name = link.path;
    if (!piped && stat(path, &link.identity) == 0 && !may_extend(loader, &link, named_at))
        return;
    scenarios_note_file(scenarios, link.path);
    SCOPED(input_close) Input input = input_open(path);
    input_read_past(&input, (size_t)MOST_MEGABYTES * MEGABYTE);
    if (input.start.length > LARGE_RESULT && starts_like_results(&input)) {
        load_results(loader, &input, &link);
        return;
    }
    const Source *source = source_from_input(&scenarios->memory, &input, "a scenario",
                                             MOST_MEGABYTES, named_at, loader->faults);
    input_close(&input);
    if (source && (is_rules_file_name(path) || looks_like_rules_file(source->text)))
        load_rules_file(loader, source, &link);
    else
        load_source(loader, source, &link);
}

static void load_file(Loader *loader, const char *path, const Link *child, Place named_at) {
    Scenarios *scenarios = loader->scenarios;
    size_t before = scenarios->count;
    read_file(loader, path, child, named_at);
    for (size_t i = before; scenarios->count > before + 1 && i < scenarios->count; i++)
        scenarios->items[i].result_number = i - before + 1;
}

static int is_rules_file(const struct dirent *entry) {
    return entry->d_name[0] != '.' && is_rules_file_name(entry->d_name);
}

static int is_scenario_file(const struct dirent *entry) {
    return entry->d_name[0] != '.' && entry->d_name[length_without_extension(entry->d_name)] &&
           !is_rules_file(entry);
}

// Byte by byte and without the extension, so that a game comes before its variants in any locale.
static int by_name(const struct dirent **a, const struct dirent **b) {
    size_t first = length_without_extension((*a)->d_name);
    size_t second = length_without_extension((*b)->d_name);
    int order = strncmp((*a)->d_name, (*b)->d_name, least_u64(first, second));
    if (order == 0 && first != second)
        return first < second ? -1 : 1;
    return order ? order : strcmp((*a)->d_name, (*b)->d_name);
}

// What this very command wrote into the folder last time, or set aside there, is not one of the
// folder's scenarios.
static bool is_earlier_output(const Scenarios *scenarios, const char *path) {
    if (!has_earlier_name(path) &&
        !(scenarios->is_output && scenarios->is_output(scenarios->owner, path)))
        return false;
    char start[200] = "";
    FILE *file = fopen(path, "rb");
    bool ours = file && fread(start, 1, sizeof start - 1, file) > 0 &&
                strstr(start, "\n  \"command\": ") && strstr(start, "\n  \"results\": [");
    if (file)
        fclose(file);
    return ours;
}

static void load_folder(Loader *loader, const char *folder) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_scenario_file, by_name);
    if (count == 0) { // beside scenarios, rules files are there to be named by them
        free(entries);
        count = scandir(folder, &entries, is_rules_file, by_name);
    }
    if (count < 0)
        fault(loader->faults, NOWHERE, "cannot read the folder %s: %s.", folder, strerror(errno));
    if (count == 0)
        fault(loader->faults, NOWHERE, "the folder %s holds no .json files, and no .lua files.",
              folder);
    for (int i = 0; i < count; i++) {
        SCOPED_TEXT path = text_format(
            "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", entries[i]->d_name);
        if (!is_earlier_output(loader->scenarios, path.bytes))
            load_file(loader, path.bytes, NULL, NOWHERE);
        free(entries[i]);
    }
    free(entries);
}

static void load_builtin(Loader *loader, const Embedded *builtin, const Link *child) {
    load_source(loader,
                source_from_bytes(&loader->scenarios->memory, builtin->name, builtin->text,
                                  strlen(builtin->text), loader->faults),
                &(Link){.child = child, .name = builtin->name, .built_in = true});
}

static void refuse_name(Loader *loader, const char *name, const char *path, Place named_at) {
    Guess guess = {.typed = name};
    for (const Embedded *builtin = embedded_scenarios; builtin->name && !strchr(name, '/');
         builtin++)
        guess_offer(&guess, builtin->name);
    Text message = text_format("there is no file or built-in scenario called \"%.500s\".", name);
    text_add_file_guess(&message, &guess, path);
    text_add(&message, strchr(name, '=') ? " To change a parameter, put --set before it."
                                         : " `muster list` shows the built-in ones.");
    fault_from(loader->faults, named_at, &message);
}

// A file comes before a built-in scenario of the same name, and that before a folder.
static void load_named(Loader *loader, const char *name, const Link *child, Place named_at) {
    SCOPED_TEXT path = path_from(child, name);
    const Embedded *builtin =
        find_embedded(embedded_scenarios, tidied(&loader->scenarios->memory, name));
    struct stat status;
    bool exists = stat(path.bytes, &status) == 0, missing = !exists && errno == ENOENT;
    bool folder = exists && S_ISDIR(status.st_mode), may_be_file = !child || child->path;
    if (may_be_file && ((!missing && !folder) || strcmp(path.bytes, "-") == 0))
        load_file(loader, path.bytes, child, named_at);
    else if (builtin)
        load_builtin(loader, builtin, child);
    else if (folder && !child)
        load_folder(loader, path.bytes);
    else
        refuse_name(loader, name, path.bytes, named_at);
}

#define LOADER(scenarios, faults)                                                                  \
    ((Loader){scenarios, faults, (size_t)MOST_MEGABYTES * MEGABYTE, MOST_VALUES, load_named})

bool scenarios_load(Scenarios *scenarios, const char *argument, Faults *faults) {
    int faults_before = faults->count;
    load_named(&LOADER(scenarios, faults), argument, NULL, NOWHERE);
    return faults->count == faults_before;
}

bool scenarios_load_text(Scenarios *scenarios, const char *name, const char *text, size_t length,
                         Faults *faults) {
    int faults_before = faults->count;
    Link link = {.name = arena_text(&scenarios->memory, name, strlen(name))};
    const Source *source = source_from_bytes(&scenarios->memory, name, text, length, faults);
    (is_rules_file_name(name) ? load_rules_file : load_source)(&LOADER(scenarios, faults), source,
                                                               &link);
    return faults->count == faults_before;
}

bool scenarios_use_rules(Scenarios *scenarios, const char *path, Place named_at, Faults *faults) {
    scenarios->house_rules =
        find_rules(&LOADER(scenarios, faults), NULL, &(HeldRules){0}, path, named_at);
    return scenarios->house_rules.rules != NULL;
}

void scenarios_load_builtins(Scenarios *scenarios, Faults *faults) {
    for (const Embedded *builtin = embedded_scenarios; builtin->name; builtin++)
        load_builtin(&LOADER(scenarios, faults), builtin, NULL);
}
