#include "games/rorkes-drift-2002/story.h"

#include <string.h>

const char *drift_2002_place(int place) {
    static const char *const names[PLACES] = {
        "the hospital",        "the south wall",      "the storehouse", "the kraal",
        "the north-east wall", "the north-west wall", "the yard"};
    return names[place];
}

ShortText drift_2002_group(int id) {
    static const char *const names[FIRST_SECTION] = {"the hospital party",
                                                     "the storehouse party",
                                                     "Chard",
                                                     "Bromhead",
                                                     "Bourne",
                                                     "Dalton",
                                                     "Reynolds",
                                                     "Smith",
                                                     "the redoubt's builder"};
    return id < FIRST_SECTION ? shortf("%s", names[id])
                              : shortf("section %d", id - FIRST_SECTION + 1);
}

static ShortText at(int place) {
    return shortf("%s %s", place == YARD ? "in" : "at", drift_2002_place(place));
}

static ShortText capital(ShortText words) {
    if (words.text[0] >= 'a' && words.text[0] <= 'z')
        words.text[0] = (char)(words.text[0] - 'a' + 'A');
    return words;
}

static void add_groups(Text *text, Mask groups) {
    int count = mask_count(groups), index = 0;
    FOR_EACH_OF(id, groups) {
        text_add_separator(text, index++, count, "and");
        text_add(text, drift_2002_group(id).text);
    }
}

static void say(const Game *game, Text *text) {
    if (text->length > 0)
        narrate(game->narrator, LINE_EVENT, "%s", text_string(text));
    text_free(text);
}

void drift_2002_tell_attack(const Game *game) {
    narrate(game->narrator, LINE_HEADING, "Attack %d%s", game->metrics[ATTACKS],
            game->attack->night ? ", by night" : "");
    narrate(game->narrator, LINE_EVENT, "Command points: British %d, Zulus %d.%s",
            game->british.points, game->zulus.points,
            game->attack->zulus_tired ? " The Zulus are tired." : "");
}

static ShortText figure_name(int figure) {
    static const char *const heroes[NAMED_HEROES] = {"Hitch", "Schiess"};
    return figure < FIRST_SECTION ? capital(drift_2002_group(figure))
                                  : shortf("%s", heroes[figure - FIRST_SECTION]);
}

void drift_2002_tell_hero(Game *game, int group) {
    int hero = game->british.heroes - 1;
    if (hero < NAMED_HEROES)
        game->cast.heroes[hero].group = group;
    narrate(game->narrator, LINE_EVENT, "%s, of %s, becomes a hero.",
            hero < NAMED_HEROES ? figure_name(FIRST_SECTION + hero).text : "Another man",
            drift_2002_group(group).text);
}

// The named figure who passes from one fate to another, or NOBODY. The rules do not tell two heroes
// of one group apart, so the story takes the first who fits.
static int meet_fate(Game *game, Man man, Fate from, Fate to) {
    if (man.grade != HERO)
        return man.group >= CHARD && man.group < FIRST_SECTION ? man.group : NOBODY;
    for (int hero = 0; hero < least(game->british.heroes, NAMED_HEROES); hero++) {
        if (game->cast.heroes[hero].group == man.group && game->cast.heroes[hero].fate == from) {
            game->cast.heroes[hero].fate = to;
            return FIRST_SECTION + hero;
        }
    }
    return NOBODY;
}

void drift_2002_tell_positions(const Game *game) {
    const Garrison *british = &game->british;
    narrate(game->narrator, LINE_PICTURE, "%-20s %6s %8s %8s %6s", "", "Zulus", "snipers",
            "British", "tired");
    for (int place = 0; place < PLACES; place++) {
        int tired = 0;
        FOR_EACH_OF(id, british->at[place]) {
            tired += british->groups[id].tired ? british->groups[id].size : 0;
        }
        narrate(game->narrator, LINE_PICTURE, "%-20s %6d %8d %8d %6d", drift_2002_place(place),
                game->zulus.warriors[place], place < ZONES ? game->zulus.snipers[place] : 0,
                british->defenders[place], tired);
    }
}

void drift_2002_note_fall(Game *game, Man man, Fate fate) {
    int figure = meet_fate(game, man, STANDING, fate);
    if (figure == NOBODY)
        return;
    game->cast.falls[figure].fate = fate;
    game->cast.falls[figure].place = game->british.groups[man.group].place;
}

static void tell_falls(const Game *game) {
    for (int figure = 0; figure < NAMED_FIGURES; figure++) {
        Fate fate = game->cast.falls[figure].fate;
        if (fate != STANDING)
            narrate(game->narrator, LINE_EVENT, "%s is %s %s.", figure_name(figure).text,
                    fate == DEAD ? "killed" : "badly wounded",
                    at(game->cast.falls[figure].place).text);
    }
}

void drift_2002_tell_treatment(Game *game, Man man, Fate fate) {
    int figure = meet_fate(game, man, DOWN, fate);
    if (figure != NOBODY)
        narrate(game->narrator, LINE_EVENT, "%s %s.", figure_name(figure).text,
                fate == DEAD ? "dies of his wounds" : "is patched up");
}

// The clauses of one place's sentence.
typedef struct {
    Text text;
    int count;
} Clauses;

static Text *next_clause(Clauses *clauses) {
    text_add(&clauses->text, clauses->count++ ? "; " : "");
    return &clauses->text;
}

typedef struct {
    int count;
    const char *what;
} Toll;

static void add_tolls(Clauses *clauses, const char *opening, const Toll *tolls, int count) {
    int told = 0, index = 0;
    for (int i = 0; i < count; i++)
        told += tolls[i].count > 0;
    if (told > 0)
        text_add(next_clause(clauses), opening);
    for (int i = 0; i < count; i++) {
        if (tolls[i].count > 0) {
            text_add_separator(&clauses->text, index++, told, "and");
            text_addf(&clauses->text, "%d %s", tolls[i].count, tolls[i].what);
        }
    }
}

static void add_standing(Clauses *clauses, const Game *game, int place) {
    int outside = 0, inside = 0, defenders = game->british.defenders[place];
    FOR_EACH_OF(id, in_contact_at(&game->zulus, place)) {
        const Unit *unit = &game->zulus.units[id];
        *(unit->inside ? &inside : &outside) += unit->strength;
    }
    if (outside + inside == 0)
        return;
    if (defenders == 0)
        text_addf(next_clause(clauses), "%d Zulu%s stand%s unopposed", outside + inside,
                  plural(outside + inside), outside + inside == 1 ? "s" : "");
    else
        text_addf(next_clause(clauses), "%d face%s %d%s", defenders, defenders == 1 ? "s" : "",
                  outside + inside,
                  inside && place != YARD ? ", attacked from behind" : " at close quarters");
}

static void tell_place(const Game *game, int place) {
    const News *news = &game->news[place];
    Clauses clauses = {0};
    if (news->arrived) {
        add_groups(next_clause(&clauses), news->arrived);
        text_add(&clauses.text, mask_count(news->arrived) == 1 ? " runs up" : " run up");
    }
    add_tolls(&clauses, "Zulus lose ", (Toll[]){{news->shot, "shot"}, {news->cut_down, "in melee"}},
              2);
    if (news->pins)
        text_addf(next_clause(&clauses), "%d unit%s pinned", news->pins,
                  news->pins == 1 ? " is" : "s are");
    add_tolls(&clauses, "British have ",
              (Toll[]){{news->killed, "killed"},
                       {news->serious, "badly hurt"},
                       {news->light, "lightly hurt"}},
              3);
    if (news->sniped)
        text_addf(&clauses.text, " (%d by sniper)", news->sniped);
    if (news->ran_dry) {
        text_add(next_clause(&clauses), "no rounds are left for ");
        add_groups(&clauses.text, news->ran_dry);
    }
    if (news->broke_in)
        text_addf(next_clause(&clauses), "%d Zulus pour over the empty wall", news->broke_in);
    add_standing(&clauses, game, place);
    if (clauses.count > 0)
        narrate(game->narrator, LINE_EVENT, "%s, %s.", capital(at(place)).text,
                text_string(&clauses.text));
    text_free(&clauses.text);
}

static void tell_approach(const Game *game) {
    int nearest = INT32_MAX;
    for (int place = 0; place < PLACES; place++) {
        FOR_EACH_OF(id, game->zulus.at[place]) {
            nearest = least(nearest, game->zulus.units[id].distance);
        }
    }
    if (nearest > 0 && nearest < INT32_MAX)
        narrate(game->narrator, LINE_EVENT, "The nearest Zulus are %d inches from the walls.",
                nearest);
}

static void tell_extra_turns(const Game *game) {
    Text text = {0};
    int units = mask_count(game->zulu_extras);
    if (game->british_extras) {
        text_add(&text, "The officers buy an extra turn for ");
        add_groups(&text, game->british_extras);
        text_add(&text, units ? ". " : ".");
    }
    if (units)
        text_addf(&text, "The indunas buy an extra turn for %d unit%s.", units, plural(units));
    say(game, &text);
}

void drift_2002_tell_turn(Game *game) {
    tell_approach(game);
    tell_extra_turns(game);
    for (int place = 0; place < PLACES; place++)
        tell_place(game, place);
    tell_falls(game);
    memset(game->news, 0, sizeof game->news);
    memset(game->cast.falls, 0, sizeof game->cast.falls);
}

void drift_2002_tell_gutted(Game *game, int building, int fled, int dead) {
    Text text = {0};
    text_addf(&text, "Fire guts %s.", drift_2002_place(zone_of_building(building)));
    if (fled)
        text_addf(&text, " %d get%s out to the yard.", fled, fled == 1 ? "s" : "");
    if (dead)
        text_addf(&text, " %d who cannot walk die%s inside.", dead, dead == 1 ? "s" : "");
    while (game->british.groups[building].down[HERO] == 0) {
        int figure = meet_fate(game, (Man){building, HERO}, DOWN, DEAD);
        if (figure == NOBODY)
            break;
        text_addf(&text, " %s dies in the fire.", figure_name(figure).text);
    }
    say(game, &text);
}

void drift_2002_tell_resolve(const Game *game, int score, int spent, bool holds) {
    ShortText help =
        spent ? shortf(", with %d point%s spent", spent, plural(spent)) : (ShortText){""};
    narrate(game->narrator, LINE_EVENT, "Zulu resolve, tested for %d lost, needs %d+ and %s%s.",
            (game->zulus.checks_passed + 1) * game->params->resolve.every, score,
            holds ? "holds" : "fails", help.text);
}

void drift_2002_tell_end(const Game *game, Outcome outcome) {
    const int32_t *metrics = game->metrics;
    narrate(game->narrator, LINE_HEADING, "The end");
    if (outcome == WIN_B)
        narrate(game->narrator, LINE_EVENT,
                "No defender can fight on, and the Zulus take the post.");
    else if (outcome == UNFINISHED)
        narrate(game->narrator, LINE_EVENT,
                "The attack is still undecided when the game is stopped.");
    else
        narrate(game->narrator, LINE_EVENT,
                "The post has held, with %d still under arms, %d dead and %d badly wounded.",
                metrics[DEFENDERS_LEFT], metrics[CASUALTIES_A], metrics[WOUNDED]);
}
