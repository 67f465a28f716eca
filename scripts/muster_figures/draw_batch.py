"""A bar for each of several results."""
from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Callable, Sequence

from .balance import is_near_even, may_be_even, overall_text
from .canvas import Picture, Sheet
from .dimension import Dimension, dimensions
from .draw_curves import SCENARIO, draw_curves
from .measure import Measure
from .model import Estimate, Result
from .numbers import point_text, value_text
from .read_json import blank_result
from .rows import (MOST_ROWS, Row, add_other_outcomes, draw_bars, measured_row, other_outcomes_key,
                   rows_text)
from .style import EVEN_KEY, GREEN, GREY, SERIES, swatch
from .text import counted, listed

NEAR_WORDS = "near to even: 45% to 55% of the games that are won"


def scenario_namer(results: Sequence[Result]) -> Callable[[Result], str]:
    """Titles, where they tell the scenarios apart."""
    uses = Counter(title for title, _ in {(result.title, result.scenario) for result in results})
    changes_differ = len({result.changes for result in results}) > 1
    return lambda result: ", ".join(filter(None, [
        result.title if result.title and uses[result.title] == 1 else result.scenario,
        result.changes if changes_differ else "", point_text(result.point)]))


def draw_batch(sheet: Sheet, measure: Measure, results: list[Result]) -> Picture:
    name = scenario_namer(results)
    labels = {result.label(measure.name) for result in results}
    if len(labels) > 1:
        measure = replace(measure, label=blank_result().label(measure.name))
    changes = {result.changes for result in results}
    rulesets = list(dict.fromkeys(result.ruleset for result in results))
    thing = "setting" if any(result.point for result in results) else "scenario"
    sheet.head(overall_text(results, measure, thing, name),
               f"Under {counted(len(rulesets), 'rule set')}" if rulesets[3:] else
               f"Under the rules of {listed(rulesets)}",
               results[0].changes if len(changes) == 1 else "")
    return (_draw_swept(sheet, measure, results, name, len(labels) > 1) or
            draw_result_bars(sheet, measure, results, name, own_labels=len(labels) > 1))


def _draw_swept(sheet: Sheet, measure: Measure, results: list[Result],
                name: Callable[[Result], str], own_labels: bool) -> Picture | None:
    """A curve for each scenario, if a few were swept over one number."""
    varied = dimensions(sheet, [result.point for result in results])
    names = [name(replace(result, point={})) +
             f" ({result.label(measure.name)})" * own_labels for result in results]
    if len(varied) != 1 or not varied[0].numeric or len(set(names)) > len(SERIES):
        return None
    named = [replace(result, point={**result.point, SCENARIO: its})
             for result, its in zip(results, names)]
    return draw_curves(sheet, measure, {"": named}, varied[0], Dimension(sheet, SCENARIO, names),
                       blank_result() if own_labels else sheet.first)


def _under_headings(rows: list[Row], results: list[Result]) -> list[Row]:
    groups: dict[str, list[Row]] = {}
    for row, result in zip(rows, results):
        groups.setdefault(result.ruleset, []).append(row)
    return rows if len(groups) == 1 else [
        row for ruleset, group in groups.items()
        for row in [Row(ruleset, Estimate(), GREY, is_heading=True), *group]]


def _meaning(result: Result) -> str:
    if len(result.point) != 1:
        return ""
    ((path, value),) = result.point.items()
    return result.rules.parameter(path).meanings.get(value_text(value), "")


def draw_result_bars(sheet: Sheet, measure: Measure, results: list[Result],
                     name: Callable[[Result], str], own_labels: bool = False) -> Picture:
    if len(results) > MOST_ROWS:
        ranked = sorted(results, key=lambda result: -result.estimate(measure.name).value)
        sheet.notes.append(f"Shown are {MOST_ROWS} of {len(ranked):,}, evenly spaced from the "
                           "highest to the lowest.")
        results = [ranked[place * (len(ranked) - 1) // (MOST_ROWS - 1)]
                   for place in range(MOST_ROWS)]
    rows = [measured_row(name(result), measure, result.estimate(measure.name), measure.even(result))
            for result in results]
    for row, result in zip(rows, results):
        row.help = _meaning(result)
    for row, result in zip(rows, results if own_labels else []):
        row.aside = result.label(measure.name)
    if measure.is_win:
        for row, result in zip(rows, results):
            add_other_outcomes(row, measure, result, result.shares())
            row.colour = GREEN if may_be_even(result) else row.colour
        near = list(filter(may_be_even, results))
        words = NEAR_WORDS if all(map(is_near_even, near)) else f"may be {NEAR_WORDS}"
        sheet.key([EVEN_KEY] * any(result.is_contest() for result in results) +
                  [(words, swatch(GREEN))] * bool(near) +
                  other_outcomes_key(rows, blank_result() if own_labels else results[0]))
    plain = (own_labels and measure.is_rate) or any(row.rest for row in rows)
    draw_bars(sheet, _under_headings(rows, results), measure,
              "Share of games" if plain else measure.axis_label)
    return sheet.finish(f"Bars of {measure.axis_label}. {rows_text(rows)}")
