"""The candidates that tune tried and its answer, or its answer for each `--for` value."""
from collections import Counter
from math import inf, isnan, nan
from typing import Any, Iterable, NamedTuple, Sequence

from matplotlib.axes import Axes

from .balance import far_text, unwon_text
from .canvas import Picture, Sheet, games_text, scenario_name
from .dimension import Dimension, dimensions
from .draw_curves import outcome_style
from .measure import Measure, measure_for, number_ticks
from .model import MOST_UNFINISHED, OUTCOMES, Answer, Candidate, Estimate, Findings, Point
from .numbers import percent_text, point_text, value_text
from .panels import panel_grid, scale_y_axis
from .rows import (MOST_ROWS, Row, add_other_outcomes, draw_bars, measured_row, other_outcomes_key,
                   rows_text)
from .style import BLUE, DASHED, FAINT, GREEN, GREY, RULE, KeyEntry, width_of
from .text import counted, listed

MOST_CANDIDATE_ROWS = 16
BACKING = {"facecolor": "white", "linewidth": 0, "pad": 0.5, "alpha": 0.85}


def _dots(marker: str, colour: str, size: float, **more: Any) -> dict[str, Any]:
    return {"marker": marker, "color": colour, "markersize": size, "linestyle": "none", **more}


ROLES = {
    "raced": _dots("o", GREY, 4), "seldom won": _dots("+", FAINT, 5.5),
    "fails a condition": _dots("x", FAINT, 4.5), "measured afresh": _dots("o", BLUE, 5.5),
    "as near": _dots("D", GREEN, 5.5, markerfacecolor="white"),
    "nearest": _dots("D", GREEN, 7, markerfacecolor="white"),
    "the answer": _dots("D", GREEN, 7), "no answer": _dots("s", RULE, 8),
}
ROLE_WORDS = {"best": "the answer", "tie": "as near", "nearest": "nearest"}


class Mark(NamedTuple):
    point: Point
    estimate: Estimate
    role: str
    shares: dict[str, float]  # of each outcome, if they are known
    fails: tuple[str, ...] = ()


def _goal(sheet: Sheet, answer: Answer) -> str:
    name, target = answer.aim()
    if target is None:
        return "an even game"
    figure = percent_text(target) if name in OUTCOMES else f"a mean of {target:g}"
    return f"{figure} for “{sheet.first.label(name)}”"


def _head(sheet: Sheet, title: str, remarks: str = "") -> None:
    answer = sheet.findings.answers[0]
    unsaid = [condition for condition in answer.where if condition not in title]
    parts = [scenario_name(sheet.first), f"only where {listed(unsaid)}" if unsaid else ""]
    sheet.head(title, " · ".join(filter(None, parts)), _changes(sheet.findings), remarks)


def _changes(findings: Findings) -> str:
    """Only the question records them, if nothing was measured."""
    options = findings.question.options if findings.question else []
    return findings.results[0].changes or "; ".join(
        value for name, value in options if name == "set")


def _finish(sheet: Sheet, alt: str) -> Picture:
    chose = sum(answer.games for answer in sheet.findings.answers)
    parts = [f"{counted(chose, 'game')} to choose"] if chose else []
    if any(result.games for result in sheet.findings.results):
        parts.append(f"{games_text(sheet.findings.results)} to measure")
    return sheet.finish(alt, " and ".join(parts) or "Nothing was measured")


def _target(answer: Answer, measure: Measure, shares: dict[str, float]) -> float:
    """An even game's depends on how many games are won."""
    name, target = answer.aim()
    if target is not None:
        return target if name == measure.name else nan
    result = answer.result()
    shares = shares or (result.shares() if result else {"win_a": 1, "win_b": 0})
    return ((shares["win_a"] + shares["win_b"]) / 2 or nan) if measure.is_win else nan


def _target_key(answer: Answer, targets: Iterable[float]) -> list[KeyEntry]:
    word = "even" if answer.target == "even" else "target"
    return [] if all(map(isnan, targets)) else [(word, DASHED)]


def _role_in_race(answer: Answer, seen: Candidate) -> str:
    if seen.fits:
        return "as near" if seen.point in answer.ties else "raced"
    seldom_won = seen.shares.get("unfinished", 0) > MOST_UNFINISHED or not answer.where
    return "seldom won" if seldom_won else "fails a condition"


def _marks(answer: Answer, measure: Measure) -> list[Mark]:
    """A fresh measurement takes the place of the search's own estimate."""
    raced = {point_text(seen.point): Mark(
        seen.point, seen.estimate, _role_in_race(answer, seen), seen.shares)
        for seen in answer.candidates}
    marks = dict(raced) if answer.aim()[0] == measure.name else {}
    for role, result in answer.measured:
        point = {path: value for path, value in result.point.items() if path not in answer.case}
        earlier = raced.get(point_text(point))
        word = ROLE_WORDS.get(role, "measured afresh")
        if result.fails and role != "best":
            word = "fails a condition"
        elif role not in ROLE_WORDS and earlier and earlier.role != "raced":
            word = earlier.role
        marks[point_text(point)] = Mark(point, result.estimate(measure.name), word, result.shares(),
                                        result.fails)
    return [mark for mark in marks.values() if not isnan(mark.estimate.value)]


def _plain_finding(sheet: Sheet, answer: Answer) -> str:
    """For a file that lacks tune's own words."""
    goal, result = _goal(sheet, answer), answer.result()
    if answer.best and result and answer.target == "even":
        if not result.is_contest():
            return f"No even game was found: at {point_text(answer.best)}, few games have a winner"
        return f"Nearest to {goal}{far_text(result)}: {point_text(answer.best)}{unwon_text(result)}"
    if answer.best:
        return f"Nearest to {goal}: {point_text(answer.best)}"
    if answer.status == "incomplete":
        return f"The search for {goal} did not finish"
    look = answer.look
    hint = f": try {look.get('direction')} values of {look.get('path')}" if look else ""
    return f"No value tried gives {goal}{hint}"


def draw_tune(sheet: Sheet, measure: Measure) -> Picture:
    answer = sheet.findings.answers[0]
    if len(sheet.findings.answers) > 1:
        return _draw_cases(sheet, measure)
    title = answer.headline.removesuffix(".") or _plain_finding(sheet, answer)
    _head(sheet, title + (f", for {point_text(answer.case)}" if answer.case else ""),
          " ".join(answer.remarks))
    marks = _marks(answer, measure)
    if not marks:
        return _finish(sheet, "There is no candidate to show.")
    if any(mark.role == "raced" for mark in marks):
        sheet.notes.append("Those of the race are widened, so that they all hold together.")
    varied = dimensions(sheet, [mark.point for mark in marks])
    if len(varied) == 1 and varied[0].numeric:
        return _draw_dots(sheet, measure, marks, varied[0])
    return _draw_ranked(sheet, measure, marks)


def _draw_dots(sheet: Sheet, measure: Measure, marks: list[Mark], across: Dimension) -> Picture:
    answer = sheet.findings.answers[0]
    marks.sort(key=lambda mark: across.place(mark.point[across.path]))
    places = [across.place(mark.point[across.path]) for mark in marks]
    others = [measure_for(sheet.first, name)
              for name in measure.others(mark.shares for mark in marks)]
    # With draws, the game is even where the two sides' wins meet, and at no one height.
    target = nan if others and answer.target == "even" else _target(answer, measure, {})
    roles = [role for role in ROLES if any(role == mark.role for mark in marks)]
    chief = {"color": measure.colour, "linewidth": 1.2}
    sheet.key([(role, ROLES[role]) for role in reversed(roles)] + _target_key(answer, [target]) +
              [(measure.label, chief)] * bool(others) +
              [(other.label, outcome_style(other)) for other in others])
    across.spread_if_crowded()
    (axes,) = panel_grid(sheet, [("", across)], measure.unlabelled() if others else measure).axes
    for outcome in [measure, *others] if others else []:
        known = [(place, mark.shares[outcome.name])
                 for place, mark in zip(places, marks) if mark.shares]
        axes.plot(*zip(*known), gid=outcome.name, **outcome_style(outcome))
    for role in roles:
        xs, estimates = zip(*((place, mark.estimate) for place, mark in zip(places, marks)
                              if mark.role == role))
        values, lows, highs = zip(*estimates)
        axes.vlines(xs, lows, highs, color=ROLES[role]["color"], linewidth=1)
        axes.plot(xs, values, gid=role, zorder=3, **ROLES[role])
        if role in ("the answer", "nearest"):
            leftward = across.share_of_the_way(xs[0]) > 0.75
            axes.annotate(measure.text(estimates[0]), (xs[0], values[0]),
                          (-9 if leftward else 9, 4), textcoords="offset points", bbox=BACKING,
                          ha="right" if leftward else "left", weight="bold")
    if not isnan(target):
        axes.axhline(target, gid="target", **DASHED)
    scale_y_axis([axes], measure)
    return _finish(sheet, f"Dots of {measure.axis_label}, for {len(marks)} values of "
                          f"{across.path}.")


def _miss(mark: Mark, target: float, even: bool) -> float:
    """How far it is from the target; for an even game, among the games that are won."""
    miss = abs(mark.estimate.value - target) / (target if even else 1)
    return inf if isnan(miss) else miss


def _draw_ranked(sheet: Sheet, measure: Measure, marks: list[Mark]) -> Picture:
    answer, order = sheet.findings.answers[0], list(reversed(ROLES))
    marks.sort(key=lambda mark: (order.index(mark.role), _miss(
        mark, _target(answer, measure, mark.shares), answer.target == "even")))
    rows = []
    for mark in marks[:MOST_CANDIDATE_ROWS]:
        colour = GREY if ROLES[mark.role]["color"] == FAINT else ROLES[mark.role]["color"]
        rows.append(Row(point_text(mark.point), mark.estimate, colour, measure.text(mark.estimate),
                        mark.role, _target(answer, measure, mark.shares), _fails_text(mark.fails)))
        add_other_outcomes(rows[-1], measure, sheet.first, mark.shares)
    if len(rows) < len(marks):
        sheet.notes.append(f"Shown are the best {len(rows)} of {len(marks):,} candidates.")
    return _draw_rows(sheet, measure, rows)


def _fails_text(fails: Sequence[str]) -> str:
    return f"fails {listed(fails)}" if fails else ""


def _draw_rows(sheet: Sheet, measure: Measure, rows: list[Row]) -> Picture:
    sheet.key(_target_key(sheet.findings.answers[0], (row.even for row in rows)) +
              other_outcomes_key(rows, sheet.first))
    draw_bars(sheet, rows, measure, measure.axis_label)
    return _finish(sheet, f"Bars of {measure.axis_label}. {rows_text(rows)}")


def _doubt(answer: Answer) -> str:
    """Why an answer is less good than it sounds, or nothing."""
    result = answer.result()
    if not answer.best or not result:
        return ""
    even = answer.target == "even"
    if even and not result.is_contest():
        return "few games have a winner"
    if answer.far or (even and not answer.headline and far_text(result)):
        return "far from even" if even else "far from the target"
    return _fails_text(result.fails) or ("many games have no winner" if even and unwon_text(result)
                                         else "")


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
    doubts = Counter(filter(None, map(_doubt, found)))
    _head(sheet, _cases_finding(_goal(sheet, answers[0]), found) +
          "".join(f" ({doubt} in {counted(count, 'case')})" for doubt, count in doubts.items()))
    if found and len(found) < len(answers):
        sheet.notes.append(f"There is no answer for {len(answers) - len(found):,} of the "
                           f"{len(answers):,} cases.")
    rows = [_case_row(answer, measure) for answer in answers]
    unwon = any(row.rest for row in rows) and len(rows) <= MOST_ROWS  # Only bars can show them.
    paths = list(found[0].best or {}) if found else []
    if len(paths) == len(cases) == 1 and measure.name == answers[0].aim()[0] and not unwon:
        tuned = Dimension(sheet, paths[0], (point[paths[0]] for answer in found
                                            for point in [answer.best or {}, *answer.ties]))
        if tuned.numeric and cases[0].numeric:
            _draw_answers(sheet, measure, cases[0], tuned)
            return _finish(sheet, f"The answer against {cases[0].path}. {rows_text(rows)}")
    if len(rows) > MOST_ROWS:
        sheet.notes.append(f"Shown are the first {MOST_ROWS} of {len(rows):,} cases.")
    return _draw_rows(sheet, measure, rows[:MOST_ROWS])


def _case_row(answer: Answer, measure: Measure) -> Row:
    result, case = answer.result(), point_text(answer.case)
    if not answer.best or not result:
        return Row(case, Estimate(), GREY, "no answer")
    row = measured_row(f"{case}: {point_text(answer.best)}", measure,
                       result.estimate(measure.name), _target(answer, measure, {}))
    row.help = _doubt(answer)
    add_other_outcomes(row, measure, result, result.shares())
    return row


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
