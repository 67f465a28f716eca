"""The answer of a tune for each `--for` value."""
from collections import Counter
from math import isnan, nan
from typing import Any

from matplotlib.axes import Axes

from .balance import far_text, unwon_text
from .canvas import Picture, Sheet
from .dimension import Dimension, dimensions
from .measure import Measure, number_ticks
from .model import Answer, Estimate
from .numbers import point_text, value_text
from .panels import panel_grid
from .rows import MOST_ROWS, Row, add_other_outcomes, measured_row, rows_text
from .style import GREY, RULE, width_of
from .text import counted
from .tune_parts import (BACKING, ROLES, draw_rows, fails_text, finish, found_text, goal_text,
                         target_of, write_head)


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
    unwon = even and unwon_text(result)
    return fails_text(result.fails) or ("many games have no winner" if unwon else "")


def _cases_finding(goal: str, found: list[Answer]) -> str:
    if not found:
        return f"No value tried gives {goal}"
    first = found[0]
    other = next((answer for answer in reversed(found) if answer.best != first.best), None)
    if len(found) > 1 and not other:
        return f"{found_text(first, goal)}: {point_text(first.best or {})} in {len(found):,} cases"
    return f"{found_text(first, goal)}: " + "; ".join(
        f"{point_text(answer.best or {})} for {point_text(answer.case)}"
        for answer in (first, other) if answer)


def draw_cases(sheet: Sheet, measure: Measure) -> Picture:
    answers = sheet.findings.answers
    found = [answer for answer in answers if answer.best]
    cases = dimensions(sheet, [answer.case for answer in answers])
    doubts = Counter(filter(None, map(_doubt, found)))
    caution = "".join(f" ({doubt} in {counted(count, 'case')})" for doubt, count in doubts.items())
    write_head(sheet, _cases_finding(goal_text(sheet.first, answers[0]), found) + caution)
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
            return finish(sheet, f"The answer against {cases[0].path}. {rows_text(rows)}")
    if len(rows) > MOST_ROWS:
        sheet.notes.append(f"Shown are the first {MOST_ROWS} of {len(rows):,} cases.")
    return draw_rows(sheet, measure, rows[:MOST_ROWS])


def _case_row(answer: Answer, measure: Measure) -> Row:
    result, case = answer.result(), point_text(answer.case)
    if not answer.best or not result:
        return Row(case, Estimate(), GREY, "no answer")
    row = measured_row(f"{case}: {point_text(answer.best)}", measure,
                       result.estimate(measure.name), target_of(answer, measure, {}))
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
    roles = ["the answer"] + [answers[0].tie_word()] * bool(ties) + ["no answer"] * bool(missing)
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
