"""What a change does: each difference, with its interval."""
import re
from dataclasses import replace
from math import isnan, nan
from typing import Sequence

from .canvas import Picture, Sheet, scenario_name
from .measure import Measure, measure_for, number_ticks, with_minus
from .model import Comparison, Difference, Estimate, Findings, Result
from .numbers import SideBySide, side_by_side
from .rows import Row, draw_dots, row_plot, rows_text
from .style import GREY, INK
from .text import counted, fitted
from .words import is_rules_file

MOST_MEANS = 20  # More would not fit on a printed page.
CHIEF_MEANS = 3  # Every game's metrics begin with the casualties and the turns.


def _is_clear(change: Estimate) -> bool:
    return change.low > 0 or change.high < 0


def _figures(measure: Measure, difference: Difference) -> SideBySide:
    return side_by_side(Estimate(difference.first), Estimate(difference.second), difference.change,
                        measure.is_rate)


def _row(measure: Measure, difference: Difference, relative: bool) -> Row:
    change, unit = difference.change, 100 if measure.is_rate else 1
    scale = unit if not relative else 1 / abs(difference.first) if difference.first else nan
    figures = _figures(measure, difference)
    colour = INK if measure.name == "draw" else measure.colour
    return Row(measure.label, Estimate(*(scale * end for end in change)),
               colour if _is_clear(change) else GREY, with_minus(figures.difference),
               f"{figures.first} → {figures.second}")


def _with_rules(result: Result) -> str:
    """A copy of a game keeps its title, so the file is named."""
    by = f", by the rules of {result.ruleset}" * is_rules_file(result.ruleset)
    return scenario_name(result) + by


def _names(findings: Findings, comparison: Comparison) -> tuple[str, str, str]:
    """The first, the second, and the second in short. Titles name them, if they differ."""
    first, second = findings.results[0], findings.results[-1]
    name, title, changes = comparison.variant, comparison.title, ""
    if second is not first:
        name, title = second.scenario, second.title
        changes = "; ".join(change for change in second.changes.split("; ")
                            if change not in first.changes.split("; "))
    elif re.match(r"[^ (]+=|no change$", name):  # A table has one cell for the second.
        name, changes = first.scenario, name
    elif " (" in name:
        name, _, changes = name.removesuffix(")").partition(" (")
    if first.ruleset != second.ruleset and any(map(is_rules_file, (first.ruleset, second.ruleset))):
        return _with_rules(first), _with_rules(second) + f", with {changes}" * bool(changes), (
            second.ruleset if is_rules_file(second.ruleset) else f"“{scenario_name(second)}”")
    if is_rules_file(name):  # as a table names it
        title = ""
    if name == first.scenario:
        changes = changes or "no change"
        return scenario_name(first), f"the same, with {changes}", changes
    added = f", with {changes}" if changes else ""
    if not title or title == first.title:
        return first.scenario if title else scenario_name(first), name + added, name
    return scenario_name(first), title + added, f"“{fitted(title, 70)}”"


def _finding(measure: Measure, difference: Difference, variant: str) -> str:
    variant = fitted(variant, 80) or "the second"
    if not _is_clear(difference.change):
        return f"{measure.label}: no clear change with {variant}"
    size = _figures(measure, difference).size
    points = "" if not measure.is_rate else " point" if size == "1" else " points"
    way = "up" if difference.change.value > 0 else "down"
    return f"{measure.label}: {way} {size}{points} with {variant}"


def _chosen_means(sheet: Sheet, rows: list[Row]) -> list[Row]:
    """If there are too many, those that changed most surely. They keep their order."""
    if len(rows) <= MOST_MEANS:
        return rows
    parent = ""
    for row in rows:  # A label such as "... one wounded" may lose the row that it continues.
        if row.label.startswith("..."):
            row.label = f"{parent}:{row.label[3:]}"
        else:
            parent = row.label

    def sureness(place: int) -> float:
        value, low, high = rows[place].estimate
        return abs(value) / (high - low) if high > low else float(rows[place].colour != GREY)

    surest = sorted(range(CHIEF_MEANS, len(rows)), key=sureness, reverse=True)
    sheet.notes.append(f"Left out: {counted(len(rows) - MOST_MEANS, 'mean')} with less sign of "
                       "a change.")
    return rows[:CHIEF_MEANS] + [rows[place] for place in sorted(surest[:MOST_MEANS - CHIEF_MEANS])]


def _panel(sheet: Sheet, rows: Sequence[Row], label: str, like: Sequence[Row],
           percent: bool) -> None:
    if not rows:
        return
    plot = row_plot(sheet, rows, label, like)
    draw_dots(plot, rows)
    reach = max((abs(end) for row in rows for end in row.estimate if not isnan(end)), default=0)
    plot.axes.set_xlim(-1.08 * (reach or 1), 1.08 * (reach or 1))
    plot.zero_line()
    number_ticks(plot.axes.xaxis, percent, most=4)


def _of_both(findings: Findings, measure: Measure) -> Measure:
    """Two games, or two armies, may each have their own words for it."""
    labels = dict.fromkeys(result.label(measure.name) for result in findings.results)
    return replace(measure, label=" / ".join(labels))


def draw_compare(sheet: Sheet, measure: Measure, comparison: Comparison) -> Picture:
    first, second, variant = _names(sheet.findings, comparison)
    measure = _of_both(sheet.findings, measure)
    chief, alone = comparison.differences[measure.name], measure.alone
    sheet.head(_finding(measure, chief, variant), f"First: {first}. Second: {second}.",
               sheet.first.changes)
    rates: list[Row] = []
    means: list[Row] = []
    for name, difference in comparison.differences.items():
        each = _of_both(sheet.findings, measure_for(sheet.first, name))
        if each == measure if alone else difference.is_seen(name, sheet.first):
            (rates if each.is_rate else means).append(
                _row(each, difference, relative=not (alone or each.is_rate)))
    interval = with_minus(_figures(measure, chief).interval)
    sheet.notes.append(f"That for “{measure.label}” is {interval}.")
    means = _chosen_means(sheet, means)
    _panel(sheet, rates, "Change, in percentage points", means, percent=False)
    _panel(sheet, means, "Change in the mean" + ("" if alone else ", as a share of the first"),
           rates, percent=not alone)
    if any(row.colour == GREY and not isnan(row.estimate.value) for row in rates + means):
        sheet.notes.append("A grey dot may be no change at all.")
    return sheet.finish(f"Differences, the second less the first. {rows_text(rates + means)}",
                        f"{counted(sheet.first.games, 'game')} each, on the same dice")
