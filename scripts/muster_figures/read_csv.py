"""The tables that muster writes, told apart by their columns."""
from collections import Counter, defaultdict
from typing import Callable, Iterable, Iterator

from .engine import ask
from .errors import BadData, Refusal
from .model import (OUTCOMES, Answer, Audit, Best, Change, Comparison, Difference, Estimate,
                    Findings, Gain, Metric, Plan, Reading, Result, kind_of)
from .numbers import bare_rate, wilson
from .read_dice import dice_from_csv
from .read_json import TARGET, Node, metric_from, rule_set_named
from .read_replay import replay_from_csv
from .read_timeline import add_tension, stages_from_csv
from .table import Header, Row, Table, value_from


def findings_from_csv(name: str, text: str, header: Header) -> Findings:
    table = Table(text, header)
    first = table.first
    if first is None:
        raise Refusal(f"{name} holds no results, only a header." +
                      " No game got so far." * ("stage" in table.columns))
    if table.is_of_dice:
        return dice_from_csv(name, list(table))
    if table.is_of_replay:
        return replay_from_csv(name, table)
    rows, findings = iter(table), Findings(name, "", [], ask("confidence"))
    if "confidence" in table.columns:
        findings.confidence = first.number("confidence")
        if not 0 < findings.confidence < 1:
            raise first.wrong("confidence", "between 0 and 1")
    if "verdict" in table.columns:
        _read_audit(findings, list(rows))
    elif "measure" in table.columns:
        _read_comparison(findings, list(rows))
    elif "advice" in table.columns:
        _read_best(findings, list(rows))
    elif "tuned" in table.columns:
        _read_tuning(findings, rows)
    elif "stage" in table.columns:
        findings.results = stages_from_csv(rows, _heading)
        findings.kind = kind_of(findings.results)
    else:
        findings.results = list(_games(rows) if "outcome" in table.columns else
                                _histograms(rows) if "at_least" in table.columns else
                                map(_summary, rows))
        findings.kind = kind_of(findings.results)
    findings.complete &= all(result.complete for result in findings.results)
    return findings


def _is_complete(row: Row) -> bool:
    return not row.cell("complete") or row.truth("complete")


def _definitions(row: Row, column: str, mark: str) -> dict[str, str]:
    parts = (part.partition(mark) for part in row.optional_text(column).split("; "))
    return {name: text for name, _, text in parts if text}


def _heading(row: Row) -> Result:
    rules = rule_set_named(row.word("ruleset"))
    result = Result(row.text("scenario"), row.name("ruleset"), rules, rules.sides, rules.caveats,
                    row.seed(), complete=_is_complete(row), changes=row.text("changes"),
                    point=row.point())
    result.links, result.counts = _definitions(row, "links", "="), _definitions(row, "counts", ":")
    result.point = {path: value for path, value in result.point.items() if path not in result.links}
    if row.optional_text("games"):
        result.games = row.whole("games")
    if "side_a" in row.table.columns:
        result.sides = row.text("side_a"), row.text("side_b")
    result.title = row.optional_text("title")
    if "caveats" in row.table.columns:
        result.caveats = (row.text("caveats"),) if row.cell("caveats") else ()
    if "built_in" in row.table.columns:
        result.built_in = row.truth("built_in")
    return result


def _summary(row: Row) -> Result:
    result = _heading(row)
    for name in OUTCOMES if row.cell("games") else ():
        rate = result.outcomes[name] = row.estimate(name, name + "_")
        if result.games and not 0 <= rate.value <= 1:
            raise row.wrong(name, "from 0 to 1")
    for column in row.table.columns:
        if column.endswith("_mean") and row.cell(column):
            prefix = column[:-len("mean")]
            sd, least, p5, median, p95, most = [
                row.number(prefix + part) for part in ("sd", "min", "p5", "median", "p95", "max")]
            name = row.table.spelling(column)[:-len("_mean")]
            result.metrics[name] = Metric(row.estimate(column, prefix), sd, least, p5, median, p95,
                                          most)
    if "lead_changes" in row.table.columns:
        add_tension(result, row)
    return result


class _Tally:
    """The rows of one result in a histogram or games table."""

    def __init__(self, row: Row) -> None:
        self.result = _heading(row)
        self.counts: dict[str, Counter[int]] = defaultdict(Counter)
        self.outcomes: Counter[str] = Counter()
        self.has_first_game = False

    def finish(self) -> Result:
        result = self.result
        if self.outcomes:
            result.games = sum(self.outcomes.values())
            result.outcomes = {name: wilson(self.outcomes[name], result.games) for name in OUTCOMES}
        for name, counts in self.counts.items():
            if sum(counts.values()) != result.games:
                raise BadData(f"the counts of {name} do not add up to {result.games:,} games")
            summary = ask("summary", list(counts.items()))
            if summary is None:
                raise BadData(f"{name} has a value or a count that no games could give")
            result.metrics[name] = metric_from(Node({**summary, "mean_given": {}}, name))
            if name in result.counts:
                result.metrics[name] = result.metrics[name]._replace(
                    mean=wilson(counts[1], result.games))
        return result


class _Tallies:
    """The rows of a result need not stand together, since the table may have been sorted."""

    def __init__(self) -> None:
        self.all: list[_Tally] = []
        self._latest: dict[tuple[str, ...], _Tally] = {}

    def of(self, row: Row, has_already: Callable[[_Tally], bool]) -> _Tally:
        """A row that comes again starts another result of the same scenario."""
        identity = row.identity()
        if identity not in self._latest or has_already(self._latest[identity]):
            self.all.append(_Tally(row))
            self._latest[identity] = self.all[-1]
        return self._latest[identity]


def _histograms(rows: Iterable[Row]) -> Iterator[Result]:
    tallies = _Tallies()
    for row in rows:
        metric, value, count = row.name("metric"), row.whole("value"), row.whole("count")
        if count < 1:
            raise row.wrong("count", "at least 1")
        tallies.of(row, lambda tally: value in tally.counts[metric]).counts[metric][value] = count
    return (tally.finish() for tally in tallies.all)


def _games(rows: Iterable[Row]) -> Iterator[Result]:
    tallies = _Tallies()
    for row in rows:
        is_first, outcome = row.whole("game") == 1, row.word("outcome")
        tally = tallies.of(row, lambda tally: is_first and tally.has_first_game)
        if outcome not in OUTCOMES:
            raise row.wrong("outcome", "an outcome")
        if not tally.outcomes:
            tally.counts = {name: Counter() for name in _metric_columns(row, tally.result)}
        tally.has_first_game |= is_first
        tally.outcomes[outcome] += 1
        tally.result.complete &= _is_complete(row)
        for name, counts in tally.counts.items():
            counts[row.whole(row.table.metrics.get(name, name))] += 1
    return (tally.finish() for tally in tallies.all)


def _metric_columns(row: Row, result: Result) -> list[str]:
    table = row.table
    if table.is_by_place:
        return [name for name, column in table.metrics.items() if row.cell(column)]
    return [name for name in result.rules.labels if name in table.columns and name not in OUTCOMES]


def _read_tuning(findings: Findings, rows: Iterable[Row]) -> None:
    findings.kind = "tune"
    for row in rows:
        result, role, tuned = _summary(row), row.text("role"), row.text("tuned").split("; ")
        if not TARGET.fullmatch(row.text("target")):
            raise row.wrong("target", "even, or a measure and its value")
        case = {path: value for path, value in result.point.items() if path not in tuned}
        point = {path: value for path, value in result.point.items() if path in tuned}
        if case or not findings.answers:
            findings.answers.append(Answer(case, row.text("status"), row.text("target")))
        answer = findings.answers[-1]
        answer.best_play = "best_play" in row.table.columns and row.truth("best_play")
        if "fails" in row.table.columns and row.cell("fails"):
            result.fails = tuple(row.text("fails").split("; "))
        findings.results.append(result)
        findings.complete &= answer.status != "incomplete"
        if role:
            answer.measured.append((role, result))
        if role == "best":
            answer.best = point
        elif role == "nearest":
            answer.nearest = point
        elif role == "tie":
            answer.ties.append(point)


def _read_best(findings: Findings, rows: list[Row]) -> None:
    first, before = rows[0], _heading(rows[0])
    findings.kind, findings.results = "best", [before]
    after = {name: first.estimate(name, name + "_") for name in OUTCOMES}
    before.outcomes = {name: bare_rate(first.number(name + "_before"), before.games)
                       for name in OUTCOMES}
    plans: list[dict[int, Plan]] = [{}, {}]
    gains = {}
    for row in rows:
        if row.word("side") not in ("a", "b"):
            raise row.wrong("side", "a or b")
        if not 0 <= row.number("share") <= 1:
            raise row.wrong("share", "from 0 to 1")
        side = "ab".index(row.word("side"))
        plan = plans[side].setdefault(row.whole("plan"), Plan(row.number("share"), {}, {}))
        if path := row.text("path"):
            plan.params[path], plan.advice[path] = row.value("value", path), row.text("advice")
            gains[path] = Gain(side, path, row.value("from", path), row.estimate("worth", "worth_"))
    findings.best = Best([side for side in (0, 1) if plans[side]],
                         [list(own.values()) for own in plans], list(gains.values()), after)


def _read_comparison(findings: Findings, rows: list[Row]) -> None:
    findings.kind, findings.results = "compare", [_heading(rows[0])]
    findings.comparison = Comparison(rows[0].text("with"), {
        row.text("measure"): Difference(row.number("first"), row.number("second"),
                                        row.estimate("difference", "")) for row in rows})
    if "with_title" in rows[0].table.columns:
        findings.comparison.title = rows[0].text("with_title")


def _read_audit(findings: Findings, rows: list[Row]) -> None:
    findings.kind, findings.results = "audit", [_heading(rows[0])]
    findings.complete = all(map(_is_complete, rows))
    audit = findings.audit = Audit(rows[0].number("base_win_a"))
    for row in rows:
        verdict, path = row.text("verdict"), row.text("path")
        if verdict == "skipped":
            audit.skipped.append({"path": path, "value": row.value("value", path),
                                  "reason": row.text("note")})
        elif verdict.startswith("lowest"):
            audit.lowest, audit.exhaustive = _reading(row), verdict == "lowest"
        elif verdict.startswith("highest"):
            audit.highest = _reading(row)
        else:
            audit.changes.append(Change(
                path, row.value("value", path), row.value("from", path), row.text("kind"),
                row.estimate("difference", ""), verdict, row.number("win_a"), row.whole("games")))


def _reading(row: Row) -> Reading:
    settings = (part.partition("=") for part in row.text("note").split("; ") if part)
    return Reading(Estimate(row.number("win_a")),
                   {path: value_from(value) for path, _, value in settings})
