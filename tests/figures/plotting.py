"""Plays small scenarios with the real program, and finds what was drawn from them."""
import atexit
import contextlib
import functools
import io
import itertools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
sys.path.insert(0, str(SCRIPTS))

from muster_figures import command, engine, pictures  # noqa: E402
from muster_figures.files import read_findings  # noqa: E402

MUSTER = os.path.abspath(os.environ["MUSTER"])
engine.connect(MUSTER)
_folder = tempfile.TemporaryDirectory()
atexit.register(_folder.cleanup)
_numbers = itertools.count()


def scratch(extension, text=None):
    path = Path(_folder.name) / f"{next(_numbers)}.{extension}"
    if text is not None:
        path.write_text(text, encoding="utf-8")
    return path


@functools.lru_cache(maxsize=None)
def play(line, form="json"):
    path = scratch(form)
    done = subprocess.run([MUSTER, *line.split(), "-q", "-o", path], capture_output=True, text=True,
                          env={**os.environ, "OMP_NUM_THREADS": "1"})
    assert done.returncode in (0, 3), done.stderr
    return path


def read(path):
    return read_findings(str(path))


def draw(path, y=None, narrow=False):
    return pictures.draw(read(path), y, narrow)


def drawn(picture, gid):
    return picture.figure.findobj(lambda artist: artist.get_gid() == gid)


def words_on(picture):
    return " ".join(text.get_text() for text in picture.figure.texts)


def plot(path, output, *options):
    """Gives the exit status and the message."""
    with contextlib.redirect_stderr(io.StringIO()) as message:
        status = command.main(["plot", f"--muster={MUSTER}", *options, f"--output={output}", "--",
                               str(path)])
    return status, message.getvalue()
