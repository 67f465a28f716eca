"""Games stage by stage: a fan of each gauge, and how the games stand."""
from __future__ import annotations

from typing import Any, Sequence

from matplotlib.axes import Axes

from .canvas import Picture, Sheet
from .measure import number_ticks
from .model import FEWEST_FOR_ODDS, Result, Stage
from .numbers import span_text
from .style import (BLUE, GREEN, GREY, INK, MARKERS, ORANGE, RULE, SERIES, VERMILION, KeyEntry,
                    pale, swatch)
from .text import counted
from .timeline_panels import (head_one, head_several, heading, indent_for, margin_for, namer,
                              panel, share_scale, some_results, whole_scale)
from .timeline_parts import (FIGURES, LEARNING_LUCK, is_thin, learning_warning, length_text,
                             no_stages_text, over_by, stage_heading, stage_text, tension_text,
                             timeline_of, triumph_text, unwon_text)

MOST_STAGES, MOST_DOTS, MOST_BANDS = 400, 32, 3
NEARLY_ALL, LONGEST_TAIL = 0.995, 1.4
COLOURS = {"strength_a": BLUE, "strength_b": VERMILION}
THIN: dict[str, Any] = {"linewidth": 1.2, "linestyle": ":"}


def _shown(stages: Sequence[Stage]) -> list[Stage]:
    """A few very long games must not crowd the others out."""
    sound = max((stage.number for stage in stages if not is_thin(stage)), default=0)
    last = max(LONGEST_TAIL * sound, over_by(stages, NEARLY_ALL).number)
    kept = [stage for stage in stages if stage.number <= last]
    return list({stage.number * MOST_STAGES // kept[-1].number if place else -1: stage
                 for place, stage in enumerate(kept)}.values())


def _draw_median(axes: Axes, stages: Sequence[Stage], gauge: str, colour: str,
                 marker: str = "o") -> None:
    stages = [stage for stage in stages if gauge in stage.gauges]
    sound = [stage for stage in stages if not is_thin(stage)]
    thin = stages[max(len(sound) - 1, 0):] if len(sound) < len(stages) else []
    dots = {"marker": marker if len(stages) <= MOST_DOTS else "", "markersize": 4}
    for part, style in ((thin, {**THIN, "gid": "thin", "markerfacecolor": "white"}),
                        (sound, {"linewidth": 1.8, "gid": "median"})):
        if part:
            axes.plot([stage.number for stage in part],
                      [stage.gauges[gauge].median for stage in part], color=colour, clip_on=False,
                      zorder=3, **dots, **style)


def _draw_band(axes: Axes, stages: Sequence[Stage], gauge: str, colour: str) -> None:
    sound = [stage for stage in stages if gauge in stage.gauges and not is_thin(stage)]
    places = [(stage.number + shift, stage.gauges[gauge]) for stage in sound
              for shift in ((0,) if sound[1:] else (-0.2, 0.2))]
    axes.fill_between([place for place, _ in places], [spread.p5 for _, spread in places],
                      [spread.p95 for _, spread in places], color=colour, alpha=0.25, linewidth=0,
                      gid="band")


def _ends(stages: Sequence[Stage], gauges: Sequence[str]) -> tuple[float, float]:
    values = [value for stage in stages for name, spread in stage.gauges.items() if name in gauges
              for value in ([spread.median] if is_thin(stage) else spread[1:])]
    least, most = min([0, *values]), max([0, *values])
    return 1.05 * least, 1.05 * most if least < most else 1


def _gauge_scale(axes: Axes, stages: Sequence[Stage], gauge: str) -> None:
    axes.set_ylim(*_ends(stages, [gauge]))
    number_ticks(axes.yaxis, whole=True, most=5)


def _fan_key(result: Result, stages: Sequence[Stage]) -> list[KeyEntry]:
    thin = [is_thin(stage) for stage in stages]
    sound: list[KeyEntry] = [("the middle game", {"color": INK, "linewidth": 1.8}),
                             ("9 games in 10", swatch(pale(GREY)))]
    return sound * (not all(thin)) + [
        (f"under {FEWEST_FOR_ODDS} games played the {result.rules.stage}",
         {"color": INK, **THIN})] * any(thin)


def _layers(result: Result, stages: Sequence[Stage]) -> list[tuple[str, str, list[float]]]:
    """From the foot upwards, each with its label and its colour."""
    layers = [
        (result.label("win_a"), BLUE, [stage.ended["win_a"] for stage in stages]),
        ("going on, in doubt", pale(ORANGE), [stage.in_doubt for stage in stages]),
        ("going on, one side above 80%", RULE, [stage.going - stage.in_doubt for stage in stages]),
        ("neither wins", GREY,
         [stage.ended["draw"] + stage.ended["unfinished"] for stage in stages]),
        (result.label("win_b"), VERMILION, [stage.ended["win_b"] for stage in stages])]
    return [layer for layer in layers if max(layer[2]) > 0]


def _draw_endings(sheet: Sheet, stages: Sequence[Stage], indent: float) -> Axes:
    layers = _layers(sheet.first, stages)
    heading(sheet, f"How the games stand after each {sheet.first.rules.stage}")
    sheet.key([(label, swatch(colour)) for label, colour, _ in layers])
    axes = panel(sheet, 1.5, indent)
    first, last = stages[0].number, stages[-1].number
    margin = margin_for(first, last)  # The last column fills it, to be seen in a long game too.
    edges = [first - margin, *(stage.number + 0.5 for stage in stages[:-1]), last + margin]
    floor = [0.0] * len(stages)
    for _, colour, shares in layers:
        top = [below + share for below, share in zip(floor, shares)]
        axes.stairs(top, edges, baseline=floor, fill=True, color=colour, linewidth=0, gid="ending")
        floor = top
    if len(stages) <= MOST_DOTS:
        axes.vlines(edges, 0, 1, color="white", linewidth=1)
    share_scale(axes)
    return axes


def _gauge_text(result: Result, stages: Sequence[Stage], gauge: str) -> str:
    ends = [stage for stage in (stages[0], over_by(stages, 0.5)) if gauge in stage.gauges]
    told = (f"{span_text(stage.gauges[gauge].p5, stage.gauges[gauge].p95)} after "
            f"{stage_text(result, stage.number)}" for stage in ends)
    return f"{result.gauge_label(gauge)}: {', '.join(dict.fromkeys(told))}. "


def draw_fan(sheet: Sheet, gauges: Sequence[str]) -> Picture:
    result, every = sheet.first, timeline_of(sheet.first).stages
    if not every:
        head_one(sheet, no_stages_text(result), f"{triumph_text(result)}.", unwon_text(result))
        return sheet.finish("")
    head_one(sheet, triumph_text(result) or "How the games go", unwon_text(result),
             length_text(result), tension_text(result))
    intervals = [f"{FIGURES[name].label}: {interval}."
                 for name, figure in timeline_of(result).tension.items()
                 if (interval := FIGURES[name].interval(figure))]
    sheet.notes += [LEARNING_LUCK] * bool(intervals) + intervals + learning_warning([result])
    stages = _shown(every)
    ends = stages[0].number, stages[-1].number
    indent = indent_for(*_ends(stages, gauges))
    if gauges:
        sheet.key(_fan_key(result, stages))
        sheet.depth += 0.08
        sheet.notes.append(f"A fan is of the games that played each {result.rules.stage}, so those "
                           "that are over drop out of it.")
    for gauge in gauges:
        heading(sheet, result.gauge_label(gauge))
        axes = panel(sheet, 1.15 if gauges[1:] else 1.7, indent)
        _draw_median(axes, stages, gauge, COLOURS.get(gauge, GREEN))
        _draw_band(axes, stages, gauge, COLOURS.get(gauge, GREEN))
        _gauge_scale(axes, stages, gauge)
        whole_scale(sheet, axes, *ends)
    whole_scale(sheet, _draw_endings(sheet, stages, indent), *ends, stage_heading(result))
    if ends[1] < every[-1].number:
        sheet.notes.append(f"Not shown: {counted(round(stages[-1].going * result.games), 'game')} "
                           f"went on, to {stage_text(result, every[-1].number)} at most.")
    return sheet.finish("".join(_gauge_text(result, stages, gauge) for gauge in gauges) +
                        f"Columns of how the games stand. {length_text(result)} "
                        f"{tension_text(result)}")


def draw_courses(sheet: Sheet, gauge: str) -> Picture:
    """Several results together: a gauge or, without one, the share of games that go on."""
    results = some_results(sheet, [
        result for result in sheet.findings.results
        if any(not gauge or gauge in stage.gauges for stage in timeline_of(result).stages)
    ], len(SERIES))
    name, courses = namer(sheet), [_shown(timeline_of(one).stages) for one in results]
    labels = {result.gauge_label(gauge) for result in results}
    stage_names = {result.rules.stage for result in results}
    stage_name = stage_names.pop() if len(stage_names) == 1 else "stage"
    subject = "Games still going" if not gauge else gauge if len(labels) > 1 else min(labels)
    head_several(sheet, f"{subject}, after each {stage_name}")
    has_bands = len(results) <= MOST_BANDS
    sheet.key([(name(result), {"color": colour, "marker": marker, "markersize": 4})
               for result, colour, marker in zip(results, SERIES, MARKERS)])
    stages = [stage for course in courses for stage in course]
    axes = panel(sheet, 2.6, indent_for(*_ends(stages, [gauge])))
    for course, colour, marker in zip(courses, SERIES, MARKERS):
        if gauge:
            _draw_median(axes, course, gauge, colour, marker)
            _draw_band(axes, course * has_bands, gauge, colour)
        else:
            axes.plot([stage.number for stage in course], [stage.going for stage in course],
                      color=colour, marker=marker * (len(course) <= MOST_DOTS), markersize=4,
                      clip_on=False, gid="going")
    if gauge:
        _gauge_scale(axes, stages, gauge)
        sheet.notes.append(f"Each line is the middle game of those that played the {stage_name}, "
                           f"and is dotted where under {FEWEST_FOR_ODDS} did." +
                           " Its band holds 9 in 10." * has_bands)
    else:
        share_scale(axes)
    numbers = [stage.number for stage in stages]
    whole_scale(sheet, axes, min(numbers), max(numbers), stage_name.capitalize())
    return sheet.finish(f"A line for each of {'; '.join(map(name, results))}.")
