-- Two armies roll buckets of dice at each other: to hit, then to save.
-- The numbers in the comments are those of the rules in docs/rules/dice-battle.md.

local unit_fields = {
  { name = "count", default = 1, min = 0, max = 100000, low = -1, high = 1, relative = true,
    help = "Figures in the unit" },
  { name = "dice", default = 1, min = 0, max = 1000, help = "Dice that each figure rolls in a round" },
  { name = "hit_on", default = "4+", min = 1, max = 1000, low = -1, high = 1, relative = true,
    help = "The score for one of its dice to hit" },
  { name = "save_on", default = "999+", min = 0, max = 1000,
    help = "The score to save a hit on this unit; 0, or one out of reach, is no save" },
  { name = "wounds", default = 1, min = 1, max = 1000, help = "Unsaved hits that remove one figure" },
  { name = "initiative", default = 0, min = -100, max = 100,
    help = "The highest strikes first, and equals strike together" },
  { name = "loss_order", default = 0, min = -100, max = 100,
    help = "The lowest takes the hits first, and equals take them in the order listed" },
  { name = "from_round", default = 1, min = 1, max = 1000,
    help = "The first round in which it strikes, as when it must close the range" },
}

local params = {
  { name = "die", default = "d6", min = -1000, max = 1000, help = "What is rolled to hit and to save" },
  { name = "withdrawal", default = "defeat", choices = { "defeat", "draw" }, kind = "ruling",
    meanings = { "The side that stays wins", "Neither side wins" }, help = "What it means to withdraw" },
}

local function declare_side(side, name, units)
  for _, param in ipairs {
    { name = "name", default = name, type = "text", max = 40, decorative = true, help = "What the side is called" },
    { name = "units", default = units, fields = unit_fields, min = 1, max = 50, help = "The army" },
    { name = "breaks_at", default = "100%", help = "It breaks on losing this share of its figures" },
    { name = "withdraws_at", default = 0, min = 0, max = 1000000, side = side,
      help = "It withdraws when it has this many figures left, or fewer", advice = "Withdraw when down to {}" },
    { name = "withdraws_after", default = 9999, min = 0, max = 9999, side = side,
      help = "It withdraws after this round; 0 or 9999 is never", advice = "Withdraw after round {}" },
  } do
    param.name = side .. "." .. param.name
    params[#params + 1] = param
  end
end

declare_side("a", "Defenders", { { name = "rifles", count = 10, hit_on = 5, initiative = 1 } })
declare_side("b", "Attackers", { { name = "spearmen", count = 20, hit_on = 4, from_round = 3 } })

rules {
  title = "A dice battle",
  source = "The common core of many bucket-of-dice games, with your own numbers",
  sides = { "Defenders", "Attackers" },
  sides_from = { "a.name", "b.name" },
  caveats = { "There is no table: every figure that is in the fight can strike, and be struck." },
  params = params,
  metrics = {
    { name = "survivors_a", label = "{a} left", help = "Side A's figures at the end, even if they broke" },
    { name = "survivors_b", label = "{b} left", help = "Side B's figures at the end, even if they broke" },
  },
  gauges = { { name = "strength_a", help = "Side A's figures" }, { name = "strength_b", help = "Side B's figures" } },

  check = function(p)
    for _, side in ipairs { "a", "b" } do
      local figures = 0
      for _, unit in ipairs(p[side].units) do figures = figures + unit.count end
      if figures == 0 then
        return side .. ".units has no figures. Give a unit a count of 1 or more.", side .. ".units"
      end
    end
  end,
}

local initiatives = {}

-- An army at full strength, with its units in their order of loss.
local function form_army(orders, side)
  local army = { orders = orders, losses = "casualties_" .. side, survivors = "survivors_" .. side, figures = 0 }
  for _, unit in ipairs(orders.units) do
    unit.wounds_left = unit.count * unit.wounds
    army.figures = army.figures + unit.count
    army[#army + 1] = unit
    initiatives[#initiatives + 1] = unit.initiative
  end
  table.sort(army, function(one, other) return one.loss_order < other.loss_order end)
  army.at_start = army.figures
  record(army.survivors, army.figures)
  return army
end

-- 2. Each figure that strikes now rolls its dice.
local function strike(p, army, initiative, round)
  local total = 0
  for _, unit in ipairs(army) do
    if unit.initiative == initiative and round >= unit.from_round and unit.count * unit.dice > 0 then
      local scored = hits(unit.count * unit.dice, unit.hit_on, p.die)
      tell("%s, %d %s: %d of %d dice hit.", army.orders.name, unit.count, unit.name, scored, unit.count * unit.dice)
      total = total + scored
    end
  end
  return total
end

-- 3 and 4. Hits fall on one unit until it is gone, and on one figure until it falls.
local function take_hits(p, army, scored)
  for _, unit in ipairs(army) do
    local saved = 0
    while scored > 0 and unit.wounds_left > 0 do
      local taken = math.min(scored, unit.wounds_left) -- no more than could all count
      local saves = unit.save_on > 0 and hits(taken, unit.save_on, p.die) or 0
      unit.wounds_left = unit.wounds_left - (taken - saves)
      scored, saved = scored - taken, saved + saves
    end
    local lost = unit.count - math.ceil(unit.wounds_left / unit.wounds)
    if saved > 0 then tell("%s, %s: %d saved.", army.orders.name, unit.name, saved) end
    if lost > 0 then
      unit.count, army.figures = unit.count - lost, army.figures - lost
      count(army.losses, lost)
      count(army.survivors, -lost)
      tell("%s, %s: %d lost, %d left.", army.orders.name, unit.name, lost, unit.count)
    end
  end
end

-- 5 and 6. Returns how an army leaves the field, if it does.
local function fate_of(army, round)
  local orders, lost = army.orders, army.at_start - army.figures
  if army.figures == 0 then
    return "are destroyed"
  elseif lost > 0 and lost / army.at_start >= orders.breaks_at - 1e-9 then
    return "break"
  elseif army.figures <= orders.withdraws_at or round == orders.withdraws_after then
    return "withdraw"
  end
end

-- 7. A side that withdraws from a beaten enemy has no need to.
local function outcome_of(p, fate_a, fate_b)
  local beaten_a, beaten_b = fate_a and fate_a ~= "withdraw", fate_b and fate_b ~= "withdraw"
  if beaten_a then tell("%s %s.", p.a.name, fate_a) end
  if beaten_b then tell("%s %s.", p.b.name, fate_b) end
  if beaten_a or beaten_b then
    return not beaten_a and "win_a" or not beaten_b and "win_b" or "draw"
  end
  if fate_a then tell("%s withdraw.", p.a.name) end
  if fate_b then tell("%s withdraw.", p.b.name) end
  if p.withdrawal == "draw" or fate_a == fate_b then return "draw" end
  return fate_b and "win_a" or "win_b"
end

function play(p)
  local a, b = form_army(p.a, "a"), form_army(p.b, "b")
  table.sort(initiatives, function(one, other) return one > other end)

  for round = 1, 1000 do
    heading("Round %d", round)
    -- 1. The highest initiative strikes first, and its victims never strike back.
    for step, initiative in ipairs(initiatives) do
      if initiative ~= initiatives[step - 1] then
        local hits_on_b = strike(p, a, initiative, round)
        local hits_on_a = strike(p, b, initiative, round)
        if hits_on_b > 0 then take_hits(p, b, hits_on_b) end
        if hits_on_a > 0 then take_hits(p, a, hits_on_a) end
      end
    end
    end_turn(a.figures, b.figures)

    local fate_a, fate_b = fate_of(a, round), fate_of(b, round)
    if fate_a or fate_b then return outcome_of(p, fate_a, fate_b) end
  end
  return "unfinished"
end
