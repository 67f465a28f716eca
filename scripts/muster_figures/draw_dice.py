"""Exact dice: the chance of each total, and of at least that total."""
import math
from bisect import bisect_left
from collections import defaultdict

from matplotlib.axes import Axes

from .canvas import Picture, Sheet
from .measure import number_ticks
from .model import DiceOdds, Findings, Roll
from .numbers import chance_text
from .style import BLUE, DASHED, LINE, VERMILION, swatch
from .text import fitted

MOST_COLUMNS, MOST_TICKS, MOST_DOTS = 200, 21, 40
THIN_TAIL = 1e-4
COLOURS = (BLUE, VERMILION)
METHOD = "The chances are worked out exactly: no dice were rolled."


class _DiceSheet(Sheet):
    def _method(self, games: str) -> str:
        return METHOD


def names_of(odds: DiceOdds) -> list[str]:
    names = [fitted(roll.notation, 40) for roll in odds.rolls]
    if len(set(names)) == len(names):
        return names
    return [f"{place} {name}" for place, name in zip(("the first", "the second"), names)]


def _short(number: float) -> str:
    return f"{number:.3g}" if abs(number) < 0.1 else f"{number:.3f}".rstrip("0").rstrip(".")


def spread_text(roll: Roll) -> str:
    return f"mean {_short(roll.mean)}, standard deviation {_short(roll.sd)}"


def verdict_of(odds: DiceOdds) -> list[str]:
    """A headline, and what follows it. Neither has its full stop."""
    names = names_of(odds)
    if not odds.contest:
        roll = odds.rolls[0]
        return [f"{names[0]} comes to {_short(roll.mean)} on average",
                f"The standard deviation is {_short(roll.sd)}"]
    win_a, win_b, draw = (chance_text(chance, sorted(odds.contest) == [0, 0, chance])
                          for chance in odds.contest)
    return [f"The chance that {names[0]} beats {names[1]} is {win_a}",
            f"The chance that it loses is {win_b}, and of a tie {draw}"]


def usual_totals(roll: Roll) -> tuple[int, int]:
    """The ends of what is worth showing: a long table goes without its thin tails."""
    totals = [total for total, _ in roll.chances]
    if len(totals) > MOST_DOTS:
        totals = [total for (total, chance), reached in zip(roll.chances, roll.at_least())
                  if min(reached, 1 - reached + chance) >= THIN_TAIL]
    return totals[0], totals[-1]


def common_step(rolls: list[Roll]) -> int:
    start = rolls[0].chances[0][0]
    return math.gcd(*(total - start for roll in rolls for total, _ in roll.chances)) or 1


def _draw_chances(axes: Axes, rolls: list[Roll], totals: range, step: int) -> None:
    """Each column starts at one of `totals`."""
    size = totals.step
    width = size * (0.86 if len(totals) < MOST_COLUMNS / 2 else 1) / len(rolls)
    for place, (roll, colour) in enumerate(zip(rolls, COLOURS)):
        columns: dict[int, float] = defaultdict(float)
        for total, chance in roll.chances:
            if totals[0] <= total < totals[-1] + size:
                columns[total - (total - totals[0]) % size] += chance
        shift = (size - step) / 2 + (place - (len(rolls) - 1) / 2) * width
        axes.bar([start + shift for start in columns], list(columns.values()), width=width,
                 color=colour, gid="chance")
        dashes = {**DASHED, "color": colour} if rolls[1:] else DASHED
        axes.axvline(roll.mean, gid="mean", **dashes)


def _draw_at_least(axes: Axes, rolls: list[Roll], totals: range, step: int) -> None:
    for roll, colour, marker in zip(rolls, COLOURS, "os"):
        reached = [*roll.at_least(), 0]
        axes.plot(totals, [reached[bisect_left(roll.chances, (total,))] for total in totals],
                  color=colour, linewidth=1.6, marker=marker if len(totals) <= MOST_DOTS else "",
                  markersize=4, clip_on=False, gid="at_least")
    axes.set_ylim(0, 1)


def draw_dice(findings: Findings, odds: DiceOdds, narrow: bool) -> Picture:
    sheet, rolls = _DiceSheet(findings, narrow), odds.rolls
    headline, more = verdict_of(odds)
    sheet.head(headline, f"{more}.", "")
    spreads = [f"{name}: {spread_text(roll)}" for name, roll in zip(names_of(odds), rolls)]
    if odds.contest:
        sheet.key([(words, swatch(colour)) for words, colour in zip(spreads, COLOURS)])
    ends, step = [end for roll in rolls for end in usual_totals(roll)], common_step(rolls)
    size = step * math.ceil(((max(ends) - min(ends)) // step + 1) / MOST_COLUMNS)
    totals = range(min(ends), max(ends) + 1, size)
    each = "each total" if size == step else f"each run of {size:,} totals"
    for heading, draw in (each, _draw_chances), ("at least that total", _draw_at_least):
        sheet.write(sheet.left, sheet.depth + LINE / 2, f"The chance of {heading}", weight="bold")
        sheet.depth += LINE + 0.12
        axes = sheet.axes(sheet.left + 0.5, sheet.room - 0.6, 1.5 if narrow else 1.8)
        draw(axes, rolls, totals, step)
        spare = size * (0.7 if totals[1:] else 2)
        axes.set_xlim(totals[0] - spare, totals[-1] + size - step + spare)
        axes.grid(axis="y")
        digits = max(len(f"{end:,}") for end in ends)
        most = int(sheet.room / (0.08 * digits + 0.14))
        most = min(most, MOST_TICKS) if digits < 3 else most // 2
        number_ticks(axes.xaxis, whole=True, most=most)
        number_ticks(axes.yaxis, percent=True, most=4)
        sheet.depth += (1.5 if narrow else 1.8) + 0.42
    sheet.notes.append("Dashes mark the mean.")
    if any(roll.chances[0][0] < totals[0] or roll.chances[-1][0] > max(ends) for roll in rolls):
        sheet.notes.append("Less than 1 in 10,000 lies beyond either edge.")
    return sheet.finish(f"Columns of the chance of {each}, and a line of the chance of at least "
                        f"that total. {'; '.join(spreads)}.")
