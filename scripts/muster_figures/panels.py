"""One large plot or a grid of small ones, on a common scale. A narrow sheet has one column."""
from __future__ import annotations

import math
from typing import NamedTuple, Sequence

from matplotlib.axes import Axes

from .canvas import Sheet
from .dimension import Dimension
from .measure import Measure
from .style import LINE, literal, wrapped

MOST_PANELS = 12
GAP = 0.3


class Panels(NamedTuple):
    axes: list[Axes]
    width: float  # of each
    height: float


def _lines(lines: Sequence[str]) -> str:
    return "\n".join(map(literal, lines))


def _shape(sheet: Sheet, count: int, upright: Dimension | Measure) -> tuple[int, float, float]:
    """The number of columns, the room for the upright scale, and the height of a panel."""
    names = upright.levels if isinstance(upright, Dimension) and not upright.numeric else []
    scale = upright.widest_name() + 0.08 if isinstance(upright, Dimension) and names else 0.45
    if sheet.narrow:
        columns, height = 1, 2.2 if count == 1 else 1.5
    else:
        columns = min(count, 2 if count == 4 else 3)
        scale, height = scale + 0.35, (3.1, 2.1, 1.6)[columns - 1]
    if names:
        height = min(max(height, 0.3 * len(names)), 0.6 * len(names), 5)
    return columns, scale, height


def panel_grid(sheet: Sheet, panels: Sequence[tuple[str, Dimension]],
               upright: Dimension | Measure) -> Panels:
    """Each panel has its title and the parameter that runs across it."""
    columns, indent, height = _shape(sheet, len(panels), upright)
    width = (sheet.room - indent - 0.15 - GAP * (columns - 1)) / columns
    if sheet.narrow:
        sheet.depth -= 0.05
        sheet.say(" ".join(upright.caption(3 * sheet.room, 2)) + ":")
        sheet.depth += 0.1
    grid = Panels([], width, height)
    for start in range(0, len(panels), columns):
        row = panels[start:start + columns]
        titles = [wrapped(title, width + 0.15, 8, 5, bold=True) for title, _ in row]
        sheet.depth += 0.14 * max(map(len, titles)) + 0.06 if row[0][0] else 0.04
        below = 0
        for column, (title, (_, across)) in enumerate(zip(titles, row)):
            axes = sheet.axes(sheet.left + indent + column * (width + GAP), width, height)
            axes.set_title(_lines(title), size=8)
            axes.tick_params(labelleft=column == 0)
            if column == 0 and not sheet.narrow:
                axes.set_ylabel(_lines(upright.caption(height + 0.4, 2)))
            caption = across.caption(width + 0.2, 5 if sheet.narrow else 3)
            axes.set_xlabel(_lines(caption))
            across.mark_ticks(axes.xaxis, width)
            ticks = max(map(len, across.names(width, across=True).values()), default=1)
            below = max(below, ticks + len(caption))
            grid.axes.append(axes)
        sheet.depth += height + 0.24 + LINE * below
    sheet.depth += 0.04
    return grid


def scale_y_axis(panels: Sequence[Axes], measure: Measure) -> None:
    """Call it after drawing. A chance of winning is always shown from 0% to 100%."""
    ends = [end for axes in panels for end in axes.dataLim.intervaly if math.isfinite(end)]
    low, high = (0.0, 1.0) if measure.is_win else (min(ends + [0]), max(ends + [0]) or 1)
    for axes in panels:
        axes.set_ylim(low - 0.025 * (high - low), high + 0.04 * (high - low))
        axes.grid(axis="y")
        measure.mark_ticks(axes.yaxis)
        if measure.is_win:
            axes.set_yticks([0, 0.25, 0.5, 0.75, 1])
