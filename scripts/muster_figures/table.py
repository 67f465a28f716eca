"""The cells of a CSV, in any of muster's dialects."""
from __future__ import annotations

import csv
import io
import math
import re
from typing import Iterator

from .errors import BadData
from .model import Estimate, Point, Value

LARGEST = 1e20
_GUARDED = re.compile(r"' *[-=+@]")
_NUMBER = re.compile(r"-?\d{1,18}(\.\d+)?([eE][-+]?\d\d?)?")


def unguarded(cell: str) -> str:
    """Takes off the apostrophe that keeps a spreadsheet from seeing a formula."""
    return cell[1:] if _GUARDED.match(cell) else cell


def value_from(text: str, decimal_mark: str = ".") -> Value:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    digits = text.replace(decimal_mark, ".")
    if not _NUMBER.fullmatch(digits):
        return unguarded(text)
    return int(digits) if digits.lstrip("-").isdigit() else float(digits)


class Table:
    def __init__(self, text: str) -> None:
        european = text.startswith(("scenario;", '"scenario";'))
        self.decimal_mark = "," if european else "."
        csv.field_size_limit(max(len(text), csv.field_size_limit()))
        self._lines = csv.reader(io.StringIO(text, newline=""), strict=True,
                                 delimiter=";" if european else ",")
        self.header = self._next() or []
        if "changes" not in self.header:
            raise BadData("it has no column called changes")
        # Varied parameters are known by their place, since one may share a metric's name.
        self.varied = range(2, self.header.index("changes"))
        self.columns = {name: place for place, name in enumerate(self.header)
                        if place not in self.varied}

    def _next(self) -> list[str] | None:
        try:
            return next(self._lines, None)
        except csv.Error as error:
            raise BadData(f"line {self._lines.line_num} is not whole CSV") from error

    def __iter__(self) -> Iterator[Row]:
        while (cells := self._next()) is not None:
            if not any(cells):
                continue
            if len(cells) != len(self.header):
                raise BadData(f"line {self._lines.line_num} has {len(cells)} cells, and the header "
                              f"has {len(self.header)}")
            yield Row(self, cells, self._lines.line_num)


class Row:
    def __init__(self, table: Table, cells: list[str], line: int) -> None:
        self.table, self.cells, self.line = table, cells, line

    def wrong(self, column: str, expected: str) -> BadData:
        return BadData(f'line {self.line} has "{self.cell(column)[:30]}" for {column}, which '
                       f"should be {expected}")

    def cell(self, column: str) -> str:
        try:
            return self.cells[self.table.columns[column]]
        except KeyError:
            raise BadData(f"it has no column called {column}") from None

    def text(self, column: str) -> str:
        return unguarded(self.cell(column))

    def number(self, column: str) -> float:
        cell = self.cell(column)
        try:
            number = float(cell.replace(",", ".")) if cell else math.nan
        except ValueError:
            raise self.wrong(column, "a number") from None
        if abs(number) > LARGEST:
            raise self.wrong(column, "a smaller number")
        return number

    def whole(self, column: str) -> int:
        number = self.number(column)
        if not number.is_integer():
            raise self.wrong(column, "a whole number")
        return int(number)

    def estimate(self, column: str, prefix: str) -> Estimate:
        return Estimate(self.number(column), self.number(prefix + "low"),
                        self.number(prefix + "high"))

    def value(self, column: str) -> Value:
        return value_from(self.cell(column), self.table.decimal_mark)

    def point(self) -> Point:
        table = self.table
        return {table.header[place]: value_from(self.cells[place], table.decimal_mark)
                for place in table.varied if self.cells[place]}

    def identity(self) -> list[str]:
        return self.cells[:self.table.varied.stop + 2]
