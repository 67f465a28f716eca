"""The part of a page that tells of exact dice."""
import math
import os
import shlex
from itertools import groupby

from .draw_dice import METHOD, common_step, names_of, spread_text, usual_totals, verdict_of
from .model import DiceOdds, Findings, Roll
from .numbers import chance_text, span_text
from .page_parts import Commands, Image, Notes, Row, Section, Summary, Table

MOST_ROWS, MOST_OPEN_ROWS = 200, 25


def _table(name: str, roll: Roll) -> Table:
    (low, high), step = usual_totals(roll), common_step([roll])
    size = step * math.ceil(((high - low) // step + 1) / MOST_ROWS)
    rows: list[Row] = []
    for _, group in groupby(zip(roll.chances, roll.at_least()), lambda entry: (
            -1 if entry[0][0] < low else MOST_ROWS if entry[0][0] > high else
            (entry[0][0] - low) // size)):
        chances, reached = zip(*group)
        first, last = chances[0][0], chances[-1][0]
        totals = (span_text(first, last) if first == last or low <= first <= high else
                  f"{last} or less" if first < low else f"{first} or more")
        chance = sum(chance for _, chance in chances)
        rows.append(Row([totals, chance_text(chance, not roll.chances[1:]),
                         chance_text(reached[0], not rows)]))
    grouped = "In a row of several totals, “at least” is for the lowest."
    return Table(f"{name}: {spread_text(roll)}", ["Total", "Chance", "At least"], "lrr", rows,
                 grouped * (len(rows) < len(roll.chances)), len(rows) > MOST_OPEN_ROWS)


def dice_section(findings: Findings, odds: DiceOdds, images: list[Image]) -> Section:
    notations = [roll.notation for roll in odds.rolls]
    return Section(
        file=os.path.basename(findings.name), question="The odds of the dice",
        title=" vs ".join(notations), changes="", sources=[], notes=Notes(""), complete=True,
        summary=Summary([f"{sentence}." for sentence in verdict_of(odds)],
                        list(map(_table, names_of(odds), odds.rolls)), METHOD),
        images=images, caveats=[], assumptions=[], assumptions_note="", is_exact=True,
        rerun=Commands([["muster dice", " vs ".join(map(shlex.quote, notations))]]))
