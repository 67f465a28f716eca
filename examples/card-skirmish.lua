-- A skirmish driven by cards. A red card lets the scouts fire, a black one the sentries, and the
-- joker ends the turn early. The scouts must clear the ford before dawn.
--   muster tune card-skirmish.lua --vary sentries=1..15

rules {
  title = "The ford at night",
  sides = { "Scouts", "Sentries" },
  triumph = "clear the ford",
  params = {
    { name = "scouts", default = 6, min = 1, max = 100, low = 5, high = 7, help = "Men who attack" },
    { name = "sentries", default = 7, min = 1, max = 100, low = 6, high = 8, help = "Men who guard the ford" },
    { name = "cards.red", default = 3, min = 0, max = 26, kind = "printed", help = "Red cards in the deck" },
    { name = "cards.black", default = 2, min = 0, max = 26, kind = "printed", help = "Black cards in the deck" },
    { name = "cards.joker", default = true, kind = "ruling", help = "Whether the deck has its joker" },
    { name = "hit_on", default = "6+", min = 2, max = 6, kind = "printed", help = "The d6 to hit in the dark" },
    { name = "dawn", default = 8, min = 1, max = 100, low = 6, high = 10, help = "The last turn" },
  },
  metrics = { { name = "cards", label = "Cards turned" } },
}

local function new_deck(p)
  local deck = {}
  for _ = 1, p.cards.red do table.insert(deck, "red") end
  for _ = 1, p.cards.black do table.insert(deck, "black") end
  if p.cards.joker then table.insert(deck, "joker") end
  return deck
end

local function fire(p, firers, target)
  local down = math.min(target.men, hits(firers.men, p.hit_on))
  target.men = target.men - down
  count(target.losses, down)
  tell("The %s fire, and %d of the %s are left.", firers.name, target.men, target.name)
end

function play(p)
  local scouts = { name = "scouts", men = p.scouts, losses = "casualties_a" }
  local sentries = { name = "sentries", men = p.sentries, losses = "casualties_b" }
  local deck = new_deck(p)

  for turn = 1, p.dawn do
    heading("Turn %d", turn)
    for _, card in ipairs(shuffle(deck)) do
      count("cards")
      if card == "red" then
        fire(p, scouts, sentries)
      elseif card == "black" then
        fire(p, sentries, scouts)
      else
        tell("The joker ends the turn.")
      end
      if card == "joker" or scouts.men == 0 or sentries.men == 0 then break end
    end
    end_turn(scouts.men, sentries.men)

    if sentries.men == 0 then return "win_a" end
    if scouts.men == 0 then return "win_b" end
  end

  tell("Dawn comes, and the ford is still held.")
  return "win_b"
end
