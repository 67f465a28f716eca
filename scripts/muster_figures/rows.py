"""Labelled rows of bars or dots, each with its interval and its figure in words."""
from dataclasses import dataclass
from math import isnan, nan
from typing import Sequence

from matplotlib.axes import Axes

from .canvas import MARGIN, ROOM, WIDTH, Sheet
from .measure import Measure
from .model import Estimate
from .numbers import interval_text
from .style import BODY, DASHED, FAINT, INK, cut, literal, width_of, wrapped

MOST_ROWS = 40
WIDEST_LABEL, WIDEST_NOTE = 2.6, 1.9
HELP_SIZE = 6.5


@dataclass
class Row:
    label: str
    estimate: Estimate
    colour: str
    figure: str = ""
    aside: str = ""
    even: float = nan
    help: str = ""  # in small type, under the label
    is_heading: bool = False


def measured_row(label: str, measure: Measure, estimate: Estimate, even: float = nan) -> Row:
    aside = "" if isnan(estimate.low) else interval_text(measure.name, estimate)
    return Row(label, estimate, measure.colour, measure.text(estimate), aside, even)


def _widest(texts: Sequence[str], size: float, most: float, bold: bool = False) -> float:
    return min(max((width_of(text, size, bold) for text in texts), default=0), most)


def _write_label(sheet: Sheet, row: Row, label: list[str], small: list[str], depth: float) -> None:
    for line in label:
        sheet.write(MARGIN, depth, line, weight="bold" if row.is_heading else "normal")
        depth += 0.145
    for number, line in enumerate(small):
        sheet.write(MARGIN, depth - 0.02 + 0.11 * number, line, size=HELP_SIZE, color=FAINT)


def row_axes(sheet: Sheet, rows: Sequence[Row], axis_label: str,
             like: Sequence[Row] = ()) -> tuple[Axes, float]:
    """Writes the words, and gives the axes between them with its width. Row n is at height n.
    The columns are wide enough for the rows in `like` too, so that panels line up."""
    every = [*rows, *like]
    labels = max(_widest([row.label for row in every], BODY, WIDEST_LABEL),
                 _widest([row.help for row in every], HELP_SIZE, WIDEST_LABEL))
    figures = _widest([row.figure for row in every], BODY, WIDEST_NOTE, bold=True)
    asides = _widest([row.aside for row in every], 8, WIDEST_NOTE)
    lines = [wrapped(row.label, WIDEST_LABEL, BODY, 2) for row in rows]
    pitch = 0.35 if any(label[1:] for label in lines) else 0.31 if len(rows) <= 8 else 0.23
    helps = [wrapped(row.help, WIDEST_LABEL, HELP_SIZE, 2) if row.help else [] for row in rows]
    heights = [0.145 * len(label) + 0.11 * len(small) for label, small in zip(lines, helps)]
    pitch = max(pitch, max(heights, default=0) + 0.06)
    figures_end = WIDTH - MARGIN - (asides + 0.12 if asides else 0)
    left = MARGIN + labels + 0.15
    width = figures_end - figures - 0.2 - left
    axes = sheet.axes(left, width, pitch * len(rows))
    for index, (row, label) in enumerate(zip(rows, lines)):
        depth = sheet.depth + pitch * (index + 0.5) + 0.045
        _write_label(sheet, row, label, helps[index], depth - (heights[index] - 0.145) / 2)
        sheet.write(figures_end, depth, cut(row.figure, WIDEST_NOTE, bold=True), ha="right",
                    weight="bold")
        sheet.write(figures_end + 0.12, depth, cut(row.aside, WIDEST_NOTE, 8), size=8, color=FAINT)
    axes.set(ylim=(len(rows) - 0.5, -0.5), yticks=[])
    axes.grid(axis="x")
    centre = left + width / 2
    axes.set_xlabel(literal(cut(axis_label, min(2 * min(centre, WIDTH - centre) - 0.2, ROOM))))
    sheet.depth += pitch * len(rows) + (0.6 if axis_label else 0.42)
    return axes, width


def whisker(axes: Axes, place: float, estimate: Estimate, colour: str = INK) -> None:
    axes.plot([estimate.low, estimate.high], [place, place], color=colour, linewidth=1.1,
              gid="interval", zorder=3)


def draw_dots(axes: Axes, rows: Sequence[Row]) -> None:
    for place, row in enumerate(rows):
        whisker(axes, place, row.estimate, row.colour)
        axes.plot([row.estimate.value], [place], "o", color=row.colour, markersize=5.5, zorder=4,
                  clip_on=False, gid="dot")


def draw_bars(sheet: Sheet, rows: Sequence[Row], measure: Measure, axis_label: str) -> Axes:
    axes, width = row_axes(sheet, rows, axis_label)
    for place, row in enumerate(rows):
        if not isnan(row.estimate.value):
            axes.barh(place, row.estimate.value, height=0.62, color=row.colour)
            whisker(axes, place, row.estimate)
    if measure.is_rate:
        axes.set_xlim(0, 1)
    measure.mark_ticks(axes.xaxis)
    if measure.is_rate:
        axes.set_xticks([0, 0.25, 0.5, 0.75, 1] if width > 2 else [0, 0.5, 1])
    if any(not isnan(row.even) for row in rows):
        axes.plot([row.even for row in rows for _ in range(2)],
                  [place + end for place in range(len(rows)) for end in (-0.5, 0.5)],
                  gid="even", **DASHED)
    return axes


def rows_text(rows: Sequence[Row]) -> str:
    rows = [row for row in rows if not row.is_heading]
    told = "; ".join(f"{row.label}: {row.figure}" for row in rows[:12])
    return f"{told}{'; and more' if rows[12:] else ''}."
