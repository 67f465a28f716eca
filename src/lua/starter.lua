-- A game for muster. Change what you like, and then:
--   muster check mine.lua                      finds mistakes
--   muster run mine.lua                        gives the odds
--   muster replay mine.lua                     tells one game
--   muster tune mine.lua --vary raiders=1..60  finds the number that makes it fair
-- Whatever follows two hyphens, like this, is a comment.

rules {
  title = "Raid on the mill",
  sides = { "Militia", "Raiders" }, -- side A, then side B

  -- The numbers that you may want to change, with --set or --vary. play() reads them as p.militia.
  params = {
    { name = "militia", default = 10, min = 1, max = 200, low = 8, high = 12, help = "Men at the mill" },
    { name = "raiders", default = 18, min = 1, max = 200, low = 15, high = 21, help = "Men in the raid" },
    { name = "hit_on", default = "5+", min = 2, max = 7, kind = "printed", help = "A militiaman's d6 to hit" },
    { name = "nerve", default = "2d6", kind = "printed", help = "The raiders flee if this beats their number" },
  },

  -- What to measure, besides casualties_a, casualties_b and turns.
  metrics = { { name = "fled", label = "Raiders who fled" } },
}

-- Plays one game, and returns "win_a", "win_b" or "draw".
function play(p)
  local militia, raiders = p.militia, p.raiders

  while true do
    -- hits(n, score) rolls n dice, and counts those that reach the score.
    local shot = math.min(raiders, hits(militia, p.hit_on))
    raiders = raiders - shot
    local lost = math.min(militia, hits(raiders, 6))
    militia = militia - lost

    count("casualties_a", lost)
    count("casualties_b", shot)
    tell("The militia hit %d and lose %d: it is %d against %d.", shot, lost, militia, raiders)
    local raid_over = militia > 0 and (raiders == 0 or roll(p.nerve) > raiders)
    end_turn(militia, raiders) -- after the turn's last roll; `muster timeline` follows these numbers

    if militia == 0 then
      return "win_b"
    elseif raid_over then
      tell("The raid is over.")
      record("fled", raiders)
      return "win_a"
    end
  end
end
