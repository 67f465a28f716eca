"""The outcome or metric that a picture shows."""
from __future__ import annotations

import difflib
from dataclasses import dataclass, field, replace
from math import isnan, nan
from typing import Iterable, Mapping, Sequence

from matplotlib.axis import Axis
from matplotlib.ticker import FuncFormatter, MaxNLocator

from .errors import Refusal
from .model import OUTCOMES, Estimate, Findings, Result
from .numbers import figure_text
from .style import BLUE, BODY, GREEN, GREY, PURPLE, VERMILION, wrapped
from .text import fitted, listed

_COLOURS = {"win_a": BLUE, "casualties_a": BLUE, "win_b": VERMILION, "casualties_b": VERMILION,
            "draw": GREY, "unfinished": PURPLE}
FEW_UNWON = 0.01


@dataclass(frozen=True)
class Measure:
    name: str
    label: str
    alone: bool = field(default=False, compare=False)  # It was asked for by name.
    is_count: bool = field(default=False, compare=False)

    @property
    def is_rate(self) -> bool:
        return self.is_count or self.name in OUTCOMES

    @property
    def is_win(self) -> bool:
        return self.name in OUTCOMES[:2]

    @property
    def colour(self) -> str:
        return _COLOURS.get(self.name, GREEN)

    @property
    def axis_label(self) -> str:
        kind = "share of games" if self.is_rate else "mean"
        return f"{self.label}, {kind}" if self.label else kind.capitalize()

    def unlabelled(self) -> Measure:
        """For a scale that several outcomes share."""
        return Measure(self.name, "", is_count=self.is_count)

    def text(self, estimate: Estimate) -> str:
        return figure_text(self.is_rate, estimate)

    def even(self, result: Result) -> float:
        """The rate at which both sides would win as often: a half, unless there are draws."""
        if not self.is_win:
            return nan
        return result.won() / 2 if result.is_contest() else nan

    def others(self, every: Iterable[Mapping[str, float]], least: float = FEW_UNWON) -> list[str]:
        """The outcomes to show as well, since with draws one side's wins do not give the other's.
        `every` has the shares of the outcomes at each point."""
        if self.alone or not self.is_win:
            return []
        unwon = {name for shares in every for name in OUTCOMES[2:] if shares.get(name, 0) >= least}
        return [name for name in OUTCOMES
                if unwon and name != self.name and name in {*OUTCOMES[:2], *unwon}]

    def caption(self, room: float, most: int) -> list[str]:
        return wrapped(self.axis_label, room, BODY, most)

    def mark_ticks(self, axis: Axis, room: float = 3) -> None:
        number_ticks(axis, percent=self.is_rate, most=5 if room > 2.2 else 3)


def number_ticks(axis: Axis, percent: bool = False, whole: bool = False, most: int = 5) -> None:
    steps: list[float] = [1, 2, 5, 10] if whole else [1, 2, 2.5, 5, 10]
    axis.set_major_locator(MaxNLocator(most, steps=steps, integer=whole, min_n_ticks=1))

    def text(value: float, _: int) -> str:
        scale, unit = (100, "%") if percent else _unit_of(axis.get_majorticklocs())
        number = round(value * scale, 10) + 0
        return with_minus(f"{number:,.10g}{unit * bool(number or percent)}")

    axis.set_major_formatter(FuncFormatter(text))


def _unit_of(ticks: Sequence[float]) -> tuple[float, str]:
    """Millions or thousands, where the ticks are large and round."""
    for least, size, unit in (1e6, 1e6, "M"), (1e5, 1e3, "k"):
        if any(abs(tick) >= least for tick in ticks) and all(
                tick % (size / 100) == 0 for tick in ticks):
            return 1 / size, unit
    return 1, ""


def with_minus(number: str) -> str:
    return number.replace("-", "−")


def measure_for(result: Result, name: str) -> Measure:
    return Measure(name, result.label(name),
                   is_count=result.is_rate(name) and name not in OUTCOMES)


def _measures_in(findings: Findings) -> list[str]:
    if findings.audit:
        return ["win_a"]
    if findings.best:
        return list(dict.fromkeys([findings.best.outcome(), *OUTCOMES]))
    if findings.comparison:
        return list(findings.comparison.differences)
    names = {name: None for result in findings.results
             for name in (*result.outcomes, *result.metrics)}
    return sorted(names, key=lambda name: all(one.is_unused(name) for one in findings.results))


def choose_measure(findings: Findings, y: str | None) -> Measure:
    known = _measures_in(findings)
    if findings.answers:
        known = list(dict.fromkeys([findings.answers[0].aim()[0]] + known))
    if not known:
        raise Refusal(f"{findings.name} holds no figures to draw.")
    name = known[0] if y is None else y
    if name not in known:
        name = next((other for other in known if other.lower() == name.lower()), name)
    name = name.removeprefix("metrics.")  # As a table of games may head its column.
    if name not in known and name.endswith("_mean") and name[:-len("_mean")] in known:
        name = name[:-len("_mean")]  # As the summary table heads its column.
    holder = next((result for result in findings.results
                   if not isnan(result.estimate(name).value)), None)
    if name not in known and not (holder and findings.kind in ("batch", "sweep", "tune")):
        raise Refusal(unknown_text(findings, name, known))
    return replace(measure_for(holder or findings.results[0], name), alone=y is not None)


def unknown_text(findings: Findings, name: str, known: list[str]) -> str:
    if findings.audit:
        return f'an audit measures only win_a, so --y cannot be "{fitted(name, 40)}".'
    spellings = {findings.results[0].label(other).lower(): other for other in known}
    spellings.update({other: other for other in known})
    near = difflib.get_close_matches(name.lower(), spellings, 1)
    hint = f' Did you mean "{spellings[near[0]]}"?' if near else ""
    return f'{findings.name} has no "{fitted(name, 40)}" for --y.{hint} It has {listed(known)}.'
