"""Numbers as muster's text shows them: no more digits than the interval supports."""
from __future__ import annotations

import math
from typing import NamedTuple

from .engine import ask
from .model import Estimate, Point, Value
from .text import counted


def wilson(count: int, games: int, confidence: float | None = None) -> Estimate:
    rate = ask("wilson", count, games, confidence)
    return Estimate(rate["rate"], rate["low"], rate["high"]) if rate else Estimate(count / games)


def bare_rate(rate: float, games: int) -> Estimate:
    """For a rate that a CSV gives without an interval, to know how far to round it."""
    return wilson(round(rate * games), games) if games and 0 <= rate <= 1 else Estimate(rate)


def rate_text(rate: Estimate) -> str:
    return str(ask("rate", *rate))


def rough_rate_text(rate: Estimate) -> str:
    """In whole points."""
    return str(ask("rough_rate", *rate))


def percent_text(share: float) -> str:
    return str(ask("percent", share))


def chance_text(chance: float, certain: bool) -> str:
    """Of one that was worked out, and so has no interval."""
    return str(ask("exact_chance", chance, int(certain)))


def mean_text(mean: Estimate) -> str:
    return str(ask("mean", *mean))


def figure_text(is_rate: bool, estimate: Estimate) -> str:
    return rate_text(estimate) if is_rate else mean_text(estimate)


def interval_text(estimate: Estimate, is_rate: bool = True) -> str:
    return str(ask("rate_interval" if is_rate else "mean_interval", *estimate))


def how_often(rate: Estimate, games: int) -> str:
    if 0 < rate.value < 1:
        return f"{rate_text(rate)} of games"
    if rate.value <= 0:
        return f"none of {counted(games, 'game')}"
    return f"all {games:,} games" if games > 1 else "the one game"


def difference_text(difference: Estimate, scale: float = 1) -> str:
    return str(ask("difference", *difference, scale))


def alike_difference_text(difference: Estimate, every: list[Estimate], scale: float) -> str:
    """With the decimals that the widest interval of them all supports."""
    widest = max(every, key=lambda one: 0 if math.isnan(one.low) else one.high - one.low)
    return difference_text(widest._replace(value=difference.value), scale)


def difference_interval_text(difference: Estimate, scale: float = 1) -> str:
    return str(ask("difference_interval", *difference, scale))


class SideBySide(NamedTuple):
    first: str  # "91.6%"
    second: str  # "83.8%"
    difference: str  # "-7.8"
    interval: str  # "-8.1 to -7.5"
    size: str  # "7.8", to follow "a gain of" or "a loss of"
    size_interval: str  # "7.5 to 8.1"


def side_by_side(first: Estimate, second: Estimate, difference: Estimate,
                 rates: bool) -> SideBySide:
    """Rounded alike, so that the difference shown is that of the figures shown.

    A figure needs its own interval only if it is a rate of 0 or 1, which is shown as a bound.
    """
    return SideBySide(*ask("side_by_side", *first, *second, *difference, int(rates)))


def span_text(low: float, high: float) -> str:
    return f"{low:.0f}" if low == high else f"{low:.0f} to {high:.0f}"


def value_text(value: Value) -> str:
    """A parameter's value, as `--set` takes it."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def point_text(point: Point) -> str:
    return ", ".join(f"{path}={value_text(value)}" for path, value in point.items())
