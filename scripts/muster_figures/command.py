"""The command line that muster passes on, and the one place where errors are shown."""
from __future__ import annotations

import argparse
import importlib
import sys
from typing import Sequence

from .canvas import FORMATS, Picture, as_bytes, lacking_letters
from .draw_layout import draw_layout
from .engine import connect, write_safely
from .errors import Problem, Refusal, Reported
from .files import check_output
from .layout import Layout, result_or_layout
from .pictures import draw
from .text import listed, printable

LETTERS_NAMED = 8


def _picture_of(path: str, y: str | None, changes: Sequence[str]) -> Picture:
    subject = result_or_layout(path, changes)
    if not isinstance(subject, Layout):
        return draw(subject, y)
    if y:
        raise Refusal(f"{subject.scenario} is a scenario, so --y has nothing to choose.")
    return draw_layout(subject)


def plot(path: str, outputs: Sequence[str], y: str | None, changes: Sequence[str]) -> None:
    formats = [check_output(output, [path], FORMATS) for output in outputs]
    figure = _picture_of(path, y, changes).figure
    for output, extension in zip(outputs, formats):
        write_safely(output, as_bytes(figure, extension))
    boxed = [output for output, extension in zip(outputs, formats) if extension != "svg"]
    if boxed and (letters := lacking_letters(figure)):
        more = f" and {len(letters) - LETTERS_NAMED:,} more" if letters[LETTERS_NAMED:] else ""
        _say(f"the font lacks {' '.join(letters[:LETTERS_NAMED])}{more}, so there are boxes in "
             f"{listed(boxed)}. An .svg picture uses the viewer's own fonts.")


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="muster")  # muster has checked them already.
    parser.add_argument("command")
    parser.add_argument("--muster")
    parser.add_argument("--y")
    parser.add_argument("--rules", action="append", default=[])
    parser.add_argument("--set", action="append", default=[])
    parser.add_argument("--link", action="append", default=[])
    parser.add_argument("--output", action="append")
    parser.add_argument("inputs", nargs="+")
    options = parser.parse_args(arguments)
    try:
        connect(options.muster)
        if options.command == "plot":
            changes = [f"--{name}={value}" for name in ("rules", "set", "link")
                       for value in getattr(options, name)]
            plot(options.inputs[0], options.output, options.y, changes)
        else:  # Imported late, so that plotting does not need Jinja2.
            page = importlib.import_module(".page", __package__)
            page.write_report(options.inputs, options.output[0])
    except Reported as faults:
        sys.stderr.write(str(faults))
        return faults.status
    except Problem as problem:
        return _print_error(str(problem), problem.status)
    except MemoryError:
        return _print_error("there is not enough memory for so large a file.", 1)
    except Exception as error:
        return _print_error(f"{options.command} failed ({type(error).__name__}: {error}).", 1)
    return 0


def _say(message: str) -> None:
    print(f"muster: {printable(message)}", file=sys.stderr)


def _print_error(message: str, status: int) -> int:
    _say(message)
    return status
