#include "report/answers.h"
#include "report/json/writer.h"

static void write_pairs(Json *json, const char *key, const DiceSide *side, bool at_least) {
    json_open(json, key, '[', SPREAD);
    FOR_EACH (total, side->totals, side->count) {
        json_open(json, NULL, '[', FLAT);
        json_whole(json, NULL, total->value);
        json_real(json, NULL, at_least ? total->at_least : total->chance);
        json_close(json);
    }
    json_close(json);
}

static void write_side(Json *json, const DiceSide *side) {
    json_open(json, NULL, '{', SPREAD);
    json_string(json, "notation", side->notation.text);
    json_real(json, "mean", side->mean);
    json_real(json, "sd", side->sd);
    write_pairs(json, "distribution", side, false);
    write_pairs(json, "at_least", side, true);
    json_close(json);
}

void write_dice_json(Page page, const void *subject) {
    const DiceOdds *odds = subject;
    Json json = {.text = page.text};
    json_begin_file(&json, "dice");
    if (odds->count == 2) {
        json_open(&json, "contest", '{', FLAT);
        json_real(&json, "win_a", odds->win_a);
        json_real(&json, "win_b", odds->win_b);
        json_real(&json, "draw", odds->draw);
        json_close(&json);
    }
    json_open(&json, "dice", '[', SPREAD);
    FOR_EACH (side, odds->sides, odds->count)
        write_side(&json, side);
    json_end_file(&json);
}
