-- A game of 10,000 stages, for measuring a long timeline.
rules { title = "A long siege", max_turns = 10001 }

function play()
  local garrison, besiegers = 20000, 20000
  for _ = 1, 10000 do
    garrison, besiegers = garrison - d(3) + 1, besiegers - d(3) + 1
    end_turn(garrison, besiegers)
  end
  return garrison > besiegers and "win_a" or "win_b"
end
