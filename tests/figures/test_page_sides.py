"""A report puts each side, and each end of a range, the right way round."""
import json
import re
from unittest import mock

from page_support import PageTest, text_of, texts


class Sides(PageTest):
    def page_for(self, command, name):
        self.play(command, name)
        with mock.patch("muster_figures.page._images", return_value=[]):
            return self.report(name)

    def test_a_one_sided_sweep_or_search_names_the_side_that_it_favours(self):
        for values, side in ("jocks=5,6", "Jocks"), ("jocks=1 --vary watch_turns=20,30", "Pathans"):
            for command, word in ("sweep", "case"), ("tune", "value"):
                with self.subTest(command, side=side):
                    page = self.page_for(f"{command} heliograph --vary {values} --games 300",
                                         "result.json")
                    self.assertIn(f"Every {word} favours the {side}.", text_of(page))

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
