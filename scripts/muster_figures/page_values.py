"""The values in force in a result, and what they mean."""
from dataclasses import replace
from typing import Any, Dict, Sequence

from .model import Findings, Result
from .numbers import value_text
from .page_changes import distinct_scenarios, flattened, name_of, params_of
from .page_parts import Assumptions, Section, Setting, SettingGroup
from .text import fitted, listed
from .words import Parameter, is_rules_file

Values = Dict[str, Any]  # by dotted path

MOST_SCENARIOS = 12
KINDS = (
    ("ruling", "Rulings", "The source can be read in more than one way; it was read like this."),
    ("supplied", "Supplied values", "The source lacks these, so they had to be chosen."),
    ("tactic", "Tactics", "The choices that the players were taken to make."),
)


def _shown(value: Any) -> str:
    return '""' if value == "" else value_text(value)


def _mark(path: str, value: Any, kind: str, defaults: Values) -> str:
    if not defaults or (path in defaults and defaults[path] == value):
        return ""
    if path not in defaults:
        return "added"
    if isinstance(value, list):
        return "changed"
    return f"changed from {_shown(defaults[path])}" + ", which the source gives" * (
        kind == "printed")


def _setting(path: str, value: Any, known: Parameter, defaults: Values) -> Setting:
    mark = _mark(path, value, known.kind, defaults)
    if isinstance(value, list):
        return Setting(path, "", known.help, mark, lines=list(map(str, value)))
    return Setting(path, _shown(value), known.help, mark, known.meanings.get(str(value), ""))


def choices_in(results: Sequence[Result]) -> list[str]:
    """A line of help for each value of a choice that was varied."""
    lines = {f"{path}={value}: {meaning}.": None
             for result in results for path, value in result.point.items()
             if (meaning := result.rules.parameter(path).meanings.get(str(value)))}
    return list(lines)


def _rows_left_out(values: Values, defaults: Values) -> list[Setting]:
    rows = dict.fromkeys(path.rpartition(".")[0] for path in defaults if path not in values)
    return [Setting(row, "left out", "", "one of the rule set's own rows") for row in rows if row]


def _assumptions(title: str, result: Result, values: Values, varied: Sequence[str],
                 chosen: set[str]) -> Assumptions:
    defaults = flattened(result.rules.defaults)
    changed: list[Setting] = []
    groups = {kind: SettingGroup(heading, meaning, []) for kind, heading, meaning in KINDS}
    if is_rules_file(result.ruleset) or not result.rules.source:
        groups["supplied"].meaning = "The values that were chosen for this game."
    for path, value in values.items():
        known = result.rules.parameter(path)
        if path in varied:
            setting = Setting(path, "varied", known.help, "as in the tables")
        else:
            setting = _setting(path, value, known, defaults)
        if path in result.links:
            here = f": here, {_shown(value)}" * bool(result.params and not varied)
            setting = Setting(path, result.links[path], known.help, f"linked{here}")
        if path in chosen:
            setting = Setting(path, "the best found", known.help, "")
        if setting.mark:
            changed.append(setting)
        if setting.mark and setting.lines:  # A map is long, and is given once.
            setting = replace(setting, value="as among the changes", lines=[])
        if known.kind in groups:
            groups[known.kind].settings.append(setting)
    return Assumptions(title, changed + _rows_left_out(values, defaults),
                       [group for group in groups.values() if group.settings])


def _scenarios(findings: Findings) -> list[tuple[str, Result]]:
    """One result to stand for each scenario, with a title if there are several."""
    first = findings.results[0]
    if findings.kind == "compare" and len(findings.results) == 2:
        return [(f"{place}: {name_of(findings, result)}", result)
                for place, result in zip(("First", "Second"), findings.results)]
    if findings.kind != "batch":
        return [("", first)]
    return [(f"{name_of(findings, result)} ({result.scenario})", result)
            for result in distinct_scenarios(findings)]


def assumptions_of(findings: Findings) -> tuple[list[Assumptions], str]:
    """Also gives a note on what is missing."""
    scenarios = _scenarios(findings)
    found, unknown, notes = [], [], []
    chosen = {path for result in findings.results for path in result.chosen}
    if findings.best or any(answer.best_play for answer in findings.answers):
        notes.append("A tactic's value below is the scenario's own, from which the search set out.")
    for title, result in scenarios[:MOST_SCENARIOS]:
        values = flattened(params_of(result))
        # A lone point is a value like any other, but a CSV keeps it apart from the changes.
        varied = list(result.point) if findings.kind != "run" else []
        if values:
            found.append(_assumptions(title, result, {**values, **result.point}, varied, chosen))
        elif result.scenario and not (findings.is_json and is_rules_file(result.ruleset)):
            changes = f" (with {fitted(result.changes, 300)})" if result.changes else ""
            unknown.append(result.scenario + changes)
    if not findings.is_json:
        notes.append("A CSV file does not record the values in force; a JSON result does.")
        if found:
            notes.append("Those below are the built-in scenario's, with the changes that the "
                         "file names.")
    if unknown:
        notes.append(f"The values of {listed(unknown)} cannot be shown.")
    if len(scenarios) > MOST_SCENARIOS:
        notes.append(f"Only the first {MOST_SCENARIOS} of the {len(scenarios):,} scenarios are "
                     "set out here.")
    return found, " ".join(notes)


def refer_to_earlier(sections: Sequence[Section]) -> None:
    """Puts a sentence in place of each list that the page has already given."""
    given: list[tuple[SettingGroup, int, str]] = []
    for part, section in enumerate(sections, 1):
        for assumed in section.assumptions:
            repeats: dict[str, list[str]] = {}
            for group in list(assumed.groups):
                earlier = next((one for one in given if one[0] == group), None)
                if not earlier:
                    given.append((group, part, assumed.title))
                    continue
                places = [f"in part {earlier[1]}"] * (earlier[1] != part)
                places += [f"under “{earlier[2]}”"] * bool(earlier[2])
                repeats.setdefault(", ".join(places), []).append(group.heading.lower())
                assumed.groups.remove(group)
            assumed.repeats = [f"The {listed(headings)} are as {place}."
                               for place, headings in repeats.items()]
