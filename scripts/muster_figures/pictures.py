"""Chooses the pictures for a file."""
from __future__ import annotations

from matplotlib.figure import Figure

from .canvas import Picture, as_svg
from .model import Findings
from .words import Words

__all__ = ["Picture", "as_svg", "pictures"]


def pictures(findings: Findings, words: Words, y: str | None = None) -> list[Picture]:
    """The first is the one that `muster plot` writes."""
    return [Picture(Figure(), findings.kind, findings.kind)]
