"""Rebuilds the command that gives a file's figures."""
from __future__ import annotations

import json
import math
import os
import re
import shlex
from itertools import groupby, product
from typing import Any, Iterable, Sequence

from .model import Findings, Point, Result, Value
from .numbers import percent_text
from .page_parts import Recipe
from .page_values import Catalogue, Values, changes_of, flattened, is_rows
from .text import printable

MOST_COMMANDS = 12
LONGEST_COMMAND = 6000

# These follow `muster tune`: its default effort, and how it opens the race along a wide range.
GAMES_TO_MEASURE = 20000
WIDEST_RACED_WHOLE = 64
FIRST_INTERVALS = 8


class Unrecorded(Exception):
    """The file does not say enough, or what it says will not go on a command line."""


def _option(name: str, value: object) -> str:
    text = str(value)
    if printable(text) != text or text != text.strip():
        raise Unrecorded
    return f"--{name} {shlex.quote(text)}"


def _typed(value: Any) -> str:
    if isinstance(value, str):
        if value != value.strip():
            raise Unrecorded
        return value
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _file_operand(name: str) -> str:
    return shlex.quote(f"./{name}" if name.startswith("-") else name)


def assignments(params: dict[str, Any], base: Values, varied: Iterable[str] = ()) -> list[str]:
    """What turns `base` into `params`. A list with other rows is given whole."""
    found, passed_over = [], set(varied)
    for name, value in params.items():
        own = flattened({name: value})
        if is_rows(value) and list(own) != [path for path in base if path.startswith(f"{name}.")]:
            found.append(f"{name}={_typed(value)}")
        else:
            found += [f"{path}={_typed(one)}" for path, one in own.items()
                      if path not in passed_over and one != base.get(path)]
    return found


def _steps(values: Sequence[Value]) -> str | None:
    numbers = [value for value in values
               if isinstance(value, (int, float)) and not isinstance(value, bool)]
    if len(numbers) != len(values) or len(numbers) < 4:
        return None
    first, step = numbers[0], round(numbers[1] - numbers[0], 4)
    if step <= 0 or any(round(first + i * step, 4) != value for i, value in enumerate(numbers)):
        return None
    plain = step == 1 and len(numbers) <= WIDEST_RACED_WHOLE
    return f"{first}..{numbers[-1]}" + ("" if plain else f":{step}")


def _listed(values: Sequence[Value]) -> str:
    items = [_typed(value) for value in values]
    items = [item.replace(",", "") if re.fullmatch(r"[1-9](-\d)?(, \d(-\d)?)+", item) else item
             for item in items]  # sets of faces
    if any(not item or item == "all" or "," in item or ".." in item for item in items):
        raise Unrecorded
    return _steps(values) or ",".join(items)


def _axes(points: Sequence[Point]) -> dict[str, list[Value]]:
    if not points or any(point.keys() != points[0].keys() for point in points):
        raise Unrecorded
    return {path: list(dict.fromkeys(point[path] for point in points)) for path in points[0]}


def _grid(option: str, points: Sequence[Point]) -> list[str]:
    axes = _axes(points)
    if (math.prod(map(len, axes.values())) != len(points) or
            list(product(*axes.values())) != [tuple(point.values()) for point in points]):
        raise Unrecorded
    return [_option(option, f"{path}={_listed(values)}") for path, values in axes.items()]


def _searched_range(values: Sequence[Value]) -> str | None:
    """The range whose search would have tried these values, if there is one."""
    numbers = sorted(value for value in values if isinstance(value, (int, float)))
    if len(numbers) <= FIRST_INTERVALS:
        return None
    low, width = numbers[0], numbers[-1] - numbers[0]
    whole = all(isinstance(number, int) for number in numbers)
    if whole and width < WIDEST_RACED_WHOLE:
        return None
    if _steps(numbers) and len(numbers) > FIRST_INTERVALS + 1:
        return None
    slack = 1 if whole else width / 200
    openers = (low + width * i / FIRST_INTERVALS for i in range(FIRST_INTERVALS + 1))
    if all(any(-1e-9 < opener - number < slack for number in numbers) for opener in openers):
        return f"{low}..{numbers[-1]}"
    return None


def _candidates(points: Sequence[Point]) -> list[str]:
    axes = _axes(points)
    for searched, values in axes.items():
        span = _searched_range(values)
        if span:
            return [_option("vary", f"{path}={span if path == searched else _listed(tried)}")
                    for path, tried in axes.items()]
    return _grid("vary", list({tuple(point.values()): point for point in points}.values()))


class _Builder:
    def __init__(self, findings: Findings, catalogue: Catalogue) -> None:
        self.findings, self.catalogue = findings, catalogue
        self.needs_file = False

    def scenario(self, result: Result, varied: Iterable[str] = ()) -> tuple[str, list[str]]:
        """A scenario to name, and the changes to make to it."""
        built_in = self.catalogue.is_built_in(result)
        if not result.params:
            self.needs_file |= not built_in
            name = result.scenario
            if not built_in and not name.endswith(".json"):
                name += ".json"
            return _file_operand(name), changes_of(result)
        name = result.scenario if built_in else result.ruleset
        base = self.catalogue.values(result.ruleset, name)
        if not base:
            raise Unrecorded
        return name, assignments(result.params, base, varied)

    def start(self, command: str, result: Result) -> list[str]:
        name, changes = self.scenario(result, result.point)
        return [f"muster {command}", name, *(_option("set", change) for change in changes)]

    def effort(self, results: Sequence[Result], say_games: bool = True) -> list[str]:
        if len({(result.games, result.seed) for result in results}) != 1 or not results[0].games:
            raise Unrecorded
        pieces = [_option("games", results[0].games)] if say_games else []
        pieces.append(_option("seed", results[0].seed))
        if self.findings.confidence != 0.95:
            pieces.append(_option("confidence", percent_text(self.findings.confidence)))
        return pieces

    def series(self, results: Sequence[Result]) -> list[str]:
        first = results[0]
        return (self.start("sweep" if first.point else "run", first) +
                _grid("vary", [result.point for result in results]) + self.effort(results))

    def plays(self) -> list[list[str]]:
        commands: list[list[str]] = []
        options: list[str] = []
        for _, group in groupby(self.findings.results, lambda result: (
                result.scenario, result.changes, result.seed, list(result.point))):
            command = self.series(list(group))
            if command[0] == "muster run" and command[2:] == options:
                commands[-1].insert(-len(options), command[1])
            else:
                commands.append(command)
                options = command[2:]
            if len(commands) > MOST_COMMANDS:
                raise Unrecorded
        return commands

    def compare(self) -> list[str]:
        results = self.findings.results
        command = self.start("compare", results[0])
        if len(results) == 1:  # A CSV has only words for the second, which may be cut short.
            variant = self.findings.comparison.variant if self.findings.comparison else ""
            changes = re.split(r", (?=[\w.]+=)", variant)
            if not all(re.fullmatch(r"[\w.]+=([\w+-]+|\d\.\d{1,4})", one) for one in changes):
                raise Unrecorded
        elif len(command) == 2 and results[0].scenario != results[1].scenario:
            second, changes = self.scenario(results[1])
            command.append(second)
        elif results[0].ruleset == results[1].ruleset:
            changes = assignments(results[1].params, flattened(results[0].params))
            if not changes:
                command.insert(1, command[1])
        else:  # `--set` would change both.
            raise Unrecorded
        return command + [_option("with", change) for change in changes] + self.effort(results)

    def audit(self) -> list[str]:
        audit, base = self.findings.audit, self.findings.results[0]
        if not audit or any(change.games != base.games for change in audit.changes):
            raise Unrecorded
        kinds = {change.kind for change in audit.changes} | ({"ruling"} if audit.lowest else set())
        assumed = {"ruling", "supplied", "tactic"}
        named = sorted(kinds - assumed if assumed <= kinds else kinds)
        return (self.start("audit", base) + [_option("kind", kind) for kind in named] +
                self.effort([base]))

    def tune(self) -> list[str]:
        answers, results = self.findings.answers, self.findings.results
        first, tried = answers[0], [seen for answer in answers for seen in answer.candidates]
        command = (self.start("tune", results[0]) + _candidates([seen.point for seen in tried]) +
                   _grid("for", [answer.case for answer in answers]))
        measure, target = first.aim()
        if target is not None:
            command.append(_option("target", first.target))
        command += [_option("where", condition) for condition in first.where]
        is_rate = measure in results[0].outcomes
        usual = 0.01 if is_rate else max(0.01 * abs(target or 0), 0.01)
        if not math.isclose(first.tolerance, usual):
            command.append(_option("tolerance", percent_text(first.tolerance) if is_rate
                                   else first.tolerance))
        # Left alone, the race has a higher cap than the measurement.
        chosen = (results[0].games != GAMES_TO_MEASURE or
                  max(seen.games for seen in tried) == GAMES_TO_MEASURE)
        return command + self.effort(results, chosen)

    def commands(self) -> list[list[str]]:
        findings = self.findings
        if findings.kind == "compare":
            return [self.compare()]
        if findings.kind not in ("tune", "audit"):
            return self.plays()
        # Their searches depend on the effort that was asked for, which is then not known.
        if not findings.complete or any(result.stopped_by == "precision"
                                        for result in findings.results):
            raise Unrecorded
        return [self.tune() if findings.kind == "tune" else self.audit()]


def _from_the_file(findings: Findings) -> Recipe:
    if findings.raw is None:
        return Recipe([], "This CSV does not record enough to rebuild its command. Save the "
                          "result as JSON too (-o results.json), and make the report from that.")
    name = os.path.basename(findings.name) if findings.name != "standard input" else "results.json"
    searched = " It plays the measured results again, not the analysis behind them."
    return Recipe([["muster run", _file_operand(name)]],
                  "The first command cannot be rebuilt, so this one needs the result file." +
                  (searched if findings.kind in ("tune", "audit", "compare") else ""))


def recipe_of(findings: Findings, catalogue: Catalogue) -> Recipe:
    builder = _Builder(findings, catalogue)
    try:
        commands = builder.commands()
    except Unrecorded:
        return _from_the_file(findings)
    if sum(len(piece) for command in commands for piece in command) > LONGEST_COMMAND:
        return _from_the_file(findings)
    if findings.raw is None and any(result.built_in is None for result in findings.results):
        return _from_the_file(findings)
    version = (findings.raw or {}).get("version")
    note = (f"With muster {version}, this gives the same figures on any machine." if version else
            "With the same version of muster and the same scenario, this gives the same figures.")
    return Recipe(commands, note + (" It needs the scenario's file." if builder.needs_file else ""))
