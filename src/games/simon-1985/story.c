// Moves, volleys and charges are gathered up and told together; close combat is told blow by blow.
#include "games/simon-1985/story.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    bool moved, fired, fell;
    int hits, lost[ATTRIBUTES];
    const Man *charged;
} ManEvents;

typedef struct {
    ManEvents men[BOTH_SIDES][MOST_MEN];
    bool any;
    int volleys, rounds, nearest, furthest;
} PendingEvents;

struct Story {
    const Game *game;
    const Narrator *narrator;
    Text line;
    PendingEvents pending;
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

static ManEvents *events_of(Story *story, const Man *man) {
    story->pending.any = true;
    return &story->pending.men[man->side][man->number];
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
    narrate_text(story->narrator, &story->line);
}

// Begins a sentence with the men who did this, and returns their number. `target` is of a charge.
static int name_party(Story *story, OrderKind kind, const Man *target) {
    int side = story->game->playing, count = 0;
    const Man *party[MOST_MEN];
    for (int i = 0; i < story->game->params->men[side]; i++) {
        const ManEvents *events = &story->pending.men[side][i];
        if (kind == CHARGE ? events->charged == target
            : kind == FIRE ? events->fired
                           : events->moved && !events->charged)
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
    const ManEvents *events = events_of(story, man);
    if (events->hits == 0)
        return;
    say(story, "%s is hit%s", name_of(man).text,
        events->hits == 2  ? " twice"
        : events->hits > 2 ? shortf(" %d times", events->hits).text
                           : "");
    int told = 0;
    for (int i = 0; i < ATTRIBUTES; i++)
        if (events->lost[i])
            text_addf(&story->line, "%s%s -%d", told++ ? ", " : " (", attribute_names[i],
                      events->lost[i]);
    text_addf(&story->line, "%s%s.",
              told           ? ")"
              : events->fell ? ""
                             : ", but loses no points",
              !events->fell ? ""
              : man->out    ? " and is out of action"
                            : " and knocked down");
}

static void tell_fire(Story *story) {
    const Game *game = story->game;
    const PendingEvents *pending = &story->pending;
    int firers = name_party(story, FIRE, NULL), enemy = enemy_of(game->playing);
    if (firers == 0)
        return;
    say(story, "fire%s %d round%s in %d volley%s at %s%d\".", verb_s(firers), pending->rounds,
        plural(pending->rounds), pending->volleys, plural(pending->volleys),
        pending->nearest < pending->furthest ? shortf("%d-", pending->nearest).text : "",
        pending->furthest);
    size_t before = story->line.length;
    for (int i = 0; i < game->params->men[enemy]; i++)
        tell_hits_on(story, &game->forces[enemy].men[i]);
    if (story->line.length == before)
        say(story, "Nobody is hit.");
}

static void tell_out_of_rounds(Story *story) {
    const Force *force = &story->game->forces[story->game->playing];
    for (int i = 0; i < force->count; i++)
        if (events_of(story, force->in_action[i])->fired && force->in_action[i]->record.rounds == 0)
            say(story, "%s is out of rounds.", name_of(force->in_action[i]).text);
}

static void tell_charges(Story *story) {
    int enemy = enemy_of(story->game->playing);
    for (int i = 0; i < story->game->params->men[enemy]; i++) {
        const Man *target = &story->game->forces[enemy].men[i];
        int chargers = name_party(story, CHARGE, target);
        if (chargers > 0 && target->out)
            say(story, "had been closing on %s.", name_of(target).text);
        else if (chargers > 0)
            say(story, "charge%s %s.", verb_s(chargers), name_of(target).text);
    }
}

static void tell_pending(Story *story) {
    end_line(story);
    if (!story->pending.any)
        return;
    int movers = name_party(story, MOVE, NULL);
    if (movers > 0)
        say(story, "move%s.", verb_s(movers));
    tell_fire(story);
    tell_out_of_rounds(story);
    tell_charges(story);
    end_line(story);
    memset(&story->pending, 0, sizeof story->pending);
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
    tell_pending(story);
    if (!story->eventful && story->game->forces[side].count > 0)
        narrate(story->narrator, LINE_EVENT, "They hold their ground.");
}

void simon_tell_arrival(Story *story, const Man *man, Point spot, int range) {
    if (story->line.length == 0)
        say(story, "Men are called to (%d, %d).", spot.x / INCH, spot.y / INCH);
    int astray = range_of(&story->game->tables.field, square_between(man->at, spot));
    say(story, "%s appears %s, %s%d\" from the patrol.", name_of(man).text,
        astray ? shortf("%d\" astray", astray).text : "on the spot",
        man->covered ? "in cover, " : "", range);
}

void simon_tell_move(Story *story, const Man *man) {
    events_of(story, man)->moved = true;
}

void simon_tell_volley(Story *story, const Man *man, int rounds, int range) {
    PendingEvents *pending = &story->pending;
    events_of(story, man)->fired = true;
    pending->nearest = pending->volleys++ ? least(pending->nearest, range) : range;
    pending->furthest = greatest(pending->furthest, range);
    pending->rounds += rounds;
}

void simon_tell_charge(Story *story, const Man *man, const Man *target) {
    events_of(story, man)->charged = target;
}

void simon_tell_closing_shot(Story *story, const Man *man, const Man *charger, int rounds) {
    tell_pending(story);
    say(story, "%s fires%s as %s comes in%s.", name_of(man).text,
        rounds ? shortf(" %d round%s", rounds, plural(rounds)).text : "", name_of(charger).text,
        charger->hit_coming ? "" : ", and misses");
}

void simon_tell_contact(Story *story, const Man *man, const Man *target) {
    tell_pending(story);
    say(story, "%s closes with %s.", name_of(man).text, name_of(target).text);
}

void simon_tell_choices(Story *story, const Man *first, Attribute his, const Man *second,
                        Attribute others) {
    tell_pending(story);
    say(story, "%s %s; %s %s.", name_of(first).text, choice_names[his], name_of(second).text,
        choice_names[others]);
    story->awaiting_blow = true;
}

void simon_tell_jump(Story *story, const Man *man) {
    say(story, "%s gets clear.", name_of(man).text);
}

void simon_tell_wound(Story *story, const Man *man, Attribute where, int lost, Cause cause) {
    if (cause == BY_FIRE) {
        events_of(story, man)->hits++;
        events_of(story, man)->lost[where] += lost;
    } else if (lost > 0) {
        say(story, "%s is wounded (%s -%d).", name_of(man).text, attribute_names[where], lost);
    } else {
        say(story, "%s is hit, but loses no points.", name_of(man).text);
    }
}

void simon_tell_fall(Story *story, const Man *man, Cause cause) {
    if (cause == BY_FIRE) {
        events_of(story, man)->fell = true;
        return;
    }
    if (cause == BY_CLOSING_FIRE && man->record.points[STRENGTH] > 0)
        tell_pending(story); // the test comes after everyone has fired
    say(story, "%s %s%s.", name_of(man).text,
        cause == BY_CLOSING_FIRE ? "falls in the charge" : "falls",
        man->out ? ", out of action" : ", but is not finished");
}
