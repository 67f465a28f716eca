"""A varied parameter, as an axis of a picture."""
import math
import re
from typing import Iterable

from matplotlib.axis import Axis

from .canvas import Sheet
from .measure import number_ticks
from .model import Point, Value
from .numbers import value_text
from .style import BODY, LINE, TICKS, literal, width_of, wrapped

WIDEST_NAME = 1.05
CROWDED = 0.1


class Dimension:
    def __init__(self, sheet: Sheet, path: str, values: Iterable[Value]) -> None:
        parameter = sheet.first.rules.parameter(path)
        self.path, self.help, self.levels = path, parameter.help, list(dict.fromkeys(values))
        self.numeric = (parameter.type not in ("faces", "choice", "text", "row") and
                        not any(isinstance(level, (bool, str)) for level in self.levels))
        if self.numeric:
            self.levels.sort()
        self.index = {level: place for place, level in enumerate(self.levels)}
        self.by_ratio = False

    def spread_if_crowded(self) -> None:
        """Values of which many lie at the low end of a wide range get a scale by ratio."""
        places = self.places()
        self.by_ratio = (len(places) > 4 and places[0] >= 0 and
                         places[len(places) // 3] < CROWDED * places[-1] and
                         self._least_positive() < CROWDED / 2 * places[-1])

    def share_of_the_way(self, place: float) -> float:
        least, most = self.places()[0], self.places()[-1]
        if self.by_ratio:
            least, place, most = (math.log(max(each, self._least_positive()))
                                  for each in (least, place, most))
        return (place - least) / (most - least)

    def _least_positive(self) -> float:
        return next(place for place in self.places() if place > 0)

    def _mark_ratios(self, axis: Axis, room: float) -> None:
        places, least = self.places(), self._least_positive()
        if places[0]:
            axis.axes.set_xscale("log")
        else:
            axis.axes.set_xscale("symlog", linthresh=least, linscale=0.3)
        powers = range(math.floor(math.log10(least)), math.ceil(math.log10(places[-1])) + 1)
        each = width_of(f"{places[-1]:,.0f}", TICKS) + 0.1
        steps = (1, 2, 5) if 0.3 * room / math.log10(2 * places[-1] / least) > each else (1,)
        ticks = [step * 10.0 ** power for power in powers for step in steps
                 if least <= step * 10.0 ** power <= places[-1]]
        number_ticks(axis)
        axis.set_ticks([0] * (not places[0]) + ticks[::math.ceil(len(ticks) * each / room) or 1])
        axis.set_ticks([], minor=True)

    def place(self, value: Value) -> float:
        return float(value if self.numeric else self.index[value])

    def places(self) -> list[float]:
        return [self.place(level) for level in self.levels]

    def caption(self, room: float, most: int) -> list[str]:
        """The game's words for it as well, which give way if there is not room for both."""
        if not self.help:
            return wrapped(self.path, room, BODY, most)
        lines = wrapped(f"{self.help} ({self.path})", room, BODY, most)
        if lines[-1].endswith("…"):
            path = wrapped(f"({self.path})", room, BODY, most - 1)
            lines = wrapped(self.help, room, BODY, most - len(path)) + path
        return lines

    def must_turn(self, room: float) -> bool:
        """Whether a choice's names must stand on end to run across this much room."""
        share = room / len(self.levels) - 0.06
        return not self.numeric and any(
            width_of(word, TICKS) > share
            for level in self.levels for word in re.split(r"(?<=[ _])", value_text(level)))

    def _names(self, room: float, across: bool) -> dict[Value, list[str]]:
        """The lines that name each value of a choice, or as many of them as there is room for."""
        if across and not self.must_turn(room):
            return {level: wrapped(value_text(level), room / len(self.levels) - 0.06, TICKS, 6)
                    for level in self.levels}
        levels = self.levels[::math.ceil(len(self.levels) / max(int(room / 0.17), 1))]
        most = max(int(room / len(levels) / LINE), 1)
        return {level: wrapped(value_text(level), WIDEST_NAME, TICKS, most) for level in levels}

    def widest_name(self) -> float:
        return min(max(width_of(value_text(level), TICKS) for level in self.levels), WIDEST_NAME)

    def height_of_ticks(self, room: float) -> float:
        if self.must_turn(room):
            return self.widest_name() + 0.03
        return LINE * (1 if self.numeric else max(map(len, self._names(room, True).values())))

    def mark_ticks(self, axis: Axis, room: float, across: bool = True) -> None:
        if not self.numeric:
            names = self._names(room, across)
            axis.set_ticks([self.place(level) for level in names])
            axis.set_ticklabels(["\n".join(map(literal, lines)) for lines in names.values()],
                                rotation=90 if across and self.must_turn(room) else 0)
            return
        if self.by_ratio:
            self._mark_ratios(axis, room)
            return
        places = self.places()
        each = 0.14 + (max(width_of(f"{place:,.6g}", TICKS) for place in places[-40:])
                       if across else 0.1)
        number_ticks(axis, whole=all(place.is_integer() for place in places),
                     most=max(min(int(room / (each + 0.15)), 10), 2))
        gaps = [after - before for before, after in zip(places, places[1:])]
        if not gaps or min(gaps) / (places[-1] - places[0]) * room * 0.85 >= each:
            axis.set_ticks(places)


def dimensions(sheet: Sheet, points: list[Point]) -> list[Dimension]:
    """The parameters that all the points have, and that really vary."""
    every = (Dimension(sheet, path, (point[path] for point in points))
             for path in (points[0] if points else ()) if all(path in point for point in points))
    return [dimension for dimension in every if len(dimension.levels) > 1]
