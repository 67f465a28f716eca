"""The sheet that every picture is drawn on, filled from the top down, in inches."""
import io
import re
import warnings
from dataclasses import dataclass
from typing import Any, Callable, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, ScaledTranslation

from .model import Findings, Result
from .numbers import percent_text
from .style import (BODY, FAINT, INK, LINE, RULE, TICKS, VERMILION, KeyEntry, font_has, literal,
                    use_style, width_of, wrapped)
from .text import counted, fitted, printable

FORMATS = ("png", "svg", "pdf")
# A sheet's width, its margin and its smallest type. At 340 px wide, the narrow one's is 11.1 px.
WIDE, NARROW = (7.2, 0.3, 7.0), (3.4, 0.1, 8.0)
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


def lacking_letters(figure: Figure) -> list[str]:
    """Those that a PNG or a PDF shows as boxes."""
    return list({letter: None for text in figure.findobj(Text) for letter in text.get_text()
                 if letter != "\n" and not font_has(letter, text.get_weight() == "bold")})


def as_svg(figure: Figure) -> str:
    """An <svg> element, without the XML prologue."""
    text = as_bytes(figure, "svg").decode()
    return text[text.index("<svg"):]


def scenario_name(result: Result) -> str:
    return fitted(result.title or result.scenario, 100)


class Sheet:
    def __init__(self, findings: Findings, narrow: bool) -> None:
        use_style()
        self.findings, self.first, self.narrow = findings, findings.results[0], narrow
        self.width, self.left, self.small = NARROW if narrow else WIDE
        self.right, self.room = self.width - self.left, self.width - 2 * self.left
        self.figure: Any = Figure(figsize=(self.width, self.width))
        self.depth, self.title, self._changes = self.left - 0.06, "", ""
        self.notes: list[str] = []
        self._boxes: list[tuple[Axes, float, float, float, float]] = []
        self._inches = (Affine2D().scale(1, -1) + self.figure.dpi_scale_trans +
                        ScaledTranslation(0, 1, self.figure.transFigure))

    def write(self, left: float, depth: float, text: str, **style: Any) -> None:
        self.figure.text(left, depth, literal(text), transform=self._inches, **style)

    def mark(self, xs: Sequence[float], depth: float, **style: Any) -> None:
        self.figure.add_artist(Line2D(xs, [depth] * len(xs), transform=self._inches, **style))

    def say(self, text: str, size: float = BODY, colour: str = INK, most: int = 4,
            bold: bool = False) -> None:
        """A paragraph of up to `most` lines, or as many as hold the same words when narrow."""
        for line in wrapped(text, self.room, size, most * (3 if self.narrow else 1), bold):
            self.depth += 1.35 * size / 72
            self.write(self.left, self.depth, line, size=size, color=colour,
                       weight="bold" if bold else "normal")

    def head(self, title: str, subtitle: str, changes: str, remarks: str = "") -> None:
        """A scenario's title describes it unchanged, so the changes get a line of their own."""
        self.title = printable(title)
        self.say(title, 11 if self.narrow else 13, bold=True)
        self.depth += 0.05
        if subtitle:
            self.say(subtitle, 9.5, FAINT)
        name, *others = {result.other_rules() for result in self.findings.results}
        if name and not others and name not in subtitle:
            self._changes = f" By the rules of {name}."
            self.say(f"By the rules of {name}", 9.5)
        if changes:
            self._changes += f" Changed: {changes}."
            self.say(f"Changed: {changes}", 9.5, most=8)
        if links := self._shared(lambda result: result.links, "="):
            self._changes += f" Linked: {links}."
            self.say(f"Linked: {links}", 9.5)
        if counts := self._shared(lambda result: result.counts, ": "):
            self.say(f"Counted: {counts}", 9.5, FAINT)
        if remarks:
            self.depth += 0.06
            self.say(remarks, most=6)
        if not self.findings.complete:
            self.depth += 0.05
            self.say("Incomplete: play was interrupted.", 9.5, VERMILION, bold=True)
        self.depth += 0.2

    def _shared(self, definitions: Callable[[Result], dict[str, str]], mark: str) -> str:
        """Those that every result has."""
        return "; ".join(
            f"{name}{mark}{text}" for name, text in definitions(self.first).items()
            if all(definitions(result).get(name) == text for result in self.findings.results))

    def key(self, entries: Sequence[KeyEntry]) -> None:
        """A legend in rows."""
        if not entries:
            return
        left = self.left
        self.depth += 0.08
        for text, style in entries:
            indent = 0.17 if style.get("linestyle") == "none" else 0.34
            if self.left < left > self.right - indent - width_of(text, TICKS):
                left, self.depth = self.left, self.depth + 0.19
            end = left + indent - 0.07
            self.mark([left, (left + end) / 2, end], self.depth - 0.04, markevery=[1], **style)
            for number, line in enumerate(wrapped(text, self.room - indent, TICKS, 5)):
                self.depth += LINE * bool(number)
                self.write(left + indent, self.depth, line, size=TICKS)
            left += indent + width_of(text, TICKS) + 0.22
        self.depth += 0.17

    def axes(self, left: float, width: float, height: float) -> Axes:
        """Placed at the present depth, which the caller then moves on."""
        axes: Axes = self.figure.add_axes((0, 0, 1, 1))
        self._boxes.append((axes, left, self.depth, width, height))
        return axes

    def finish(self, alt: str, games: str = "") -> Picture:
        self.mark([self.left, self.right], self.depth, color=RULE, linewidth=0.8)
        self.depth += 0.04
        self.say(" ".join([self._method(games)] + self.notes), self.small, INK, most=12)
        self.depth += 0.03
        for caveat in self._caveats():
            self.say(caveat, self.small, FAINT, most=5)
        height = round(self.depth + max(self.left - 0.06, 0.12), 2)
        self.figure.set_size_inches(self.width, height)
        for axes, left, top, wide, high in self._boxes:
            axes.set_position((left / self.width, 1 - (top + high) / height, wide / self.width,
                               high / height))
        warning = "" if self.findings.complete else " The result is incomplete."
        return Picture(self.figure, self.title,
                       printable(f"{self.title}.{self._changes} {alt}{warning}"))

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
