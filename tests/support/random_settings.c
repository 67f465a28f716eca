#include "support/random_settings.h"

#include <stdlib.h>
#include <string.h>

static bool one_in(Rng *rng, int n) {
    return rng_below(rng, n) == 0;
}

static int between(Rng *rng, int low, int high) {
    return (int)(low + (int64_t)(rng_next(rng) % (uint64_t)((int64_t)high - low + 1)));
}

static int random_whole(Rng *rng, const Param *param, int now, Reach reach) {
    if (reach == NEARBY) {
        int step = greatest(2, abs(now) / 2);
        return clamp(now + between(rng, -step, step), param->min, param->max);
    }
    if (one_in(rng, 3))
        return one_in(rng, 2) ? param->min : param->max;
    int top = param->max; // each order of magnitude gets its share
    while (top - param->min > 16 && !one_in(rng, 6))
        top = param->min + (top - param->min) / 4;
    return between(rng, param->min, top);
}

static Dice random_dice(Rng *rng, const Param *param, Dice now, Reach reach) {
    for (int attempt = 0; attempt < 100; attempt++) {
        Dice dice = {clamp(now.count + between(rng, -1, 1), 0, MOST_DICE),
                     clamp(now.sides + between(rng, -2, 2), 2, MOST_SIDES),
                     now.bonus + between(rng, -1, 1), ""};
        if (reach == ANYWHERE) {
            dice = (Dice){between(rng, 0, one_in(rng, 2) ? 2 : MOST_DICE),
                          between(rng, 2, one_in(rng, 2) ? 6 : MOST_SIDES), 0, ""};
            dice.bonus = random_whole(rng, param, 0, reach);
            dice.bonus -= one_in(rng, 2) ? dice.count : dice.count * dice.sides;
        }
        if (dice_lowest(dice) >= param->min && dice_highest(dice) <= param->max)
            return dice;
    }
    return now;
}

static unsigned random_faces(Rng *rng, const Param *param, unsigned now, Reach reach) {
    unsigned all = FACES(param->min, param->max);
    if (reach == NEARBY)
        return now ^ FACE(between(rng, param->min, param->max));
    if (one_in(rng, 3))
        return one_in(rng, 2) ? 0 : all;
    return (unsigned)rng_next(rng) & all;
}

// Text that matters to a game, such as a row of a map, has one character changed for another.
static const char *random_text(Rng *rng, const Param *param, const char *now, Arena *scratch) {
    char *text = memcpy(arena_allocate(scratch, param->size, 1), now, param->size);
    int length = (int)strlen(text);
    if (length > 0 && !param->decorative) {
        char *changed = &text[rng_below(rng, length)], other = now[rng_below(rng, length)];
        if (*changed > 0 && other > 0)
            *changed = other;
    }
    return text;
}

static Value random_option(Rng *rng, const Settings *settings, const Param *param, Value now) {
    int count = 0;
    Value *options = settings_options(settings, param, &count);
    Value value = count > 0 ? options[rng_below(rng, count)] : now;
    free(options);
    return value;
}

static Value random_value(Rng *rng, const Settings *settings, const Slot *slot, Reach reach,
                          Arena *scratch) {
    const Param *param = slot->param;
    Value now = settings_get(settings, slot);
    switch (param->type) {
    case TYPE_WHOLE:
    case TYPE_SCORE:
        return (Value){.number = random_whole(rng, param, (int)now.number, reach)};
    case TYPE_CHANCE:
        if (reach == ANYWHERE && one_in(rng, 2))
            return (Value){.number = rng_below(rng, 2)};
        return (Value){.number = between(rng, 1, 999) / 1000.0};
    case TYPE_DICE:
        return (Value){.dice = random_dice(rng, param, now.dice, reach)};
    case TYPE_FACES:
        return (Value){.number = random_faces(rng, param, (unsigned)now.number, reach)};
    case TYPE_TEXT:
        return (Value){.text = random_text(rng, param, now.text, scratch)};
    default:
        return random_option(rng, settings, param, now);
    }
}

// Takes over `changed` if it can be played, and frees it.
static bool adopt(Settings *settings, Settings *changed) {
    Conflicts conflicts;
    size_t size = settings->rules->params_size;
    bool good =
        memcmp(settings->values, changed->values, size) != 0 && settings_check(changed, &conflicts);
    if (good)
        memcpy(settings->values, changed->values, size);
    settings_free(changed);
    return good;
}

static void set_at_random(Settings *settings, const Slot *slot, Reach reach, Rng *rng) {
    Arena scratch = {0};
    settings_set(settings, slot, random_value(rng, settings, slot, reach, &scratch));
    arena_free(&scratch);
}

bool try_another_value(Settings *settings, const Slot *slot, Reach reach, Rng *rng) {
    for (int attempt = 0; attempt < 6; attempt++) {
        Settings changed = settings_copy(settings);
        set_at_random(&changed, slot, reach, rng);
        if (adopt(settings, &changed))
            return true;
    }
    return false;
}

static void copy_row(Settings *to, const Settings *from, const Param *list, int row,
                     const char *name) {
    int added = list_add_row(to, list, name);
    for (const Param *field = list->fields; field->name; field++) {
        Slot source = list_slot(from, list, row, field), target = list_slot(to, list, added, field);
        settings_set(to, &target, settings_get(from, &source));
    }
}

// Points each name of a row that has gone at one that has not.
static void mend_row_names(Settings *settings, const Param *list, Rng *rng) {
    int count = 0;
    Slot *slots = settings_slots(settings, &count);
    const char *rows = (const char *)settings->values + list->offset;
    for (const Slot *slot = slots; slot < slots + count; slot++)
        if (slot->param->type == TYPE_ROW && strcmp(slot->param->refers_to, list->name) == 0 &&
            find_row(rows, list_length(settings, list), list->row_size,
                     settings_get(settings, slot).text) < 0)
            set_at_random(settings, slot, NEARBY, rng);
    free(slots);
}

// Drops a row, or adds a copy of one with a field or two changed.
static bool try_one_row(Settings *settings, const Param *list, bool longer, Rng *rng) {
    int length = list_length(settings, list), chosen = rng_below(rng, length);
    Settings changed = settings_copy(settings);
    if (!longer) {
        list_clear(&changed, list);
        for (int row = 0; row < length; row++)
            if (row != chosen)
                copy_row(&changed, settings, list, row, list_row_name(settings, list, row));
        mend_row_names(&changed, list, rng);
        return adopt(settings, &changed);
    }
    ShortText name = shortf("extra_%d", length);
    if (length > 0)
        copy_row(&changed, settings, list, chosen, name.text);
    else
        list_add_row(&changed, list, name.text);
    for (const Param *field = list->fields; field->name; field++) {
        Slot slot = list_slot(&changed, list, length, field);
        if (one_in(rng, 3))
            set_at_random(&changed, &slot, NEARBY, rng);
    }
    return adopt(settings, &changed);
}

static void resize_list(Settings *settings, const Param *list, Reach reach, Rng *rng) {
    int goal = random_whole(rng, list, list_length(settings, list), reach);
    for (int refusals = 0; refusals < 20 && list_length(settings, list) != goal;)
        refusals += !try_one_row(settings, list, list_length(settings, list) < goal, rng);
}

Settings sample_settings(const RuleSet *rules, Reach reach, int number) {
    int starts = starting_point_count(rules);
    Settings settings = starting_point(rules, number % starts);
    if (number < starts)
        return settings;
    Rng rng = rng_for_game(100 + reach, (uint64_t)number);
    for (const Param *list = rules->params; list->name; list++)
        if (list->type == TYPE_LIST && one_in(&rng, 3))
            resize_list(&settings, list, reach, &rng);
    int count = 0, rarity = 2 << rng_below(&rng, 3);
    Slot *slots = settings_slots(&settings, &count);
    for (int i = 0; i < count; i++)
        if (one_in(&rng, rarity))
            try_another_value(&settings, &slots[i], one_in(&rng, 4) ? NEARBY : reach, &rng);
    free(slots);
    return settings;
}
