#include "games/heliograph/story.h"

#include <ctype.h>

enum { FIRST_HOUR = 8, TURNS_IN_AN_HOUR = 2, ROUNDS_TOLD_IN_FULL = 12 };

static const char *const subjects[DIE_FACES] = {
    "Sgt McTavish",        "Lt Boddington",
    "Col. Moriarty",       "Political Agent Danvers",
    "Mrs St John Dawlish", "Naik Chaterjee, Poona Rifles,",
};
static const char *const situations[DIE_FACES] = {
    "cannot stir for rifle fire", "has taken the Mullah prisoner",
    "is fighting hand to hand",   "has agreed terms of peace",
    "is laid low with fever",     "has been locked up roaring drunk",
};
static const char *const places[DIE_FACES] = {
    "down a nullah",         "up the Khyber Pass",
    "in Kandahar",           "inside the Kabul Residency",
    "at a Lahore tea party", "in a Cawnpore bawdy house",
};
static const char *const lulls[] = {
    "Nothing stirs on the hillside.",
    "A kite circles overhead. All is quiet.",
    "Somebody brews tea. Somebody else complains of it.",
    "No word from the next station, and no sign of anyone.",
    "The mirror is polished again, for want of anything else to do.",
    "A stone rattles somewhere below. It is only a goat.",
};
static const char *const misses[] = {
    "A single shot from the ridge goes high.",
    "A lone sniper chips the wall.",
    "One bullet hums past the tripod, and no more follow.",
};

static const char *const doubts[] = {
    "That cannot be right. Was it meant as a warning?",
    "Garbled, surely. The men watch the rocks.",
    "Nobody can make head or tail of it.",
};
static const char *const receipts[] = {
    "It is passed on.",
    "The NCO sends it down the line.",
    "Clear enough, and on it goes.",
};

// Phrases are taken in turn, so that none is soon repeated.
#define NEXT_OF(story, phrases) (phrases)[(story)->next.phrases++ % COUNT_OF(phrases)]

// Adds a sentence to the paragraph, with a capital letter.
PRINTF_LIKE(2) static void say(Story *story, const char *format, ...) {
    Text *paragraph = &story->paragraph;
    if (paragraph->length > 0)
        text_add_char(paragraph, ' ');
    size_t start = paragraph->length;
    va_list arguments;
    va_start(arguments, format);
    text_addv(paragraph, format, arguments);
    va_end(arguments);
    paragraph->bytes[start] = (char)toupper((unsigned char)paragraph->bytes[start]);
}

static void end_paragraph(Story *story) {
    if (story->skip)
        text_clear(&story->paragraph);
    narrate_text(story->narrator, &story->paragraph);
    story->skip = false;
}

static ShortText number(int count) {
    static const char *const words[] = {"no",    "one",   "two",  "three", "four",   "five",  "six",
                                        "seven", "eight", "nine", "ten",   "eleven", "twelve"};
    return count < COUNT_OF(words) ? shortf("%s", words[count]) : shortf("%d", count);
}

static ShortText counted(int count, const char *noun) {
    return shortf("%s %s%s", number(count).text, noun, plural(count));
}

static ShortText jock_name(Jock jock) {
    return number_of(jock) == NCO ? shortf("the NCO") : shortf("No. %d", number_of(jock) + 1);
}

static ShortText clock_after(int turns) {
    int hours = FIRST_HOUR + turns / TURNS_IN_AN_HOUR;
    int minutes = turns % TURNS_IN_AN_HOUR * 60 / TURNS_IN_AN_HOUR;
    return hours < 24 ? shortf("%02d:%02d", hours, minutes)
                      : shortf("%02d:%02d on day %d", hours % 24, minutes, hours / 24 + 1);
}

void heliograph_tell_opening(Story *story, Rng dice) {
    const HeliographParams *params = story->params;
    story->wording = rng_for_game(rng_next(&dice), 0);
    story->next.lulls = rng_below(&story->wording, COUNT_OF(lulls));
    story->next.misses = rng_below(&story->wording, COUNT_OF(misses));
    if (params->jocks == 1)
        say(story, "The NCO sets up the heliograph alone.");
    else
        say(story, "The NCO and %s set up the heliograph.",
            counted(params->jocks - 1, "private").text);
    say(story, "The relief is due at %s.", clock_after(params->watch_turns).text);
}

void heliograph_tell_ending(Story *story, const GameResult *result) {
    int standing = story->params->jocks - result->metrics[CASUALTIES_A];
    if (result->outcome == UNFINISHED) {
        say(story, "There is no end to the fighting in sight, and the game is abandoned.");
    } else if (standing == 0) {
        say(story, "No Jock is left standing. The Pathans have the hill.");
    } else {
        narrate(story->narrator, LINE_HEADING, "%s, the relief",
                clock_after(story->turns_told).text);
        say(story, "The column climbs up to find %s standing.", counted(standing, "Jock").text);
        say(story, result->outcome == WIN_A ? "The hill is held."
                                            : "Without the NCO, the day counts as lost.");
    }
    end_paragraph(story);
}

// The game has settled whether the message is garbled, so this looks for one that agrees.
static void tell_message(Story *story, bool garbled) {
    Message message;
    do {
        message.subject = roll_die(&story->wording, DIE_FACES);
        message.situation = roll_die(&story->wording, DIE_FACES);
        message.place = roll_die(&story->wording, DIE_FACES);
    } while (heliograph_makes_sense(story->params, message) == garbled);
    say(story, "A signal flashes in: \"%s %s %s.\"", subjects[message.subject - 1],
        situations[message.situation - 1], places[message.place - 1]);
    say(story, "%s", garbled ? NEXT_OF(story, doubts) : NEXT_OF(story, receipts));
}

// Likewise the game has settled only that the shot does no harm.
static void tell_wasted_shot(Story *story) {
    bool hit;
    do
        hit = roll_die(&story->wording, DIE_FACES) >= story->params->sniper_hit;
    while (hit && roll_die(&story->wording, DIE_FACES) >= least_harmful(story->params->when_shot));
    say(story, "%s",
        hit ? "A lone sniper draws blood, but it is only a scratch." : NEXT_OF(story, misses));
}

static Event event_of_turn(Schedule schedule, int turn) {
    return event_in(schedule, (turn - 1) % TURNS_IN_A_SCHEDULE);
}

static void tell_heading(Story *story, int first, int last) {
    ShortText time = clock_after(first - 1);
    if (first == last)
        narrate(story->narrator, LINE_HEADING, "%s, turn %d", time.text, first);
    else
        narrate(story->narrator, LINE_HEADING, "%s, turns %d to %d", time.text, first, last);
    story->turns_told = last;
    story->round = 0;
}

void heliograph_tell_turn(Story *story, Schedule schedule, int last) {
    int first = story->turns_told + 1, until = first;
    Event event = event_of_turn(schedule, first);
    while (event == EVENT_NOTHING && until < last && event_of_turn(schedule, until + 1) == event)
        until++;
    tell_heading(story, first, until);
    if (event == EVENT_NOTHING)
        say(story, "%s", NEXT_OF(story, lulls));
    else if (event == EVENT_SHOT_WASTED)
        tell_wasted_shot(story);
    else if (event == EVENT_SHOT_HARMS)
        say(story, "A single shot rings out from the ridge.");
    else if (event & IS_MESSAGE)
        tell_message(story, event == EVENT_GARBLED_MESSAGE);
}

int heliograph_tell_turn_over(Story *story) {
    end_paragraph(story);
    return story->turns_told;
}

void heliograph_tell_round(Story *story, bool within_budget) {
    end_paragraph(story);
    if (within_budget && ++story->round == ROUNDS_TOLD_IN_FULL + 1)
        narrate(story->narrator, LINE_EVENT,
                "The fight drags on. Rounds in which nobody falls go untold.");
    story->skip = story->round > ROUNDS_TOLD_IN_FULL;
}

static const char *harm_told(Story *story, Jock jock, Harm harm) {
    story->skip &= harm != HARM_OUT;
    if (harm == HARM_WOUND)
        return wounds_of(jock) > 0 ? "is wounded again" : "is wounded";
    return harm == HARM_OUT ? "falls" : "is only scratched";
}

void heliograph_tell_jock_shot(Story *story, Jock jock, Harm harm) {
    if (harm != HARM_NONE)
        say(story, "%s %s.", jock_name(jock).text, harm_told(story, jock, harm));
}

void heliograph_tell_volley(Story *story, int jocks, int points_spent, int points_left) {
    if (points_spent == 0)
        say(story, jocks == 1 ? "One rifle answers" : "A volley answers");
    else if (points_left == 0)
        say(story, "Rapid fire spends the last %s of ammunition",
            points_spent == 1 ? "point" : counted(points_spent, "point").text);
    else
        say(story, "Rapid fire spends %s of ammunition", counted(points_spent, "point").text);
}

// Finishes the sentence that heliograph_tell_volley() began.
void heliograph_tell_volley_kills(Story *story, int killed, int saves, int left) {
    story->skip &= killed == 0;
    if (killed == 0)
        text_add(&story->paragraph, ", to no effect.");
    else if (left > 0)
        text_addf(&story->paragraph, " and kills %s.", number(killed).text);
    else if (killed == 1)
        text_add(&story->paragraph, " and kills the one man in sight.");
    else
        text_addf(&story->paragraph, " and kills the last %s.", number(killed).text);
    if (saves > 0)
        say(story, "%s glance%s off a shield.", counted(saves, "bullet").text, verb_s(saves));
}

void heliograph_tell_sniping(Story *story, int snipers) {
    if (snipers == 0)
        say(story, "Something glints on the ridge, but no shot comes.");
    else
        say(story, "%s settle%s in among the rocks.", counted(snipers, "sniper").text,
            verb_s(snipers));
}

static void tell_shots(Story *story, int shots, int hits) {
    if (shots == 1)
        say(story, hits ? "One shot, and it hits." : "One shot, wide.");
    else if (hits == 0)
        say(story, "%s, %s wide.", counted(shots, "shot").text, shots == 2 ? "both" : "all");
    else
        say(story, "%s, %s.", counted(shots, "shot").text, counted(hits, "hit").text);
}

void heliograph_tell_snipers_fire(Story *story, int shots, int hits, int scratches) {
    tell_shots(story, shots, hits);
    if (scratches > 0 && scratches == hits)
        say(story, hits == 1 ? "It is only a scratch." : "They are only scratches.");
    else if (scratches > 0)
        say(story, "%s %s.", number(scratches).text,
            scratches == 1 ? "is only a scratch" : "are only scratches");
}

void heliograph_tell_snipers_give_up(Story *story, int leaving, int staying) {
    story->skip &= leaving == 0;
    if (staying == 0)
        say(story, leaving == 1 ? "The sniper slips away." : "The snipers slip away.");
    else if (leaving > 0)
        say(story, "%s give%s up.", counted(leaving, "sniper").text, verb_s(leaving));
}

void heliograph_tell_snipers_deterred(Story *story, int snipers) {
    if (snipers > 0)
        say(story, snipers == 1 ? "The other withdraws." : "The others withdraw.");
}

void heliograph_tell_rush(Story *story, int pathans, int dashes) {
    if (pathans == 0)
        say(story, "A shout goes up below, but nobody comes.");
    else if (dashes == 0)
        say(story, "A rush! There is no time to fire.");
    else
        say(story, "%s break%s cover for a rush, %s dash%s from the wall.",
            counted(pathans, "Pathan").text, verb_s(pathans), number(dashes).text,
            dashes == 1 ? "" : "es");
}

void heliograph_tell_dash(Story *story, int dash, int pathans) {
    end_paragraph(story);
    say(story, "Dash %d: %s come%s on.", dash, number(pathans).text, verb_s(pathans));
}

void heliograph_tell_parting_shots(Story *story, int pathans, int harms, int scratches) {
    end_paragraph(story);
    say(story, "%s drop%s behind the rocks, to fire once and withdraw.",
        counted(pathans, "Pathan").text, verb_s(pathans));
    heliograph_tell_snipers_fire(story, pathans, harms + scratches, scratches);
}

void heliograph_tell_melee(Story *story, int pathans) {
    end_paragraph(story);
    say(story, "%s %s the wall. Bayonets!", counted(pathans, "Pathan").text,
        pathans == 1 ? "reaches" : "reach");
}

void heliograph_tell_melee_round(Story *story, int jocks, int pathans) {
    say(story, "%s against %s.", counted(jocks, "Jock").text, counted(pathans, "Pathan").text);
}

void heliograph_tell_fight(Story *story, FightTold fight) {
    ShortText jock = jock_name(fight.jock),
              foes = fight.pathans == 1 ? shortf("his man") : number(fight.pathans);
    ShortText side = fight.jocks == 1 ? jock
                                      : shortf("%s, with %s,", jock.text,
                                               counted(fight.jocks - 1, "comrade").text);
    story->skip &= fight.margin <= 0 || fight.shielded;
    if (fight.margin < 0)
        say(story, "%s %s.", jock.text, harm_told(story, fight.jock, fight.blow));
    else if (fight.margin == 0)
        say(story, "%s holds off %s.", side.text, foes.text);
    else if (fight.shielded)
        say(story, "%s strikes only a shield.", side.text);
    else
        say(story, "%s kills %s%s.", side.text, fight.pathans == 1 ? "" : "one of ", foes.text);
}

void heliograph_tell_melee_breaks_off(Story *story, int pathans) {
    end_paragraph(story);
    say(story, "%s fall%s back down the hill.", counted(pathans, "Pathan").text, verb_s(pathans));
}

void heliograph_tell_melee_fought_out(Story *story, int pathans) {
    if (pathans == 0)
        say(story, "None of the rush is left.");
}
