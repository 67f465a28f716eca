"""Pictures and pages of `best`, of the highest and the lowest, of best play and of house rules."""
import json
import unittest

from page_support import ATTACK, HANDS_LUA, ROOT, WithoutPictures, text_of, texts
from plotting import draw, drawn, play, plot, read, scratch, words_on
from test_legibility import faults_of

HANDS = scratch("lua", HANDS_LUA)
QUICKLY = "--games 200 --tolerance 10%"
MIXED, ONE_SIDE = f"best {HANDS} {QUICKLY}", f"best {HANDS} {QUICKLY} --side b"
UNCHANGED = f"{ONE_SIDE} --set b.hand=paper"
BEST_PLAY = f"tune {HANDS} {QUICKLY} --vary luck=0..1 --best-play --set b.hand=paper"
EXTREME = "tune heliograph --games 200 --vary jocks=2..4 --target"


def edited(line, edit):
    file = json.loads(play(line).read_bytes())
    edit(file)
    return scratch("json", json.dumps(file))


def with_many_plans(file, used):
    best = file["best"]
    for side in "ab":
        plans = [{f"{side}.hand": f"the_long_way_round_by_road_{n}"} for n in range(24)]
        best["matrix"][side] = plans
        best[side] = [{"share": 1 / used, "params": plan, "advice": dict.fromkeys(plan, "Go " * 50)}
                      for plan in plans[-used:]]
    best["matrix"]["scores"] = [[1] * 24] * 24


class Pictures(unittest.TestCase):
    def test_the_matrix_has_each_score_under_its_plans(self):
        scores = [[(10 * row + column) / 100 for column in range(3)] for row in range(3)]
        picture = draw(edited(MIXED, lambda file: file["best"]["matrix"].update(scores=scores)))
        self.assertEqual(len(drawn(picture, "in use")), 9)
        self.assertEqual(
            {text.get_position(): text.get_text() for text in drawn(picture, "score")},
            {(x + 0.5, y + 0.5): str(10 * y + x) for x in range(3) for y in range(3)})
        self.assertEqual(words_on(picture).partition("(columns)")[2].count("33%"), 6)

    def test_one_side_has_its_gains_and_its_own_odds(self):
        for form in "json", "csv":
            picture = draw(play(ONE_SIDE, form))
            self.assertEqual([list(dot.get_xdata()) for dot in drawn(picture, "dot")], [[50]])
            self.assertIn("Show: paper b.hand=paper, not rock +50", words_on(picture))
            self.assertEqual([bar.get_width() for bar in picture.figure.axes[0].patches], [0, 1])
            self.assertNotIn("For the Reds", words_on(picture))

    def test_no_change(self):
        for form in "json", "csv":
            picture = draw(play(UNCHANGED, form))
            self.assertIn("No change was found", picture.title)
            self.assertEqual(len(picture.figure.axes), 1)

    def test_a_table_reads_as_the_json(self):
        table, truth = (read(play(MIXED, form)).best for form in ("csv", "json"))
        self.assertEqual((table.plans, table.gains, table.after, table.searched),
                         (truth.plans, truth.gains, truth.after, truth.searched))

    def test_a_search_that_measured_nothing(self):
        def stop(file):
            file["results"][0].update(games=0, complete=False)
            for rate in *file["best"]["outcomes"].values(), file["best"]["changes"][0]:
                rate.update(rate=None, worth=None, low=None, high=None)

        self.assertRegex(words_on(draw(edited(ONE_SIDE, stop))), "Incomplete.*not measured")

    def test_many_plans_and_long_advice_are_legible(self):
        few = edited(MIXED, lambda file: with_many_plans(file, 2))
        for path in play(MIXED), play(MIXED, "csv"), play(ONE_SIDE), few:
            for narrow in False, True:
                self.assertEqual(list(faults_of(draw(path, narrow=narrow).figure, narrow)), [])
        self.assertRegex(words_on(draw(few)), "A24.*B24.*not in use: 24 plans")
        every = draw(edited(MIXED, lambda file: with_many_plans(file, 24)))
        self.assertEqual(len(drawn(every, "in use")), 24 * 24)

    def test_a_damaged_file_is_refused(self):
        for part, edit in [("scores", lambda best: best["matrix"]["scores"].pop()),
                           ("side", lambda best: best["changes"][0].update(side="c")),
                           ("plans for each side", lambda best: best["a"].clear())]:
            status, message = plot(edited(MIXED, lambda file: edit(file["best"])), scratch("svg"))
            self.assertNotEqual(status, 0)
            self.assertRegex(message, f"damaged: .*{part}")

    def test_the_highest_and_the_lowest_have_no_target_line(self):
        for target, title in [("max:win_a", "The highest chance for .*: jocks=4"),
                              ("min:win_a", "The lowest chance for .*: jocks=2")]:
            for form in "json", "csv":
                picture = draw(play(f"{EXTREME} {target}", form))
                self.assertRegex(picture.title, title)
                self.assertEqual(drawn(picture, "target"), [])

    def test_the_highest_are_ranked_first(self):
        picture = draw(play(f"{EXTREME} max:win_a --vary watch_turns=8,30"))
        bars = [bar.get_width() for bar in picture.figure.axes[0].patches]
        self.assertEqual(bars[-3:], sorted(bars[-3:], reverse=True))

    def test_best_play_is_in_the_title(self):
        for form in "json", "csv":
            self.assertIn("when both sides play their best", draw(play(BEST_PLAY, form)).title)
        self.assertNotIn("best_play", play(f"{EXTREME} max:win_a", "csv").read_text("utf-8"))


class Pages(WithoutPictures):
    def test_the_advice_is_the_files_own_and_stays_text(self):
        page = self.page_for(f"{MIXED} --save answer.json")
        best = json.loads((self.folder / "result.json").read_bytes())["best"]
        self.assertEqual(texts(page, "verdict"), [best["headline"]])
        for words in *best["remarks"], f"{ATTACK} $x^$: papera.hand=paper33%", "Draw>98%":
            self.assertIn(words, text_of(page))
        self.assertNotIn("<script>", page)
        self.assertNotIn("--save", page)
        self.assertEqual(texts(page, "title"), ["Hands"])

    def test_a_change_has_its_worth(self):
        for name in "result.json", "result.csv":
            self.assertIn("Show: paperb.hand=paper, not rock+50",
                          text_of(self.page_for(ONE_SIDE, name)))

    def test_the_tactics_of_best_play_are_not_the_users_changes(self):
        page = self.page_for(BEST_PLAY)
        self.assertNotIn("muster run", page)  # That would not play the mixture.
        self.assertEqual(texts(page, "title"),
                         ["Hands, with b.hand=paper, and both sides playing their best"])
        (self.folder / "sure.lua").write_text(HANDS_LUA.replace(
            "d6() <= p.luck", 'p.a.hand == "paper" or d6() <= p.luck'))
        page = self.page_for(f"tune sure.lua {QUICKLY} --vary luck=0,1 --best-play")
        self.assertEqual(read(self.folder / "result.json").results[0].params["a.hand"], "paper")
        self.assertEqual(texts(page, "title"), ["Hands, with both sides playing their best"])
        self.assertIn("a.hand = the best found", text_of(page))
        self.assertIn(" --best-play --", texts(page, "command")[0])

    def test_house_rules_are_named(self):
        rules = (ROOT / "src/games/heliograph/heliograph.lua").read_bytes()
        (self.folder / "house").mkdir()
        (self.folder / "house/heliograph.lua").write_bytes(rules)
        (self.folder / "ours.json").write_text(
            json.dumps({"extends": "heliograph", "rules": "house/heliograph.lua"}))
        for line in "run heliograph --rules house/heliograph.lua", "run ours.json":
            for name in "result.csv", "result.json":
                title, = texts(self.page_for(f"{line} --games 20", name), "title")
                self.assertRegex(title, "^Eight hours on the hill, with the rules of heliograph.lua"
                                        "($| and the values of the file “ours”)")
                self.assertIn("By the rules of heliograph.lua", words_on(draw(self.folder / name)))
        page = self.page_for("run heliograph --rules house/heliograph.lua --games 20")
        self.assertIn("--rules heliograph.lua", texts(page, "command")[0])
        for name in "result.csv", "result.json":
            page = self.page_for("compare heliograph house/heliograph.lua --games 20", name)
            self.assertRegex(texts(page, "verdict")[0], "^With “?heliograph.lua")
            self.assertIn("with heliograph.lua", draw(self.folder / name).title)
