-- MacDuff Junior: a small colonial battle, from the Battle Game of the Month blog, 22 January 2016.
-- The game belongs to its author; the wording is ours. M1 to M45 are the rules on its page of the manual, and
-- `muster describe macduff-junior` explains each p.something. The rules come first, and the players' tactics after.
-- To try a house rule, change a copy of this file, and measure what it does:
--   muster new macduff-junior --lua > mine.lua
--   muster compare macduff-junior mine.lua

local prepare, clear_pins, test_morale, best_of -- written below

rules { like = "macduff-junior", prepare = function(p) prepare(p) end, gauges = {
  { name = "strength_a", label = "{a} left", help = "Effective figures of side A, with any yet to arrive" },
  { name = "strength_b", label = "{b} left", help = "Effective figures of side B, with any yet to arrive" },
  { name = "in_order_a", label = "{a}: units in order", help = "Units of side A in good order" },
  { name = "in_order_b", label = "{b}: units in order", help = "Units of side B in good order" },
  { name = "objective_a", label = "{a} on the objective", help = "1 if side A has a fit figure on the objective" },
  { name = "objective_b", label = "{b} on the objective", help = "1 if side B has a fit figure on the objective" },
} }

local p                    -- the parameters
local armies, acting, turn -- A and B; the one whose turn it is; the number of the turn
local tactics = {}
local min, max, abs = math.min, math.max, math.abs

local function share_of(number, share) return number * math.floor(share * 1e6 + 0.5) / 1e6 end -- to six places

---------------------------------------------------------------------------------------------------- The table

local GOOD, BROKEN, DIFFICULT, IMPASSABLE = 1, 2, 3, 4
local GOINGS = { good = GOOD, broken = BROKEN, difficult = DIFFICULT, impassable = IMPASSABLE }
local squares = {} -- by their numbers, row by row; a border of `false` lies round them
local goals = { north = {}, east = {}, south = {}, west = {}, objective = {} } -- the squares of each
local columns, rows, stride
local AROUND -- what to add to a square's number to step from it: four ways straight, and four diagonally

local function square_at(column, row) return squares[row * stride + column + 1] end

local function lay_table()
  local grounds = {}
  for _, ground in ipairs(p.legend) do grounds[ground.symbol] = ground end
  columns, rows, stride = #p.map[1], #p.map, #p.map[1] + 2
  AROUND = { 1, -1, stride, -stride, stride + 1, stride - 1, 1 - stride, -1 - stride }
  for number = 1, stride * (rows + 2) do
    local column, row = (number - 1) % stride, (number - 1) // stride
    local ground = p.map[row] and column > 0 and grounds[p.map[row]:sub(column, column)]
    squares[number] = false
    if ground then
      local square = { number = number, column = column, row = row, going = GOINGS[ground.going], cover = ground.cover,
        blocks_sight = ground.blocks_sight, objective = ground.objective, unit = false }
      squares[number] = square
      if row == 1 then table.insert(goals.north, square) end
      if row == rows then table.insert(goals.south, square) end
      if column == 1 then table.insert(goals.west, square) end
      if column == columns then table.insert(goals.east, square) end
      if square.objective then table.insert(goals.objective, square) end
    end
  end
end

-- M6: a square is a band, straight or diagonally.
local function distance(from, to)
  local across, down = from.column - to.column, from.row - to.row
  if across < 0 then across = -across end
  if down < 0 then down = -down end
  return across > down and across or down
end

local function gap(unit, other) return distance(unit.square, other.square) end

local function from_edge(square, edge)
  return edge == "north" and square.row - 1 or edge == "south" and rows - square.row
    or edge == "west" and square.column - 1 or columns - square.column
end

-- A line that runs exactly between two squares is blocked only if both block it. To keep to whole numbers, `column` and
-- `row` are counted in `parts` of a square.
local function in_sight(from, to)
  local length, across, down = distance(from, to), 2 * (to.column - from.column), 2 * (to.row - from.row)
  local parts, column, row = 2 * length, (2 * from.column + 1) * length, (2 * from.row + 1) * length
  for _ = 2, length do
    column, row = column + across, row + down
    if squares[row // parts * stride + column // parts + 1].blocks_sight
      and square_at((column - 1) // parts, (row - 1) // parts).blocks_sight then return false end
  end
  return true
end

-- regions[going][square] stands for all the squares that are joined to it by that going or better.
-- A region says which goals it touches, as region.north or region.objective.
local regions = {}

local function find_regions(worst)
  local region_of = {}
  for _, first in ipairs(squares) do
    if first and first.going <= worst and not region_of[first] then
      local region, joined = {}, { first }
      region_of[first] = region
      for _, square in ipairs(joined) do
        for _, step in ipairs(AROUND) do
          local next = squares[square.number + step]
          if next and next.going <= worst and not region_of[next] then
            region_of[next], joined[#joined + 1] = region, next
          end
        end
      end
    end
  end
  for goal, its_squares in pairs(goals) do
    for _, square in ipairs(its_squares) do (region_of[square] or {})[goal] = true end
  end
  return region_of
end

local function has_way_to(unit, goal) return (unit.regions[unit.square] or {})[goal] end

---------------------------------------------------------------------------------------------------- Cards

local deck

-- M3
local function play_joker()
  local army = pick(armies)
  count("jokers")
  if #army.units == 0 then return tell("A joker fell to the %s, who had nobody on the table.", army.name) end
  local unit, die = pick(army.units), d6()
  if p.joker.loses_action[die] then unit.actions = unit.actions - 1 end
  if p.joker.gains_action[die] then unit.actions = unit.actions + 1 end
  if p.joker.clears_pins[die] then clear_pins(unit) end
  tell("A joker fell on %s: actions this turn, %d%s.", unit.name, max(unit.actions, 0),
    p.joker.clears_pins[die] and ", and no more pins" or "")
end

-- M1, M2: returns the army that acts first. When only jokers are left, the whole deck is shuffled again.
local function draw_initiative()
  if not deck or deck.red + deck.black == 0 then
    deck = { red = p.deck.red, black = p.deck.black, jokers = p.deck.jokers }
  end
  local card = d(deck.red + deck.black + deck.jokers)
  local colour = card <= deck.red and "red" or card <= deck.red + deck.black and "black" or "jokers"
  deck[colour] = deck[colour] - 1
  if colour == "jokers" then
    play_joker()
    return draw_initiative()
  end
  local first = armies[colour == "red" and 1 or 2]
  count(colour == "red" and "initiative_a" or "initiative_b")
  tell("A %s card: the %s went first.", colour, first.name)
  return first
end

---------------------------------------------------------------------------------------------------- Units

-- M7 to M9: a gait is the bands that may be moved if the worst going entered is good, broken, difficult or impassable.
local gaits = {}

local function set_gaits()
  local move = p.move
  local function gait(good, broken, difficult) return { good, min(good, broken), min(good, difficult), 0 } end
  gaits.native = gait(move.native, move.native, move.native)
  gaits.regular_line = gait(move.deployed, move.deployed, move.difficult)
  gaits.regular_column = gait(move.column, move.column, move.difficult)
  gaits.irregular_line = gait(move.deployed, move.deployed, move.deployed)
  gaits.irregular_column = gait(move.column, move.column, move.column)
  gaits.horse = gait(move.horse, move.horse_broken, 0)
  gaits.limbered = gait(move.limbered, 0, 0)
  gaits.unlimbered = gait(0, 0, 0) -- M11
end

-- To be `marching` is to be in column, in the saddle (for mounted infantry) or limbered.
local function gait_of(row, marching)
  if row.type == "gun" then return marching and gaits.limbered or gaits.unlimbered end
  if row.type == "cavalry" or row.type == "mounted_infantry" and marching then return gaits.horse end
  if row.troops == "native" then return gaits.native end
  return gaits[row.troops .. (marching and "_column" or "_line")]
end

-- M12, M13, M39: the range, and what counts as close.
local function ranges_of(row)
  local range = not row.firearms and 0 or row.type == "gun" and p.range.cannon
    or row.type == "cavalry" and p.range.carbine or p.range.rifle
  local close = share_of(range, p.range.close)
  if p.range_unit == "bands" then return range, math.floor(close) end
  return math.ceil(range / p.band_inches), math.ceil(close / p.band_inches)
end

-- A living figure is "fit", "pinned" or "wounded". A straggler `lies_at` a square of his own.
-- After any change to its figures, a unit counts them again.
local function recount(unit)
  local figures, effective, present, ready, wounded = unit.figures, 0, 0, 0, 0
  for i = 1, #figures do
    local state = figures[i].state
    if state == "fit" then effective = effective + 1 end
    if not figures[i].lies_at then
      present = present + 1
      if state == "fit" then ready = ready + 1 elseif state == "wounded" then wounded = wounded + 1 end
    end
  end
  unit.effective, unit.present, unit.ready, unit.wounded_present = effective, present, ready, wounded
  unit.shaken = effective < unit.steady_with
end

function clear_pins(unit)
  if unit.effective == #unit.figures then return end
  for _, figure in ipairs(unit.figures) do
    if figure.state == "pinned" then figure.state = "fit" end
  end
  recount(unit)
end

-- M4, M42: a unit, from a row of its army's list.
local function new_unit(army, row, name)
  local strength = p.figures[row.type]
  local unit = { army = army, name = name, row = row, type = row.type, strength = strength, figures = {},
    steady_with = math.ceil(share_of(strength, p.morale.test_below)), gait = gait_of(row), marching = false,
    melee = false, actions = 1, halted = 0, commander = 0, stretcher = 0, turns_waited = 0 }
  for i = 1, strength - row.figures_missing do
    unit.figures[i] = { unit = unit, state = "fit", lies_at = false, character = false }
  end
  unit.range, unit.close_range = ranges_of(row)
  local on_foot = row.type == "gun" and gaits.regular_line or unit.gait -- gunners may walk
  local worst = on_foot[DIFFICULT] > 0 and DIFFICULT or on_foot[BROKEN] > 0 and BROKEN or GOOD
  regions[worst] = regions[worst] or find_regions(worst)
  unit.regions = regions[worst]
  recount(unit)
  return unit
end

local function kill(figure, cause)
  local unit = figure.unit
  for i, other in ipairs(unit.figures) do
    if other == figure then table.remove(unit.figures, i) break end
  end
  count(cause)
  count(unit.army.casualties)
end

-- army.units are on the table, and army.waiting are yet to arrive.
local function is_spent(army) return #army.units + #army.waiting == 0 end

local function holds_objective(army)
  for _, unit in ipairs(army.units) do
    if unit.square.objective and unit.ready > 0 then return true end
  end
  return false
end

---------------------------------------------------------------------------------------------------- Moving

local function units_in(melee, army)
  local units = {}
  for _, unit in ipairs(army.units) do
    if unit.melee == melee then units[#units + 1] = unit end
  end
  return units
end

-- M30: a unit may walk away from a melee. Whoever is left with nobody to fight is free as well.
local function leave_square(unit)
  local melee = unit.melee
  unit.square.unit, unit.melee = false, false
  if not melee then return end
  local friends = units_in(melee, unit.army)
  for _, enemy in ipairs(units_in(melee, unit.army.enemy)) do
    enemy.melee = false
    for _, friend in ipairs(friends) do
      if gap(friend, enemy) == 1 then enemy.melee = melee end
    end
  end
end

local function put(unit, square)
  leave_square(unit)
  unit.square, square.unit = square, unit
end

-- The army gets a new list, so that a loop over the old one is not upset.
local function remove(unit)
  leave_square(unit)
  local others = {}
  for _, other in ipairs(unit.army.units) do
    if other ~= unit then others[#others + 1] = other end
  end
  unit.army.units, unit.gone = others, true
end

-- M17, M20, M21: the wounded and pinned stay where they lie. Returns whether the unit moved.
local function move(unit, to)
  if to == unit.square then return false end
  if unit.ready < unit.present then
    for _, figure in ipairs(unit.figures) do
      if figure.state ~= "fit" then figure.lies_at = figure.lies_at or unit.square end
    end
    recount(unit)
  end
  tell("%s moved to %d,%d.", unit.name, to.column, to.row)
  put(unit, to)
  return true
end

local function can_move(unit) return p.stragglers == "left_behind" or unit.effective == #unit.figures end

-- M21: stragglers walk after their unit once they are fit.
local function bring_up_stragglers(unit)
  local gait = unit.type == "gun" and gaits.regular_line or unit.gait
  for _, figure in ipairs(unit.figures) do
    if figure.lies_at and figure.state == "fit" then
      figure.lies_at = tactics.walk { army = unit.army, gait = gait, from = figure.lies_at, goal = unit.square,
        shares_squares = true }
    end
    if figure.lies_at == unit.square then figure.lies_at = false end
  end
  recount(unit)
end

local function gather(unit)
  for _, figure in ipairs(unit.figures) do figure.lies_at = false end
  recount(unit)
end

-- After deaths, a unit with nobody left is gone, and one with only stragglers forms again on the first of them.
local function reform_or_remove(unit)
  if #unit.figures == 0 then
    tell("%s was wiped out.", unit.name)
    remove(unit)
  elseif unit.present == 0 then
    local square = unit.figures[1].lies_at
    if not square.unit and (square.going == GOOD or unit.gait[square.going] > 0) then put(unit, square) end
    gather(unit)
  end
end

-- M10, M11: it is free to dismount or unlimber. Any other change is an action.
local function change_formation(unit)
  unit.marching = not unit.marching
  unit.gait = gait_of(unit.row, unit.marching)
  tell("%s %s.", unit.name, unit.marching and "limbered up" or unit.type == "gun" and "unlimbered"
    or unit.type == "infantry" and "deployed" or "dismounted")
end

-- The squares within so many steps, nearest first, over going that allows a move of `allowance`, through friends but
-- not enemies. To save time, it passes over those for which hopeful(square, steps left) is false.
local function search(army, gait, from, allowance, steps, hopeful)
  local found, seen, done, ways, enemy = { from }, { [from] = true }, 0, army.view.steps, army.enemy
  for left = steps - 1, 0, -1 do
    for i = done + 1, #found do
      local number = found[i].number
      for way = 1, 8 do
        local next = squares[number + ways[way]]
        if next and not seen[next] then
          seen[next] = true
          if gait[next.going] >= allowance and not (next.unit and next.unit.army == enemy)
            and (not hopeful or hopeful(next, left)) then found[#found + 1] = next end
        end
      end
      done = i
    end
  end
  return found
end

-- Where one move can go: the worst going that it enters sets its length.
local function within_a_move(army, gait, from, hopeful)
  local all = {}
  for going = GOOD, DIFFICULT do
    if gait[going] > gait[going + 1] then
      local found = search(army, gait, from, gait[going], gait[going], hopeful and hopeful(going))
      table.move(found, 2, #found, #all + 1, all)
    end
  end
  return all
end

-- A charge ends next to its target, and spends more to close, in his going. Returns where it would end, if it can.
local function end_of_charge(unit, target)
  local apart, gait, goal = gap(unit, target), unit.gait, target.square
  local function hopeful(square, left) return distance(square, goal) <= left + 1 end
  for going = goal.going, DIFFICULT do
    if unit.type == "gun" or gait[going] < max(apart - 1 + p.move.charge, 1) then return end
    if apart == 1 then return unit.square end
    if gait[going] > gait[going + 1] then
      local steps = gait[going] - p.move.charge
      for _, square in ipairs(search(unit.army, gait, unit.square, gait[going], steps, hopeful)) do
        if not square.unit and distance(square, goal) == 1 then return square end
      end
    end
  end
end

-- M24: all who charge into the same melee fight as one body.
local function charge(unit, target, to)
  move(unit, to)
  target.melee = target.melee or {}
  unit.melee = target.melee
  count("charges")
  tell("%s charged %s.", unit.name, target.name)
end

---------------------------------------------------------------------------------------------------- Shooting

-- M11, M17, M20
local function firers(unit) return unit.marching and min(unit.ready, p.fire.column_figures) or unit.ready end

-- M12, M30
local function can_shoot(unit, target)
  return not (unit.melee or target.melee) and gap(unit, target) <= unit.range and in_sight(unit.square, target.square)
end

-- M15, M18
local function effect_of(die)
  return die >= p.effect.dead_on and "dead" or die >= p.effect.wounded_on and "wounded"
    or die >= p.effect.pinned_on and "pinned" or "fit"
end

-- M16
local function figure_hit(unit)
  if p.hit_allocation == "random" or unit.effective == 0 then return pick(unit.figures) end
  for _, figure in ipairs(unit.figures) do
    if figure.state == "fit" and (unit.ready == 0 or not figure.lies_at) then return figure end
  end
end

-- M16: the worse state stands.
local function suffer(figure, effect)
  if effect == "dead" then
    kill(figure, "dead_by_fire")
  elseif figure.state == "fit" or figure.state == "pinned" and effect == "wounded" then
    figure.state = effect
    count(effect)
  end
  recount(figure.unit)
end

-- M22
local function cover_saves(target, which_die, die)
  local saves = target.square.cover and p.cover_die == which_die and p.effect.cover_saves[die]
  if saves then count("saved_by_cover") end
  return saves
end

local function shoot(unit, target)
  if unit.marching and unit.type ~= "infantry" then change_formation(unit) end -- M10
  local close = gap(unit, target) <= unit.close_range
  local needed, scored, shaking_hits = close and p.fire.close_hit or p.fire.long_hit, 0, 0
  for _ = 1, firers(unit) do -- M14
    local die = d6()
    if die >= needed and not cover_saves(target, "to_hit", die) then scored = scored + 1 end
  end
  count("volleys")
  tell("%s fired on %s at %s range, and %d hit.", unit.name, target.name, close and "close" or "long", scored)
  for _ = 1, scored do -- M15
    if #target.figures == 0 then break end
    local die = d6()
    local effect = cover_saves(target, "effect", die) and "saved by cover" or effect_of(die)
    tell("  A figure was %s.", effect == "fit" and "unhurt" or effect == "dead" and "killed" or effect)
    if effect ~= "fit" and effect ~= "saved by cover" then
      suffer(figure_hit(target), effect)
      if target.shaken then shaking_hits = shaking_hits + 1 end
    end
  end
  test_morale(target, shaking_hits)
end

-- M17 to M19, M23: a figure who will be fit next turn is pinned for this one.
local function roll_for_wounded(unit)
  for _, figure in ipairs { table.unpack(unit.figures) } do
    if figure.state == "wounded" then
      local die, tended = d6(), unit.stretcher > 0 and not figure.lies_at
      local sheltered = p.cover_recovery and (figure.lies_at or unit.square).cover and p.effect.cover_saves[die]
      figure.state = sheltered and "fit" or effect_of(die - (tended and p.effect.stretcher or 0))
      if figure.state == "dead" then
        kill(figure, "dead_of_wounds")
        tell("A figure of %s died of his wounds.", unit.name)
      elseif figure.state ~= "wounded" then
        count("recovered")
        count("stretcher_recoveries", tended)
        tell("A wounded figure of %s recovered.", unit.name)
      end
    end
  end
  recount(unit)
  reform_or_remove(unit)
end

---------------------------------------------------------------------------------------------------- Melee

local function rides_in_the_open(unit, against)
  local own = unit.square
  return unit.type == "cavalry" and own.going == GOOD and against.going == GOOD and not own.cover and not against.cover
end

-- M25 to M27, M30: what a figure adds to his die.
local function bonus(figure, foe)
  local unit, enemy = figure.unit, foe.unit
  local pinned = foe.state ~= "fit" or p.pinned_bonus == "unit" and enemy.ready < enemy.present
  local advantages = (figure.character and 1 or 0) + (unit.row.bonus and 1 or 0) + (pinned and 1 or 0)
  if advantages > 1 and p.melee_bonus == "single" then advantages = 1 end
  return advantages * p.melee.advantage + (rides_in_the_open(unit, enemy.square) and p.melee.cavalry or 0)
end

-- The fit of every unit, and then the wounded and pinned. M39: a commander makes a fit figure a character.
local function line_up(units)
  local line, down = {}, {}
  for _, unit in ipairs(units) do
    local characters = unit.commander
    for _, figure in ipairs(unit.figures) do
      figure.character = characters > 0 and figure.state == "fit" and not figure.lies_at
      if figure.character then characters = characters - 1 end
      local list = figure.state == "fit" and line or down
      if not figure.lies_at then list[#list + 1] = figure end
    end
  end
  return table.move(down, 1, #down, #line + 1, line)
end

-- M24, M28 to M30: one figure against a gang of one or more. Returns the loser, if there is one.
local function fight_bout(lone, gang)
  local at_random = gang[1].unit.army.tactics.pairing == "random"
  local rolls_first = p.gang_choice == "after_roll" and not at_random
  local chosen, best
  for _, figure in ipairs(at_random and { pick(gang) } or gang) do
    local total = bonus(figure, lone) - bonus(lone, figure) + (rolls_first and d6() or 0)
    if not best or total >= best then chosen, best = figure, total end -- of equals, risk the later, who may be down
  end
  if not rolls_first then best = best + d6() end
  local against = d6()
  return best > against and lone or best < against and chosen or nil
end

-- M30: the larger body is dealt out along the smaller. The side whose turn it is tests its morale last.
local function fight_melee(melee)
  local attackers, defenders = units_in(melee, acting), units_in(melee, acting.enemy)
  local own, theirs = line_up(attackers), tactics.match(line_up(defenders))
  local many, few, losers, shaking_hits = own, theirs, {}, {}
  if #own < #theirs then many, few = theirs, own end
  for place, lone in ipairs(few) do
    local gang = {}
    for i = place, #many, #few do gang[#gang + 1] = many[i] end
    losers[#losers + 1] = fight_bout(lone, gang)
  end
  tell("%d %s fought %d %s hand to hand.", #own, acting.name, #theirs, acting.enemy.name)
  for _, figure in ipairs(losers) do
    local unit = figure.unit
    kill(figure, "dead_in_melee")
    recount(unit)
    tell("  %s lost a figure.", unit.name)
    if unit.shaken then shaking_hits[unit] = (shaking_hits[unit] or 0) + 1 end
  end
  for _, unit in ipairs(defenders) do test_morale(unit, shaking_hits[unit] or 0) end
  for _, unit in ipairs(attackers) do test_morale(unit, shaking_hits[unit] or 0) end
end

---------------------------------------------------------------------------------------------------- Morale

-- M32: towards home, or from the nearest enemy if there is no home. `halted` counts the ends of its side's turns.
local function retreat(unit)
  local army, to = unit.army, unit.square
  if army.edge ~= "none" then
    to = tactics.walk { army = army, gait = unit.gait, from = to, goal = goals[army.edge], leaves_table = true }
  elseif #army.enemy.units > 0 then
    to = tactics.flee(unit, tactics.nearest_enemy(unit))
  end
  gather(unit)
  unit.halted = army == acting and 2 or 1
  if not to.unit then put(unit, to) end -- or else it has not moved, or leaves through a friend
  local to_go = army.edge ~= "none" and from_edge(to, army.edge)
    or min(to.row - 1, rows - to.row, to.column - 1, columns - to.column)
  if to_go == 0 or unit.gait == gaits.unlimbered then
    tell("%s broke, and %s.", unit.name, unit.gait == gaits.unlimbered and "was abandoned" or "left the table")
    count("units_fled")
    remove(unit)
  else
    tell("%s broke, and fell back to %d,%d.", unit.name, to.column, to.row)
  end
end

-- M31, M33, M34: after a volley or a round of melee, of whose hits so many left the unit under half effective.
function test_morale(unit, shaking_hits)
  reform_or_remove(unit)
  if unit.gone or shaking_hits == 0 then return end
  for _ = 1, p.morale_retest == "per_hit" and shaking_hits or 1 do
    count("morale_tests")
    if d6() + (unit.commander > 0 and p.morale.commander or 0) < p.morale.stands_on then
      count("morale_failures")
      return retreat(unit)
    end
  end
  tell("%s was shaken, but stood.", unit.name)
end

-- M37, M45
local function units_in_good_order(army)
  local units = 0
  for _, unit in ipairs(army.units) do
    if unit.halted == 0 and not (unit.shaken and p.good_order == "half_effective") then units = units + 1 end
  end
  for _, unit in ipairs(army.waiting) do
    if not (unit.shaken and p.good_order == "half_effective") then units = units + 1 end
  end
  return units
end

-- M35, M36, M41: returns how the army is beaten, if it is.
local function test_army(army)
  if is_spent(army) then return "destruction" end
  local in_order, can_retreat = units_in_good_order(army), #army.units == 0
  if in_order >= army.steady_with or is_spent(army.enemy) then return end
  for _, unit in ipairs(army.units) do can_retreat = can_retreat or has_way_to(unit, army.edge) end
  count("army_tests")
  local fails = d6() < p.army_morale.fights_on
  local beaten = fails and (can_retreat and "retreat" or p.a.imperial and p.b.imperial and "surrender")
  tell("With %d in good order, the %s tested their morale, and chose to %s.", in_order, army.name, beaten or "fight on")
  return beaten
end

---------------------------------------------------------------------------------------------------- Arrivals

local WORST_GOING = { gun = GOOD, infantry = DIFFICULT, mounted_infantry = BROKEN, cavalry = BROKEN } -- on the march

local function is_late(row) return row.arrival_turn > 0 or row.arrival_roll > 0 end
local function first_turn_of(row) return is_late(row) and max(row.arrival_turn, 1) or 0 end

local function keeps_to_edge(entry, square)
  local inland = true
  for _, edge in ipairs { "north", "east", "south", "west" } do
    if from_edge(entry, edge) == 0 then
      if from_edge(square, edge) == 0 then return true end
      inland = false
    end
  end
  return inland
end

local function next_to_any(units, square)
  for _, unit in ipairs(units) do
    if distance(unit.square, square) <= 1 then return true end
  end
  return false
end

-- M44: the nearest free square to its entry that is not next to an enemy, if there is one.
local function square_of_arrival(unit)
  local entry, spread, near = unit.entry, p.arrival_spread, {}
  local worst = max(WORST_GOING[unit.type], entry.going)
  for row = max(entry.row - spread, 1), min(entry.row + spread, rows) do
    for column = max(entry.column - spread, 1), min(entry.column + spread, columns) do
      near[#near + 1] = square_at(column, row)
    end
  end
  return best_of(unit.army, near, function(square)
    return not square.unit and square.going <= worst and keeps_to_edge(entry, square)
      and not next_to_any(unit.army.enemy.units, square)
      and -1000 * distance(entry, square) - min(abs(square.row - entry.row), abs(square.column - entry.column))
  end)
end

-- Returns whether there was room.
local function come_on(unit)
  local units, square = unit.army.units, square_of_arrival(unit)
  if not square then
    tell("%s found no room to come on.", unit.name)
    return false
  end
  local place = #units + 1
  while place > 1 and units[place - 1].order > unit.order do place = place - 1 end
  table.insert(units, place, unit)
  unit.square, square.unit = square, unit
  unit.marching = tactics.starts_marching(unit)
  unit.gait = gait_of(unit.row, unit.marching)
  tell("%s came on at %d,%d.", unit.name, square.column, square.row)
  return true
end

-- M43: the units of a row share one roll, and need no other once it is passed.
local function is_due(army, row)
  if turn < first_turn_of(row) then return false end
  if row.arrival_roll > 0 and not army.due[row] then
    local die = d6()
    tell("%s needed %d to arrive, and rolled %d.", row.name, row.arrival_roll, die)
    if die < row.arrival_roll then return false end
  end
  army.due[row] = true
  return true
end

-- Once one unit of a row finds no room, the rest wait behind it.
local function bring_on_late_units(army)
  local waiting, row, comes = {}, nil, false
  for _, unit in ipairs(army.waiting) do
    if unit.row ~= row then row, comes = unit.row, is_due(army, unit.row) end
    comes = comes and come_on(unit)
    if not comes then waiting[#waiting + 1] = unit end
  end
  army.waiting = waiting
end

---------------------------------------------------------------------------------------------------- The turn

local function both_stand() return not (is_spent(armies[1]) or is_spent(armies[2])) end

-- M39: `kind` is "commander" or "stretcher". Each marker is lost with its unit.
local function move_markers(army, kind)
  for i, unit in ipairs(army.markers[kind]) do
    local to = unit.square and not unit.gone and tactics.needier_than(unit, kind)
    if to then
      unit[kind], to[kind], army.markers[kind][i] = unit[kind] - 1, to[kind] + 1, to
      tell("A %s joined %s.", kind, to.name)
    end
  end
end

-- M38
local function play_side(army)
  acting = army
  if #army.waiting > 0 then bring_on_late_units(army) end
  move_markers(army, "commander")
  move_markers(army, "stretcher")
  for _, unit in ipairs(army.units) do
    if unit.effective < #unit.figures then roll_for_wounded(unit) end
  end
  tactics.make_plan(army)
  for _, unit in ipairs(army.units) do
    if unit.halted == 0 then
      for _ = 1, unit.actions do
        if unit.ready > 0 and both_stand() then tactics.act(unit) end -- M5
      end
      if unit.present < #unit.figures then bring_up_stragglers(unit) end
    end
  end
  local fought = {}
  for _, unit in ipairs(army.units) do
    if unit.melee and not fought[unit.melee] then
      fought[unit.melee] = true
      fight_melee(unit.melee)
    end
  end
  for _, unit in ipairs(army.units) do
    clear_pins(unit) -- M40
    unit.actions, unit.halted = 1, max(unit.halted - 1, 0)
  end
end

local function effective_figures(army)
  local figures = 0
  for _, unit in ipairs(army.units) do figures = figures + unit.effective end
  for _, unit in ipairs(army.waiting) do figures = figures + unit.effective end
  return figures
end

local function result(a_wins, b_wins)
  record("units_left_a", #armies[1].units)
  record("units_left_b", #armies[2].units)
  return a_wins == b_wins and "draw" or a_wins and "win_a" or "win_b"
end

local openings = {} -- the armies as they deploy, for each hand from which A and B may see the table

function prepare(parameters)
  p = parameters
  lay_table()
  set_gaits()
  tactics.plan_routes()
  for i, hands in ipairs { { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } } do openings[i] = tactics.deploy(hands) end
end

function play()
  armies = pick(openings)
  for _, army in ipairs(armies) do
    for _, unit in ipairs(army.units) do
      unit.square.unit = unit
      tell("%s, of the %s, stood at %d,%d.", unit.name, army.name, unit.square.column, unit.square.row)
    end
    for _, unit in ipairs(army.waiting) do tell("%s, of the %s, was yet to arrive.", unit.name, army.name) end
  end
  for number = 1, p.game_turns do
    turn = number
    heading("Turn %d", turn)
    local first = draw_initiative()
    play_side(first)
    if both_stand() then play_side(first.enemy) end
    local a, b = armies[1], armies[2]
    local a_beaten, b_beaten = test_army(a), test_army(b)
    end_turn(effective_figures(a), effective_figures(b), units_in_good_order(a), units_in_good_order(b),
      holds_objective(a) and 1 or 0, holds_objective(b) and 1 or 0)
    if a_beaten then record("ended_by_" .. a_beaten, 1) end
    if b_beaten then record("ended_by_" .. b_beaten, 1) end
    if a_beaten or b_beaten then return result(not a_beaten, not b_beaten) end
  end
  tell("Night fell.")
  count("ended_by_nightfall")
  return result(holds_objective(armies[1]), holds_objective(armies[2]))
end

---------------------------------------------------------------------------------------------------- Tactics: ties

local FORWARDS = { north = { 0, 1 }, east = { -1, 0 }, south = { 0, -1 }, west = { 1, 0 } } -- a column and a row
local OPPOSITE = { north = "south", east = "west", south = "north", west = "east" }
local views = { [1] = {}, [-1] = {} }

-- The table as a side sees it from an edge, counting from its left hand (1) or its right (-1). The squares have places
-- from 0, file by file and each file from that edge. Steps are tried forwards, back, sideways and then diagonally.
local function new_view(edge, hand)
  local right, down = table.unpack(FORWARDS[edge])
  local on, by = right + down * stride, hand * (right * stride - down)
  local view = { width = right == 0 and columns or rows, depth = right == 0 and rows or columns, place = {},
    steps = { on, -on, by, -by, on + by, on - by, by - on, -on - by } }
  local corner = square_at((right < 0 or by == -1) and columns or 1, (down < 0 or by == -stride) and rows or 1)
  function view.square(across, depth)
    local on_table = across >= 0 and across < view.width and depth >= 0 and depth < view.depth
    return on_table and squares[corner.number + across * by + depth * on]
  end
  function view.offset(square) return view.place[square] // view.depth, view.place[square] % view.depth end
  for place = 0, columns * rows - 1 do view.place[view.square(place // view.depth, place % view.depth)] = place end
  return view
end

-- The unit or square of a list with the most merit, and of two as good the first in the army's view.
-- merit(one, the most so far) passes one over by giving no number.
function best_of(army, list, merit)
  local place, best, most = army.view.place, nil, -math.huge
  for i = 1, #list do
    local one = list[i]
    local worth = merit(one, most)
    if worth and (worth > most or worth == most and place[one.square or one] < place[best.square or best]) then
      best, most = one, worth
    end
  end
  return best
end

-- Of two as near, the one more nearly straight ahead or abreast.
function tactics.nearest_enemy(unit)
  local column, row = unit.square.column, unit.square.row
  return best_of(unit.army, unit.army.enemy.units, function(enemy)
    local across, down = enemy.square.column - column, enemy.square.row - row
    if across < 0 then across = -across end
    if down < 0 then down = -down end
    return across > down and -across * 1000 - down or -down * 1000 - across
  end)
end

local function nearest_such(unit, holds)
  return best_of(unit.army, unit.army.enemy.units, function(enemy) return holds(enemy) and -gap(unit, enemy) end)
end

---------------------------------------------------------------------------------------------------- Tactics: routes

-- A step costs 4, or more where the going slows the unit, and 1 more if it is diagonal, which keeps marches straight.
-- Closed ground is merely very costly, so that a unit which cannot reach its goal still goes as near as it can.
local EASY, SLOWEST, BARRED = 4, 64, 4000
local FULL_STEP = EASY - 1 -- the least that a step saves if it brings the goal a square nearer

-- Regulars all follow the routes of a line, and others on foot those of natives.
function tactics.plan_routes()
  local guides = {}
  for _, name in ipairs { "native", "regular_line", "horse", "limbered" } do
    local gait, guide = gaits[name], { routes = {}, kept = 0 }
    for going = GOOD, IMPASSABLE do
      guide[going] = gait[going] > 0 and min(EASY * gait[GOOD] // gait[going], SLOWEST)
        or gait[GOOD] == 0 and going < IMPASSABLE and EASY or BARRED
    end
    guides[name] = guide
  end
  guides.regular_column = guides.regular_line
  for name, gait in pairs(gaits) do gait.guide = guides[name] or guides.native end
end

-- A goal is a square or a list of them. route.waiting[cost] lists the squares from which the search has yet to spread.
local function new_route(guide, goal)
  if guide.kept > 250000 then guide.routes, guide.kept = {}, 0 end -- a large map would fill the memory
  local route = { costs = {}, waiting = { [0] = {}, [BARRED] = {} }, reached = 0 }
  for _, square in ipairs(goal.number and { goal } or goal) do
    route.costs[square] = square ~= goal and guide[square.going] == BARRED and BARRED or 0
    table.insert(route.waiting[route.costs[square]], square)
  end
  guide.routes[goal], guide.kept = route, guide.kept + #squares
  return route
end

-- The least cost of reaching a goal from a square, and from all that are nearer. It is sought outwards from the goal.
local function costs_to(goal, gait, from)
  local guide = gait.guide
  local route = guide.routes[goal] or new_route(guide, goal)
  local costs, waiting, cost = route.costs, route.waiting, route.reached
  while cost < (costs[from] or cost + 1) do
    local list = waiting[cost]
    for i = 1, list and #list or 0 do
      local number = list[i].number
      for way = 1, costs[list[i]] == cost and 8 or 0 do
        local next = squares[number + AROUND[way]]
        local known = costs[next]
        if next and (not known or known > cost + EASY) then
          local total = cost + guide[next.going] + (way > 4 and 1 or 0)
          if not known or total < known then
            local later = waiting[total]
            if later then later[#later + 1] = next else waiting[total] = { next } end
            costs[next] = total
          end
        end
      end
    end
    if list then waiting[cost] = nil end
    cost = cost + 1
  end
  route.reached = cost
  return costs
end

local function near_enough(walk, square)
  local enemy = walk.stop_near
  return enemy and distance(square, enemy.square) <= walk.stop_at and in_sight(square, enemy.square)
end

-- Of the squares that are a full step nearer, the cheapest: but cover is worth 3 to those who seek it, and room 6.
local function next_step(walk, costs, square, nth)
  local ways, number, limit = walk.army.view.steps, square.number, costs[square] - FULL_STEP
  local best, least = nil, math.huge
  for way = 1, 8 do
    local next = squares[number + ways[way]]
    local cost = costs[next]
    if cost and cost <= limit and walk.gait[next.going] >= nth and not (next.unit and next.unit.army ~= walk.army) then
      if next.unit and not walk.shares_squares then cost = cost + 6 end
      if walk.seeks_cover and not next.cover then cost = cost + 3 end
      if cost < least then best, least = next, cost end
    end
  end
  return best
end

-- Tries every way for a square that is nearer the goal than `stop`: by a full step, unless the unit would otherwise not
-- move. Once it is near enough to its enemy, it goes no farther than it must.
local function better_stop(walk, costs, stop)
  local start, wanted = costs[walk.from], costs[stop] - (stop == walk.from and 1 or FULL_STEP)
  if wanted < 0 then return stop end
  local function hopeful(going)
    local steepest = walk.gait.guide[going] + 1
    return function(square, left) return min(costs[square] or start, start) <= wanted + left * steepest end
  end
  return best_of(walk.army, within_a_move(walk.army, walk.gait, walk.from, hopeful), function(square)
    local cost = costs[square]
    if cost and cost <= wanted and (not square.unit or walk.shares_squares or walk.leaves_table and cost == 0) then
      return near_enough(walk, square) and cost + 1 or -cost
    end
  end) or stop
end

-- Where a move towards a goal ends. It follows the route, and searches only if that is barred or ends on a friend.
function tactics.walk(walk)
  local costs, square, stop = costs_to(walk.goal, walk.gait, walk.from), walk.from, walk.from
  local nth, allowance = 1, walk.gait[GOOD]
  while nth <= allowance do
    square = next_step(walk, costs, square, nth)
    if not square then break end
    nth, allowance = nth + 1, min(allowance, walk.gait[square.going])
    if not square.unit or walk.shares_squares then
      stop = square
      if near_enough(walk, square) then break end
    end
  end
  return stop == square and stop or better_stop(walk, costs, stop)
end

-- The free square within a move that is farthest from an enemy, as the crow flies.
function tactics.flee(unit, enemy)
  local function apart(square)
    local across, down = square.column - enemy.square.column, square.row - enemy.square.row
    return across * across + down * down
  end
  return best_of(unit.army, within_a_move(unit.army, unit.gait, unit.square), function(square)
    return not square.unit and apart(square) > apart(unit.square) and apart(square)
  end) or unit.square
end

---------------------------------------------------------------------------------------------------- Tactics: reckoning

-- Players reckon in 36ths of a figure.
local WORTH_OF_A_FACE, WORTH_OF_A_BONUS, WORTH_OF_A_SPARE = 4, 11, 12

local function volley_worth(unit, target, apart)
  local faces = 7 - (apart <= unit.close_range and p.fire.close_hit or p.fire.long_hit)
  return unit.ready * WORTH_OF_A_FACE * max(0, min(faces, 6)) // (target.square.cover and 2 or 1)
end

-- The fewer hits that a unit needs to break it the better. One that is already shaken counts for little.
local function choose_target(unit)
  return best_of(unit.army, unit.army.enemy.units, function(target, to_beat)
    local apart, urgency = distance(unit.square, target.square), 0
    if apart > unit.range then return end
    if unit.army.tactics.target == "break_unit" then
      local to_break = target.shaken and 2 * target.strength + target.steady_with + 1 or target.effective + 2
      urgency = 1024 * volley_worth(unit, target, apart) // to_break
    end
    return urgency - apart >= to_beat and can_shoot(unit, target) and urgency - apart
  end)
end

-- Adds so many of a unit's figures to one side of a fight.
local function add_to_body(body, unit, figures, against)
  body.figures, body.down = body.figures + figures, body.down + figures - unit.ready
  if unit.row.bonus then body.with_bonus = body.with_bonus + figures end
  if rides_in_the_open(unit, against) then body.riders = body.riders + figures end
end

local function body_of(units, against)
  local body = { figures = 0, down = 0, with_bonus = 0, riders = 0 }
  for _, unit in ipairs(units) do add_to_body(body, unit, unit.present, against) end
  return body
end

-- Spare figures are of use only if the best of their dice counts.
local function fighting_worth(army, own, foe)
  local bouts = min(own.figures, foe.figures)
  local advantages = min(own.with_bonus, bouts) + min(foe.down, bouts)
  if p.melee_bonus == "single" then advantages = min(advantages, bouts) end
  local chooses = p.gang_choice == "after_roll" and army.tactics.pairing == "best"
  return (advantages * p.melee.advantage + min(own.riders, bouts) * p.melee.cavalry) * WORTH_OF_A_BONUS
    + (chooses and min(own.figures - bouts, bouts) * WORTH_OF_A_SPARE or 0)
end

-- The difference that a unit would make to the enemy's loss in a round, less its own side's.
local function charge_profit(unit, target)
  local army, melee = unit.army, target.melee
  local own = body_of(melee and units_in(melee, army) or {}, target.square)
  local foe = body_of(melee and units_in(melee, army.enemy) or { target }, unit.square)
  local without_it = melee and fighting_worth(army, own, foe) - fighting_worth(army.enemy, foe, own) or 0
  add_to_body(own, unit, unit.ready, target.square)
  return fighting_worth(army, own, foe) - fighting_worth(army.enemy, foe, own) - without_it
end

-- The side whose turn it is arranges the enemy's line. Its characters meet the fit, unless bonuses add up.
function tactics.match(line)
  if acting.tactics.pairing == "random" then return shuffle(line) end
  for i = 1, p.melee_bonus == "stacking" and #line // 2 or 0 do
    line[i], line[#line + 1 - i] = line[#line + 1 - i], line[i]
  end
  return line
end

-- A commander is of most use where a test is likely and still worth passing.
local function need_for(kind, unit)
  if kind == "stretcher" then return unit.wounded_present end
  if unit.shaken or unit.halted > 0 then return 0 end
  return 1 + unit.strength - unit.effective + (unit.melee and unit.strength or 0)
end

function tactics.needier_than(unit, kind)
  local need = need_for(kind, unit)
  return unit.army.tactics.markers == "neediest" and best_of(unit.army, unit.army.units, function(other)
    local its_need = need_for(kind, other)
    return its_need > need and other[kind] == 0 and gap(unit, other) <= p.move.marker and its_need
  end)
end

---------------------------------------------------------------------------------------------------- Tactics: orders
-- The numbers are those of the `balanced` orders on the page. A function that may move a unit returns whether it did.

local PATIENCE = 2      -- turns for which spears will wait for the others
local HOPELESS_ODDS = 4 -- to one, in melee
local SPARE_TURNS = 3   -- allowed for mishaps on the way to the objective
local plan              -- what the player notes before his units act

local function mostly_spears(army)
  local spears = 0
  for _, unit in ipairs(army.units) do
    if unit.range == 0 then spears = spears + 1 end
  end
  return 2 * spears > #army.units
end

function tactics.make_plan(army)
  local spears, gaps = 0, 0
  for _, unit in ipairs(army.units) do
    if unit.range == 0 and unit.type == "infantry" and not unit.shaken and #army.enemy.units > 0 then
      spears, gaps = spears + 1, gaps + gap(unit, tactics.nearest_enemy(unit))
    end
  end
  plan = { we_hold = holds_objective(army), they_hold = holds_objective(army.enemy) }
  plan.spears_gap = gaps // max(spears, 1) -- from the enemy, on average
  plan.awaits = not plan.they_hold and mostly_spears(army.enemy)
end

local function pace(unit) return unit.gait[GOOD] end

-- Whether a unit is far enough off to march for one more turn, or two if it rides, and still form up in time.
local function safe_to_march(unit, enemy)
  local reach = max(enemy.type == "gun" and 0 or enemy.range, 2 * pace(enemy))
  return gap(unit, enemy) > reach + (unit.type == "mounted_infantry" and 2 or 1) * gait_of(unit.row, true)[GOOD]
end

-- It stops once it has `enemy` in sight within so many bands.
local function advance(unit, goal, enemy, stop_at)
  return move(unit, tactics.walk { army = unit.army, gait = unit.gait, from = unit.square, goal = goal,
    stop_near = enemy, stop_at = stop_at, seeks_cover = unit.gait ~= gaits.horse and unit.gait ~= gaits.limbered })
end

-- It keeps to its old goal while the enemy is within a quarter of the gap from there, and it is getting on.
local function close_with(unit, enemy, stop_at)
  if not unit.goal or 4 * distance(unit.goal, enemy.square) >= gap(unit, enemy) then unit.goal = enemy.square end
  local moved = advance(unit, unit.goal, enemy, stop_at)
  if not moved then unit.goal = enemy.square end
  return moved
end

-- 3
local function must_go_to_objective(unit)
  if unit.square.objective or unit.type == "gun" or plan.we_hold and not plan.they_hold
    or not has_way_to(unit, "objective") then return false end
  local turns_left, cost = p.game_turns - turn + 1, costs_to(goals.objective, unit.gait, unit.square)[unit.square]
  return cost >= (turns_left - SPARE_TURNS) * pace(unit) * EASY
end

-- How near an army's foremost unit is to another, cavalry aside.
local function gap_to_front(army, other)
  local front = math.huge
  for _, unit in ipairs(army.units) do
    if unit.type ~= "cavalry" then front = min(front, gap(unit, other)) end
  end
  return front
end

-- Under orders to support, a unit with firearms starts no melee of its own.
local function may_attack(unit, enemy)
  return unit.army.tactics.orders ~= "support" or unit.range == 0 or enemy.melee
end

-- 1: the most profitable charge, and of two the shorter.
local function try_a_charge(unit, shot_at)
  local army = unit.army
  local any_odds = army.tactics.orders == "rush" or unit.range == 0 and not unit.square.objective
    and (unit.type ~= "cavalry" or gap_to_front(army, unit) == math.huge)
  local volley = shot_at and volley_worth(unit, shot_at, gap(unit, shot_at)) or 0
  local for_objective = not shot_at and plan.they_hold and must_go_to_objective(unit)
  local ends = {}
  local target = best_of(army, army.enemy.units, function(enemy, to_beat)
    local apart = gap(unit, enemy)
    if apart - 1 + p.move.charge > unit.gait[enemy.square.going] then return end
    local profit = charge_profit(unit, enemy)
    local merit = 200 * profit - apart
    local pays = any_odds or profit > volley and may_attack(unit, enemy) or for_objective and enemy.square.objective
    ends[enemy] = pays and merit >= to_beat and end_of_charge(unit, enemy)
    return ends[enemy] and merit
  end)
  if target then charge(unit, target, ends[target]) end
  return target
end

-- 4: long shots at men in cover do little, and rifles in the open have nothing to stay for.
local function closes_before_firing(unit, target)
  return unit.army.tactics.against_cover == "close_first" and target.square.cover and not unit.square.cover
    and not unit.square.objective and unit.gait ~= gaits.horse and gap(unit, target) > unit.close_range
end

-- 4: into the adjacent cover that is nearest the target, and from which he can still be shot.
local function step_into_cover(unit, target)
  if unit.square.cover or unit.square.objective or unit.gait == gaits.horse or unit.effective < #unit.figures
    or target.range == 0 or gap(unit, target) <= unit.close_range then return false end
  local best, nearest = unit.square, unit.range + 1
  for _, step in ipairs(unit.army.view.steps) do
    local next = squares[unit.square.number + step]
    if next and next.cover and not next.unit and unit.gait[next.going] > 0 and distance(next, target.square) < nearest
      and in_sight(next, target.square) then best, nearest = next, distance(next, target.square) end
  end
  return move(unit, best)
end

-- 6: the nearest enemy whom the ground would ever let the unit charge.
local function quarry_of(unit, nearest)
  local gait = gait_of(unit.row)
  local function could_charge(enemy)
    return unit.regions[unit.square] == unit.regions[enemy.square] and gait[enemy.square.going] >= p.move.charge
  end
  return could_charge(nearest) and nearest or nearest_such(unit, could_charge)
end

-- 6: for those who have no quarry.
local function stand_off(unit, enemy)
  if unit.range > 0 and not (unit.type == "cavalry" and enemy.range > unit.range) then
    return not can_shoot(unit, enemy) and close_with(unit, enemy, unit.range)
  end
  local firer = nearest_such(unit, function(other) return can_shoot(other, unit) end)
  return firer and move(unit, tactics.flee(unit, firer))
end

-- 7
local function spears_advance(unit, quarry)
  local apart = gap(unit, quarry)
  if apart + pace(unit) > plan.spears_gap or apart <= quarry.range or unit.turns_waited >= PATIENCE then
    return close_with(unit, quarry, 1)
  end
  unit.turns_waited = unit.turns_waited + 1
  return false
end

-- 8
local function cavalry_advance(unit, quarry)
  local front = gap_to_front(unit.army, quarry)
  if front == math.huge or charge_profit(unit, quarry) > 0 and may_attack(unit, quarry) then
    return close_with(unit, quarry, 1)
  end
  local stop_at = max(front, quarry.range) + 1
  return gap(unit, quarry) > stop_at + pace(unit) and close_with(unit, quarry, stop_at)
end

local function manoeuvre(unit, enemy)
  local rushes = unit.army.tactics.orders == "rush"
  if not rushes and unit.square.objective then return false end -- 5
  if not rushes and must_go_to_objective(unit) then return advance(unit, goals.objective) end -- 3
  if rushes or unit.range == 0 or unit.type == "cavalry" then
    local quarry = quarry_of(unit, enemy)
    if not quarry then return stand_off(unit, enemy) end
    if rushes then return close_with(unit, quarry, 1) end
    return (unit.type == "cavalry" and cavalry_advance or spears_advance)(unit, quarry)
  end
  local in_range = gap(unit, enemy) <= unit.range
  if plan.awaits and not in_range then return false end -- 9
  if #goals.objective > 0 and not plan.they_hold and unit.type ~= "gun" then -- 10
    local moved = advance(unit, goals.objective, enemy, unit.range)
    if moved or plan.we_hold then return moved end
  end
  if in_range and in_sight(unit.square, enemy.square) and charge_profit(unit, enemy) <= 0 then return false end
  return close_with(unit, enemy, unit.range)
end

-- For a unit with nothing to shoot at or charge. Infantry deploy or dismount when the enemy is near, or they halt.
local function act_without_target(unit, enemy)
  if unit.gait == gaits.unlimbered then
    if unit.army.tactics.formation == "march_then_deploy" and unit.range > 0 and not unit.square.objective
      and unit.square.going == GOOD and not plan.awaits and safe_to_march(unit, enemy) then change_formation(unit) end
    return
  end
  if unit.marching and unit.type ~= "gun" and not safe_to_march(unit, enemy) then -- 2
    change_formation(unit)
    if unit.type == "infantry" then return end -- M10, M11
  end
  if not manoeuvre(unit, enemy) and unit.marching and unit.type ~= "gun" then change_formation(unit) end
end

local function moves_rather_than_shoots(unit, target, enemy)
  if unit.type == "gun" then return false end
  if unit.army.tactics.orders == "rush" then
    local quarry = quarry_of(unit, enemy)
    return quarry and close_with(unit, quarry, 1)
  end
  if must_go_to_objective(unit) then return advance(unit, goals.objective) end -- 3
  if closes_before_firing(unit, target) then return close_with(unit, target, unit.close_range) end -- 4
  return step_into_cover(unit, target)
end

local function leave_if_hopeless(unit)
  local own = body_of(units_in(unit.melee, unit.army), unit.square)
  local foe = body_of(units_in(unit.melee, unit.army.enemy), unit.square)
  if foe.figures - foe.down > HOPELESS_ODDS * (own.figures - own.down) then
    move(unit, tactics.flee(unit, tactics.nearest_enemy(unit)))
  end
end

-- While the enemy has nobody on the table, there is only the objective to make for.
local function act_unopposed(unit)
  if unit.type == "gun" or not has_way_to(unit, "objective") then return end
  if (unit.square.objective or not advance(unit, goals.objective)) and unit.marching then change_formation(unit) end
end

-- One action.
function tactics.act(unit)
  local mobile = unit.army.tactics.orders ~= "hold" and can_move(unit)
  local regroups = unit.shaken and unit.range > 0 and unit.army.tactics.when_shaken == "regroup"
  if unit.melee then
    if mobile and regroups and not unit.square.objective then leave_if_hopeless(unit) end
    return
  end
  if regroups and #unit.figures >= unit.steady_with then mobile = false end
  if #unit.army.enemy.units == 0 then return mobile and act_unopposed(unit) end
  local enemy = tactics.nearest_enemy(unit)
  local apart = gap(unit, enemy)
  local target = apart <= unit.range and choose_target(unit)
  if mobile and unit.type ~= "gun" and apart <= pace(unit) + 1 and try_a_charge(unit, target) then return end
  if not target then
    if mobile then act_without_target(unit, enemy) end
  elseif unit.marching and unit.type == "infantry" then -- 2
    if apart > pace(enemy) or firers(unit) == 0 then change_formation(unit) else shoot(unit, target) end
  elseif not (mobile and moves_rather_than_shoots(unit, target, enemy)) then
    shoot(unit, target)
  end
end

---------------------------------------------------------------------------------------------------- Tactics: deploying

local ARMS = { gun = 1, infantry = 2, mounted_infantry = 3, cavalry = 4 } -- in their order of acting
local TROOPS = { regular = 1, irregular = 2, native = 3 }
local WORST_GIVEN = { gun = BROKEN, infantry = DIFFICULT, mounted_infantry = DIFFICULT, cavalry = BROKEN } -- with `at`

local function given_square(row)
  local column, line = row.at:match("(%d+)%D+(%d+)")
  return row.count > 0 and column and square_at(tonumber(column), tonumber(line))
end

-- Late units act last. Otherwise those with firearms act first, then by arm, troops and bonus, and those with squares
-- last, from the side's own edge.
local function in_order_of_acting(list, view)
  local sorted, keys = { table.unpack(list) }, {}
  for index, row in ipairs(list) do
    local across, depth = -1, -1
    if given_square(row) then across, depth = view.offset(given_square(row)) end
    keys[row] = { first_turn_of(row), row.firearms and 0 or 1, ARMS[row.type], TROOPS[row.troops], row.bonus and 1 or 0,
      depth, across, row.figures_missing, row.arrival_roll, is_late(row) and row.count or 0, index }
  end
  table.sort(sorted, function(one, other)
    for i, key in ipairs(keys[one]) do
      if key ~= keys[other][i] then return key < keys[other][i] end
    end
    return false
  end)
  return sorted
end

-- Markers start with the first units to act, passing over the guns. They are late only if the whole army is.
local function post_markers(army, kind, number)
  local guns, units = 0, #army.units > 0 and army.units or army.waiting
  while guns < #units - 1 and units[guns + 1].type == "gun" do guns = guns + 1 end
  army.markers[kind] = {}
  for i = 1, number do
    local unit = units[(guns + i - 1) % #units + 1]
    army.markers[kind][i], unit[kind] = unit, unit[kind] + 1
  end
end

-- The first (0) is in the middle, and the rest by turns to either side.
local function from_middle(nth) return nth % 2 == 1 and (nth + 1) // 2 or -nth // 2 end

-- M44: for a late unit with no square, the nearest to the middle of its side's edge that it can enter.
local function entry_on_edge(view, row)
  for nth = 0, view.width - 1 do
    local square = view.square((view.width - 1) // 2 + from_middle(nth), 0)
    if square.going <= WORST_GOING[row.type] then return square end
  end
end

local function enlist(army, unit, is_first_of_row)
  local row, given = unit.row, given_square(unit.row)
  table.insert(is_late(row) and army.waiting or army.units, unit)
  unit.order = #army.units + #army.waiting
  if is_late(row) then
    unit.entry = given or entry_on_edge(army.view, row)
    return
  end
  if row.firearms then army.with_firearms = army.with_firearms + 1 end
  if is_first_of_row and given then
    unit.square, given.unit = given, unit
    table.insert(army.given, given)
  end
end

-- A surrounded army sees the table from the edge opposite its enemy's.
local function new_army(side, other_side, hand)
  local own = p[side]
  local edge = own.edge ~= "none" and own.edge or OPPOSITE[p[other_side].edge] or side == "a" and "south" or "north"
  views[hand][edge] = views[hand][edge] or new_view(edge, hand)
  local army = { name = own.name, edge = own.edge, tactics = own, view = views[hand][edge], units = {}, markers = {},
    casualties = "casualties_" .. side, waiting = {}, due = {}, given = {}, with_firearms = 0 }
  for _, row in ipairs(in_order_of_acting(p["army_" .. side], army.view)) do
    for copy = 1, row.count do
      enlist(army, new_unit(army, row, side:upper() .. #army.units + #army.waiting + 1 .. " " .. row.name), copy == 1)
    end
  end
  army.steady_with = math.ceil(share_of(#army.units + #army.waiting, p.army_morale.test_below))
  post_markers(army, "commander", own.commanders)
  post_markers(army, "stretcher", own.stretchers)
  return army
end

-- The middle of the objective, or else of the map, as a column and a row. Either may end in a half.
local function find_centre()
  local west, east, north, south = columns, 1, rows, 1
  for _, square in ipairs(goals.objective) do
    west, east = min(west, square.column), max(east, square.column)
    north, south = min(north, square.row), max(south, square.row)
  end
  return { column = (west + east) / 2, row = (north + south) / 2 }
end

-- A unit forms up nearer its own home than the enemy's, or nearer its given square than any of his.
local function is_own_ground(army, given, square, centre)
  local function from_home(edge) return edge == "none" and distance(square, centre) or from_edge(square, edge) end
  if not given then return from_home(army.edge) < from_home(army.enemy.edge) end
  for _, theirs in ipairs(army.enemy.given) do
    if distance(theirs, square) <= distance(given, square) then return false end
  end
  return true
end

-- An army that is mostly spears sets off at once, and gains more by keeping together than from cover.
local function suits(unit, square)
  local army = unit.army
  if unit.type ~= "infantry" then return square.going == GOOD end
  return square.cover or 2 * army.with_firearms < #army.units and army.tactics.orders ~= "hold" and army.edge ~= "none"
end

-- The best free square, sought in widening rings. A ring costs 2, leaving the line 1, and ground that does not suit 5.
-- In a square it is a corner that costs 1.
local function square_near(unit, across, depth, centre)
  local army, given, best, least = unit.army, given_square(unit.row), nil, math.huge
  local worst = (given and WORST_GIVEN or WORST_GOING)[unit.type]
  local in_square = not given and army.tactics.deployment == "square"
  for ring = 0, max(columns, rows) do
    if 2 * ring >= least then break end
    for on = -ring, ring do
      for by = -ring, ring, abs(on) == ring and 1 or 2 * ring do
        local square = army.view.square(across + by, depth + on)
        if square and not square.unit and square.going <= worst and is_own_ground(army, given, square, centre) then
          local unsuited = not given and army.tactics.deployment == "by_ground" and not suits(unit, square)
          local out_of_place = in_square and abs(on) == abs(by) or not in_square and on ~= 0
          local cost = 2 * ring + (out_of_place and 1 or 0) + (unsuited and 5 or 0)
          if cost < least then best, least = square, cost end
        end
      end
    end
  end
  return best
end

local function place_in_line(army, nth, centre)
  local view = army.view
  local spacing = army.tactics.deployment == "line" and max(view.width // #army.units, 1) or 1
  local across, depth = (view.width - 1) // 2, min(p.deploy_depth, view.depth) - 1
  if army.edge == "none" then
    local across_1, depth_1 = view.offset(square_at(math.floor(centre.column), math.floor(centre.row)))
    local across_2, depth_2 = view.offset(square_at(math.ceil(centre.column), math.ceil(centre.row)))
    across, depth = min(across_1, across_2), min(depth_1, depth_2)
  end
  nth = nth % (view.width // spacing)
  across = across + spacing * from_middle(nth)
  return max(0, min(across, view.width - 1)), depth
end

local function wave_of(unit)
  if given_square(unit.row) then return "with squares" end
  return unit.army.tactics.deployment == "square" and unit.type ~= "infantry" and "sheltered" or "the rest"
end

-- A square forms round the first of its units.
local function place_units(army, wave, centre)
  local in_line = 0
  for _, unit in ipairs(army.units) do
    if not unit.square and wave_of(unit) == wave then
      local anchor = given_square(unit.row) or army.heart
      local across, depth
      if anchor then
        across, depth = army.view.offset(anchor)
      else
        across, depth = place_in_line(army, in_line, centre)
        in_line = in_line + 1
      end
      unit.square = square_near(unit, across, depth, centre)
      unit.square.unit = unit
      if not anchor and army.tactics.deployment == "square" then army.heart = unit.square end
    end
  end
end

-- A column must gain more bands than it loses in the turn that it takes to deploy.
function tactics.starts_marching(unit)
  local own, enemy = unit.army.tactics, tactics.nearest_enemy(unit)
  if unit.type == "cavalry" or unit.type == "infantry" and unit.row.troops == "native"
    or own.formation == "always_deployed" or own.orders == "hold" or unit.square.objective
    or unit.square.going > WORST_GOING[unit.type] or own.orders ~= "rush" and mostly_spears(unit.army.enemy) then
    return false
  end
  if unit.type ~= "infantry" then return unit.type == "gun" or not enemy or safe_to_march(unit, enemy) end
  if not enemy then return false end
  local march, closing = gap(unit, enemy) - max(unit.range, enemy.range), enemy.range == 0 and pace(enemy) or 0
  return march * (p.move.column - p.move.deployed) > p.move.deployed * (p.move.column + closing)
end

-- Only to save time: routes that are found now are shared by every game.
local function foresee_routes(unit)
  if #goals.objective > 0 then costs_to(goals.objective, unit.gait, unit.square) end
  if #unit.army.enemy.units == 0 or #squares * #unit.army.enemy.units > 10000 then return end
  for _, enemy in ipairs(unit.army.enemy.units) do costs_to(enemy.square, unit.gait, unit.square) end
  if unit.army.edge ~= "none" then costs_to(goals[unit.army.edge], unit.gait, tactics.nearest_enemy(unit).square) end
end

-- Returns both armies, ready for the first turn, and leaves the table empty.
function tactics.deploy(hands)
  local a, b, centre = new_army("a", "b", hands[1]), new_army("b", "a", hands[2]), find_centre()
  a.enemy, b.enemy = b, a
  for _, wave in ipairs { "with squares", "sheltered", "the rest" } do
    place_units(a, wave, centre)
    place_units(b, wave, centre)
  end
  local units = table.move(b.units, 1, #b.units, #a.units + 1, { table.unpack(a.units) })
  for _, unit in ipairs(units) do unit.marching = tactics.starts_marching(unit) end
  for _, unit in ipairs(units) do
    unit.gait, unit.square.unit = gait_of(unit.row, unit.marching), false
    foresee_routes(unit)
  end
  return { a, b }
end
