"""The command line that muster passes on, and the one place where errors are shown."""
from __future__ import annotations

import argparse
import importlib
import sys
from typing import Sequence

from .canvas import FORMATS, as_bytes, lacking_letters
from .engine import connect, write_safely
from .errors import Problem
from .files import check_output, read_findings
from .pictures import draw
from .text import listed, printable

LETTERS_NAMED = 8


def plot(path: str, outputs: Sequence[str], y: str | None) -> None:
    formats = [check_output(output, [path], FORMATS) for output in outputs]
    figure = draw(read_findings(path), y).figure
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
    parser.add_argument("--output", action="append")
    parser.add_argument("inputs", nargs="+")
    options = parser.parse_args(arguments)
    try:
        connect(options.muster)
        if options.command == "plot":
            plot(options.inputs[0], options.output, options.y)
        else:  # Imported late, so that plotting does not need Jinja2.
            page = importlib.import_module(".page", __package__)
            page.write_report(options.inputs, options.output[0])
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
