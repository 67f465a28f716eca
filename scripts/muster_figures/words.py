"""Each game's own words, from `muster describe`."""
from __future__ import annotations

import json
import re
import subprocess
from dataclasses import dataclass, field
from typing import Any

from .model import OUTCOMES, Result


@dataclass
class Parameter:
    path: str
    help: str = ""
    kind: str = ""  # printed, ruling, supplied or tactic
    type: str = ""
    default: Any = None


@dataclass
class RuleSet:
    """The defaults are the plain words for a rule set that this muster does not know."""
    title: str = ""
    source: str = ""
    sides: tuple[str, str] = ("Side A", "Side B")
    triumph: str = "win"
    caveats: tuple[str, ...] = ()
    labels: dict[str, str] = field(default_factory=dict)
    parameters: dict[str, Parameter] = field(default_factory=dict)


def _describe(muster: str, name: str) -> RuleSet:
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,60}", name):  # Never an option or a path.
        return RuleSet()
    try:
        told = json.loads(subprocess.run([muster, "describe", name, "--format", "json"],
                                         stdin=subprocess.DEVNULL, capture_output=True,
                                         check=True, timeout=30).stdout)
    except (OSError, ValueError, subprocess.SubprocessError):
        return RuleSet()
    return RuleSet(
        told["title"], told["source"], (told["sides"][0], told["sides"][1]), told["triumph"],
        tuple(told["caveats"]), {metric["name"]: metric["label"] for metric in told["metrics"]},
        {entry["path"]: Parameter(entry["path"], entry["help"], entry["kind"], entry["type"],
                                  entry["value"]) for entry in told["parameters"]})


def _without_row(path: str) -> list[str]:
    parts = path.split(".")
    return parts[:1] + parts[2:] if len(parts) > 2 else []


class Words:
    def __init__(self, muster: str) -> None:
        self._muster = muster
        self._known: dict[str, RuleSet] = {}

    def rules(self, result: Result) -> RuleSet:
        if result.ruleset not in self._known:
            self._known[result.ruleset] = _describe(self._muster, result.ruleset)
        return self._known[result.ruleset]

    def sides(self, result: Result) -> tuple[str, str]:
        return result.sides or self.rules(result).sides

    def caveats(self, result: Result) -> tuple[str, ...]:
        return result.caveats or self.rules(result).caveats

    def triumph(self, result: Result) -> str:
        """Such as "The Jocks hold the hill"."""
        side = self.sides(result)[0]
        article = "" if side == "Side A" or side.lower().startswith("the ") else "The "
        return f"{article}{side} {self.rules(result).triumph}"

    def label(self, result: Result, measure: str) -> str:
        """Such as "Jocks win" for an outcome, or "Pathans killed" for a metric."""
        sides, rules = self.sides(result), self.rules(result)
        name, _, given = measure.partition(".given_")
        if given:
            return f"{self.label(result, name)} ({self.label(result, given)})"
        if name in OUTCOMES:
            return (f"{sides[0]} win", f"{sides[1]} win", "Draw",
                    "Unfinished")[OUTCOMES.index(name)]
        if name in rules.labels:
            renamed = dict(zip(rules.sides, sides))
            either = "|".join(map(re.escape, rules.sides))
            return re.sub(rf"\b({either})\b", lambda found: renamed[found[0]], rules.labels[name])
        plain = {"casualties_a": f"{sides[0]} lost", "casualties_b": f"{sides[1]} lost"}
        return plain.get(name, name.replace("_", " ").capitalize())

    def parameter(self, result: Result, path: str) -> Parameter:
        """A field in a list's row that the scenario added is like that field in any other row."""
        known = self.rules(result).parameters
        if path in known:
            return known[path]
        for other in known.values():
            if _without_row(path) and _without_row(path) == _without_row(other.path):
                return Parameter(path, other.help, other.kind, other.type)
        return Parameter(path)
