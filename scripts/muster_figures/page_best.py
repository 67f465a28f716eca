"""The advice and the odds of `best`."""
from math import isnan

from .best_parts import (UNCHANGED, WORTH, advice_text, games_of, headline_of, setting_text,
                         share_text, side_heading, worth_texts)
from .model import OUTCOMES, Best, Findings
from .numbers import interval_text, point_text, rate_text
from .page_parts import Row, Summary, Table
from .page_results import count_note, interval_heading


def _advice(findings: Findings, best: Best, side: int) -> Table:
    plans, caption = best.plans[side], side_heading(findings, best, side)
    if len(plans) > 1:
        return Table(caption, ["Plan", "Games"], "lr", [
            Row([advice_text(plan), share_text(plan)], note=point_text(plan.params))
            for plan in plans])
    rows = [Row([plans[0].advice[gain.path], *worth_texts(gain)], note=setting_text(plans[0], gain))
            for gain in best.gains if gain.side == side]
    if not rows:
        return Table(caption, ["Plan"], "l", [Row([UNCHANGED])])
    return Table(caption, ["Change", "Points", interval_heading(findings)], "lri", rows)


def best_summary(findings: Findings, best: Best) -> Summary:
    before, after = findings.results[0], best.after
    advice = [_advice(findings, best, side) for side in best.searched if best.gains]
    for table in [table for table in advice if "Points" in table.headings][-1:]:
        table.note = WORTH
    rows = [Row([before.label(name), rate_text(before.estimate(name)), rate_text(rate),
                 interval_text(rate)], name == best.outcome(), count_note(before, name))
            for name, rate in after.items() if not isnan(rate.value) and (
                name not in OUTCOMES[2:] or rate.value or before.estimate(name).value)]
    odds = Table("How the games ended",
                 ["Outcome", "As it stands", "At best", interval_heading(findings)], "lrri", rows)
    remarks = best.remarks if findings.is_json else [
        "A CSV file does not record the search's own remarks, nor the plans that it set aside."]
    method = games_of(findings, best) + f", seed {before.seed}" * bool(before.seed) + "."
    return Summary([headline_of(findings, best)], [odds], method, list(remarks), advice=advice)
