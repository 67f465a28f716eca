"""Chooses the picture for a timeline."""
from __future__ import annotations

from .canvas import Picture, Sheet
from .draw_fan import draw_courses, draw_fan
from .draw_position import draw_position, draw_positions, draw_stage_odds
from .draw_tension import draw_tension
from .errors import Refusal
from .measure import choose_measure, unknown_text
from .model import OUTCOMES, TENSION
from .timeline_parts import timeline_of, used_gauges


def _gauges_in(sheet: Sheet) -> list[str]:
    return list({name: None for result in sheet.findings.results
                 for stage in timeline_of(result).stages for name in stage.gauges})


def _chosen(sheet: Sheet, y: str) -> str:
    """A gauge comes before a metric of the same name, which `metrics.NAME` still reaches."""
    findings, timeline = sheet.findings, timeline_of(sheet.first)
    own = [*_gauges_in(sheet), *timeline.tension, *OUTCOMES * bool(timeline.position)]
    spellings = {**{name.lower(): name for name in own}, **{name: name for name in own}}
    if name := spellings.get(y) or spellings.get(y.lower()):
        return name
    try:
        choose_measure(findings, y)
    except Refusal:
        known = list(dict.fromkeys([*own, *sheet.first.outcomes, *sheet.first.metrics]))
        if not known:
            raise Refusal(f"{findings.name} is a table of odds, so --y has nothing to "
                          "choose.") from None
        raise Refusal(unknown_text(findings, y, known)) from None
    return ""


def draw_timeline(sheet: Sheet, y: str | None) -> Picture | None:
    """None if `y` is an outcome or a metric of the whole games, which is drawn as for a run."""
    timeline, is_lone = timeline_of(sheet.first), len(sheet.findings.results) == 1
    name = _chosen(sheet, y) if y else ""
    if y and not name:
        return None
    if name in _gauges_in(sheet):
        return draw_fan(sheet, [name]) if is_lone else draw_courses(sheet, name)
    if name in TENSION:
        return draw_tension(sheet, [name])
    if timeline.position:
        return (draw_position(sheet, timeline.position, name or "win_a") if is_lone else
                draw_positions(sheet, timeline.position, name))
    if timeline.tension and not (is_lone and sheet.findings.is_json):
        return draw_tension(sheet, TENSION)
    if not is_lone:
        return draw_courses(sheet, "")
    if timeline.stages and not timeline.stages[0].ended:
        return draw_stage_odds(sheet)
    used = used_gauges(timeline)
    return draw_fan(sheet, [name for name in used if name in ("strength_a", "strength_b")] or
                    used[:2])
