"""The frame of a timeline's pictures: panels under headings, each across the sheet."""
from typing import Callable, Sequence

from matplotlib.axes import Axes

from .canvas import Sheet, scenario_name
from .draw_batch import scenario_namer
from .measure import number_ticks
from .model import Result
from .numbers import point_text
from .style import BODY, LINE, TICKS, literal, width_of, wrapped
from .timeline_parts import evenly

INDENT = 0.55  # which holds "100%"


def head_one(sheet: Sheet, title: str, *remarks: str) -> None:
    """For a picture of one result."""
    result = sheet.first
    sheet.head(title, ", ".join(filter(None, [scenario_name(result), point_text(result.point)])),
               result.changes, " ".join(filter(None, remarks)))


def head_several(sheet: Sheet, title: str) -> None:
    changes = {result.changes for result in sheet.findings.results}
    sheet.head(title, "" if sheet.findings.kind == "batch" else scenario_name(sheet.first),
               min(changes) if len(changes) == 1 else "")


def namer(sheet: Sheet) -> Callable[[Result], str]:
    if sheet.findings.kind == "sweep":
        return lambda result: point_text(result.point)
    return scenario_namer(sheet.findings.results)


def some_results(sheet: Sheet, results: Sequence[Result], most: int) -> list[Result]:
    shown, total = evenly(results, most), len(sheet.findings.results)
    if len(shown) < total:
        sheet.notes.append(f"Shown are {len(shown)} of {total:,}.")
    return shown


def indent_for(*ends: float) -> float:
    return max(INDENT, *(width_of(f"{end:,.0f}", TICKS) + 0.2 for end in ends))


def heading(sheet: Sheet, text: str) -> None:
    sheet.depth -= 0.1
    sheet.say(text, bold=True, most=2)
    sheet.depth += 0.13


def panel(sheet: Sheet, height: float, indent: float = INDENT) -> Axes:
    axes = sheet.axes(sheet.left + indent, sheet.room - indent - 0.2, height)
    axes.grid(axis="y")
    sheet.depth += height + 0.4
    return axes


def share_scale(axes: Axes) -> None:
    axes.set_ylim(0, 1)
    number_ticks(axes.yaxis, percent=True, most=4)


def margin_for(low: float, high: float) -> float:
    return max(0.5, (high - low) / 50)


def whole_scale(sheet: Sheet, axes: Axes, low: float, high: float, name: str = "") -> None:
    """Along the foot of the latest panel."""
    spare = margin_for(low, high)
    axes.set_xlim(low - spare, high + spare)
    each = max(width_of(f"{end:,.0f}", TICKS) for end in (low, high)) + 0.18
    number_ticks(axes.xaxis, whole=True, most=max(min(int((sheet.room - 1.2) / each), 17), 2))
    if name:
        lines = wrapped(name, sheet.room - 1.2, BODY, 3)
        axes.set_xlabel("\n".join(map(literal, lines)))
        sheet.depth += LINE * len(lines) + 0.03
