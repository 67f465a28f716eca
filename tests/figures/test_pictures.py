"""Each kind of picture draws the figures that its file holds."""
import json
import unittest

from matplotlib.collections import QuadMesh

from plotting import draw, drawn, play, read, scratch, words_on

RUN = "run heliograph --games 400"
SWEEP = "sweep heliograph --games 200 --vary jocks=1..7"


def rates(path, name="win_a"):
    return [result.estimate(name).value for result in read(path).results]


def bars(picture):
    return [bar.get_width() for bar in picture.figure.axes[0].patches]


def heights(picture, gid):
    return [list(line.get_ydata()) for line in drawn(picture, gid)]


class Runs(unittest.TestCase):
    def test_bars_and_histograms(self):
        result, picture = read(play(RUN)).results[0], draw(play(RUN))
        self.assertEqual(bars(picture), rates(play(RUN)) + rates(play(RUN), "win_b"))
        self.assertEqual([bar.get_height() for bar in picture.figure.axes[1].patches],
                         [count / 400 for _, count in result.metrics["casualties_a"].histogram])
        for words in "The Jocks hold the hill in", "Pathans killed", "400 games, seed 1", "article":
            self.assertIn(words, words_on(picture))
        self.assertNotIn("Incomplete", words_on(picture))

    def test_a_summary_has_ranges(self):
        metric = read(play(RUN)).results[0].metrics["turns"]
        (usual,) = drawn(draw(play(RUN, "csv"), "turns"), "usual")
        self.assertEqual(list(usual.get_xdata()), [metric.p5, metric.p95])

    def test_a_histogram_table_has_no_outcomes(self):
        picture = draw(play(RUN + " --table histogram", "csv"))
        self.assertEqual([round(sum(bar.get_height() for bar in axes.patches), 9)
                          for axes in picture.figure.axes], [1, 1])

    def test_own_sides_unknown_rules_and_interruption(self):
        file = json.loads(play(RUN).read_text())
        file["results"][0].update(sides=["Pathans", "Jocks"], complete=False)
        said = words_on(draw(scratch("json", json.dumps(file))))
        for words in "The Pathans hold", "Pathans lost", "Jocks killed", "Incomplete":
            self.assertIn(words, said)
        file["results"][0]["ruleset"] = "--help"
        self.assertIn("The Pathans win in", draw(scratch("json", json.dumps(file))).title)

    def test_a_batch(self):
        path = play("run heliograph rorkes-drift-1970 --games 50", "csv")
        self.assertEqual(bars(draw(path)), rates(path))
        self.assertEqual(bars(draw(path, "rushes")), rates(path, "rushes")[:1])


class Sweeps(unittest.TestCase):
    def test_a_curve(self):
        path = play(SWEEP + " --csv excel-eu", "csv")
        picture, first = draw(path), read(path).results[0].outcomes["win_a"]
        self.assertEqual(heights(picture, "curve"), [rates(path)])
        self.assertEqual(heights(picture, "even"), [[0.5, 0.5]])
        corners = drawn(picture, "band")[0].get_paths()[0].vertices
        self.assertEqual({y for x, y in corners if x == 1}, {first.low, first.high})
        self.assertIn("from the Pathans to the Jocks between jocks=1 and 3", picture.title)
        self.assertEqual(heights(draw(path, "turns"), "curve"), [rates(path, "turns")])

    def test_draws_lower_the_even_line(self):
        file = json.loads(play(SWEEP).read_text())
        for result in file["results"]:
            result["outcomes"]["win_a"]["rate"], result["outcomes"]["win_b"]["rate"] = 0.5, 0.25
        self.assertEqual(heights(draw(scratch("json", json.dumps(file)), "win_a"), "even"),
                         [[0.375] * 7])

    def test_a_choice(self):
        path = play("sweep heliograph --games 100 --vary garbled=all")
        self.assertEqual(bars(draw(path)), rates(path))

    def test_several_curves_and_panels(self):
        path = play(SWEEP + " --vary watch_turns=8,16,24 --vary victory=all")
        picture = draw(path)
        self.assertEqual(len(picture.figure.axes), 2)
        self.assertCountEqual(heights(picture, "curve"), [rates(path)[n::6] for n in range(6)])

    def test_a_heat_map(self):
        path = play(SWEEP + " --vary watch_turns=4..28:4")
        picture = draw(path)
        mesh, *contours = picture.figure.axes[-1].collections
        self.assertIsInstance(mesh, QuadMesh)
        self.assertEqual(list(mesh.get_array().reshape(7, 7).T.flat), rates(path))
        self.assertTrue(contours[0].get_paths())
        self.assertIn("even game", words_on(picture))

    def test_two_choices_make_a_map_with_figures_on_a_fitted_scale(self):
        path = play("sweep heliograph --games 100 --vary victory=all --vary garbled=all")
        picture = draw(path)
        self.assertEqual(drawn(picture, "heat")[0].get_clim(), (min(rates(path)), max(rates(path))))
        self.assertCountEqual([text.get_text() for text in drawn(picture, "figure")],
                              [f"{rate:.0%}" for rate in rates(path)])

    def test_scattered_points(self):
        rows = "".join(f"{1 + row * 5 % 9},{row / 50}\n" for row in range(50))
        table = scratch("csv", "jocks,shield_chance\n" + rows)
        path = play(f"sweep heliograph --games 50 --points {table}", "csv")
        picture = draw(path)
        self.assertIn("varies most with jocks", picture.title)
        self.assertEqual([sorted(dots) for dots in heights(picture, "cloud")],
                         [sorted(rates(path))] * 2)


class Answers(unittest.TestCase):
    TUNE = "tune heliograph --games 1000 --vary jocks=1..8"

    def test_tune(self):
        for form in "json", "csv":
            picture = draw(play(self.TUNE, form))
            self.assertEqual(picture.title, "Nearest to an even game: jocks=2")
            self.assertEqual(list(drawn(picture, "the answer")[0].get_xdata()), [2])
            self.assertEqual(heights(picture, "target"), [[0.5, 0.5]])
            self.assertEqual(bool(drawn(picture, "raced")), form == "json")

    def test_tune_without_an_answer(self):
        for form in "json", "csv":
            picture = draw(play(self.TUNE + " --target 1%", form))
            self.assertRegex(picture.title, "^(No value tried|Nothing in this range) gives .*1%")
            self.assertIn("nearest", words_on(picture))
            self.assertNotIn("the answer", words_on(picture))

    def test_tune_for_several(self):
        for form in "json", "csv":
            picture = draw(play(self.TUNE + " --for watch_turns=1,16,24", form))
            self.assertEqual(heights(picture, "the answer")[0][1], 2)
            self.assertEqual([gap[0][0] for gap in drawn(picture, "no answer")[0].get_segments()],
                             [1])

    def test_compare(self):
        line = "compare heliograph --with jocks=2 --games 400"
        change = json.loads(play(line).read_text())["compare"]["win_a"]
        for path in play(line), play(line + " --csv excel-eu", "csv"):
            picture = draw(path)
            self.assertRegex(picture.title, r"^Jocks win: down \d+ points with jocks=2$")
            self.assertEqual(list(drawn(picture, "interval")[0].get_xdata()),
                             [100 * change["low"], 100 * change["high"]])

    def test_compare_names_scenarios_by_their_titles(self):
        for form in "json", "csv":
            picture = draw(play("compare heliograph heliograph-last-man --with chargers=3d6 "
                                "--games 400", form))
            self.assertRegex(picture.title, "points with “The NCO alone”$")
            self.assertRegex(words_on(picture), "Second: The NCO alone, with .*chargers=3d6")

    def test_compare_of_two_games_has_the_words_of_both(self):
        picture = draw(play("compare heliograph rorkes-drift-1970 --games 100"))
        self.assertIn("Jocks win / English win", picture.title)

    def test_every_picture_says_what_was_changed(self):
        for line in ("run", "run heliograph-rising", "sweep --vary jocks=1,2",
                     "audit --kind tactic", "compare --with jocks=2", "tune --vary jocks=1,2",
                     "tune --vary jocks=1,2 --where turns<0"):
            for form in "json", "csv":
                picture = draw(play(f"{line} heliograph --set watch_turns=9 --games 50", form))
                self.assertIn("Changed: watch_turns=9", words_on(picture), line)
                self.assertIn("watch_turns=9", picture.alt)

    def test_audit(self):
        line = "audit heliograph --games 400 --kind supplied --kind tactic"
        changes = json.loads(play(line).read_text())["audit"]["changes"]
        jocks = sorted(100 * each["difference"] for each in changes if each["path"] == "jocks")
        for path in play(line), play(line + " --csv excel-eu", "csv"):
            picture = draw(path)
            self.assertEqual(bars(picture)[:2], jocks)
            self.assertEqual(len({bar.get_facecolor()[:3]
                                  for bar in picture.figure.axes[0].patches}), 2)


class Legibility(unittest.TestCase):
    def test_labels_stand_above_the_ties_and_wrap(self):
        picture = draw(play("tune heliograph --vary watch_turns=8..60 --for jocks=2..5 "
                            "--games 500"))
        axes = picture.figure.axes[0]
        (ties,), (answers,) = drawn(picture, "as near"), drawn(picture, "the answer")
        marks = [*ties.get_xydata(), *answers.get_xydata()]
        self.assertEqual([label.xy for label in axes.texts],
                         [(jocks, max(y for x, y in marks if x == jocks)) for jocks in range(2, 6)])
        self.assertRegex(axes.get_ylabel(), r"(?s).\n.*\(watch_turns\)$")

    def test_a_tornado_explains_and_leaves_out_the_negligible(self):
        rows = "".join(f"heliograph,heliograph,,1,9,true,{path},3,4,ruling,{size},{size - margin},"
                       f"{size + margin},{verdict},0.5,0.5,\n" for path, size, margin, verdict in
                       [("jocks", 0.2, 0.004, "matters"), ("nerve", 0.01234, 0.0004, "matters")] +
                       [(f"slight{n}", 0.001, 0.001, "negligible") for n in range(8)])
        said = words_on(draw(scratch("csv", "scenario,ruleset,changes,seed,games,complete,path,"
                                     "value,from,kind,difference,low,high,verdict,win_a,"
                                     "base_win_a,note\n" + rows)))
        for words in "Men at the post", "+20.0 ", "+1.2 ", "8 lesser":
            self.assertIn(words, said)
        self.assertNotIn("slight", said)

    def test_a_batch_is_grouped_and_marks_even_games(self):
        path = play("run heliograph rorkes-drift-1970 macduff-junior --games 200")
        file = json.loads(path.read_text())
        for side in "win_a", "win_b":
            file["results"][1]["outcomes"][side].update(rate=0.5, low=0.4, high=0.6)
        picture = draw(scratch("json", json.dumps(file)))
        first, even, last = (bar.get_facecolor() for bar in picture.figure.axes[0].patches)
        self.assertTrue(first == last != even)
        self.assertIn("macduff-junior", [text.get_text() for text in picture.figure.texts])
        self.assertIn("near to even", words_on(picture))

    def test_a_title_names_all_of_three_curves(self):
        picture = draw(play("sweep rorkes-drift-1970 --vary resurrections=0..24:4 "
                            "--vary zulus=120,160,200 --games 100"))
        self.assertRegex(picture.title, "for zulus=120; .* for 160; .* for 200$")

    def test_swept_scenarios_have_a_curve_each(self):
        file = json.loads(play(SWEEP).read_text())
        file["results"] += json.loads(play(SWEEP.replace("graph", "graph-rising")).read_text())[
            "results"]
        path = scratch("json", json.dumps(file))
        self.assertEqual(heights(draw(path), "curve"), [rates(path)[:7], rates(path)[7:]])

    def test_grey_dots_are_explained_only_if_drawn(self):
        for jocks, grey in (2, False), (4, True):
            path = play(f"compare heliograph --with jocks={jocks} --games 400")
            self.assertEqual("grey" in words_on(draw(path, "win_a")), grey)
