"""Result JSON, checked as it is read."""
from __future__ import annotations

import contextlib
import json
import math
import re
from functools import lru_cache
from typing import Any, TypeVar

from .engine import ask
from .errors import BadData, NotAResult, Refusal
from .model import (OUTCOMES, Answer, Audit, Best, Candidate, Change, Comparison, Difference,
                    Estimate, Findings, Gain, Matrix, Metric, Metrics, Plan, Point, Question,
                    Reading, Result, Value, kind_of)
from .words import Parameter, RuleSet

FORMAT = 1
COMMANDS = ("run", "sweep", "tune", "best", "compare", "audit", "dice", "timeline", "replay")
LARGEST = 1e20
TARGET = re.compile(r"even|(max|min):[\w.]+|[\w.]+=-?\d{1,20}(\.\d+)?(e[-+]?\d\d?)?")

T = TypeVar("T")


class Node:
    """A JSON value that knows where it is, so that a fault can be named."""

    def __init__(self, data: Any, place: str = "") -> None:
        self.data, self.place = data, place

    def wrong(self, expected: str) -> BadData:
        fault = "is missing" if self.data is None else f"should be {expected}"
        return BadData(f"{self.place.lstrip('.')} {fault}")

    def _as(self, kind: type[T], expected: str) -> T:
        if not isinstance(self.data, kind):
            raise self.wrong(expected)
        return self.data

    def __getitem__(self, key: str) -> Node:
        return self.get(key, None)

    def get(self, key: str, default: Any) -> Node:
        return Node(self.object().get(key, default), f"{self.place}.{key}")

    def object(self) -> dict[str, Any]:
        return self._as(dict, "an object")

    def members(self) -> list[tuple[str, Node]]:
        return [(key, self[key]) for key in self.object()]

    def each(self) -> list[Node]:
        items = self._as(list, "a list")
        return [Node(item, f"{self.place}[{index}]") for index, item in enumerate(items)]

    def text(self) -> str:
        return self._as(str, "text")

    def texts(self) -> list[str]:
        return [item.text() for item in self.each()]

    def sides(self) -> tuple[str, str]:
        names = self.texts()
        if len(names) != 2:
            raise self.wrong("two names")
        return names[0], names[1]

    def side(self) -> int:
        if self.data not in ("a", "b"):
            raise self.wrong("a or b")
        return "ab".index(self.data)

    def truth(self) -> bool:
        return self._as(bool, "true or false")

    def count(self) -> int:
        if not 0 <= self._as(int, "a count") < LARGEST:
            raise self.wrong("a count")
        return int(self.data)

    def number(self) -> float:
        if self.data is None:
            return math.nan
        if not isinstance(self.data, (int, float)) or not abs(self.data) < LARGEST:
            raise self.wrong("a number")
        return float(self.data)

    def whole(self) -> int:
        if not self.number().is_integer():
            raise self.wrong("a whole number")
        return int(self.data)

    def share(self) -> float:
        if not 0 <= self.number() <= 1:
            raise self.wrong("from 0 to 1")
        return self.number()

    def estimate(self, key: str) -> Estimate:
        return Estimate(self[key].number(), self["low"].number(), self["high"].number())

    def value(self) -> Value:
        if isinstance(self.data, (int, float)):
            self.number()
        return self.data if isinstance(self.data, (int, float, str)) else json.dumps(self.data)

    def point(self) -> Point:
        return {path: node.value() for path, node in self.members()}


def open_json(name: str, text: str) -> Node:
    """Refuses a file that is none of muster's, or holds no odds."""
    file = Node(_parse(name, text))
    _command(name, file.object())
    return file


def rule_sets_in(file: Node) -> dict[str, RuleSet]:
    return {ruleset: _rule_set(node) for ruleset, node in file.get("rules", {}).members()}


def read_origin(findings: Findings, file: Node) -> None:
    """The version, the rules files and the question."""
    findings.is_json, findings.version = True, file.get("version", "").text()
    findings.lua = {name: text.text() for name, text in file.get("lua", {}).members()}
    if file["question"].data:
        findings.question = _question(file["question"])


def findings_from_json(name: str, file: Node) -> Findings:
    command = file["command"].text()
    rule_sets = rule_sets_in(file)
    results = [_result(node, rule_sets) for node in file["results"].each()]
    if not results and command != "tune":
        raise Refusal(f"{name} holds no results.")
    findings = Findings(name, command, results, file["confidence"].number(),
                        all(result.complete for result in results))
    read_origin(findings, file)
    if not 0 < findings.confidence < 1:
        raise file["confidence"].wrong("between 0 and 1")
    findings.complete &= file.get("complete", True).truth()
    if command == "tune":
        findings.answers = [_answer(node, results) for node in file["tune"].each()]
        if not findings.answers:
            raise file["tune"].wrong("a list of answers")
        findings.complete &= all(answer.status != "incomplete" for answer in findings.answers)
        findings.results = results or [blank_result()]
    elif command == "best":
        findings.best, findings.results = _best(file["best"]), results[:1]
    elif command == "compare":
        findings.comparison = _comparison(file, results)
    elif command == "audit":
        findings.audit = _audit(file["audit"], results[0])
        findings.complete &= file["audit"]["complete"].truth()
    else:
        findings.kind = kind_of(results)
    return findings


def _parse(name: str, text: str) -> Any:
    try:
        return json.loads(text, object_hook=_packed)
    except json.JSONDecodeError as error:
        if '"command"' not in text[:200]:
            raise _not_a_result(name) from error
        raise BadData(f"its JSON breaks off or goes wrong at line {error.lineno}") from error
    except (RecursionError, ValueError) as error:
        raise _not_a_result(name) from error


def _not_a_result(name: str) -> Refusal:
    return NotAResult(f"{name} is not a result that muster wrote. If it is a scenario, play it "
                      "first: `muster run SCENARIO -o results.json`.")


def _command(name: str, file: dict[str, Any]) -> str:
    number, command = file.get("format"), file.get("command")
    if not isinstance(number, int) or number < 1 or not isinstance(command, str):
        raise _not_a_result(name)
    if number > FORMAT:
        raise Refusal(f"{name} has format {number}, and this muster reads only format {FORMAT}; "
                      "it needs a newer muster.")
    if command not in COMMANDS:
        raise Refusal(f"{name} comes from `muster {command[:20]}`, and holds no odds; use a file "
                      "from run, sweep, timeline, tune, best, compare, audit or dice.")
    return command


def _question(node: Node) -> Question:
    options: list[tuple[str, str | None]] = []
    for name, given in node["options"].members():
        options += [(name, value) for value in given.texts()] if given.data else [(name, None)]
    return Question(node["command"].text(), node["operands"].texts(), options,
                    node["files"].texts(), node["repeatable"].truth())


def _rule_set(node: Node) -> RuleSet:
    return RuleSet(
        node["title"].text(), node["source"].text(), node["sides"].sides(), node["triumph"].text(),
        tuple(node["caveats"].texts()),
        {name: label.text() for name, label in node["labels"].members()},
        {path: _parameter(path, entry) for path, entry in node["parameters"].members()},
        node["defaults"].object(), node.get("stage", "turn").text(),
        {name: label.text() for name, label in node.get("gauges", {}).members()})


def _parameter(path: str, node: Node) -> Parameter:
    """Where a rules file gives no help, the name stands in for it, and need not be shown twice."""
    words = node["help"].text()
    is_name = words.lower() == re.sub("[._]", " ", path.rpartition("*.")[2]).lower()
    return Parameter(node["type"].text(), node["kind"].text(), "" if is_name else words,
                     {choice: line.text() for choice, line in node.get("meanings", {}).members()})


@lru_cache(maxsize=None)
def rule_set_named(name: str) -> RuleSet:
    """For a file that lacks the words. An unknown name gets those that suit any game."""
    return _rule_set(Node(ask("rules", name)))


def blank_result() -> Result:
    rules = rule_set_named("")
    return Result("", "", rules, rules.sides)


def links_in(node: Node) -> dict[str, str]:
    return {path: formula.text() for path, formula in node.get("links", {}).members()}


def _result(node: Node, rule_sets: dict[str, RuleSet]) -> Result:
    ruleset = node["ruleset"].text()
    return Result(
        scenario=node["scenario"].text(), ruleset=ruleset, seed=node["seed"].text(),
        rules=rule_sets.get(ruleset) or rule_set_named(ruleset), sides=node["sides"].sides(),
        games=node["games"].count(), complete=node["complete"].truth(),
        changes=node.get("changes", "").text(), point=node.get("point", {}).point(),
        title=node.get("title", "").text(), notes=node.get("notes", "").text(),
        caveats=tuple(node.get("caveats", []).texts()), params=node.get("params", {}).object(),
        outcomes={name: _rate(node["outcomes"][name]) for name in OUTCOMES},
        metrics=_metrics(node["metrics"]),
        links=links_in(node),
        counts={name: when.text() for name, when in node.get("counts", {}).members()})


def _metrics(node: Node) -> Metrics:
    if isinstance(node.data, Metrics):
        return node.data
    metrics = Metrics()
    for name, metric in node.members():
        metrics[name] = metric_from(metric)
    return metrics


def _packed(members: dict[str, Any]) -> dict[str, Any]:
    """Packs a result's metrics as soon as it is parsed. Faulty ones are left to be named later."""
    if "outcomes" in members and "metrics" in members:
        with contextlib.suppress(BadData):
            members["metrics"] = _metrics(Node(members["metrics"]))
    return members


def _rate(node: Node) -> Estimate:
    rate = node.estimate("rate")
    if rate.value < 0 or rate.value > 1:
        raise node["rate"].wrong("from 0 to 1")
    return rate


def metric_from(node: Node) -> Metric:
    sd, least, p5, median, p95, most = (
        node[key].number() for key in ("sd", "min", "p5", "median", "p95", "max"))
    given = {name: mean.number() for name, mean in node.get("mean_given", {}).members()}
    return Metric(node.estimate("mean"), sd, least, p5, median, p95, most,
                  _histogram(node.get("histogram", [])), given)


def _histogram(node: Node) -> tuple[tuple[int, int], ...]:
    try:
        pairs = tuple(sorted((value, count) for value, count in node.data))
        if all(type(value) is type(count) is int and abs(value) < LARGEST and 0 < count < LARGEST
               for value, count in pairs):
            return pairs
    except (TypeError, ValueError):
        pass
    raise node.wrong("pairs of a value and its count")


def _answer(node: Node, results: list[Result]) -> Answer:
    if not TARGET.fullmatch(node["target"].text()):
        raise node["target"].wrong("even, or a measure and its value")
    answer = Answer(
        case=node["for"].point(), status=node["status"].text(), target=node["target"].text(),
        best=node["best"].point() if node["best"].data else None,
        nearest=node["nearest"].point() if node["nearest"].data else None,
        ties=[tie.point() for tie in node["ties"].each()],
        candidates=[_candidate(seen) for seen in node["candidates"].each()],
        where=node["where"].texts(), games=node["games"].count(),
        reason=node.get("reason", "").text(),
        look=node["look"].object() if node["look"].data else None,
        headline=node.get("headline", "").text(), remarks=node.get("remarks", []).texts(),
        far=node.get("far", False).truth(), best_play=node.get("best_play", False).truth())
    for entry in node["measured"].each():
        if entry["result"].count() >= len(results):
            raise entry["result"].wrong("a place in the results")
        result = results[entry["result"].count()]
        result.fails = tuple(entry.get("fails", []).texts())
        sides = [entry.get(side, []).each() for side in "ab"]
        result.chosen = tuple(path for own in sides for plan in own for path in _plan(plan).params)
        result.mixed = any(own[1:] for own in sides)
        answer.measured.append((entry["role"].text(), result))
    return answer


def _plan(node: Node) -> Plan:
    params, share = node["params"].point(), node["share"].number()
    if not 0 <= share <= 1:
        raise node["share"].wrong("from 0 to 1")
    return Plan(share, params, {path: node["advice"][path].text() for path in params})


def _matrix(node: Node) -> Matrix:
    plans = [[plan.point() for plan in node[side].each()] for side in "ab"]
    scores = [[score.number() for score in row.each()] for row in node["scores"].each()]
    if list(map(len, scores)) != [len(plans[1])] * len(plans[0]):
        raise node["scores"].wrong("a score for each pair of plans")
    return Matrix(plans, scores)


def _best(node: Node) -> Best:
    best = Best(
        [side.side() for side in node["searched"].each()],
        [[_plan(plan) for plan in node[side].each()] for side in "ab"],
        [Gain(gain["side"].side(), gain["path"].text(), gain["from"].value(),
              gain.estimate("worth")) for gain in node["changes"].each()],
        {name: _rate(node["outcomes"][name]) for name in OUTCOMES} |
        {name: _rate(node["counts"][name]) for name in node["counts"].data or ()},
        _matrix(node["matrix"]) if node["matrix"].data else None, node["games"].count(),
        node["headline"].text(), node["remarks"].texts())
    paths = [{path for plan in plans for path in plan.params} for plans in best.plans]
    if not all(best.plans) or any(gain.path not in paths[gain.side] for gain in best.gains):
        raise node.wrong("plans for each side, which hold its changes")
    return best


def _candidate(node: Node) -> Candidate:
    shares = {name: node[name].number() for name in OUTCOMES if name in node.object()}
    return Candidate(node["point"].point(), node["games"].count(), node.estimate("value"),
                     node["fits"].truth(), shares)


def _comparison(file: Node, results: list[Result]) -> Comparison:
    if len(results) != 2:
        raise file["results"].wrong("two results")
    first, second = results
    shared = first.changes.split("; ")
    added = "; ".join(change for change in second.changes.split("; ") if change not in shared)
    return Comparison(added if added and first.scenario == second.scenario else second.scenario, {
        name: Difference(first.estimate(name).value, second.estimate(name).value,
                         node.estimate("difference")) for name, node in file["compare"].members()})


def _audit(node: Node, base: Result) -> Audit:
    audit = Audit(base.estimate("win_a").value,
                  [_change(change) for change in node["changes"].each()],
                  [skipped.object() for skipped in node["skipped"].each()])
    rulings = node["rulings"]
    if rulings.data and rulings["lowest"].data and rulings["highest"].data:
        audit.lowest, audit.highest = (
            Reading(rulings[end].estimate("win_a"), rulings[end]["params"].point())
            for end in ("lowest", "highest"))
        audit.exhaustive = rulings["exhaustive"].truth()
    return audit


def _change(node: Node) -> Change:
    return Change(node["path"].text(), node["value"].value(), node["from"].value(),
                  node["kind"].text(), node.estimate("difference"), node["verdict"].text(),
                  node["win_a"].number(), node["games"].count())
