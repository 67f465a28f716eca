"""Files, exit statuses and messages."""
import json
import os
import signal
import subprocess
import sys
import tracemalloc
import unittest
import warnings
from xml.etree import ElementTree

from plotting import MUSTER, SCRIPTS, play, plot, read, scratch

RUN = "run heliograph --games 400"


class Outputs(unittest.TestCase):
    def test_the_same_small_bytes_from_another_process(self):
        marks = {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF"}
        theirs = [scratch(form) for form in marks]
        subprocess.run([sys.executable, "-B", SCRIPTS / "figures.py", "plot", f"--muster={MUSTER}",
                        *(f"--output={path}" for path in theirs), "--", "-"],
                       input=play(RUN).read_bytes(), check=True)
        for (form, mark), other in zip(marks.items(), theirs):
            ours = scratch(form)
            self.assertEqual(plot(play(RUN), ours), (0, ""))
            self.assertEqual(ours.read_bytes(), other.read_bytes())
            self.assertTrue(ours.read_bytes().startswith(mark))
            self.assertLess(ours.stat().st_size, 200_000)

    def test_text_stays_text(self):
        file, output = json.loads(play(RUN).read_text()), scratch("svg")
        file["results"][0].update(title="<script>$x^$ \\$ 漢\x1b\ud800" + "long " * 9000,
                                  sides=["$a$", "$\\b{$"])
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            self.assertEqual(plot(scratch("json", json.dumps(file)), output), (0, ""))
        said = "".join(ElementTree.parse(output).getroot().itertext())
        for words in "<script>$x^$ \\$ 漢\ufffd\ufffd", "The $a$ hold", "$\\b{$ killed", "…":
            self.assertIn(words, said)

    def test_letters_that_the_font_lacks_are_named(self):
        file, output = json.loads(play(RUN).read_text()), scratch("png")
        file["results"][0].update(title="Żółć 漢字漢")
        status, message = plot(scratch("json", json.dumps(file)), output)
        self.assertEqual(status, 0)
        self.assertIn(f"the font lacks 漢 字, so there are boxes in {output}.", message)

    def test_a_large_sweep_takes_little_memory(self):
        for form, most in ("csv", 3500), ("json", 12_000):
            path = play("sweep heliograph --vary shield_chance=0.005..1:0.005 --games 20", form)
            read(play(RUN, form))
            tracemalloc.start()
            findings = read(path)
            held, _ = tracemalloc.get_traced_memory()
            tracemalloc.stop()
            self.assertLess(held / len(findings.results), most)

    def test_a_python_without_matplotlib_steps_aside(self):
        done = subprocess.run([sys.executable, "-BIS", SCRIPTS / "figures.py", "plot"],
                              capture_output=True)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (97, b"", b""))


class Surroundings(unittest.TestCase):
    def muster_plot(self, *options, before=None, **environment):
        self.output = scratch("svg")
        return subprocess.run([MUSTER, "plot", play(RUN), "-o", self.output, *options], text=True,
                              capture_output=True, preexec_fn=before,
                              env={**os.environ, "MUSTER_PYTHON": sys.executable, **environment})

    def test_a_notebook_and_an_ignored_sigchld(self):
        done = self.muster_plot(before=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN),
                                MPLBACKEND="inline", PYTHONSAFEPATH="1")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertTrue(self.output.exists())

    def test_a_broken_package_is_not_called_missing(self):
        folder = scratch("d")
        folder.mkdir()
        (folder / "matplotlib.py").write_text("import a_lost_part")
        done = self.muster_plot(PYTHONPATH=str(folder))
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot load it (ModuleNotFoundError: No module named 'a_lost_part')",
                      done.stderr)
        self.assertNotIn("apt-get", done.stderr)

    def test_a_python_that_will_not_start_says_why(self):
        done = self.muster_plot(PYTHONHOME=str(scratch("d")))
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, "(?s)encodings.*will not start")

    def test_a_second_y_is_refused(self):
        done = self.muster_plot("--y", "turns", "--y", "win_b")
        self.assertEqual(done.returncode, 2)
        self.assertIn("give --y once", done.stderr)
        self.assertFalse(self.output.exists())


class Refusals(unittest.TestCase):
    def refused(self, outcome, words, status=2):
        self.assertEqual(outcome[0], status, outcome)
        self.assertRegex(outcome[1], r"\Amuster: .*\n\Z")
        self.assertIn(words, outcome[1])

    def test_wrong_files_leave_an_earlier_picture(self):
        good, table = play(RUN).read_text(), play(RUN, "csv").read_text()
        games = play(f"{RUN} --table games", "csv").read_text()
        output = scratch("png", "earlier")
        for text, words in [
                ("", "is empty"), ("a,b\n1,2\n", "not a CSV or JSON result"),
                ('{"ruleset": "heliograph"}', "play it first"), (good[:900], "is damaged"),
                (good.replace('"format": 1', '"format": 2'), "newer muster"),
                (good.replace('"games": 400', '"games": "x"'), "results[0].games should be"),
                (table[:-30], "line 2"), (table.splitlines()[0], "only a header"),
                (games.replace(",win_a,", ",win_a,-99999999999"), "no games could give"),
                (table.replace(",400,", ",many,"), '"many" for games')]:
            self.refused(plot(scratch("txt", text), output), words)
        self.assertEqual(output.read_text(), "earlier")

    def test_wrong_options(self):
        self.refused(plot(play(RUN), scratch("png"), "--y=turn"), 'Did you mean "turns"?')
        self.refused(plot(play(RUN), scratch("jpg")), ".png, .svg or .pdf")
        self.refused(plot(scratch("json"), scratch("png")), "cannot read")
        both = scratch("svg", play(RUN).read_text())
        self.refused(plot(both, both), "is the input")

    def test_a_failed_write(self):
        self.refused(plot(play(RUN), scratch("d") / "a.svg"), "cannot write", 1)
