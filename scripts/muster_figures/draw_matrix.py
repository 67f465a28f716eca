"""Each plan of one side against each of the other's."""
from math import ceil, isnan
from typing import NamedTuple

from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle

from .best_parts import UNCHANGED, advice_text, share_text
from .canvas import Sheet
from .draw_heat import FIGURE_SIZE, PALE, ink_on
from .model import Best, Matrix
from .numbers import point_text
from .style import BLUE, FAINT, INK, LINE, VERMILION, width_of, wrapped
from .text import counted

SIDE_COLOURS = BLUE, VERMILION
SHADES = LinearSegmentedColormap.from_list("scores", [VERMILION, PALE, BLUE])
MOST_PLANS = 12  # of a side; beyond it, only those in use are shown
NARROWEST_CELL, WIDEST_CELL, CELL_HEIGHT = 0.36, 1.5, 0.26
SHARE_WIDTH = 0.5
MOST_NAME_LINES = 3


class Entry(NamedTuple):
    place: int  # in the matrix
    code: str  # such as A2, as `best --details` has it
    name: str
    advice: str
    share: str  # empty if the plan is not in use


def _entries(best: Best, matrix: Matrix, side: int) -> list[Entry]:
    entries = []
    for place, params in enumerate(matrix.plans[side]):
        plan = next((plan for plan in best.plans[side] if plan.params == params), None)
        name = point_text(params) or UNCHANGED
        entries.append(Entry(place, f"{'AB'[side]}{place + 1}", name,
                             advice_text(plan) if plan else name, share_text(plan) if plan else ""))
    unused = [entry for entry in entries if not entry.share]
    dropped = unused[max(MOST_PLANS - len(entries) + len(unused), 0):]
    return [entry for entry in entries if entry not in dropped]


def _names(entries: list[Entry], width: float) -> list[list[str]]:
    """The lines of each, or nothing unless they all fit without a word being broken."""
    names = [wrapped(entry.name, width, FIGURE_SIZE, MOST_NAME_LINES, True) for entry in entries]
    fit = all(" ".join(lines).replace("= ", "=") == entry.name
              for lines, entry in zip(names, entries))
    return names if fit else []


def _write_lines(sheet: Sheet, left: float, depth: float, lines: list[str], entry: Entry,
                 align: str) -> None:
    for number, line in enumerate(lines):
        sheet.write(left, depth + number * LINE, line, size=FIGURE_SIZE, ha=align,
                    color=INK if entry.share else FAINT, weight="bold" if entry.share else "normal")


def _draw_strip(sheet: Sheet, matrix: Matrix, rows: list[tuple[Entry, list[str]]],
                columns: list[tuple[Entry, list[str]]], left: float, cell: float) -> None:
    """Each row and column comes with the lines of its heading."""
    sheet.depth += LINE * (1 + max(len(lines) for _, lines in columns))
    for column, (entry, lines) in enumerate(columns):
        _write_lines(sheet, left + (column + 0.5) * cell, sheet.depth - LINE * len(lines),
                     lines + [entry.share], entry, "center")
    sheet.depth += 0.07
    height = max(CELL_HEIGHT, 0.06 + LINE * max(len(lines) for _, lines in rows))
    axes = sheet.axes(left, cell * len(columns), height * len(rows))
    axes.set(xlim=(0, len(columns)), ylim=(len(rows), 0), xticks=[], yticks=[], frame_on=False)
    reach = max([0.1] + [abs(score - 0.5) for row in matrix.scores for score in row])
    for row, (entry, lines) in enumerate(rows):
        middle = sheet.depth + (row + 0.5) * height + 0.04
        _write_lines(sheet, sheet.left, middle - LINE * (len(lines) - 1) / 2, lines, entry, "left")
        _write_lines(sheet, left - 0.06, middle, [entry.share], entry, "right")
        for column, (other, _) in enumerate(columns):
            score, used = matrix.scores[entry.place][other.place], bool(entry.share and other.share)
            if isnan(score):
                continue
            shade = SHADES(0.5 + 0.4 * (score - 0.5) / reach)
            axes.add_patch(Rectangle((column, row), 1, 1, facecolor=shade, linewidth=1.3,
                                     edgecolor=INK if used else "white", zorder=1 + used,
                                     clip_on=False, gid="in use" if used else "cell"))
            axes.text(column + 0.5, row + 0.5, f"{100 * score:.0f}", size=FIGURE_SIZE, gid="score",
                      color=ink_on(shade), ha="center", va="center_baseline",
                      weight="bold" if used else "normal")
    sheet.depth += height * len(rows) + 0.12


def _write_key(sheet: Sheet, side: int, entries: list[Entry]) -> None:
    sheet.say(f"The plans of {sheet.first.the_side(side)}", bold=True)
    for entry in entries:
        lines = wrapped(entry.advice + f" ({entry.share} of games)" * bool(entry.share),
                        sheet.room - 0.4, FIGURE_SIZE, 18 if sheet.narrow else 8, bool(entry.share))
        sheet.depth += 0.03
        _write_lines(sheet, sheet.left, sheet.depth + LINE, [entry.code], entry, "left")
        _write_lines(sheet, sheet.left + 0.4, sheet.depth + LINE, lines, entry, "left")
        sheet.depth += LINE * len(lines)
    sheet.depth += 0.12


def draw_matrix(sheet: Sheet, best: Best, matrix: Matrix) -> str:
    """Gives what it shows, in words. Plans whose names do not fit beside it go in a key."""
    rows, columns = both = [_entries(best, matrix, side) for side in (0, 1)]
    a, b = map(sheet.first.the_side, (0, 1))
    sheet.say(f"The score of {a} (rows) against {b} (columns)", bold=True)
    sheet.say("Out of 100, with a half for a game that neither wins. The plans to play are in "
              "bold, with how often.", sheet.small, FAINT)
    sheet.depth += 0.08
    is_crowded = len(columns) * NARROWEST_CELL > 0.7 * sheet.room - SHARE_WIDTH
    row_names = [] if is_crowded else _names(rows, 0.3 * sheet.room)
    row_heads = row_names or [[entry.code] for entry in rows]
    left = sheet.left + SHARE_WIDTH + max(width_of(line, FIGURE_SIZE, True)
                                          for lines in row_heads for line in lines)
    strips = ceil(len(columns) / ((sheet.right - left) // NARROWEST_CELL))
    across = ceil(len(columns) / strips)
    cell = min((sheet.right - left) / across, WIDEST_CELL)
    column_names = _names(columns, cell - 0.06)
    heads = list(zip(columns, column_names or [[entry.code] for entry in columns]))
    for start in range(0, len(heads), across):
        _draw_strip(sheet, matrix, list(zip(rows, row_heads)), heads[start:start + across], left,
                    cell)
    for side, names in enumerate([row_names, column_names]):
        if not names:
            _write_key(sheet, side, both[side])
    sheet.depth += 0.06
    sheet.notes.append("The scores are from the games that chose the plans, so they are rougher.")
    if left_out := sum(map(len, matrix.plans)) - len(rows) - len(columns):
        sheet.notes.append(f"Left out, and not in use: {counted(left_out, 'plan')}.")
    return "A matrix of plans. " + " ".join(
        f"For {who}: {'; '.join(f'{one.advice} ({one.share})' for one in entries if one.share)}."
        for who, entries in zip((a, b), both))
