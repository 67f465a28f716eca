"""Runs `muster plot` and `muster report`.

muster tries each Python that it can find, and statuses 96 and 97 tell it to try the next. Even a
very old Python must get that far, so this file keeps to syntax that every Python 3 can read.
"""
import importlib
import logging
import os
import sys
import warnings

BROKEN, LACKS_PACKAGES = 96, 97
INTERRUPTED = 130


def load_packages(command: str) -> int:
    """Gives 0, or the status that passes this Python over."""
    if sys.version_info < (3, 9):
        return LACKS_PACKAGES
    for module in ["matplotlib.figure"] + (["jinja2"] if command == "report" else []):
        package = module.partition(".")[0]
        try:
            importlib.import_module(module)
        except Exception as error:  # A broken installation may raise anything.
            if isinstance(error, ModuleNotFoundError) and error.name == package:
                return LACKS_PACKAGES
            sys.stderr.write("muster: {} has {}, but cannot load it ({}: {}).\n".format(
                sys.executable, package, type(error).__name__, " ".join(str(error).split())))
            return BROKEN
    return 0


def main() -> int:
    # The libraries' remarks, about font caches and the like, mean nothing to a player.
    warnings.simplefilter("ignore")
    logging.disable(logging.CRITICAL)
    # Nothing is shown on a screen, and a notebook's backend may be one that this Python lacks.
    os.environ["MPLBACKEND"] = "agg"
    sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))  # PYTHONSAFEPATH leaves it out.
    try:
        unsuitable = load_packages("".join(sys.argv[1:2]))
        if unsuitable:
            return unsuitable
        from muster_figures import command
        return command.main(sys.argv[1:])
    except KeyboardInterrupt:
        return INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
