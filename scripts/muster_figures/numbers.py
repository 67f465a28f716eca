"""Numbers as muster's text shows them: no more digits than the interval supports."""
from __future__ import annotations

import math

from .model import Estimate, Point, Value

MOST_DECIMALS = 12


def _decimals(margin: float) -> int:
    if not 0 < margin < math.inf:
        return 0
    return min(max(math.ceil(-math.log10(margin)), 0), MOST_DECIMALS)


def _half_width(estimate: Estimate) -> float:
    return (estimate.high - estimate.low) / 2


def _percent(share: float, decimals: int) -> str:
    """More decimals are added only to keep a share from rounding to 0% or 100%."""
    if math.isnan(share):
        return "none"
    if not 0 < share < 1:
        return "0%" if share <= 0 else "100%"
    while decimals < MOST_DECIMALS and not 0 < round(100 * share, decimals) < 100:
        decimals += 1
    return f"{100 * share:.{decimals}f}%"


def _is_extreme(rate: Estimate) -> bool:
    return (rate.value <= 0 or rate.value >= 1) and rate.high > rate.low


def _outer_bound(rate: Estimate) -> str:
    """A bound on a thing never or always seen, rounded away from it so that it stays true."""
    reach = rate.high - rate.low
    decimals = _decimals(100 * reach)
    steps = 10.0 ** (decimals + 2)
    rounded = min(math.ceil(reach * steps), steps - 1) / steps
    return _percent(rounded if rate.value <= 0 else 1 - rounded, decimals)


def rate_text(rate: Estimate) -> str:
    if _is_extreme(rate):
        return ("<" if rate.value <= 0 else ">") + _outer_bound(rate)
    return _percent(rate.value, _decimals(100 * _half_width(rate)))


def rate_interval_text(rate: Estimate) -> str:
    if math.isnan(rate.low):
        return "unknown"
    if _is_extreme(rate):
        return f"0% to {_outer_bound(rate)}" if rate.value <= 0 else f"{_outer_bound(rate)} to 100%"
    decimals = _decimals(100 * _half_width(rate))
    return f"{_percent(rate.low, decimals)} to {_percent(rate.high, decimals)}"


def percent_text(share: float) -> str:
    return f"{100 * share:.10g}%"


def _number(number: float, estimate: Estimate, scale: float, signed: bool) -> str:
    if math.isnan(number):
        return "none"
    text = f"{scale * number:+.{_decimals(scale * _half_width(estimate))}f}"
    return text[1:] if float(text) == 0 or (number > 0 and not signed) else text


def _interval(estimate: Estimate, scale: float, signed: bool) -> str:
    if math.isnan(estimate.low):
        return "unknown"
    return " to ".join(_number(end, estimate, scale, signed) for end in estimate[1:])


def mean_text(mean: Estimate) -> str:
    return _number(mean.value, mean, 1, False)


def mean_interval_text(mean: Estimate) -> str:
    return _interval(mean, 1, False)


def difference_text(difference: Estimate, scale: float = 1) -> str:
    return _number(difference.value, difference, scale, True)


def alike_difference_text(difference: Estimate, every: list[Estimate], scale: float) -> str:
    """With the decimals that the widest interval of them all supports."""
    widest = max(every, key=lambda one: 0 if math.isnan(one.low) else _half_width(one))
    return _number(difference.value, widest, scale, True)


def difference_interval_text(difference: Estimate, scale: float = 1) -> str:
    return _interval(difference, scale, True)


def span_text(low: float, high: float) -> str:
    return f"{low:.0f}" if low == high else f"{low:.0f} to {high:.0f}"


def value_text(value: Value) -> str:
    """A parameter's value, as `--set` takes it."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def point_text(point: Point) -> str:
    return ", ".join(f"{path}={value_text(value)}" for path, value in point.items())
