#include "games/rorkes-drift-2002/story.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// What has happened at one place in this turn.
typedef struct {
    int shot, cut_down, pins, broke_in;
    int hit[FATES], sniped; // defenders
    Mask arrived, ran_dry;
} PlaceEvents;

// Figures with names are those who are a group by themselves, and then the first heroes.
enum { NAMED_HEROES = 2, NAMED_FIGURES = FIRST_SECTION + NAMED_HEROES };

typedef struct {
    Fate fate;
    int group;
    bool at_station;
} Hero;

struct Story {
    const Game *game;
    const Narrator *narrator;
    PlaceEvents events[PLACES];
    struct {
        Fate fate;
        int place;
    } falls[NAMED_FIGURES]; // this turn's
    Hero heroes[NAMED_HEROES];
};

static const char *const building_names[BUILDINGS] = {"the hospital", "the storehouse"};

// Once a building is gutted, its zone is only the wall outside it.
static const char *place_name(const Story *story, int place) {
    static const char *const names[PLACES] = {
        "the hospital",        "the south wall",      "the storehouse", "the kraal",
        "the north-east wall", "the north-west wall", "the yard"};
    static const char *const walls[BUILDINGS] = {"the hospital wall", "the storehouse wall"};
    for (int building = 0; building < BUILDINGS; building++)
        if (place == zone_of_building(building) && story->game->british.gutted[building])
            return walls[building];
    return names[place];
}

static ShortText group_name(int id) {
    static const char *const names[FIRST_SECTION] = {
        "the hospital party",
        "the storehouse party",
        "Chard",
        "Bromhead",
        "Bourne",
        "Dalton",
        "Reynolds",
        "Smith",
        "the redoubt's builder",
    };
    return id < FIRST_SECTION ? shortf("%s", names[id])
                              : shortf("section %d", id - FIRST_SECTION + 1);
}

static ShortText at(const Story *story, int place) {
    return shortf("%s %s", place == YARD ? "in" : "at", place_name(story, place));
}

static void add_groups(Text *text, Mask groups) {
    int count = mask_count(groups), index = 0;
    FOR_EACH_OF (id, groups) {
        text_add_separator(text, index++, count, "and");
        text_add(text, group_name(id).text);
    }
}

Story *drift_2002_story_begin(const Game *game, const Narrator *narrator) {
    Story *story = allocate(1, sizeof *story);
    *story = (Story){.game = game, .narrator = narrator};
    return story;
}

void drift_2002_tell_attack(Story *story, const Attack *attack) {
    narrate(story->narrator, LINE_HEADING, "Attack %d%s", story->game->metrics[ATTACKS],
            attack->night ? ", by night" : "");
    narrate(story->narrator, LINE_EVENT, "Command points: British %d, Zulus %d.%s",
            story->game->british.points, story->game->zulus.points,
            attack->zulus_tired ? " The Zulus are tired." : "");
}

static ShortText figure_name(int figure) {
    static const char *const heroes[NAMED_HEROES] = {"Hitch", "Schiess"};
    return figure < FIRST_SECTION ? capital(group_name(figure))
                                  : shortf("%s", heroes[figure - FIRST_SECTION]);
}

void drift_2002_tell_hero(Story *story, int group) {
    int hero = story->game->british.heroes - 1;
    if (hero < NAMED_HEROES)
        story->heroes[hero].group = group;
    narrate(story->narrator, LINE_EVENT, "%s, of %s, becomes a hero.",
            hero < NAMED_HEROES ? figure_name(FIRST_SECTION + hero).text : "Another man",
            group_name(group).text);
}

// The named figure who passes from one fate to another, or NOBODY. The rules do not tell two heroes
// of one group apart, so the story takes the first who fits.
static int change_fate(Story *story, Man man, Fate from, Fate to) {
    if (man.grade != HERO)
        return man.group >= CHARD && man.group < FIRST_SECTION ? man.group : NOBODY;
    for (int hero = 0; hero < least(story->game->british.heroes, NAMED_HEROES); hero++) {
        if (story->heroes[hero].group == man.group && story->heroes[hero].fate == from) {
            story->heroes[hero].fate = to;
            story->heroes[hero].at_station = false;
            return FIRST_SECTION + hero;
        }
    }
    return NOBODY;
}

void drift_2002_tell_purchase(Story *story, int use, int place) {
    if (use == ON_FIRST_ATTACK)
        narrate(story->narrator, LINE_EVENT,
                "The indunas pay to lead the first rush round the buildings.");
    else if (use == ON_SNIPERS)
        narrate(story->narrator, LINE_EVENT, "Another sniper takes cover facing %s.",
                place_name(story, place));
    else if (use == ON_REDEPLOYING)
        narrate(story->narrator, LINE_EVENT,
                "Seeing where the Zulus stand, the garrison deploys afresh.");
    else if (use == ON_PATIENT)
        narrate(story->narrator, LINE_EVENT,
                "The man who cannot walk is carried out of the hospital.");
    else if (use == ON_BARRICADES)
        narrate(story->narrator, LINE_EVENT, "An inner barricade goes up to cover %s.",
                place_name(story, place));
}

void drift_2002_tell_redoubt(Story *story, RedoubtState state) {
    if (state == BUILT)
        narrate(story->narrator, LINE_EVENT, "The redoubt is finished.");
    else
        narrate(story->narrator, LINE_EVENT,
                "A man of %s starts heaping mealie bags into a redoubt.",
                group_name(story->game->british.builder_from).text);
}

void drift_2002_tell_positions(Story *story, const Garrison *british, const Impi *zulus) {
    narrate(story->narrator, LINE_PICTURE, "%-20s %6s %8s %8s %6s", "", "Zulus", "snipers",
            "British", "tired");
    for (int place = 0; place < PLACES; place++) {
        int tired = 0;
        FOR_EACH_OF (id, british->at[place])
            tired += british->groups[id].tired ? british->groups[id].size : 0;
        narrate(story->narrator, LINE_PICTURE, "%-20s %6d %8d %8d %6d", place_name(story, place),
                zulus->warriors[place], place < ZONES ? zulus->snipers[place] : 0,
                british->defenders[place], tired);
    }
}

void drift_2002_tell_turn(Story *story, int turn) {
    narrate(story->narrator, LINE_HEADING, "Turn %d", turn);
}

void drift_2002_tell_march(Story *story, int group, int place) {
    add_to(&story->events[place].arrived, group);
}

void drift_2002_tell_fire(Story *story, int group, int fallen, bool pins) {
    const Group *firers = &story->game->british.groups[group];
    PlaceEvents *events = &story->events[firers->place];
    events->shot += fallen;
    events->pins += pins;
    add_if(firers->ammunition == 0, &events->ran_dry, group);
}

void drift_2002_tell_melee(Story *story, int place, int fallen) {
    story->events[place].cut_down += fallen;
}

void drift_2002_tell_breach(Story *story, const Unit *unit) {
    story->events[unit->lane].broke_in += unit->strength;
}

void drift_2002_tell_wound(Story *story, Man man, Cause cause, Fate fate) {
    int place = story->game->british.groups[man.group].place;
    story->events[place].hit[fate]++;
    story->events[place].sniped += cause == BY_SNIPER;
    int figure = fate == STANDING ? NOBODY : change_fate(story, man, STANDING, fate);
    if (figure == NOBODY)
        return;
    story->falls[figure].fate = fate;
    story->falls[figure].place = place;
}

static void tell_falls(Story *story) {
    for (int figure = 0; figure < NAMED_FIGURES; figure++) {
        Fate fate = story->falls[figure].fate;
        if (fate != STANDING)
            narrate(story->narrator, LINE_EVENT, "%s is %s %s.", figure_name(figure).text,
                    fate == DEAD ? "killed" : "badly wounded",
                    at(story, story->falls[figure].place).text);
    }
}

void drift_2002_tell_treatment(Story *story, Man man, Fate fate) {
    int figure = change_fate(story, man, DOWN, fate);
    if (figure != NOBODY)
        narrate(story->narrator, LINE_EVENT, "%s %s.", figure_name(figure).text,
                fate == DEAD ? "dies of his wounds" : "is patched up");
}

void drift_2002_tell_surgery(Story *story, int treated, int recovered, int died) {
    narrate(story->narrator, LINE_EVENT,
            "At his station Reynolds has treated %d wounded: %d back on duty, %d dead.", treated,
            recovered, died);
}

static Text *next_clause(Text *clauses) {
    text_add(clauses, clauses->length > 0 ? "; " : "");
    return clauses;
}

static void add_losses(Text *clauses, const char *opening, const Amount *losses, int count) {
    ShortText list = list_amounts(losses, count);
    if (list.text[0])
        text_addf(next_clause(clauses), "%s%s", opening, list.text);
}

static void add_standing(Text *clauses, Story *story, int place) {
    int outside = 0, inside = 0, defenders = story->game->british.defenders[place];
    FOR_EACH_OF (id, in_contact_at(&story->game->zulus, place)) {
        const Unit *unit = &story->game->zulus.units[id];
        *(unit->inside ? &inside : &outside) += unit->strength;
    }
    if (outside + inside == 0)
        return;
    if (defenders == 0)
        text_addf(next_clause(clauses), "%d Zulu%s stand%s unopposed", outside + inside,
                  plural(outside + inside), verb_s(outside + inside));
    else
        text_addf(next_clause(clauses), "%d face%s %d%s", defenders, verb_s(defenders),
                  outside + inside,
                  inside && place != YARD ? ", attacked from behind" : " at close quarters");
}

static void tell_place(Story *story, int place) {
    const PlaceEvents *events = &story->events[place];
    SCOPED_TEXT clauses = {0};
    if (events->arrived) {
        add_groups(next_clause(&clauses), events->arrived);
        text_add(&clauses, mask_count(events->arrived) == 1 ? " runs up" : " run up");
    }
    add_losses(&clauses, "Zulus lose ",
               (Amount[]){{events->shot, "shot"}, {events->cut_down, "in melee"}}, 2);
    if (events->pins)
        text_addf(next_clause(&clauses), "%d unit%s pinned", events->pins,
                  events->pins == 1 ? " is" : "s are");
    add_losses(&clauses, "British have ",
               (Amount[]){{events->hit[DEAD], "killed"},
                          {events->hit[DOWN], "badly hurt"},
                          {events->hit[STANDING], "lightly hurt"}},
               3);
    if (events->sniped)
        text_addf(&clauses, " (%d by sniper)", events->sniped);
    if (events->ran_dry) {
        text_add(next_clause(&clauses), "no rounds are left for ");
        add_groups(&clauses, events->ran_dry);
    }
    if (events->broke_in)
        text_addf(next_clause(&clauses), "%d Zulu%s pour%s over the empty wall", events->broke_in,
                  plural(events->broke_in), verb_s(events->broke_in));
    add_standing(&clauses, story, place);
    if (clauses.length > 0)
        narrate(story->narrator, LINE_EVENT, "%s, %s.", capital(at(story, place)).text,
                text_string(&clauses));
}

static void tell_approach(Story *story, const Impi *zulus) {
    int nearest = INT32_MAX;
    for (int place = 0; place < PLACES; place++) {
        FOR_EACH_OF (id, zulus->at[place])
            nearest = least(nearest, zulus->units[id].distance);
    }
    if (nearest > 0 && nearest < INT32_MAX)
        narrate(story->narrator, LINE_EVENT, "The nearest Zulus are %d inches from the walls.",
                nearest);
}

static void tell_extra_turns(Story *story) {
    Text text = {0};
    int units = mask_count(story->game->zulu_extras);
    if (story->game->british_extras) {
        text_add(&text, "The officers buy an extra turn for ");
        add_groups(&text, story->game->british_extras);
        text_add(&text, units ? ". " : ".");
    }
    if (units)
        text_addf(&text, "The indunas buy an extra turn for %d unit%s.", units, plural(units));
    narrate_text(story->narrator, &text);
}

void drift_2002_tell_turn_over(Story *story, const Game *game) {
    tell_approach(story, &game->zulus);
    tell_extra_turns(story);
    for (int place = 0; place < PLACES; place++)
        tell_place(story, place);
    tell_falls(story);
    memset(story->events, 0, sizeof story->events);
    memset(story->falls, 0, sizeof story->falls);
}

void drift_2002_tell_blaze(Story *story, int zone) {
    narrate(story->narrator, LINE_EVENT, "The Zulus set light to the thatch of %s.",
            place_name(story, zone));
}

void drift_2002_tell_gutted(Story *story, int building, int fled, int dead) {
    Text text = {0};
    text_addf(&text, "Fire guts %s; only the wall outside it can now be held.",
              building_names[building]);
    if (fled)
        text_addf(&text, " %d get%s out to the yard.", fled, verb_s(fled));
    if (dead)
        text_addf(&text, " %d who cannot walk die%s inside.", dead, verb_s(dead));
    bool none_escaped = story->game->british.groups[building].down[HERO] == 0;
    for (int hero = 0; none_escaped && hero < NAMED_HEROES; hero++) {
        Hero *man = &story->heroes[hero];
        if (man->group == building && man->fate == DOWN && !man->at_station) {
            man->fate = DEAD;
            text_addf(&text, " %s dies in the fire.", figure_name(FIRST_SECTION + hero).text);
        }
    }
    narrate_text(story->narrator, &text);
}

void drift_2002_tell_resolve(Story *story, int score, int spent, bool holds) {
    ShortText help =
        spent ? shortf(", with %d point%s spent", spent, plural(spent)) : (ShortText){""};
    narrate(story->narrator, LINE_EVENT, "Zulu resolve, tested for %d lost, needs %d+ and %s%s.",
            (story->game->zulus.checks_passed + 1) * story->game->params->resolve.every, score,
            holds ? "holds" : "fails", help.text);
}

void drift_2002_tell_lull(Story *story, int lost) {
    if (story->game->zulus.threatened)
        narrate(story->narrator, LINE_HEADING, "The Zulus draw off, having lost %d", lost);
    else
        narrate(story->narrator, LINE_HEADING, "The attack ends with every Zulu unit lost");
    FOR_EACH (hero, story->heroes, NAMED_HEROES)
        hero->at_station = hero->fate == DOWN;
}

void drift_2002_tell_indunas_lost(Story *story, int count) {
    for (int i = 0; i < count; i++)
        narrate(story->narrator, LINE_EVENT, "An induna is among the fallen.");
}

void drift_2002_tell_fourth_roll(Story *story, int points, int score) {
    narrate(story->narrator, LINE_EVENT, "With %d point%s in hand the Zulus roll %d: %s.", points,
            plural(points), score,
            story->game->fourth_earned ? "they will come once more"
                                       : "there will be no further attack");
}

void drift_2002_story_end(Story *story, Outcome outcome) {
    const int32_t *metrics = story->game->metrics;
    narrate(story->narrator, LINE_HEADING, "The end");
    if (outcome == WIN_B)
        narrate(story->narrator, LINE_EVENT,
                "No defender can fight on, and the Zulus take the post.");
    else if (outcome == UNFINISHED)
        narrate(story->narrator, LINE_EVENT,
                "The attack is still undecided when the game is stopped.");
    else
        narrate(story->narrator, LINE_EVENT,
                "The post has held, with %d still under arms, %d dead and %d badly wounded.",
                metrics[DEFENDERS_LEFT], metrics[CASUALTIES_A], metrics[WOUNDED]);
    free(story);
}
