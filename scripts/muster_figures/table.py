"""The cells of a CSV, as muster wrote it or as a spreadsheet, pandas or R saved it again."""
from __future__ import annotations

import csv
import math
import re
from functools import lru_cache
from itertools import chain, islice
from typing import Iterator, NamedTuple

from .engine import ask
from .errors import BadData
from .model import Estimate, Point, Value
from .read_json import rule_set_named
from .words import is_rules_file

LARGEST = 1e20
MOST_TITLE_LINES = 100
LONGEST_HEADER = 1 << 20  # with the lines above it
_NUMBER = re.compile(r"-?\d{1,18}(\.\d+)?([eE][-+]?\d\d?)?")
_DICE = re.compile(r"'?[-+*/()<>=\dx]*d(\d|%|av|\{)[-+*/()<>=!%{},\dadhklorvx]*")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}([,. '\u2019\xa0\u202f])\d{3}(\1\d{3})*(?!\d)")
# A spreadsheet saves these in its own language.
_TRUTH_WORDS = {**dict.fromkeys(("true", "wahr", "vrai", "verdadero", "vero", "waar"), True),
                **dict.fromkeys(("false", "falsch", "faux", "falso", "onwaar"), False)}
_TRUTHS = {**_TRUTH_WORDS, "1": True, "yes": True, "0": False, "no": False}
_COLUMNS_OF_DICE = {"notation", "value", "chance"}
_COLUMNS_OF_REPLAY = {"stage", "win_a", "turning_point"}
_RULES_FILE = re.compile(r'\.lua"? *[,;\t|]', re.IGNORECASE)
PARAM_PREFIX, METRIC_PREFIX = "params.", "metrics."  # before a name that another column has
_MISSING = ("", "NA", "NaN", "nan", "#N/A")


@lru_cache(maxsize=4096)
def unguarded(cell: str) -> str:
    """Takes off the apostrophe that keeps a spreadsheet from seeing a formula or a date."""
    return str(ask("unguarded", cell)) if cell.startswith("'") else cell


@lru_cache(maxsize=None)
def _is_numeric(path: str, ruleset: str = "") -> bool | None:
    """None if the game has no such parameter. Without a game, any will do."""
    numeric: bool | None = ask("numeric", path, ruleset)
    return numeric


def value_from(text: str) -> Value:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if not _NUMBER.fullmatch(text):
        return unguarded(text)
    number = int(text) if text.lstrip("-").isdigit() else float(text)
    return int(number) if number == int(number) else number


def _folded(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().lower())


class Header(NamedTuple):
    line: int  # counting from 0
    separator: str


def _lines_of(text: str) -> Iterator[str]:
    """Unlike StringIO, this makes no copy of the text at four bytes a letter."""
    return (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))


def find_header(text: str) -> Header | None:
    """Looks below any title or sep= line for the columns that every table of muster's has."""
    start = _lines_of(text[:LONGEST_HEADER])
    for number, line in enumerate(islice(start, MOST_TITLE_LINES)):
        for separator in ",;\t|":
            names = {_folded(cell.strip().strip('"')) for cell in line.split(separator)}
            if len(names & {"scenario", "ruleset", "changes", "seed", "complete"}) >= 3 or (
                    names >= _COLUMNS_OF_DICE or names >= _COLUMNS_OF_REPLAY):
                return Header(number, separator)
    return None


class Table:
    def __init__(self, text: str, header: Header) -> None:
        csv.field_size_limit(max(len(text), csv.field_size_limit()))
        self._skipped = header.line
        self._lines = csv.reader(islice(_lines_of(text), header.line, None),
                                 strict=True, skipinitialspace=True, delimiter=header.separator)
        self.header = [name.strip() for name in self._next() or []]
        self._names = [_folded(name) for name in self.header]
        self._width = max(place for place, name in enumerate(self._names) if name) + 1
        self.columns = {name: place for place, name in enumerate(self._names)}
        self.varied: dict[int, str] = {}
        self.metrics: dict[str, str] = {}  # each one's column, if they are known by their place
        self.is_by_place = False
        rows = self._rows()
        self.first = next(rows, None)
        self._all = chain([self.first] if self.first else [], rows)
        self.decimal_mark = "," if header.separator == ";" else "."
        self.is_of_dice = "ruleset" not in self.columns and _COLUMNS_OF_DICE <= set(self.columns)
        self.is_of_replay = "ruleset" not in self.columns and "turning_point" in self.columns
        if self.first:
            if not (self.is_of_dice or self.is_of_replay):
                self._find_varied(self.first, bool(_RULES_FILE.search(text)))
            self._find_decimal_mark(self.first)

    def _find_varied(self, first: Row, has_rules_file: bool) -> None:
        """Parameters are known by name, or by their place if a game is one that muster lacks."""
        if "changes" not in self.columns:
            raise BadData("it has no column called changes")
        rules = rule_set_named(first.word("ruleset"))
        usual = range(self.columns["ruleset"] + 1, self.columns["changes"])
        if has_rules_file or not rules.title or {"counts", "outcome"} <= set(self.columns):
            self._find_by_place(usual)
            return
        lists_games = "outcome" in self.columns
        self.columns, seen = {}, set()
        for place, name in enumerate(self._names):
            # A table of games names its metrics bare, and one may share a parameter's name.
            is_metric = lists_games and place not in usual and (
                name in rules.labels or "".join(first.cells[place:place + 1]) in _MISSING)
            is_varied = not is_metric and _is_numeric(name) is not None
            if name and (name, is_varied) in seen:
                raise BadData(f"it has two columns called {name}")
            seen.add((name, is_varied))
            if is_varied:
                self.varied[place] = self._path(place)
            elif name:
                self.columns[name] = place

    def _find_by_place(self, varied: range) -> None:
        """A user's names keep their spelling, and may be those of another table's columns."""
        fixed = {name: place for name, place in self.columns.items() if place not in varied}
        metrics = range(fixed.get("outcome", self._width) + 1, fixed.get("complete", self._width))
        self.columns, self.is_by_place, seen = {}, True, set()
        for place, name in enumerate(self._names):
            if not name:
                continue
            if (name, place in varied) in seen:
                raise BadData(f"it has two columns called {name}")
            seen.add((name, place in varied))
            if place in varied:
                self.varied[place] = self.header[place].removeprefix(PARAM_PREFIX)
                continue
            if place in metrics:
                metric = self.header[place].removeprefix(METRIC_PREFIX)
                name = self.metrics[metric] = METRIC_PREFIX + metric
            self.columns[name] = place

    def spelling(self, column: str) -> str:
        typed = self.header[self.columns[column]]
        return typed if self.is_by_place or "counts" in self.columns else column

    def _path(self, place: int) -> str:
        """Only the name of a list's row, between the dots, is the user's own to spell."""
        parts = self.header[place].split(".")
        if self.header[place].isupper() or len(parts) < 3:
            return ".".join(map(_folded, parts))
        return ".".join([_folded(parts[0]), *parts[1:-1], _folded(parts[-1])])

    def _find_decimal_mark(self, row: Row) -> None:
        for column in "confidence", "share", "at_least", "chance":
            if column in self.columns and (mark := re.search("[.,]", row.cell(column))):
                self.decimal_mark = mark.group()
                return

    def _next(self) -> list[str] | None:
        try:
            return next(self._lines, None)
        except csv.Error as error:
            raise BadData(f"line {self._line()} is not whole CSV") from error

    def _line(self) -> int:
        return self._skipped + self._lines.line_num

    def _rows(self) -> Iterator[Row]:
        width = self._width
        while (cells := self._next()) is not None:
            if not "".join(cells).strip() or cells == self.header:
                continue
            if len(cells) < width and cells[0].startswith(("#", "```")):
                continue
            if len(cells) < width or any(cells[len(self.header):]):
                raise BadData(f"line {self._line()} has {len(cells)} cells, and the header "
                              f"has {len(self.header)}")
            yield Row(self, cells, self._line())

    def __iter__(self) -> Iterator[Row]:
        return self._all


class Row:
    def __init__(self, table: Table, cells: list[str], line: int) -> None:
        self.table, self.cells, self.line = table, cells, line

    def wrong(self, column: str, expected: str) -> BadData:
        return self._wrong_cell(self.cell(column), column, expected)

    def _wrong_cell(self, cell: str, column: str, expected: str) -> BadData:
        return BadData(f'line {self.line} has "{cell[:30]}" for {column}, which should be '
                       f"{expected}")

    def _cell_at(self, place: int) -> str:
        cell = self.cells[place].strip()
        return "" if cell in _MISSING else cell

    def cell(self, column: str) -> str:
        try:
            return self._cell_at(self.table.columns[column])
        except KeyError:
            raise BadData(f"it has no column called {column}") from None

    def text(self, column: str) -> str:
        return unguarded(self.cell(column))

    def word(self, column: str) -> str:
        """One of muster's own, such as an outcome."""
        return self.text(column).lower()

    def name(self, column: str) -> str:
        """Of a game or a metric. A user's own keeps its capitals."""
        own = is_rules_file(self.cell("ruleset")) or (
            f"{self.text(column)}:" in self.optional_text("counts"))
        return self.text(column) if own else self.word(column)

    def _plain(self, cell: str) -> str:
        """A number without marks between its thousands, and with a decimal point."""
        grouped = _THOUSANDS.match(cell)
        if grouped and (grouped[1] != self.table.decimal_mark or grouped[2]):
            cell = cell.replace(grouped[1], "")
        return cell.replace(",", ".").replace("\u2212", "-")

    def number(self, column: str) -> float:
        cell = self.text(column)
        if cell.isascii() and cell.isdigit() and len(cell) < 16:
            return float(cell)
        try:
            number = float(self._plain(cell).removesuffix("%")) if cell else math.nan
        except ValueError:
            raise self.wrong(column, "a number") from None
        if abs(number) > LARGEST:
            raise self.wrong(column, "a smaller number")
        return number / 100 if cell.endswith("%") else number

    def whole(self, column: str) -> int:
        number = self.number(column)
        if not number.is_integer():
            raise self.wrong(column, "a whole number")
        return int(number)

    def seed(self) -> str:
        """Empty if it was rounded to a number such as 1.84467E+19, and so is no longer known."""
        digits = re.fullmatch(r"(\d+)(\.0*)?", self._plain(self.text("seed")))
        return digits[1] if digits and (len(digits[1]) < 16 or not digits[2]) else ""

    def share(self, column: str) -> float:
        if not 0 <= self.number(column) <= 1:
            raise self.wrong(column, "from 0 to 1")
        return self.number(column)

    def truth(self, column: str) -> bool:
        word = self.word(column)
        if word not in _TRUTHS:
            raise self.wrong(column, "true or false")
        return _TRUTHS[word]

    def estimate(self, column: str, prefix: str) -> Estimate:
        return Estimate(self.number(column), self.number(prefix + "low"),
                        self.number(prefix + "high"))

    def _value(self, cell: str, path: str) -> Value:
        numeric = _is_numeric(path, self.word("ruleset"))
        if numeric is False:  # so the square 4,3 is no decimal
            return _TRUTHS[cell.lower()] if cell.lower() in _TRUTH_WORDS else unguarded(cell)
        if numeric is None and "," in cell and not (
                self.table.decimal_mark == "," or _THOUSANDS.match(cell)):
            return unguarded(cell)
        plain = self._plain(cell).removesuffix("%").rstrip()
        if not _NUMBER.fullmatch(plain):
            if numeric and not _DICE.fullmatch(cell):
                raise self._wrong_cell(cell, path, "a value of that parameter")
            return value_from(cell)
        return value_from(f"{float(plain) / 100:.12g}" if cell.endswith("%") else plain)

    def value(self, column: str, path: str) -> Value:
        return self._value(self.cell(column), path)

    def optional_text(self, column: str) -> str:
        return self.text(column) if column in self.table.columns else ""

    def point(self) -> Point:
        """A cell is blank only in a row without games, or of a game that lacks the parameter."""
        needed = rule_set_named(self.word("ruleset")).parameters
        played = self.optional_text("games") or self.optional_text("game")
        return {path: self._value(cell, path) for place, path in self.table.varied.items()
                if (cell := self._cell_at(place)) or (played and path in needed)}

    def identity(self) -> tuple[str, ...]:
        return (*map(self.cell, ("scenario", "ruleset", "changes", "seed")),
                *map(self.optional_text, ("links", "counts")),
                *map(self._cell_at, self.table.varied))
