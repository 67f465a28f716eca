-- Two lines trade volleys until one is gone. Is it better to shoot well, or to be many?
--   muster tune volley-duel.lua --vary rebels=10..30

rules {
  title = "A volley duel",
  sides = { "Redcoats", "Rebels" },
  params = {
    { name = "redcoats", default = 12, min = 1, max = 500, help = "Men in the red line" },
    { name = "rebels", default = 18, min = 1, max = 500, help = "Men in the rebel line" },
    { name = "redcoats_hit", default = "5+", min = 2, max = 6, kind = "printed", help = "A redcoat's d6 to hit" },
    { name = "rebels_hit", default = "6+", min = 2, max = 6, kind = "printed", help = "A rebel's d6 to hit" },
    { name = "fire", default = "together", choices = { "together", "redcoats_first" }, kind = "ruling",
      help = "Whether the rebels who are hit still fire that turn" },
  },
}

function play(p)
  local redcoats, rebels = p.redcoats, p.rebels

  while redcoats > 0 and rebels > 0 do
    local rebels_down = math.min(rebels, hits(redcoats, p.redcoats_hit))
    local replying = rebels
    if p.fire == "redcoats_first" then replying = rebels - rebels_down end
    local redcoats_down = math.min(redcoats, hits(replying, p.rebels_hit))

    redcoats, rebels = redcoats - redcoats_down, rebels - rebels_down
    count("casualties_a", redcoats_down)
    count("casualties_b", rebels_down)
    tell("The volleys leave %d redcoats and %d rebels.", redcoats, rebels)
    end_turn(redcoats, rebels)
  end

  if redcoats > 0 then return "win_a" end
  if rebels > 0 then return "win_b" end
  return "draw"
end
