#include "scenario/keys.h"

#include "base/names.h"
#include "base/read/number.h"
#include "scenario/questions.h"
#include "scenario/read/pieces.h"
#include "scenario/rule_set.h"

#include <stdlib.h>
#include <string.h>

// clang-format off
typedef enum {
    KEY_RULESET, KEY_EXTENDS, KEY_FORMAT, KEY_TITLE, KEY_NOTES, KEY_SEED, KEY_GAMES, KEY_PRECISION,
    KEY_PARAMS, KEY_VARY, KEY_SCHEMA, KEY_LUA, KEY_RULES, KEY_COUNTS, KEY_LINKS,
    KEY_SCENARIO, KEY_POINT, KEY_CHANGES, KEY_GAME, KEY_RESULTS, KEY_CONFIDENCE, MOST_KEYS = 48
} Key;

#define SCENARIO_KEYS \
    "ruleset", "extends", "format", "title", "notes", "seed", "games", "precision", \
    "params", "vary", "$schema", "lua", "rules", "counts", "links"

const char *const scenario_keys[] = {SCENARIO_KEYS, NULL};

// A result file, each result in it, and a replay. The keys after "confidence" tell what came of the games.
static const char *const result_keys[] = {
    SCENARIO_KEYS, "scenario", "point", "changes", "game", "results", "confidence",
    "version", "command", "sides", "complete", "stopped_by", "caveats", "outcomes",
    "metrics", "story", "outcome", "tune", "compare", "audit", "best", "question",
    "timeline", "tension", "calibration", "position", "odds_by", "odds", "turning_point", NULL};
// clang-format on

typedef struct {
    Loader *loader;
    const Link *link;
    const Document *document;
    const cJSON *object;
    const cJSON *keys[MOST_KEYS];
} TopKeys;

static int key_index(const cJSON *member, const char *const *keys) {
    SCOPED(arena_free) Arena scratch = {0};
    const char *key = tidied(&scratch, member->string);
    return same_name(key, "rule_set") ? KEY_RULESET : name_index(key, keys);
}

static TopKeys sort_keys(Loader *loader, const Link *link, const Document *document,
                         const cJSON *object, const char *const *keys) {
    TopKeys top = {loader, link, document, object, {0}};
    for (const cJSON *member = object->child; member; member = member->next) {
        int key = key_index(member, keys);
        if (key >= 0 && !top.keys[key])
            top.keys[key] = member;
        else if (key >= 0 && loader->faults->count < MOST_FAULTS_SHOWN)
            refuse_twice(loader->faults, keys[key], key_place(document, top.keys[key]),
                         key_place(document, member));
        else if (key >= 0)
            loader->faults->count++;
    }
    return top;
}

static void refuse_key(const TopKeys *top, const cJSON *member, const Settings *settings) {
    SCOPED(arena_free) Arena scratch = {0};
    const char *key = tidied(&scratch, member->string);
    Guess guess = {.typed = key}, param = {.typed = key};
    guess_offer_all(&guess, scenario_keys);
    for (const Param *known = settings ? settings->rules->params : NULL; known && known->name;
         known++)
        guess_offer(&param, known->name);
    Text message = {0};
    Slot slot;
    if (settings && (settings_find(settings, key, &slot) || same_name(param.nearest.text, key))) {
        text_addf(&message, "%s is a parameter, so it belongs inside \"params\": { ... }.",
                  quoted(key).text);
    } else {
        text_addf(&message, "a scenario has no key %s.", quoted(key).text);
        if (param.nearest.text[0] && (!guess.nearest.text[0] || param.distance < guess.distance))
            text_addf(&message, " Did you mean \"%s\", inside \"params\"?", param.nearest.text);
        else
            text_add_guess(&message, &guess);
        text_add(&message, " Its keys are ");
        text_add_names(&message, scenario_keys, "and");
        text_add_char(&message, '.');
    }
    fault_from(top->loader->faults, key_place(top->document, member), &message);
}

static void refuse_unknown_keys(const TopKeys *top, const char *const *keys,
                                const Settings *settings) {
    for (const cJSON *member = top->object->child; member; member = member->next) {
        if (key_index(member, keys) >= 0)
            continue;
        if (top->loader->faults->count < MOST_FAULTS_SHOWN)
            refuse_key(top, member, settings);
        else
            top->loader->faults->count++;
    }
}

static Place place_of(const TopKeys *top, Key key) {
    return value_place(top->document, top->keys[key]);
}

// The key's single value, tidied, or NULL if it has none.
static const char *word_of(const TopKeys *top, Key key, const char *allowed) {
    const char *text = top->keys[key] ? scalar_of(top->document, top->keys[key], result_keys[key],
                                                  allowed, top->loader->faults)
                                      : NULL;
    return text ? tidied(&top->loader->scenarios->memory, text) : NULL;
}

// Keeps the user's words as they were typed. A list of them is so many lines.
static void read_words(const TopKeys *top, Key key, const char **words) {
    SCOPED_TEXT text = {0};
    if (top->keys[key] && join_scalars(top->document, top->keys[key], result_keys[key], "text",
                                       "\n", &text, top->loader->faults))
        *words = arena_text(&top->loader->scenarios->memory, text_string(&text), text.length);
}

static bool read_format(const TopKeys *top) {
    const char *text = word_of(top, KEY_FORMAT, "1"), *hint = "";
    double format = FORMAT_VERSION;
    if (text && (!read_whole(text, &format, &hint) || format < 1))
        return refuse_value(top->loader->faults, place_of(top, KEY_FORMAT), "format", text, "1",
                            "");
    if (format > FORMAT_VERSION)
        return fault(top->loader->faults, place_of(top, KEY_FORMAT),
                     "format is %s, but muster " MUSTER_VERSION " reads only format %d. This file "
                     "needs a newer muster.",
                     exact_number(format).text, FORMAT_VERSION);
    return true;
}

// A name that may be a path, so that only the spaces at its ends are tidied away. Or NULL.
static const char *path_of(const TopKeys *top, Key key, const char *allowed) {
    const char *name =
        scalar_of(top->document, top->keys[key], result_keys[key], allowed, top->loader->faults);
    if (!name)
        return NULL;
    char *trimmed = arena_text(&top->loader->scenarios->memory, name, strlen(name));
    trim_end(trimmed);
    while (space_length(trimmed))
        trimmed += space_length(trimmed);
    return trimmed;
}

static HeldRules held_rules(const TopKeys *top) {
    bool sound = top->keys[KEY_LUA] &&
                 expect_object(top->document, top->keys[KEY_LUA], "lua", top->loader->faults);
    return (HeldRules){.document = top->document, .texts = sound ? top->keys[KEY_LUA] : NULL};
}

static NamedRules rules_named_by(const TopKeys *top, HeldRules *held, Key key) {
    if (!top->keys[key])
        return find_rules(top->loader, top->link, held, NULL,
                          value_place(top->document, top->object));
    const char *name = path_of(top, key, "the name of a rule set");
    return name ? find_rules(top->loader, top->link, held, name, place_of(top, key))
                : (NamedRules){0};
}

static bool start_from_parent(const TopKeys *top, Scenario *scenario) {
    Loader *loader = top->loader;
    Scenarios *scenarios = loader->scenarios;
    Place place = place_of(top, KEY_EXTENDS);
    if (top->keys[KEY_RULESET])
        return fault(loader->faults, place,
                     "a scenario has \"ruleset\" or \"extends\", not both. Remove one.");
    const char *name = path_of(top, KEY_EXTENDS, "a scenario's name or path");
    if (!name)
        return false;
    size_t before = scenarios->count;
    loader->load_parent(loader, name, top->link, place);
    size_t found = scenarios->count - before;
    if (found == 1)
        *scenario = scenarios->items[--scenarios->count];
    if (found > 1)
        fault(loader->faults, place, "%s holds %zu results, and a scenario can extend only one.",
              quoted(name).text, found);
    while (scenarios->count > before)
        scenario_free(&scenarios->items[--scenarios->count]);
    return found == 1;
}

// The house rules of an option, or of a file that extends this one, come before its own. In a
// result, "rules" is an object that holds the words of its games.
static void start_scenario(const TopKeys *top, HeldRules *held, const char *const *keys,
                           Scenario *scenario) {
    NamedRules *house = &top->loader->scenarios->house_rules, outer = *house;
    bool has_rules =
        top->keys[KEY_RULES] && !(keys == result_keys && cJSON_IsObject(top->keys[KEY_RULES]));
    if (has_rules && !outer.rules && !(*house = rules_named_by(top, held, KEY_RULES)).rules)
        return;
    if (top->keys[KEY_EXTENDS])
        start_from_parent(top, scenario);
    else
        start_from_rules(
            top->loader,
            has_rules && !top->keys[KEY_RULESET] ? *house : rules_named_by(top, held, KEY_RULESET),
            scenario);
    *house = outer;
}

static void read_effort(const TopKeys *top, Scenario *scenario) {
    Faults *faults = top->loader->faults;
    const char *seed = word_of(top, KEY_SEED, "a whole number");
    const char *games = word_of(top, KEY_GAMES, "a whole number");
    const char *precision = word_of(top, KEY_PRECISION, "a share such as \"0.1%\"");
    const char *game = word_of(top, KEY_GAME, "a whole number");
    uint64_t count = 0;
    double share = 0;
    if (game)
        read_count("game", game, LAST_GAME, &scenario->game, place_of(top, KEY_GAME), faults);
    if (seed && read_seed(seed, &scenario->seed, place_of(top, KEY_SEED), faults))
        scenario->seed_is_random = same_name(seed, "random");
    if (games)
        read_count("games", games, MOST_GAMES, &count, place_of(top, KEY_GAMES), faults);
    if (precision)
        read_precision(precision, &share, place_of(top, KEY_PRECISION), faults);
    if (games || precision)
        scenario->effort = effort_of(count, share);
}

// The scenario is added even with faulty values, so that a file which extends it is checked too.
static void read_scenario(const TopKeys *top, HeldRules *held, const char *const *keys) {
    Scenario scenario = {0};
    if (!read_format(top))
        return;
    start_scenario(top, held, keys, &scenario);
    bool started = scenario.settings.rules != NULL;
    refuse_unknown_keys(top, keys, started ? &scenario.settings : NULL);
    if (!started)
        return;
    if (scenario.from_result) // its point is already among its parameters
        grid_free(&scenario.vary);
    name_after_link(&scenario, top->link);
    scenario.place = value_place(top->document, top->object);
    scenario.from_result = top->keys[KEY_POINT] != NULL;
    read_words(top, KEY_SCENARIO, &scenario.name);
    read_words(top, KEY_TITLE, &scenario.title);
    read_words(top, KEY_NOTES, &scenario.notes);
    read_words(top, KEY_CHANGES, &scenario.changes);
    read_effort(top, &scenario);

    Scenarios *scenarios = top->loader->scenarios;
    Reading reading = {&scenarios->memory, top->document, &scenario, top->loader->faults};
    read_params_and_links(&reading, top->keys[KEY_PARAMS], top->keys[KEY_LINKS],
                          keys == result_keys);
    if (top->keys[KEY_COUNTS])
        read_counts(&reading, top->keys[KEY_COUNTS]);
    if (top->keys[KEY_VARY] || top->keys[KEY_POINT])
        read_vary(&reading, top->keys[scenario.from_result ? KEY_POINT : KEY_VARY]);
    scenarios_add(scenarios, scenario);
}

// What a result file says of all its results.
static bool read_common_keys(const TopKeys *top) {
    Faults *faults = top->loader->faults;
    if (!read_format(top))
        return false;
    refuse_unknown_keys(top, result_keys, NULL);
    for (Key key = 0; key < KEY_RESULTS; key++)
        if (top->keys[key] && key != KEY_FORMAT && key != KEY_SCHEMA && key != KEY_LUA &&
            key != KEY_RULES)
            fault(faults, key_place(top->document, top->keys[key]),
                  "in a result file, \"%s\" belongs inside each of the \"results\".",
                  result_keys[key]);
    const char *confidence = word_of(top, KEY_CONFIDENCE, "a share such as 0.95");
    if (confidence)
        read_confidence(confidence, &top->loader->scenarios->confidence,
                        place_of(top, KEY_CONFIDENCE), faults);
    return true;
}

static bool read_result(Loader *loader, const Link *link, const Document *document,
                        const cJSON *result, HeldRules *held) {
    if (!expect_object(document, result, "a result", loader->faults))
        return false;
    TopKeys top = sort_keys(loader, link, document, result, result_keys);
    HeldRules own = held_rules(&top);
    read_scenario(&top, own.texts ? &own : held, result_keys);
    return true;
}

static bool refuse_no_results(Faults *faults, Place place) {
    return fault(faults, place, "this file holds no results to play again.");
}

// The place among the results of what a `best`, or a `tune` of one case, chose; or -1.
static int place_of_answer(const cJSON *file) {
    const cJSON *answers = cJSON_GetObjectItem(file, "tune"), *measured = NULL;
    if (cJSON_GetArraySize(answers) != 1)
        return cJSON_GetObjectItem(file, "best") ? 1 : -1;
    int place = 0;
    cJSON_ArrayForEach(measured, cJSON_GetObjectItem(answers->child, "measured")) {
        const char *role = cJSON_GetStringValue(cJSON_GetObjectItem(measured, "role"));
        if (role && strcmp(role, "best") == 0)
            return place;
        place++;
    }
    return -1;
}

static void read_results(const TopKeys *top, HeldRules *held) {
    const cJSON *results = top->keys[KEY_RESULTS];
    if (!read_common_keys(top))
        return;
    const cJSON *result = results && cJSON_IsArray(results) ? results->child : NULL;
    if (!result)
        refuse_no_results(top->loader->faults, place_of(top, KEY_RESULTS));
    Scenarios *scenarios = top->loader->scenarios;
    size_t first = scenarios->count;
    while (result && read_result(top->loader, top->link, top->document, result, held))
        result = result->next;
    int answer = place_of_answer(top->object);
    if (answer >= 0 && first + (size_t)answer < scenarios->count)
        scenarios->items[first + (size_t)answer].is_answer = true;
}

static bool has_key(const cJSON *object, const char *key) {
    return cJSON_GetObjectItem(object, key) != NULL;
}

static void read_document(Loader *loader, const Link *link, const Document *document) {
    const cJSON *root = document->root;
    bool results = has_key(root, "results"),
         ours = has_key(root, "command") && has_key(root, "version");
    if (ours && has_key(root, "dice")) {
        fault(loader->faults, labelled(document->source->name),
              "this file holds the odds of some dice, so there is no game in it to play. "
              "`muster plot` and `muster report` take it.");
        return;
    }
    const char *const *keys = results || ours ? result_keys : scenario_keys;
    TopKeys top = sort_keys(loader, link, document, root, keys);
    HeldRules held = held_rules(&top);
    if (results)
        read_results(&top, &held);
    else if (ours && !has_key(root, "story"))
        fault(loader->faults, value_place(document, root),
              "muster wrote this file, but it is a description, not a scenario or a result. "
              "`muster new` writes a scenario.");
    else
        read_scenario(&top, &held, keys);
}

void load_source(Loader *loader, const Source *source, const Link *link) {
    Document document;
    if (!source)
        return;
    if (source->length > loader->bytes_left) {
        fault(loader->faults, labelled(source->name),
              "too large: the limit for a scenario and all that it extends is %d MB.",
              MOST_MEGABYTES);
        return;
    }
    if (!document_parse(source, loader->values_left, &document, loader->faults))
        return;
    loader->bytes_left -= source->length;
    loader->values_left -= document.value_count;
    if (expect_object(&document, document.root, "the scenario", loader->faults))
        read_document(loader, link, &document);
    loader->bytes_left += source->length;
    loader->values_left += document.value_count;
    document_free(&document);
}

// A piece's text is not kept, so `label` stands for every place in it.
static bool parse_piece(Loader *loader, const Text *piece, const char *label, Arena *memory,
                        Document *document) {
    const Source *source =
        source_from_bytes(memory, label, piece->bytes, piece->length, loader->faults);
    bool sound = source && document_parse(source, loader->values_left, document, loader->faults);
    document->label = label;
    return sound;
}

static void load_piece(Loader *loader, const Link *link, const Text *piece, PieceKind kind,
                       const char *label, HeldRules *held) {
    SCOPED(arena_free) Arena scratch = {0};
    SCOPED(document_free) Document document = {0};
    if (!parse_piece(loader, piece, label, &scratch, &document))
        return;
    loader->values_left -= document.value_count;
    if (kind == PIECE_RESULT) {
        read_result(loader, link, &document, document.root, held);
    } else {
        TopKeys top = sort_keys(loader, link, &document, document.root, result_keys);
        read_common_keys(&top);
    }
    loader->values_left += document.value_count;
}

// Where every value has the scenario's own place, its origins would only take up room.
static void forget_origins(Scenario *scenario) {
    free(scenario->origins);
    scenario->origins = NULL;
    scenario->origin_count = 0;
}

void load_results(Loader *loader, Input *input, const Link *link) {
    Scenarios *scenarios = loader->scenarios;
    Faults *faults = loader->faults;
    SCOPED(pieces_free) Pieces pieces = {.input = input, .limit = loader->bytes_left};
    const char *name = arena_text(&scenarios->memory, input->name, strlen(input->name));
    int faults_before = faults->count;
    size_t count = 0;
    PieceKind kind = pieces_next(&pieces);
    SCOPED(arena_free) Arena scratch = {0};
    SCOPED(document_free) Document head = {0};
    SCOPED_TEXT head_text = pieces_head(&pieces);
    HeldRules held = {.document = &head};
    if (kind == PIECE_RESULT && parse_piece(loader, &head_text, name, &scratch, &head))
        held.texts = cJSON_GetObjectItem(head.root, "lua");
    for (; kind == PIECE_RESULT; kind = pieces_next(&pieces)) {
        SCOPED_TEXT label = text_format("%s, result %zu", name, ++count);
        if (faults->count > faults_before)
            continue; // the later results would repeat the fault
        load_piece(loader, link, &pieces.result, kind,
                   arena_text(&scenarios->memory, label.bytes, label.length), &held);
        if (faults->count == faults_before)
            forget_origins(&scenarios->items[scenarios->count - 1]);
    }
    if (input->error)
        fault(faults, NOWHERE, "cannot read %s: %s.", name, strerror(input->error));
    else if (kind == PIECE_DAMAGED)
        fault(faults, labelled(name), "the file is cut short or damaged after %s result%s.",
              with_commas(count).text, plural((int64_t)count));
    else if (count == 0)
        refuse_no_results(faults, labelled(name));
    else
        load_piece(loader, link, &pieces.rest, kind, name, &held);
}
