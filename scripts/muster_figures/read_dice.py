"""What `muster dice` writes, as JSON or CSV."""
from __future__ import annotations

from typing import Iterable

from .errors import BadData
from .model import Contest, DiceOdds, Findings, Roll
from .read_json import Node, blank_result
from .table import Row

ROUNDING = 1e-3  # of chances that a spreadsheet has saved again


def _roll(notation: str, mean: float, sd: float, chances: Iterable[tuple[int, float]]) -> Roll:
    roll = Roll(notation, mean, sd, sorted(chances))
    if not (all(chance >= 0 for _, chance in roll.chances) and
            abs(sum(chance for _, chance in roll.chances) - 1) < ROUNDING):
        raise BadData(f"the chances of {notation[:30]} do not add up to 1")
    return roll


def _findings(name: str, rolls: list[Roll], contest: Contest | None) -> Findings:
    if len(rolls) != (2 if contest else 1):
        raise BadData("it should hold one roll, or two and their contest")
    return Findings(name, "dice", [blank_result()], 1, dice=DiceOdds(rolls, contest))


def _pair(node: Node) -> tuple[int, float]:
    pair = node.each()
    if len(pair) != 2 or not pair[0].number().is_integer():
        raise node.wrong("a total and its chance")
    return int(pair[0].number()), pair[1].number()


def dice_from_json(name: str, file: Node) -> Findings:
    rolls = [_roll(node["notation"].text(), node["mean"].number(), node["sd"].number(),
                   map(_pair, node["distribution"].each())) for node in file["dice"].each()]
    contest = file["contest"]
    return _findings(name, rolls, Contest(*(contest[key].number() for key in Contest._fields))
                     if contest.data else None)


def dice_from_csv(name: str, rows: list[Row]) -> Findings:
    sides: dict[str, list[Row]] = {}
    for row in rows:
        sides.setdefault(row.optional_text("side").lower(), []).append(row)
    rolls = [_roll(own[0].text("notation"), own[0].number("mean"), own[0].number("sd"),
                   ((row.whole("value"), row.number("chance")) for row in own))
             for _, own in sorted(sides.items())]
    return _findings(name, rolls,
                     Contest(*map(rows[0].number, Contest._fields)) if rolls[1:] else None)
