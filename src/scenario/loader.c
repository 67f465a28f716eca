#include "scenario/loader.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

const char *base_name(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

Text path_from(const Link *link, const char *name) {
    Text path = {0};
    if (link && link->path && *name != '/')
        text_add_bytes(&path, link->path, (size_t)(base_name(link->path) - link->path));
    if (link && path.length == 0 && strcmp(name, "-") == 0)
        text_add(&path, "./");
    text_add(&path, name);
    return path;
}

void name_after_link(Scenario *scenario, const Link *link) {
    scenario->name = link->name;
    scenario->found_at = link->path ? link->path : link->name;
    scenario->built_in = link->built_in && !scenario->settings.rules->is_users;
    scenario->changes = "";
}

static int can_be_played(const struct dirent *entry) {
    const char *extension = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && extension &&
           name_index(extension, STRINGS(".json", ".lua")) >= 0;
}

void text_add_file_guess(Text *message, Guess *guess, const char *path) {
    SCOPED_TEXT saved_as = text_format("%s.txt", path);
    if (stat(saved_as.bytes, &(struct stat){0}) == 0) {
        text_addf(message,
                  " There is %s: an editor added the .txt, which Windows hides. Rename it.",
                  quoted(base_name(saved_as.bytes)).text);
        return;
    }
    guess->typed = base_name(path);
    SCOPED_TEXT folder = text_format("%.*s.", (int)(guess->typed - path), path);
    struct dirent **entries = NULL;
    int count = scandir(folder.bytes, &entries, can_be_played, alphasort);
    for (int i = 0; i < count; i++) {
        guess_offer(guess, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    text_add_guess(message, guess);
}
