"""What the picture of one tune shares with that of several cases."""
from math import isnan, nan
from typing import Any, Iterable, Sequence

from .canvas import Picture, Sheet, games_text, scenario_name
from .measure import Measure
from .model import Answer, Findings, Result
from .numbers import percent_text, value_text
from .rows import Row, draw_bars, other_outcomes_key, rows_text
from .style import BLUE, DASHED, FAINT, GREEN, GREY, RULE, KeyEntry
from .text import capital, counted, listed

BACKING = {"facecolor": "white", "linewidth": 0, "pad": 0.5, "alpha": 0.85}


def _dots(marker: str, colour: str, size: float, **more: Any) -> dict[str, Any]:
    return {"marker": marker, "color": colour, "markersize": size, "linestyle": "none", **more}


ROLES = {
    "raced": _dots("o", GREY, 4), "seldom won": _dots("+", FAINT, 5.5),
    "fails a condition": _dots("x", FAINT, 4.5), "measured afresh": _dots("o", BLUE, 5.5),
    "as near": _dots("D", GREEN, 5.5, markerfacecolor="white"),
    "as good": _dots("D", GREEN, 5.5, markerfacecolor="white"),
    "nearest": _dots("D", GREEN, 7, markerfacecolor="white"),
    "the answer": _dots("D", GREEN, 7), "no answer": _dots("s", RULE, 8),
}


def goal_text(words: Result, answer: Answer) -> str:
    (name, target), play = answer.aim(), " when both sides play their best" * answer.best_play
    if target is None:
        return f"an even game{play}"
    if answer.extreme():
        figure = f"the {answer.extreme()} {'chance' if words.is_rate(name) else 'mean'}"
    else:
        figure = percent_text(target) if words.is_rate(name) else f"a mean of {value_text(target)}"
    return f"{figure} for “{words.label(name)}”{play}"


def found_text(answer: Answer, goal: str) -> str:
    """What goes before the values that were found."""
    return capital(goal) if answer.extreme() else f"Nearest to {goal}"


def write_head(sheet: Sheet, title: str, remarks: str = "") -> None:
    answer = sheet.findings.answers[0]
    unsaid = [condition for condition in answer.where if condition not in title]
    parts = [scenario_name(sheet.first), f"only where {listed(unsaid)}" if unsaid else ""]
    sheet.head(title, " · ".join(filter(None, parts)), _changes(sheet.findings), remarks)


def _changes(findings: Findings) -> str:
    """Only the question records them, if nothing was measured."""
    options = findings.question.options if findings.question else []
    return findings.results[0].changes or "; ".join(
        value for name, value in options if value and name == "set")


def finish(sheet: Sheet, alt: str) -> Picture:
    chose = sum(answer.games for answer in sheet.findings.answers)
    parts = [f"{counted(chose, 'game')} to choose"] if chose else []
    if any(result.games for result in sheet.findings.results):
        parts.append(f"{games_text(sheet.findings.results)} to measure")
    return sheet.finish(alt, " and ".join(parts) or "Nothing was measured")


def target_of(answer: Answer, measure: Measure, shares: dict[str, float]) -> float:
    """An even game's depends on how many games are won."""
    name, target = answer.aim()
    if target is not None:
        return target if name == measure.name else nan
    result = answer.result()
    shares = shares or (result.shares() if result else {"win_a": 1, "win_b": 0})
    return ((shares["win_a"] + shares["win_b"]) / 2 or nan) if measure.is_win else nan


def target_key(answer: Answer, targets: Iterable[float]) -> list[KeyEntry]:
    word = "even" if answer.target == "even" else "target"
    return [] if all(map(isnan, targets)) else [(word, DASHED)]


def fails_text(fails: Sequence[str]) -> str:
    return f"fails {listed(fails)}" if fails else ""


def draw_rows(sheet: Sheet, measure: Measure, rows: list[Row]) -> Picture:
    sheet.key(target_key(sheet.findings.answers[0], (row.even for row in rows)) +
              other_outcomes_key(rows, sheet.first))
    draw_bars(sheet, rows, measure, measure.axis_label)
    return finish(sheet, f"Bars of {measure.axis_label}. {rows_text(rows)}")
