"""A scenario's table as muster sets it up. src/rules/layout.h explains each part."""
from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple, Sequence

from .engine import ask_for_layout
from .errors import NotAResult, Refusal
from .files import findings_in, read_text
from .model import Findings
from .words import is_rules_file

_MARKS_OF_A_SCENARIO = re.compile(r"\b(ruleset|extends|params)\W?\s*:|\brules\s*[{(]", re.I)


class Terrain(NamedTuple):
    name: str
    effects: str
    roughness: int
    blocks_sight: bool
    objective: bool


class Counter(NamedTuple):
    side: int
    column: int
    row: int
    shape: str
    tag: str
    name: str
    type: str
    figures: int
    full_strength: int
    state: str
    arrival: str


@dataclass
class Layout:
    scenario: str
    title: str
    changes: str
    point: str
    ruleset: str
    sides: list[str]
    homes: list[str]
    note: str
    terrains: list[Terrain]
    squares: list[list[int]]
    counters: list[Counter]
    links: dict[str, str] = field(default_factory=dict)

    def groups(self) -> list[list[Counter]]:
        """Units of one sort, which are named together."""
        return [list(group) for _, group in groupby(self.counters, lambda unit: (
            unit.side, unit.name, unit.type, unit.figures, unit.arrival))]


def tags_of(group: Sequence[Counter]) -> str:
    return group[0].tag + f"–{group[-1].tag}" * (len(group) > 1)


def layout_from(reply: dict[str, Any]) -> Layout:
    reply["terrains"] = [Terrain(**one) for one in reply["terrains"]]
    reply["counters"] = [Counter(**one) for one in reply["counters"]]
    reply.pop("counts", None)
    return Layout(**reply)


def _layout_of(path: str, changes: Sequence[str], text: str | None = None) -> Layout:
    is_spent = text is not None and (path == "-" or not os.path.isfile(path))  # as a pipe is
    reply = ask_for_layout("-" if is_spent else path, changes, text or "")
    if not reply:
        raise Refusal(f"{'standard input' if path == '-' else path} is a scenario with no table "
                      "to draw, so play it first: `muster run SCENARIO -o results.json`.")
    return layout_from(reply)


def result_or_layout(path: str, changes: Sequence[str]) -> Findings | Layout:
    """`changes` are the options that only a scenario takes."""
    if re.fullmatch(r"\w[\w-]*", path) and not os.path.exists(path):
        return _layout_of(path, changes)  # It can only be a built-in name.
    text = read_text(path)
    try:
        findings = findings_in(text, path)
    except NotAResult:
        if changes or is_rules_file(path) or _MARKS_OF_A_SCENARIO.search(text):
            return _layout_of(path, changes, text)
        raise
    if changes:
        raise Refusal(f"{findings.name} holds games that are already played, so "
                      f"{changes[0].partition('=')[0]} cannot change it.")
    return findings
