"""The best tactics: the odds before and after, and the matrix of plans or what each change adds."""
from math import isnan

from .best_parts import (WORTH, advice_text, games_of, headline_of, setting_text, share_text,
                         side_heading, worth_texts)
from .canvas import Picture, Sheet, scenario_name
from .draw_matrix import SIDE_COLOURS, draw_matrix
from .measure import Measure, number_ticks, with_minus
from .model import Best, Estimate
from .rows import (MOST_ROWS, Row, add_other_outcomes, draw_bars, draw_dots, measured_row,
                   other_outcomes_key, row_plot, rows_text)
from .text import counted


def _subheading(sheet: Sheet, text: str) -> None:
    sheet.say(text, bold=True)
    sheet.depth += 0.1


def _draw_odds(sheet: Sheet, measure: Measure, best: Best) -> str:
    if isnan(best.after[measure.name].value):
        return "The odds were not measured."
    rows = []
    for label, outcomes in [("As the scenario stands", sheet.first.outcomes),
                            ("With the best tactics found", best.after)][:1 + bool(best.gains)]:
        rows.append(measured_row(label, measure, outcomes[measure.name]))
        add_other_outcomes(rows[-1], measure, sheet.first,
                           {name: rate.value for name, rate in outcomes.items()})
    sheet.key(other_outcomes_key(rows, sheet.first))
    draw_bars(sheet, rows, measure, measure.axis_label)
    return f"Bars of {measure.axis_label}. {rows_text(rows)}"


def _draw_shares(sheet: Sheet, best: Best, side: int) -> str:
    rows = [Row(advice_text(plan), Estimate(plan.share), SIDE_COLOURS[side], share_text(plan))
            for plan in best.plans[side]]
    draw_bars(sheet, rows, Measure("win_a", ""), "How often to play it")
    return rows_text(rows)


def _gain_rows(best: Best, side: int) -> list[Row]:
    plan, rows = best.plans[side][0], []
    for gain in (gain for gain in best.gains if gain.side == side):
        points, interval = map(with_minus, worth_texts(gain))
        rows.append(Row(plan.advice[gain.path], Estimate(*(100 * end for end in gain.worth)),
                        SIDE_COLOURS[side], points, interval, help=setting_text(plan, gain)))
    return rows


def _draw_gains(sheet: Sheet, rows: list[Row], every: list[Row]) -> str:
    """On the scale of `every` row, so that the two sides' gains compare."""
    if rows[MOST_ROWS:]:
        sheet.notes.append(f"Left out: {counted(len(rows) - MOST_ROWS, 'lesser change')}.")
    rows = rows[:MOST_ROWS]
    plot = row_plot(sheet, rows, "Worth, in percentage points", every)
    draw_dots(plot, rows)
    ends = [0, *(end for row in every for end in row.estimate if not isnan(end))]
    spare = 0.06 * (max(ends) - min(ends)) or 1
    plot.axes.set_xlim(min(ends) - spare, max(ends) + spare)
    plot.zero_line()
    number_ticks(plot.axes.xaxis, most=4)
    return rows_text(rows)


def _draw_advice(sheet: Sheet, best: Best) -> str:
    gains = {side: _gain_rows(best, side) for side in best.searched if not best.plans[side][1:]}
    every, told = [row for rows in gains.values() for row in rows], []
    for side in best.searched:
        heading = side_heading(sheet.findings, best, side)
        if gains.get(side) == []:
            _subheading(sheet, f"{heading}: no change")
            sheet.depth += 0.1
            continue
        _subheading(sheet, heading)
        told += [f"{heading}.", _draw_gains(sheet, gains[side], every) if side in gains else
                 _draw_shares(sheet, best, side)]
    sheet.notes += [WORTH] * bool(every)
    return " ".join(told)


def draw_best(sheet: Sheet, measure: Measure, best: Best) -> Picture:
    sheet.head(headline_of(sheet.findings, best).removesuffix("."), scenario_name(sheet.first),
               sheet.first.changes)
    alt = _draw_odds(sheet, measure, best)
    if best.matrix and all(plans[1:] for plans in best.matrix.plans):
        alt += " " + draw_matrix(sheet, best, best.matrix)
    elif best.gains:
        alt += " " + _draw_advice(sheet, best)
    sheet.notes += best.remarks
    return sheet.finish(alt, games_of(sheet.findings, best))
