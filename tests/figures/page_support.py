"""Result files and pages for the tests of `muster report`."""
import html
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

from muster_figures.engine import connect  # noqa: E402
from muster_figures.page import write_report  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]
MUSTER = os.path.abspath(os.environ["MUSTER"])
connect(MUSTER)
ATTACK = "<script>document.title='ran'</script><img src=x onerror=\"document.title='ran'\">"
AWKWARD = {
    "ruleset": "macduff-junior", "title": ATTACK + " $x^$ {{7*7}} " + "W" * 70,
    "notes": "</p></style>" + ATTACK,
    "params": {"a.name": "<b>$HOME's</b> \"men\"", "b.name": "`id` & $(id)",
               "army_a": [{"name": "foot", "count": 2}]}}
AWKWARD_LUA = (ROOT / "tests/support/awkward.lua").read_text(encoding="utf-8")
HANDS_LUA = """local hands = { "rock", "paper", "scissors" }
local beats = { rock = "scissors", paper = "rock", scissors = "paper" }
rules { title = "Hands", sides = { "Reds", "Blues" }, params = {
  { name = "a.hand", choices = hands, default = "rock", side = "a", help = [[%s]] },
  { name = "b.hand", choices = hands, default = "rock", side = "b", help = "Show" },
  { name = "luck", default = 0, min = 0, max = 5 } } }
function play(p)
  if d6() <= p.luck then return "win_a" end
  if p.a.hand == p.b.hand then return "draw" end
  return beats[p.a.hand] == p.b.hand and "win_a" or "win_b"
end
""" % (ATTACK + " $x^$")
MARCH_LUA = """rules { stage = "<b>$day$", max_turns = 20000, gauges = { { name = "Going" } },
  params = { { name = "turns", default = 3, min = 0, max = 10000 },
             { name = "scale", default = 1, min = -9999999, max = 9 } } }
function play(p)
  local men = 100
  for day = 1, p.turns do
    men = men + d(9) - 5
    end_stage(men * p.scale, nil, day)
  end
  return men > 101 and "win_a" or men < 99 and "win_b" or "draw"
end
"""


def results_in(path):
    kept = ("params", "seed", "games", "outcomes", "metrics")
    return [{key: one[key] for key in kept} for one in json.loads(path.read_bytes())["results"]]


def text_of(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def texts(page, style):
    """The text of each element of that class."""
    return [text_of(body) for _, body in
            re.findall(rf'<(\w+) class="{style}">(.*?)</\1>', page, re.DOTALL)]


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        (cls.folder / "awkward.json").write_text(json.dumps(AWKWARD))
        (cls.folder / "awkward.lua").write_text(AWKWARD_LUA, encoding="utf-8")

    @classmethod
    def play(cls, command, *outputs):
        """Gives the text report, as one line."""
        saving = [word for name in outputs for word in ("-o", name)]
        done = subprocess.run([MUSTER, *shlex.split(command), "-q", *saving],
                              cwd=cls.folder, capture_output=True, encoding="utf-8",
                              env={**os.environ, "OMP_NUM_THREADS": "1"})
        if done.returncode not in (0, 3):
            raise AssertionError(done.stderr)
        return " ".join(done.stdout.split())

    @classmethod
    def report(cls, *names, output="report.html"):
        write_report([str(cls.folder / name) for name in names], str(cls.folder / output))
        return (cls.folder / output).read_text(encoding="utf-8")

    def rerun(self, command, folder=None):
        again = (folder or self.folder) / "again.json"
        again.unlink(missing_ok=True)
        done = subprocess.run(
            ["sh", "-c", f'muster() {{ "$MUSTER" "$@" --threads 1 -o again.json; }}; {command}'],
            cwd=again.parent, env={**os.environ, "MUSTER": MUSTER}, capture_output=True, text=True)
        self.assertIn(done.returncode, (0, 3), done.stderr)
        return again


class WithoutPictures(PageTest):
    """Drawing is slow, and the browser's tests cover it."""

    def setUp(self):
        for name in "_images", "layouts_of":
            patch = mock.patch(f"muster_figures.page.{name}", return_value=[])
            patch.start()
            self.addCleanup(patch.stop)

    def page_for(self, command, name="result.json"):
        self.play(command, name)
        return self.report(name)
