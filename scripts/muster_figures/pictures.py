"""Chooses the picture for a file."""
from __future__ import annotations

import warnings
from math import isnan

from .canvas import Picture, Sheet
from .draw_audit import draw_audit
from .draw_batch import draw_batch
from .draw_best import draw_best
from .draw_cases import draw_cases
from .draw_compare import draw_compare
from .draw_dice import draw_dice
from .draw_replay import draw_replay
from .draw_run import draw_run
from .draw_sweep import draw_sweep
from .draw_timeline import draw_timeline
from .draw_tune import draw_tune
from .errors import Refusal
from .measure import choose_measure
from .model import Findings
from .text import counted


def draw(findings: Findings, y: str | None = None, narrow: bool = False) -> Picture:
    """The narrow form is for a phone: it is legible at 340 px wide."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Measuring a letter that the font lacks gives one.
        if findings.dice:
            if y:
                raise Refusal(f"{findings.name} holds the odds of dice, so --y has nothing to "
                              "choose.")
            return draw_dice(findings, findings.dice, narrow)
        if findings.replay:
            if y:
                raise Refusal(f"{findings.name} holds one game, so --y has nothing to choose.")
            return draw_replay(findings, findings.replay, narrow)
        sheet = Sheet(findings, narrow)
        return (sheet.first.timeline and draw_timeline(sheet, y)) or _draw(sheet, y)


def _draw(sheet: Sheet, y: str | None) -> Picture:
    findings = sheet.findings
    measure = choose_measure(findings, y)
    if findings.audit:
        return draw_audit(sheet, measure, findings.audit)
    if findings.best:
        return draw_best(sheet, measure, findings.best)
    if findings.comparison:
        return draw_compare(sheet, measure, findings.comparison)
    if findings.answers:
        return (draw_cases if findings.answers[1:] else draw_tune)(sheet, measure)
    results = [result for result in findings.results
               if not isnan(result.estimate(measure.name).value)]
    if not results:
        raise Refusal(f"{findings.name} holds no figures for {measure.name}.")
    if lacking := len(findings.results) - len(results):
        sheet.notes.append(f"Left out, with no such figure: {counted(lacking, 'result')}.")
    if findings.kind == "run":
        return draw_run(sheet, measure)
    return (draw_sweep if findings.kind == "sweep" else draw_batch)(sheet, measure, results)
