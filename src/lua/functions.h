// The functions that muster gives to a rules file.
#pragma once

#include <lua.h>

void open_dice_functions(
    lua_State *L); // d6, d, roll, dice, hits, chance, pick, shuffle, math.random
void open_score_functions(lua_State *L); // count, record, end_turn, tell, print, heading
void open_end_stage(lua_State *L);
