"""Two parameters as a map, with a line through the even games."""
import math
from typing import Any, Callable

import numpy
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize

from .canvas import Picture, Sheet
from .dimension import Dimension
from .draw_curves import MOST_SHAPES, range_text
from .measure import Measure
from .model import Result
from .panels import panel_grid
from .style import BLUE, INK, VERMILION

FAIR: dict[str, Any] = {"color": INK, "linewidth": 1.6}
PALE = "#f7f7f5"


def draw_heat(sheet: Sheet, measure: Measure, facets: dict[str, list[Result]], across: Dimension,
              upright: Dimension) -> Picture:
    every = [result for results in facets.values() for result in results]
    values = [result.estimate(measure.name).value for result in every]
    scale = Normalize(0, 1) if measure.is_win else Normalize(min(values), max(values))
    # With draws about, a low chance for one side need not be a high one for the other.
    two_sided = measure.is_win and all(abs(measure.even(result) - 0.5) < 0.05 for result in every)
    rival = VERMILION if measure.name == "win_a" else BLUE
    colours = LinearSegmentedColormap.from_list(
        "heat", [rival] * two_sided + [PALE, INK if measure.name == "draw" else measure.colour])
    sheet.depth -= 0.08
    sheet.say(measure.axis_label)
    sheet.depth += 0.08
    legend, key_depth = sheet.axes(sheet.left + 0.15, 1.8, 0.11), sheet.depth
    sheet.depth += 0.45
    panels, _, height = panel_grid(sheet, [(title, across) for title in facets], upright)
    crossed = False
    for axes, results in zip(panels, facets.values()):
        cells = _cells(results, across, upright, lambda one: one.estimate(measure.name).value)
        mesh = axes.pcolormesh(_edges(across), _edges(upright), cells, cmap=colours, norm=scale,
                               rasterized=cells.size * len(facets) > MOST_SHAPES / 4, gid="heat")
        if sheet.first.outcomes:
            leads = _cells(results, across, upright, Result.lead)
            crossed |= _draw_even_line(axes, leads, across, upright)
        upright.mark_ticks(axes.yaxis, height, across=False)
    bar = sheet.figure.colorbar(mesh, cax=legend, orientation="horizontal")
    bar.outline.set_visible(False)
    measure.mark_ticks(legend.xaxis, 1.8)
    if measure.is_win:
        bar.set_ticks([0, 0.5, 1])
    if crossed:
        sheet.mark([sheet.left + 2.15, sheet.left + 2.4], key_depth + 0.055, **FAIR)
        sheet.write(sheet.left + 2.47, key_depth + 0.1, "even game", size=8.5)
    return sheet.finish(f"A heat map of {measure.axis_label}, over {across.path} and "
                        f"{upright.path}. {range_text(measure, every)}")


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
    if not numpy.nanmin(leads) < 0 < numpy.nanmax(leads) or not across.numeric:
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
