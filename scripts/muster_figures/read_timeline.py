"""What `muster timeline` adds to a result, as JSON or CSV."""
from __future__ import annotations

from dataclasses import replace
from typing import Callable, Iterable

from .model import (OUTCOMES, TENSION, Band, Calibration, Findings, Position, Result, Spread, Stage,
                    Timeline)
from .numbers import wilson
from .read_json import Node, findings_from_json
from .table import Row
from .timeline_parts import joined
from .words import is_rules_file


def timelines_from_json(name: str, file: Node) -> Findings:
    findings = findings_from_json(name, file)
    for result, node in zip(findings.results, file["results"].each()):
        if result.games:
            result.timeline = _timeline(node)
    return findings


def _timeline(node: Node) -> Timeline:
    check = node["calibration"]
    ratings = [(rating["rated"].share(), rating["won"].share(), rating["positions"].count())
               for rating in check["ratings"].each()]
    return Timeline([_stage(stage) for stage in node["timeline"].each()],
                    {name: node["tension"][name].estimate("mean") for name in TENSION},
                    node["odds_by"].text(),
                    _position(node["position"]) if node["position"].data else None,
                    Calibration(check["learnt_from"].count(), check["error"].number(), ratings))


def _stage(node: Node) -> Stage:
    return Stage(node["stage"].count(), node["games"].count(), node["going"].share(),
                 node["in_doubt"].share(), {name: node["ended"][name].share() for name in OUTCOMES},
                 {name: Spread(*(gauge[key].number() for key in Spread._fields))
                  for name, gauge in node["gauges"].members()}, _bands(node.get("odds", [])))


def _bands(node: Node) -> list[Band]:
    bands = (Band(row["from"].whole(), row["to"].whole(),
                  {name: row[name].count() for name in OUTCOMES}) for row in node.each())
    return [band for band in bands if band.games()]


def _position(node: Node) -> Position:
    odds = _bands(node["odds"])
    return Position(node["stage"].count(), node["given"].texts(), joined(odds).outcomes, odds)


def _begin(result: Result) -> Timeline:
    """A CSV does not say what a rules file calls its stages."""
    if is_rules_file(result.ruleset):
        result.rules = replace(result.rules, stage="stage")
    result.timeline = Timeline()
    return result.timeline


def _outcomes(row: Row, games: str, prefix: str = "") -> dict[str, int]:
    count = row.whole(games)
    return {name: count and round(row.share(prefix + name) * count) for name in OUTCOMES}


def _given(row: Row, column: str) -> list[str]:
    return list(filter(None, row.optional_text(column).split("; ")))


def add_tension(result: Result, row: Row) -> None:
    """From a summary table."""
    timeline = _begin(result)
    timeline.tension = {name: row.estimate(name, name + "_") for name in TENSION}
    if "position_stage" in row.table.columns:
        timeline.position = Position(row.whole("position_stage"), _given(row, "position_given"),
                                     _outcomes(row, "position_games", "position_"), [])


def stages_from_csv(rows: Iterable[Row], heading: Callable[[Row], Result]) -> list[Result]:
    """From a table of stages or of odds, which may have been sorted. A row that comes again is of
    a scenario that was given twice."""
    groups: dict[tuple[str, ...], dict[tuple[int, int], Row]] = {}
    for row in rows:
        place = row.whole("stage"), row.whole("from") if "from" in row.table.columns else 0
        groups.setdefault(row.identity(), {})[place] = row
    results, stages = [], {stage for group in groups.values() for stage, _ in group}
    for group in groups.values():
        own = [group[place] for place in sorted(group)]
        if own[0].whole("games") < 1:
            raise own[0].wrong("games", "at least 1")
        results.append(heading(own[0]))
        if "from" in own[0].table.columns:
            _add_odds(results[-1], own, is_position=len(stages) == 1)
        else:
            _add_stages(results[-1], own)
    return results


def _add_stages(result: Result, rows: list[Row]) -> None:
    stages, table = _begin(result).stages, rows[0].table
    gauges = [column.removesuffix("median") for column in table.columns
              if column.endswith("_median")]
    for row in rows:
        stages.append(Stage(
            row.whole("stage"), row.whole("played"), row.share("going"), row.share("in_doubt"),
            {name: row.share(f"ended_{name}") for name in OUTCOMES},
            {table.spelling(gauge + "median")[:-len("_median")]:
             Spread(*(row.number(gauge + key) for key in Spread._fields))
             for gauge in gauges if row.cell(gauge + "median")}))
    if not stages[-1].going:
        result.outcomes = {name: wilson(round(share * result.games), result.games)
                           for name, share in stages[-1].ended.items()}


def _add_odds(result: Result, rows: list[Row], is_position: bool) -> None:
    timeline = _begin(result)
    timeline.odds_by = rows[0].name("gauge")
    tables: dict[int, list[Band]] = {}
    for row in rows:
        band = Band(row.whole("from"), row.whole("to"), _outcomes(row, "count"))
        if band.games() < 1:
            raise row.wrong("count", "at least 1")
        tables.setdefault(row.whole("stage"), []).append(band)
    for number, odds in tables.items():
        whole = joined(odds)
        if is_position:
            timeline.position = Position(number, _given(rows[0], "given"), whole.outcomes, odds)
        else:
            timeline.stages.append(
                Stage(number, whole.games(), whole.games() / result.games, odds=odds))
