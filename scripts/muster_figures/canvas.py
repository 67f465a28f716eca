"""The sheet that every picture is drawn on, filled from the top down, in inches."""
import io
import re
import warnings
from dataclasses import dataclass
from typing import Any, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D, ScaledTranslation

from .model import Findings, Result
from .numbers import percent_text
from .style import (BODY, FAINT, INK, RULE, SMALL, VERMILION, cut, literal, use_style, width_of,
                    wrapped)
from .text import counted, fitted, printable

FORMATS = ("png", "svg", "pdf")
WIDTH, MARGIN = 7.2, 0.3
ROOM = WIDTH - 2 * MARGIN
_UNDATED: dict[str, dict[str, None]] = {
    "png": {"Software": None},
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}


@dataclass
class Picture:
    figure: Figure
    title: str
    alt: str


def as_bytes(figure: Figure, extension: str) -> bytes:
    file = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # A letter that the font lacks is drawn as a box.
        figure.savefig(file, format=extension, metadata=_UNDATED[extension])
    if extension == "svg":  # Groups' names repeat, which neither SVG nor a page allows.
        return re.sub(rb'<g id="[^"]*"', b"<g", file.getvalue())
    return file.getvalue()


def as_svg(figure: Figure) -> str:
    """An <svg> element, without the XML prologue."""
    text = as_bytes(figure, "svg").decode()
    return text[text.index("<svg"):]


def scenario_text(result: Result) -> str:
    name = fitted(result.title or result.scenario, 100)
    return f"{name}, with {result.changes}" if result.changes else name


class Sheet:
    def __init__(self, findings: Findings) -> None:
        use_style()
        self.findings, self.first = findings, findings.results[0]
        self.figure: Any = Figure(figsize=(WIDTH, WIDTH))
        self.depth, self.title = MARGIN - 0.06, ""
        self.notes: list[str] = []
        self._boxes: list[tuple[Axes, float, float, float, float]] = []
        self._inches = (Affine2D().scale(1, -1) + self.figure.dpi_scale_trans +
                        ScaledTranslation(0, 1, self.figure.transFigure))

    def write(self, left: float, depth: float, text: str, **style: Any) -> None:
        self.figure.text(left, depth, literal(text), transform=self._inches, **style)

    def mark(self, xs: Sequence[float], depth: float, **style: Any) -> None:
        self.figure.add_artist(Line2D(xs, [depth] * len(xs), transform=self._inches, **style))

    def say(self, text: str, size: float = BODY, colour: str = INK, most: int = 2,
            bold: bool = False) -> None:
        for line in wrapped(text, ROOM, size, most, bold):
            self.depth += 1.35 * size / 72
            self.write(MARGIN, self.depth, line, size=size, color=colour,
                       weight="bold" if bold else "normal")

    def head(self, title: str, subtitle: str) -> None:
        self.title = printable(title)
        self.say(title, 13, most=3, bold=True)
        self.depth += 0.05
        self.say(subtitle, 9.5, FAINT)
        if not self.findings.complete:
            self.depth += 0.05
            self.say("Incomplete: play was interrupted.", 9.5, VERMILION, bold=True)
        self.depth += 0.2

    def key(self, entries: Sequence[tuple[str, dict[str, Any]]]) -> None:
        """A legend in rows. Each entry has its words and the style of its line or marker."""
        left = MARGIN
        self.depth += 0.08
        for text, style in entries:
            text = cut(text, ROOM - 0.4, 8.5)
            indent = 0.17 if style.get("linestyle") == "none" else 0.34
            if left + indent + width_of(text, 8.5) > WIDTH - MARGIN:
                left, self.depth = MARGIN, self.depth + 0.19
            end = left + indent - 0.07
            self.mark([left, (left + end) / 2, end], self.depth - 0.04, markevery=[1], **style)
            self.write(left + indent, self.depth, text, size=8.5)
            left += indent + width_of(text, 8.5) + 0.22
        self.depth += 0.17

    def axes(self, left: float, width: float, height: float) -> Axes:
        """Placed at the present depth, which the caller then moves on."""
        axes: Axes = self.figure.add_axes((0, 0, 1, 1))
        self._boxes.append((axes, left, self.depth, width, height))
        return axes

    def finish(self, alt: str, games: str = "") -> Picture:
        self.mark([MARGIN, WIDTH - MARGIN], self.depth, color=RULE, linewidth=0.8)
        self.depth += 0.04
        self.say(" ".join([self._method(games)] + self.notes), SMALL, INK, most=5)
        self.depth += 0.03
        for caveat in self._caveats():
            self.say(caveat, SMALL, FAINT, most=5)
        height = round(self.depth + MARGIN - 0.06, 2)
        self.figure.set_size_inches(WIDTH, height)
        for axes, left, top, wide, high in self._boxes:
            axes.set_position((left / WIDTH, 1 - (top + high) / height, wide / WIDTH,
                               high / height))
        warning = "" if self.findings.complete else " The result is incomplete."
        return Picture(self.figure, self.title, printable(f"{self.title}. {alt}{warning}"))

    def _method(self, games: str) -> str:
        results = self.findings.results
        seeds = sorted({result.seed for result in results} - {""})
        seed = f", seed{'s' if len(seeds) > 1 else ''} {', '.join(seeds[:4])}" if seeds else ""
        return (f"{games or games_text(results)}{seed}{' and others' if seeds[4:] else ''}. "
                f"Intervals are at {percent_text(self.findings.confidence)}, and measure the luck "
                "of the dice alone.")

    def _caveats(self) -> list[str]:
        by_rules = {result.ruleset: " ".join(result.caveats)
                    for result in self.findings.results}
        return [f"{name}: {text}" if len(by_rules) > 1 else text
                for name, text in list(by_rules.items())[:8] if text]


def games_text(results: Sequence[Result]) -> str:
    counts = [result.games for result in results if result.games] or [0]
    least = f"{min(counts):,} to " if min(counts) < max(counts) else ""
    return f"{least}{counted(max(counts), 'game')}{' each' if len(counts) > 1 else ''}"
