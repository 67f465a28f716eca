"""A game's own words, as a result records them."""
from dataclasses import dataclass
from typing import Any, Mapping, NamedTuple


def is_rules_file(name: str) -> bool:
    """A user's own game is named after its file."""
    return name.lower().endswith(".lua")


class Parameter(NamedTuple):
    type: str = ""
    kind: str = ""  # printed, ruling, supplied or tactic
    help: str = ""
    meanings: Mapping[str, str] = {}  # a line of help for each value of a choice


@dataclass
class RuleSet:
    title: str
    source: str
    sides: tuple[str, str]
    triumph: str
    caveats: tuple[str, ...]
    labels: dict[str, str]  # {a} and {b} stand for the sides
    parameters: dict[str, Parameter]  # * stands for any row of a list
    defaults: dict[str, Any]
    stage: str  # what the players call one, such as "turn"
    gauges: dict[str, str]  # each one's label

    def parameter(self, path: str) -> Parameter:
        parts = path.split(".")
        in_any_row = ".".join([parts[0], "*", parts[-1]])
        return self.parameters.get(path if path in self.parameters else in_any_row, Parameter())
