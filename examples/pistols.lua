-- A duel with tactics for both sides. Two officers walk towards each other with one shot each.
-- Fire early and you may miss; fire late and you may never fire.
--   muster best pistols.lua

rules {
  title = "Pistols at dawn",
  sides = { "Hussars", "Lancers" },
  triumph = "win the duel",
  params = {
    { name = "paces", default = 10, min = 1, max = 40, kind = "printed", help = "The distance at the start" },
    { name = "a.aim", default = "2d6", help = "The hussar hits if this beats the distance" },
    { name = "b.aim", default = "d10", help = "The lancer hits if this beats the distance" },
    { name = "a.fires_at", default = 6, min = 0, max = 40, side = "a", low = 4, high = 8,
      help = "The distance at which the hussar fires", advice = "Fire at {} paces" },
    { name = "b.fires_at", default = 7, min = 0, max = 40, side = "b", low = 4, high = 8,
      help = "The distance at which the lancer fires", advice = "Fire at {} paces" },
    { name = "shots_heard", default = true, kind = "ruling",
      help = "Whether a man knows that the other has missed, and so can walk right up to him" },
  },
  metrics = { { name = "distance", label = "Paces at the end" } },
  gauges = { { name = "hussar_loaded" }, { name = "lancer_loaded" } },
}

local function will_fire(p, man, other, paces)
  if not man.loaded then return false end
  if p.shots_heard and not other.loaded then return paces == 0 end
  return paces <= man.plan.fires_at
end

local function fire(man, paces)
  local hit = roll(man.plan.aim) > paces
  man.loaded = false
  tell("At %d paces the %s fires, and %s.", paces, man.name, hit and "hits" or "misses")
  return hit
end

function play(p)
  local hussar = { name = "hussar", plan = p.a, loaded = true }
  local lancer = { name = "lancer", plan = p.b, loaded = true }

  for paces = p.paces, 0, -1 do
    -- Both decide before either shot is heard.
    local hussar_fires, lancer_fires = will_fire(p, hussar, lancer, paces), will_fire(p, lancer, hussar, paces)
    local lancer_hit = hussar_fires and fire(hussar, paces)
    local hussar_hit = lancer_fires and fire(lancer, paces)

    record("casualties_a", hussar_hit)
    record("casualties_b", lancer_hit)
    record("distance", paces)
    end_turn(not hussar_hit, not lancer_hit, hussar.loaded, lancer.loaded)

    if hussar_hit and lancer_hit then return "draw" end
    if lancer_hit then return "win_a" end
    if hussar_hit then return "win_b" end
    if not hussar.loaded and not lancer.loaded then break end
  end

  tell("Honour is satisfied.")
  return "draw"
end
