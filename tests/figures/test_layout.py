"""The picture of a scenario's table."""
import base64
import json
import re
import subprocess
import unittest

from plotting import MUSTER, drawn, play, plot, read, scratch, words_on
from test_legibility import faults_of

from muster_figures.draw_ground import looks_of
from muster_figures.draw_layout import draw_layout
from muster_figures.layout import result_or_layout
from muster_figures.page import write_report
from muster_figures.page_layouts import layouts_of

RELIEF = "macduff-junior-relief"
LONG = "the_second_battalion_of_the_royal_loamshires_"


def layout_of(scenario, *changes):
    return result_or_layout(str(scenario), changes)


def muster(*words, **options):
    return subprocess.run([MUSTER, *words], capture_output=True, text=True, **options)


def scenario(columns, rows, sorts, count):
    lines = ["".join(".....,T^"[(x // 7 * 5 + y // 5 * 3) % 8] for x in range(columns))
             for y in range(rows)]
    army = [{"name": f"{LONG}{sort}", "count": count, "arrival_turn": sort % 3,
             "arrival_roll": sort % 2 * 4} for sort in range(sorts)]
    return scratch("json", json.dumps({"ruleset": "macduff-junior", "params": {
        "map": lines, "a.name": "$W$ " * 11, "a.edge": "west", "b.edge": "east",
        "army_a": army, "army_b": army}}))


class Drawing(unittest.TestCase):
    def test_units_stand_where_check_says(self):
        for name in RELIEF, "macduff-junior-north-west":
            told = " ".join(muster("check", name, "--set", "b.deployment=line").stdout.split())
            places = re.findall(r"([AB]\d+) [a-zA-Z ]+\(\d+(?: of \d+)? at (\d+),(\d+)[,)]", told)
            picture = draw_layout(layout_of(name, "--set=b.deployment=line"))
            self.assertGreater(len(places), 5)
            for tag, column, row in places:
                self.assertEqual(drawn(picture, tag)[0].get_xydata().tolist(),
                                 [[int(column), int(row)]])

    def test_strength_type_and_arrival_are_told(self):
        picture = draw_layout(layout_of(RELIEF))
        for words in ("A1–A2 garrison 6 of 8 figures each, regular infantry with rifles",
                      "Arrives at 1,11 on turn 3", "wood: difficult, cover, blocks sight"):
            self.assertIn(words, words_on(picture))
        self.assertIn("A3–A4 column\nroll of 5+ from turn 2",
                      [label.get_text() for label in drawn(picture, "label")])
        self.assertEqual(drawn(picture, "A5")[0].get_markerfacecolor(), "white")
        self.assertEqual(len(drawn(picture, "objective")[0].get_segments()), 8)

    def test_terrains_with_the_same_rules_look_different(self):
        symbols = "abcdefghijklmnopqrstuvwxyzABCDEF"
        layout = layout_of(scratch("json", json.dumps({"ruleset": "macduff-junior", "params": {
            "map": [symbols] * 4,
            "legend": [{"name": f"g{n}", "symbol": one} for n, one in enumerate(symbols)]}})))
        self.assertEqual(len(set(looks_of(layout).values())), len(symbols))

    def test_any_table_is_legible(self):
        for name in RELIEF, scenario(200, 200, 4, 30), scenario(60, 1, 9, 1):
            for narrow in False, True:
                with self.subTest(name, narrow=narrow):
                    figure = draw_layout(layout_of(name), narrow).figure
                    self.assertEqual(list(faults_of(figure, narrow)), [])


class Command(unittest.TestCase):
    def test_a_pipe_and_changes(self):
        output = scratch("svg")
        done = muster("plot", "-", "--set", "army_a.gun.arrival_turn=7", "-o", output,
                      "--link", "army_b.rifles.arrival_turn=army_a.gun.arrival_turn+2",
                      input=muster("new", "macduff-junior").stdout)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertIn("turn 7", output.read_text())
        self.assertIn("turn 9", output.read_text())

    def test_a_count_changes_no_table(self):
        counted = scratch("json", f'{{"extends": "{RELIEF}", "counts": {{"held": "win_a"}}}}')
        self.assertEqual(layout_of(counted).counters, layout_of(RELIEF).counters)

    def test_a_house_rule_gives_its_own_values(self):
        rules = scratch("lua", 'rules { like = "macduff-junior", params = { { name = "figures.gun",'
                        ' default = 6 } } } function play() return "draw" end')
        (reported,) = layouts_of(read(play(f"run {rules} --games 2")))
        for layout in layout_of(rules), layout_of("macduff-junior", f"--rules={rules}"), reported:
            self.assertEqual(layout.counters[0].figures, 6)

    def test_only_scenarios_with_a_table_are_suggested(self):
        offered = muster("__complete", "plot", "").stdout.split()
        self.assertEqual((RELIEF in offered, "heliograph" in offered), (True, False))

    def test_refusals(self):
        faulty = scratch("json", '{"extends": "macduff-junior", "params": {"game_turns": 0}}')
        for words, path, *options in [
                (f"{faulty}:1:", faulty), ("no table to draw", "heliograph"),
                ("Did you mean", "macduff-junoir"), ("--y has nothing", RELIEF, "--y=turns"),
                ("--set cannot change", play(f"run {RELIEF} --games 9"), "--set=game_turns=9")]:
            status, message = plot(path, output := scratch("png"), *options)
            self.assertEqual((status, output.exists()), (2, False))
            self.assertIn(words, message)


class Report(unittest.TestCase):
    def test_the_page_shows_the_table_that_was_played(self):
        page = scratch("html")
        write_report([str(play(f"run {RELIEF} --games 9 --set army_a.lancers.arrival_turn=11"))],
                     str(page))
        address = re.search(r'<img alt="[^"]*map of the table[^"]*" src="[^,]*,([^"]*)',
                            page.read_text())
        self.assertIn("on turn 11", base64.b64decode(address[1]).decode())

    def test_each_different_table_once(self):
        for count, line, form in [
                (1, f"compare {RELIEF} --with game_turns=9", "json"),
                (2, f"compare {RELIEF} --with army_a.column.count=1", "json"),
                (1, f"run heliograph {RELIEF}", "csv")]:
            self.assertEqual(len(layouts_of(read(play(f"{line} --games 9", form)))), count)
