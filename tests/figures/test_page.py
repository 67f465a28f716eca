"""What a report says, and that its command gives the same figures."""
import json
import os
import subprocess
from unittest import mock

from page_support import ATTACK, AWKWARD, MUSTER, PageTest, text_of, texts

from muster_figures.errors import Refusal

DRIFT = "rorkes-drift-1970"


def figures_in(path):
    file = json.loads(path.read_text(encoding="utf-8"))
    kept = ("params", "seed", "games", "outcomes", "metrics")
    return {**file, "results": [{key: one[key] for key in kept} for one in file["results"]]}


class WithoutPictures(PageTest):
    """Drawing is slow, and the browser's tests cover it."""

    def setUp(self):
        patch = mock.patch("muster_figures.page.pictures", return_value=[])
        patch.start()
        self.addCleanup(patch.stop)

    def page_for(self, command, name="result.json"):
        self.play(command, name)
        return self.report(name)


class Commands(WithoutPictures):
    def rerun(self, page):
        command, = texts(page, "command")
        (self.folder / "again.json").unlink(missing_ok=True)
        done = subprocess.run(
            ["sh", "-c", f'muster() {{ "$MUSTER" "$@" --threads 1 -o again.json; }}; {command}'],
            cwd=self.folder, env={**os.environ, "MUSTER": MUSTER}, capture_output=True, text=True)
        self.assertIn(done.returncode, (0, 3), done.stderr)
        return command, figures_in(self.folder / "again.json")

    def check(self, commands, source):
        for given in commands:
            with self.subTest(given):
                self.play(given, "result.json", "result.csv")
                command, figures = self.rerun(self.report(source))
                self.assertNotIn(".json", command)
                self.assertEqual(figures, figures_in(self.folder / "result.json"), command)

    def test_from_json(self):
        self.check([
            "run heliograph --set shield_chance=1/3 --set sense.pinned.places=1-3,6 --games 300 "
            "--seed 18446744073709551615 --confidence 99%",
            "run heliograph --precision 3%",
            "run awkward.json --games 10",
            "run macduff-junior-north-west --set army_a.infantry.count=3 --games 10",
            "run simon-1985 --set cover=[] --games 10",
            f"run heliograph heliograph-rising {DRIFT} --games 50",
            f"sweep {DRIFT} --vary resurrections=0..12:4 --vary zulus=160,120 --games 20",
            "sweep heliograph --vary shield_chance=0..1 --vary victory=all --games 20",
            "sweep heliograph --vary 'sense.pinned.places=1-4,1-3 6' --games 20",
            "tune heliograph --vary jocks=1..6 --where 'turns.p95<=30' --games 500",
            "tune heliograph --vary jocks=1..4",
            "tune heliograph --vary watch_turns=0..200 --for jocks=2,3 --target 60% "
            "--tolerance 2% --games 400",
            "tune heliograph --vary shield_chance=0..1 --target 83% --games 2000",
            "tune heliograph --vary jocks=4..6 --target casualties_a=40 --games 300",
            "compare heliograph --set jocks=5 --with jocks=4 --with return_fire=no --games 200",
            "compare heliograph heliograph-rising --set watch_turns=9 --games 200",
            f"compare heliograph {DRIFT} --games 50",
            "compare heliograph heliograph --games 50",
            "audit heliograph --kind supplied --kind printed --games 50",
            "audit heliograph --set jocks=3 --games 20",
        ], "result.json")

    def test_from_csv(self):
        self.check([
            "run heliograph-rising --set jocks=5 --set chargers=1d6 --games 200 --seed 7",
            "sweep heliograph --vary jocks=1..5 --games 50 --confidence 90%",
            "compare heliograph --with jocks=3 --games 100",
            "audit heliograph --kind tactic --games 100",
        ], "result.csv")

    def test_points_that_are_no_grid_are_played_from_the_file(self):
        (self.folder / "points.csv").write_text("jocks,watch_turns\n2,4\n3,9\n")
        page = self.page_for("sweep heliograph --points points.csv --games 50", "my result.json")
        command, figures = self.rerun(page)
        self.assertEqual(command, "muster run 'my result.json'")
        self.assertEqual(figures["results"], figures_in(self.folder / "my result.json")["results"])

    def test_no_command_is_made_up_for_the_csv_of_tune(self):
        page = self.page_for("tune heliograph --vary jocks=1..4 --games 300", "result.csv")
        self.assertEqual(texts(page, "command"), [])
        self.assertIn("does not record enough", page)


class Contents(WithoutPictures):
    def test_verdicts_are_those_of_the_text_reports(self):
        for command in ("run heliograph --games 2000", "run heliograph --games 1",
                        "run heliograph --set watch_turns=0 --games 500",
                        "compare heliograph --with jocks=3 --games 2000",
                        "compare heliograph --with melee_nerve=before --games 100",
                        "tune heliograph --vary jocks=1..6 --games 500",
                        "tune heliograph --vary jocks=5..6 --games 300"):
            text = self.play(command, "result.json", "result.csv")
            for name in "result.json", "result.csv":
                with self.subTest(command, file=name):
                    verdict, = texts(self.report(name), "verdict")
                    self.assertGreater(len(verdict), 30)
                    self.assertIn(verdict, text)

    def test_a_sweep_names_its_fairest_point(self):
        page = self.page_for(f"sweep {DRIFT} --vary resurrections=0,6,12 --games 300")
        self.assertIn("nearest to an even game is resurrections=6", texts(page, "verdict")[0])

    def test_values_in_force_are_explained_and_changes_marked(self):
        for name in "result.json", "result.csv":
            page = self.page_for("run heliograph-rising --set watch_turns=9 --games 9", name)
            marked = " ".join(" ".join(texts(page, "marked")).split())
            self.assertIn("jocks = 8 Men at the post, counting the NCO (changed from 4)", marked)
            self.assertIn("(changed from 16: a house rule)", marked)
            self.assertNotIn("victory", marked)
            self.assertIn("victory = any_standing", text_of(page))
            self.assertIn("does not say how many Jocks", page)

    def test_a_list_of_values_is_given_once(self):
        self.play("run heliograph --games 9", "first.json")
        self.play("run heliograph --set jocks=5 --games 9", "second.json")
        text = text_of(self.report("first.json", "second.json"))
        self.assertEqual(text.count("victory = any_standing"), 1)
        self.assertEqual(text.count("Supplied values (14)"), 2)
        self.assertIn("The rulings and tactics are as in part 1.", text)

    def test_the_csv_of_an_unknown_scenario_claims_no_values(self):
        page = self.page_for("run awkward.json --games 5", "result.csv")
        self.assertIn("The values of awkward cannot be shown", page)
        self.assertNotIn("<dl>", page)

    def test_a_built_in_name_and_title_prove_nothing(self):
        (self.folder / "own").mkdir()
        (self.folder / "own/heliograph.json").write_text(
            '{"ruleset": "heliograph", "title": "Eight hours on the hill", "params": {"jocks": 2}}')
        self.play("run own/heliograph.json --games 5", "own.csv", "games:own-games.csv")
        for name in "own.csv", "own-games.csv":
            page = self.report(name)
            self.assertIn("The values of heliograph cannot be shown", page)
            self.assertNotIn("muster run heliograph ", text_of(page))
            self.assertEqual(bool(texts(page, "command")), name == "own.csv")

    def test_rates_that_print_alike_are_no_span(self):
        self.play("sweep heliograph --vary jocks=4,5 --games 100", "flat.json")
        file = json.loads((self.folder / "flat.json").read_text())
        for result, rate in zip(file["results"], (0.841, 0.842)):
            result["outcomes"]["win_a"].update(rate=rate, low=0.8, high=0.88)
        (self.folder / "flat.json").write_text(json.dumps(file))
        self.assertIn("84% of games in every case", texts(self.report("flat.json"), "verdict")[0])

    def test_tables_of_games_and_histograms(self):
        text = self.play("run heliograph --games 200", "games:g.csv", "histogram:h.csv")
        games, histogram = texts(self.report("g.csv", "h.csv"), "verdict")
        self.assertIn(games, text)
        self.assertIn("does not record who won", histogram)

    def test_a_huge_sweep_is_cut_short(self):
        page = self.page_for("sweep heliograph --vary watch_turns=1..250 --games 2")
        self.assertIn("the first 200 of 250 rows", page)
        self.assertIn('<td class="l">200</td>', page)
        self.assertNotIn('<td class="l">201</td>', page)

    def test_an_interrupted_result_is_marked(self):
        self.assertEqual(texts(self.page_for("run heliograph --games 9"), "warning"), [])
        path = self.folder / "result.json"
        path.write_text(path.read_text().replace('"complete": true', '"complete": false'))
        self.assertIn("Incomplete", texts(self.report("result.json"), "warning")[0])

    def test_users_text_stays_text(self):
        page = self.page_for("run awkward.json --games 5")
        self.assertEqual(texts(page, "title"), [AWKWARD["title"]])
        self.assertIn(ATTACK, texts(page, "notes")[0])
        self.assertIn(AWKWARD["params"]["a.name"], texts(page, "verdict")[0])
        self.assertNotIn("<script", page)
        self.assertNotIn("<img", page)

    def test_a_refusal_leaves_the_last_page_alone(self):
        page = self.page_for("run heliograph --games 9")
        with self.assertRaisesRegex(Refusal, "awkward.json is not a result"):
            self.report("result.json", "awkward.json")
        with self.assertRaisesRegex(Refusal, r"\.html"):
            self.report("result.json", output="result.json")
        self.assertEqual((self.folder / "report.html").read_text(encoding="utf-8"), page)


class Bytes(PageTest):
    def test_the_program_writes_the_same_page_each_time(self):
        self.play("run heliograph --games 100", "result.json")
        subprocess.run([MUSTER, "report", "result.json", "-o", "again.html"], cwd=self.folder,
                       check=True, capture_output=True)
        self.assertEqual((self.folder / "again.html").read_text(encoding="utf-8"),
                         self.report("result.json"))
