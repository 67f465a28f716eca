-- Rorke's Drift: a small garrison behind barricades faces one Zulu assault after another.
-- The game is from Wargamer's Newsletter no. 99 (Donald Featherstone, 1970), and belongs to its unnamed author.
-- A1, F1 and so on are the rules on its page of the manual; `muster describe rorkes-drift-1970` explains each p.name.
-- To try a house rule, change a copy of this file, and measure what it does:
--   muster new rorkes-drift-1970 --lua > mine.lua
--   muster compare rorkes-drift-1970 mine.lua

-- What end_stage() reports, for `muster timeline`.
local GAUGES = {
  { name = "strength_a", label = "Defenders left", help = "Riflemen and officers alive" },
  { name = "strength_b", label = "{b} still to face",
    help = "Zulus still attacking, and the whole army again for each assault to come" },
  { name = "officers_left", label = "Officers left", help = "Officers alive" },
  { name = "dead_figures_a", label = "{a} dead figures",
    help = "Dead figures that the English have not yet spent" },
  { name = "dead_figures_b", label = "Zulu dead figures", help = "Dead figures that the Zulus have not yet spent" },
}

rules {
  like = "rorkes-drift-1970", stage = "assault", gauges = GAUGES,
  max_turns = 1000000000, -- p.max_turns limits each assault instead
}

-- Every game starts afresh from these. Each function below uses only those above it, so play() comes last.
local p            -- the parameters
local english      -- riflemen (all who live), reserve (those of them in no zone), officers, dead_figures
local zulus        -- dead_figures
local zones        -- those under attack, in the order of p.zones
local post         -- the zone where the officers stand
local assaults     -- begun so far
local turn         -- of this assault
local tactics = {} -- the players' choices, at the foot of the file

local function new_zone(stretch, warriors, riflemen)
  return {
    name = stretch.name:gsub("_", " "), barricade = stretch.barricade, ledge = stretch.ledge,
    frontage = stretch.frontage,
    -- The riflemen. One who has fought or fired in this turn is no longer loaded.
    loaded = riflemen, unloaded = 0, in_melee = 0, just_fired = 0,
    -- The Zulus, by how far they have come, and their wave.
    outside = warriors, broken_through = 0, on_barricade = 0, inside = 0,
    strength = warriors, lost = 0, tested = false, last_round = false,
  }
end

local function zulus_in(zone)
  return zone.outside + zone.broken_through + zone.on_barricade + zone.inside
end

local function riflemen_in(zone)
  return zone.loaded + zone.unloaded + zone.in_melee + zone.just_fired
end

local function garrison()
  return english.riflemen + english.officers
end

local function attackers()
  local total = 0
  for i = 1, #zones do total = total + zulus_in(zones[i]) end
  return total
end

-- Takes up to `wanted` figures from a zone's groups, in the order given. Returns how many it found.
local function take(zone, groups, wanted)
  local found = 0
  for i = 1, #groups do
    local some = math.min(zone[groups[i]], wanted - found)
    zone[groups[i]], found = zone[groups[i]] - some, found + some
    if found == wanted then break end
  end
  return found
end

local function zulus_fall(zone, dead)
  zone.lost = zone.lost + dead
  count("casualties_b", dead)
end

local function officer_falls()
  tell("An officer falls.")
  english.officers = english.officers - 1
  count("casualties_a")
  count("officers_killed")
end

local function rifleman_falls()
  english.riflemen = english.riflemen - 1
  count("casualties_a")
end

-- Fire

-- F1. Pistols fire for some turns running, and then stop to be loaded.
local function pistol_shots()
  local pistol = p.pistol
  local loaded = (turn - 1) % (pistol.firing_turns + pistol.reload_turns) < pistol.firing_turns
  return loaded and english.officers * pistol.shots or 0
end

-- F1 and F2. So many riflemen fire, and the officers if they are here.
local TARGETS = { "on_barricade", "inside", "outside" }

local function fire(zone, riflemen)
  local struck = hits(riflemen, p.fire_hit, "2d6")
  if zone == post then struck = struck + hits(pistol_shots(), p.fire_hit - p.pistol.bonus, "2d6") end
  local dead = take(zone, TARGETS, struck)
  zulus_fall(zone, dead)
  if dead > 0 then tell("At the %s, fire brings down %d.", zone.name, dead) end
end

-- F3. The Zulu riflemen. A victim is counted off along the officers, the reserve and the zones.
local RIFLEMEN = { "in_melee", "just_fired", "unloaded", "loaded" }

local function kill_any_defender()
  local man = d(garrison()) - english.officers
  if man <= 0 then return officer_falls() end
  rifleman_falls()
  if man <= english.reserve then
    english.reserve = english.reserve - 1
    return
  end
  man = man - english.reserve
  for _, zone in ipairs(zones) do
    for _, group in ipairs(RIFLEMEN) do
      if man <= zone[group] then
        zone[group] = zone[group] - 1
        return
      end
      man = man - zone[group]
    end
  end
end

local function zulu_rifles()
  local dead = math.min(garrison(), hits(p.zulu_riflemen // p.zulu_rifle_group, p.zulu_rifle_hit, "2d6"))
  if dead > 0 then tell("Zulu marksmen pick off %d.", dead) end
  for _ = 1, dead do kill_any_defender() end
end

-- The fight in a zone

-- Z1.
local function cross_barricade(zone)
  zone.inside, zone.on_barricade, zone.broken_through = zone.inside + zone.on_barricade, zone.broken_through, 0
  if not p.crossing_delay then zone.inside, zone.on_barricade = zone.inside + zone.on_barricade, 0 end
end

-- Z3.
local function fire_at_will(zone)
  zone.just_fired = math.min(zone.loaded, p.ranks * zone.frontage)
  zone.loaded = zone.loaded - zone.just_fired
  fire(zone, zone.just_fired)
end

-- Z5. The scores that kill a Zulu and a defender: in the open, and at a zone's wall.
local function melee_row(name)
  local row = p.barricades[name]
  if p.melee_columns == "roller" then return row.english_dies_on, row.zulu_dies_on end
  return row.zulu_dies_on, row.english_dies_on
end

local function scores_at_wall(zone)
  local zulu_dies_on, english_dies_on = melee_row(zone.barricade)
  if p.zulu_at_wall == "in_open" then zulu_dies_on = melee_row("open") end
  if zone.ledge then return zulu_dies_on - p.ledge_bonus, english_dies_on + p.ledge_penalty end
  return zulu_dies_on, english_dies_on
end

-- Z4 and Z5. One defender meets each warrior, and spare warriors make it two to one.
-- Returns the defenders who fight, the Zulus and the defenders who die, and the Zulus who would get past a wall.
local function hand_to_hand(defenders, warriors, zulu_dies_on, english_dies_on)
  local fights = math.min(defenders, warriors)
  local doubled = math.min(fights, warriors - fights)
  local zulus_dead, english_dead, through = 0, 0, warriors - fights - doubled
  local passes_on = english_dies_on - p.breakthrough_margin
  for fight = 1, fights do
    local bonus = fight <= doubled and p.two_to_one_bonus or 0
    local blow = roll("2d6") + bonus
    if roll("2d6") >= zulu_dies_on then
      zulus_dead = zulus_dead + 1
    elseif blow >= passes_on then
      through = through + 1
    end
    if fight <= doubled then -- nobody strikes at the second Zulu
      local second_blow = roll("2d6") + bonus
      if second_blow >= passes_on then through = through + 1 end
      blow = math.max(blow, second_blow)
    end
    if blow >= english_dies_on then english_dead = english_dead + 1 end
  end
  return fights, zulus_dead, english_dead, through
end

-- Z4 and Z5. Inside first, and then at the wall. Returns the riflemen who fought and live.
local function melee(zone, defenders)
  local fought_inside, killed_inside, lost_inside = hand_to_hand(defenders, zone.inside, melee_row("open"))
  local fought_at_wall, killed_at_wall, lost_at_wall, through =
    hand_to_hand(defenders - fought_inside, math.min(zone.outside, zone.frontage), scores_at_wall(zone))
  local fought, killed = fought_inside + fought_at_wall, killed_inside + killed_at_wall
  local lost = lost_inside + lost_at_wall
  zone.inside = zone.inside - killed_inside
  zone.outside, zone.broken_through = zone.outside - killed_at_wall - through, through
  zulus_fall(zone, killed)
  count("breakthroughs", through)
  if killed + lost > 0 then tell("At the %s, melee costs the Zulus %d and the English %d.", zone.name, killed, lost) end
  if through > 0 then tell("At the %s, warriors break through: %d.", zone.name, through) end

  local riflemen = take(zone, RIFLEMEN, fought) -- any others who fought are officers
  for fallen = 0, lost - 1 do
    if d(fought - fallen) <= riflemen then
      riflemen = riflemen - 1
      rifleman_falls()
    else
      officer_falls()
    end
  end
  return riflemen
end

local function fight(zone)
  cross_barricade(zone)
  local defenders = riflemen_in(zone) + (zone == post and english.officers or 0)
  local english_first = defenders > zone.inside or chance(1 / 2) -- Z2
  local may_fire = turn > p.volleys + 1
  if may_fire and english_first then fire_at_will(zone) end
  local survivors = melee(zone, defenders)
  if may_fire and not english_first then fire_at_will(zone) end

  -- F2. Whoever neither fought nor fired has had the turn to reload.
  zone.loaded = zone.loaded + zone.unloaded + zone.in_melee
  zone.unloaded, zone.in_melee, zone.just_fired = zone.just_fired, survivors, 0
end

-- Morale and dead figures

local function retire(zone, how)
  if zulus_in(zone) > 0 then tell("The wave at the %s %s.", zone.name, how) end
  zone.outside, zone.broken_through, zone.on_barricade, zone.inside = 0, 0, 0, 0
end

-- M2. Returns how many of the `dead` come back.
local function spend_dead_figures(side, dead)
  local figures = math.min(side.dead_figures, dead // p.dead_per_figure)
  side.dead_figures = side.dead_figures - figures
  return figures * p.dead_per_figure
end

-- M1.
local function test_morale(zone)
  zone.tested = true
  count("waves_tested")
  local score = roll("2d6")
  if score < p.morale.one_round_on then return retire(zone, "turns back") end
  zone.last_round = score < p.morale.fight_on
  tell("The wave at the %s %s.", zone.name, zone.last_round and "will stay for one round" or "presses on")
  local returning = tactics.spends_dead_figures(zone) and spend_dead_figures(zulus, zone.lost) or 0
  zone.outside = zone.outside + returning
  if returning > 0 then tell("Dead figures bring back %d.", returning) end
end

local HAIR = 1e-9 -- a computer makes some shares, such as 7% of 100, a hair too large

local function check_morale()
  for _, zone in ipairs(zones) do
    if zone.last_round then retire(zone, "has fought its round, and draws off") end
    if not zone.tested and zulus_in(zone) > 0 and zone.lost + HAIR >= p.morale.test_at * zone.strength then
      test_morale(zone)
    end
    if tactics.withdraws(zone) then retire(zone, "withdraws") end
  end
end

-- M2.
local function return_english_dead()
  local returning = garrison() > 0 and spend_dead_figures(english, p.defenders - english.riflemen) or 0
  english.riflemen, english.reserve = english.riflemen + returning, english.reserve + returning
  if returning > 0 then tell("Riflemen come back from the hospital: %d.", returning) end
end

-- An assault

-- The `place`th of so many even shares. The first have the odd men.
local function share(total, shares, place)
  return total // shares + (place <= total % shares and 1 or 0)
end

-- A1.
local function form_up()
  local waves = math.min(p.zones_attacked, #p.zones, p.zulus // p.min_wave)
  english.reserve = tactics.reserve()
  zones, turn = {}, 0
  for i, stretch in ipairs(tactics.targets(waves)) do
    zones[i] = new_zone(stretch, share(p.zulus, waves, i), share(english.riflemen - english.reserve, waves, i))
    tell("At the %s, it is %d against %d.", zones[i].name, zones[i].outside, zones[i].loaded)
  end
  count("assaults")
  count("waves", waves)
end

-- A2. The same men fire every volley, and loaded men step into any gaps.
local function volley()
  post = tactics.post()
  for _, zone in ipairs(zones) do
    if zulus_in(zone) > 0 then
      local stepping_in = math.min(zone.loaded, p.ranks * zone.frontage - zone.unloaded)
      zone.loaded, zone.unloaded = zone.loaded - stepping_in, zone.unloaded + stepping_in
      fire(zone, zone.unloaded)
    end
  end
  zulu_rifles()
end

-- A3.
local function turn_at_the_walls()
  post = tactics.post()
  tactics.reinforce_post()
  tactics.move_unopposed_zulus()
  for _, zone in ipairs(zones) do
    if zulus_in(zone) > 0 then fight(zone) end
  end
  if p.zulu_rifles_fire == "every_turn" then zulu_rifles() end
  check_morale()
  return_english_dead()
end

-- Returns whether it was fought to its end.
local function assault(number)
  heading("Assault %d of %d", number, p.resurrections + 1)
  assaults = number
  form_up()
  if p.volleys == 0 then check_morale() end
  while turn < p.volleys or (attackers() > 0 and garrison() > 0) do
    if turn == p.max_turns then return false end
    turn = turn + 1
    heading("Assault %d, turn %d", number, turn)
    if turn <= p.volleys then volley() else turn_at_the_walls() end
    if turn == p.volleys then check_morale() end
    end_turn()
  end
  return true
end

function play(parameters)
  p = parameters
  english = { riflemen = p.defenders, reserve = 0, officers = p.officers, dead_figures = p.english_dead_figures }
  zulus = { dead_figures = p.zulu_dead_figures }
  for number = 1, p.resurrections + 1 do
    local finished = assault(number)
    record("defenders_left", garrison())
    if finished and garrison() > 0 then tell("The assault is beaten off, and the garrison numbers %d.", garrison()) end
    local to_come = (p.resurrections + 1 - number) * p.zulus
    end_stage(garrison(), attackers() + to_come, english.officers, english.dead_figures, zulus.dead_figures)
    if garrison() == 0 then return "win_b" end
    if not finished then return "unfinished" end
  end
  return "win_a"
end

-- The tactics. Every tie goes to the zone that is listed first.

-- A1. Which rows of p.zones the waves attack. By chance, every set of them is as likely as any other.
function tactics.targets(waves)
  local targets = {}
  for i, stretch in ipairs(p.zones) do
    local wanted, left = waves - #targets, #p.zones - i + 1
    if wanted > 0 and (p.zulu_target == "in_order" or d(left) <= wanted) then table.insert(targets, stretch) end
  end
  return targets
end

function tactics.reserve()
  return math.min(p.reserve, english.riflemen)
end

-- R1. The officers go where the Zulus' lead over the riflemen is greatest.
function tactics.post()
  local neediest, greatest_lead = nil, -math.huge
  for _, zone in ipairs(zones) do
    local warriors = zulus_in(zone)
    local lead = warriors - riflemen_in(zone)
    if warriors > 0 and lead > greatest_lead then neediest, greatest_lead = zone, lead end
  end
  return neediest
end

-- R2. The reserve follows them, and so do the riflemen who have no Zulus before them.
function tactics.reinforce_post()
  local before = riflemen_in(post)
  post.loaded, english.reserve = post.loaded + english.reserve, 0
  for _, zone in ipairs(zones) do
    if zulus_in(zone) == 0 then
      post.loaded, post.unloaded = post.loaded + zone.loaded, post.unloaded + zone.unloaded + zone.in_melee
      zone.loaded, zone.unloaded, zone.in_melee = 0, 0, 0
    end
  end
  local arrived = riflemen_in(post) - before
  if arrived > 0 then tell("Riflemen run to the %s: %d.", post.name, arrived) end
end

-- R3. Zulus who are inside and face nobody turn on the most riflemen or, if there are none, on the officers.
function tactics.move_unopposed_zulus()
  for _, zone in ipairs(zones) do
    if zone.inside > 0 and zone ~= post and riflemen_in(zone) == 0 then
      local target, most = post, 0
      for _, other in ipairs(zones) do
        if riflemen_in(other) > most then target, most = other, riflemen_in(other) end
      end
      tell("Zulus cross from the %s to the %s: %d.", zone.name, target.name, zone.inside)
      target.inside, zone.inside = target.inside + zone.inside, 0
    end
  end
end

-- M2. For a wave that has just passed its test. Those bought back do more harm once the garrison has thinned.
function tactics.spends_dead_figures(zone)
  return assaults >= p.revive_from_assault and (p.revive_on == "any_pass" or not zone.last_round)
end

-- M3.
function tactics.withdraws(zone)
  return zulus_in(zone) < p.retreat_below
end
