"""The candidates that tune tried and its answer, or its answer for each `--for` value."""
from math import isnan, nan
from typing import Any

from matplotlib.axes import Axes

from .canvas import Picture, Sheet, games_text, scenario_name
from .dimension import Dimension, dimensions
from .measure import Measure, number_ticks
from .model import OUTCOMES, Answer, Estimate, Point
from .numbers import percent_text, point_text, value_text
from .panels import panel_grid, scale_y_axis
from .rows import MOST_ROWS, Row, draw_bars, measured_row, rows_text
from .style import BLUE, DASHED, FAINT, GREY, RULE, VERMILION, literal, width_of
from .text import counted, listed

MOST_CANDIDATE_ROWS = 16
BACKING = {"facecolor": "white", "linewidth": 0, "pad": 0.5, "alpha": 0.85}


def _dots(marker: str, colour: str, size: float, **more: Any) -> dict[str, Any]:
    return {"marker": marker, "color": colour, "markersize": size, "linestyle": "none", **more}


ROLES = {
    "raced": _dots("o", GREY, 4), "fails a condition": _dots("x", FAINT, 4.5),
    "measured afresh": _dots("o", BLUE, 5.5),
    "as near": _dots("D", VERMILION, 5.5, markerfacecolor="white"),
    "nearest": _dots("D", VERMILION, 7, markerfacecolor="white"),
    "the answer": _dots("D", VERMILION, 7), "no answer": _dots("s", RULE, 8),
}
ROLE_WORDS = {"best": "the answer", "tie": "as near", "nearest": "nearest"}
Mark = tuple[Point, Estimate, str]


def _goal(sheet: Sheet, answer: Answer) -> str:
    name, target = answer.aim()
    if target is None:
        return "an even game"
    figure = percent_text(target) if name in OUTCOMES else f"a mean of {target:g}"
    return f"{figure} for “{sheet.first.label(name)}”"


def _head(sheet: Sheet, title: str) -> None:
    where = sheet.findings.answers[0].where
    parts = [scenario_name(sheet.first), f"only where {listed(where)}" if where else ""]
    sheet.head(title, " · ".join(filter(None, parts)), sheet.first.changes)


def _finish(sheet: Sheet, alt: str) -> Picture:
    chose = sum(answer.games for answer in sheet.findings.answers)
    parts = [f"{counted(chose, 'game')} to choose"] if chose else []
    if any(result.games for result in sheet.findings.results):
        parts.append(f"{games_text(sheet.findings.results)} to measure")
    return sheet.finish(alt, " and ".join(parts) or "Nothing was measured")


def _target(answer: Answer, measure: Measure) -> float:
    name, target = answer.aim()
    if target is not None:
        return target if name == measure.name else nan
    result = answer.result()
    return measure.even(result) if result else 0.5 if measure.is_win else nan


def _target_key(answer: Answer, measure: Measure) -> list[tuple[str, dict[str, Any]]]:
    word = "even" if answer.target == "even" else "target"
    return [] if isnan(_target(answer, measure)) else [(word, DASHED)]


def _marks(answer: Answer, measure: Measure) -> list[Mark]:
    """A fresh measurement takes the place of the search's own estimate."""
    marks = {point_text(seen.point): (seen.point, seen.estimate,
                                      "raced" if seen.fits else "fails a condition")
             for seen in answer.candidates if answer.aim()[0] == measure.name}
    unfit = [seen.point for seen in answer.candidates if not seen.fits]
    tuned = answer.best or answer.nearest
    for role, result in answer.measured:
        point = {path: value for path, value in result.point.items() if not tuned or path in tuned}
        marks[point_text(point)] = (point, result.estimate(measure.name), ROLE_WORDS.get(
            role, "fails a condition" if point in unfit else "measured afresh"))
    return [mark for mark in marks.values() if not isnan(mark[1].value)]


def draw_tune(sheet: Sheet, measure: Measure) -> Picture:
    answer = sheet.findings.answers[0]
    if len(sheet.findings.answers) > 1:
        return _draw_cases(sheet, measure)
    title = f"No value tried gives {_goal(sheet, answer)}"
    if answer.best:
        title = f"Nearest to {_goal(sheet, answer)}: {point_text(answer.best)}"
    elif answer.status == "incomplete":
        title = f"The search for {_goal(sheet, answer)} did not finish"
    elif answer.look:
        title += f": try {answer.look.get('direction')} values of {answer.look.get('path')}"
    _head(sheet, title + (f", for {point_text(answer.case)}" if answer.case else ""))
    marks = _marks(answer, measure)
    if not marks:
        return _finish(sheet, "There is no candidate to show.")
    if any(role == "raced" for _, _, role in marks):
        sheet.notes.append("Those of the race are widened, so that they all hold together.")
    varied = dimensions(sheet, [point for point, _, _ in marks])
    if len(varied) == 1 and varied[0].numeric:
        return _draw_dots(sheet, measure, marks, varied[0])
    return _draw_ranked(sheet, measure, marks)


def _callout(axes: Axes, text: str, x: float, y: float, offset: tuple[int, int],
             **style: Any) -> None:
    axes.annotate(literal(text), (x, y), offset, textcoords="offset points", **style)


def _draw_dots(sheet: Sheet, measure: Measure, marks: list[Mark], across: Dimension) -> Picture:
    answer = sheet.findings.answers[0]
    roles = [role for role in ROLES if any(role == mark[2] for mark in marks)]
    sheet.key([(role, ROLES[role]) for role in reversed(roles)] + _target_key(answer, measure))
    (axes,) = panel_grid(sheet, [("", across)], measure).axes
    for role in roles:
        places = [across.place(point[across.path]) for point, _, its in marks if its == role]
        estimates = [estimate for _, estimate, its in marks if its == role]
        values, lows, highs = zip(*estimates)
        axes.vlines(places, lows, highs, color=ROLES[role]["color"], linewidth=1)
        axes.plot(places, values, gid=role, zorder=3, **ROLES[role])
        if role in ("the answer", "nearest"):
            leftward = places[0] > 0.1 * across.places()[0] + 0.9 * across.places()[-1]
            _callout(axes, measure.text(estimates[0]), places[0], values[0],
                     (-9 if leftward else 9, 4), ha="right" if leftward else "left",
                     color=VERMILION, weight="bold")
    if not isnan(target := _target(answer, measure)):
        axes.axhline(target, gid="target", **DASHED)
    scale_y_axis([axes], measure)
    return _finish(sheet, f"Dots of {measure.axis_label}, for {len(marks)} values of "
                          f"{across.path}.")


def _draw_ranked(sheet: Sheet, measure: Measure, marks: list[Mark]) -> Picture:
    answer = sheet.findings.answers[0]
    target, order = _target(answer, measure), list(reversed(ROLES))
    marks.sort(key=lambda mark: (order.index(mark[2]), abs(mark[1].value - target)))
    rows = [Row(point_text(point), estimate, ROLES[role]["color"], measure.text(estimate), role,
                target) for point, estimate, role in marks[:MOST_CANDIDATE_ROWS]]
    if len(rows) < len(marks):
        sheet.notes.append(f"Shown are the best {len(rows)} of {len(marks):,} candidates.")
    if not isnan(target):
        sheet.key(_target_key(answer, measure))
    draw_bars(sheet, rows, measure, measure.axis_label)
    return _finish(sheet, f"Bars of {measure.axis_label}. {rows_text(rows)}")


def _cases_finding(goal: str, found: list[Answer]) -> str:
    if not found:
        return f"No value tried gives {goal}"
    first = found[0]
    other = next((answer for answer in reversed(found) if answer.best != first.best), None)
    if len(found) > 1 and not other:
        return f"Nearest to {goal}: {point_text(first.best or {})} in {len(found):,} cases"
    return f"Nearest to {goal}: " + "; ".join(
        f"{point_text(answer.best or {})} for {point_text(answer.case)}"
        for answer in (first, other) if answer)


def _draw_cases(sheet: Sheet, measure: Measure) -> Picture:
    answers = sheet.findings.answers
    found = [answer for answer in answers if answer.best]
    cases = dimensions(sheet, [answer.case for answer in answers])
    _head(sheet, _cases_finding(_goal(sheet, answers[0]), found))
    if found and len(found) < len(answers):
        sheet.notes.append(f"There is no answer for {len(answers) - len(found):,} of the "
                           f"{len(answers):,} cases.")
    rows = [_case_row(answer, measure) for answer in answers]
    paths = list(found[0].best or {}) if found else []
    if len(paths) == len(cases) == 1 and measure.name == answers[0].aim()[0]:
        tuned = Dimension(sheet, paths[0], (point[paths[0]] for answer in found
                                            for point in [answer.best or {}, *answer.ties]))
        if tuned.numeric and cases[0].numeric:
            _draw_answers(sheet, measure, cases[0], tuned)
            return _finish(sheet, f"The answer against {cases[0].path}. {rows_text(rows)}")
    if len(rows) > MOST_ROWS:
        sheet.notes.append(f"Shown are the first {MOST_ROWS} of {len(rows):,} cases.")
    if found and (key := _target_key(found[0], measure)):
        sheet.key(key)
    draw_bars(sheet, rows[:MOST_ROWS], measure, measure.axis_label)
    return _finish(sheet, f"Bars of {measure.axis_label}. {rows_text(rows)}")


def _case_row(answer: Answer, measure: Measure) -> Row:
    result, case = answer.result(), point_text(answer.case)
    if not answer.best or not result:
        return Row(case, Estimate(), GREY, "no answer")
    return measured_row(f"{case}: {point_text(answer.best)}", measure,
                        result.estimate(measure.name), _target(answer, measure))


def _draw_answers(sheet: Sheet, measure: Measure, across: Dimension, tuned: Dimension) -> None:
    answers = sorted(sheet.findings.answers, key=lambda one: across.place(one.case[across.path]))
    places = [across.place(answer.case[across.path]) for answer in answers]
    bests = [tuned.place(answer.best[tuned.path]) if answer.best else nan for answer in answers]
    ties = [(place, tuned.place(tie[tuned.path]))
            for place, answer in zip(places, answers) for tie in answer.ties]
    missing = [place for place, best in zip(places, bests) if isnan(best)]
    roles = ["the answer"] + ["as near"] * bool(ties) + ["no answer"] * bool(missing)
    sheet.key([(role, ROLES[role]) for role in roles])
    (axes,), width, _ = panel_grid(sheet, [("", across)], tuned)
    small: dict[str, Any] = {"markersize": 2.5} if len(answers) > MOST_ROWS else {}
    axes.plot([x for x, _ in ties], [y for _, y in ties], gid="as near",
              **{**ROLES["as near"], **small})
    axes.plot(places, bests, gid="the answer", **{**ROLES["the answer"], "linestyle": "-", **small})
    axes.vlines(missing, 0, 1, transform=axes.get_xaxis_transform(), gid="no answer", zorder=1,
                color=RULE, linewidth=min(14, 300 / len(answers)))
    least, most = tuned.places()[0], tuned.places()[-1]
    spare = 0.1 * (most - least) or 1
    axes.set_ylim(least - spare, most + 2 * spare)
    axes.margins(x=0.1)
    gaps = [after - before for before, after in zip(places, places[1:])]
    room = min(gaps) / (1.2 * (places[-1] - places[0])) * width
    _label_answers(sheet, axes, measure, dict(zip(places, answers)), tuned, room)
    axes.grid(axis="y")
    number_ticks(axes.yaxis, whole=all(place.is_integer() for place in tuned.places()), most=8)


def _label_answers(sheet: Sheet, axes: Axes, measure: Measure, answers: dict[float, Answer],
                   tuned: Dimension, room: float) -> None:
    """Above each answer and its ties, if all the labels fit."""
    labels = [(place, max(tuned.place(point[tuned.path]) for point in [answer.best, *answer.ties]),
               [value_text(answer.best[tuned.path]),
                f"({measure.text(result.estimate(measure.name))})"])
              for place, answer in answers.items() if answer.best and (result := answer.result())]
    if any(width_of(line, 8) > room for _, _, lines in labels for line in lines):
        return
    for place, top, lines in labels:
        axes.annotate("\n".join(lines), (place, top), (0, 7), textcoords="offset points", size=8,
                      ha="center", bbox=BACKING)
    sheet.notes.append(f"In brackets: {measure.axis_label}.")
