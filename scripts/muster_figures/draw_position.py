"""The odds from a position: against a gauge, or for several results."""
from __future__ import annotations

from typing import Any, Sequence

from matplotlib.axes import Axes

from .canvas import Picture, Sheet
from .measure import FEW_UNWON, measure_for
from .model import FEWEST_FOR_ODDS, OUTCOMES, Band, Estimate, Position
from .numbers import rate_text, rough_rate_text, span_text
from .read_json import blank_result
from .rows import (MOST_ROWS, Row, add_other_outcomes, draw_bars, measured_row, other_outcomes_key,
                   rows_text)
from .style import DASHED, INK, MARKERS, SERIES, KeyEntry, swatch
from .timeline_panels import (head_one, head_several, heading, namer, panel, share_scale,
                              some_results, whole_scale)
from .timeline_parts import (banded, chance_from, evenly, is_thin, joined, position_advice,
                             position_text, position_verdict, spaced, stage_text, timeline_of,
                             unwon_share)

MOST_BANDS, MOST_BANDS_WHEN_NARROW = 64, 32
HOLLOW: dict[str, Any] = {"linestyle": "none", "markerfacecolor": "white"}


def _centre(band: Band, odds: Sequence[Band]) -> float:
    """The gauge's mean in the band's games, which at a thin end is far from its middle."""
    return sum((part.low + part.high) / 2 * part.games() for part in odds
               if band.low <= part.low <= band.high) / band.games()


def _bands(sheet: Sheet, odds: Sequence[Band]) -> list[Band]:
    most = MOST_BANDS_WHEN_NARROW if sheet.narrow else MOST_BANDS
    return [row[0] for row in banded([odds], most)]


def _draw_odds(sheet: Sheet, axes: Axes, odds: Sequence[Band], outcome: str, colour: str,
               marker: str) -> None:
    """A thin band stays off the line, and a wide one shows its width."""
    rated = [(band, chance_from(band, outcome, sheet.findings.confidence))
             for band in _bands(sheet, odds)]
    for thin, style in ((False, {"linewidth": 1.4, "gid": "odds"}),
                        (True, {**HOLLOW, "gid": "thin"})):
        if own := [(band, rate) for band, rate in rated if is_thin(band) == thin]:
            places, rates = [_centre(band, odds) for band, _ in own], [rate for _, rate in own]
            chances, lows, highs = zip(*rates)
            lines: dict[str, Any] = {"color": colour, "linewidth": 0.9,
                                     "alpha": 0.35 if thin else 0.8}
            axes.vlines(places, lows, highs, gid="interval", **lines)
            axes.hlines(chances, [band.low for band, _ in own], [band.high for band, _ in own],
                        **lines)
            axes.plot(places, chances, color=colour, marker=marker, markersize=4, clip_on=False,
                      zorder=3, **style)


def _odds_panel(sheet: Sheet, key: list[KeyEntry], bands: Sequence[Band]) -> Axes:
    thin = (f"under {FEWEST_FOR_ODDS} games: too few to go by",
            {"marker": "o", "markersize": 4, "color": INK, **HOLLOW})
    sheet.key(key + [thin] * any(map(is_thin, bands)))
    axes, whole = panel(sheet, 2.1 if sheet.narrow else 2.8), joined(bands)
    share_scale(axes)
    whole_scale(sheet, axes, whole.low, whole.high,
                sheet.first.gauge_label(timeline_of(sheet.first).odds_by))
    sheet.notes.append("An upright line is an interval." + " A level one spans the values that "
                       "are taken together." * any(band.low < band.high for band in bands))
    return axes


def _line(colour: str, marker: str) -> dict[str, Any]:
    return {"color": colour, "marker": marker, "markersize": 4}


def draw_position(sheet: Sheet, position: Position, outcome: str) -> Picture:
    result, confidence = sheet.first, sheet.findings.confidence
    head_one(sheet, position_verdict(result, position, confidence, outcome),
             position_advice(result, position))
    if not position.games():
        return sheet.finish(position_advice(result, position))
    measure, bands = measure_for(result, outcome), _bands(sheet, position.odds)
    if len(bands) < 2:
        rows = [measured_row(result.label(name), measure_for(result, name),
                             chance_from(position, name, confidence)) for name in OUTCOMES
                if name in (*OUTCOMES[:2], outcome) or position.outcomes[name]]
        draw_bars(sheet, rows, measure, "Share of those games")
        return sheet.finish(f"Bars of the outcomes. {rows_text(rows)}")
    # With draws, one side's chance does not give the other's.
    both = measure.is_win and unwon_share(position) >= FEW_UNWON
    shown = [measure_for(result, name) for name in (OUTCOMES[:2] if both else [outcome])]
    overall = chance_from(position, outcome, confidence)
    key = [(each.label, _line(each.colour, marker)) for each, marker in zip(shown, MARKERS)]
    key.append((f"{measure.label}, in all those games: {rate_text(overall)}", DASHED))
    axes = _odds_panel(sheet, key, bands)
    for each, marker in zip(shown, MARKERS):
        _draw_odds(sheet, axes, position.odds, each.name, each.colour, marker)
    axes.axhline(overall.value, gid="overall", **DASHED)
    if both:
        sheet.notes.append("In the rest of the games, neither side wins.")
    told = (f"{rough_rate_text(chance_from(band, outcome, confidence))} at "
            f"{span_text(band.low, band.high)}"
            for band in evenly([band for band in bands if not is_thin(band)], 5))
    return sheet.finish(f"{measure.label}, against "
                        f"{result.gauge_label(timeline_of(result).odds_by)}: {', '.join(told)}.")


def draw_stage_odds(sheet: Sheet) -> Picture:
    """From a table of the odds after every stage."""
    result, every = sheet.first, timeline_of(sheet.first).stages
    stages = spaced([stage for stage in every if not is_thin(stage)] or every, len(SERIES))
    head_one(sheet, f"The odds from here, after each {result.rules.stage}")
    heading(sheet, result.label("win_a"))
    names = [f"after {stage_text(result, stage.number)}" for stage in stages]
    axes = _odds_panel(sheet, list(zip(names, map(_line, SERIES, MARKERS))),
                       [band for stage in stages for band in _bands(sheet, stage.odds)])
    for stage, colour, marker in zip(stages, SERIES, MARKERS):
        _draw_odds(sheet, axes, stage.odds, "win_a", colour, marker)
    if len(stages) < len(every):
        sheet.notes.append(f"Shown are {len(stages)} of {len(every):,} stages.")
    return sheet.finish(f"A curve of the odds {', '.join(names)}.")


def draw_positions(sheet: Sheet, asked: Position, y: str) -> Picture:
    """Without `y`, side A's wins, and with draws the other endings too."""
    every, outcome = sheet.findings.results, y or "win_a"
    results, name, rows = some_results(sheet, every, MOST_ROWS), namer(sheet), []
    labels = {result.label(outcome) for result in results}
    for result in results:
        measure, position = measure_for(result, outcome), timeline_of(result).position
        games = position.games() if position else 0
        row = Row(name(result), Estimate(), measure.colour, aside="too few games")
        if position and not is_thin(position):
            row = measured_row(name(result), measure,
                               chance_from(position, outcome, sheet.findings.confidence))
        row.help = f"{measure.label}. " * (len(labels) > 1) + f"{games:,} went on"
        if position and not is_thin(position) and not y:
            add_other_outcomes(row, measure, result,
                               {each: position.outcomes[each] / games for each in OUTCOMES})
        rows.append(row)
    where = position_text(sheet.first, asked, len({one.rules.stage for one in every}) > 1)
    head_several(sheet, f"The odds in the games that went on {where}")
    words = sheet.first if len(labels) == 1 else blank_result()
    measure, others = measure_for(words, outcome), other_outcomes_key(rows, words)
    sheet.key(others and [(measure.label, swatch(measure.colour)), *others])
    draw_bars(sheet, rows, measure,
              f"{min(labels)}, share of those games" if len(labels) == 1 and not others else
              "Share of those games")
    return sheet.finish(f"Bars of the odds. {rows_text(rows)}")
