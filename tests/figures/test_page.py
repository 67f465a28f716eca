"""What a report says, and that its command gives the same figures."""
import json
import re
import subprocess
from decimal import Decimal

from page_support import (ATTACK, AWKWARD, MUSTER, PageTest, WithoutPictures, results_in, text_of,
                          texts)

from muster_figures.errors import Refusal
from muster_figures.files import read_findings

DRIFT = "rorkes-drift-1970"


class Commands(WithoutPictures):
    def test_the_command_gives_the_very_same_file(self):
        for given in [
            "run heliograph --set shield_chance=1/3 --set sense.pinned.places=1-3,6 --games 300 "
            "--seed 18446744073709551615 --confidence 99%",
            "run heliograph --precision 3%",
            "run heliograph --seed random --games 50",
            "run macduff-junior --set 'a.name=<b>$HOME'\\''s \"`id`\" & *' --games 2",
            "run macduff-junior-north-west --set army_a.infantry.count=3 --games 10",
            "run simon-1985 --set cover=[] --games 10",
            f"run heliograph heliograph-rising {DRIFT} --games 50",
            f"sweep {DRIFT} --vary resurrections=0..12:4 --vary zulus=160,120 --games 20",
            "sweep heliograph --vary shield_chance=0..1 --vary victory=all --games 20",
            "sweep heliograph --vary 'sense.pinned.places=1-4,1-3 6' --games 20",
            "tune heliograph --vary jocks=1..6 --where 'turns.p95<=30' --games 500",
            "tune heliograph --vary jocks=1..4",
            f"tune {DRIFT} --vary zulus=100..260:20 --precision 5%",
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
        ]:
            with self.subTest(given):
                command, = texts(self.page_for(given), "command")
                self.assertEqual(self.rerun(command).read_bytes(),
                                 (self.folder / "result.json").read_bytes(), command)

    def test_the_command_is_the_question_and_no_more(self):
        page = self.page_for("tune heliograph --games 1k --vary jocks=2..6:2 --expect 'win_a>0' "
                             "--format csv --resume")
        self.assertEqual(texts(page, "command"),
                         ["muster tune heliograph --vary jocks=2..6:2 --games 1k"])

    def test_the_command_keeps_the_step_of_a_search(self):
        command = f"tune {DRIFT} --vary zulus=150..230:40 --games 200"
        self.assertEqual(texts(self.page_for(command), "command"), [f"muster {command}"])
        best = json.loads(self.rerun(f"muster {command}").read_bytes())["tune"][0]["best"]
        self.assertEqual(best, {"zulus": 190})

    def test_the_files_that_a_command_needs_are_named_and_can_be_done_without(self):
        (self.folder / "points.csv").write_text("jocks,watch_turns\n2,4\n3,9\n")
        (self.folder / "base.json").write_text('{"ruleset": "heliograph", "seed": "random"}')
        (self.folder / "-my own.json").write_text('{"extends": "base.json"}')
        page = self.page_for("sweep './-my own.json' --points points.csv --games 50", "a b.json")
        self.assertIn("It needs ./-my own.json, ./base.json and points.csv, unchanged.", page)
        asked, stored = texts(page, "command")
        self.assertEqual(stored, "muster run 'a b.json'")
        for command in asked, stored:
            self.assertEqual(results_in(self.rerun(command)), results_in(self.folder / "a b.json"))

    def test_a_question_that_cannot_be_repeated_is_played_from_the_result(self):
        (self.folder / "lucky.json").write_text('{"ruleset": "heliograph", "seed": "random"}')
        (self.folder / "tab\t.json").write_text('{"ruleset": "heliograph"}')
        for given in "- <lucky.json", "/dev/stdin <lucky.json", "lucky.json heliograph", "tab?.*":
            with self.subTest(given):
                played = self.rerun(f"muster run {given} --games 20").rename(self.folder / "r.json")
                page = self.report("r.json")
                self.assertIn("cannot be repeated", page)
                self.assertEqual(texts(page, "command"), ["muster run r.json"])
                self.assertEqual(results_in(self.rerun("muster run r.json")), results_in(played))

    def test_no_command_is_made_up_for_a_csv(self):
        page = self.page_for("tune heliograph --vary jocks=1..4 --games 300", "result.csv")
        self.assertEqual(texts(page, "command"), [])
        self.assertIn("does not record its command", page)


class Contents(WithoutPictures):
    def test_verdicts_are_those_of_the_text_reports(self):
        for command in ("run heliograph --games 2000", "run heliograph --games 1",
                        "run heliograph-last-man --games 3",
                        "compare heliograph --with jocks=3 --games 2000",
                        "compare heliograph --with melee_nerve=before --games 100",
                        "tune heliograph --vary jocks=1..6 --games 500"):
            text = self.play(command, "result.json", "result.csv")
            for name in "result.json", "result.csv":
                with self.subTest(command, file=name):
                    verdict, = texts(self.report(name), "verdict")
                    self.assertGreater(len(verdict), 30)
                    self.assertIn(verdict, text)

    def test_figures_side_by_side_are_rounded_alike(self):
        for name in "result.json", "result.csv":
            page = self.page_for("compare heliograph --with jocks=5 --games 10k", name)
            verdict, = texts(page, "verdict")
            after, before, gain = re.findall(r"\d[\d.]*(?=%| points)", verdict)[:3]
            self.assertEqual(str(Decimal(after) - Decimal(before)), gain)
            self.assertEqual(len(after), len(before))
        page = self.page_for("sweep heliograph --vary jocks=2,6 --games 5k")
        self.assertRegex(texts(page, "verdict")[0], r"from \d\d% of games \(jocks=2\) to \d\d% ")

    def test_a_certain_win_is_counted(self):
        page = self.page_for("run heliograph --set watch_turns=0 --games 500")
        self.assertIn("the Jocks hold the hill in all 500 games", texts(page, "verdict")[0])

    def test_a_sweep_names_its_fairest_point(self):
        page = self.page_for(f"sweep {DRIFT} --vary resurrections=0,6,12 --games 300")
        self.assertIn("nearest to an even game is resurrections=6", texts(page, "verdict")[0])

    def test_values_in_force_are_explained_and_changes_marked(self):
        for name in "result.json", "result.csv":
            page = self.page_for("run heliograph-rising --set watch_turns=9 --games 9", name)
            marked = " ".join(" ".join(texts(page, "marked")).split())
            self.assertIn("jocks = 8 Men at the post, counting the NCO (changed from 4)", marked)
            self.assertIn("(changed from 16, which the source gives)", marked)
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

    def test_a_game_that_muster_does_not_know_has_the_words_of_its_file(self):
        self.play("run heliograph --set jocks=5 --games 9", "result.json")
        path = self.folder / "result.json"
        text = path.read_text().replace("heliograph", "pike-and-shot")
        for ours, theirs in [("hold the hill", "keep the bridge"), ("{b} killed", "{b} routed"),
                             ("Men at the post", "Pikes in the front rank"), ("Gauntlet", "Herald"),
                             ('"jocks": 4', '"jocks": 7')]:
            text = text.replace(ours, theirs)
        path.write_text(text)
        said = text_of(self.report("result.json"))
        for words in ("the Jocks keep the bridge", "Pathans routed", "Pikes in the front rank",
                      "The Herald", "changed from 7"):
            self.assertIn(words, said)

    def test_a_field_has_the_kind_that_describe_gives_it(self):
        for game in DRIFT, "simon-1985", "macduff-junior", "rorkes-drift-2002":
            self.play(f"run {game} --games 1", "result.json")
            rules = read_findings(str(self.folder / "result.json")).results[0].rules
            told = json.loads(self.play(f"describe {game} --format json"))["parameters"]
            self.assertEqual([rules.parameter(one["path"])[:3] for one in told],
                             [(one["type"], one["kind"], one["help"]) for one in told])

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
        self.assertIn('<td class="l name">200</td>', page)
        self.assertNotIn('<td class="l name">201</td>', page)

    def test_an_interrupted_result_is_marked(self):
        self.assertEqual(texts(self.page_for("run heliograph --games 9"), "warning"), [])
        path = self.folder / "result.json"
        path.write_text(path.read_text().replace('"complete": true', '"complete": false'))
        page = self.report("result.json")
        self.assertIn("Incomplete", texts(page, "warning")[0])
        self.assertIn("its figures will differ", page)

    def test_users_text_stays_text(self):
        page = self.page_for("run awkward.json --games 5")
        self.assertTrue(texts(page, "title")[0].startswith(AWKWARD["title"]))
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
