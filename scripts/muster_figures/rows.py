"""Labelled rows of bars or dots, each with its interval and its figure in words."""
from dataclasses import dataclass, field
from math import isnan, nan
from typing import Any, Mapping, Sequence

from matplotlib.axes import Axes

from .canvas import Sheet
from .measure import Measure, measure_for
from .model import OUTCOMES, Estimate, Result
from .numbers import interval_text, rate_text
from .style import (BODY, DASHED, FAINT, INK, LINE, RULE, KeyEntry, cut, literal, pale, swatch,
                    width_of, wrapped)

MOST_ROWS = 40
WIDEST_LABEL, WIDEST_NOTE = 2.7, 1.9
ASIDE_SIZE = 8
BAR = 0.145  # its thickness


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
    rest: list[tuple[float, str]] = field(default_factory=list)  # shares and colours, after the bar


@dataclass
class Plot:
    """The axes of some rows. Its y is the depth on the sheet."""
    axes: Axes
    width: float
    strips: list[tuple[float, float]] = field(default_factory=list)  # top and bottom, for each row

    def places(self) -> list[float]:
        return [(top + bottom) / 2 for top, bottom in self.strips]

    def upright(self, xs: Sequence[float], **style: Any) -> None:
        """A line down the rows, at an x for each. It never crosses their words."""
        line: list[tuple[float, float]] = []
        for x, (top, bottom) in zip(xs, self.strips):
            joins = line and line[-1] == (x, top)
            line += [(x, bottom)] if joins else [(nan, nan), (x, top), (x, bottom)]
        self.axes.plot(*zip(*line), zorder=2.5, **style)

    def zero_line(self) -> None:
        self.upright([0] * len(self.strips), color=INK, linewidth=0.8)


def measured_row(label: str, measure: Measure, estimate: Estimate, even: float = nan) -> Row:
    aside = "" if isnan(estimate.low) else interval_text(estimate, measure.is_rate)
    return Row(label, estimate, measure.colour, measure.text(estimate), aside, even)


def add_other_outcomes(row: Row, measure: Measure, words: Result,
                       shares: Mapping[str, float]) -> None:
    """Where some games have no winner, the rest of the bar shows how the games ended."""
    others = [measure_for(words, name) for name in measure.others([shares])]
    row.rest = [(shares[other.name], pale(other.colour)) for other in others]
    told = ", ".join(f"{other.label} {rate_text(Estimate(shares[other.name]))}" for other in others)
    row.help = ". ".join(filter(None, [row.help, told]))


def other_outcomes_key(rows: Sequence[Row], words: Result) -> list[KeyEntry]:
    used = {colour for row in rows for _, colour in row.rest}
    return [(outcome.label, swatch(pale(outcome.colour)))
            for outcome in (measure_for(words, name) for name in OUTCOMES)
            if pale(outcome.colour) in used]


def _widest(texts: Sequence[str], size: float, most: float, bold: bool = False) -> float:
    return min(max((width_of(text, size, bold) for text in texts), default=0), most)


def _write_label(sheet: Sheet, row: Row, label: list[str], small: list[str], depth: float) -> None:
    for line in label:
        sheet.write(sheet.left, depth, line, weight="bold" if row.is_heading else "normal")
        depth += LINE
    for number, line in enumerate(small):
        sheet.write(sheet.left, depth - 0.015 + number * _small_line(sheet), line,
                    size=sheet.small, color=FAINT)


def _small_line(sheet: Sheet) -> float:
    return 1.2 * sheet.small / 72


def _words_beside(sheet: Sheet, rows: Sequence[Row],
                  every: Sequence[Row]) -> tuple[float, float, list[tuple[float, float]]]:
    labels = max(_widest([row.label for row in every], BODY, WIDEST_LABEL),
                 _widest([row.help for row in every], sheet.small, WIDEST_LABEL))
    figures = _widest([row.figure for row in every], BODY, WIDEST_NOTE, bold=True)
    asides = _widest([row.aside for row in every], ASIDE_SIZE, WIDEST_NOTE)
    figures_end = sheet.right - (asides + 0.12 if asides else 0)
    strips, top = [], sheet.depth
    for row in rows:
        label = wrapped(row.label, WIDEST_LABEL, BODY, 5)
        small = wrapped(row.help, WIDEST_LABEL, sheet.small, 3) if row.help else []
        words = LINE * len(label) + _small_line(sheet) * len(small)
        bottom = top + max(words + 0.06, 0.31 if len(rows) <= 8 else 0.23)
        depth = (top + bottom) / 2 + 0.045
        _write_label(sheet, row, label, small, depth - (words - LINE) / 2)
        sheet.write(figures_end, depth, cut(row.figure, WIDEST_NOTE, bold=True), ha="right",
                    weight="bold")
        sheet.write(figures_end + 0.12, depth, cut(row.aside, WIDEST_NOTE, ASIDE_SIZE),
                    size=ASIDE_SIZE, color=FAINT)
        strips.append((top, bottom))
        top = bottom
    return sheet.left + labels + 0.15, figures_end - figures - 0.2, strips


def _words_above(sheet: Sheet,
                 rows: Sequence[Row]) -> tuple[float, float, list[tuple[float, float]]]:
    strips: list[tuple[float, float]] = []
    top = sheet.depth
    for row in rows:
        figure = cut(row.figure, WIDEST_NOTE, bold=True)
        end = sheet.right - width_of(figure, bold=True) - 0.1
        beside = width_of(row.label) + 0.1 + width_of(row.aside, ASIDE_SIZE) <= end - sheet.left
        label = wrapped(row.label, end - sheet.left, BODY, 8, row.is_heading)
        small = [line for text in ("" if beside else row.aside, row.help) if text
                 for line in wrapped(text, sheet.room, sheet.small, 4)]
        depth = top + LINE + (0.04 if strips else 0)
        _write_label(sheet, row, label, small, depth)
        sheet.write(sheet.right, depth, figure, ha="right", weight="bold")
        if beside:
            sheet.write(end, depth, row.aside, ha="right", size=ASIDE_SIZE, color=FAINT)
        top = depth + LINE * (len(label) - 1) + _small_line(sheet) * len(small) + 0.04
        strips.append((top, top + (0 if row.is_heading else BAR + 0.06)))
        top = strips[-1][1]
    return sheet.left + 0.1, sheet.right - 0.15, strips


def row_plot(sheet: Sheet, rows: Sequence[Row], axis_label: str, like: Sequence[Row] = ()) -> Plot:
    """Writes the words, and gives the axes among them. The columns are wide enough for the rows
    in `like` too, so that panels line up."""
    left, right, strips = (_words_above(sheet, rows) if sheet.narrow else
                           _words_beside(sheet, rows, [*rows, *like]))
    bottom = strips[-1][1]
    plot = Plot(sheet.axes(left, right - left, bottom - sheet.depth), right - left, strips)
    plot.axes.set(ylim=(bottom, sheet.depth), yticks=[])
    if sheet.narrow:  # Grid lines would run through the words.
        tracks = [place for place, row in zip(plot.places(), rows) if not row.is_heading]
        plot.axes.hlines(tracks, 0, 1, transform=plot.axes.get_yaxis_transform(), color=RULE,
                         linewidth=0.7, zorder=0.5)
    else:
        plot.axes.grid(axis="x")
    centre = (left + right) / 2
    lines = wrapped(axis_label, 2 * min(centre, sheet.width - centre) - 0.2, BODY, 3)
    plot.axes.set_xlabel("\n".join(map(literal, lines)))
    sheet.depth = bottom + 0.42 + (0.03 + LINE * len(lines) if axis_label else 0)
    return plot


def whisker(axes: Axes, place: float, estimate: Estimate, colour: str = INK) -> None:
    axes.plot([estimate.low, estimate.high], [place, place], color=colour, linewidth=1.1,
              gid="interval", zorder=3)


def draw_dots(plot: Plot, rows: Sequence[Row]) -> None:
    for place, row in zip(plot.places(), rows):
        whisker(plot.axes, place, row.estimate, row.colour)
        plot.axes.plot([row.estimate.value], [place], "o", color=row.colour, markersize=5.5,
                       zorder=4, clip_on=False, gid="dot")


def draw_bars(sheet: Sheet, rows: Sequence[Row], measure: Measure, axis_label: str) -> None:
    plot = row_plot(sheet, rows, axis_label)
    axes = plot.axes
    for place, row in zip(plot.places(), rows):
        if not isnan(row.estimate.value):
            axes.barh(place, row.estimate.value, height=BAR, color=row.colour)
            whisker(axes, place, row.estimate)
        end = row.estimate.value
        for share, colour in row.rest:
            axes.fill_betweenx([place - BAR / 2, place + BAR / 2], end, end + share, color=colour,
                               linewidth=0, gid="rest")
            end += share
    measure.mark_ticks(axes.xaxis, plot.width)
    if measure.is_rate:
        axes.set_xlim(0, 1)
        axes.set_xticks([0, 0.25, 0.5, 0.75, 1] if plot.width > 2 else [0, 0.5, 1])
    if any(not isnan(row.even) for row in rows):
        plot.upright([row.even for row in rows], gid="even", **DASHED)


def rows_text(rows: Sequence[Row]) -> str:
    rows = [row for row in rows if not row.is_heading]
    told = "; ".join(f"{row.label}: {row.figure}" for row in rows[:12])
    return f"{told}{'; and more' if rows[12:] else ''}."
