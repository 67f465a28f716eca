-- A game whose names are those of CSV columns, whose words look like markup, and whose metrics are
-- negative or huge. </pre><script>document.title = 'ran'</script>
rules {
  title = "<b>$x^$ {a} {{7*7}}</b> Бородино",
  sides = { "The French", "Русские $ {b}" },
  triumph = "take the $redoubt$",
  params = {
    { name = "Edge", default = 0, min = -9, max = 9 },
    { name = "turns", default = 2, min = 1, max = 9, low = 1, high = 4, help = "<i>$x_$ | `a`" },
    { name = "seed", default = 3, low = -2, high = 5 },
    { name = "value", default = "25%" },
    { name = "outcome", default = "open" },
    { name = "target", default = 1 },
    { name = "changes", default = 1 },
    { name = "params.seed", default = 1 },
    { name = "way", default = "$a$", choices = { "$a$", "<b>", "{x} шаг" }, kind = "ruling" },
    { name = "units", fields = { { name = "count", default = 2 } }, default = { { name = "Old Guard" } } },
  },
  metrics = {
    { name = "score", label = "The lead of {a} over {b} at the end of a very long day" },
    { name = "Huge", label = "$ {x} <u>" },
    "game", "games", "complete", "verdict", "confidence", "x", "x_mean", "win_a_low",
  },
}

function play(p)
  for _ = 1, p.turns do end_turn() end
  local score = d6()
  score = score - d6() + p.Edge - 3
  record("score", score)
  record("Huge", (d(1001) - 1) * 1000000 * (p.Edge > 0 and 1 or -1))
  for _, name in ipairs { "game", "games", "complete", "verdict", "confidence", "x", "x_mean" } do
    record(name, -d6())
  end
  return score + p.seed + (p.way == "<b>" and 1 or 0) > 0 and "win_a" or "win_b"
end
