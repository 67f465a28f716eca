"""A tornado: how far each ruling, guess and tactic moves side A's chance."""
from collections import defaultdict
from math import isnan

from .canvas import Picture, Sheet, scenario_name
from .errors import Refusal
from .measure import Measure, number_ticks, with_minus
from .model import Audit, Change, Estimate
from .numbers import alike_difference_text, rate_text, side_by_side, value_text
from .rows import BAR, Plot, Row, row_plot, rows_text, whisker
from .style import GREY, KIND_COLOURS, cut, literal, swatch, width_of
from .text import counted
from .words import RuleSet

MOST_PARAMETERS, FEW_PARAMETERS = 14, 8  # More would not fit on a printed page.
VALUE_SIZE, WIDEST_VALUE = 8, 1.15
NOTHING_TO_AUDIT = "The game has no parameter that this audit could change."
KIND_WORDS = {"ruling": "a ruling", "supplied": "a supplied number", "tactic": "a tactic",
              "printed": "a printed value"}


def _size(change: Change) -> float:
    return abs(change.difference.value)


def _extremes(audit: Audit) -> list[list[Change]]:
    """For each parameter, its largest fall and its largest rise; the largest comes first."""
    by_path: dict[str, dict[bool, Change]] = defaultdict(dict)
    tried = (change for change in audit.changes if not isnan(change.difference.value))
    for change in sorted(tried, key=_size, reverse=True):
        by_path[change.path].setdefault(change.difference.value > 0, change)
    return [[ends[rise] for rise in sorted(ends)] for ends in by_path.values()]


def _worth_showing(audit: Audit, every: list[list[Change]]) -> list[list[Change]]:
    if len(every) <= FEW_PARAMETERS:
        return every
    live = {change.path for change in audit.changes if change.verdict != "negligible"}
    weighty = [ends for ends in every if ends[0].path in live]
    return weighty[:MOST_PARAMETERS] or every[:FEW_PARAMETERS]


def matters_most(top: Change, rivals: list[Change]) -> str:
    """It is sure only if the intervals leave no room for another parameter to matter more."""
    least = min(abs(top.difference.low), abs(top.difference.high))
    sure = not any(max(-rival.difference.low, rival.difference.high) > least
                   for rival in rivals if rival.path != top.path)
    return "matters most" if sure else "seems to matter most"


def _finding(measure: Measure, audit: Audit, rules: RuleSet) -> tuple[str, str]:
    """The title, and what the choice that it names means."""
    weighty = [change for change in audit.changes if change.verdict == "matters"]
    if not audit.changes and not audit.skipped:
        raise Refusal(f"{NOTHING_TO_AUDIT} So there is nothing to draw.")
    if not weighty:
        return f"No single change surely moves “{measure.label}” by more than a point", ""
    top = max(weighty, key=_size)
    figures = side_by_side(Estimate(audit.base_win_a), Estimate(top.win_a), top.difference, True)
    meaning = rules.parameter(top.path).meanings.get(value_text(top.value))
    return (f"{top.path}={value_text(top.value)} {matters_most(top, audit.changes)}: it takes "
            f"“{measure.label}” from {figures.first} to {figures.second}"), meaning or ""


def draw_audit(sheet: Sheet, measure: Measure, audit: Audit) -> Picture:
    title, meaning = _finding(measure, audit, sheet.first.rules)
    subtitle = scenario_name(sheet.first)
    if audit.lowest and audit.highest:
        low, high = (rate_text(end.win_a) for end in (audit.lowest, audit.highest))
        subtitle += (f" · all the rulings together span {'' if audit.exhaustive else 'at least '}"
                     f"{low} to {high}")
    sheet.head(title, subtitle, sheet.first.changes, meaning and f"That is: {meaning}.")
    every = _extremes(audit)
    shown = _worth_showing(audit, every)
    differences = [change.difference for ends in shown for change in ends]
    rows = [Row(ends[0].path, Estimate(), GREY, with_minus(", ".join(
        alike_difference_text(change.difference, differences, 100) for change in ends)),
        help=sheet.first.rules.parameter(ends[0].path).help) for ends in shown]
    if shown:
        kinds = {ends[0].kind for ends in shown}
        sheet.key([(KIND_WORDS[kind], swatch(colour)) for kind, colour in KIND_COLOURS.items()
                   if kind in kinds] + [("pale: may be under a point", swatch("#d3d6da"))])
        base = rate_text(Estimate(audit.base_win_a))
        _draw_tornado(row_plot(sheet, rows, f"{measure.label}: change from {base}, in points"),
                      shown)
    sheet.notes.append("They are widened to hold together.")
    if len(every) > len(shown):
        sheet.notes.append(f"Left out: {counted(len(every) - len(shown), 'lesser parameter')}.")
    if audit.skipped:
        sheet.notes.append(f"Skipped: {counted(len(audit.skipped), 'unplayable change')}.")
    games = counted(max([change.games for change in audit.changes] or [sheet.first.games]), "game")
    fewer = len({change.games for change in audit.changes}) > 1
    return sheet.finish(f"A tornado chart of changes, in points. {rows_text(rows)}",
                        f"{'Up to ' * fewer}{games} for each change, on the same dice")


def _draw_tornado(plot: Plot, shown: list[list[Change]]) -> None:
    axes, tips = plot.axes, [(0.0, 0.05, False), (0.0, 0.05, True)]
    for place, ends in zip(plot.places(), shown):
        for change in ends:
            points = Estimate(*(100 * end for end in change.difference))
            rise = points.value > 0
            axes.barh(place, points.value, height=BAR, color=KIND_COLOURS.get(change.kind, GREY),
                      alpha=1 if change.verdict == "matters" else 0.4)
            whisker(axes, place, points)
            tip = max(points.value, points.high) if rise else min(points.value, points.low)
            text = cut(value_text(change.value), WIDEST_VALUE, VALUE_SIZE)
            axes.annotate(literal(text), (tip, place), (3 if rise else -3, 0), size=VALUE_SIZE,
                          textcoords="offset points", ha="left" if rise else "right", va="center")
            tips.append((abs(tip), width_of(text, VALUE_SIZE) + 0.08, rise))
    axes.set_xlim(_limits(tips, plot.width))
    plot.zero_line()
    number_ticks(axes.xaxis, most=5)


def _limits(tips: list[tuple[float, float, bool]], width: float) -> tuple[float, float]:
    """Room for each bar, in points, and the label at its tip, in inches. Widening the scale makes
    a label take more points, so it is widened until it settles."""
    fall = rise = 0.0
    for _ in range(30):
        per_inch = max(fall + rise, 2) / max(width, 2.3 * WIDEST_VALUE)
        fall, rise = (max(tip + label * per_inch for tip, label, up in tips if up == side)
                      for side in (False, True))
    return -fall, rise
