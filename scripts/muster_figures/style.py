"""Colours and type. The hues are Okabe and Ito's, which colour-blind readers can tell apart."""
from functools import lru_cache
from typing import Any

import matplotlib
from matplotlib.colors import to_hex, to_rgb
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.textpath import TextToPath

from .text import printable

INK, FAINT, GREY, RULE = "#1f2328", "#59616b", "#9aa1a9", "#e4e7ea"
BLUE, VERMILION, GREEN = "#0072b2", "#d55e00", "#009e73"
ORANGE, PURPLE, SKY = "#e69f00", "#cc79a7", "#56b4e9"
SERIES = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY)
MARKERS = "osD^vP"
KIND_COLOURS = {"ruling": BLUE, "supplied": ORANGE, "tactic": GREEN, "printed": PURPLE}
DASHED: dict[str, Any] = {"color": INK, "linewidth": 0.9, "linestyle": (0, (4, 3))}
KeyEntry = tuple[str, dict[str, Any]]  # its words, and the style of its line or marker
EVEN_KEY = ("even: both sides win as often", DASHED)
BODY, TICKS = 9.0, 8.5
LINE = 0.145  # from one line of body text to the next

_SETTINGS: Any = {
    "font.sans-serif": ["DejaVu Sans", "Verdana"], "font.size": BODY, "text.color": INK,
    "axes.edgecolor": GREY, "axes.linewidth": 0.7, "axes.labelcolor": INK, "axes.axisbelow": True,
    "axes.spines.top": False, "axes.spines.right": False, "axes.spines.left": False,
    "axes.titlesize": BODY, "axes.titleweight": "bold", "axes.titlelocation": "left",
    "axes.titley": 1.0, "axes.formatter.useoffset": False, "axes.formatter.limits": (-6, 9),
    "grid.color": RULE, "grid.linewidth": 0.7, "xtick.color": FAINT, "ytick.color": FAINT,
    "xtick.labelsize": TICKS, "ytick.labelsize": TICKS, "xtick.major.size": 3,
    "ytick.major.size": 0, "xtick.major.width": 0.7, "lines.solid_capstyle": "butt",
    "savefig.dpi": 200, "text.hinting": "no_hinting", "svg.fonttype": "none",
    "svg.hashsalt": "muster",
}


def pale(colour: str) -> str:
    return str(to_hex([0.6 + 0.4 * part for part in to_rgb(colour)]))


def swatch(colour: str) -> dict[str, Any]:
    return {"marker": "s", "markersize": 7, "color": colour, "linestyle": "none"}


def use_style() -> None:
    """A user's own matplotlibrc must not change a picture."""
    matplotlib.rcdefaults()
    matplotlib.rcParams.update(_SETTINGS)


def literal(text: str) -> str:
    """Keeps matplotlib from reading dollar signs as mathematics."""
    return printable(text).replace("$", r"\$")


@lru_cache(maxsize=None)
def _advance(letter: str, bold: bool) -> float:
    """In ems. The bars give a space something to hold apart."""
    font = FontProperties(family=["DejaVu Sans"], size=100, weight="bold" if bold else "normal")
    full, empty = (TextToPath().get_text_width_height_descent(text, font, False)[0]
                   for text in (f"|{letter}|", "||"))
    # A browser may find a square glyph where this font has none.
    return max(float(full - empty) / 100, 1.0 if letter >= "\u2e80" else 0.02)


@lru_cache(maxsize=None)
def font_has(letter: str, bold: bool) -> bool:
    font = FontProperties(family=["DejaVu Sans"], weight="bold" if bold else "normal")
    return bool(get_font(findfont(font)).get_char_index(ord(letter)))


def width_of(text: str, size: float = BODY, bold: bool = False) -> float:
    """In inches, as are all lengths on a sheet."""
    return sum(_advance(letter, bold) for letter in printable(text)) * size / 72


def _letters_within(text: str, width: float, size: float, bold: bool) -> int:
    for count, letter in enumerate(text):
        width -= width_of(letter, size, bold)
        if width < -1e-9:
            return max(count, 1)
    return len(text)


def cut(text: str, width: float, size: float = BODY, bold: bool = False) -> str:
    count = _letters_within(text, width, size, bold)
    return text if count == len(text) else text[:max(count - 2, 1)].rstrip() + "…"


def _break_within(text: str, count: int) -> int:
    """At a space if one is near enough, or else between the parts of a path."""
    space = text.rfind(" ", 0, count + 1)
    joint = max(text.rfind(mark, 0, count) for mark in "._=,/-") + 1
    return next((end for end in (space, joint) if end > count // 3), count)


def wrapped(text: str, width: float, size: float, most: int, bold: bool = False) -> list[str]:
    rest = printable(text).strip()
    lines: list[str] = []
    while len(lines) < most - 1 and (count := _letters_within(rest, width, size, bold)) < len(rest):
        end = _break_within(rest, count)
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return lines + [cut(rest, width, size, bold)]
