// Moves, volleys and charges are gathered up and told together; close combat is told blow by blow.
#include "games/simon-1985/story.h"

#include "base/memory.h"
#include "games/simon-1985/picture.h"
#include "games/simon-1985/tactics.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    bool moved, fired, fell;
    int hits, lost[ATTRIBUTES];
    const Man *charged;
} Notes;

typedef struct {
    Notes men[BOTH_SIDES][MOST_MEN];
    bool any;
    int volleys, rounds, nearest, furthest;
} Untold;

struct Story {
    const Game *game;
    const Narrator *narrator;
    Text line;
    Untold untold;
    bool awaiting_blow; // a round of melee has begun, and nothing has come of it yet
    bool eventful;      // anything has been told of this card
};

static const char *const attribute_names[] = {"strength", "agility", "strike", "defend"};
static const char *const titles[] = {"Private", "Warrior"};
static const char *const choice_names[] = {"rushes", "jumps", "strikes", "defends"};

static ShortText name_of(const Man *man) {
    if (man->name)
        return shortf("%s", man->name);
    return shortf("%s %s", titles[man->side], simon_mark(man).text);
}

static Notes *notes_on(Story *story, const Man *man) {
    story->untold.any = true;
    return &story->untold.men[man->side][man->number];
}

PRINTF_LIKE(2) static void say(Story *story, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (story->line.length > 0)
        text_add_char(&story->line, ' ');
    text_addv(&story->line, format, arguments);
    va_end(arguments);
    story->eventful = true;
    story->awaiting_blow = false;
}

static void end_line(Story *story) {
    if (story->awaiting_blow)
        say(story, "Neither is hurt.");
    if (story->line.length > 0)
        narrate(story->narrator, LINE_EVENT, "%s", text_string(&story->line));
    text_clear(&story->line);
}

// Begins a sentence with the men who did this, and returns their number. `target` is of a charge.
static int name_party(Story *story, Deed deed, const Man *target) {
    int side = story->game->playing, count = 0;
    const Man *party[MOST_MEN];
    for (int i = 0; i < story->game->rules->men[side]; i++) {
        const Notes *notes = &story->untold.men[side][i];
        if (deed == CHARGE ? notes->charged == target
            : deed == FIRE ? notes->fired
                           : notes->moved && !notes->charged)
            party[count++] = &story->game->forces[side].men[i];
    }
    if (count > 0)
        end_line(story);
    for (int i = 0, unnamed = 0; i < count; i++) {
        text_add_separator(&story->line, i, count, "and");
        if (!party[i]->name && unnamed++ == 0)
            text_addf(&story->line, "%s%s ", titles[side], plural(count - i));
        text_add(&story->line, party[i]->name ? party[i]->name : simon_mark(party[i]).text);
    }
    return count;
}

static void tell_hits_on(Story *story, const Man *man) {
    const Notes *notes = notes_on(story, man);
    if (notes->hits == 0)
        return;
    say(story, "%s is hit%s", name_of(man).text,
        notes->hits == 2  ? " twice"
        : notes->hits > 2 ? shortf(" %d times", notes->hits).text
                          : "");
    int told = 0;
    for (int i = 0; i < ATTRIBUTES; i++)
        if (notes->lost[i])
            text_addf(&story->line, "%s%s -%d", told++ ? ", " : " (", attribute_names[i],
                      notes->lost[i]);
    text_addf(&story->line, "%s%s.",
              told          ? ")"
              : notes->fell ? ""
                            : ", but loses no points",
              !notes->fell ? ""
              : man->out   ? " and is out of action"
                           : " and knocked down");
}

static void tell_fire(Story *story) {
    const Game *game = story->game;
    const Untold *untold = &story->untold;
    int firers = name_party(story, FIRE, NULL), enemy = enemy_of(game->playing);
    if (firers == 0)
        return;
    say(story, "fire%s %d round%s in %d volley%s at %s%d\".", firers == 1 ? "s" : "",
        untold->rounds, plural(untold->rounds), untold->volleys, plural(untold->volleys),
        untold->nearest < untold->furthest ? shortf("%d-", untold->nearest).text : "",
        untold->furthest);
    size_t before = story->line.length;
    for (int i = 0; i < game->rules->men[enemy]; i++)
        tell_hits_on(story, &game->forces[enemy].men[i]);
    if (story->line.length == before)
        say(story, "Nobody is hit.");
}

static void tell_empty_pouches(Story *story) {
    const Force *force = &story->game->forces[story->game->playing];
    for (int i = 0; i < force->count; i++)
        if (notes_on(story, force->in_action[i])->fired && force->in_action[i]->record.rounds == 0)
            say(story, "%s is out of rounds.", name_of(force->in_action[i]).text);
}

static void tell_charges(Story *story) {
    int enemy = enemy_of(story->game->playing);
    for (int i = 0; i < story->game->rules->men[enemy]; i++) {
        const Man *target = &story->game->forces[enemy].men[i];
        int chargers = name_party(story, CHARGE, target);
        if (chargers > 0 && target->out)
            say(story, "had been closing on %s.", name_of(target).text);
        else if (chargers > 0)
            say(story, "charge%s %s.", chargers == 1 ? "s" : "", name_of(target).text);
    }
}

static void catch_up(Story *story) {
    end_line(story);
    if (!story->untold.any)
        return;
    int movers = name_party(story, MOVE, NULL);
    if (movers > 0)
        say(story, "move%s.", movers == 1 ? "s" : "");
    tell_fire(story);
    tell_empty_pouches(story);
    tell_charges(story);
    end_line(story);
    memset(&story->untold, 0, sizeof story->untold);
}

Story *simon_story_begin(const Game *game, const Narrator *narrator) {
    Story *story = allocate(1, sizeof *story);
    story->game = game;
    story->narrator = narrator;
    narrate(narrator, LINE_HEADING, "The field");
    simon_draw(game, narrator, true);
    simon_draw_key(game, narrator);
    narrate(narrator, LINE_EVENT,
            "Beside the map are each man's strength, agility, strike, defend and rounds, "
            "which his enemy cannot see.");
    return story;
}

void simon_story_end(Story *story, Outcome outcome) {
    int waiting = story->game->forces[NATIVES].waiting;
    if (outcome == UNFINISHED)
        say(story, "Play stops with men of both sides still in the fight.");
    else if (outcome == WIN_B)
        say(story, "The last of the patrol has fallen.");
    else if (waiting)
        say(story, "The patrol holds the field, and has shut out %d who never arrived.", waiting);
    else
        say(story, "The patrol holds the field.");
    end_line(story);
    text_free(&story->line);
    free(story);
}

void simon_tell_turn(Story *story, int turn) {
    narrate(story->narrator, LINE_HEADING, "Turn %d", turn);
}

void simon_tell_table(Story *story, const Game *game) {
    simon_draw(game, story->narrator, true);
}

void simon_tell_card(Story *story, int side, int increments) {
    end_line(story);
    narrate(story->narrator, LINE_EVENT, "-- The %s play a %d.",
            side == BRITISH ? "British" : "natives", increments);
    story->eventful = false;
}

void simon_tell_card_over(Story *story, int side) {
    catch_up(story);
    if (!story->eventful && story->game->forces[side].count > 0)
        narrate(story->narrator, LINE_EVENT, "They hold their ground.");
}

void simon_tell_arrival(Story *story, const Man *man, Point spot, int range) {
    if (story->line.length == 0)
        say(story, "Men are called to (%d, %d).", spot.x / INCH, spot.y / INCH);
    int astray = range_of(&story->game->field, square_between(man->at, spot));
    say(story, "%s appears %s, %s%d\" from the patrol.", name_of(man).text,
        astray ? shortf("%d\" astray", astray).text : "on the spot",
        man->covered ? "in cover, " : "", range);
}

void simon_tell_move(Story *story, const Man *man) {
    notes_on(story, man)->moved = true;
}

void simon_tell_volley(Story *story, const Man *man, int rounds, int range) {
    Untold *untold = &story->untold;
    notes_on(story, man)->fired = true;
    untold->nearest = untold->volleys++ ? least(untold->nearest, range) : range;
    untold->furthest = greatest(untold->furthest, range);
    untold->rounds += rounds;
}

void simon_tell_charge(Story *story, const Man *man, const Man *target) {
    notes_on(story, man)->charged = target;
}

void simon_tell_closing_shot(Story *story, const Man *man, const Man *charger, int rounds) {
    catch_up(story);
    say(story, "%s fires%s as %s comes in%s.", name_of(man).text,
        rounds ? shortf(" %d round%s", rounds, plural(rounds)).text : "", name_of(charger).text,
        charger->hit_coming ? "" : ", and misses");
}

void simon_tell_contact(Story *story, const Man *man, const Man *target) {
    catch_up(story);
    say(story, "%s closes with %s.", name_of(man).text, name_of(target).text);
}

void simon_tell_choices(Story *story, const Man *first, Attribute his, const Man *second,
                        Attribute others) {
    catch_up(story);
    say(story, "%s %s; %s %s.", name_of(first).text, choice_names[his], name_of(second).text,
        choice_names[others]);
    story->awaiting_blow = true;
}

void simon_tell_jump(Story *story, const Man *man) {
    say(story, "%s gets clear.", name_of(man).text);
}

void simon_tell_wound(Story *story, const Man *man, Attribute where, int lost, Cause cause) {
    if (cause == BY_FIRE) {
        notes_on(story, man)->hits++;
        notes_on(story, man)->lost[where] += lost;
    } else if (lost > 0) {
        say(story, "%s is wounded (%s -%d).", name_of(man).text, attribute_names[where], lost);
    } else {
        say(story, "%s is hit, but loses no points.", name_of(man).text);
    }
}

void simon_tell_fall(Story *story, const Man *man, Cause cause) {
    if (cause == BY_FIRE) {
        notes_on(story, man)->fell = true;
        return;
    }
    if (cause == BY_CLOSING_FIRE && man->record.points[STRENGTH] > 0)
        catch_up(story); // the test comes after everyone has fired
    say(story, "%s %s%s.", name_of(man).text,
        cause == BY_CLOSING_FIRE ? "falls in the charge" : "falls",
        man->out ? ", out of action" : ", but is not finished");
}
