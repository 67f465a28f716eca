"""Two parameters as a map, with its figures and a line through the even games."""
import math
from typing import Any, Callable, Sequence

import numpy
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize

from .canvas import Picture, Sheet
from .dimension import Dimension
from .draw_curves import MOST_SHAPES, range_text
from .measure import Measure
from .model import Estimate, Result
from .panels import UNWON_FOR_A_PANEL, Facet, Panels, facets_of, panel_grid
from .style import BLUE, GREEN, INK, TICKS, VERMILION, width_of

FAIR: dict[str, Any] = {"color": INK, "linewidth": 1.6}
PALE = "#f7f7f5"
FIGURE_SIZE, FIGURE_HEIGHT = 8, 0.17
LEGEND_WIDTH = 1.8


def draw_heat(sheet: Sheet, measure: Measure, groups: dict[str, list[Result]], across: Dimension,
              upright: Dimension) -> Picture:
    facets = facets_of(sheet, measure, groups, sheet.first)
    shades = _shades(facets)
    legend_depth = _draw_legend(
        sheet, measure.unlabelled() if len(facets) > len(groups) else measure, shades)
    panels = panel_grid(sheet, [(facet.title, across) for facet in facets], upright)
    crossed = thinned = False
    for axes, facet in zip(panels.axes, facets):
        cells = _cells(facet.results, across, upright,
                       lambda result: result.estimate(facet.measure.name).value)
        axes.pcolormesh(_edges(across), _edges(upright), cells, cmap=shades.cmap, norm=shades.norm,
                        rasterized=cells.size * len(facets) > MOST_SHAPES / 4, gid="heat")
        if sheet.first.outcomes:
            leads = _cells(facet.results, across, upright,
                           lambda result: result.lead() if result.is_contest() else math.nan)
            crossed |= _draw_even_line(axes, leads, across, upright)
        thinned |= _write_figures(axes, panels, facet, across, upright, shades) < len(facet.results)
        upright.mark_ticks(axes.yaxis, panels.height, across=False)
    if crossed:
        left = sheet.left + LEGEND_WIDTH + 0.4
        sheet.mark([left, left + 0.22], legend_depth + 0.055, **FAIR)
        sheet.write(left + 0.28, legend_depth + 0.1, "even game", size=TICKS)
    if thinned:
        sheet.notes.append("Each figure is for the setting under its middle.")
    every = [result for results in groups.values() for result in results]
    return sheet.finish(f"A heat map of {measure.axis_label}, over {across.path} and "
                        f"{upright.path}. {range_text(measure, every)}")


def _shades(facets: list[Facet]) -> Any:
    """A scale from the least figure to the greatest. For wins, the colour says who is ahead."""
    values = [result.estimate(facet.measure.name).value
              for facet in facets for result in facet.results]
    low, high, measure = min(values), max(values), facets[0].measure
    if low == high:
        low, high = (0, 1) if measure.is_rate else (low - 1, high + 1)
    colour = INK if measure.name == "draw" else measure.colour
    stops = [(0.0, PALE), (1.0, colour if facets[-1].measure == measure else GREEN)]
    # With draws about, a low chance for one side need not be a high one for the other.
    if measure.is_win and low < 0.5 and all(result.won() > 1 - UNWON_FOR_A_PANEL
                                            for facet in facets for result in facet.results):
        rival = VERMILION if measure.name == "win_a" else BLUE
        stops = [(0.0, rival), (1.0, PALE)]
        if high > 0.5:
            both = LinearSegmentedColormap.from_list("both", [rival, PALE, colour])
            reach = 2 * max(high - 0.5, 0.5 - low)
            stops = [((value - low) / (high - low), both(0.5 + (value - 0.5) / reach))
                     for value in (low, 0.5, high)]
    return ScalarMappable(Normalize(low, high), LinearSegmentedColormap.from_list("heat", stops))


def _draw_legend(sheet: Sheet, measure: Measure, shades: Any) -> float:
    """Gives the depth of the strip of colours."""
    sheet.depth -= 0.08
    sheet.say(measure.axis_label)
    sheet.depth += 0.08
    legend, depth = sheet.axes(sheet.left + 0.2, LEGEND_WIDTH, 0.11), sheet.depth
    sheet.figure.colorbar(shades, cax=legend, orientation="horizontal").outline.set_visible(False)
    low, high = shades.norm.vmin, shades.norm.vmax
    ticks = [low, 0.5, high] if measure.is_win and 0.3 < shades.norm(0.5) < 0.7 else [low, high]
    spare = (high - low) / 50  # It decides the number of digits.
    legend.set_xticks(ticks)
    legend.set_xticklabels([_figure(measure, Estimate(tick, tick - spare, tick + spare))
                            for tick in ticks])
    for label, side in zip(legend.get_xticklabels(), ("left", "right")):
        if width_of(label.get_text(), TICKS) > 0.55:  # It would leave the sheet.
            label.set_horizontalalignment(side)
    sheet.depth += 0.45
    return depth


def _spaced(dimension: Dimension, room: float, each: float) -> Sequence[int]:
    """The levels that have room for a figure: all of them, if they can."""
    edges = _edges(dimension)
    chosen, free = [], 0.0
    for level, (start, end) in enumerate(zip(edges, edges[1:])):
        middle = ((start + end) / 2 - edges[0]) / (edges[-1] - edges[0]) * room
        if free <= middle - each / 2 and middle + each / 2 <= room:
            chosen.append(level)
            free = middle + each / 2
    return chosen


def _figure(measure: Measure, estimate: Estimate) -> str:
    """A rate of 0 or 1 is given plainly, since its bound would not fit in a cell."""
    if measure.is_rate and estimate.value in (0, 1):
        return f"{estimate.value:.0%}"
    return measure.text(estimate)


def ink_on(shade: Sequence[float]) -> str:
    return "white" if 0.3 * shade[0] + 0.59 * shade[1] + 0.11 * shade[2] < 0.48 else INK


def _write_figures(axes: Axes, panels: Panels, facet: Facet, across: Dimension, upright: Dimension,
                   shades: Any) -> int:
    """Gives how many were written."""
    measure = facet.measure
    sample = facet.results[::1 + len(facet.results) // MOST_SHAPES]
    widest = 0.04 + max(width_of(_figure(measure, result.estimate(measure.name)), FIGURE_SIZE)
                        for result in sample)
    bare = measure.is_rate and len(_spaced(across, panels.width, widest)) < len(across.levels)
    widest -= width_of("%", FIGURE_SIZE) * bare
    columns = _spaced(across, panels.width, widest)
    rows = _spaced(upright, panels.height, FIGURE_HEIGHT)
    if len(columns) < len(across.levels) or len(rows) < len(upright.levels):  # Let colour show.
        columns = _spaced(across, panels.width, 1.4 * widest)
        rows = _spaced(upright, panels.height, 1.6 * FIGURE_HEIGHT)
    xs, ys = _edges(across), _edges(upright)
    placed = {tuple(each.index[result.point[each.path]] for each in (across, upright)): result
              for result in facet.results}
    shown = [(column, row) for column in columns for row in rows if (column, row) in placed]
    for column, row in shown:
        estimate = placed[column, row].estimate(measure.name)
        shade, text = shades.to_rgba(estimate.value), _figure(measure, estimate)
        axes.text((xs[column] + xs[column + 1]) / 2, (ys[row] + ys[row + 1]) / 2,
                  text.rstrip("%" * bare), size=FIGURE_SIZE, color=ink_on(shade),
                  ha="center", va="center_baseline", gid="figure", zorder=4,
                  bbox={"facecolor": shade, "linewidth": 0, "pad": 0.3})
    return len(shown)


def _cells(results: list[Result], across: Dimension, upright: Dimension,
           value: Callable[[Result], float]) -> Any:
    cells = numpy.full((len(upright.levels), len(across.levels)), math.nan)
    for result in results:
        row, column = (each.index[result.point[each.path]] for each in (upright, across))
        cells[row, column] = value(result)
    return cells


def _edges(dimension: Dimension) -> list[float]:
    places = dimension.places()
    between = [(before + after) / 2 for before, after in zip(places, places[1:])]
    return [2 * places[0] - between[0], *between, 2 * places[-1] - between[-1]]


def _draw_even_line(axes: Axes, leads: Any, across: Dimension, upright: Dimension) -> bool:
    """Nothing lies between two choices, so there the line keeps to each one's own strip."""
    if not (across.numeric and (leads < 0).any() and (leads > 0).any()):
        return False
    if upright.numeric:
        axes.contour(across.places(), upright.places(), leads, levels=[0], colors=[INK],
                     linewidths=FAIR["linewidth"])
        return True
    places = across.places()
    for row, strip in enumerate(leads):
        for left, right, before, after in zip(places, places[1:], strip, strip[1:]):
            if before > 0 >= after or before <= 0 < after:
                place = left + (right - left) * before / (before - after)
                axes.plot([place, place], [row - 0.5, row + 0.5], gid="even", **FAIR)
    return True
