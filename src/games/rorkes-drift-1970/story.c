#include "games/rorkes-drift-1970/story.h"

#include <string.h>

void drift_1970_tell_zones(Story *story, int group, ZoneNews kind, PerZone amounts) {
    story->zone_news[group][kind] += amounts;
}

void drift_1970_tell_garrison(Story *story, News kind, int amount) {
    story->news[kind] += amount;
}

static int news_at(const Game *game, int zone, ZoneNews kind) {
    return game->story->zone_news[zone / I32_LANES][kind][zone % I32_LANES];
}

// Phrases that will be joined into "a, b and c".
typedef struct {
    ShortText items[MOST_ZONES];
    int count;
} PhraseList;

static void add_phrase(PhraseList *phrases, ShortText phrase) {
    phrases->items[phrases->count++] = phrase;
}

static void add_list(Text *text, const PhraseList *phrases) {
    for (int i = 0; i < phrases->count; i++) {
        text_add_separator(text, i, phrases->count, "and");
        text_add(text, phrases->items[i].text);
    }
}

// Adds nothing if there are no phrases.
static void add_sentence(Text *text, const char *opening, const PhraseList *phrases) {
    if (phrases->count == 0)
        return;
    text_add(text, opening);
    add_list(text, phrases);
    text_add(text, ". ");
}

static ShortText number(int count) {
    static const char *const words[] = {"no",   "one", "two",   "three", "four",
                                        "five", "six", "seven", "eight", "nine"};
    return count < COUNT_OF(words) ? shortf("%s", words[count]) : with_commas((uint64_t)count);
}

// A count, with the words that agree with it.
static ShortText counted(int count, const char *one, const char *many) {
    return shortf("%s %s", number(count).text, count == 1 ? one : many);
}

static ShortText place(const Game *game, int zone) {
    ShortText name = with_spaces(shortf("%s", game->params->zones[zone].name));
    bool proper = name.text[0] >= 'A' && name.text[0] <= 'Z';
    return proper || strncmp(name.text, "the ", strlen("the ")) == 0 ? name
                                                                     : shortf("the %s", name.text);
}

static int zulus_at(const Game *game, int zone) {
    return game->groups[zone / I32_LANES].zulus[zone % I32_LANES];
}

static void publish(Story *story, Text *text) {
    int length = (int)text->length - 1; // without the space after the last sentence
    if (length > 0)
        narrate(story->narrator, LINE_EVENT, "%.*s", length, text_string(text));
    text_free(text);
    *story = (Story){.narrator = story->narrator};
}

static ShortText garrison(int riflemen, int officers) {
    ShortText men = counted(riflemen, "rifleman", "riflemen");
    ShortText leaders = counted(officers, "officer", "officers");
    if (riflemen > 0 && officers > 0)
        return shortf("%s and %s", men.text, leaders.text);
    return officers > 0 ? leaders : men;
}

void drift_1970_tell_form_up(Story *story, const Game *game) {
    const Drift1970Params *params = game->params;
    narrate(story->narrator, LINE_HEADING, "Assault %d of %d", game->assaults,
            params->resurrections + 1);
    Text text = {0};
    PhraseList waves = {0};
    for (int zone = 0; zone < params->zone_count; zone++)
        if (zulus_at(game, zone) > 0)
            add_phrase(&waves, place(game, zone));
    text_addf(&text, "%s ", capital(counted(params->zulus, "Zulu advances", "Zulus advance")).text);
    if (waves.count > 1)
        text_addf(&text, "in %s waves ", number(waves.count).text);
    if (waves.count > 1 && waves.count == params->zone_count)
        text_add(&text, "on the whole perimeter. ");
    else
        add_sentence(&text, "on ", &waves);
    text_addf(&text, "The garrison numbers %s", garrison(game->riflemen, game->officers).text);
    if (game->reserve > 0)
        text_addf(&text, "; of these, %s in reserve", counted(game->reserve, "waits", "wait").text);
    text_add(&text, ". ");
    publish(story, &text);
}

static void add_sniping(const Game *game, Text *text) {
    int riflemen = game->story->news[RIFLEMEN_SNIPED],
        officers = game->story->news[OFFICERS_SNIPED];
    if (riflemen + officers > 0)
        text_addf(text, "Zulu marksmen pick off %s. ", garrison(riflemen, officers).text);
}

// Tells of the waves whose morale rolls were from `lowest` up to, but not including, `limit`.
static void add_verdict(const Game *game, int lowest, int limit, const char *one, const char *many,
                        Text *text) {
    PhraseList waves = {0};
    for (int zone = 0; zone < game->params->zone_count; zone++) {
        int roll = news_at(game, zone, MORALE_ROLL);
        if (roll >= lowest && roll < limit)
            add_phrase(&waves, shortf("%s (%s%d)", place(game, zone).text,
                                      waves.count ? "" : "morale roll ", roll));
    }
    if (waves.count == 0)
        return;
    text_addf(text, "The wave%s at ", plural(waves.count));
    add_list(text, &waves);
    text_addf(text, " %s. ", waves.count == 1 ? one : many);
}

static void add_morale(const Game *game, Text *text) {
    int one_round = game->params->morale.one_round_on, fight_on = game->params->morale.fight_on;
    add_verdict(game, dice_lowest(TWO_D6), one_round, "turns back", "turn back", text);
    add_verdict(game, one_round, fight_on, "will stay for one round", "will stay for one round",
                text);
    add_verdict(game, fight_on, INT32_MAX, "presses on", "press on", text);

    PhraseList revivals = {0}, spent = {0}, too_few = {0};
    bool others_remain = under_attack(game);
    for (int zone = 0; zone < game->params->zone_count; zone++) {
        int revived = news_at(game, zone, REVIVED);
        if (revived > 0)
            add_phrase(&revivals, shortf("%s at %s", counted(revived, "Zulu", "Zulus").text,
                                         place(game, zone).text));
        if (news_at(game, zone, ROUND_OVER) > 0)
            add_phrase(&spent, place(game, zone));
        if (news_at(game, zone, WITHDREW) > 0)
            add_phrase(&too_few, place(game, zone));
    }
    add_sentence(text, "Dead figures bring back ", &revivals);
    add_sentence(text, "Too few to go on, the Zulus withdraw from ", &too_few);
    if (defenders_alive(game) == 0)
        return; // nobody draws off from a post that has fallen
    if (spent.count > 0 && !others_remain)
        text_add(text, "Their one round fought, the Zulus draw off. ");
    else
        add_sentence(text, "Their one round fought, the Zulus draw off from ", &spent);
}

// Whether the zone's last Zulus have just died, and did not retire.
static bool wave_destroyed(const Game *game, int zone) {
    int killed = news_at(game, zone, SHOT) + news_at(game, zone, CUT_DOWN);
    bool retired = news_at(game, zone, ROUND_OVER) || news_at(game, zone, MORALE_ROLL) ||
                   news_at(game, zone, WITHDREW);
    return killed > 0 && !retired && zulus_at(game, zone) == 0;
}

static void add_volleys(const Game *game, Text *text) {
    PhraseList kills = {0};
    for (int zone = 0; zone < game->params->zone_count; zone++) {
        int shot = news_at(game, zone, SHOT);
        ShortText killed = kills.count ? number(shot) : counted(shot, "Zulu", "Zulus");
        const char *aside = wave_destroyed(game, zone) ? " (the whole wave)" : "";
        if (shot > 0)
            add_phrase(&kills, shortf("%s at %s%s", killed.text, place(game, zone).text, aside));
    }
    if (kills.count == 0)
        add_phrase(&kills, shortf("nobody"));
    if (game->turn == 1)
        text_addf(text, "Turn %d. ", game->turns);
    else
        text_addf(text, "Turns %d-%d. ", game->turns - game->turn + 1, game->turns);
    add_sentence(text,
                 capital(counted(game->turn, "volley brings down ", "volleys bring down ")).text,
                 &kills);
}

void drift_1970_tell_volleys(Story *story, const Game *game) {
    Text text = {0};
    if (game->params->volleys > 0)
        add_volleys(game, &text);
    add_sniping(game, &text);
    add_morale(game, &text);
    publish(story, &text);
}

static void add_movement(const Game *game, int zone, Text *text) {
    int riflemen = news_at(game, zone, REINFORCEMENTS), zulus = news_at(game, zone, ZULUS_ARRIVED);
    if (riflemen > 0)
        text_addf(text, "%s to %s. ",
                  capital(counted(riflemen, "rifleman runs", "riflemen run")).text,
                  place(game, zone).text);
    if (zulus > 0)
        text_addf(text, "%s across the yard to %s. ",
                  capital(counted(zulus, "Zulu charges", "Zulus charge")).text,
                  place(game, zone).text);
}

static void add_fight(const Game *game, int zone, Text *text) {
    int shot = news_at(game, zone, SHOT), cut_down = news_at(game, zone, CUT_DOWN);
    int fallen = news_at(game, zone, DEFENDERS_FALLEN), passed = news_at(game, zone, PASSED);
    int officers = game->groups[zone / I32_LANES].post[zone % I32_LANES]
                       ? game->story->news[OFFICERS_FALLEN]
                       : 0;
    PhraseList events = {0};
    if (news_at(game, zone, FALLEN_BACK))
        add_phrase(&events, shortf("the defence is forced back"));
    if (shot > 0)
        add_phrase(&events, counted(shot, "Zulu is shot", "Zulus are shot"));
    if (cut_down > 0)
        add_phrase(&events, shot > 0
                                ? counted(cut_down, "falls to the bayonet", "fall to the bayonet")
                                : counted(cut_down, "Zulu falls to the bayonet",
                                          "Zulus fall to the bayonet"));
    if (fallen > 0)
        add_phrase(&events, shortf("%s %s killed", garrison(fallen - officers, officers).text,
                                   fallen == 1 ? "is" : "are"));
    if (passed > 0)
        add_phrase(&events, counted(passed, "warrior breaks through", "warriors break through"));
    if (wave_destroyed(game, zone))
        add_phrase(&events, shortf("the wave is destroyed"));
    add_sentence(text, shortf("At %s, ", place(game, zone).text).text, &events);
}

void drift_1970_tell_turn(Story *story, const Game *game) {
    Text text = {0};
    text_addf(&text, "Turn %d. ", game->turns);
    size_t opening = text.length;
    for (int zone = 0; zone < game->params->zone_count; zone++)
        add_movement(game, zone, &text);
    for (int zone = 0; zone < game->params->zone_count; zone++)
        add_fight(game, zone, &text);
    add_sniping(game, &text);
    add_morale(game, &text);
    int returned = story->news[RETURNED];
    if (returned > 0)
        text_addf(&text, "%s from the hospital. ",
                  capital(counted(returned, "rifleman comes back", "riflemen come back")).text);
    if (text.length == opening)
        text_add(&text, "Neither side gives ground. ");
    publish(story, &text);
}

void drift_1970_tell_assault_over(Story *story, const Game *game) {
    int losses = 0;
    for (int g = 0; g < game->group_count; g++)
        losses += i32x4_sum(game->groups[g].losses);
    ShortText cost = counted(losses, "warrior", "warriors");
    ShortText left = garrison(game->riflemen, game->officers);
    if (defenders_alive(game) == 0)
        narrate(story->narrator, LINE_EVENT,
                "The last defender has fallen, and the Zulus take the Drift. This assault cost "
                "them %s.",
                cost.text);
    else if (under_attack(game) || game->turn < game->params->volleys)
        narrate(story->narrator, LINE_EVENT,
                "Time is called with the assault undecided and %s still standing.", left.text);
    else if (game->assaults <= game->params->resurrections)
        narrate(story->narrator, LINE_EVENT, "The assault is beaten off. It cost the Zulus %s.",
                cost.text);
    else
        narrate(story->narrator, LINE_EVENT,
                "The last assault is beaten off, at a cost to the Zulus of %s. The Drift is held "
                "by %s.",
                cost.text, left.text);
}
