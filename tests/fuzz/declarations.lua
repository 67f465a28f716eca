-- A seed for the fuzzer, with every key that a rules file may declare.
rules {
  like = "heliograph", title = "t", source = "s", triumph = "win", caveats = { "c" }, max_turns = 3,
  sides = { "A", "B" }, sides_from = { "a.name", "a.name" },
  params = {
    { name = "jocks", default = 2 },
    { name = "a.name", default = "x", max = 9, decorative = true },
    { name = "n", default = 1, min = -1, max = 5, low = -1, high = 1, relative = true, kind = "tactic", side = "a" },
    { name = "c", default = 0.5, min = 0.1, max = "90%", low = 0.2, high = 0.6, help = "h" },
    { name = "s", default = true },
    { name = "w", default = "y", choices = { "y", "z" }, meanings = { "1", "2" } },
    { name = "d", default = "2d6", type = "dice", low = -1, high = 1 },
    { name = "f", default = { 1, 2 } },
    { name = "m", default = { "ab", "c" }, lines = true, max = 4 },
    { name = "l", max = 3, fields = { { name = "v", required = true } }, default = { { name = "r", v = 1 } } },
    { name = "r", refers_to = "l", default = "r" },
  },
  metrics = { "one", { name = "two", label = "{a} two", help = "h" } },
  gauges = { "g" },
  check = function(p) return p.n == 5 and "no", "n" end,
  prepare = function(p) p.n = p.n + 1 end,
}

function play(p)
  record("one", roll(p.d) + #p.m + p.l[p.r].v)
  end_turn(1, 2, 3)
  return "draw"
end
