"""Sentences that say what a set of results shows."""
from __future__ import annotations

from collections import defaultdict
from typing import Callable, Sequence

from .dimension import Dimension
from .measure import Measure
from .model import Result
from .numbers import rate_text, value_text
from .text import fitted


NEAR, FAR = 0.05, 0.1  # from a half of the games that are won
MANY_UNWON = 0.25


def _surely_ahead(result: Result) -> int | None:
    a, b = result.estimate("win_a"), result.estimate("win_b")
    if not result.is_contest():
        return None
    return 0 if a.low > b.high else 1 if b.low > a.high else None


def is_near_even(result: Result) -> bool:
    return round(abs(result.tilt()), 9) <= NEAR


def may_be_even(result: Result) -> bool:
    """It is near to even, or has too few games to tell."""
    return is_near_even(result) or (result.is_contest() and _surely_ahead(result) is None)


def unwon_text(result: Result) -> str:
    """What to add to a claim that a game is even, if many of its games have no winner."""
    return "".join(f"; but {rate_text(result.estimate(name))} of its games are {word}"
                   for name, word in (("draw", "drawn"), ("unfinished", "unfinished"))
                   if result.estimate(name).value >= MANY_UNWON)


def _side(result: Result, side: int) -> str:
    return fitted(result.the_side(side), 44)


def _crossing(results: Sequence[Result], across: Dimension) -> tuple[int, str] | None:
    """Who leads at first, and where that ends, if a curve surely crosses the even line once."""
    ordered = sorted(results, key=lambda result: across.place(result.point[across.path]))
    sure = [(side, result) for result in ordered if (side := _surely_ahead(result)) is not None]
    turns = [(one, other) for one, other in zip(sure, sure[1:]) if one[0] != other[0]]
    if len(turns) != 1:
        return None
    return sure[0][0], " and ".join(value_text(end.point[across.path]) for _, end in turns[0])


def crossing_text(results: Sequence[Result], varied: Sequence[Dimension]) -> str:
    """For up to three curves, or for the first and the last of more. Empty if none tips."""
    if len(varied) not in (1, 2) or not varied[0].numeric:
        return ""
    across, first = varied[0], results[0]
    if len(varied) == 1:
        tip = _crossing(results, across)
        return "" if not tip else (
            f"The balance tips from {_side(first, tip[0])} to "
            f"{_side(first, 1 - tip[0])} between {across.path}={tip[1]}")
    path, curves = varied[1].path, defaultdict(list)
    for result in results:
        curves[result.point[path]].append(result)
    tips = [(tip[1], value_text(level)) for level in varied[1].levels
            if (tip := _crossing(curves[level], across))]
    if len(tips) < 2:
        return ""
    (span, level), *rest = tips if len(tips) <= 3 else [tips[0], tips[-1]]
    return (f"The balance tips between {across.path}={span} for {path}={level}" +
            "".join(f"; {span} for {level}" for span, level in rest))


def overall_text(results: Sequence[Result], measure: Measure, thing: str,
                 name: Callable[[Result], str]) -> str:
    ranked = sorted(results, key=lambda result: result.estimate(measure.name).value)
    ends = ranked[0], ranked[-1]
    least, most = (measure.text(result.estimate(measure.name)) for result in ends)
    if not measure.is_win:
        if least == most:
            return f"{measure.label}: {least} in every {thing}"
        return (f"{measure.label}: from {least} ({fitted(name(ends[0]), 45)}) "
                f"to {most} ({fitted(name(ends[1]), 45)})")
    return _balance_text(results, thing, name)


def _balance_text(results: Sequence[Result], thing: str, name: Callable[[Result], str]) -> str:
    contests = [result for result in results if result.is_contest()]
    if not contests:
        return f"In every {thing} played, most games have no winner"
    near = list(filter(may_be_even, contests))
    if len(near) > 1:  # Luck would choose among them.
        verb = "are" if all(map(is_near_even, near)) else "may be"
        unwon = sum(bool(unwon_text(result)) for result in near)
        return (f"{len(near):,} of the {len(results):,} {thing}s played {verb} near to even" +
                f"; but in {unwon:,} of those, many games have no winner" * bool(unwon))
    ahead = {_surely_ahead(result) for result in contests}
    for side in () if near else (0, 1):
        if ahead == {side} and len({result.sides[side] for result in contests}) == 1:
            rest = " or seldom has a winner" if len(contests) < len(results) else ""
            return f"Every {thing} played favours {_side(contests[0], side)}{rest}"
    best = min(contests, key=lambda result: abs(result.tilt()))
    return f"Nearest to an even game{far_text(best)}: {name(best)}{unwon_text(best)}"


def far_text(result: Result) -> str:
    return ", but far from it" if abs(result.tilt()) > FAR and not may_be_even(result) else ""
