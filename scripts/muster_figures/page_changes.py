"""How a scenario that was played differs from the one that its title and its notes describe."""
from __future__ import annotations

import json
import os
import re
from typing import Any, Dict, Sequence

from .model import Findings, Result, built_in_params
from .numbers import value_text
from .page_parts import Notes
from .text import counted, fitted, listed
from .words import is_rules_file

CHANGES_NAMED, LONGEST_VALUE = 4, 40
Params = Dict[str, Any]  # in the form that a scenario takes


def title_of(result: Result) -> str:
    return result.title or result.scenario or "Results"


def assignments(changes: str) -> list[str]:
    """Splits a result's --set values, which may themselves hold a semicolon."""
    return [change for change in re.split(r"; (?=[\w.]+=)", changes) if change]


def is_rows(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, dict) for row in value)


def flattened(params: Params) -> dict[str, Any]:
    """By dotted path."""
    values = {}
    for name, value in params.items():
        if is_rows(value):
            values.update({f"{name}.{row.get('name')}.{key}": row[key]
                           for row in value for key in row if key != "name"})
        else:
            values[name] = value
    return values


def params_of(result: Result) -> Params:
    """Empty if they are not known. A name proves nothing: a user's file may have the same one."""
    if result.built_in:
        return built_in_params(result.scenario, *assignments(result.changes))
    return result.params


def _described_by(words: str, result: Result) -> Params:
    """A file keeps a built-in scenario's words when it extends or copies it."""
    params = built_in_params(words)
    return params if params.keys() >= params_of(result).keys() else {}


def _differences(params: Params, original: Params) -> dict[str, Any]:
    found = {}
    for name, value in params.items():
        was = original.get(name, value)
        if value == was:
            continue
        if is_rows(value) and is_rows(was) and _names(value) == _names(was):
            found.update(_differences(flattened({name: value}), flattened({name: was})))
        else:
            found[name] = value
    return found


def _names(rows: list[dict[str, Any]]) -> list[Any]:
    return [row.get("name") for row in rows]


def _set_values(result: Result) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for path, _, text in (change.partition("=") for change in assignments(result.changes)):
        whole = params_of(result).get(path, [text] if text.startswith("[") else text)
        values[path] = whole if isinstance(whole, list) else text
    return values


def _change_text(path: str, value: Any) -> str:
    if isinstance(value, list):
        return f"{path} changed" if value else f"{path}=[]"
    return f"{path}={fitted(value_text(value), LONGEST_VALUE) or json.dumps('')}"


def _extends_a_file(findings: Findings, result: Result) -> bool:
    """The files are recorded as they were read, so a parent follows the file that extends it."""
    if not findings.question:
        return False
    operands, files = findings.question.operands, findings.question.files
    named = {*operands, *(value for _, value in findings.question.options)}
    folders = {operand.rstrip("/") for operand in operands}
    return any(result.scenario in (child, os.path.splitext(os.path.basename(child))[0]) and
               not is_rules_file(parent) and parent not in named and
               os.path.dirname(parent) not in folders for child, parent in zip(files, files[1:]))


def _fixed_values(findings: Findings) -> dict[str, Any]:
    """Those that were varied in name only: every point, or every case of a tune, has the same."""
    points = ([answer.case for answer in findings.answers] if findings.kind == "tune" else
              [result.point for result in findings.results] if findings.kind in ("run", "sweep")
              else [{}])
    return {path: value for path, value in points[0].items()
            if all(point.get(path) == value for point in points)}


def changes_of(findings: Findings, result: Result) -> list[str]:
    """The --set values, and then whatever else differs from the built-in scenario of that title,
    or else from the rule set's defaults. Varied parameters are left to the tables."""
    original = (_described_by(result.title, result) or _described_by(result.notes, result) or
                result.rules.defaults)
    values = _set_values(result)
    for path, value in _differences(params_of(result), original).items():
        if path.partition(".")[0] not in values and path not in result.chosen:
            values.setdefault(path, value)
    values = {path: value for path, value in values.items() if path not in result.point}
    values.update({**_fixed_values(findings), **result.links})
    changes = [_change_text(path, value) for path, value in values.items()]
    unrecorded = not findings.is_json and result.title and not (
        result.built_in or (result.other_rules() and built_in_params(result.scenario)))
    if unrecorded or (not changes and _extends_a_file(findings, result)):
        changes.append(f"the values of the file “{result.scenario}”")
    return [f"the rules of {name}" for name in [result.other_rules()] if name] + changes


def in_brief(changes: Sequence[str], most: int = CHANGES_NAMED) -> str:
    if len(changes) > most:
        changes = [*changes[:most - 1], counted(len(changes) - most + 1, "other change")]
    return listed(changes)


def distinct_scenarios(findings: Findings) -> list[Result]:
    """One result to stand for each."""
    return list({(result.scenario, result.changes): result for result in findings.results}.values())


def name_of(findings: Findings, result: Result) -> str:
    changes = changes_of(findings, result)
    by_file = findings.comparison and result.is_bare_rules_file()  # A copy keeps its game's title.
    name = result.ruleset if by_file else title_of(result)
    return name + (f", with {in_brief(changes)}" if changes else "")


def notes_of(findings: Findings, result: Result) -> Notes:
    """With a warning, wherever a change may have made them false."""
    if any(answer.best_play for answer in findings.answers):
        return Notes("")  # The search has put a note of its own in their place.
    original = _described_by(result.notes, result)
    changed = _differences(result.params, original) if original else _set_values(result)
    if findings.kind == "run" and not original:
        changed.update(result.point)
    varied = list(result.point) if findings.kind != "run" else []
    causes = ["it was changed"] * (any(path not in varied for path in changed) or
                                   bool(original and (result.other_rules() or result.links)))
    if findings.best:
        causes.append("better tactics were sought")
    if varied:
        causes.append(f"{in_brief(varied)} {'was' if len(varied) == 1 else 'were'} varied")
    if findings.comparison and not causes:
        return Notes(result.notes, "These notes describe only the first of the two compared")
    if causes:
        return Notes(result.notes, f"These notes describe the scenario before {listed(causes)}")
    if not original and _extends_a_file(findings, result):
        return Notes(result.notes, "These notes may be those of the file that this one extends, "
                                   "from before it was changed")
    return Notes(result.notes)
