"""The ground of a table. Each terrain has a pattern as well as a tint, so no hue need be told."""
from __future__ import annotations

from itertools import groupby, product
from typing import Any, Iterator, Sequence

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from .layout import Layout, Terrain
from .style import FAINT, GREEN, GREY, INK, ORANGE, PURPLE, SKY

# Dots would swell an SVG tenfold.
PATTERNS = ("|||", "+++", "///", "\\\\\\", "xxx", "---", "///|||", "///---")
OBJECTIVE: dict[str, Any] = {"color": INK, "linewidth": 1.6}
Look = tuple[str, str]  # a colour and a pattern


def _usual_look(terrain: Terrain) -> Look:
    if terrain.blocks_sight:
        return (FAINT, "///") if terrain.roughness == 3 else (GREEN, "o")
    return (("white", ""), (ORANGE, "\\\\\\"), (GREY, "xxx"), (SKY, "---"))[terrain.roughness]


def looks_of(layout: Layout) -> dict[int, Look]:
    """For each terrain on the map. Of two that would look alike, the rarer takes a spare look."""
    squares = [terrain for row in layout.squares for terrain in row]
    looks: dict[int, Look] = {}
    for index in sorted(set(squares), key=lambda index: (-squares.count(index), index)):
        colour, pattern = _usual_look(layout.terrains[index])
        spares = product([GREY if colour == "white" else colour, PURPLE, ORANGE, GREEN, SKY],
                         PATTERNS)
        looks[index] = next(look for look in [(colour, pattern), *spares]
                            if look not in looks.values())
    return dict(sorted(looks.items()))


def style_of(look: Look) -> dict[str, Any]:
    def tint(share: float) -> list[float]:
        return [1 - share * (1 - part) for part in to_rgb(look[0])]

    return {"facecolor": tint(0.25), "edgecolor": tint(0.7), "hatch": look[1], "linewidth": 0}


def _runs(squares: Sequence[Sequence[int]], terrain: int) -> Iterator[Path]:
    for row, line in enumerate(squares, 1):
        left = 0.5
        for found, run in groupby(line):
            right = left + len(list(run))
            if found == terrain:
                yield Path([(left, row - 0.5), (right, row - 0.5), (right, row + 0.5),
                            (left, row + 0.5), (left, row - 0.5)], closed=True)
            left = right


def objective_squares(layout: Layout) -> set[tuple[int, int]]:
    return {(column, row) for row, line in enumerate(layout.squares, 1)
            for column, terrain in enumerate(line, 1) if layout.terrains[terrain].objective}


def _outline(squares: set[tuple[int, int]]) -> list[list[tuple[float, float]]]:
    return [[(x + (across - down) / 2, y + (down - across) / 2),
             (x + (across + down) / 2, y + (down + across) / 2)]
            for x, y in sorted(squares) for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1))
            if (x + across, y + down) not in squares]


def draw_ground(axes: Axes, layout: Layout, ruled: bool) -> None:
    """A square's middle is at its column and row."""
    for terrain, look in looks_of(layout).items():
        axes.add_artist(PathPatch(Path.make_compound_path(*_runs(layout.squares, terrain)),
                                  gid="terrain", **style_of(look)))
    right, bottom = len(layout.squares[0]) + 0.5, len(layout.squares) + 0.5
    if ruled:
        lines = {"color": GREY, "linewidth": 0.3, "alpha": 0.6, "zorder": 1.5}
        axes.vlines([x + 0.5 for x in range(int(right))], 0.5, bottom, **lines)
        axes.hlines([y + 0.5 for y in range(int(bottom))], 0.5, right, **lines)
    axes.add_collection(LineCollection(_outline(objective_squares(layout)), gid="objective",
                                       capstyle="projecting", zorder=2.6, clip_on=False,
                                       **OBJECTIVE))
    axes.set(xlim=(0.5, right), ylim=(bottom, 0.5))
