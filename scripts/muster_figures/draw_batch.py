"""A bar for each of several results."""
from __future__ import annotations

from collections import Counter
from typing import Callable, Sequence

from .balance import overall_text
from .canvas import Picture, Sheet
from .measure import Measure
from .model import Result
from .numbers import point_text
from .rows import MOST_ROWS, draw_bars, measured_row, rows_text
from .style import DASHED
from .text import counted

EVEN_KEY = ("even: both sides win as often", DASHED)


def scenario_namer(results: Sequence[Result]) -> Callable[[Result], str]:
    """Titles, where they tell the scenarios apart."""
    uses = Counter(title for title, _ in {(result.title, result.scenario) for result in results})
    changes_differ = len({result.changes for result in results}) > 1
    return lambda result: ", ".join(filter(None, [
        result.title if result.title and uses[result.title] == 1 else result.scenario,
        result.changes if changes_differ else "", point_text(result.point)]))


def draw_batch(sheet: Sheet, measure: Measure, results: list[Result]) -> Picture:
    name = scenario_namer(results)
    labels = {sheet.words.label(result, measure.name) for result in results}
    if len(labels) > 1:
        measure = Measure(measure.name, sheet.words.label(Result("", "", ""), measure.name))
    changes = {result.changes for result in results}
    shared = f", with {results[0].changes}" if len(changes) == 1 and results[0].changes else ""
    sheet.head(overall_text(sheet.words, results, measure, "scenario", name),
               counted(len({result.scenario for result in results}), "scenario") + shared)
    return draw_result_bars(sheet, measure, results, name, own_labels=len(labels) > 1)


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
    for row, result in zip(rows, results if own_labels else []):
        row.aside = sheet.words.label(result, measure.name)
    if measure.is_win:
        sheet.key([EVEN_KEY])
    plain = own_labels and measure.is_rate
    draw_bars(sheet, rows, measure, "Share of games" if plain else measure.axis_label)
    return sheet.finish(f"Bars of {measure.axis_label}. {rows_text(rows)}")
