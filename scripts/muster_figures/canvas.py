"""The sheet that every picture is drawn on."""
from __future__ import annotations

import io
from dataclasses import dataclass

from matplotlib.figure import Figure

FORMATS = ("png", "svg", "pdf")


@dataclass
class Picture:
    figure: Figure
    title: str
    alt: str


def as_bytes(figure: Figure, extension: str) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format=extension)
    return file.getvalue()


def as_svg(figure: Figure) -> str:
    """An <svg> element, without the XML prologue."""
    text = as_bytes(figure, "svg").decode()
    return text[text.index("<svg"):]
