"""The candidates that tune tried, and its answer."""
from math import inf, isnan, nan
from typing import NamedTuple

from .balance import far_text, unwon_text
from .canvas import Picture, Sheet
from .dimension import Dimension, dimensions
from .draw_curves import outcome_style
from .measure import Measure, measure_for
from .model import MOST_UNFINISHED, Answer, Candidate, Estimate, Point
from .numbers import point_text
from .panels import panel_grid, scale_y_axis
from .rows import Row, add_other_outcomes
from .style import DASHED, FAINT, GREY
from .tune_parts import (BACKING, ROLES, draw_rows, fails_text, finish, found_text, goal_text,
                         target_key, target_of, write_head)

MOST_CANDIDATE_ROWS = 16
ROLE_WORDS = {"best": "the answer", "nearest": "nearest"}


class Mark(NamedTuple):
    point: Point
    estimate: Estimate
    role: str
    shares: dict[str, float]  # of each outcome, if they are known
    fails: tuple[str, ...] = ()


def _role_in_race(answer: Answer, seen: Candidate) -> str:
    if seen.fits:
        return answer.tie_word() if seen.point in answer.ties else "raced"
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
        word = answer.tie_word() if role == "tie" else ROLE_WORDS.get(role, "measured afresh")
        if result.fails and role != "best":
            word = "fails a condition"
        elif word == "measured afresh" and earlier and earlier.role != "raced":
            word = earlier.role
        marks[point_text(point)] = Mark(point, result.estimate(measure.name), word, result.shares(),
                                        result.fails)
    return [mark for mark in marks.values() if not isnan(mark.estimate.value)]


def _plain_finding(sheet: Sheet, answer: Answer) -> str:
    """For a file that lacks tune's own words."""
    goal, result = goal_text(sheet.first, answer), answer.result()
    if answer.best and result and answer.target == "even":
        if not result.is_contest():
            return f"No even game was found: at {point_text(answer.best)}, few games have a winner"
        return f"Nearest to {goal}{far_text(result)}: {point_text(answer.best)}{unwon_text(result)}"
    if answer.best:
        return f"{found_text(answer, goal)}: {point_text(answer.best)}"
    if answer.status == "incomplete":
        return f"The search for {goal} did not finish"
    look = answer.look
    hint = f": try {look.get('direction')} values of {look.get('path')}" if look else ""
    return f"No value tried gives {goal}{hint}"


def draw_tune(sheet: Sheet, measure: Measure) -> Picture:
    answer = sheet.findings.answers[0]
    title = answer.headline.removesuffix(".") or _plain_finding(sheet, answer)
    write_head(sheet, title + (f", for {point_text(answer.case)}" if answer.case else ""),
               " ".join(answer.remarks))
    marks = _marks(answer, measure)
    if not marks:
        return finish(sheet, "There is no candidate to show.")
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
    target = nan if others and answer.target == "even" else target_of(answer, measure, {})
    roles = [role for role in ROLES if any(role == mark.role for mark in marks)]
    chief = {"color": measure.colour, "linewidth": 1.2}
    sheet.key([(role, ROLES[role]) for role in reversed(roles)] + target_key(answer, [target]) +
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
    return finish(sheet, f"Dots of {measure.axis_label}, for {len(marks)} values of "
                         f"{across.path}.")


def _miss(mark: Mark, answer: Answer, measure: Measure) -> float:
    """How far it is from the target; for an even game, among the games that are won."""
    if answer.extreme():
        return mark.estimate.value * (-1 if answer.extreme() == "highest" else 1)
    target = target_of(answer, measure, mark.shares)
    miss = abs(mark.estimate.value - target) / (target if answer.target == "even" else 1)
    return inf if isnan(miss) else miss


def _draw_ranked(sheet: Sheet, measure: Measure, marks: list[Mark]) -> Picture:
    answer, order = sheet.findings.answers[0], list(reversed(ROLES))
    marks.sort(key=lambda mark: (order.index(mark.role), _miss(mark, answer, measure)))
    rows = []
    for mark in marks[:MOST_CANDIDATE_ROWS]:
        colour = GREY if ROLES[mark.role]["color"] == FAINT else ROLES[mark.role]["color"]
        rows.append(Row(point_text(mark.point), mark.estimate, colour, measure.text(mark.estimate),
                        mark.role, target_of(answer, measure, mark.shares), fails_text(mark.fails)))
        add_other_outcomes(rows[-1], measure, sheet.first, mark.shares)
    if len(rows) < len(marks):
        sheet.notes.append(f"Shown are the best {len(rows)} of {len(marks):,} candidates.")
    return draw_rows(sheet, measure, rows)
