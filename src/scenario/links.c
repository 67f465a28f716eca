#include "scenario/links.h"

#include "rules/derived.h"
#include "scenario/arithmetic.h"
#include "scenario/path.h"

#include <string.h>

enum { MOST_LINKS = 200 };

// The place of a link that this one follows, among `count` of them; or -1.
static int leader_among(const LinkedParam *link, const LinkedParam *links, int count) {
    for (int i = 0; i < count; i++)
        if (formula_uses(&link->formula, links[i].slot.offset))
            return i;
    return -1;
}

// Each of these links follows another of them, so a long enough walk ends within a circle.
static bool refuse_circle(const LinkedParam *links, int count, Faults *faults) {
    int start = 0;
    for (int step = 0; step < count; step++)
        start = leader_among(&links[start], links, count);
    Text message = text_format("the links go in a circle: %s", links[start].slot.path);
    int at = start, latest = start;
    do {
        const char *joint = at == start ? "" : ", which";
        at = leader_among(&links[at], links, count);
        latest = greatest(latest, at);
        text_addf(&message, "%s follows %s", joint, links[at].slot.path);
    } while (at != start);
    text_add_char(&message, '.');
    return fault_from(faults, links[latest].place, &message);
}

// Puts each link after those that it follows, and otherwise keeps their order.
static bool sort_links(LinkedParam *links, int count, Faults *faults) {
    for (; count > 0; links++, count--) {
        int next = 0;
        while (next < count && leader_among(&links[next], links, count) >= 0)
            next++;
        if (next == count)
            return refuse_circle(links, count, faults);
        LinkedParam ready = links[next];
        memmove(links + 1, links, (size_t)next * sizeof *links);
        *links = ready;
    }
    return true;
}

static const LinkedParam *link_among(const LinkedParam *links, int count, const Slot *slot) {
    FOR_EACH (link, links, count)
        if (link->slot.offset == slot->offset)
            return link;
    return NULL;
}

static bool read_link(Arena *memory, const Settings *settings, const Definition *given,
                      LinkedParam *link, Faults *faults) {
    *link = (LinkedParam){.place = given->place};
    if (!path_read(settings, given->name, &link->slot, given->name_place, faults))
        return false;
    if (!is_numeric(link->slot.param))
        return fault(faults, given->name_place, "%s is no number, so it cannot be linked.",
                     link->slot.path);
    if (!*given->text)
        return fault(faults, given->place, "%s needs a formula, since it has no link to undo.",
                     link->slot.path);
    return formula_read(memory, settings, given->text, &link->formula, given->place, faults);
}

static void use_links(Arena *memory, Scenario *scenario, const LinkedParam *links, int count) {
    scenario->settings.rules = rules_with_links(memory, scenario->settings.rules, links, count);
    settings_follow_links(&scenario->settings);
}

static bool read_all(Arena *memory, const Settings *settings, Definitions given, LinkedParam *links,
                     Faults *faults) {
    int faults_before = faults->count;
    for (int i = 0; i < given.count; i++) {
        if (!read_link(memory, settings, &given.items[i], &links[i], faults) ||
            faults->count > faults_before)
            continue;
        const LinkedParam *twin = link_among(links, i, &links[i].slot);
        if (twin)
            fault(faults, given.items[i].name_place, "%s is linked twice. Keep one formula.",
                  twin->slot.path);
    }
    return faults->count == faults_before;
}

static bool refuse_too_many(Definitions given, Faults *faults) {
    return fault(faults, given.items[given.count - 1].name_place,
                 "too many links: the limit is %d.", MOST_LINKS);
}

bool scenario_add_links(Arena *memory, Scenario *scenario, Definitions given, Faults *faults) {
    const RuleSet *rules = scenario->settings.rules;
    if (given.count == 0 || given.count > MOST_LINKS)
        return given.count == 0 || refuse_too_many(given, faults);
    SCOPED(free_pointer) LinkedParam *added = allocate((size_t)given.count, sizeof *added);
    if (!read_all(memory, &scenario->settings, given, added, faults))
        return false;
    LinkedParam *links =
        arena_allocate(memory, (size_t)rules->link_count + (size_t)given.count, sizeof *links);
    int count = 0;
    FOR_EACH (link, rules->links, rules->link_count)
        if (!link_among(added, given.count, &link->slot))
            links[count++] = *link;
    FOR_EACH (link, added, given.count) {
        links[count++] = *link;
        scenario_claim(scenario, &link->slot, link->place);
    }
    if (count > MOST_LINKS)
        return refuse_too_many(given, faults);
    if (!sort_links(links, count, faults))
        return false;
    use_links(memory, scenario, links, count);
    return true;
}

void scenarios_undo_links(Arena *memory, Scenario *scenarios, size_t count, Definitions *given) {
    int kept = 0;
    FOR_EACH (link, given->items, given->count) {
        bool undone = false;
        FOR_EACH (scenario, scenarios, count) {
            Slot slot;
            undone |= !*link->text && settings_find(&scenario->settings, link->name, &slot) &&
                      scenario_unlink(memory, scenario, &slot);
        }
        if (!undone)
            given->items[kept++] = *link;
    }
    given->count = kept;
}

void scenario_relink(Arena *memory, Scenario *scenario, const Param *list) {
    const RuleSet *rules = scenario->settings.rules;
    if (rules->link_count == 0)
        return;
    LinkedParam *links = arena_allocate(memory, (size_t)rules->link_count, sizeof *links);
    int count = 0;
    Faults ignored = {0};
    FOR_EACH (link, rules->links, rules->link_count) {
        if (link->slot.offset - list->offset < list->size)
            continue;
        LinkedParam *kept = &links[count++];
        *kept = *link;
        kept->formula.step_count = 0;
        formula_read(memory, &scenario->settings, link->formula.text, &kept->formula, link->place,
                     &ignored);
    }
    text_free(&ignored.text);
    use_links(memory, scenario, links, count);
}
