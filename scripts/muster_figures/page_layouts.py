"""The tables on which a file's games were played."""
from __future__ import annotations

import json
from dataclasses import replace

from .engine import ask_for_layout
from .errors import Reported
from .layout import Layout, layout_from
from .model import Findings, Result
from .numbers import value_text
from .page_changes import distinct_scenarios, params_of
from .words import is_rules_file

MOST_ASKED, MOST_DRAWN = 40, 4


def _layout_of(findings: Findings, result: Result) -> Layout | None:
    params, lua = params_of(result), findings.lua.get(result.ruleset)
    if not params or (is_rules_file(result.ruleset) and not lua):  # No other file is ever read.
        return None
    scenario = {"ruleset": result.ruleset, "params": params}
    if lua:
        scenario["lua"] = {result.ruleset: lua}
    try:
        reply = ask_for_layout("-", text=json.dumps(scenario))
    except Reported:  # The result may be from another version, or edited.
        return None
    point = result.point if result.params else {}  # A CSV gives the values before any sweep.
    return reply and replace(
        layout_from(reply), scenario=result.scenario, title=result.title, changes=result.changes,
        point=", ".join(f"{path}={value_text(value)}" for path, value in point.items()))


def layouts_of(findings: Findings) -> list[Layout]:
    """Each that differs from those before it: of a sweep or a tune, only one point."""
    results = (findings.results if findings.comparison else
               distinct_scenarios(findings) if findings.kind == "batch" else
               [findings.answers and findings.answers[0].result() or findings.results[0]])
    layouts: list[Layout] = []
    for layout in filter(None, (_layout_of(findings, one) for one in results[:MOST_ASKED])):
        if not any((seen.squares, seen.terrains, seen.counters) ==
                   (layout.squares, layout.terrains, layout.counters) for seen in layouts):
            layouts.append(layout)
    if layouts[MOST_DRAWN:]:
        layouts[MOST_DRAWN - 1].note += " The other tables are left out: `muster plot` draws any."
    return layouts[:MOST_DRAWN]
