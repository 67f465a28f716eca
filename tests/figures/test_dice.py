"""The picture and the page of exact dice."""
import json
import unittest

from page_support import PageTest, text_of
from plotting import draw, drawn, play, plot, scratch, words_on


def columns(picture):
    return [(round(bar.get_x() + bar.get_width() / 2), round(bar.get_height(), 9))
            for bar in drawn(picture, "chance")]


class Pictures(unittest.TestCase):
    def test_a_contest_from_either_file(self):
        for form in "json", "csv":
            picture = draw(play("dice 2d2 vs d4", form))
            self.assertEqual(columns(picture), [(2, 0.25), (3, 0.5), (4, 0.25)] +
                             [(total, 0.25) for total in range(1, 5)])
            self.assertEqual([list(line.get_ydata()) for line in drawn(picture, "at_least")],
                             [[1, 1, 0.75, 0.25], [1, 0.75, 0.5, 0.25]])
            self.assertIn("2d2 beats d4 is 50", words_on(picture))

    def test_a_wide_roll_is_grouped_and_loses_only_its_tails(self):
        picture = draw(play("dice 20d100"))
        self.assertLessEqual(len(columns(picture)), 200)
        self.assertAlmostEqual(sum(height for _, height in columns(picture)), 1, delta=2e-4)
        self.assertIn("each run of 5 totals", words_on(picture))

    def test_a_damaged_file_is_refused(self):
        file = json.loads(play("dice d4").read_text())
        file["dice"][0]["distribution"].pop()
        status, message = plot(scratch("json", json.dumps(file)), scratch("png"))
        self.assertEqual(status, 2)
        self.assertIn("do not add up to 1", message)


class Pages(PageTest):
    def test_the_verdict_the_table_and_the_command(self):
        self.play("dice '3d6>=4' vs d2", "odds.json")
        page = self.report("odds.json")
        self.assertIn("3d6&gt;=4", page)
        for words in "3d6>=4 beats d2 is 31", "At least", "87.5", "'3d6>=4' vs d2":
            self.assertIn(words, text_of(page))
