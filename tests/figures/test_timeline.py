"""The pictures and the page of a timeline, and of a replay's odds."""
import json
import re
import unittest

from page_support import MARCH_LUA, WithoutPictures, text_of, texts
from plotting import draw, drawn, play, plot, read, scratch, words_on

DRIFT = "timeline rorkes-drift-1970 --games 3000"
MARCH = scratch("lua", MARCH_LUA)
POINTS = "timeline macduff-junior --games 400 --count level:draw --vary army_b.spears.count=4"
HASTY_LUA = """function play()
  if d6() == 1 then return "win_b" end
  end_turn(1, 1)
  return "win_a"
end
"""


def file_of(line):
    return json.loads(play(line).read_bytes())


def heights(picture, gid):
    return [[round(float(y), 9) for y in line.get_ydata()] for line in drawn(picture, gid)]


def spans(picture, gid):
    return [(min(ys), max(ys)) for each in drawn(picture, gid) for path in each.get_paths()
            for ys in [path.vertices[:, 1]]]


class Fans(unittest.TestCase):
    def test_each_strength_and_the_endings_from_either_file(self):
        stages = file_of(DRIFT)["timeline"]
        sides = [[stage["gauges"][f"strength_{side}"] for stage in stages] for side in "ab"]
        for form in "json", "csv":
            picture = draw(play(DRIFT, form))
            self.assertEqual(heights(picture, "median"),
                             [[each["median"] for each in side] for side in sides])
            self.assertEqual(spans(picture, "band"), [
                (min(each["p5"] for each in side), max(each["p95"] for each in side))
                for side in sides])
            layers = [list(layer.get_data().values) for layer in drawn(picture, "ending")]
            self.assertEqual(layers[0], [stage["ended"]["win_a"] for stage in stages])
            self.assertEqual([round(top, 9) for top in layers[-1]], [1] * len(stages))
            self.assertIn("Zulus still to face", words_on(picture))

    def test_a_gauge_that_is_always_0_is_left_out_and_y_picks_another(self):
        path = play("timeline heliograph --games 500")
        self.assertEqual(len(drawn(draw(path), "median")), 1)
        self.assertEqual(heights(draw(path, "ammunition"), "median")[0][0], 12)
        self.assertIn("in an average game", draw(path, "metrics.nco_standing").title)
        self.assertIn('Did you mean "ammunition"?', plot(path, scratch("png"), "--y=amunition")[1])

    def test_stages_that_few_games_played_are_dotted(self):
        line = "timeline simon-1985 --games 300"
        sound = [stage["stage"] for stage in file_of(line)["timeline"] if stage["games"] >= 100]
        for form in "json", "csv":
            picture = draw(play(line, form))
            self.assertEqual(list(drawn(picture, "median")[0].get_xdata()), sound)
            self.assertEqual(drawn(picture, "thin")[0].get_xdata()[1], sound[-1] + 1)

    def test_no_stage_one_and_very_many(self):
        none, one, many = (draw(play(f"timeline {MARCH} --games 10 --set turns={turns}"), y)
                           for turns, y in ((0, None), (1, None), (10000, "Going")))
        self.assertIn("there is no timeline", none.title)
        self.assertIn("there is no tension", one.alt)
        days, = heights(many, "thin")
        self.assertEqual((days[0], days[-1], len(days) < 500), (1, 10000, True))

    def test_chances_learnt_from_few_games_are_said_to_be_rough(self):
        for line in "timeline heliograph", "timeline heliograph --vary jocks=3,4":
            for games, warned in (500, True), (10000, False):
                words = " ".join(words_on(draw(play(f"{line} --games {games}"))).split())
                self.assertEqual("the chances are rough" in words, warned)

    def test_games_that_end_before_their_first_stage_did_not_play_it(self):
        line = f"timeline {scratch('lua', HASTY_LUA)} --games 110"
        played = file_of(line)["timeline"][0]["games"]
        self.assertLess(played, 100)
        self.assertEqual(read(play(line, "csv")).results[0].timeline.stages[0].games, played)

    def test_a_damaged_file_is_refused(self):
        file = file_of(DRIFT)
        file["results"][0]["timeline"][2]["going"] = 7
        status, message = plot(scratch("json", json.dumps(file)), scratch("png"))
        self.assertEqual(status, 2)
        self.assertIn("timeline[2].going should be from 0 to 1", message)


class Odds(unittest.TestCase):
    def test_against_strength_from_either_file(self):
        line = f"{DRIFT} --after 3 --given strength_a=44..48"
        position = file_of(line)["position"]
        for form in "json", "csv":
            picture = draw(play(line, form))
            self.assertEqual(heights(picture, "odds"),
                             [[round(row["win_a"] / row["games"], 9) for row in position["odds"]]])
            self.assertAlmostEqual(heights(picture, "overall")[0][0],
                                   position["outcomes"]["win_a"]["rate"])
            self.assertIn("after assault 3 with strength_a=44..48", picture.title)

    def test_intervals_are_at_the_files_confidence(self):
        line = f"{DRIFT} --after 3 --given strength_a=44..48 --confidence 0.8"
        header, first, *_ = (row.split(",") for row in play(line, "csv").read_text().splitlines())
        for end, column in zip(spans(draw(play(line)), "interval")[0], ("low", "high")):
            self.assertAlmostEqual(end, float(first[header.index(f"win_a_{column}")]))

    def test_a_position_that_few_games_or_none_reached(self):
        self.assertIn("Too few games", draw(play(f"{DRIFT} --after 3 --given strength_a=30")).title)
        self.assertIn("over by the end of assault 6", words_on(draw(play(f"{DRIFT} --after 9"))))

    def test_the_tension_of_each_point(self):
        line = "timeline heliograph --games 300 --vary jocks=2..6"
        results = file_of(line)["results"]
        wanted = [[round(one["outcomes"]["win_a"]["rate"], 9) for one in results]] + [
            [round(one["tension"][name]["mean"], 9) for one in results]
            for name in ("in_doubt", "lead_changes", "comebacks")]
        for form in "json", "csv":
            self.assertEqual(heights(draw(play(line, form)), "curve"), wanted)

    def test_with_draws_the_tension_stands_beside_both_sides_wins(self):
        line = f"{POINTS}..7"
        picture = draw(play(line))
        self.assertEqual(heights(picture, "curve")[1], [
            round(one["outcomes"]["win_b"]["rate"], 9) for one in file_of(line)["results"]])
        self.assertIn("Warriors win", words_on(picture))
        self.assertIn("luck in learning", " ".join(words_on(picture).split()))

    def test_with_draws_the_bar_of_each_point_shows_every_ending(self):
        line = f"{POINTS},5 --after 5"
        wanted = [one["position"]["outcomes"][name]["rate"] for one in file_of(line)["results"]
                  for name in ("win_b", "draw")]
        for form in "json", "csv":
            parts = [each.get_paths()[0].vertices[:, 0]
                     for each in drawn(draw(play(line, form)), "rest")]
            self.assertEqual([round(max(xs) - min(xs), 6) for xs in parts],
                             [round(share, 6) for share in wanted])

    def test_a_replay(self):
        line = "replay heliograph --find win_b --odds --games 2000"
        file = file_of(line)
        for form in "json", "csv":
            picture = draw(play(line, form))
            self.assertEqual(heights(picture, "chance")[1],
                             [round(moment["win_b"], 9) for moment in file["odds"]])
            self.assertRegex(picture.title, rf"turning point was \w+ {file['turning_point']}$")
        self.assertIn("--odds", plot(play("replay heliograph"), scratch("png"))[1])


def umpire_cells(page):
    """By stage, and the least and the most of the row."""
    cells = {}
    for table in re.findall(r'<table class="broad".*?</table>', page, re.DOTALL):
        (_, *stages), *rows = (re.findall(r"<t[hd](?: [^>]*)?>(.*?)</t", row)
                               for row in re.findall("<tr>.*", table))
        for name, *figures in rows:
            ends = [int(end) for end in name.replace(",", "").replace("−", "-").split(" to ")]
            cells.update({(int(stage.replace(",", "")), ends[0], ends[-1]): figure
                          for stage, figure in zip(stages, figures)})
    return cells


class Pages(WithoutPictures):
    def check_umpires_table(self, game, outcomes):
        """Gives the page, and the stages that have a column."""
        page = self.page_for(f"timeline {game}")
        stages = json.loads((self.folder / "result.json").read_bytes())["timeline"]
        odds, cells = {one["stage"]: one.get("odds") for one in stages}, umpire_cells(page)
        for (stage, least, most), text in cells.items():
            rows = [row for row in odds[stage] if least <= row["from"] and row["to"] <= most]
            games = sum(row["games"] for row in rows)
            self.assertEqual(text, "?" * bool(games) if games < 100 else "/".join(
                str((200 * sum(row[name] for row in rows) + games) // (2 * games))
                for name in outcomes))
        shown = sorted({stage for stage, _, _ in cells})
        for stage in shown:
            for row in odds[stage]:
                self.assertEqual(sum(own == stage and least <= row["from"] and row["to"] <= most
                                     for own, least, most in cells), 1)
        return page, shown

    def test_the_verdict_the_tension_and_every_stage(self):
        page, shown = self.check_umpires_table("rorkes-drift-1970 --games 5000", ["win_a"])
        self.assertEqual(shown, [1, 2, 3, 4, 5])
        told = self.play("timeline rorkes-drift-1970 --games 5000")
        self.assertIn(re.search(r"The English hold.*?longer\.", told)[0], texts(page, "verdict")[0])
        self.assertIn(re.search(r"out by [\d.]+ points", told)[0], page)
        self.assertIn(re.search(r"In doubt (\S+)", told)[1] + " of the time", page)

    def test_draws_and_fifty_stages(self):
        page, shown = self.check_umpires_table(f"{MARCH} --set turns=51 --games 1000",
                                               ["win_a", "win_b"])
        self.assertEqual(shown, list(range(1, 51)))
        self.assertNotIn("<b>$day$", page)
        self.assertNotIn("Not every stage", page)

    def test_a_long_game_with_wide_bands(self):
        page, shown = self.check_umpires_table(
            f"{MARCH} --set turns=700 --set scale=-37 --games 400", ["win_a", "win_b"])
        self.assertEqual((shown[:3], shown[-1]), ([1, 20, 40], 600))
        self.assertIn("Not every stage has a column", page)

    def test_counts_and_the_draws_from_a_position(self):
        page = self.page_for(f"{POINTS},5 --after 5")
        self.assertEqual(page.count("The games with draw."), 2)
        odds = text_of(page).partition("The odds after turn 5")[2].partition("Tension")[0]
        for one in json.loads((self.folder / "result.json").read_bytes())["results"]:
            self.assertIn(f"Draw: {100 * one['position']['outcomes']['draw']['rate']:.0f}%", odds)
        self.assertIn("The games with draw.", self.page_for(f"{DRIFT} --count level:draw"))

    def test_too_few_games_for_a_table(self):
        self.assertIn("no umpire’s table", self.page_for("timeline heliograph --games 50"))

    def test_a_position_several_points_and_a_replay(self):
        for command, words in (
                (f"{DRIFT} --after 3", "that went on after assault 3, the English hold"),
                (f"{DRIFT} --vary zulus=120,200", "longest in doubt with zulus=200."),
                ("replay heliograph --find win_b --odds --games 2000", "the turning point was")):
            for name in "result.json", "result.csv":
                self.assertIn(words, text_of(self.page_for(command, name)))
