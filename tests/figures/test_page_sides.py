"""A report puts each side, and each end of a range, the right way round."""
import json
import re

from page_support import WithoutPictures, text_of, texts


def rows_in(page):
    """Of the first table, with its headings."""
    table = re.search(r"<table.*?</table>", page, re.DOTALL)[0]
    return [[text_of(cell) for cell in re.findall(r"<t[dh] .*?</t[dh]>", row)]
            for row in table.split("</tr>")[:-1]]


class Sides(WithoutPictures):
    def edited(self, command, edit):
        self.play(command, "edited.json")
        file = json.loads((self.folder / "edited.json").read_text())
        edit(file)
        (self.folder / "edited.json").write_text(json.dumps(file))
        return self.report("edited.json")

    def test_a_one_sided_sweep_names_the_side_that_it_favours(self):
        for values, side in ("jocks=5,6", "Jocks"), ("jocks=1 --vary watch_turns=20,30", "Pathans"):
            page = self.page_for(f"sweep heliograph --vary {values} --games 300")
            self.assertIn(f"Every case favours the {side}.", text_of(page))

    def test_the_tables_of_a_sweep_and_a_search_have_every_outcome(self):
        for command in "sweep", "tune":
            with self.subTest(command):
                page = self.page_for(f"{command} macduff-junior-mirror --vary game_turns=12,14 "
                                     "--games 100")
                headings, first, *_ = rows_in(page)
                self.assertEqual(headings[1:], ["Reds win", "95% interval", "Blues win", "Draw"])
                outcomes = json.loads((self.folder / "result.json").read_text())[
                    "results"][0]["outcomes"]
                for cell, name in zip(first[3:], ("win_b", "draw")):
                    self.assertAlmostEqual(float(cell.strip("%")), 100 * outcomes[name]["rate"],
                                           delta=0.51)

    def test_a_game_that_nobody_wins_is_not_the_most_even(self):
        for given, fairest in [("macduff-junior-mirror --vary game_turns=1,20", "game_turns=20"),
                               ("simon-1985 --vary max_turns=1,200", "max_turns=200")]:
            with self.subTest(given):
                verdict, = texts(self.page_for(f"sweep {given} --games 40"), "verdict")
                self.assertNotRegex(verdict, r"even game is \w+=1,")
                self.assertRegex(verdict, f"even game is {fairest}|favours .*, but for those")

    def test_a_search_is_told_in_its_own_words(self):
        def edit(file):
            answer = file["tune"][0]
            answer.update(headline="Nothing comes close.", remarks=["Try fewer."], far=True)
            for measured in answer["measured"]:
                measured["fails"] = ["turns<=3", "draw>0"]

        page = self.edited("tune heliograph --vary jocks=1..4 --games 300", edit)
        self.assertRegex(texts(page, "verdict")[0], r"^Nothing comes close\. The Jocks hold")
        self.assertIn("<p>Try fewer.</p>", page)
        self.assertIn("the nearest, but far from the target; fails turns<=3 and draw>0",
                      text_of(page))

    def test_an_audit_names_the_ruling_that_matters_most_and_says_what_it_means(self):
        page = self.page_for("audit heliograph --kind ruling --games 10k")
        victory = json.loads((self.folder / "result.json").read_text())[
            "rules"]["heliograph"]["parameters"]["victory"]["meanings"]
        self.assertRegex(texts(page, "verdict")[0], re.escape(
            f"The ruling that matters most: victory=nco_standing (“{victory['nco_standing']}”) in "
            "place of any_standing costs the Jocks ") + r"2\d points\.$")
        self.assertIn(victory["nco_standing"], rows_in(page)[1][0])
        self.assertIn(victory["any_standing"], texts(page, "choice"))

    def test_an_audit_claims_no_more_than_its_games_show(self):
        for games, said in [(5, "too few to show which ruling"),
                            (1000, "The ruling that seems to matter most: victory=.* "
                                   "most of all: jocks=6 .* in place of 3 gives the Jocks")]:
            page = self.page_for(f"audit heliograph --set jocks=3 --games {games}")
            self.assertRegex(texts(page, "verdict")[0], said)

    def test_an_audit_with_draws_says_whose_wins_it_follows(self):
        for game, said in ("macduff-junior", True), ("heliograph", False):
            page = self.page_for(f"audit {game} --kind tactic --games 50")
            self.assertEqual("Only the wins of the" in page, said)

    def test_an_audit_says_how_many_games_its_changes_played(self):
        for name in "audit.json", "audit.csv":
            page = text_of(self.page_for("audit heliograph --kind tactic", name))
            changes = json.loads((self.folder / "audit.json").read_text())["audit"]["changes"]
            games = [change["games"] for change in changes]
            self.assertIn(f"{min(games):,} to {max(games):,} games a change", page)

    def test_a_sweep_names_its_lowest_point_and_then_its_highest(self):
        page = self.page_for("sweep heliograph --vary jocks=3,6,1,2 --games 300", "result.json")
        self.assertRegex(texts(page, "verdict")[0],
                         r"from 2\d% of games \(jocks=1\) to 9[\d.]+% \(jocks=6\)")

    def test_an_audit_names_its_worst_reading_and_its_best(self):
        for name in "audit.json", "audit.csv":
            page = text_of(self.page_for("audit heliograph --kind ruling --games 100", name))
            audit = json.loads((self.folder / "audit.json").read_text())
            in_force = audit["results"][0]["params"]
            for word, end in ("Worst", "lowest"), ("Best", "highest"):
                with self.subTest(word, file=name):
                    said, = re.findall(rf"{word} reading for the Jocks[^:]*: (.*?)\.\s", page)
                    self.assertCountEqual(said.split(", "), [
                        f"{path}={value}"
                        for path, value in audit["audit"]["rulings"][end]["params"].items()
                        if value != in_force[path]])
