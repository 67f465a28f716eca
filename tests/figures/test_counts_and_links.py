"""A count is drawn and told as a rate, and a linked parameter is no axis."""
import unittest

from page_support import WithoutPictures, text_of
from plotting import draw, play, read, words_on

from muster_figures.draw_layout import draw_layout
from muster_figures.layout import result_or_layout

COUNT = "--count Close_run:win_a,defenders_left<=20"
RUN = f"run rorkes-drift-1970 --games 300 {COUNT} --count verdict:draw"
SWEEP = (f"sweep rorkes-drift-1970 --games 300 --vary zulus=150..200:25 {COUNT} "
         "--link zulu_riflemen=zulus/25")
TUNE = (f"tune rorkes-drift-1970 --games 300 --vary zulus=100..160:20 {COUNT} "
        "--link zulu_riflemen=zulus/25 --target Close_run=10% --tolerance 10%")
COMPARE = f"compare rorkes-drift-1970 --games 300 --with zulus=120 {COUNT}"


class Pictures(unittest.TestCase):
    def test_every_table_gives_the_figures_of_the_json(self):
        for line in RUN, SWEEP:
            wanted = read(play(line))
            for table in "summary", "histogram", "games":
                found = read(play(f"{line} --table {table}", "csv"))
                self.assertEqual(found.kind, wanted.kind)
                for one, other in zip(found.results, wanted.results):
                    self.assertEqual((one.point, one.links, one.counts),
                                     (other.point, other.links, other.counts))
                    for name in other.counts:
                        for figure, same in zip(one.estimate(name), other.estimate(name)):
                            self.assertAlmostEqual(figure, same, places=9, msg=(table, name))

    def test_a_count_is_drawn_as_a_share_of_games(self):
        for line, words in [(RUN, r"Close run: in [\d.]+% of games"), (SWEEP, r"Close run.*\d%"),
                            (TUNE, "Nearest to 10% .*Close run"),
                            (COMPARE, r"down [\d.]+ points")]:
            for form in "json", "csv":
                with self.subTest(line, form=form):
                    self.assertRegex(words_on(draw(play(line, form), "close_run")), words)

    def test_a_picture_says_what_is_linked(self):
        link = "heliograph --games 50 --link watch_turns=jocks*4"
        for line in (f"sweep {link} --vary jocks=3,4", f"compare {link} --with jocks=3",
                     f"audit {link} --kind supplied", f"best {link} --vary return_fire=all"):
            with self.subTest(line):
                self.assertIn("Linked: watch_turns=jocks*4", words_on(draw(play(line, "csv"))))
        self.assertIn("Linked: watch_turns=jocks*4", words_on(draw(play(f"replay {link} --odds"))))
        table = result_or_layout("macduff-junior", ["--link=figures.cavalry=figures.infantry/2"])
        self.assertIn("Linked: figures.cavalry=figures.infantry/2", words_on(draw_layout(table)))


class Report(WithoutPictures):
    def told(self, line):
        self.play(line, "out.json")
        return " ".join(text_of(self.report("out.json").replace("<td", " <td")).split())

    def test_it_gives_each_count_with_its_conditions(self):
        self.assertRegex(self.told(RUN), r"Verdict.{0,30} <2% 0% to 2%")
        batch = self.told(RUN.replace("run ", "run rorkes-drift-1970-redoubt ", 1))
        self.assertEqual(batch.count("The games with draw."), 2)
        self.assertIn("The games with win_a,defenders_left<=20", self.told(SWEEP))

    def test_the_analyses_give_each_count(self):
        # A count of the wins must read as the wins do.
        game = "heliograph --games 300 --count held:win_a"
        self.assertRegex(self.told(f"audit {game} --kind ruling"),
                         r"hold the hill in ([\d.]+%) of games.*Held.{0,30} \1")
        self.assertRegex(self.told(f"best {game} --vary return_fire=all"),
                         r"Jocks win (\S+ \S+ \S+ to \S+) .*Held.{0,30} \1")
        self.assertRegex(self.told(f"tune {game} --vary jocks=1..3"),
                         r"Held .*jocks=2.{0,20}? ([\d.]+%) \S+ to \S+ \S+ \1")

    def test_it_gives_a_link_and_not_the_value_at_one_point(self):
        page = self.told(SWEEP)
        self.assertIn("zulu_riflemen=zulus/25", page)
        self.assertNotIn("zulu_riflemen=6", page)


if __name__ == "__main__":
    unittest.main()
