-- Rorke's Drift, by Chris Ferree, amended by Keith Jordan (Dispatch, HMGS Mid-South, June 2002). The sequence of play
-- and the command points are theirs; the charts, the tactics and these words are ours. D1 to D39 are the rules of
-- docs/rules/rorkes-drift-2002.md, and `muster describe rorkes-drift-2002` explains each p.name.
-- To try a house rule, change a copy of this file, and measure what it does:
--   muster new rorkes-drift-2002 --lua > mine.lua
--   muster compare rorkes-drift-2002 mine.lua

local set_up -- lays out the table, without dice; every game starts afresh from what it leaves

-- What end_stage() reports, for `muster timeline`.
local GAUGES = {
  { name = "strength_a", label = "Defenders left", help = "Armed figures on their feet" },
  { name = "strength_b", label = "{b} still to face",
    help = "Zulus still attacking, and the whole army again for each attack that may come" },
  { name = "hurt", label = "Defenders hurt", help = "Armed figures on their feet but lightly wounded" },
  { name = "points_a", label = "British points", help = "Command points that the officers have in hand" },
  { name = "points_b", label = "Zulu points", help = "Command points that the indunas have in hand" },
  { name = "indunas_left", label = "Indunas left", help = "Indunas alive" },
}

rules {
  like = "rorkes-drift-2002", stage = "attack", gauges = GAUGES,
  prepare = function(parameters) set_up(parameters) end,
}

local tactics = {}        -- what the players decide: see the end of the file
local p                   -- the parameters
local zones, yard, places -- the six zones in their order round the yard; the yard; all seven
local hospital, buildings -- each building has its zone, its party and a level of fire
local british, zulus      -- the two sides
local groups, units       -- the armed British groups, and the Zulu units
local attack              -- the attack in progress
local hits_on = {}        -- the firing chart, inch by inch
local band_edge = {}      -- the far edge of each inch's band
local longest_range       -- the chart's last inch

local FIT, HURT, HERO = 1, 2, 3 -- a man's grade, and his place in his group's line; HURT is lightly wounded
local skill                     -- what each grade adds to firing and fighting (D25, D32)
local BACK = 3                  -- the first three zones are the back of the buildings

---- The table ---------------------------------------------------------------------------------------------------------

local function insert_in_order(list, item, key)
  local at = #list + 1
  while at > 1 and list[at - 1][key] > item[key] do at = at - 1 end
  table.insert(list, at, item)
end

local function remove(list, item)
  for i = 1, #list do
    if list[i] == item then return table.remove(list, i) end
  end
end

local function count_defenders(group, more)
  if not group.armed then return end
  group.place.defenders = group.place.defenders + more
  british.strength = british.strength + more
end

-- A group's `men` are those on their feet.
local function join(group, man, grade)
  man.group, man.grade = group, grade
  insert_in_order(group.men, man, "grade")
  count_defenders(group, 1)
end

local function leave_group(man)
  remove(man.group.men, man)
  count_defenders(man.group, -1)
end

-- It takes its `down` with it. Only armed groups move.
local function place_group(group, place)
  group.place.defenders = group.place.defenders - #group.men
  group.place = place
  place.defenders = place.defenders + #group.men
end

local function is_indoors(group)
  local building = group.building
  return building and not building.gutted and group.place == building.zone
end

-- The armed men at a place, group by group. In the yard, the first of them fill the redoubt.
local function defenders_at(place)
  local line = {}
  for i = 1, #groups do
    local group = groups[i]
    if group.place == place then table.move(group.men, 1, #group.men, #line + 1, line) end
  end
  return line
end

local function room_in_redoubt(place)
  return place == yard and british.redoubt and p.redoubt.holds or 0
end

-- A unit's `place` is what it attacks: its `lane`, until it is inside.
local function place_unit(unit, place)
  if unit.place then
    remove(unit.place.units, unit)
    unit.place.warriors = unit.place.warriors - unit.warriors
  end
  unit.place = place
  insert_in_order(place.units, unit, "number")
  place.warriors = place.warriors + unit.warriors
end

local function remove_warriors(unit, fallen)
  unit.warriors, unit.place.warriors = unit.warriors - fallen, unit.place.warriors - fallen
  attack.lost = attack.lost + fallen
  if unit.warriors == 0 then remove(unit.place.units, unit) end
end

local function warriors_left()
  return p.zulu_units * p.unit_size - attack.lost
end

local function unit_in_contact(place)
  local here = place.units
  for i = 1, #here do
    if here[i].distance == 0 then return here[i] end
  end
end

local function new_place(name, at)
  return { name = name, at = at or "At " .. name, defenders = 0, warriors = 0, snipers = 0, units = {} }
end

-- `kind` is party, officer, leader, section or unarmed. `down` holds those put out of action in this attack.
local function new_group(name, kind, fit, hurt)
  local group = { name = name, kind = kind, armed = kind ~= "unarmed", place = yard, men = {}, down = {} }
  for i = 1, fit + (hurt or 0) do join(group, {}, i <= fit and FIT or HURT) end
  if group.armed then groups[#groups + 1] = group end
  return group
end

local function new_building(zone, posted)
  local party = new_group(zone.name .. " party", "party", posted.fit, posted.wounded)
  party.building = { zone = zone, party = party, fire = 0 }
  return party.building
end

-- D29: a shot uses the shortest band that reaches.
local function read_firing_chart()
  for distance = 0, p.lane_length do
    local shortest
    for _, band in ipairs(p.ranges) do
      if band.up_to >= distance and (not shortest or band.up_to < shortest.up_to) then shortest = band end
    end
    if shortest then
      hits_on[distance], band_edge[distance], longest_range = shortest.hits_on, shortest.up_to, distance
    end
  end
end

-- D26, D27
function set_up(parameters)
  p = parameters
  read_firing_chart()
  zones = { new_place("the hospital"), new_place("the south wall"), new_place("the storehouse"),
            new_place("the kraal"), new_place("the north-east wall"), new_place("the north-west wall") }
  yard = new_place("the yard", "In the yard")
  yard.barricade = p.yard_barricade
  places = { table.unpack(zones) }
  places[#places + 1] = yard
  for number, place in ipairs(places) do place.number = number end

  zulus = { points = 0, indunas = p.indunas, snipers = p.snipers.count }
  british = { points = 0, strength = 0, heroes = 0, station = {}, redoubt = p.redoubt.built,
              patient = p.patient and "in hospital" }
  skill = { [FIT] = 0, [HURT] = -p.wound.penalty, [HERO] = p.hero.bonus }
  groups = {}
  hospital = new_building(zones[1], p.hospital)
  buildings = { hospital, new_building(zones[3], p.storehouse) }
  for i = 1, p.officers do new_group(i == 1 and "Chard" or "Bromhead", "officer", 1) end
  for i = 1, p.other_leaders do new_group(i == 1 and "Bourne" or "Dalton", "leader", 1) end
  for i = 1, p.sections do new_group("section " .. i, "section", p.section_size) end
  british.first_strength = british.strength
  british.surgeon = new_group("Reynolds", "unarmed", p.surgeon and 1 or 0)
  british.builder = new_group("the builder", "unarmed", 0)
  local chaplain = new_group("Smith", "unarmed", p.chaplain and 1 or 0)
  british.everyone = { british.surgeon, chaplain, british.builder, table.unpack(groups) }
end

---- Command points ----------------------------------------------------------------------------------------------------

local function roll_points(side, commanders, die, metric)
  for _ = 1, commanders do
    local points = roll(die)
    side.points = side.points + points
    count(metric, points)
  end
end

-- D3 to D5
local function give_points()
  if p.points_carry == "lapse" then
    british.points = 0
    if not attack.needs_roll then zulus.points = 0 end
  end
  local officers = 0
  for _, group in ipairs(groups) do
    if group.kind == "officer" then officers = officers + #group.men end
  end
  if p.british_points == "shared" then officers = math.min(officers, 1) end
  roll_points(zulus, zulus.indunas, p.induna_dice, "zulu_points_rolled")
  roll_points(british, officers, p.officer_dice, "british_points_rolled")
  tell("Command points: British %d, Zulus %d.", british.points, zulus.points)
end

-- Pays if the side can, and says whether it did.
local function pay(side, cost, metric)
  if side.points < cost then return false end
  side.points = side.points - cost
  count(metric, cost)
  return true
end

-- D12 to D14: whether a Zulu die reaches the score, with up to `offered` points to raise it.
local function zulu_roll(score, offered, metric)
  local die, affordable = d6(), offered // p.cost.modifier
  if affordable == 0 then return die >= score end
  local raise
  if p.modifier_timing == "after_roll" then raise = tactics.raise_after_roll(score - die, affordable)
  else raise = tactics.raise_before_roll(score, affordable) end
  if raise > 0 and pay(zulus, raise * p.cost.modifier, metric) then tell("The indunas add %d to a roll.", raise) end
  return die + raise >= score
end

-- D16: the points are shown, and not spent.
local function roll_for_fourth()
  local die = roll(p.fourth_dice)
  attack.fourth_ahead, attack.fourth_earned = false, die <= zulus.points
  tell("For a further attack, the Zulus roll %d against their points, which stand at %d.", die, zulus.points)
end

-- D18
local function offer_sniper()
  local lane = tactics.lane_for_sniper()
  if lane and zulus.snipers < p.snipers.most and pay(zulus, p.cost.sniper, "points_on_snipers") then
    zulus.snipers, lane.snipers = zulus.snipers + 1, lane.snipers + 1
    tell("A new sniper takes aim at %s.", lane.name)
  end
end

-- D19
local function move_patient()
  if british.patient == "in hospital" and pay(british, p.cost.patient, "points_on_patient") then
    british.patient = "carried out"
    tell("The man who cannot walk is carried from the hospital.")
  end
end

-- D20. The last man who can fight is never set to work.
local function start_redoubt(man)
  if man and not british.redoubt and british.strength > 1 and pay(british, p.cost.redoubt, "points_on_redoubt") then
    tell("A man of %s starts to heap mealie bags into a redoubt.", man.group.name)
    attack.builder_from = man.group
    leave_group(man)
    join(british.builder, man, FIT)
  end
end

local function finish_redoubt()
  local builder = british.builder
  local man = table.remove(builder.men)
  if man then join(attack.builder_from, man, man.grade) end
  if builder.down[1] then builder.down[1].group = attack.builder_from end
  british.redoubt = true
  tell("The redoubt is finished.")
end

-- D22
local function add_barricade(place)
  if not place.barricade and pay(british, p.cost.barricade, "points_on_barricades") then
    place.barricade = true
    tell("An inner barricade goes up to cover %s.", place.name)
  end
end

-- D25. Says whether he became one.
local function make_hero(man)
  if not (man and british.heroes < p.hero.most and pay(british, p.cost.hero, "points_on_heroes")) then return false end
  british.heroes = british.heroes + 1
  leave_group(man)
  join(man.group, man, HERO)
  tell("A man of %s becomes a hero.", man.group.name)
  return true
end

---- Wounds, fire and melee --------------------------------------------------------------------------------------------

local function count_dead(metric, dead)
  count("casualties_a", dead)
  count(metric, dead)
end

local function lose_patient(metric)
  british.patient = false
  count("patient_died")
  count_dead(metric, 1)
end

-- D25: a roll for a man's wound, or for its treatment.
local function roll_for(man)
  return d6() + (man.grade == HERO and p.hero.bonus or 0)
end

local SPEAR = { name = "A spear", killed = "killed_in_melee", wounds = "wounds_in_melee" }
local SNIPER = { name = "A sniper", killed = "killed_by_snipers", wounds = "wounds_by_snipers" }

-- D32
local function wound(man, cause)
  local group, die = man.group, roll_for(man)
  local light = die >= p.wound.light_on
  if light and man.grade == HERO then return end
  local whom = (group.kind == "section" or group.kind == "party") and "a man of " or ""
  leave_group(man)
  if die < p.wound.serious_on then
    count_dead(cause.killed, 1)
    tell("%s kills %s%s.", cause.name, whom, group.name)
  elseif light and man.grade == FIT then
    count(cause.wounds)
    join(group, man, HURT)
    tell("%s lightly wounds %s%s.", cause.name, whom, group.name)
  else
    count(cause.wounds)
    table.insert(group.down, man)
    tell("%s puts %s%s out of action.", cause.name, whom, group.name)
  end
end

-- D35
local function range_of_sight()
  if not attack.night then return longest_range end
  local alight = buildings[1].fire > 0 or buildings[2].fire > 0
  return math.min(longest_range, alight and p.fire.firelit_range or p.fire.night_range)
end

-- D28, D29, D34
local function fire(group, unit, volley)
  local men, always, shot = group.men, p.fire.always_hits_on, 0
  local score = hits_on[unit.distance] + (volley and 0 or p.fire.independent)
  for i = 1, #men do
    local die = d6()
    if die + skill[men[i].grade] >= score or die >= always then shot = shot + 1 end
  end
  if shot > 0 then
    if shot > unit.warriors then shot = unit.warriors end
    remove_warriors(unit, shot)
    count("zulus_shot", shot)
    tell("%s, %s shoots %d of unit %d at %d inches.", group.place.at, group.name, shot, unit.number, unit.distance)
  end
  if shot >= p.pin.hits and unit.warriors > 0 and unit.distance > 0 and not unit.pinned then
    unit.pinned = true
    count("pins")
    tell("Unit %d is pinned.", unit.number)
  end
  group.rounds = group.rounds - 1
  if group.rounds == 0 then
    count("out_of_ammunition")
    tell("That was the last round for %s.", group.name)
  end
end

-- D30: the bullet finds anyone on his feet and out of doors, in the yard or the sniper's zone.
local function sniper_hit(zone)
  local die = d6()
  if die < p.snipers.wounds_on and die < p.snipers.obscured_wounds_on then return end -- whoever it finds
  local exposed = defenders_at(yard)
  local in_redoubt = math.min(#exposed, room_in_redoubt(yard))
  for _, group in ipairs(british.everyone) do
    if not group.armed or group.place == zone and not is_indoors(group) then
      table.move(group.men, 1, #group.men, #exposed + 1, exposed)
    end
  end
  if #exposed == 0 then return end
  local number = d(#exposed)
  local obscured = attack.night or number <= in_redoubt
  if die >= (obscured and p.snipers.obscured_wounds_on or p.snipers.wounds_on) then wound(exposed[number], SNIPER) end
end

local function snipe()
  for _, zone in ipairs(zones) do
    for _ = 1, zone.snipers do
      if d6() >= p.snipers.hits_on then sniper_hit(zone) end
    end
  end
end

-- D22, D31: the outer walls face outwards, so only a bought barricade helps against Zulus who are inside.
local function cover_against(unit)
  if not unit.inside then return p.melee.barricade end
  return unit.place.barricade and p.melee.inner_barricade or 0
end

-- D31, D35: one man against one warrior. Above 0 the warrior is hit, and below 0 the man.
local function fight(man, cover)
  local defender = d6() + skill[man.grade] + cover - man.group.fatigue
  return defender - (d6() - attack.zulu_fatigue)
end

-- D31: so many warriors each fight a defender picked by chance.
local function zulus_fight(unit, warriors)
  local place, fallen = unit.place, 0
  local line, cover, room = defenders_at(place), cover_against(unit), room_in_redoubt(place)
  tell("%s, unit %d attacks with %d of its warriors.", place.at, unit.number, warriors)
  for _ = 1, warriors do
    local number = d(#line)
    local margin = fight(line[number], number <= room and p.redoubt.bonus or cover)
    if margin > 0 then
      fallen = fallen + 1
    elseif margin < 0 then
      wound(line[number], SPEAR)
      line = defenders_at(place)
      if #line == 0 then break end
    end
  end
  remove_warriors(unit, fallen)
  tell("Unit %d loses %d in the fight.", unit.number, fallen)
end

-- D31: each man of the group fights once, as far as the unit has warriors to face them.
local function british_fight(group, unit)
  local cover, room, fallen, beaten = cover_against(unit), room_in_redoubt(group.place), 0, {}
  for _, other in ipairs(groups) do
    if room <= 0 or other == group then break end
    if other.place == yard then room = room - #other.men end
  end
  for number = 1, math.min(#group.men, unit.warriors) do
    local man = group.men[number]
    local margin = fight(man, number <= room and p.redoubt.bonus or cover)
    if margin > 0 then fallen = fallen + 1 elseif margin < 0 then beaten[#beaten + 1] = man end
  end
  remove_warriors(unit, fallen)
  tell("%s, %s fights unit %d, which loses %d.", group.place.at, group.name, unit.number, fallen)
  for i = 1, #beaten do wound(beaten[i], SPEAR) end
end

-- D36
local function feed_fire(building, levels)
  building.fire = building.fire + levels
  if building.fire < p.blaze.gutted_at then return end
  local party, dead = building.party, 0
  if is_indoors(party) then
    dead, party.down = #party.down, {}
    count_dead("killed_by_fire", dead)
    place_group(party, yard)
  end
  if building == hospital and british.patient == "in hospital" then
    dead = dead + 1
    lose_patient("killed_by_fire")
  end
  building.gutted = true
  count("buildings_burnt")
  tell("Fire guts %s, with %d dead inside.", building.zone.name, dead)
end

local function check_for_fire(building)
  if building.fire > 0 then
    if not building.gutted and d6() >= p.blaze.grows_on then feed_fire(building, 1) end
  elseif unit_in_contact(building.zone) and d6() >= p.blaze.starts_on then
    tell("The thatch of %s catches fire.", building.zone.name)
    feed_fire(building, 1)
  end
end

-- D37
local function treat_wounded()
  local waiting = british.station
  british.station = {}
  for _, man in ipairs(waiting) do
    local die = roll_for(man)
    count("treated")
    if die < p.treatment.survives_on then
      count_dead("died_in_surgery", 1)
      tell("A man dies under Reynolds's care.")
    elseif die >= p.treatment.recovers_on then
      count("patched_up")
      join(man.group, man, man.grade == HERO and HERO or HURT)
      tell("Reynolds sends a man back to duty.")
    else
      table.insert(british.station, man)
    end
  end
end

---- A chit is drawn ---------------------------------------------------------------------------------------------------

-- D28: up the lane, along the wall, or over it if it is empty. Says whether the unit moved.
local function move_unit(unit)
  if unit.distance > 0 then
    unit.distance = unit.distance > p.zulu_move and unit.distance - p.zulu_move or 0
    if unit.distance < attack.nearest then attack.nearest = unit.distance end
  elseif unit.place.defenders == 0 then
    if not unit.inside then count("breaches") end
    unit.inside = true
    place_unit(unit, yard.defenders > 0 and yard or tactics.zone_to_storm())
    tell("Unit %d is inside the post, and makes for %s.", unit.number, unit.place.name)
  else
    local lane = not unit.inside and tactics.next_lane(unit)
    if not lane then return false end
    unit.lane, unit.has_shifted, lane.used = lane, true, true
    place_unit(unit, lane)
    tell("Unit %d slips along to %s.", unit.number, lane.name)
  end
  return true
end

-- D7, D28, D31, D35
local function zulu_turn(unit, extra)
  local score = unit.pinned and p.pin.recover_on or p.acts_on + attack.zulu_fatigue
  if not zulu_roll(score, tactics.points_for_unit(unit), "points_on_activation") then return end
  if unit.pinned then
    unit.pinned = false
    tell("Unit %d shakes off its pin.", unit.number)
    return
  end
  local moved = move_unit(unit)
  if unit.distance > 0 or unit.place.defenders == 0 or moved and p.activation_actions == "one" then return end
  local warriors = math.min(unit.warriors, extra and p.melee.frontage or unit.lane.frontage)
  if not extra then unit.lane.frontage = unit.lane.frontage - warriors end
  if warriors > 0 then zulus_fight(unit, warriors) end
end

-- D18, D38
local function offer_zulu_turn(unit)
  if tactics.wants_zulu_turn(unit) and unit.extra_turn ~= attack.turn and british.strength > 0
      and pay(zulus, p.cost.zulu_turn, "points_on_zulu_turns") then
    unit.extra_turn = attack.turn
    tell("Unit %d is given an extra turn.", unit.number)
    zulu_turn(unit, true)
  end
end

-- D23: until the alarm, a section moves only if it is paid for.
local function must_wait(group)
  return group.kind == "section" and attack.nearest > p.alarm_range
end

-- Says whether the group moved.
local function move_group(group, may_pay)
  local place = tactics.next_place(group)
  if place == group.place then return false end
  if must_wait(group) and not (may_pay and tactics.wants_early_move()
      and pay(british, p.cost.early_move, "points_on_early_moves")) then return false end
  tell("From %s, %s runs to %s.", group.place.name, group.name, place.name)
  place_group(group, place)
  return true
end

-- D7, D24, D29. With one action, a group that stays fires if it will, and otherwise fights.
local function british_turn(group, extra)
  local one_action = p.activation_actions == "one"
  local moved = move_group(group, p.spend_timing == "any_time")
  if moved and one_action then return end
  local target = group.rounds > 0 and attack.nearest <= attack.sight and tactics.target(group)
  if target then
    fire(group, target, group.kind == "section" and not moved and not extra)
    if one_action then return end
  end
  local enemy = attack.nearest == 0 and unit_in_contact(group.place)
  if enemy then british_fight(group, enemy) end
end

-- D24, D38
local function offer_british_turn()
  local group = british.points >= p.cost.british_turn and tactics.group_for_extra_turn()
  if group and pay(british, p.cost.british_turn, "points_on_british_turns") then
    group.extra_turn = attack.turn
    tell("An extra turn is given to %s.", group.name)
    british_turn(group, true)
  end
end

local SNIPERS, INDUNA = {}, {} -- their chits

-- D6, D8. Any other chit is a British group, which has men, or a Zulu unit, which has warriors.
local function activate(chit)
  local any_time = p.spend_timing == "any_time"
  if chit.men then
    if #chit.men == 0 then return end
    if not any_time and chit.kind == "officer" then
      for _, group in ipairs(groups) do
        if must_wait(group) and #group.men > 0 then move_group(group, true) end
      end
    end
    british_turn(chit, false)
    offer_british_turn()
  elseif chit == SNIPERS then
    if any_time then offer_sniper() end
    snipe()
  elseif chit == INDUNA then
    offer_sniper()
    for _, unit in ipairs(units) do offer_zulu_turn(unit) end
  elseif chit.warriors > 0 then
    zulu_turn(chit, false)
    if any_time then offer_zulu_turn(chit) end
  end
end

---- The sequence of play ----------------------------------------------------------------------------------------------

-- D15, D26
local function map_attack(first)
  local confined = first
  if first and tactics.wants_free_first_attack() and pay(zulus, p.cost.first_attack, "points_on_first_attack") then
    confined = false
    tell("The Zulus pay to come on where they choose.")
  end
  for _, place in ipairs(places) do place.units, place.warriors, place.snipers = {}, 0, 0 end
  local lane_of = tactics.map(first, confined)
  units = {}
  for number = 1, p.zulu_units do
    local lane = lane_of(number)
    units[number] = { number = number, warriors = p.unit_size, distance = p.lane_length, lane = lane, pinned = false }
    place_unit(units[number], lane)
    lane.used = true
  end
  for number = 1, zulus.snipers do
    local lane = lane_of(number)
    lane.snipers = lane.snipers + 1
  end
end

-- D1, D2, D21, D34, D35
local function begin_attack(number)
  local row, next_row = p.assaults[number], p.assaults[number + 1]
  attack = { needs_roll = row.needs_roll, night = row.night, zulu_fatigue = row.zulus_tired and p.fatigue.penalty or 0,
             zulu_spending = tactics.zulu_spending(number),
             first = number == 1, last = not next_row, fourth_ahead = next_row and next_row.needs_roll,
             turn = 0, lost = 0, checks_passed = 0, nearest = p.lane_length } -- the nearest that any unit has come
  heading("Attack %d%s", number, row.night and ", by night" or "")
  count("attacks")
  count("fourth_attacks", row.needs_roll)
  give_points()
  map_attack(attack.first)
  tactics.prepare_defences()
  tactics.deploy(false)
  for _, group in ipairs(groups) do
    local tired = row.british_fatigue == "all" or row.british_fatigue == "check" and d6() < p.fatigue.fresh_on
    group.fatigue, group.extra_turn = tired and p.fatigue.penalty or 0, 0
    group.rounds = row.counts_ammunition and roll(row.ammunition) or math.maxinteger
  end
  if tactics.wants_redeployment() and pay(british, p.cost.redeploy, "points_on_redeploying") then
    tell("The garrison deploys again, with the Zulus in view.")
    tactics.deploy(true)
  end
  for _, place in ipairs(places) do
    tell("%s: British %d, Zulus %d, snipers %d.", place.at, place.defenders, place.warriors, place.snipers)
  end
end

-- D6. The indunas' chits matter only if spending waits for them (D8).
local function fill_bag()
  local bag = table.move(units, 1, #units, #groups + 1, { table.unpack(groups) })
  bag[#bag + 1] = SNIPERS
  for _ = 1, p.spend_timing == "own_chit" and zulus.indunas or 0 do bag[#bag + 1] = INDUNA end
  return bag
end

-- D33
local function resolve_holds()
  while attack.lost >= (attack.checks_passed + 1) * p.resolve.every do
    local score = p.resolve.holds_on + attack.checks_passed * p.resolve.step
    local holds = zulu_roll(score, tactics.points_for_resolve(), "points_on_resolve")
    tell("With %d lost, Zulu resolve needs %d+ and %s.", attack.lost, score, holds and "holds" or "fails")
    if not holds then return false end
    attack.checks_passed = attack.checks_passed + 1
  end
  return true
end

-- D6, D9, D17, D31, D35, D39. Says whether the attack goes on.
local function play_turn(bag)
  attack.turn, attack.sight = attack.turn + 1, range_of_sight()
  attack.close_range = math.min(attack.sight, p.ranges[1].up_to)
  heading("Turn %d", attack.turn)
  for i = 1, #zones do zones[i].frontage = p.melee.frontage end
  shuffle(bag)
  for i = 1, #bag do
    if british.strength > 0 then activate(bag[i]) end
  end
  end_turn()
  if british.strength == 0 then return false end
  for _, building in ipairs(buildings) do check_for_fire(building) end
  local goes_on = warriors_left() > 0 and resolve_holds()
  if p.fourth_roll == "after_turn_3" and attack.fourth_ahead and attack.turn == p.fourth_turn then roll_for_fourth() end
  return goes_on
end

-- D11, D17, D20, D26, D36, D37
local function lull()
  heading("The Zulus draw off, having lost %d", attack.lost)
  if attack.builder_from then finish_redoubt() end
  for _, group in ipairs(british.everyone) do
    while #group.down > 0 do table.insert(british.station, table.remove(group.down)) end
  end
  if #british.surgeon.men > 0 and p.surgery == "everyone" then treat_wounded() end
  for _, building in ipairs(buildings) do
    if building.fire > 0 and not building.gutted then feed_fire(building, p.blaze.between_attacks) end
  end
  for _ = 1, zulus.indunas do
    if d6() <= p.induna_lost_on then
      zulus.indunas = zulus.indunas - 1
      tell("An induna has fallen.")
    end
  end
  if attack.fourth_ahead then roll_for_fourth() end
end

-- D16
local function attack_comes(number)
  local row = p.assaults[number]
  return row and (not row.needs_roll or attack.fourth_earned)
end

local function zulus_to_face(number, beaten_off)
  if beaten_off and not attack_comes(number + 1) then return 0 end
  return (#p.assaults - number) * p.zulu_units * p.unit_size + (beaten_off and 0 or warriors_left())
end

local function walking_wounded(among)
  local hurt = 0
  for _, group in ipairs(among) do
    for _, man in ipairs(group.men) do
      if man.grade == HURT then hurt = hurt + 1 end
    end
  end
  return hurt
end

-- D10, D39
local function play_attacks()
  for number = 1, #p.assaults do
    if not attack_comes(number) then break end
    begin_attack(number)
    local bag, goes_on = fill_bag(), true
    while goes_on and attack.turn < p.max_turns do goes_on = play_turn(bag) end
    count("casualties_b", attack.lost)
    count("capped_attacks", goes_on)
    local beaten_off = not goes_on and british.strength > 0
    if beaten_off then lull() end
    end_stage(british.strength, zulus_to_face(number, beaten_off), walking_wounded(groups),
      british.points, zulus.points, zulus.indunas)
    if not beaten_off then return goes_on and "unfinished" or "win_b" end
  end
  return "win_a"
end

-- D39: nobody outlives the fall of the post.
local function count_survivors(post_fell)
  local standing, lying = 0, #british.station
  for _, group in ipairs(british.everyone) do
    standing, lying = standing + #group.men, lying + #group.down
  end
  if post_fell then
    tell("No armed defender is on his feet, and the post falls.")
    count_dead("killed_helpless", standing + lying)
    if british.patient then lose_patient("killed_helpless") end
  else
    record("defenders_left", british.strength)
    record("walking_wounded", walking_wounded(british.everyone))
    record("wounded", lying)
  end
end

function play()
  local outcome = play_attacks()
  count_survivors(outcome == "win_b")
  return outcome
end

---- British tactics. Of equal choices, the first is taken, in the order of `places`, `groups` or `units` --------------

-- The first man of this grade in the section or party that has most of them.
local function enlisted_man(grade)
  local chosen, most = nil, 0
  for _, group in ipairs(groups) do
    local first, found = nil, 0
    for _, man in ipairs(group.men) do
      if man.grade == grade then first, found = first or man, found + 1 end
    end
    if found > most and (group.kind == "section" or group.kind == "party") then chosen, most = first, found end
  end
  return chosen
end

-- A wounded man gains most by being a hero, and a redoubt begun in the last attack could never be used.
function tactics.prepare_defences()
  local engineer = p.british_spending == "engineer"
  if engineer then add_barricade(yard) end
  if engineer or p.british_spending == "heroes" then
    while british.heroes < p.hero.most and make_hero(enlisted_man(HURT) or enlisted_man(FIT)) do end
  end
  if engineer and not british.redoubt and not attack.last then start_redoubt(enlisted_man(FIT)) end
  if engineer and hospital.fire > 0 then move_patient() end
end

local function holds_yard_only()
  if p.british_movement ~= "match_threat" then return p.british_movement == "inner_yard" end
  return yard.barricade and british.strength * 100 < p.fall_back_percent * british.first_strength
end

-- Warriors to each defender. The half lets empty places be compared.
local function pressure(warriors, place)
  return warriors / (place.defenders + 0.5)
end

local function warriors_expected(zone)
  return attack.first and p.stack_the_back and zone.number > BACK and 0 or 1
end

-- The parties take their buildings. Then the other groups, from the last section to Chard, each take the zone
-- that would be hardest pressed.
function tactics.deploy(zulus_in_view)
  for _, group in ipairs(groups) do place_group(group, yard) end
  if holds_yard_only() then return end
  for _, building in ipairs(buildings) do place_group(building.party, building.zone) end
  local warriors = {}
  for i, zone in ipairs(zones) do warriors[i] = zulus_in_view and zone.warriors or warriors_expected(zone) end
  for i = #groups, #buildings + 1, -1 do
    local post, worst = nil, -1
    for number = 1, #zones do
      local pressed = pressure(warriors[number], zones[number])
      if pressed > worst then post, worst = zones[number], pressed end
    end
    place_group(groups[i], post)
  end
end

-- Worth its price if some zone faces Zulus with nobody in it, or is manned against nobody.
function tactics.wants_redeployment()
  if p.british_spending ~= "mobile" or holds_yard_only() then return false end
  for _, zone in ipairs(zones) do
    if (zone.defenders > 0) ~= (zone.warriors > 0) then return true end
  end
  return false
end

function tactics.wants_early_move()
  return p.british_spending == "mobile"
end

-- The empty zone with most Zulus coming at it, if there is one.
local function worst_gap()
  local gap, most = nil, 0
  for i = 1, #zones do
    local zone = zones[i]
    if zone.defenders == 0 and zone.warriors > most then gap, most = zone, zone.warriors end
  end
  return gap
end

-- A group that faces Zulus leaves only to fill a gap, and only if others stay. One that faces none goes to a gap or
-- else to the place that is hardest pressed. A party indoors stays while it faces Zulus, or none has reached a wall.
function tactics.next_place(group)
  local here = group.place
  if holds_yard_only() then return yard end
  if p.british_movement == "static" then return here end
  if here.warriors > 0 then
    return here.defenders > #group.men and not is_indoors(group) and worst_gap() or here
  end
  if is_indoors(group) and attack.nearest > 0 then return here end
  local best, worst = worst_gap(), 0
  if best then return best end
  for _, place in ipairs(places) do
    local pressed = pressure(place.warriors, place)
    if pressed > worst then best, worst = place, pressed end
  end
  return best or here
end

-- The nearer is the better, but a choosy player prefers the unpinned one of two that are as near, or in the same band.
local function is_better_target(unit, other)
  if unit.pinned ~= other.pinned and p.british_fire ~= "always" then
    local in_one_band = p.british_fire == "unpinned_in_band" and band_edge[unit.distance] == band_edge[other.distance]
    if in_one_band or unit.distance == other.distance then return other.pinned end
  end
  return unit.distance < other.distance
end

-- The best unit within reach at the group's place, if any. A choosy player keeps his last rounds for close range.
function tactics.target(group)
  local sparing = p.british_fire ~= "always" and group.rounds <= p.short_ammunition
  local here, reach, best = group.place.units, sparing and attack.close_range or attack.sight, nil
  for i = 1, #here do
    local unit = here[i]
    if unit.distance <= reach and (not best or is_better_target(unit, best)) then best = unit end
  end
  return best
end

-- The largest group with rounds to fire and a target at close range, if it is over half a section strong.
function tactics.group_for_extra_turn()
  if p.british_spending == "none" or attack.nearest > attack.close_range then return nil end
  local best, most = nil, p.section_size // 2
  for i = 1, #groups do
    local group = groups[i]
    if #group.men > most and group.rounds > 0 and group.extra_turn ~= attack.turn then
      local target = tactics.target(group)
      if target and target.distance <= attack.close_range then best, most = group, #group.men end
    end
  end
  return best
end

---- Zulu tactics ------------------------------------------------------------------------------------------------------

function tactics.wants_free_first_attack()
  return p.pay_for_first_attack and p.zulu_mapping ~= "back"
end

-- Gives the lane for each number of unit or sniper. They are dealt round the chosen lanes, from one picked by chance.
function tactics.map(first, confined)
  local from, to = 1, (confined or p.zulu_mapping == "back") and BACK or #zones
  if p.zulu_mapping == "one_lane" then
    if first and not confined then from = BACK + 1 end -- having paid to go round, they do
    from = math.random(from, to)
    to = from
  end
  local lanes = to - from + 1
  local start = d(lanes)
  return function(number) return zones[from + (start + number) % lanes] end
end

-- The lane to which a unit at a manned wall slips along, if any. It turns aside for an empty wall only once, since the
-- defenders could lead it to and fro for ever; but one that is crowded out of the fight may always move.
function tactics.next_lane(unit)
  if p.zulu_movement == "straight" then return nil end
  local lane = unit.lane
  local left, right, crowded_out = zones[(lane.number - 2) % 6 + 1], zones[lane.number % 6 + 1], lane.frontage == 0
  if crowded_out or not unit.has_shifted then
    if left.defenders == 0 and (right.defenders > 0 or left.number < right.number) then return left end
    if right.defenders == 0 then return right end
  end
  local emptier = left.warriors <= right.warriors and left or right
  return crowded_out and emptier.warriors + unit.warriors <= lane.warriors and emptier
end

-- The zone to take from behind: one without an inner barricade if there is any, and of those the weakest.
function tactics.zone_to_storm()
  local best
  for _, zone in ipairs(zones) do
    if zone.defenders > 0 and (not best or best.barricade and not zone.barricade
        or best.barricade == zone.barricade and zone.defenders < best.defenders) then best = zone end
  end
  return best
end

-- The indunas are likeliest to win by putting all their points behind one attack.
function tactics.zulu_spending(attack_number)
  return attack_number < p.spend_from_attack and "hoard" or p.zulu_spending
end

function tactics.points_for_unit(unit)
  return attack.zulu_spending == "spend_at_once" and unit.distance <= p.zulu_move and zulus.points or 0
end

function tactics.points_for_resolve()
  if attack.zulu_spending ~= "hold_resolve" then return 0 end
  return math.max(0, zulus.points - (attack.fourth_ahead and p.keep_for_fourth or 0))
end

-- Just enough to pass, or nothing.
function tactics.raise_after_roll(shortfall, affordable)
  return shortfall > 0 and shortfall <= affordable and shortfall or 0
end

-- As near to declare_down_to as the points go, unless even a 6 would then fail.
function tactics.raise_before_roll(score, affordable)
  return score - affordable <= 6 and math.max(0, math.min(score - p.declare_down_to, affordable)) or 0
end

function tactics.wants_zulu_turn(unit)
  return attack.zulu_spending == "spend_at_once" and unit.distance == 0 and unit.warriors >= p.melee.frontage
end

-- Of the lanes that a unit has used in any attack, the one with most defenders.
function tactics.lane_for_sniper()
  if attack.zulu_spending ~= "spend_at_once" then return nil end
  local best
  for _, zone in ipairs(zones) do
    if zone.used and (not best or zone.defenders > best.defenders) then best = zone end
  end
  return best
end
