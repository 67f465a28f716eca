"""What a page is made of. Everything here is plain text, which the template escapes."""

from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass
class Row:
    cells: list[str]
    marked: bool = False
    note: str = ""  # in small print, under the first cell


@dataclass
class Table:
    caption: str
    headings: list[str]
    align: str  # a letter for each column: l for words, r for figures, i for intervals
    rows: list[Row]
    note: str = ""
    folded: bool = False
    naming: int = 1  # how many of the first columns say which row it is


class Cell(NamedTuple):
    text: str
    shade: int = 0  # from 1, the palest; 0 is none


@dataclass
class Block:
    """Some columns of an umpire's table."""
    stages: list[str]
    rows: list[tuple[str, list[Cell]]]


@dataclass
class UmpireTable:
    title: str
    explanation: str
    corner: str  # what the stages are called
    blocks: list[Block]
    narrow_blocks: list[Block]  # for a phone
    key: list[Cell]
    note: str


@dataclass
class Summary:
    verdict: list[str]
    tables: list[Table]
    method: str
    remarks: list[str] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)  # what the choices in the tables mean
    advice: list[Table] = field(default_factory=list)  # to follow the verdict
    umpire_tables: list[UmpireTable] = field(default_factory=list)


@dataclass
class Image:
    alt: str
    address: str
    narrow_address: str  # of the form for a phone
    tall: bool  # too tall for one sheet of paper


@dataclass
class Setting:
    path: str
    value: str
    meaning: str
    mark: str  # how it departs from the rule set's default, if it does
    choice: str = ""  # what this value of a choice means
    lines: list[str] = field(default_factory=list)  # such as a map, in place of `value`


@dataclass
class SettingGroup:
    heading: str
    meaning: str
    settings: list[Setting]


@dataclass
class Assumptions:
    """The values in force in one scenario."""

    title: str
    changed: list[Setting]
    groups: list[SettingGroup]
    repeats: list[str] = field(default_factory=list)  # sentences, for groups that stand earlier


@dataclass
class Commands:
    lines: list[list[str]]  # each in quoted pieces, between which a line may break
    note: str = ""


@dataclass
class Notes:
    text: str
    warning: str = ""  # why they may not hold for what was played


@dataclass
class RulesFile:
    name: str
    text: str
    earlier_part: int = 0  # of the page, if that has the text already


@dataclass
class Section:
    file: str
    question: str
    title: str
    changes: str  # the rest of the heading, such as "with jocks=2"
    sources: list[str]
    notes: Notes
    complete: bool
    summary: Summary
    images: list[Image]
    caveats: list[str]
    assumptions: list[Assumptions]
    assumptions_note: str
    rerun: Commands
    is_exact: bool = False  # no games were played, and nothing was assumed
    rules_files: list[RulesFile] = field(default_factory=list)
    layouts: list[Image] = field(default_factory=list)  # the table as it is set up
