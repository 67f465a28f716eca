"""The umpire's table: side A's chance for each value of a gauge after each stage, on one sheet."""
from __future__ import annotations

import math
from typing import Sequence

from .measure import FEW_UNWON
from .model import FEWEST_FOR_ODDS, OUTCOMES, Band, Result, Stage
from .page_parts import Block, Cell, UmpireTable
from .style import cut, width_of, wrapped
from .text import capital, counted, fitted
from .timeline_parts import (banded, is_thin, joined, spaced, stage_heading, stage_text,
                             timeline_of, unwon_share)

# In ems of the table's type. A sheet is as narrow as A4 and as short as Letter, within its margins.
SHEET_WIDTH, PHONE_WIDTH = 61.5, 29
LEAST_CELL, CELL_MARGIN, WIDEST_CORNER = 2.5, 0.5, 6.5
SHEET_LINES = 66  # of report.css's, for the table and its words
LINES_OF_HEADING_AND_KEY, LINES_ABOVE_BLOCK = 5, 2
MOST_BLOCKS, MOST_STAGES, STAGES_OF_A_LONG_GAME = 4, 60, 42
SHADES = 5
EM = 72  # the size of type at which widths come in ems
TOO_FEW = "?"


def _percent(band: Band, outcome: str) -> int:
    return math.floor(100 * band.outcomes[outcome] / band.games() + 0.5)


def _cell(band: Band, outcomes: Sequence[str]) -> Cell:
    if is_thin(band):
        return Cell(TOO_FEW * bool(band.games()))
    return Cell("/".join(str(_percent(band, outcome)) for outcome in outcomes),
                1 + min(_percent(band, "win_a") * SHADES // 100, SHADES - 1))


def _span(low: int, high: int) -> str:
    return (f"{low:,}" if low == high else f"{low:,} to {high:,}").replace("-", "−")


def _block(stages: Sequence[Stage], most_rows: int, outcomes: Sequence[str]) -> Block:
    rows = banded([stage.odds for stage in stages], most_rows)
    return Block([f"{stage.number:,}" for stage in stages],
                 [(_span(*joined(row)[:2]),
                   [_cell(band, outcomes) for band in row]) for row in reversed(rows)])


def _columns_within(width: float, stages: Sequence[Stage], outcomes: Sequence[str]) -> int:
    """Measured in DejaVu Sans, which is as wide as any font that a browser will choose."""
    whole = joined([band for stage in stages for band in stage.odds])
    longest = max(_span(whole.low, whole.low), _span(whole.high, whole.high), key=len)
    names = max(width_of(f"{longest} to {longest}", EM, True), WIDEST_CORNER) + CELL_MARGIN
    cell = max(width_of(f"{stages[-1].number:,}", EM, True),
               width_of("100/0" if outcomes[1:] else "100", EM)) + CELL_MARGIN
    return max(int((width - names) / max(cell, LEAST_CELL)), 1)


def _runs(count: int, most: int) -> list[slice]:
    """Of nearly equal lengths."""
    size = math.ceil(count / math.ceil(count / most))
    return [slice(start, start + size) for start in range(0, count, size)]


def _narrowed(block: Block, columns: int) -> list[Block]:
    return [Block(block.stages[run], [(name, cells[run]) for name, cells in block.rows
                                      if any(cell.text for cell in cells[run])])
            for run in _runs(len(block.stages), columns)]


def _explanation(result: Result, has_draws: bool) -> str:
    stage = fitted(result.rules.stage, 30)
    gauge = fitted(result.gauge_label(timeline_of(result).odds_by), 60)
    win_a, win_b = (fitted(result.label(name), 60) for name in OUTCOMES[:2])
    figures = (f"The figures are the chances, out of 100, of “{win_a}” and then of “{win_b}”; in "
               "the rest, neither side wins. The shade is for the first." if has_draws else
               f"The figure is the chance, out of 100, of “{win_a}”.")
    return (f"For a game that goes on, take the column of the {stage} just ended, and the row for "
            f"“{gauge}”. {figures}")


def _note(result: Result, shown: Sequence[Stage], sound: Sequence[Stage], has_draws: bool) -> str:
    stages, last = timeline_of(result).stages, shown[-1].number
    notes = [f"{TOO_FEW} marks a position that under {FEWEST_FOR_ODDS} of the "
             f"{counted(result.games, 'game')} reached, too few to go by, and a blank one that "
             "none did. A figure is good to within about 10, and usually far better; 0 and 100 are "
             "rounded, and not certain. It takes no account of the rest of the position."]
    if not has_draws and any(unwon_share(joined(stage.odds)) for stage in shown):
        notes.append("Neither side wins in a few games: under 1 in 100 of any column.")
    if len(shown) < last or last < sound[-1].number:
        notes.append("Not every stage has a column, so take the nearest.")
    beyond = [stage for stage in stages if stage.number > sound[-1].number and stage.going]
    if beyond and round(beyond[0].going * result.games) < FEWEST_FOR_ODDS:
        notes.append(f"Too few games went on after "
                     f"{fitted(stage_text(result, beyond[0].number), 40)} or later.")
    return " ".join(notes)


def umpire_table(result: Result, title: str) -> UmpireTable | None:
    """None if too few games went on after any stage."""
    sound = [stage for stage in timeline_of(result).stages if not is_thin(joined(stage.odds))]
    if not sound:
        return None
    has_draws = any(unwon_share(joined(stage.odds)) >= FEW_UNWON for stage in sound)
    outcomes = OUTCOMES[:1 + has_draws]
    columns = _columns_within(SHEET_WIDTH, sound, outcomes)
    shown = spaced(sound, min(MOST_STAGES if len(sound) <= MOST_STAGES else STAGES_OF_A_LONG_GAME,
                              columns * MOST_BLOCKS))
    title, explanation = capital(fitted(title, 200)), _explanation(result, has_draws)
    note = _note(result, shown, sound, has_draws)
    lines = SHEET_LINES - LINES_OF_HEADING_AND_KEY - sum(
        len(wrapped(words, SHEET_WIDTH, EM, SHEET_LINES, bold=True))
        for words in (f"{title}. {explanation}", note))
    runs, blocks = _runs(len(shown), columns), []
    for place, run in enumerate(runs):  # What one block leaves is shared among the later ones.
        most_rows = lines // (len(runs) - place) - LINES_ABOVE_BLOCK
        blocks.append(_block(shown[run], most_rows, outcomes))
        lines -= len(blocks[-1].rows) + LINES_ABOVE_BLOCK
    narrow = _columns_within(PHONE_WIDTH, shown, outcomes)
    step = 100 // SHADES
    key = [Cell(_span(step * (shade - 1), step * shade - (shade < SHADES)), shade)
           for shade in range(1, SHADES + 1)]
    corner = cut(stage_heading(result), WIDEST_CORNER - width_of(" →", EM, True), EM, True) + " →"
    return UmpireTable(title, explanation, corner, blocks,
                       [part for block in blocks for part in _narrowed(block, narrow)], key, note)
