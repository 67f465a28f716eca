"""The chances in one game, from `muster replay --odds`."""
from __future__ import annotations

from dataclasses import replace
from typing import Iterable

from .errors import BadData, Refusal
from .model import OUTCOMES, Findings, Moment, Replay, Result
from .read_json import Node, blank_result, links_in, read_origin, rule_set_named, rule_sets_in
from .table import Row


def _findings(name: str, result: Result, replay: Replay) -> Findings:
    stages = [moment.stage for moment in replay.moments]
    if stages != list(range(len(stages))) or replay.turning_point not in stages:
        raise BadData("it should have the chances at the start, and after every stage")
    return Findings(name, "replay", [result], 1, replay=replay)


def replay_from_json(name: str, file: Node) -> Findings:
    if not file["odds"].data:
        raise Refusal(f"{name} tells of one game, and holds no odds; give `muster replay` --odds.")
    ruleset = file["ruleset"].text()
    result = Result(file["scenario"].text(), ruleset,
                    rule_sets_in(file).get(ruleset) or rule_set_named(ruleset),
                    file["sides"].sides(), tuple(file["caveats"].texts()), file["seed"].text(),
                    title=file["title"].text(), params=file["params"].object(),
                    links=links_in(file))
    moments = [Moment(node["stage"].count(), {key: node[key].number() for key in OUTCOMES},
                      node["games"].count()) for node in file["odds"].each()]
    turning_point = file["turning_point"].count() if file["turning_point"].data else 0
    if file["outcome"].data not in OUTCOMES:
        raise file["outcome"].wrong("an outcome")
    findings = _findings(name, result, Replay(file["game"].count(), moments, turning_point,
                                              file["outcome"].text()))
    read_origin(findings, file)
    options = findings.question.options if findings.question else []
    result.changes = "; ".join(value or "" for option, value in options if option == "set")
    return findings


def replay_from_csv(name: str, rows: Iterable[Row]) -> Findings:
    ordered = sorted(rows, key=lambda row: row.whole("stage"))
    moments = [Moment(row.whole("stage"), {key: row.number(key) for key in OUTCOMES},
                      row.whole("games")) for row in ordered]
    turning_point = next((row.whole("stage") for row in ordered if row.truth("turning_point")), 0)
    outcome = next((key for key, chance in moments[-1].chances.items() if chance == 1), "")
    result = blank_result()
    result.rules = replace(result.rules, stage="stage")
    return _findings(name, result, Replay(0, moments, turning_point, outcome))
