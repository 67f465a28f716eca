"""A varied parameter, as an axis of a picture."""
from typing import Iterable

from matplotlib.axes import Axes
from matplotlib.axis import Axis

from .canvas import Sheet
from .measure import number_ticks
from .model import Point, Value
from .numbers import value_text
from .style import BODY, cut, literal, width_of, wrapped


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

    def label(self, room: float) -> str:
        """The game's words for it as well, in up to two lines."""
        if not self.help:
            return literal(cut(self.path, room))
        lines = wrapped(f"{self.help} ({self.path})", room, BODY, 2)
        if not lines[-1].endswith(f"({self.path})"):
            lines = [cut(self.help, room), cut(f"({self.path})", room)]
        return "\n".join(map(literal, lines))

    def mark_ticks(self, axis: Axis, room: float, across: bool = True) -> None:
        if not self.numeric:
            levels = self.levels[::1 + len(self.levels) // int(room / 0.17)]
            share = max(room / len(levels) - 0.05, 0.3) if across else 0.95
            axis.set_ticks([self.place(level) for level in levels])
            axis.set_ticklabels([literal(cut(value_text(level), share, 8.5)) for level in levels])
            return
        places = self.places()
        each = 0.14 + (max(width_of(f"{place:,.6g}", 8.5) for place in places[-40:])
                       if across else 0.1)
        number_ticks(axis, whole=all(place.is_integer() for place in places),
                     most=max(min(int(room / (each + 0.15)), 10), 2))
        gaps = [after - before for before, after in zip(places, places[1:])]
        if not gaps or min(gaps) / (places[-1] - places[0]) * room * 0.85 >= each:
            axis.set_ticks(places)

    def lay_across(self, axes: Axes, room: float) -> None:
        self.mark_ticks(axes.xaxis, room)
        axes.set_xlabel(self.label(room))


def dimensions(sheet: Sheet, points: list[Point]) -> list[Dimension]:
    """The parameters that all the points have, and that really vary."""
    every = (Dimension(sheet, path, (point[path] for point in points))
             for path in (points[0] if points else ()) if all(path in point for point in points))
    return [dimension for dimension in every if len(dimension.levels) > 1]
