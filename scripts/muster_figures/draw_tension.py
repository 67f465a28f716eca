"""The tension of several results, beside side A's chance, and with draws side B's."""
from __future__ import annotations

from math import isnan
from typing import NamedTuple, Sequence

from matplotlib.axes import Axes
from matplotlib.axis import Axis

from .canvas import Picture, Sheet
from .dimension import Dimension, dimensions
from .measure import measure_for, number_ticks
from .model import Estimate, Result
from .rows import MOST_ROWS, Row, draw_dots, row_plot, whisker
from .style import BODY, GREEN, LINE, TICKS, cut, wrapped
from .timeline_panels import INDENT, head_several, heading, namer, some_results
from .timeline_parts import (FIGURES, LEARNING_LUCK, Figure, evenly, learning_warning,
                             most_in_doubt, tension_text, timeline_of)

LABEL_WIDTH, GAP = 1.6, 0.4
FEWEST_FOR_CURVES, MOST_DOTS = 4, 30
MOST_WITH_HALVES = 4  # columns that leave room for a tick at 50%


class Column(NamedTuple):
    figure: Figure
    colour: str
    estimates: list[Estimate]

    def top(self) -> float:
        highs = [each.high for each in self.estimates if not isnan(each.high)]
        return 1 if self.figure.is_rate else 1.05 * max([0.1, *highs])

    def mark_ticks(self, axis: Axis, most: int) -> None:
        number_ticks(axis, percent=self.figure.is_rate, most=most)


def _wins(results: Sequence[Result], outcome: str, in_any_game: str) -> Column:
    labels = {result.label(outcome) for result in results}
    return Column(Figure(min(labels) if len(labels) == 1 else in_any_game, ""),
                  measure_for(results[0], outcome).colour,
                  [result.estimate(outcome) for result in results])


def _columns(results: Sequence[Result], names: Sequence[str]) -> list[Column]:
    columns = [_wins(results, "win_a", "The first side wins")]
    if measure_for(results[0], "win_a").others(result.shares() for result in results):
        columns.append(_wins(results, "win_b", "The other wins"))
    return columns + [
        Column(FIGURES[name], GREEN,
               [timeline_of(result).tension.get(name, Estimate()) for result in results])
        for name in names]


def _headings(sheet: Sheet, columns: Sequence[Column], left: float, step: float,
              width: float) -> None:
    texts = [wrapped(column.figure.label, width, BODY, 3, bold=True) for column in columns]
    sheet.depth += LINE * (max(map(len, texts)) - 0.5)
    for place, lines in enumerate(texts):
        for number, line in enumerate(lines[::-1]):
            sheet.write(left + place * step, sheet.depth - number * LINE, line, weight="bold")
    sheet.depth += 0.12


def _draw_curve(axes: Axes, places: Sequence[float], column: Column) -> None:
    points = sorted(zip(places, column.estimates))
    values, lows, highs = zip(*(estimate for _, estimate in points))
    axes.fill_between(sorted(places), lows, highs, color=column.colour, alpha=0.25, linewidth=0,
                      gid="band")
    axes.plot(sorted(places), values, color=column.colour, linewidth=1.6, markersize=3.5,
              marker="o" * (len(places) <= MOST_DOTS), clip_on=False, gid="curve")
    axes.set_ylim(0, column.top())
    axes.grid(axis="y")
    column.mark_ticks(axes.yaxis, 4)


def _draw_curves(sheet: Sheet, columns: Sequence[Column], varied: Dimension) -> None:
    places = [varied.place(result.point[varied.path]) for result in sheet.findings.results]
    across = 1 if sheet.narrow else 2
    step = sheet.room / across
    width = step - INDENT - 0.25
    for start in range(0, len(columns), across):
        row = columns[start:start + across]
        _headings(sheet, row, sheet.left, step, step - 0.2)
        for place, column in enumerate(row):
            axes = sheet.axes(sheet.left + place * step + INDENT, width, 1.3)
            _draw_curve(axes, places, column)
            varied.mark_ticks(axes.xaxis, width)
        sheet.depth += 1.3 + 0.35
    for line in varied.caption(sheet.room, 6):
        sheet.write(sheet.width / 2, sheet.depth + 0.05, line, ha="center")
        sheet.depth += LINE
    sheet.depth += 0.1


def _draw_beside(sheet: Sheet, columns: Sequence[Column], labels: Sequence[str]) -> None:
    left = sheet.left + LABEL_WIDTH + GAP / 2
    step = (sheet.right - left + GAP / 2) / len(columns)
    _headings(sheet, columns, left, step, step - 0.1)
    top = bottom = sheet.depth
    places = []
    for label in labels:
        lines = wrapped(label, LABEL_WIDTH, BODY, 4)
        height = max(LINE * len(lines) + 0.08, 0.36)
        places.append(bottom + height / 2)
        for number, line in enumerate(lines):
            sheet.write(sheet.left, places[-1] + 0.045 + LINE * (number - (len(lines) - 1) / 2),
                        line)
        bottom += height
    for number, column in enumerate(columns):
        axes = sheet.axes(left + number * step, step - GAP, bottom - top)
        axes.set(xlim=(0, column.top()), ylim=(bottom, top), yticks=[])
        axes.grid(axis="x")
        is_crowded = column.figure.is_rate and len(columns) > MOST_WITH_HALVES
        column.mark_ticks(axes.xaxis, 1 if is_crowded else 2)
        for place, estimate in zip(places, column.estimates):
            whisker(axes, place + 0.07, estimate, column.colour)
            axes.plot([estimate.value], [place + 0.07], "o", color=column.colour, markersize=4.5,
                      clip_on=False, gid="dot")
            share = 0.5 if isnan(estimate.value) else estimate.value / column.top()
            sheet.write(left + number * step + share * (step - GAP), place - 0.01,
                        cut(column.figure.text(estimate), step - GAP, TICKS), size=TICKS,
                        ha="left" if share < 0.2 else "right" if share > 0.8 else "center")
    sheet.depth = bottom + 0.42


def _draw_stacked(sheet: Sheet, columns: Sequence[Column], labels: Sequence[str]) -> None:
    for column in columns:
        heading(sheet, column.figure.label)
        sheet.depth -= 0.1
        rows = [Row(label, estimate, column.colour, column.figure.text(estimate),
                    column.figure.interval(estimate))
                for label, estimate in zip(labels, column.estimates)]
        plot = row_plot(sheet, rows, "")
        draw_dots(plot, rows)
        plot.axes.set_xlim(0, column.top())
        column.mark_ticks(plot.axes.xaxis, 4)


def draw_tension(sheet: Sheet, names: Sequence[str]) -> Picture:
    every, name = sheet.findings.results, namer(sheet)
    head_several(sheet, (most_in_doubt(every, name) if every[1:] else tension_text(every[0]))[:-1])
    varied = dimensions(sheet, [one.point for one in every if sheet.findings.kind == "sweep"])
    if len(varied) == 1 and varied[0].numeric and len(varied[0].levels) >= FEWEST_FOR_CURVES:
        _draw_curves(sheet, _columns(every, names), varied[0])
    else:
        results = some_results(sheet, every, MOST_ROWS // 2)
        own_sides = len({result.label("win_a") for result in results}) > 1
        (_draw_stacked if sheet.narrow else _draw_beside)(
            sheet, _columns(results, names),
            [name(result) + f" ({result.sides[0]})" * own_sides for result in results])
    sheet.notes += [LEARNING_LUCK, *(FIGURES[each].explained() for each in names),
                    *learning_warning(every)]
    return sheet.finish(" ".join(f"{name(result)}: {tension_text(result)}"
                                 for result in evenly(every, 4)))
