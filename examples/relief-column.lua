-- A campaign with supply. A column must cross the desert before a fort falls. Each day's march eats
-- rations, and the wagons that carry them draw raiders. How many should it take?
--   muster sweep relief-column.lua --vary rations=4..24:2

rules {
  title = "The relief column",
  sides = { "Column", "Besiegers" },
  triumph = "relieve the fort",
  params = {
    { name = "companies", default = 6, min = 1, max = 50, low = 5, high = 7, help = "Companies that set out" },
    { name = "needed", default = 3, min = 1, max = 50, help = "Companies that it takes to lift the siege" },
    { name = "miles", default = 60, min = 1, max = 500, low = 55, high = 65, help = "The way to the fort" },
    { name = "days", default = 12, min = 1, max = 100, low = 11, high = 13, help = "How long the fort can hold" },
    { name = "march", default = "d6+3", min = 0, max = 100, kind = "printed", help = "Miles in a day" },
    { name = "raid_chance", default = "3%", kind = "printed", help = "A raid's daily chance, for each ration carried" },
    { name = "forage_on", default = "4+", min = 2, max = 7, kind = "printed", help = "The d6 to find two rations" },
    { name = "rations", default = 10, min = 0, max = 30, side = "a", low = 6, high = 14,
      help = "Days of food that it sets out with", advice = "Take food for {} days" },
    { name = "when_hungry", default = "forage", choices = { "forage", "press_on" }, side = "a",
      help = "What it does with no rations left" },
  },
  metrics = {
    { name = "raids", label = "Raids" },
    { name = "spare_days", label = "Days to spare", help = "Days that the fort had left when it was relieved" },
  },
  gauges = { { name = "rations" }, { name = "miles_to_go" } },
}

local function lose_company(column, how)
  column.companies = column.companies - 1
  count("casualties_a")
  tell("A company is lost to %s.", how)
end

local function forage(p, column)
  local found = hits(1, p.forage_on) * 2
  column.rations = column.rations + found
  tell("The column halts to forage, and finds %d rations.", found)
end

local function march(p, column)
  column.to_go = math.max(0, column.to_go - roll(p.march))
  tell("It marches to within %d miles of the fort.", column.to_go)
  if column.rations > 0 then
    column.rations = column.rations - 1
  else
    lose_company(column, "hunger")
  end
end

function play(p)
  local column = { companies = p.companies, rations = p.rations, to_go = p.miles }

  for day = 1, p.days do
    heading("Day %d", day)
    if chance(math.min(1, p.raid_chance * column.rations)) then
      count("raids")
      lose_company(column, "a raid")
    end
    if column.rations == 0 and p.when_hungry == "forage" then
      forage(p, column)
    else
      march(p, column)
    end
    end_turn(column.companies, nil, column.rations, column.to_go)

    if column.companies < p.needed then
      tell("Too few are left, and the column turns back.")
      return "win_b"
    elseif column.to_go == 0 then
      record("spare_days", p.days - day)
      return "win_a"
    end
  end

  tell("The fort falls.")
  return "win_b"
end
