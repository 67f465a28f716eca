"""What a change does: each difference, with its interval."""
import re
from math import isnan, nan
from typing import Sequence

from .canvas import Picture, Sheet, scenario_name
from .measure import Measure, measure_for, number_ticks, with_minus
from .model import Comparison, Difference, Estimate
from .numbers import difference_interval_text, difference_text
from .rows import Row, draw_dots, row_plot, rows_text
from .style import GREY, INK
from .text import counted, fitted


def _is_clear(change: Estimate) -> bool:
    return change.low > 0 or change.high < 0


def _row(measure: Measure, difference: Difference, relative: bool) -> Row:
    change, unit = difference.change, 100 if measure.is_rate else 1
    scale = unit if not relative else 1 / abs(difference.first) if difference.first else nan
    margin = (change.high - change.low) / 2
    first, second = (measure.text(Estimate(value, value - margin, value + margin))
                     if value not in (0, 1) else measure.text(Estimate(value))
                     for value in (difference.first, difference.second))
    colour = INK if measure.name == "draw" else measure.colour
    return Row(measure.label, Estimate(*(scale * end for end in change)),
               colour if _is_clear(change) else GREY, with_minus(difference_text(change, unit)),
               f"{first} → {second}")


def _finding(measure: Measure, comparison: Comparison) -> str:
    change, unit = comparison.differences[measure.name].change, 100 if measure.is_rate else 1
    variant = fitted(comparison.variant.partition(" (")[0], 60) or "the second"
    if not _is_clear(change):
        return f"{measure.label}: no clear change with {variant}"
    size = difference_text(change, unit).lstrip("+-")
    points = "" if not measure.is_rate else " point" if size == "1" else " points"
    return f"{measure.label}: {'up' if change.value > 0 else 'down'} {size}{points} with {variant}"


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


def draw_compare(sheet: Sheet, measure: Measure, comparison: Comparison, alone: bool) -> Picture:
    same = "the same, with " if re.match(r"[^ (]+=", comparison.variant) else ""
    sheet.head(_finding(measure, comparison),
               f"First: {scenario_name(sheet.first)}. Second: {same}{comparison.variant}.",
               sheet.first.changes)
    rates: list[Row] = []
    means: list[Row] = []
    for name, difference in comparison.differences.items():
        each = measure_for(sheet.first, name)
        seen = each.is_win or not each.is_rate or difference.first or difference.second
        if each == measure if alone else seen:
            (rates if each.is_rate else means).append(
                _row(each, difference, relative=not (alone or each.is_rate)))
    _panel(sheet, rates, "Change, in percentage points", means, percent=False)
    _panel(sheet, means, "Change in the mean" + ("" if alone else ", as a share of the first"),
           rates, percent=not alone)
    interval = difference_interval_text(comparison.differences[measure.name].change,
                                        100 if measure.is_rate else 1)
    sheet.notes.append(f"That for “{measure.label}” is {with_minus(interval)}.")
    if any(row.colour == GREY and not isnan(row.estimate.value) for row in rates + means):
        sheet.notes.append("A grey dot may be no change at all.")
    return sheet.finish(f"Differences, the second less the first. {rows_text(rates + means)}",
                        f"{counted(sheet.first.games, 'game')} each, on the same dice")
