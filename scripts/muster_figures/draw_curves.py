"""Curves with their interval bands, and clouds of points that form no grid."""
from __future__ import annotations

from collections import defaultdict
from statistics import fmean
from typing import Any

from matplotlib.axes import Axes

from .canvas import Picture, Sheet
from .dimension import Dimension
from .measure import FEW_UNWON, Measure, measure_for
from .model import Result
from .numbers import point_text
from .panels import (MOST_PANELS, Facet, facets_of, note_outcomes_left_out, panel_grid,
                     scale_y_axis)
from .style import DASHED, EVEN_KEY, INK, MARKERS, SERIES
from .text import listed

MOST_MARKERS = 40
MOST_SHAPES = 600  # Beyond this, pixels make a smaller file than shapes do.
MOST_DOTS = 5000
TREND_STEPS = 12
SCENARIO = "the scenario"  # Stands as a parameter, to tell the curves of a batch apart.


def range_text(measure: Measure, results: list[Result]) -> str:
    estimates = [result.estimate(measure.name) for result in results]
    return f"It runs from {measure.text(min(estimates))} to {measure.text(max(estimates))}."


def outcome_style(outcome: Measure) -> dict[str, Any]:
    """For the line of an outcome that is shown beside the chief one."""
    return {"color": outcome.colour, "linewidth": 1.2,
            "linestyle": {"draw": (0, (5, 1.5)), "unfinished": (0, (1, 1))}.get(outcome.name, "-")}


def draw_curves(sheet: Sheet, measure: Measure, groups: dict[str, list[Result]], across: Dimension,
                series: Dimension | None, words: Result) -> Picture:
    """With draws, a lone curve is joined by the other outcomes; several get panels for them."""
    every = [result for results in groups.values() for result in results]
    styles = _series_styles(measure, series, len(across.levels) <= MOST_MARKERS / len(groups) ** .5)
    others = [] if series else [measure_for(words, name) for name in
                                measure.others(result.shares() for result in every)]
    facets = ([Facet(title, measure, results) for title, results in groups.items()] if others else
              facets_of(sheet, measure, groups, words))
    lowered = measure.is_win and any(result.won() < 1 - FEW_UNWON for result in every)
    even = measure.is_win and not others
    sheet.key([(name.removeprefix(f"{SCENARIO}=") or measure.label, style)
               for name, style in styles.items() if series or others] +
              [(other.label, outcome_style(other)) for other in others] + [EVEN_KEY] * even)
    sheet.depth += 0.06 * bool(facets[0].title)
    several = others or len(facets) > len(groups)
    panels = panel_grid(sheet, [(facet.title, across) for facet in facets],
                        measure.unlabelled() if several else measure).axes
    for axes, facet in zip(panels, facets):
        for name, curve in _curves(facet.results, across, series).items():
            places = [across.place(result.point[across.path]) for result in curve]
            _draw_curve(axes, facet.measure, places, curve, styles[name])
            for other in others:
                _draw_curve(axes, other, places, curve, outcome_style(other))
            if even and lowered and facet.measure.is_win:
                axes.plot(places, [measure.even(result) for result in curve], gid="even",
                          rasterized=len(curve) > MOST_SHAPES,
                          **{**DASHED, "color": styles[name]["color"] if series else INK})
        if even and not lowered:
            axes.axhline(0.5, gid="even", **DASHED)
    scale_y_axis(panels, measure)
    if even and lowered:
        sheet.notes.append("Games that neither side wins put the even line below 50%.")
    each = f", for each value of {series.path}" if series else ""
    return sheet.finish(f"A curve of {measure.axis_label}, against {across.path}{each}. "
                        f"{range_text(measure, every)}" +
                        " The other outcomes are shown too." * bool(several))


def _curves(results: list[Result], across: Dimension,
            series: Dimension | None) -> dict[str, list[Result]]:
    curves: dict[str, list[Result]] = defaultdict(list)
    for result in sorted(results, key=lambda one: across.place(one.point[across.path])):
        level = {series.path: result.point[series.path]} if series else {}
        curves[point_text(level)].append(result)
    return curves


def _series_styles(measure: Measure, series: Dimension | None,
                   marked: bool) -> dict[str, dict[str, Any]]:
    names = [point_text({series.path: level}) for level in series.levels] if series else [""]
    return {name: {"color": colour if series else measure.colour, "linewidth": 1.7,
                   "marker": marker if marked else "", "markersize": 4}
            for name, colour, marker in zip(names, SERIES, MARKERS)}


def _draw_curve(axes: Axes, measure: Measure, places: list[float], results: list[Result],
                style: dict[str, Any]) -> None:
    values, lows, highs = zip(*(result.estimate(measure.name) for result in results))
    dense = len(places) > MOST_SHAPES
    if len(places) > MOST_DOTS:  # The band still covers every interval; the line joins the means.
        size = len(places) // MOST_SHAPES
        starts = range(0, len(places), size)
        places = [fmean(places[start:start + size]) for start in starts]
        values = tuple(fmean(values[start:start + size]) for start in starts)
        lows = tuple(min(lows[start:start + size]) for start in starts)
        highs = tuple(max(highs[start:start + size]) for start in starts)
    axes.fill_between(places, lows, highs, color=style["color"], alpha=0.2, linewidth=0, gid="band",
                      rasterized=dense)
    axes.plot(places, values, gid="curve", zorder=3, rasterized=dense, **style)


def _trend(dimension: Dimension, results: list[Result],
           values: list[float]) -> list[tuple[float, float, int]]:
    """The mean place, the mean value and the count, in each step along one parameter."""
    steps = min(TREND_STEPS, max(len(results) // 8, 2))
    groups: dict[int, list[tuple[float, float]]] = defaultdict(list)
    exact = not dimension.numeric or len(dimension.levels) <= TREND_STEPS
    for result, value in zip(results, values):
        level = result.point[dimension.path]
        rank = dimension.index[level]
        groups[rank if exact else rank * steps // len(dimension.levels)].append(
            (dimension.place(level), value))
    return [(fmean(place for place, _ in group), fmean(value for _, value in group), len(group))
            for _, group in sorted(groups.items())]


def draw_scatter(sheet: Sheet, measure: Measure, results: list[Result],
                 varied: list[Dimension], subtitle: str) -> Picture:
    values = [result.estimate(measure.name).value for result in results]
    mean = fmean(values)
    trends = {dimension: _trend(dimension, results, values) for dimension in varied}
    shown = sorted(varied, key=lambda dimension: -sum(
        count * (value - mean) ** 2 for _, value, count in trends[dimension]))[:MOST_PANELS]
    sheet.head(f"Over these settings, “{measure.label}” varies most with {shown[0].path}", subtitle,
               sheet.first.changes)
    line: dict[str, Any] = {"color": INK, "marker": "o", "markersize": 3.5, "linewidth": 1.3}
    dots: dict[str, Any] = {"color": measure.colour, "marker": "o", "linestyle": "none",
                            "markeredgewidth": 0, "markersize": 4}
    even = fmean(result.won() / 2 for result in results)
    note_outcomes_left_out(sheet, measure, results)
    sheet.key([("one setting", dots), ("mean over the other parameters", line)] +
              [("even, on average", DASHED)] * measure.is_win)
    panels = panel_grid(sheet, [("", dimension) for dimension in shown], measure).axes
    # A stride could fall in step with a grid, so a multiplicative hash picks the sample.
    sample = sorted(range(len(results)), key=lambda row: row * 2654435761 % 2**32)[:MOST_DOTS]
    for axes, dimension in zip(panels, shown):
        axes.plot([dimension.place(results[row].point[dimension.path]) for row in sample],
                  [values[row] for row in sample], gid="cloud",
                  rasterized=len(sample) * len(shown) > MOST_SHAPES,
                  alpha=min(max(80 / len(sample), 0.06), 0.6), **dots)
        places, means, _ = zip(*trends[dimension])
        axes.plot(places, means, gid="trend", linestyle="-" if dimension.numeric else "", **line)
        if measure.is_win:
            axes.axhline(even, gid="even", **DASHED)
        if not dimension.numeric:
            axes.set_xlim(-0.5, len(dimension.levels) - 0.5)
    scale_y_axis(panels, measure)
    sheet.notes.append("The parameter that moves the mean most comes first" + (
        f"; {len(varied) - len(shown)} more are left out." if len(varied) > len(shown) else "."))
    if len(sample) < len(results):
        sheet.notes.append(f"The dots are a sample of {MOST_DOTS:,}; the means use every setting.")
    return sheet.finish(f"Dots of {measure.axis_label}, against each of "
                        f"{listed([each.path for each in shown])}. {range_text(measure, results)}")
