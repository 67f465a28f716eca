"""A report says how a scenario was changed, however that was done."""
import json
import re

from page_support import ROOT, WithoutPictures, text_of, texts

HILL = "Eight hours on the hill"
FOUR_MEN = "An NCO and three privates keep a signal post until the relief comes."
FILES = {
    "two.json": {"extends": "heliograph", "params": {"jocks": 2}},
    "grandchild.json": {"extends": "two.json"},
    "copy.json": {"ruleset": "heliograph", "title": HILL, "notes": FOUR_MEN,
                  "params": {"jocks": 2}},
    "retitled.json": {"extends": "heliograph", "title": "Mine", "params": {"jocks": 2}},
    "bare.json": {"ruleset": "heliograph", "params": {"jocks": 2}},
    "usual.json": {"extends": "heliograph-rising", "params": {"jocks": 4}},
    "six.json": {"ruleset": "heliograph", "title": "Six", "notes": "Six men.",
                 "params": {"jocks": 6}},
    "fewer.json": {"extends": "six.json", "params": {"jocks": 4}},
    "army.json": {"extends": "macduff-junior-mirror",
                  "params": {"army_a": [{"name": "foot", "count": 2}]}},
}


class Changes(WithoutPictures):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for name, scenario in FILES.items():
            (cls.folder / name).write_text(json.dumps(scenario))
        cls.play("run heliograph --games 9", "plain.json")

    def said(self, command, name="result.json"):
        """The entry in the contents, the heading and the verdict."""
        self.play(f"{command} --games 50", name)
        page = self.report(name, "plain.json")
        return (text_of(re.search(r'<a href="#part-1">(.*?)</a>', page)[1]),
                texts(page, "title")[1], texts(page, "verdict")[0])

    def notes(self, command):
        return texts(self.page_for(f"{command} --games 50"), "notes")[0]

    def test_a_change_is_in_the_contents_the_heading_and_the_verdict(self):
        for command, change in [
            ("run heliograph --set jocks=2", "jocks=2"),
            *((f"run {name}.json", "jocks=2")
              for name in ("two", "grandchild", "copy", "retitled", "bare")),
            ("run two.json --set watch_turns=9", "watch_turns=9 and jocks=2"),
            ("run usual.json", "jocks=4"),
            ("run six.json --set jocks=4", "jocks=4"),
            ("run fewer.json", "the values of the file “fewer”"),
            ("run army.json", "army_a changed"),
            ("run simon-1985 --set cover=[]", "cover=[]"),
            ("run rorkes-drift-1970 --set zones.kraal.frontage=3", "zones.kraal.frontage=3"),
            ("run heliograph heliograph-rising --set watch_turns=9", "watch_turns=9"),
            ("sweep heliograph --vary jocks=2", "jocks=2"),
            ("sweep two.json --vary watch_turns=8,9", "jocks=2"),
            ("tune two.json --vary watch_turns=8..20:4", "jocks=2"),
            ("tune heliograph --set jocks=2 --vary watch_turns=1,2 --where turns>90", "jocks=2"),
            ("compare two.json --with watch_turns=9", "jocks=2"),
            ("audit two.json --kind ruling", "jocks=2"),
        ]:
            with self.subTest(command):
                contents, heading, verdict = self.said(command)
                self.assertIn(f", with {change}: ", contents)
                self.assertTrue(heading.endswith(f", with {change}"), heading)
                self.assertRegex(verdict, rf"^(With|Starting with) {re.escape(change)}[,:] ")

    def test_a_result_that_is_played_again_keeps_its_changes(self):
        self.play("run two.json --set watch_turns=9 --games 9", "stored.json")
        self.assertEqual(self.said("run stored.json")[1], f"{HILL}, with watch_turns=9 and jocks=2")

    def test_a_csv_names_the_changes_that_it_records_and_owns_up_to_the_rest(self):
        self.assertEqual(self.said("run heliograph --set jocks=2", "a.csv")[1],
                         f"{HILL}, with jocks=2")
        self.assertEqual(self.said("run two.json", "a.csv")[1],
                         f"{HILL}, with the values of the file “two”")

    def test_no_built_in_scenario_is_called_changed(self):
        names = [path.stem for path in (ROOT / "scenarios").glob("*.json")]
        self.play(f"run {' '.join(names)} --games 1", "all.json", "all.csv")
        for name in "all.json", "all.csv":
            self.assertEqual(texts(self.report(name), "title"), [f"{len(names)} scenarios"])

    def test_each_of_several_scenarios_has_its_own_changes(self):
        _, heading, verdict = self.said("run heliograph two.json")
        self.assertEqual(heading, "2 scenarios, 1 with changes")
        self.assertIn(f"(“{HILL}, with jocks=2”) to", verdict)
        self.assertIn(f"With “{HILL}, with jocks=2”", self.said("compare heliograph two.json")[2])

    def test_a_value_that_every_point_shares_is_a_change(self):
        (self.folder / "points.csv").write_text("jocks,watch_turns\n2,8\n2,16\n")
        for command in ("sweep heliograph --points points.csv",
                        "sweep heliograph --vary jocks=2 --vary watch_turns=8,16",
                        "tune heliograph --vary watch_turns=8..20:4 --for jocks=2"):
            with self.subTest(command):
                _, heading, verdict = self.said(command)
                self.assertEqual(heading, f"{HILL}, with jocks=2")
                self.assertRegex(verdict, r"^(With|For) jocks=2, (the|nearest) ")
        self.assertEqual(self.said("tune heliograph --vary watch_turns=8,9 --for jocks=2,3")[1],
                         HILL)

    def test_a_comparison_says_which_figure_has_which_changes(self):
        self.assertRegex(self.said("compare two.json heliograph")[2],
                         rf"^With “{HILL}”, .* against \d+% in “{HILL}, with jocks=2”\.")
        self.assertRegex(self.said("compare heliograph --with jocks=2 --with watch_turns=8")[2],
                         "^With jocks=2 and watch_turns=8, ")

    def test_a_sweep_says_when_its_changes_leave_games_undecided(self):
        for turns in "1,2", "1,2,30,60":
            verdict = self.said(f"sweep simon-1985 --vary max_turns={turns}")[2]
            self.assertRegex(verdict, r"neither side wins are commonest with max_turns=1, at >?9\d")
        self.assertNotIn("neither", self.said("sweep heliograph --vary jocks=2,3")[2])

    def test_many_changes_are_counted_in_the_heading_and_listed_below(self):
        page = self.page_for("run two.json --set watch_turns=9 --set chargers=3d6 --set "
                             "ammo_points=5 --set victory=nco_standing --games 9")
        self.assertTrue(texts(page, "title")[0].endswith("ammo_points=5 and 2 other changes"))
        self.assertIn("ammo_points=5, victory=nco_standing and jocks=2.", page)

    def test_notes_that_may_be_false_say_so(self):
        for command, warning in [
            ("run heliograph --set jocks=2", "before it was changed"),
            *((f"run {name}.json", "before it was changed")
              for name in ("two", "grandchild", "copy", "retitled", "usual")),
            ("run six.json --set jocks=4", "before it was changed"),
            ("run fewer.json", "from before it was changed"),
            ("sweep heliograph --vary jocks=2", "before it was changed"),
            ("sweep heliograph --vary jocks=4,5", "before jocks was varied"),
            ("tune six.json --vary jocks=1..4", "before jocks was varied"),
            ("compare heliograph --with jocks=2", "only the first of the two compared"),
        ]:
            with self.subTest(command):
                self.assertIn(f"{warning}: ", self.notes(command))

    def test_notes_that_hold_stand_alone(self):
        self.assertEqual(self.notes("run heliograph"), FOUR_MEN)
        self.assertEqual(self.notes("run heliograph --set jocks=4"), FOUR_MEN)
        self.assertEqual(self.notes("run six.json"), "Six men.")

    def test_a_printed_value_that_is_changed_is_not_called_a_house_rule(self):
        page = self.page_for("run rorkes-drift-1970 --set officers=1 --games 9")
        self.assertIn("(changed from 2, which the source gives)", page)
        self.assertNotIn("house rule", page)
