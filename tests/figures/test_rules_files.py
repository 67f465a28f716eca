"""Tables, pictures and pages of a user's own game."""
import base64
import html
import json
import re
import unittest

from page_support import AWKWARD_LUA, WithoutPictures, results_in, text_of, texts
from plotting import draw, drawn, play, plot, read, scratch, words_on
from test_legibility import faults_of

BARE_LUA = 'function play()\n\treturn d6() > 2 and "win_a" or "win_b"\nend\n'
OTHER_LUA = """rules { params = { { name = "EDGE", default = 1 } }, metrics = { "SCORE" } }
function play(p) record("SCORE", d6()) return d6() > p.EDGE + 3 and "win_a" or "win_b" end
"""
MANY_LUA = """local metrics = {}
for i = 1, 60 do metrics[i] = { name = "m" .. i, label = ("Wide "):rep(11) .. i } end
rules { params = { { name = "n", default = 3 } }, metrics = metrics }
function play(p)
  for i = 1, 60 do record("m" .. i, (d6() - p.n) * i - 999999000) end
  return d6() > p.n and "win_a" or "win_b"
end
"""
AWKWARD = f"{scratch('lua', AWKWARD_LUA)} --games 20"
BARE, OTHER, MANY = (scratch("lua", text) for text in (BARE_LUA, OTHER_LUA, MANY_LUA))
CLASHING = ("--vary Edge=-1,1 --vary turns=1,2 --vary seed=4 --vary value=0.5 --vary changes=2 "
            "--vary outcome=won --vary params.seed=7 --vary target=5")


def figures_of(result):
    return result.ruleset, result.point, result.games, {
        name: (round(metric.mean.value, 2), metric.min, metric.max)
        for name, metric in result.metrics.items()}


class Tables(unittest.TestCase):
    def assert_reads_as_the_json(self, line):
        truth = read(play(line))
        for options in "summary", "histogram", "games", "games --csv excel-eu":
            with self.subTest(options):
                path = play(f"{line} --table {options}", "csv")
                header = re.split("[,;]", path.read_text("utf-8").partition("\n")[0].lower())
                self.assertEqual(len(header), len(set(header)))
                found = read(path)
                self.assertEqual(found.kind, truth.kind)
                self.assertEqual(*(list(map(figures_of, one.results)) for one in (found, truth)))

    def test_names_that_are_those_of_columns(self):
        self.assert_reads_as_the_json(f"sweep {AWKWARD} {CLASHING}")

    def test_a_rules_file_after_a_built_in_game(self):
        scenario = scratch("json", json.dumps({"ruleset": OTHER.name, "vary": {"EDGE": [0, 1]}}))
        self.assert_reads_as_the_json(f"run heliograph {scenario} --games 20")

    def test_two_files_that_spell_a_name_differently_share_its_column(self):
        results = read(play(f"sweep {OTHER} {AWKWARD} --vary edge=1,2", "csv")).results
        self.assertEqual([(one.point, "SCORE" in one.metrics) for one in results],
                         [({"EDGE": edge}, True) for edge in (1, 2, 1, 2)])

    def test_a_square_is_no_decimal(self):
        points = scratch("csv", 'outcome\n"1,3"\n')
        path = play(f"sweep {AWKWARD} --points {points}", "csv")
        self.assertEqual(read(path).results[0].point, {"outcome": "1,3"})

    def test_a_tune(self):
        line = f"tune {AWKWARD} --vary Edge=-3..3 --for target=1,2 --target score=-3"
        self.assertEqual(*([(one.case, one.best, one.aim()) for one in read(path).answers]
                           for path in (play(line, "csv"), play(line))))

    def test_a_replay(self):
        told = json.loads(play(f"replay {AWKWARD} --find min:score").read_bytes())
        result, = read(play(f"replay {AWKWARD} --find min:score", "csv")).results
        self.assertEqual({name: metric.min for name, metric in result.metrics.items()},
                         told["metrics"])


class Pictures(unittest.TestCase):
    def test_huge_figures_and_long_labels_are_legible(self):
        for line, y in [(f"run {AWKWARD}", None), (f"run {MANY} --games 20", None),
                        (f"sweep {AWKWARD} --vary Edge=-2..2", "Huge"),
                        (f"sweep {AWKWARD} --vary Edge=-4..4 --vary turns=1..9", "Huge"),
                        (f"compare {MANY} --games 20 --with n=4", None)]:
            with self.subTest(line):
                self.assertEqual(list(faults_of(draw(play(line), y, True).figure, True)), [])

    def test_a_game_without_casualties_shows_its_own_metrics(self):
        words = words_on(draw(play(f"run {OTHER} --games 20")))
        self.assertIn("SCORE", words)
        self.assertNotIn("lost", words)
        self.assertEqual(drawn(draw(play(f"run {BARE} --games 20")), "mean"), [])

    def test_a_table_gives_the_verdict_of_the_json(self):
        for form in "json", "csv":
            self.assertRegex(draw(play(f"run {BARE} --games 20", form)).title, "^Side A wins in")

    def test_a_table_of_numbers_is_drawn_as_a_curve(self):
        picture = draw(play(f"sweep {AWKWARD} --vary Edge=-3,0,-2", "csv"), "score")
        axes, = picture.figure.axes
        self.assertIn([-3, -2, 0], [list(line.get_xdata()) for line in axes.lines])
        self.assertEqual(axes.get_xlabel(), "Edge")

    def test_an_audit_of_nothing_says_so(self):
        status, message = plot(play(f"audit {BARE} --games 20"), scratch("png"))
        self.assertEqual(status, 2)
        self.assertIn("no parameter that this audit could change", message)


class Pages(WithoutPictures):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for folder, text in ("one", BARE_LUA), ("two", OTHER_LUA):
            (cls.folder / folder).mkdir()
            (cls.folder / folder / "duel.lua").write_text(text)
        (cls.folder / "mine.json").write_text(json.dumps(
            {"ruleset": "two/duel.lua", "notes": "Mine.", "params": {"EDGE": 1}}))

    def test_the_commands_need_only_the_page_or_the_result(self):
        for line, count in [("run one/duel.lua two/duel.lua", 2), ("run mine.json", 1),
                            ("compare two/duel.lua one/duel.lua", 2),
                            ("tune two/duel.lua --vary EDGE=-1..1", 2)]:
            with self.subTest(line):
                page = self.page_for(f"{line} --games 20")
                commands, mate = texts(page, "command"), scratch("mate")
                self.assertEqual(len(commands), count)
                mate.mkdir()
                (mate / "result.json").write_bytes((self.folder / "result.json").read_bytes())
                for name, data in re.findall(r'download="(.*?)" href="data:.*?,(.*?)"', page):
                    (mate / html.unescape(name)).write_bytes(base64.b64decode(data))
                for command in commands:
                    self.assertEqual(results_in(self.rerun(command, mate)),
                                     results_in(mate / "result.json"))

    def test_the_text_is_shown_once(self):
        self.play("run awkward.lua --games 20", "a.json")
        page = self.report("a.json", "a.json")
        self.assertEqual(texts(page, "lua"), [AWKWARD_LUA])
        self.assertIn("whose text is in part 1", page)
        self.assertNotIn("<script>", page)

    def test_nothing_is_claimed_that_holds_only_of_a_built_in_game(self):
        for line in "run one/duel.lua", "run mine.json", "audit one/duel.lua", "run one two":
            words = text_of(self.page_for(f"{line} --games 20"))
            self.assertIn("The rules: the file duel.lua.", words)
            self.assertNotRegex(words, "Source|The source|cannot be shown|values of the file|"
                                       "file that this one extends|A lost|0 changes")

    def test_sides_are_named_as_the_text_names_them(self):
        for file, side in ("two/duel.lua", "side A"), ("awkward.lua", "the French"):
            words = "".join(text_of(self.page_for(f"{line} --games 200")) for line in (
                f"audit {file}", f"compare {file} heliograph", f"sweep {file} --vary edge=8,9"))
            self.assertIn(f"Points to {side}", words)
            self.assertIn(f"for {side} in", words)
            self.assertNotRegex(words, "[Tt]he (The|Side) ")
