-- Wally Simon's colonial skirmish, from PW Review, March 1985. The game is his; this wording and the tactics are ours.
-- The S numbers are the rules on its page of the manual, and `muster describe simon-1985` explains each p.something.
-- To try a house rule, change a copy of this file, and measure what it does:
--   muster new simon-1985 --lua > mine.lua
--   muster compare simon-1985 mine.lua

local tactics = {}     -- what the players decide, at the foot of the file
local p                -- the parameters
local british, natives -- the two sides
local playing          -- the side whose card it is
local turn = 0
local bouts = {}       -- each charge, and then the melee that comes of it, in the order of charging
local min, max, ceil, sqrt, FAR = math.min, math.max, math.ceil, math.sqrt, math.huge

-- A new list, so that a loop over the old one is not upset.
local function without(list, unwanted)
  local rest = {}
  for i = 1, #list do
    if list[i] ~= unwanted then rest[#rest + 1] = list[i] end
  end
  return rest
end

---- Dice ----

local function percent(chance) return d(100) <= chance end
local function test(points) return percent(p.test_factor * points) end

-- Above 0 if the first man wins, and below 0 if the second does.
local function contest(first, second)
  return first * roll(p.contest_dice) - second * roll(p.contest_dice)
end

---- The table ----

-- A place is anything with an x and a y, in whole eighths of an inch from the north-west corner.
local INCH = 8
local whole_table
local areas, open_areas, cover = {}, {}, {}

-- The square of a distance, which serves to say what is nearer.
local function square(a, b)
  local across, down = a.x - b.x, a.y - b.y
  return across * across + down * down
end

local function within(a, b, eighths)
  local across, down = a.x - b.x, a.y - b.y
  return across * across + down * down <= eighths * eighths
end

-- A distance is in eighths and a range in inches. Both are rounded up.
local function distance(a, b) return ceil(sqrt(square(a, b))) end
local function range(a, b) return ceil(sqrt(square(a, b)) / INCH) end

local function drop_fraction(number) return number < 0 and ceil(number) or math.floor(number) end

-- The place so far along a line. A negative distance leads away.
local function along(from, to, eighths)
  local length = max(distance(from, to), 1)
  return { x = from.x + drop_fraction((to.x - from.x) * eighths / length),
           y = from.y + drop_fraction((to.y - from.y) * eighths / length) }
end

local function towards(from, to, eighths)
  return within(from, to, eighths) and to or along(from, to, eighths)
end

local function nearest_in(box, place)
  local x, y = place.x, place.y
  if x < box.west then x = box.west elseif x > box.east then x = box.east end
  if y < box.north then y = box.north elseif y > box.south then y = box.south end
  return { x = x, y = y }
end

-- There is none for a place off the table.
local function area_at(place)
  local x, y = place.x, place.y
  for i = 1, #areas do
    local area = areas[i]
    if y <= area.south and x <= area.east and x >= area.west and y >= area.north then return area end
  end
end

local function in_cover(place)
  for i = 1, #cover do
    if within(place, cover[i], cover[i].radius) then return true end
  end
  return false
end

-- The nearest of these men to a place. Of equals, here and everywhere, the first is taken.
local function nearest(men, place)
  local best, least = nil, FAR
  for i = 1, #men do
    local far = square(men[i], place)
    if far < least then best, least = men[i], far end
  end
  return best
end

-- S33. A border belongs to the area east or south of it.
local function lay_out_table()
  local width, depth, across, down = p.table.width * INCH, p.table.depth * INCH, p.areas.across, p.areas.down
  whole_table = { west = 0, east = width, north = 0, south = depth }
  for row = 1, down do
    for column = 1, across do
      table.insert(areas, {
        number = #areas + 1, soldiers = 0, reached = false, open = true,
        west = width * (column - 1) // across, east = column == across and width or width * column // across - 1,
        north = depth * (row - 1) // down, south = row == down and depth or depth * row // down - 1,
      })
    end
  end
  open_areas = areas
  for i, patch in ipairs(p.cover) do
    cover[i] = { x = patch.x * INCH, y = patch.y * INCH, radius = patch.radius * INCH }
  end
end

-- S11. A soldier enters an area (1) or leaves it (-1).
local function change_soldiers(area, by)
  if not area.reached and area.number <= 9 then record("area_" .. area.number .. "_closed", max(turn, 1)) end
  area.soldiers, area.reached = area.soldiers + by, true
  local open = area.soldiers == 0 and p.area_denial == "while_occupied"
  if open == area.open then return end
  area.open, open_areas = open, {}
  for i = 1, #areas do
    if areas[i].open then open_areas[#open_areas + 1] = areas[i] end
  end
end

local function put(man, place)
  man.x, man.y, man.covered = place.x, place.y, in_cover(place)
  if man.side == natives then return end
  if man.area then change_soldiers(man.area, -1) end
  man.area = area_at(man)
  change_soldiers(man.area, 1)
end

-- S8 and S35. A move that would end within an inch of an enemy is drawn back, half an inch at a time.
local function move(man, goal)
  local to = towards(man, goal, p.move * INCH)
  local enemies = man.side.enemy.men
  while #enemies > 0 and within(nearest(enemies, to), to, INCH) and square(to, man) > 0 do
    to = towards(to, man, INCH // 2)
  end
  put(man, to)
  tell("%s moves to (%d, %d)%s.", man.name, man.x // INCH, man.y // INCH, man.covered and ", in cover" or "")
end

---- Men and cards ----

local ATTRIBUTES = { "strength", "agility", "strike", "defend" }

local function is_free(man) return not man.charging and man.fights == 0 and man.down == 0 end

-- S2 and S4.
local function unnamed_man(side, number)
  local function points() return math.random(p.attributes.lowest, p.attributes.highest) end
  local weaponry = side == british and p.british_weaponry
  return { name = (side == british and "Private " or "Warrior ") .. number,
           strength = points(), agility = points(), strike = weaponry or points(), defend = weaponry or points() }
end

local function bring_on(man, place)
  table.insert(man.side.men, man)
  put(man, place)
end

-- S1 and S3. Named men come first.
local function enlist(side, rounds)
  local named = {}
  for _, row in ipairs(p.men) do
    if row.side == side.key then table.insert(named, row) end
  end
  for number = 1, p[side.key] do
    local card = named[number] or unnamed_man(side, number)
    local man = {
      name = card.name, number = number, side = side, rounds = rounds,
      strength = card.strength, agility = card.agility, strike = card.strike, defend = card.defend,
      charging = false, -- or his bout, while he is halted just short of his man
      fights = 0,       -- enemies in melee with him
      quiet = 0,        -- rounds of melee since he last gave or took a wound there
      down = 0,         -- cards of his side that must end before he is up
      spent = 0,        -- increments of this card that went on meeting a charge
    }
    if card.placed then bring_on(man, { x = card.x * INCH, y = card.y * INCH }) else table.insert(side.waiting, man) end
  end
end

-- S6 and S7.
local function fill_hand(side)
  while #side.hand < p.hand do
    if #side.pile == 0 then side.pile, side.discards = shuffle(side.discards), {} end
    table.insert(side.hand, table.remove(side.pile))
  end
end

-- `men` are those in action, in the order in which they came on. `tag` ends the names of the side's metrics.
local function new_side(key, name, tag, strike_factor)
  local side = { key = key, name = name, tag = tag, strike_factor = strike_factor, tactics = p.tactics[key],
                 men = {}, waiting = {}, hand = {}, pile = {}, discards = {} }
  for _, card in ipairs(p.cards) do
    for _ = 1, card.count do table.insert(side.discards, card.increments) end
  end
  return side
end

---- Arrivals ----

-- A point taken at random from a ring round the spot is as likely to lie in one direction as in another.
local function any_direction_from(spot)
  while true do
    local point = { x = spot.x + math.random(-63, 63), y = spot.y + math.random(-63, 63) }
    if within(spot, point, 63) and not within(spot, point, 31) then return point end
  end
end

-- S12 and S13.
local function landing_place(spot)
  if percent(p.on_the_spot) then return spot end
  for _ = 1, p.scatter_tries do
    local place = along(spot, any_direction_from(spot), roll(p.scatter) * INCH)
    local area = area_at(place)
    if area and area.open then return place end
  end
  return spot
end

local function longest_move()
  local best = 0
  for _, card in ipairs(p.cards) do
    if card.count > 0 then best = max(best, card.increments) end
  end
  return best * p.move
end

local function can_arrive() return #natives.waiting > 0 and #open_areas > 0 end

-- S10.
local function arrive()
  if not can_arrive() then return end
  local spot, close = tactics.arrival_spot(), longest_move()
  tell("Men are called to (%d, %d).", spot.x // INCH, spot.y // INCH)
  for _ = 1, min(roll(p.arrivals), #natives.waiting) do
    local man = table.remove(natives.waiting, 1)
    bring_on(man, landing_place(spot))
    local inches = range(man, nearest(british.men, man))
    count("close_arrivals", inches <= close)
    tell('%s appears at (%d, %d), %d" from the patrol.', man.name, man.x // INCH, man.y // INCH, inches)
  end
end

---- Fire and wounds ----

local function end_bout(bout)
  local attacker, defender = bout.attacker, bout.defender
  if bout.stage == "melee" then attacker.fights, defender.fights = attacker.fights - 1, defender.fights - 1 end
  bout.stage, attacker.charging = "over", false
  bouts = without(bouts, bout)
end

-- Ends every charge that he makes or faces, and every melee that he is in.
local function break_off(man)
  for _, bout in ipairs(bouts) do
    if bout.attacker == man or bout.defender == man then end_bout(bout) end
  end
end

-- `cause` is the metric that counts him.
local function put_out(man, cause)
  count("casualties" .. man.side.tag)
  count(cause .. man.side.tag)
  count("charges_stopped", man.charging ~= false)
  tell("%s is out of action.", man.name)
  man.out = true
  break_off(man)
  man.side.men = without(man.side.men, man)
  if man.area then change_soldiers(man.area, -1) end
end

local function knock_down(man)
  tell("%s is knocked down.", man.name)
  man.down = man.side == playing and 2 or 1 -- the card in play is not his next
  if man.charging then
    count("charges_stopped")
    end_bout(man.charging)
  end
end

-- S31.
local function stays_up(man, cause)
  if man.out then return false end
  if test(man.strength) then return true end
  if p.fall_effect == "out" then put_out(man, cause) else knock_down(man) end
  return false
end

local function wound_location()
  local shares = p.wound_location
  local throw = d(shares.strength + shares.agility + shares.strike + shares.defend)
  for _, attribute in ipairs(ATTRIBUTES) do
    throw = throw - shares[attribute]
    if throw <= 0 then return attribute end
  end
end

-- S18 and S19.
local function wound(man, cause)
  local attribute = wound_location()
  local lost = min(roll(p.wound_dice), man[attribute])
  man[attribute] = man[attribute] - lost
  count(attribute .. "_lost" .. man.side.tag, lost)
  tell("%s is hit: %s -%d, leaving %d.", man.name, attribute, lost, man[attribute])
  if man.strength == 0 then put_out(man, cause) end
end

-- S15 to S17.
local function hit_chance(man, target, inches, rounds)
  local hit = p.hit
  local chance = hit.per_round * rounds + man.side.strike_factor * man.strike - hit.per_inch * inches
  if target.covered then
    if chance > 100 and p.cover_order == "cap_then_halve" then chance = 100 end
    chance = chance * hit.in_cover // 100
  end
  if chance < 0 then return 0 elseif chance > 100 then return 100 else return chance end
end

-- S14. Returns whether it hits.
local function volley(man, target, rounds)
  local inches, tag = range(man, target), man.side.tag
  local chance = hit_chance(man, target, inches, rounds)
  tell('%s fires at %s: range %d", rounds %d, chance %d%%.', man.name, target.name, inches, rounds, chance)
  man.rounds = man.rounds - rounds
  count("volleys" .. tag)
  count("rounds_spent" .. tag, rounds)
  if man.rounds == 0 then count("out_of_rounds" .. tag) end
  local hit = percent(chance)
  if hit then count("hits" .. tag) end
  return hit
end

local function fire(man, target, rounds)
  if not volley(man, target, rounds) then return end
  wound(target, "out_by_fire")
  if p.fall_check == "every_wound" then stays_up(target, "out_by_fire") end -- S30
end

---- Charge and melee ----

-- S20.
local function charge(man, target)
  put(man, towards(target, man, p.charge_gap * INCH))
  man.charging = { attacker = man, defender = target, stage = "charge" }
  table.insert(bouts, man.charging)
  count("charges")
  tell("%s charges %s.", man.name, target.name)
end

local function must_be_met(bout) return bout.stage == "charge" and bout.defender.side == playing end

-- S21 and S38. A man fires at each of his chargers, while he has rounds and increments.
local function closing_fire(increments)
  local charged = {}
  for _, bout in ipairs(bouts) do
    local man, charger = bout.defender, bout.attacker
    if must_be_met(bout) and is_free(man) and man.rounds > 0 and man.spent < increments then
      if p.closing_fire == "volley" then
        man.spent = man.spent + 1
        bout.hit = volley(man, charger, tactics.rounds(man, charger, range(man, charger), man.covered))
      else
        tell("%s fires as %s comes in.", man.name, charger.name)
        bout.hit = test(man.strike)
      end
      if bout.hit then wound(charger, "out_closing") end
    end
    if must_be_met(bout) then table.insert(charged, man) end
  end
  for _, man in ipairs(charged) do man.spent = max(man.spent, 1) end -- fire or not, he stands to meet it
end

local function close(bout)
  local attacker, defender = bout.attacker, bout.defender
  bout.stage, attacker.charging = "melee", false
  attacker.fights, defender.fights = attacker.fights + 1, defender.fights + 1
  tell("%s closes with %s.", attacker.name, defender.name)
end

-- S20 and S22.
local function charge_home()
  for _, bout in ipairs(bouts) do
    if must_be_met(bout) then
      local must_test = p.charge_test == "always" or bout.hit
      if not must_test or stays_up(bout.attacker, "out_closing") then close(bout) end
    end
  end
end

-- S32 and S39. From the very same spot, the British jump north and their opponents south.
local function jump_back(man, from)
  if square(man, from) == 0 then from = { x = man.x, y = man.y + (man.side == british and INCH or -INCH) } end
  break_off(man)
  put(man, nearest_in(whole_table, along(man, from, -p.jump * INCH)))
  tell("%s gets clear.", man.name)
end

local function land_blow(man, enemy, metric)
  count(metric)
  man.quiet, enemy.quiet = 0, 0
  wound(enemy, "out_in_melee")
end

-- S26 and S27.
local function strike_against_rush(striker, rusher)
  if test(striker.strike) then
    land_blow(striker, rusher, "strike_rush_wounds")
    if not stays_up(rusher, "out_in_melee") then return end
  elseif p.missed_strike == "round_ends" then
    return
  end
  if test(rusher.strength) then
    land_blow(rusher, striker, "strike_rush_ripostes")
    stays_up(striker, "out_in_melee")
  end
end

-- S23. In a pairing, the choice of the lower rank is named first.
local STRIKE = { name = "strike", uses = "strike", rank = 1 }
local RUSH = { name = "rush", uses = "strength", rank = 2 }
local JUMP = { name = "jump", uses = "agility", rank = 3 }
local DEFEND = { name = "defend", uses = "defend", rank = 4 }

-- S24 to S29.
local function fight(first, his, second, other)
  if his.rank > other.rank then return fight(second, other, first, his) end
  local pairing = his.name .. "_" .. other.name
  count(pairing)
  tell("%s chooses to %s, and %s to %s.", first.name, his.name, second.name, other.name)
  first.quiet, second.quiet = first.quiet + 1, second.quiet + 1

  if pairing == "strike_rush" then
    strike_against_rush(first, second)
  elseif his == JUMP then
    local parting = { x = first.x, y = first.y }
    jump_back(first, second)
    if other == JUMP then jump_back(second, parting) end
  elseif his ~= DEFEND then
    local lead = contest(first[his.uses], second[other.uses])
    if lead == 0 or lead < 0 and pairing == "strike_defend" then return end
    if lead < 0 and other == JUMP then
      count(pairing .. "_escapes")
      return jump_back(second, first)
    end
    local winner, loser = first, second
    if lead < 0 then winner, loser = second, first end
    land_blow(winner, loser, pairing .. (lead < 0 and other == DEFEND and "_ripostes" or "_wounds"))
    if p.fall_check ~= "as_printed" then stays_up(loser, "out_in_melee") end -- S30
  end
end

local function choice(man, enemy) return man.down > 0 and DEFEND or tactics.melee(man, enemy) end -- S31

-- S32.
local function melee_round()
  for _, bout in ipairs(bouts) do
    local attacker, defender = bout.attacker, bout.defender
    if bout.stage == "melee" then fight(attacker, choice(attacker, defender), defender, choice(defender, attacker)) end
  end
end

---- The sequence of play ----

-- S9, S34 and S40.
local function set_up()
  enlist(british, p.british_rounds)
  enlist(natives, p.native_rounds)
  for _, man in ipairs(british.waiting) do bring_on(man, tactics.entry(man)) end
  british.waiting = {}
  heading("The patrol")
  for _, man in ipairs(british.men) do
    tell("%s is at (%d, %d), with strength %d, agility %d, strike %d and defend %d.",
         man.name, man.x // INCH, man.y // INCH, man.strength, man.agility, man.strike, man.defend)
  end
  for _, side in ipairs { natives, british } do
    fill_hand(side)
    for _, man in ipairs(side.men) do
      for _, enemy in ipairs(side.enemy.men) do
        if man.fights == 0 and within(man, enemy, p.charge_gap * INCH) then
          table.insert(bouts, { attacker = man, defender = enemy })
          close(bouts[#bouts])
        end
      end
    end
  end
end

-- S36. A side has lost when it has nobody in action, and nobody who can arrive.
local function winner()
  if #british.men == 0 then return "win_b" end
  if #natives.men == 0 and not can_arrive() then return "win_a" end
end

-- S7 and S8. An order is one of the functions move, fire and charge, with its goal or target, and any rounds.
local function give_orders(side, increment)
  tactics.count_the_ready(side)
  for i = 1, #side.men do
    local man = side.men[i]
    if is_free(man) and man.spent < increment then
      local order, object, rounds = tactics.order(man)
      if order then order(man, object, rounds) end
    end
  end
end

-- S6 to S8, and S38.
local function play_card(side)
  playing = side
  if side == natives then arrive() end
  local increments = table.remove(side.hand, tactics.card(side))
  table.insert(side.discards, increments)
  fill_hand(side)
  tell("-- The %s play a %d.", side.name, increments)

  for increment = 1, increments do
    if increment == 1 then closing_fire(increments) end
    give_orders(side, increment)
    if increment == 1 then charge_home() end
    melee_round()
    if winner() then return end
  end
  for _, man in ipairs(side.men) do
    man.spent = 0
    if man.down > 0 then man.down = man.down - 1 end
  end
end

local function rounds_left(side)
  local rounds = 0
  for _, man in ipairs(side.men) do rounds = rounds + man.rounds end
  return rounds
end

-- What end_turn() reports, for `muster timeline`.
local GAUGES = {
  { name = "strength_a", label = "{a} left", help = "British in action" },
  { name = "strength_b", label = "{b} left", help = "Natives in action, and those yet to come" },
  { name = "waiting", label = "{b} yet to come", help = "Natives who have not yet been placed" },
  { name = "open_areas", label = "Areas open", help = "Areas in which natives may still appear" },
  { name = "ammunition", label = "{a} rounds left", help = "Rounds that the British in action have between them" },
}

rules {
  like = "simon-1985", gauges = GAUGES,
  prepare = function(settings)
    p = settings
    lay_out_table()
    british = new_side("british", "British", "_a", p.hit.british_strike)
    natives = new_side("natives", "natives", "_b", p.hit.native_strike)
    british.enemy, natives.enemy = natives, british
  end,
}

-- Every game starts from things as `prepare` left them.
function play()
  set_up()
  local first = p.first_card == "british" and british or natives
  while not winner() and turn < p.max_turns do
    turn = turn + 1
    heading("Turn %d", turn)
    play_card(first)
    if not winner() then play_card(first.enemy) end
    end_turn(#british.men, #natives.men + #natives.waiting, #natives.waiting, #open_areas, rounds_left(british))
  end
  record("never_placed", #natives.waiting)
  return winner() or "unfinished"
end

---- Tactics: where men come on ----
-- No tactic reads an enemy's attributes, rounds or cards (S5).

-- A bunch stands an inch apart. In a line the first man takes the middle; the rest go east, then on from the west end.
function tactics.entry(man)
  local width, men = whole_table.east, p.british
  if british.tactics.entry == "bunch" then
    return nearest_in(whole_table, { x = (width + (2 * man.number - 1 - men) * INCH) // 2, y = 0 })
  end
  local file = (man.number - 1 + men // 2) % men
  return { x = width * (2 * file + 1) // (2 * men), y = 0 }
end

-- In each patch, take the point an inch inside the rim that faces the nearest soldier, and shift it into an open area.
-- Of those that are still in their patch, the best is the nearest to its soldier.
local function ambush_spot()
  local best, least = nil, (natives.tactics.ambush_range * INCH) ^ 2 + 1
  for _, patch in ipairs(cover) do
    local soldier = nearest(british.men, patch)
    local rim = towards(patch, soldier, patch.radius - INCH)
    for _, area in ipairs(open_areas) do
      local spot = nearest_in(area, rim)
      if square(spot, soldier) < least and within(spot, patch, patch.radius) then
        best, least = spot, square(spot, soldier)
      end
    end
  end
  return best
end

-- The point of an open area that is closest to any of these men.
local function closest_open_spot(men)
  local best, least = nil, FAR
  for i = 1, #open_areas do
    for j = 1, #men do
      local spot = nearest_in(open_areas[i], men[j])
      local far = square(spot, men[j])
      if far < least then best, least = spot, far end
    end
  end
  return best
end

function tactics.arrival_spot()
  local placement = natives.tactics.placement
  if placement == "random" then
    local area = pick(open_areas)
    return { x = math.random(area.west, area.east), y = math.random(area.north, area.south) }
  end
  local spot = placement == "ambush" and ambush_spot() or closest_open_spot(british.men)
  local soldier = nearest(british.men, spot)
  if not within(spot, soldier, INCH) then return spot end
  return nearest_in(area_at(spot), along(soldier, spot, 2 * INCH))
end

---- Tactics: fire ----

-- From a place, the nearest enemy of each sort: any; not in melee; neither in melee nor in cover; charging.
local function look_round(enemies, place)
  local x, y = place.x, place.y
  local closest, unengaged, exposed, charger
  local to_closest, to_unengaged, to_exposed, to_charger = FAR, FAR, FAR, FAR
  for i = 1, #enemies do
    local enemy = enemies[i]
    local across, down = enemy.x - x, enemy.y - y
    local far = across * across + down * down
    if far < to_closest then closest, to_closest = enemy, far end
    if enemy.fights == 0 then
      if far < to_unengaged then unengaged, to_unengaged = enemy, far end
      if far < to_exposed and not enemy.covered then exposed, to_exposed = enemy, far end
      if enemy.charging and far < to_charger then charger, to_charger = enemy, far end
    end
  end
  return closest, unengaged, exposed, charger
end

local function choose_target(man, place, unengaged, exposed, charger)
  if man.side.tactics.target == "nearest" then return unengaged end
  if charger then return charger end
  local easier = exposed and exposed ~= unengaged
    and hit_chance(man, exposed, range(place, exposed), 1) > hit_chance(man, unengaged, range(place, unengaged), 1)
  return easier and exposed or unengaged
end

-- How many rounds go into a volley.
function tactics.rounds(man, target, inches, from_cover)
  local plan, hit, most = man.side.tactics, p.hit, p.volley_rounds
  if plan.rounds == "ten" then return min(most, man.rounds) end
  if plan.rounds == "single" or man.rounds <= plan.reserve then return 1 end
  if inches > plan.long_range and most > plan.long_range_rounds then most = plan.long_range_rounds end

  local aim = plan.aim_for
  if from_cover and not target.covered then aim = plan.aim_from_cover end
  if target.charging then aim = plan.aim_at_charger end
  local least = plan.action == "mixed" and plan.fire_at or 1
  if aim < least then aim = least end
  if target.covered then -- what the chance must be before it is halved
    aim = ceil(aim * 100 / hit.in_cover)
    if p.cover_order == "cap_then_halve" then aim = min(aim, 100) end
  end
  local shortfall = aim - man.side.strike_factor * man.strike + hit.per_inch * inches
  if shortfall <= 0 then return 1 end
  return min(ceil(shortfall / hit.per_round), most, man.rounds - plan.reserve)
end

-- The order to fire, if he has a shot from that place; otherwise nothing.
local function shot(man, target, place, from_cover)
  if not target or man.rounds == 0 then return end
  local plan, inches = man.side.tactics, range(place, target)
  local rounds = tactics.rounds(man, target, inches, from_cover)
  if hit_chance(man, target, inches, rounds) >= (plan.action == "shooter" and 1 or plan.fire_at) then
    return fire, target, rounds
  end
end

---- Tactics: what a man does with an increment ----

local function is_ready_to_charge(man)
  local plan = man.side.tactics
  if man.rounds == 0 or plan.action == "charger" then return true end
  return plan.action == "mixed" and man.strength - man.strike >= plan.charge_margin
end

-- This is judged once for each increment.
function tactics.count_the_ready(side)
  local men = side.men
  local wanted = side.tactics.charge_together * #men / 100
  for i = 1, #men do
    if wanted <= 0 then break end
    if not is_free(men[i]) or is_ready_to_charge(men[i]) then wanted = wanted - 1 end
  end
  side.storming = wanted <= 0
end

local function would_charge(man) return man.side.storming and is_ready_to_charge(man) end

-- S37.
local function close_with(man, enemy)
  return within(man, enemy, max(p.move + p.charge_gap, 2) * INCH) and charge or move, enemy
end

-- The patch with the nearest rim that is worth the walk. A man with rounds must have a shot from where he would halt.
local function shelter(man)
  local best, shortest, step = nil, man.side.tactics.seek_cover * INCH + 1, p.move * INCH
  for _, patch in ipairs(cover) do
    local walk = distance(man, patch) - patch.radius
    if walk < shortest then
      local halt = towards(man, patch, ceil(walk / step) * step)
      local _, unengaged, exposed, charger = look_round(man.side.enemy.men, halt)
      if man.rounds == 0 or shot(man, choose_target(man, halt, unengaged, exposed, charger), halt, true) then
        best, shortest = patch, walk
      end
    end
  end
  return best
end

-- The first patch that one move takes him an inch into, and leaves him nearer to the enemy.
local function cover_on_the_way(man, enemy)
  local step = p.move * INCH
  for _, patch in ipairs(cover) do
    if within(man, patch, patch.radius + step - INCH)
      and square(towards(man, patch, step), enemy) < square(man, enemy) then
      return patch
    end
  end
end

-- Steps 1 to 3, for a man with an enemy within 2".
local function face_neighbour(man, enemy, unengaged)
  if within(man, enemy, INCH) and not enemy.charging then return charge, enemy end
  if not unengaged or not within(man, unengaged, 2 * INCH) then return charge, enemy end
  local order, target, rounds = shot(man, unengaged, man, man.covered)
  if order and not would_charge(man) then return order, target, rounds end
  return charge, unengaged
end

-- Steps 4 and 5: "hold" if he is to keep his area closed, "race" if he is to close another, or else nothing.
local function area_duty(man, enemy)
  if man.side == natives or #natives.waiting == 0 then return end
  local plan, reopens = british.tactics, p.area_denial == "while_occupied"
  local spreading = plan.entry == "spread" and #natives.waiting >= plan.race_for
  if not spreading and (enemy or plan.entry == "stand") then return end
  if reopens and (man.area.soldiers == 1 or spreading and #british.men < #areas) then return "hold" end
  if #open_areas > 0 then return "race" end
end

-- Step 4. Each open area has a runner: the nearest soldier to it who is neither charging nor in melee.
local function runner_to_head_off(man)
  if man.side == british or natives.tactics.contest_range == 0 or not can_arrive() then return end
  local is_runner, runners = {}, {}
  for _, area in ipairs(open_areas) do
    local runner, least = nil, FAR
    for _, soldier in ipairs(british.men) do
      local far = square(soldier, nearest_in(area, soldier))
      if far < least and not soldier.charging and soldier.fights == 0 then runner, least = soldier, far end
    end
    if runner then is_runner[runner] = true end
  end
  for _, soldier in ipairs(british.men) do
    if is_runner[soldier] then table.insert(runners, soldier) end
  end
  local runner = nearest(runners, man)
  return runner and within(man, runner, natives.tactics.contest_range * INCH) and runner
end

-- Returns an order, or nothing. The steps are numbered as on the page.
function tactics.order(man)
  local side, plan = man.side, man.side.tactics
  local enemy, unengaged, exposed, charger = look_round(side.enemy.men, man)
  local duty = area_duty(man, enemy)
  local runs_on = duty == "race" and not (enemy and within(man, enemy, plan.hold_range * INCH))
  if runs_on then return move, closest_open_spot { man } end
  if enemy and within(man, enemy, 2 * INCH) then return face_neighbour(man, enemy, unengaged) end

  if duty == "race" then -- he is left to hold his area, if he has a shot
    local order, target, rounds = shot(man, choose_target(man, man, unengaged, exposed, charger), man, man.covered)
    if order then return order, target, rounds end
    return move, closest_open_spot { man }
  end
  local runner = runner_to_head_off(man)
  if runner then return move, runner end
  if not enemy then return end
  if not duty and would_charge(man) then return close_with(man, enemy) end -- 6

  local stays = duty == "hold" or side == british and plan.entry == "stand"
  if not man.covered and not stays and (man.rounds == 0 or plan.action == "mixed" and unengaged and not charger) then
    local patch = shelter(man) -- 7 and 8
    if patch then return move, patch end
  end
  local order, target, rounds = shot(man, choose_target(man, man, unengaged, exposed, charger), man, man.covered) -- 9
  if order or stays or man.rounds == 0 then return order, target, rounds end

  order = close_with(man, enemy) -- 10
  return order, order == move and not man.covered and cover_on_the_way(man, enemy) or enemy
end

local function anyone_would_act(side)
  tactics.count_the_ready(side)
  for _, man in ipairs(side.men) do
    if is_free(man) and tactics.order(man) then return true end
  end
  return false
end

-- Returns a place in the hand.
function tactics.card(side)
  if side.tactics.card == "random" then return d(#side.hand) end
  table.sort(side.hand)
  return (side.tactics.card == "highest" or anyone_would_act(side)) and #side.hand or 1
end

---- Tactics: melee ----

function tactics.melee(man, enemy)
  local plan = man.side.tactics
  if plan.melee == "random" then return pick { STRIKE, RUSH, JUMP, DEFEND } end
  local attack, guard = max(man.strike, man.strength), max(man.defend, man.agility)
  local best_attack, best_guard = attack == man.strike and STRIKE or RUSH, guard == man.defend and DEFEND or JUMP
  local may_guard = guard > attack and enemy.down == 0 and man.quiet < 3

  if plan.melee == "best_attribute" then return may_guard and best_guard or best_attack end
  if may_guard and (100 * attack < plan.shun_under * guard or attack < plan.weak_under) then return best_guard end
  if 100 * min(man.strike, man.strength) < plan.shun_under * attack then return best_attack end
  local odds = plan.strike_weight * man.strike
  return math.random(odds + 100 * man.strength) <= odds and STRIKE or RUSH
end
