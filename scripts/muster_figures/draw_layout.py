"""A scenario's table before the first turn: the ground, the units and a list of each army."""
from __future__ import annotations

import warnings
from itertools import groupby
from typing import Any, Sequence

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from .callouts import Box, Room
from .canvas import Picture, Sheet
from .draw_ground import OBJECTIVE, draw_ground, looks_of, objective_squares, style_of
from .layout import Counter, Layout, tags_of
from .model import Findings
from .read_json import blank_result
from .style import (BLUE, BODY, FAINT, GREY, INK, LINE, TICKS, VERMILION, cut, literal, width_of,
                    wrapped)
from .text import counted, fitted, listed
from .words import is_rules_file

COLOURS = (BLUE, VERMILION)
# A marker, and its size as a share of a square.
SHAPES = {"foot": ("s", 0.84), "horse": ("D", 0.72), "mounted foot": ("h", 1.0), "gun": ("o", 0.92)}
LARGEST_SQUARE, SMALLEST_RULED, SMALLEST_COUNTER, TALLEST_MAP = 0.5, 0.1, 0.06, 6.4
RULER = 0.32  # the room for the numbers of the rows
MOST_SQUARES_LISTED = 6
MOST_KEPT_CLEAR = 50  # squares of an objective, for labels to avoid
LABELS_TO_A_SQUARE_INCH = 1.2  # of the map


class _LayoutSheet(Sheet):
    def __init__(self, layout: Layout, narrow: bool) -> None:
        super().__init__(Findings(layout.scenario, "layout", [blank_result()], 0), narrow)
        self.layout, self.first.links = layout, layout.links
        self.columns, self.rows = len(layout.squares[0]), len(layout.squares)
        self.square = min((self.room - RULER) / self.columns, TALLEST_MAP / self.rows,
                          LARGEST_SQUARE)
        self.counter = max(self.square, SMALLEST_COUNTER)
        self.has_tags = all(width_of(unit.tag, self.small, True) < 0.84 * self.square
                            for unit in layout.counters)

    def _method(self, games: str) -> str:
        return "North is at the top, and a square is given by its column and its row."

    def _caveats(self) -> list[str]:
        return []

    def swatch(self, left: float, depth: float, **style: Any) -> None:
        for layer in style, {"fill": False, "color": GREY, "linewidth": 0.5, "zorder": 1.5}:
            self.figure.add_artist(Rectangle((left, depth - 0.13), 0.27, 0.17,
                                             transform=self._inches, **layer))


def _counter_style(unit: Counter, size: float) -> dict[str, Any]:
    """A late unit is hollow."""
    marker, share = SHAPES[unit.shape]
    colour = COLOURS[unit.side]
    return {"marker": marker, "markersize": 72 * size * share, "linestyle": "none",
            "markerfacecolor": "white" if unit.arrival else colour,
            "markeredgecolor": colour if unit.arrival else "white",
            "markeredgewidth": min(1.3 if unit.arrival else 0.5, 12 * size)}


def _draw_frame(sheet: _LayoutSheet, axes: Axes) -> None:
    for axis, count in (axes.xaxis, sheet.columns), (axes.yaxis, sheet.rows):
        steps = MaxNLocator(max(int(count * sheet.square / 0.3), 1), steps=[1, 2, 5, 10],
                            integer=True, min_n_ticks=1).tick_values(0, count)
        axis.set_ticks([step for step in steps if 1 <= step <= count] or [1])
    axes.tick_params(length=0, pad=5, labelbottom=False, labeltop=True, labelsize=sheet.small)
    for edge, name in zip(("north", "east", "south", "west"), ("top", "right", "bottom", "left")):
        owners = [side for side in (0, 1) if sheet.layout.homes[side] == edge]
        colour = GREY if not owners else INK if owners[1:] else COLOURS[owners[0]]
        axes.spines[name].set(visible=True, color=colour, linewidth=2.5 if owners else 0.7)
        axes.spines[name].set_position(("outward", 1.2 if owners else 0))


def _draw_counters(sheet: _LayoutSheet, axes: Axes) -> None:
    """One to a square: late units may share an entry, and have labels of their own."""
    shown = {(unit.column, unit.row): unit
             for unit in sorted(reversed(sheet.layout.counters), key=lambda unit: not unit.arrival)}
    for (column, row), unit in shown.items():
        axes.plot(column, row, zorder=3, clip_on=False, gid=unit.tag,
                  **_counter_style(unit, sheet.counter))
        if sheet.has_tags:
            axes.text(column, row, literal(unit.tag), size=sheet.small, weight="bold", zorder=4,
                      color=INK if unit.arrival else "white", ha="center", va="center_baseline")


def _strength(unit: Counter) -> str:
    return (counted(unit.figures, "figure") if unit.figures == unit.full_strength else
            f"{unit.figures} of {unit.full_strength} figures")


def _when(unit: Counter) -> str:
    return unit.arrival.removeprefix("on ").removeprefix("a ")


def _full_label(sheet: _LayoutSheet, group: Sequence[Counter]) -> list[str]:
    first, name = group[0], cut(group[0].name, 1.3, sheet.small)
    return [tags_of(group) + f" {name}" * (name == first.name or not sheet.narrow),
            _strength(first) * (first.figures < first.full_strength), _when(first)]


def _labels(sheet: _LayoutSheet) -> list[tuple[Counter, list[str]]]:
    """Each with the unit that it points to. Where they would hide the map, they say less."""
    groups = sorted(sheet.layout.groups(), key=lambda group: not group[0].arrival)
    most = LABELS_TO_A_SQUARE_INCH * max(sheet.columns * sheet.rows * sheet.square ** 2, 5)
    if len(groups) <= most:
        return [(group[0], _full_label(sheet, group)) for group in groups]
    entries: dict[tuple[int, int, int], list[list[Counter]]] = {}
    for group in groups:
        if group[0].arrival:
            entries.setdefault((group[0].side, group[0].column, group[0].row), []).append(group)
    late = [(first[0], [counted(sum(map(len, [first, *others])), "late unit")] if others else
             [tags_of(first), _when(first[0])]) for first, *others in entries.values()]
    return late + [(group[0], [tags_of(group)]) for group in groups
                   if not (group[0].arrival or sheet.has_tags)]


def _draw_labels(sheet: _LayoutSheet, axes: Axes) -> float:
    """Gives the depth that they reach."""
    def box_at(column: int, row: int) -> Box:
        return Box(column * square, row * square, sheet.counter, sheet.counter)

    layout, square, line = sheet.layout, sheet.square, 1.25 * sheet.small / 72
    taken = {(unit.column, unit.row) for unit in layout.counters}
    if len(objective := objective_squares(layout)) <= MOST_KEPT_CLEAR:
        taken |= objective
    room = Room(square / 2 + 0.04, square / 2 + sheet.room - RULER - 0.04, square / 2 + 0.04,
                [box_at(*at) for at in sorted(taken)])
    bottom = 0.0
    for first, words in _labels(sheet):
        lines = list(filter(None, words))
        box = room.place(box_at(first.column, first.row),
                         max(width_of(text, sheet.small) for text in lines) + 0.07,
                         line * len(lines) + 0.05)
        x, y, colour = box.x / square, box.y / square, COLOURS[first.side]
        axes.plot([first.column, x], [first.row, y], color=colour, linewidth=0.7, zorder=2.8,
                  clip_on=False)
        axes.text(x, y, "\n".join(map(literal, lines)), size=sheet.small, ha="center", va="center",
                  zorder=5, gid="label", bbox={
                      "boxstyle": "square,pad=0.25", "facecolor": "white", "edgecolor": colour,
                      "linewidth": 0.7, "linestyle": "--" if first.arrival else "-"})
        bottom = max(bottom, box.y + box.height / 2 - square / 2)
    return bottom


def _draw_map(sheet: _LayoutSheet) -> None:
    sheet.depth += 0.14
    height = sheet.rows * sheet.square
    axes = sheet.axes(sheet.left + RULER, sheet.columns * sheet.square, height)
    draw_ground(axes, sheet.layout, sheet.square >= SMALLEST_RULED)
    _draw_frame(sheet, axes)
    _draw_counters(sheet, axes)
    sheet.depth += max(height, _draw_labels(sheet, axes)) + 0.12


def _draw_key(sheet: _LayoutSheet) -> None:
    layout = sheet.layout
    entries = [(f"{layout.terrains[index].name}: {layout.terrains[index].effects}", style_of(look))
               for index, look in looks_of(layout).items()]
    if objective_squares(layout):
        entries.append(("the objective", {"fill": False, "zorder": 2, **OBJECTIVE}))
    across = 1 if sheet.narrow else 2
    width = sheet.room / across
    for start in range(0, len(entries), across):
        sheet.depth += 0.21
        most = 1
        for place, (words, style) in enumerate(entries[start:start + across]):
            left, lines = sheet.left + place * width, wrapped(words, width - 0.45, TICKS, 4)
            sheet.swatch(left, sheet.depth, **style)
            for number, line in enumerate(lines):
                sheet.write(left + 0.35, sheet.depth + number * LINE, line, size=TICKS)
            most = max(most, len(lines))
        sheet.depth += (most - 1) * LINE
    sheet.depth += 0.08


def _words_for(group: Sequence[Counter]) -> str:
    first = group[0]
    squares = [f"{unit.column},{unit.row}" for unit in group]
    if first.arrival:
        place = f"Arrive{'s' * (len(group) == 1)} at {squares[0]} {first.arrival}"
    else:
        place = (f"Round {squares[0]}" if squares[MOST_SQUARES_LISTED:] else
                 f"At {listed(squares)}".replace(", ", "; "))
    states = "".join(f" {tags_of(list(units))}: {state}."
                     for state, units in groupby(group, lambda unit: unit.state) if state)
    return f"{_strength(first)}{' each' * (len(group) > 1)}, {first.type}. {place}.{states}"


def _size_of(units: Sequence[Counter]) -> str:
    late = sum(bool(unit.arrival) for unit in units)
    return (f"{counted(len(units), 'unit')}{f' ({late} late)' * bool(late)}, "
            f"{counted(sum(unit.figures for unit in units), 'figure')}")


def _list_army(sheet: _LayoutSheet, side: int, left: float, width: float) -> None:
    def say(text: str, indent: float, size: float, bold: bool = False, colour: str = INK) -> None:
        for line in wrapped(text, width - indent, size, 40, bold):
            sheet.depth += LINE
            sheet.write(left + indent, sheet.depth, line, size=size, color=colour,
                        weight="bold" if bold else "normal")

    layout = sheet.layout
    home = "no home edge" if layout.homes[side] == "none" else f"home edge {layout.homes[side]}"
    sheet.depth += 0.14
    sheet.mark([left, left + width], sheet.depth, color=COLOURS[side], linewidth=2.5)
    sheet.depth += 0.06
    say(layout.sides[side], 0, BODY + 0.5, bold=True)
    say(f"{_size_of([unit for unit in layout.counters if unit.side == side])}, {home}", 0, TICKS,
        colour=FAINT)
    for group in layout.groups():
        if group[0].side == side:
            sheet.depth += 0.06
            sheet.mark([left + 0.08], sheet.depth + 0.1, **_counter_style(group[0], 0.15))
            say(f"{tags_of(group)} {group[0].name}", 0.24, TICKS, bold=True)
            say(_words_for(group), 0.24, max(sheet.small, 8))


def _list_armies(sheet: _LayoutSheet) -> None:
    """Side by side, if there is room."""
    width = sheet.room if sheet.narrow else sheet.room / 2 - 0.12
    top = sheet.depth
    _list_army(sheet, 0, sheet.left, width)
    first_ends = sheet.depth
    sheet.depth = first_ends if sheet.narrow else top
    _list_army(sheet, 1, sheet.right - width, width)
    sheet.depth = max(sheet.depth, first_ends) + 0.16


def draw_layout(layout: Layout, narrow: bool = False) -> Picture:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Measuring a letter that the font lacks gives one.
        sheet = _LayoutSheet(layout, narrow)
        sheet.head(fitted(layout.title or layout.scenario, 100),
                   f"The table before the first turn, {sheet.columns} squares by {sheet.rows}" +
                   f", with {layout.point}" * bool(layout.point), layout.changes)
        _draw_map(sheet)
        _draw_key(sheet)
        _list_armies(sheet)
        if any(unit.arrival for unit in layout.counters):
            sheet.notes.append("A hollow counter or a dashed label marks where late units come on.")
        if is_rules_file(layout.ruleset):
            sheet.notes.append(f"The values are those for {layout.ruleset}, but the units are set "
                               "out as the built-in game does it.")
        sheet.notes.append(layout.note)
        return sheet.finish("A map of the table before the first turn. " + " ".join(
            f"{name}: {_size_of([unit for unit in layout.counters if unit.side == side])}."
            for side, name in enumerate(layout.sides)))
