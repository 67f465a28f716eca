"""A varied parameter, as an axis of a picture."""
import math
from typing import Iterable

from matplotlib.axis import Axis

from .canvas import Sheet
from .measure import number_ticks
from .model import Point, Value
from .numbers import value_text
from .style import BODY, LINE, TICKS, literal, width_of, wrapped

WIDEST_NAME = 1.05


class Dimension:
    def __init__(self, sheet: Sheet, path: str, values: Iterable[Value]) -> None:
        parameter = sheet.first.rules.parameter(path)
        self.path, self.help, self.levels = path, parameter.help, list(dict.fromkeys(values))
        self.numeric = (parameter.type not in ("faces", "choice", "text", "row") and
                        not any(isinstance(level, (bool, str)) for level in self.levels))
        if self.numeric:
            self.levels.sort()
        self.index = {level: place for place, level in enumerate(self.levels)}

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

    def names(self, room: float, across: bool) -> dict[Value, list[str]]:
        """The lines that name each value of a choice, or as many of them as there is room for."""
        if self.numeric:
            return {}
        least = min(self.widest_name(), 0.45) + 0.06 if across else 0.17
        levels = self.levels[::math.ceil(len(self.levels) / max(int(room / least), 1))]
        share = room / len(levels)
        width, most = (share - 0.06, 4) if across else (WIDEST_NAME, max(int(share / LINE), 1))
        return {level: wrapped(value_text(level), width, TICKS, most) for level in levels}

    def widest_name(self) -> float:
        return min(max(width_of(value_text(level), TICKS) for level in self.levels), WIDEST_NAME)

    def mark_ticks(self, axis: Axis, room: float, across: bool = True) -> None:
        if names := self.names(room, across):
            axis.set_ticks([self.place(level) for level in names])
            axis.set_ticklabels(["\n".join(map(literal, lines)) for lines in names.values()])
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
