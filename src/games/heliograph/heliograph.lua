-- Heliograph: a few Highlanders keep a signal post on the North West Frontier until the relief comes.
-- The game is from The Gauntlet no. 16 (Craig Martelle Publications, 1999), and belongs to its author.
-- The rules are numbered as on its page of the manual, and `muster describe heliograph` explains each p.something.
-- To try a house rule, change a copy of this file, and measure what it does:
--   muster new heliograph --lua > mine.lua
--   muster compare heliograph mine.lua

-- What end_turn() reports, for `muster timeline`.
local GAUGES = {
  { name = "strength_a", label = "{a} standing", help = "Jocks on their feet" },
  { name = "strength_b", label = "{b} (not counted)",
    help = "Always 0: the Pathans are not counted, since there is no end to them" },
  { name = "wounds", label = "Wounds", help = "Wounds that the standing Jocks have between them" },
  { name = "ammunition", label = "Ammunition points", help = "Points of rapid fire not yet spent" },
  { name = "nco_standing", label = "NCO standing", help = "1 while the NCO is on his feet, and then 0" },
}

rules { like = "heliograph", gauges = GAUGES }

-- Every game starts afresh from these. Each function below uses only those above it, so play() comes last.
local p            -- the parameters
local turn = 0
local jocks = {}   -- those who are standing; each is { number = 2, wounds = 0, out = false }
local ammo         -- points of rapid fire, held in common
local rounds = 0   -- of sniping and melee
local tactics = {} -- the NCO's choices, at the foot of the file

local MOST_ROUNDS = 50000 -- some house rules make a fight endless

local function another_round()
  rounds = rounds + 1
  return rounds <= MOST_ROUNDS
end

-- The last of the figures takes the empty place.
local function remove(figures, place)
  local last = #figures
  figures[place] = figures[last]
  figures[last] = nil
end

-- Rule 3. Wounds: `effect` is p.when_shot or p.when_beaten.
local function hurt(jock, effect)
  local die = d6()
  if die >= effect.out_on then
    tell("No. %d falls.", jock.number)
    jock.out = true
    for i = #jocks, 1, -1 do
      if jocks[i] == jock then remove(jocks, i) end
    end
    count("casualties_a")
  elseif die >= effect.wound_on then
    tell("No. %d is wounded.", jock.number)
    jock.wounds = jock.wounds + 1
  else
    tell("No. %d is only scratched.", jock.number)
  end
end

-- Rule 3. A Pathan's bullet that hits finds any standing Jock.
local function bullet_hits()
  if #jocks > 0 then hurt(pick(jocks), p.when_shot) end
end

-- Rule 4. The Jocks' volley, needing this score. Returns the hits.
local function volley(score, rapid)
  local points = 0
  if rapid and ammo > 0 then
    points = math.min(ammo, #jocks)
    if points < #jocks then tactics.put_fittest_first() end
    ammo = ammo - points
    tell("Rapid fire! Points of ammunition left: %d.", ammo)
  end
  local struck, penalty = 0, p.wound_penalty
  for i = 1, #jocks do
    struck = struck + hits(i <= points and p.rapid_shots or 1, score + jocks[i].wounds * penalty, "2d6")
  end
  return struck
end

-- Rule 5. Heavy sniping. `snipers` holds each man's run of misses, and `run` is the whole party's.
local function sniping(number)
  local snipers, run = {}, 0
  for i = 1, number do snipers[i] = 0 end
  local to_hit, patience, singly = p.sniper_hit, p.sniper_misses, p.misses_counted == "each"
  while number > 0 and another_round() do
    tell("Snipers firing: %d.", number)
    for i = number, 1, -1 do
      if d6() >= to_hit then
        bullet_hits()
        snipers[i], run = 0, 0
      elseif singly then
        snipers[i] = snipers[i] + 1
        if snipers[i] >= patience then remove(snipers, i) end
      else
        run = run + 1
        if run >= patience then return tell("The snipers give up.") end
      end
    end
    number = #snipers
    if #jocks == 0 then return end
    if number == 0 then return tell("The last of them gives up.") end

    local struck = p.return_fire and volley(p.hit_sniper, tactics.rapid_fire_at_snipers(number)) or 0
    if struck > 0 then
      local killed = math.min(struck, number)
      for _ = 1, killed do remove(snipers, d(#snipers)) end
      number = #snipers
      count("casualties_b", killed)
      tell("A volley answers, and kills %d.", killed)
      if p.sniper_killed == "all_leave" then return tell("The sniping stops.") end
    end
  end
end

-- Rules 6 and 7. The Pathans of a rush are { number = 7, shields = 2 }.
local function keep_nerve(pathans, nerve_dice)
  local throw = roll(nerve_dice)
  return throw < pathans.number or (throw == pathans.number and p.nerve == "at_most")
end

-- A bullet or a blow strikes one of them.
local function strike(pathans, has_shield, shield_counts)
  if has_shield and shield_counts and d6() >= p.shield_save then return tell("A Pathan is saved by his shield.") end
  tell("A Pathan falls.")
  pathans.number = pathans.number - 1
  if has_shield then pathans.shields = pathans.shields - 1 end
  count("casualties_b")
end

-- Rule 7. Melee. The best roll on each side decides a fight, and one of the losers takes the blow.
local function fight(ours, theirs, pathans)
  local our_best, their_best = -math.huge, -math.huge
  for i = 1, #ours do
    our_best = math.max(our_best, roll(p.melee_dice) + p.melee_bonus - ours[i].wounds * p.wound_penalty)
  end
  for _ = 1, #theirs do
    their_best = math.max(their_best, roll(p.melee_dice))
  end
  if our_best > their_best then strike(pathans, pick(theirs).has_shield, true) end
  if our_best < their_best then hurt(pick(ours), p.when_beaten) end
end

-- Deals one side's figures out among the fights, like cards.
local function deal(figures, fights)
  shuffle(figures)
  local hands = {}
  for i = 1, fights do hands[i] = { figures[i] } end
  if p.outnumbering == "gang_up" then
    for i = fights + 1, #figures do table.insert(hands[(i - 1) % fights + 1], figures[i]) end
  end
  return hands
end

local function melee(pathans)
  local must_test = p.melee_nerve == "before"
  while pathans.number > 0 and #jocks > 0 do
    if must_test and not keep_nerve(pathans, p.nerve_dice) then return tell("The Pathans withdraw.") end
    if not another_round() then return end
    tell("Hand to hand, it is %d against %d.", #jocks, pathans.number)
    local fights, figures = math.min(#jocks, pathans.number), {}
    for i = 1, pathans.number do figures[i] = { has_shield = i <= pathans.shields } end
    local ours, theirs = deal(jocks, fights), deal(figures, fights)
    for i = 1, fights do fight(ours[i], theirs[i], pathans) end
    must_test = true
  end
end

-- Rule 6. A rush.
local function rush()
  count("rushes")
  local pathans = { number = roll(p.chargers), shields = 0 }
  for _ = 1, pathans.number do
    if chance(p.shield_chance) then pathans.shields = pathans.shields + 1 end
  end
  tell("A rush, %d strong!", pathans.number)
  for dash = 1, roll(p.dashes) do
    if pathans.number == 0 then return end
    if not keep_nerve(pathans, p.dash_dice) then
      tell("The Pathans go to ground, fire and are gone.")
      for _ = 1, hits(pathans.number, p.sniper_hit) do bullet_hits() end
      return
    end
    tell("Dash %d brings %d on, into a volley.", dash, pathans.number)
    for _ = 1, volley(p.hit_rush, tactics.rapid_fire_at_rush(pathans.number)) do
      if pathans.number == 0 then return end
      strike(pathans, d(pathans.number) <= pathans.shields, p.shields_stop == "melee_and_fire")
    end
  end
  melee(pathans)
end

-- Rule 8. A message. Returns whether it is garbled.
local WHO = { "Sgt McTavish", "Lt Boddington", "Col. Moriarty", "Mr Danvers", "Mrs St John Dawlish", "Naik Chaterjee" }
local WHAT = { "pinned", "capture", "attack", "treaty", "fever", "arrest" }
local NEWS = { "is pinned down", "has taken the Mullah", "is under attack", "has made a treaty", "has fever",
               "is under arrest" }
local WHERE = { "in a nullah", "up the Khyber Pass", "in Kandahar", "in the Kabul Residency", "at a Lahore tea party",
                "in a Cawnpore bawdy house" }

local function message()
  count("messages")
  local who, what, where = d6(), d6(), d6()
  local garbled = false
  if p.garbled == "table" then
    local fits = p.sense[WHAT[what]]
    garbled = not (fits.subjects[who] and fits.places[where])
  elseif p.garbled == "unless_one_row" then
    garbled = who ~= what or what ~= where
  end
  tell('"%s %s %s." %s', WHO[who], NEWS[what], WHERE[where], garbled and "Garbled, surely." or "It is passed on.")
  return garbled
end

-- Rule 2. The turn's event. Returns true after a garbled message.
local function event(bonus)
  local die, events = d6() + bonus, p.events
  if die >= events.attack_on then
    if d6() >= events.rush_on then rush() else sniping(roll(p.snipers)) end
  elseif die >= events.pot_shot_on then
    tell("A lone sniper takes aim.")
    if p.lone_sniper == "persists" then
      sniping(1)
    elseif d6() >= p.sniper_hit then
      bullet_hits()
    else
      tell("He misses.")
    end
  elseif die >= events.message_on then
    return message()
  else
    tell("All is quiet.")
  end
end

local function wounds_carried()
  local wounds = 0
  for i = 1, #jocks do wounds = wounds + jocks[i].wounds end
  return wounds
end

-- Rule 1. The watch.
function play(parameters)
  p = parameters
  for i = 1, p.jocks do jocks[i] = { number = i, wounds = 0, out = false } end
  local nco = jocks[1]
  ammo = p.jocks * p.ammo_points
  tell("The post is held by %d, and No. 1 is the NCO.", p.jocks)

  local garbled = false
  while turn < p.watch_turns and #jocks > 0 and rounds <= MOST_ROUNDS do
    turn = turn + 1
    heading("Turn %d", turn)
    garbled = event(garbled and p.garbled_bonus or 0)
    end_turn(#jocks, 0, wounds_carried(), ammo, not nco.out)
  end

  for i = 1, #jocks do count("jocks_wounded", jocks[i].wounds > 0) end
  record("nco_standing", not nco.out)
  record("ammo_left", ammo)
  if rounds > MOST_ROUNDS then return "unfinished" end
  if #jocks == 0 or (p.victory == "nco_standing" and nco.out) then return "win_b" end
  return "win_a"
end

-- The tactics. The NCO sees how many Pathans there are, and nothing of the dice.

function tactics.rapid_fire_at_snipers(snipers)
  return snipers >= p.rapid_fire_snipers_at
end

function tactics.rapid_fire_at_rush(pathans)
  return pathans >= p.rapid_fire_at
end

-- When the points will not go round, the least wounded men have them.
function tactics.put_fittest_first()
  table.sort(jocks, function(one, other) return one.wounds < other.wounds end)
end
