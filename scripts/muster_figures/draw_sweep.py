"""Chooses how to show a sweep, from the number and the kind of its parameters."""
import math
from collections import defaultdict
from dataclasses import replace

from .balance import overall_text, crossing_text
from .canvas import Picture, Sheet, scenario_name
from .dimension import Dimension, dimensions
from .draw_batch import draw_result_bars
from .draw_curves import draw_curves, draw_scatter
from .draw_heat import draw_heat
from .measure import Measure
from .model import Result
from .numbers import point_text
from .panels import MOST_PANELS
from .rows import MOST_ROWS
from .style import SERIES
from .text import counted


def draw_sweep(sheet: Sheet, measure: Measure, results: list[Result]) -> Picture:
    varied = dimensions(sheet, [result.point for result in results])
    paths = [dimension.path for dimension in varied]
    fixed = {path: value for path, value in results[0].point.items() if path not in paths}
    results = [replace(result, point={path: result.point[path] for path in paths})
               for result in results] if fixed and varied else results
    varied.sort(key=lambda dimension: (not dimension.numeric, -len(dimension.levels)))
    subtitle = ", ".join(filter(None, [scenario_name(sheet.first), point_text(fixed)]))
    subtitle += f" · {counted(len(results), 'setting')}"
    is_grid = _is_grid(results, varied)
    if varied and not is_grid and len(results) > MOST_ROWS:
        return draw_scatter(sheet, measure, results, varied, subtitle)
    title = crossing_text(results, varied) if measure.is_win and is_grid else ""
    sheet.head(title or overall_text(results, measure, "setting", _name), subtitle,
               sheet.first.changes)
    if varied and is_grid and (varied[0].numeric or varied[1:]):
        return _draw_grid(sheet, measure, results, varied)
    return draw_result_bars(sheet, measure, results, _name)


def _name(result: Result) -> str:
    return point_text(result.point)


def _is_grid(results: list[Result], varied: list[Dimension]) -> bool:
    """One that is mostly filled, as an interrupted sweep may be, and fits on a sheet."""
    sizes = [len(dimension.levels) for dimension in varied]
    distinct = len({tuple(result.point.values()) for result in results})
    return distinct * 10 > 6 * math.prod(sizes) and math.prod(sizes[2:]) <= MOST_PANELS


def _draw_grid(sheet: Sheet, measure: Measure, results: list[Result],
               varied: list[Dimension]) -> Picture:
    across, *others = varied
    facets: dict[str, list[Result]] = defaultdict(list)
    for result in results:
        facets[point_text({each.path: result.point[each.path] for each in others[1:]})].append(
            result)
    if across.numeric and (not others or len(others[0].levels) <= len(SERIES)):
        return draw_curves(sheet, measure, facets, across, others[0] if others else None,
                           sheet.first)
    upright = others[0]
    if not across.numeric and across.widest_name() > upright.widest_name():
        across, upright = upright, across  # Long names have more room down the side.
    return draw_heat(sheet, measure, facets, across, upright)
