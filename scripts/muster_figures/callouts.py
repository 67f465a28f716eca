"""Finds room for labels beside the things that they name. Lengths are in inches, from the top."""
from __future__ import annotations

import math
from typing import Iterator, NamedTuple

STEP, GAP = 0.07, 0.025
DIRECTIONS = 16


class Box(NamedTuple):
    x: float  # of its middle
    y: float
    width: float
    height: float

    def touches(self, other: Box) -> bool:
        return (abs(self.x - other.x) < (self.width + other.width) / 2 + GAP and
                abs(self.y - other.y) < (self.height + other.height) / 2 + GAP)


class Room:
    """It has no bottom, so there is a place for every label."""

    def __init__(self, left: float, right: float, top: float, taken: list[Box]) -> None:
        self._left, self._right, self._top, self._taken = left, right, top, taken

    def _places(self, near: Box, width: float, height: float) -> Iterator[Box]:
        """From the nearest outwards: above and below first, where a label lies closest."""
        angles = sorted((2 * math.pi * turn / DIRECTIONS for turn in range(DIRECTIONS)),
                        key=lambda angle: round(abs(math.cos(angle)), 6))
        away = STEP
        while True:
            for angle in angles:
                x = near.x + math.cos(angle) * (away + (near.width + width) / 2)
                y = near.y + math.sin(angle) * (away + (near.height + height) / 2)
                if y - height / 2 >= self._top:
                    yield Box(max(min(x, self._right - width / 2), self._left + width / 2), y,
                              width, height)
            away += STEP

    def place(self, near: Box, width: float, height: float) -> Box:
        box = next(box for box in self._places(near, width, height)
                   if not any(map(box.touches, reversed(self._taken))))
        self._taken.append(box)
        return box
