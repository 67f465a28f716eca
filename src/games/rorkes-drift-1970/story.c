#include "games/rorkes-drift-1970/story.h"

#include <string.h>
#include <strings.h>

#define STATE(game, zone, item) ((game)->fronts[(zone) / I32_LANES].item[(zone) % I32_LANES])
#define NEWS(game, zone, item) STATE((game)->news, zone, item)

// Clauses that will be joined into "a, b and c".
typedef struct {
    ShortText items[MOST_ZONES];
    int count;
} Clauses;

static void add_clause(Clauses *clauses, ShortText clause) {
    clauses->items[clauses->count++] = clause;
}

static void add_list(Text *text, const Clauses *clauses) {
    for (int i = 0; i < clauses->count; i++) {
        text_add_separator(text, i, clauses->count, "and");
        text_add(text, clauses->items[i].text);
    }
}

// Adds nothing if there are no clauses.
static void add_sentence(Text *text, const char *opening, const Clauses *clauses) {
    if (clauses->count == 0)
        return;
    text_add(text, opening);
    add_list(text, clauses);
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

static ShortText capital(ShortText words) {
    if (words.text[0] >= 'a' && words.text[0] <= 'z')
        words.text[0] = (char)(words.text[0] - 'a' + 'A');
    return words;
}

static ShortText place(const Game *game, int zone) {
    ShortText name = shortf("%s", game->params->zones[zone].name);
    for (char *gap = strchr(name.text, '_'); gap; gap = strchr(gap, '_'))
        *gap = ' ';
    bool proper = name.text[0] >= 'A' && name.text[0] <= 'Z';
    return proper || strncmp(name.text, "the ", strlen("the ")) == 0 ? name
                                                                     : shortf("the %s", name.text);
}

static int zulus_at(const Game *game, int zone) {
    return zulus_in(&game->fronts[zone / I32_LANES])[zone % I32_LANES];
}

static void publish(const Game *game, Text *text) {
    int length = (int)text->length - 1; // without the space after the last sentence
    if (length > 0)
        narrate(game->narrator, LINE_EVENT, "%.*s", length, text_string(text));
    text_free(text);
    *game->news = (News){0};
}

static ShortText garrison(int riflemen, int officers) {
    ShortText men = counted(riflemen, "rifleman", "riflemen");
    ShortText leaders = counted(officers, "officer", "officers");
    if (riflemen > 0 && officers > 0)
        return shortf("%s and %s", men.text, leaders.text);
    return officers > 0 ? leaders : men;
}

void drift_1970_tell_form_up(const Game *game) {
    const Drift1970Params *params = game->params;
    narrate(game->narrator, LINE_HEADING, "Assault %d of %d", game->assaults,
            params->resurrections + 1);
    Text text = {0};
    Clauses waves = {0};
    for (int zone = 0; zone < params->zone_count; zone++)
        if (zulus_at(game, zone) > 0)
            add_clause(&waves, place(game, zone));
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
    publish(game, &text);
}

static void add_sniping(const Game *game, Text *text) {
    const News *news = game->news;
    if (news->riflemen_sniped + news->officers_sniped > 0)
        text_addf(text, "Zulu marksmen pick off %s. ",
                  garrison(news->riflemen_sniped, news->officers_sniped).text);
}

// Tells of the waves whose morale rolls were from `lowest` up to, but not including, `limit`.
static void add_verdict(const Game *game, int lowest, int limit, const char *one, const char *many,
                        Text *text) {
    Clauses waves = {0};
    for (int zone = 0; zone < game->params->zone_count; zone++) {
        int roll = NEWS(game, zone, morale_roll);
        if (roll >= lowest && roll < limit)
            add_clause(&waves, shortf("%s (%s%d)", place(game, zone).text,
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

    Clauses revivals = {0}, spent = {0}, too_few = {0};
    bool others_remain = under_attack(game);
    for (int zone = 0; zone < game->params->zone_count; zone++) {
        int revived = NEWS(game, zone, revived);
        if (revived > 0)
            add_clause(&revivals, shortf("%s at %s", counted(revived, "Zulu", "Zulus").text,
                                         place(game, zone).text));
        if (NEWS(game, zone, round_over) > 0)
            add_clause(&spent, place(game, zone));
        if (NEWS(game, zone, withdrew) > 0)
            add_clause(&too_few, place(game, zone));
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
    int killed = NEWS(game, zone, shot) + NEWS(game, zone, cut_down);
    bool retired =
        NEWS(game, zone, round_over) || NEWS(game, zone, morale_roll) || NEWS(game, zone, withdrew);
    return killed > 0 && !retired && zulus_at(game, zone) == 0;
}

static void add_volleys(const Game *game, Text *text) {
    Clauses tolls = {0};
    for (int zone = 0; zone < game->params->zone_count; zone++) {
        int shot = NEWS(game, zone, shot);
        ShortText toll = tolls.count ? number(shot) : counted(shot, "Zulu", "Zulus");
        const char *aside = wave_destroyed(game, zone) ? " (the whole wave)" : "";
        if (shot > 0)
            add_clause(&tolls, shortf("%s at %s%s", toll.text, place(game, zone).text, aside));
    }
    if (tolls.count == 0)
        add_clause(&tolls, shortf("nobody"));
    if (game->turn == 1)
        text_addf(text, "Turn %d. ", game->turns);
    else
        text_addf(text, "Turns %d-%d. ", game->turns - game->turn + 1, game->turns);
    add_sentence(text,
                 capital(counted(game->turn, "volley brings down ", "volleys bring down ")).text,
                 &tolls);
}

void drift_1970_tell_volleys(const Game *game) {
    Text text = {0};
    if (game->params->volleys > 0)
        add_volleys(game, &text);
    add_sniping(game, &text);
    add_morale(game, &text);
    publish(game, &text);
}

static void add_movement(const Game *game, int zone, Text *text) {
    int riflemen = NEWS(game, zone, reinforcements), zulus = NEWS(game, zone, zulus_arrived);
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
    int shot = NEWS(game, zone, shot), cut_down = NEWS(game, zone, cut_down);
    int fallen = NEWS(game, zone, defenders_fallen), passed = NEWS(game, zone, passed);
    int officers = STATE(game, zone, post) ? game->news->officers_fallen : 0;
    Clauses events = {0};
    if (NEWS(game, zone, fallen_back))
        add_clause(&events, shortf("the defence is forced back"));
    if (shot > 0)
        add_clause(&events, counted(shot, "Zulu is shot", "Zulus are shot"));
    if (cut_down > 0)
        add_clause(&events, shot > 0
                                ? counted(cut_down, "falls to the bayonet", "fall to the bayonet")
                                : counted(cut_down, "Zulu falls to the bayonet",
                                          "Zulus fall to the bayonet"));
    if (fallen > 0)
        add_clause(&events, shortf("%s %s killed", garrison(fallen - officers, officers).text,
                                   fallen == 1 ? "is" : "are"));
    if (passed > 0)
        add_clause(&events, counted(passed, "warrior breaks through", "warriors break through"));
    if (wave_destroyed(game, zone))
        add_clause(&events, shortf("the wave is destroyed"));
    add_sentence(text, shortf("At %s, ", place(game, zone).text).text, &events);
}

void drift_1970_tell_turn(const Game *game) {
    Text text = {0};
    text_addf(&text, "Turn %d. ", game->turns);
    size_t opening = text.length;
    for (int zone = 0; zone < game->params->zone_count; zone++)
        add_movement(game, zone, &text);
    for (int zone = 0; zone < game->params->zone_count; zone++)
        add_fight(game, zone, &text);
    add_sniping(game, &text);
    add_morale(game, &text);
    if (game->news->returned > 0)
        text_addf(
            &text, "%s from the hospital. ",
            capital(counted(game->news->returned, "rifleman comes back", "riflemen come back"))
                .text);
    if (text.length == opening)
        text_add(&text, "Neither side gives ground. ");
    publish(game, &text);
}

void drift_1970_tell_assault_over(const Game *game) {
    int losses = 0;
    for (int f = 0; f < game->front_count; f++)
        losses += i32x4_sum(game->fronts[f].losses);
    ShortText cost = counted(losses, "warrior", "warriors");
    ShortText left = garrison(game->riflemen, game->officers);
    if (defenders_alive(game) == 0)
        narrate(game->narrator, LINE_EVENT,
                "The last defender has fallen, and the Zulus take the Drift. This assault cost "
                "them %s.",
                cost.text);
    else if (under_attack(game) || game->turn < game->params->volleys)
        narrate(game->narrator, LINE_EVENT,
                "Time is called with the assault undecided and %s still standing.", left.text);
    else if (game->assaults <= game->params->resurrections)
        narrate(game->narrator, LINE_EVENT, "The assault is beaten off. It cost the Zulus %s.",
                cost.text);
    else
        narrate(game->narrator, LINE_EVENT,
                "The last assault is beaten off, at a cost to the Zulus of %s. The Drift is held "
                "by %s.",
                cost.text, left.text);
}
