"""One game: each side's chance after every stage."""
from __future__ import annotations

from .canvas import Picture, Sheet
from .measure import measure_for
from .model import FEWEST_FOR_ODDS, Findings, Replay
from .style import INK, MARKERS, ORANGE, KeyEntry, pale, swatch
from .timeline_panels import head_one, panel, share_scale, whole_scale
from .timeline_parts import is_thin, outcomes_in, replay_method, replay_verdict, stage_heading

MOST_DOTS = 40


class _ReplaySheet(Sheet):
    def _method(self, games: str) -> str:
        return games


def draw_replay(findings: Findings, replay: Replay, narrow: bool) -> Picture:
    sheet, moments = _ReplaySheet(findings, narrow), replay.moments
    result, last, turn = sheet.first, moments[-1].stage, replay.turning_point
    headline, more = replay_verdict(result, replay)
    head_one(sheet, headline, f"{more}.")
    measures = [measure_for(result, name) for name in outcomes_in(replay)]
    markers = MARKERS if len(moments) <= MOST_DOTS else [""] * len(measures)
    lines = [{"color": measure.colour, "marker": marker, "markersize": 4, "linewidth": 1.6}
             for measure, marker in zip(measures, markers)]
    thin = [moment for moment in moments[:-1] if is_thin(moment)]
    if thin[MOST_DOTS:]:
        sheet.notes.append(f"{len(thin):,} of the stages rest on under {FEWEST_FOR_ODDS} games.")
        thin = []
    hollow = {"linestyle": "none", "markerfacecolor": "white", "markersize": 4}
    key: list[KeyEntry] = [(measure.label, line) for measure, line in zip(measures, lines)]
    key += [("the turning point", swatch(pale(ORANGE)))] * bool(turn)
    key += [(f"from under {FEWEST_FOR_ODDS} such games",
             {"marker": "o", "color": INK, **hollow})] * bool(thin)
    sheet.key(key)
    axes = panel(sheet, 2.1 if narrow else 2.8)
    for measure, line, marker in zip(measures, lines, MARKERS):
        axes.plot(range(last + 1), [moment.chances[measure.name] for moment in moments],
                  clip_on=False, zorder=3, gid="chance", **line)
        axes.plot([moment.stage for moment in thin],
                  [moment.chances[measure.name] for moment in thin], color=measure.colour,
                  marker=marker, clip_on=False, zorder=4, gid="thin", **hollow)
    if turn:  # Its edge keeps it in sight in a very long game.
        axes.axvspan(turn - 1, turn, color=pale(ORANGE), linewidth=2, zorder=1, gid="turning_point")
    share_scale(axes)
    whole_scale(sheet, axes, 0, last, f"{stage_heading(result)} (0 is the start)")
    return sheet.finish(f"A line of the chance of each ending. {more}.",
                        replay_method(result, replay))
