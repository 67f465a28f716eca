"""One large plot or a grid of small ones, on a common scale."""
import math
from typing import Sequence

from matplotlib.axes import Axes

from .canvas import MARGIN, ROOM, Sheet
from .measure import Measure
from .style import cut, literal, wrapped

MOST_PANELS = 12


def panel_grid(sheet: Sheet, titles: Sequence[str],
               indent: float = 0.7) -> tuple[list[Axes], float, float]:
    """Gives the panels, with the width and the height of each."""
    columns = min(len(titles), 2 if len(titles) == 4 else 3)
    width = (ROOM - indent - 0.1 - 0.25 * (columns - 1)) / columns
    height = (3.1, 2.1, 1.6)[columns - 1]
    lines = [wrapped(title, width + 0.15, 8, 3, bold=True) for title in titles]
    headroom = 0.14 * max(map(len, lines)) + 0.06 if any(titles) else 0.04
    panels = []
    for start in range(0, len(titles), columns):
        sheet.depth += headroom
        for column, title in enumerate(lines[start:start + columns]):
            axes = sheet.axes(MARGIN + indent + column * (width + 0.25), width, height)
            axes.set_title("\n".join(map(literal, title)), size=8)
            axes.tick_params(labelleft=column == 0)
            panels.append(axes)
        sheet.depth += height + 0.58
    sheet.depth += 0.04
    return panels, width, height


def label_y_axis(panels: Sequence[Axes], label: str) -> None:
    columns = 2 if len(panels) == 4 else 3
    for axes in panels[::columns]:
        axes.set_ylabel(label)


def scale_y_axis(panels: Sequence[Axes], measure: Measure, height: float) -> None:
    """Call it after drawing. A chance of winning is always shown from 0% to 100%."""
    ends = [end for axes in panels for end in axes.dataLim.intervaly if math.isfinite(end)]
    low, high = (0.0, 1.0) if measure.is_win else (min(ends + [0]), max(ends + [0]) or 1)
    for axes in panels:
        axes.set_ylim(low - 0.025 * (high - low), high + 0.04 * (high - low))
        axes.grid(axis="y")
        measure.mark_ticks(axes.yaxis)
        if measure.is_win:
            axes.set_yticks([0, 0.25, 0.5, 0.75, 1])
    label = measure.axis_label if height > 2 else measure.label
    label_y_axis(panels, literal(cut(label, height + 0.3)))
