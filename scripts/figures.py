"""Runs `muster plot` and `muster report`.

muster tries each Python that it can find, and status 97 tells it to try the next. Even a very
old Python must get that far, so this file keeps to syntax that every Python 3 can read.
"""
import importlib
import logging
import sys
import warnings

UNSUITABLE = 97
INTERRUPTED = 130


def can_run(command: str) -> bool:
    if sys.version_info < (3, 9):
        return False
    try:
        for name in ["matplotlib.figure"] + (["jinja2"] if command == "report" else []):
            importlib.import_module(name)
    except Exception:  # A broken installation may raise anything.
        return False
    return True


def main() -> int:
    # The libraries' remarks, about font caches and the like, mean nothing to a player.
    warnings.simplefilter("ignore")
    logging.disable(logging.CRITICAL)
    try:
        if not can_run("".join(sys.argv[1:2])):
            return UNSUITABLE
        from muster_figures import command
        return command.main(sys.argv[1:])
    except KeyboardInterrupt:
        return INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
