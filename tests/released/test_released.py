"""Every result that a released muster wrote is drawn and reported, with its words and figures."""
import html
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

MUSTER = os.path.abspath(os.environ["MUSTER"])
RESULTS = Path(__file__).resolve().parent / "results"

# For each file's name without its extension: words of its verdict, and of its picture.
SAID = {
    "audit": ("between 44% and 94%", "“Jocks win” from 83% to 63%"),
    "batch": ("the English hold the Drift in 50%", "Side A win"),
    "batch-every-game": ("Of these 5", "5 of the 5 scenarios"),
    "batch-games": ("the English hold the Drift in 50%", "Side A win"),
    "batch-histogram": ("does not record who won", "lost: from 2.5 (heliograph-rising) to 40"),
    "compare": ("in 74% of games, against 84%", "Jocks win: down 10 points"),
    "run-heliograph": ("the hill in 72% of games (95% interval: 57% to 84%)", "Pathans killed"),
    "run-heliograph-games": ("in 72% of games (95% interval: 57% to 84%)", "Pathans killed"),
    "run-heliograph-histogram": ("Jocks lost: 1.4", "mean 1.4; 0 to 3"),
    "run-macduff-junior": ("With a.name=Highlanders, the Highlanders carry the day in 50%",
                           "Highlanders lost"),
    "run-rorkes-drift-1970": ("in 92% of games (90% interval: 70% to 98%)", "English killed"),
    "run-rorkes-drift-2002": ("The British hold the Drift in 67%", "Zulus lost"),
    "run-simon-1985": ("the British clear the field in 50%", "British out of action"),
    "sweep": ("from 30% of games (jocks=2, victory=nco_standing) to 80%", "A curve of Jocks win"),
    "sweep-games": ("from 30% of games (jocks=2, victory=nco_standing)", "A curve of Jocks win"),
    "sweep-histogram": ("does not record who won", "Jocks lost: from 1.2"),
    "tune": ("jocks=2. The Jocks hold the hill in 50%", "Nearest to an even game: jocks=2"),
    "tune-for": (": jocks=3. For ammo_points=3, nearest to 60% for “Jocks win”",
                 "60% for “Jocks win”"),
    "tune-no-answer": ("No value that was tried", "No value tried"),
}


def written_by(command, files, name):
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / name
        subprocess.run([MUSTER, command, *files, "-o", output], check=True)
        return html.unescape(output.read_text(encoding="utf-8"))


class Released(unittest.TestCase):
    def test_each_has_its_verdict_and_its_picture_in_a_report(self):
        files = sorted(RESULTS.iterdir())
        parts = written_by("report", files, "all.html").split("<article")[1:]
        self.assertEqual({file.stem for file in files}, set(SAID))
        self.assertEqual(len(parts), len(files))
        for file, part in zip(files, parts):
            with self.subTest(file.name):
                verdict, picture = SAID[file.stem]
                self.assertIn(verdict, re.search(r'class="verdict">(.*)', part)[1])
                self.assertIn(picture, re.search(r'<img alt="(.*?)" src', part)[1])
                self.assertIn("The rules: ", part)
                self.assertEqual('class="command"' in part, file.suffix == ".json")

    def test_plot_draws_the_same_pictures(self):
        for name, words in [("sweep.json", "Men at the post"), ("compare.csv", "Pathans killed")]:
            self.assertIn(words, written_by("plot", [RESULTS / name], "picture.svg"))
