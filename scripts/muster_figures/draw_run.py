"""One scenario: how its games ended, and at what cost."""
import math
from collections import Counter

from matplotlib.axes import Axes

from .canvas import Picture, Sheet, scenario_name
from .measure import Measure, measure_for, number_ticks
from .model import COMMON_METRICS, Metric, Result
from .numbers import how_often, mean_text, point_text, span_text
from .rows import draw_bars, measured_row, rows_text
from .style import BODY, DASHED, FAINT, LINE, TICKS, wrapped

MOST_BINS = 64


def draw_run(sheet: Sheet, measure: Measure) -> Picture:
    result = sheet.first
    sheet.head(_finding(sheet, measure),
               ", ".join(filter(None, [scenario_name(result), point_text(result.point)])),
               result.changes)
    alt, names = "", _chief_metrics(result)
    if measure.is_rate:
        rows = [measured_row(outcome.label, outcome, result.outcomes[outcome.name])
                for outcome in (measure_for(result, name) for name in result.outcomes)
                if outcome.is_win or outcome == measure or result.outcomes[outcome.name].value > 0]
        rows += [measured_row(count.label, count, result.estimate(count.name))
                 for count in (measure_for(result, name) for name in result.counts)]
        draw_bars(sheet, rows, measure, "")
        alt = f"Bars of the outcomes. {rows_text(rows)} "
    elif result.outcomes or measure.alone and [measure.name] != names[:1]:
        names = [measure.name]
    shown = [measure_for(result, name) for name in names if name in result.metrics]
    _draw_spreads(sheet, shown)
    spreads = (f"{each.label}: {_spread_text(result.metrics[each.name])}." for each in shown)
    return sheet.finish(alt + " ".join(spreads))


def _chief_metrics(result: Result) -> list[str]:
    """The losses or, where a user's game does not count them, the first that vary."""
    losses = list(COMMON_METRICS[:2])
    if not any(map(result.is_unused, losses)):
        return losses
    return [name for name, metric in result.metrics.items()
            if metric.min < metric.max and name not in result.counts][:2]


def _finding(sheet: Sheet, measure: Measure) -> str:
    result = sheet.first
    estimate = result.estimate(measure.name)
    if not measure.is_rate:
        return f"{measure.label}: {measure.text(estimate)} in an average game"
    subject = {"win_a": result.triumph(), "draw": "Play ends in a draw",
               "unfinished": "Play is cut off"}.get(measure.name, measure.label)
    return f"{subject}{':' * measure.is_count} in {how_often(estimate, result.games)}"


def _spread_text(metric: Metric) -> str:
    if metric.min == metric.max:
        return f"{metric.min:.0f} in every game"
    usual = span_text(metric.p5, metric.p95)
    return f"mean {mean_text(metric.mean)}; {usual} in at least 9 games of 10"


def _draw_spreads(sheet: Sheet, measures: list[Measure]) -> None:
    metrics = [sheet.first.metrics[measure.name] for measure in measures]
    if not metrics:
        return
    histograms = all(metric.histogram for metric in metrics)
    height = 0.55 if not histograms else 1.5 if len(metrics) > 1 or sheet.narrow else 2.5
    columns = 1 if sheet.narrow else len(metrics)
    step, indent = (sheet.room + 0.35) / columns, 0.45 if histograms else 0.1
    width = step - 0.35
    for start in range(0, len(metrics), columns):
        row = list(zip(measures, metrics))[start:start + columns]
        sheet.depth += 0.14 + max(_write_heading(sheet, sheet.left + column * step, width, *each)
                                  for column, each in enumerate(row))
        for column, (measure, metric) in enumerate(row):
            axes = sheet.axes(sheet.left + column * step + indent, width - indent - 0.12, height)
            (_draw_histogram if histograms else _draw_range)(axes, metric, measure.colour)
            axes.axvline(metric.mean.value, gid="mean", **DASHED)
            number_ticks(axes.xaxis, whole=True, most=_most_ticks(metric))
        sheet.depth += height + 0.4
    sheet.notes.append(
        "Each column is a share of the games; the dashes mark the mean." if histograms else
        "A thin line runs from the least to the most, a bar from the 5th percentile to the 95th; "
        "the dashes mark the mean.")


def _most_ticks(metric: Metric) -> int:
    """Large numbers that lie close together are written in full."""
    largest = max(-metric.min, metric.max)
    return 8 if largest < 100 else 2 if largest >= 1e5 > metric.max - metric.min else 4


def _write_heading(sheet: Sheet, left: float, width: float, measure: Measure,
                   metric: Metric) -> float:
    """Gives its height."""
    depth = sheet.depth
    for line in wrapped(measure.label, width, BODY, 3, bold=True):
        depth += LINE
        sheet.write(left, depth, line, weight="bold")
    for line in wrapped(_spread_text(metric).capitalize(), width, TICKS, 3):
        depth += LINE
        sheet.write(left, depth, line, size=TICKS, color=FAINT)
    return depth - sheet.depth


def _draw_histogram(axes: Axes, metric: Metric, colour: str) -> None:
    least, most = metric.histogram[0][0], metric.histogram[-1][0]
    # Whole multiples of the values' own step, or some columns would catch more values than others.
    step = math.gcd(*(value - least for value, _ in metric.histogram)) or 1
    size = step * math.ceil(((most - least) // step + 1) / MOST_BINS)
    bins: Counter[int] = Counter()
    for value, count in metric.histogram:
        bins[(value - least) // size] += count
    games = sum(bins.values())
    axes.bar([least + place * size + (size - step) / 2 for place in bins],
             [count / games for count in bins.values()], width=0.86 * size, color=colour)
    spare = 0.5 * step + size * (0.25 if most > least else 2)
    axes.set_xlim(least - spare, least + (max(bins) + 1) * size - step + spare)
    axes.grid(axis="y")
    number_ticks(axes.yaxis, percent=True, most=4)


def _draw_range(axes: Axes, metric: Metric, colour: str) -> None:
    axes.plot([metric.min, metric.max], [0, 0], color=colour, linewidth=1.2, marker="|", gid="all")
    axes.plot([metric.p5, metric.p95], [0, 0], color=colour, linewidth=11, gid="usual")
    axes.set(ylim=(-1, 1), yticks=[])
