"""One large plot or a grid of small ones, on a common scale. A narrow sheet has one column."""
from __future__ import annotations

import math
from typing import NamedTuple, Sequence

from matplotlib.axes import Axes

from .canvas import Sheet
from .dimension import Dimension
from .measure import Measure, measure_for
from .model import Estimate, Result
from .numbers import rate_text
from .style import LINE, literal, wrapped
from .text import listed

MOST_PANELS = 12
GAP = 0.3
UNWON_FOR_A_PANEL = 0.05


class Facet(NamedTuple):
    title: str
    measure: Measure
    results: list[Result]


class Panels(NamedTuple):
    axes: list[Axes]
    width: float  # of each
    height: float


def facets_of(sheet: Sheet, measure: Measure, groups: dict[str, list[Result]],
              words: Result) -> list[Facet]:
    """A panel for each group, and for each of its outcomes if many games have no winner."""
    shares = (result.shares() for results in groups.values() for result in results)
    others = [measure_for(words, name) for name in measure.others(shares, UNWON_FOR_A_PANEL)]
    if others and len(groups) * (1 + len(others)) <= MOST_PANELS:
        return [Facet(": ".join(filter(None, [title, each.label])), each, results)
                for title, results in groups.items() for each in [measure, *others]]
    note_outcomes_left_out(sheet, measure, [one for group in groups.values() for one in group])
    return [Facet(title, measure, results) for title, results in groups.items()]


def note_outcomes_left_out(sheet: Sheet, measure: Measure, results: list[Result]) -> None:
    if others := measure.others(result.shares() for result in results):
        most = rate_text(Estimate(max(1 - result.won() for result in results)))
        sheet.notes.append(f"Up to {most} of games have no winner; --y can show {listed(others)}.")


def _lines(lines: Sequence[str]) -> str:
    return "\n".join(map(literal, lines))


def _shape(sheet: Sheet, across: Sequence[Dimension],
           upright: Dimension | Measure) -> tuple[int, float, float, float]:
    """The number of columns, the room for the upright scale, and a panel's width and height."""
    names = upright.levels if isinstance(upright, Dimension) and not upright.numeric else []
    indent = upright.widest_name() + 0.08 if isinstance(upright, Dimension) and names else 0.5
    indent += 0 if sheet.narrow else 0.35

    def width(columns: int) -> float:
        return (sheet.room - indent - 0.15 - GAP * (columns - 1)) / columns

    columns = 1 if sheet.narrow else min(len(across), 2 if len(across) == 4 else 3)
    if columns == len(across) == 3 and any(each.must_turn(width(3)) for each in across):
        columns = 2
    height = (2.2, 1.5)[len(across) > 1] if sheet.narrow else (3.1, 2.1, 1.6)[columns - 1]
    if names:
        height = min(max(height, 0.3 * len(names)), 0.5 * len(names), 5)
    return columns, indent, width(columns), height


def panel_grid(sheet: Sheet, panels: Sequence[tuple[str, Dimension]],
               upright: Dimension | Measure) -> Panels:
    """Each panel has its title and the parameter that runs across it."""
    columns, indent, width, height = _shape(sheet, [across for _, across in panels], upright)
    beside = upright.caption(height + 0.4, 2)
    if sheet.narrow or "…" in "".join(beside):
        beside = []
        sheet.depth -= 0.05
        sheet.say(" ".join(upright.caption(3 * sheet.room, 2)) + ":")
        sheet.depth += 0.1
    grid = Panels([], width, height)
    for start in range(0, len(panels), columns):
        row = panels[start:start + columns]
        titles = [wrapped(title, width + 0.15, 8, 5, bold=True) for title, _ in row]
        sheet.depth += 0.14 * max(map(len, titles)) + 0.06 if row[0][0] else 0.04
        below = 0.0
        for column, (title, (_, across)) in enumerate(zip(titles, row)):
            axes = sheet.axes(sheet.left + indent + column * (width + GAP), width, height)
            axes.set_title(_lines(title), size=8)
            axes.tick_params(labelleft=column == 0)
            axes.set_ylabel(_lines(beside) if column == 0 else "")
            caption = across.caption(width + 0.2, 7 if sheet.narrow else 4)
            axes.set_xlabel(_lines(caption))
            across.mark_ticks(axes.xaxis, width)
            below = max(below, across.height_of_ticks(width) + LINE * len(caption))
            grid.axes.append(axes)
        sheet.depth += height + 0.24 + below
    sheet.depth += 0.04
    return grid


def scale_y_axis(panels: Sequence[Axes], measure: Measure) -> None:
    """Call it after drawing. A chance of winning is always shown from 0% to 100%."""
    ends = [end for axes in panels for end in axes.dataLim.intervaly if math.isfinite(end)]
    low, high = (0.0, 1.0) if measure.is_win else (min(ends + [0]), max(ends + [0]))
    high += low == high
    for axes in panels:
        axes.set_ylim(low - 0.025 * (high - low), high + 0.04 * (high - low))
        axes.grid(axis="y")
        measure.mark_ticks(axes.yaxis)
        if measure.is_win:
            axes.set_yticks([0, 0.25, 0.5, 0.75, 1])
