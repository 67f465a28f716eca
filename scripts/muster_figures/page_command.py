"""The commands that give a file's figures again."""
import os
import shlex

from .model import Findings, Question
from .page_parts import Commands
from .text import fitted, listed, printable
from .words import is_rules_file


def _operand(name: str) -> str:
    return shlex.quote(f"./{name}" if name.startswith("-") and name != "-" else name)


def _as_asked(question: Question) -> list[str]:
    """Empty if the page cannot show every letter of it."""
    pieces = [f"muster {shlex.quote(question.command)}", *map(_operand, question.operands),
              *(f"{shlex.quote('--' + name)} {'' if value is None else shlex.quote(value)}".rstrip()
                for name, value in question.options)]
    whole = " ".join(pieces)
    return pieces if printable(whole) == whole and "\ufffd" not in whole else []


def _with_rules_as_saved(findings: Findings, question: Question) -> Question:
    """Names each rules file as the page offers it, and no longer counts it among those needed."""
    names = {result.scenario: result.ruleset for result in findings.results}
    saved = {}
    named = [value for option, value in question.options if value and option == "rules"]
    for path in filter(is_rules_file, question.operands + named):
        base = os.path.basename(path)
        name = names.get(path) or names.get(base[:-len(".lua")], base)
        if name in findings.lua:
            saved[path] = name
    return question._replace(operands=[saved.get(path, path) for path in question.operands],
                             options=[(option, saved.get(value or "", value) if option == "rules"
                                       else value) for option, value in question.options],
                             files=[path for path in question.files if path not in saved])


def commands_of(findings: Findings) -> Commands:
    if not findings.is_json:
        lacks = " or its rules" * any(is_rules_file(one.ruleset) for one in findings.results)
        return Commands([], f"A CSV file does not record its command{lacks}. Save the result as "
                            "JSON too (-o results.json), and make the report from that.")
    name = os.path.basename(findings.name) if findings.name != "standard input" else "results.json"
    can_replay = findings.results[0].games and not any(one.mixed for one in findings.results)
    stored = [["muster run", _operand(name)]] if can_replay else []
    plays = "needs only the result file, and plays its results again" + (
        ", but not the analysis behind them." if findings.kind not in ("run", "batch", "sweep")
        else ".")
    question = findings.question and _with_rules_as_saved(findings, findings.question)
    asked = _as_asked(question) if question and question.repeatable else []
    if not question or not asked:
        why = ("The command that was given cannot be repeated from this page." if question else
               "This file does not record the command that was given.")
        return Commands(stored, f"{why} This one {plays}" if stored else why)
    needed = fitted(listed(sorted(set(question.files))), 300)
    # The reader may have no more than the page or the result.
    if findings.lua and question.files and stored:
        why = f"The command that was given is left out, since it needs {needed}."
        return Commands(stored, f"{why} This one {plays}")
    both = bool(stored and (question.files or findings.lua or not findings.complete))
    note = f"{'The first' if both else 'This'} is the command that was given. " + (
        f"With muster {findings.version}, it gives the same figures on any machine."
        if findings.complete else "It plays on past the interruption, so its figures will differ.")
    if question.files:
        note += f" It needs {needed}, unchanged."
    if findings.lua:
        note += (f" It {'also needs' if question.files else 'needs only'} "
                 f"{fitted(listed(list(findings.lua)), 300)}, saved from this page.")
    if both:
        return Commands([asked] + stored, f"{note} The second {plays}")
    return Commands([asked], note)
