"""The verdict and the tables of `tune`, `compare` and `audit`."""
import math

from .model import (OUTCOMES, Answer, Audit, Change, Comparison, Estimate, Findings, Reading,
                    Result)
from .numbers import (difference_interval_text, difference_text, figure_text, interval_text,
                      mean_text, percent_text, point_text, rate_text, value_text, wilson)
from .page_parts import Summary, Row, Table
from .page_results import (has_odds, interval_heading, long_table, method_of, unfinished_remarks,
                           verdict_of)
from .page_values import flattened, title_of
from .text import counted, fitted

TIES_NAMED = 6
ROLES = {"best": "the answer", "tie": "as near", "nearest": "the nearest, but no answer"}
VERDICTS = (("matters", "Matters: moves the odds by more than a point"),
            ("unresolved", "Unresolved: may be more or less than a point"),
            ("negligible", "Negligible: within a point"))


def _aim(answer: Answer, result: Result) -> str:
    measure, target = answer.aim()
    if target is None:
        aim = "an even game"
    elif measure in OUTCOMES[:2]:
        side = result.sides[OUTCOMES.index(measure)]
        aim = f"a chance of {percent_text(target)} for the {side}"
    elif measure in OUTCOMES:
        aim = f"{percent_text(target)} of games ending as “{measure}”"
    else:
        aim = f"a mean of {value_text(target)} for “{result.label(measure)}”"
    return aim + (f" with {' and '.join(answer.where)}" if answer.where else "")


def _miss(answer: Answer, result: Result) -> str:
    even, below = answer.target == "even", answer.reason == "all_below"
    if answer.reason == "none_fit":
        return ("No value meets the conditions." if answer.where else
                "Neither side ever wins." if even else "No game ends in that way.")
    if answer.reason == "crossing_unfit":
        return "The values that would do it fail the conditions."
    if not answer.reason:
        return "No such value lies in this range."
    miss = (f"Every value favours the {result.sides[below]}." if even else
            f"Every value gives {'less' if below else 'more'}.")
    look = answer.look
    if not look:
        return f"{miss} No other value was seen to help: try another parameter."
    past = f": {look['as_far_as']} is past the target" if "as_far_as" in look else ""
    return f"{miss} Try {look.get('direction')} values of {look.get('path')}{past}."


def _answer_remarks(answer: Answer, result: Result) -> list[str]:
    case = f"{point_text(answer.case)}: " if answer.case else ""
    if answer.status == "out_of_range":
        return [case + _miss(answer, result)]
    if not answer.ties:
        return []
    more = len(answer.ties) - TIES_NAMED
    ties = [point_text(tie) for tie in answer.ties[:TIES_NAMED]] + [f"and {more} more"] * (more > 0)
    return [f"{case}As near, within the tolerance or the luck of the dice: {'; '.join(ties)}."]


def _tune_verdict(findings: Findings) -> list[str]:
    answers, first = findings.answers, findings.answers[0]
    aim, measured = _aim(first, findings.results[0]), first.result()
    if all(answer.status == "out_of_range" for answer in answers):
        return [f"Nothing in this range gives {aim}."]
    if first.case:
        if len(answers) > 4:
            found = sum(answer.best is not None for answer in answers)
            return [f"For {found:,} of the {len(answers):,} cases there is a value that gives "
                    f"{aim}; the table has each."]
        return [f"Nearest to {aim}: " + "; ".join(
            f"{point_text(answer.best) if answer.best else 'none found'} for "
            f"{point_text(answer.case)}" for answer in answers) + "."]
    if not first.best:
        return [f"The search for {aim} was not finished."]
    verdict = [f"Nearest to {aim}: {point_text(first.best)}."]
    if measured and has_odds(measured) and first.aim()[0] == "win_a":
        verdict.append(verdict_of(findings, measured))
    return verdict


def _measured_rows(answer: Answer, measure: str) -> list[Row]:
    rows = [Row([point_text(result.point), figure_text(measure, result.estimate(measure)),
                 interval_text(measure, result.estimate(measure))],
                role == "best", ROLES.get(role, ""))
            for role, result in answer.measured]
    if answer.case and not rows:
        return [Row([point_text(answer.case), "", ""],
                    note="interrupted" if answer.status == "incomplete" else "no answer")]
    return rows


def tune_summary(findings: Findings) -> Summary:
    answers, first = findings.answers, findings.results[0]
    measure = answers[0].aim()[0]
    rows = [row for answer in answers for row in _measured_rows(answer, measure)]
    table = long_table("Measured on fresh games", ["Values", first.label(measure),
                       interval_heading(findings)], "lri", rows, len(rows))
    remarks = [remark for answer in answers for remark in _answer_remarks(answer, first)]
    if len(remarks) > TIES_NAMED:
        remarks[TIES_NAMED:] = [f"There are {len(remarks) - TIES_NAMED:,} more cases with a tie "
                                "or without an answer."]
    if not findings.is_json:
        remarks.append("A CSV file does not record any --where conditions that had to be met.")
    searching = sum(answer.games for answer in answers)
    fresh = sum(result.games for result in findings.results)
    method = (f"{searching:,} games to choose and {fresh:,} fresh ones to measure" if searching else
              f"Measured on {fresh:,} fresh games") + (f", seed {first.seed}." * bool(first.seed))
    return Summary(_tune_verdict(findings), [table], method,
                   remarks + unfinished_remarks(findings.results))


def _bare_rate(rate: float, games: int) -> Estimate:
    """For a rate that a CSV gives without an interval, to know how far to round it."""
    return wilson(round(rate * games), games) if games and 0 <= rate <= 1 else Estimate(rate)


def _pair(findings: Findings, comparison: Comparison, measure: str) -> list[str]:
    if len(findings.results) == 2:
        return [figure_text(measure, result.estimate(measure)) for result in findings.results]
    both = comparison.differences[measure]
    if measure in OUTCOMES:
        games = findings.results[0].games
        return [rate_text(_bare_rate(rate, games)) for rate in (both.first, both.second)]
    return [mean_text(both.change._replace(value=mean)) for mean in (both.first, both.second)]


def _size_of(change: Estimate, findings: Findings) -> str:
    interval = interval_heading(findings)
    if not (change.low > 0 or change.high < 0):
        return (f"These games show no clear difference ({interval}: "
                f"{difference_interval_text(change, 100)} points).")
    size = Estimate(100 * abs(change.value), *sorted(100 * abs(end) for end in change[1:]))
    return (f"That is a {'gain' if change.value > 0 else 'loss'} of {mean_text(size)} points "
            f"({interval}: {interval_text('points', size)}).")


def compare_summary(findings: Findings, comparison: Comparison) -> Summary:
    first, second = findings.results[0], findings.results[-1]
    variant = fitted(comparison.variant, 160)
    if first.scenario != second.scenario:
        variant = f"“{title_of(second)}”" if first.title != second.title else second.scenario
    elif first.params and first.params == second.params:
        variant = "no change"
    verdict = []
    if "win_a" in comparison.differences:
        before, after = _pair(findings, comparison, "win_a")
        triumph, side = second.triumph(), first.sides[0]
        whose = "" if side == second.sides[0] else f" for the {side}"
        verdict = [f"With {variant}, {triumph[0].lower()}{triumph[1:]} in {after} of games, "
                   f"against {before}{whose}.",
                   _size_of(comparison.differences["win_a"].change, findings)]
    rows = []
    for measure, both in comparison.differences.items():
        if measure in OUTCOMES[2:] and not (both.first or both.second):
            continue
        scale = 100 if measure in OUTCOMES else 1
        labels = dict.fromkeys(result.label(measure) for result in (first, second))
        rows.append(Row([" / ".join(labels), *_pair(findings, comparison, measure),
                         difference_text(both.change, scale),
                         difference_interval_text(both.change, scale)], measure == "win_a"))
    table = Table(f"The second is with {variant}",
                  ["Measure", "First", "Second", "Change", interval_heading(findings)], "lrrri",
                  rows, "A change in an outcome is in percentage points; the rest are means.")
    return Summary(verdict, [table], method_of(findings.results, " each, on the same dice"),
                   unfinished_remarks(findings.results))


def _change_row(change: Change, meaning: str) -> Row:
    return Row([f"{change.path}={value_text(change.value)} (from {value_text(change.was)})",
                difference_text(change.difference, 100) if change.games else "?",
                difference_interval_text(change.difference, 100) if change.games else "not played"],
               note=f"{meaning} ({change.kind})".strip())


def _reading_rate(reading: Reading, base: Result) -> Estimate:
    rate = reading.win_a
    return _bare_rate(rate.value, base.games) if math.isnan(rate.low) else rate


def _reading_remark(end: str, reading: Reading, base: Result) -> str:
    in_force = flattened(base.params)
    other = {path: value for path, value in reading.params.items() if in_force.get(path) != value}
    rate = reading.win_a
    interval = "" if math.isnan(rate.low) else f" (interval {interval_text('win_a', rate)})"
    return (f"{end} reading for the {base.sides[0]}{interval}: "
            f"{point_text(other) or 'the one in force'}.")


def _audit_tables(audit: Audit, base: Result) -> list[Table]:
    tables, headings = [], ["Change", f"Points to the {base.sides[0]}", "Interval"]
    for verdict, caption in VERDICTS:
        rows = [_change_row(change, base.rules.parameter(change.path).help)
                for change in audit.changes if change.verdict == verdict]
        tables.append(long_table(caption, headings, "lri", rows, len(rows)))
        tables[-1].folded |= verdict != "matters"
    skipped = [Row([f"{one.get('path')}={value_text(one.get('value', ''))}",
                    str(one.get("reason"))]) for one in audit.skipped]
    return tables + [Table("Skipped, since they cannot be played", ["Change", "Why"], "ll",
                           skipped, folded=True)]


def audit_summary(findings: Findings, audit: Audit) -> Summary:
    base = findings.results[0]
    verdict = [verdict_of(findings, base) if has_odds(base) else
               f"{base.triumph()} in {rate_text(_bare_rate(audit.base_win_a, base.games))} "
               "of games."]
    matter = sum(change.verdict == "matters" for change in audit.changes)
    remarks = [f"Of {counted(len(audit.changes), 'change')} tried one at a time, {matter or 'none'}"
               f" surely {'moves' if matter < 2 else 'move'} the odds by more than a point."]
    if audit.lowest and audit.highest:
        low, high = (rate_text(_reading_rate(end, base)) for end in (audit.lowest, audit.highest))
        verdict.append(
            f"However the rulings are read, that lies between {low} and {high}." if audit.exhaustive
            else f"Other readings of the rulings give from {low} to {high}: the range is at least "
                 "this wide.")
        remarks += [_reading_remark("Worst", audit.lowest, base),
                    _reading_remark("Best", audit.highest, base)]
    method = (f"{method_of([base], ' a change, on the same dice')} The changes' intervals all hold "
              f"together with {percent_text(findings.confidence)} confidence.")
    return Summary(verdict, _audit_tables(audit, base), method,
                   remarks + unfinished_remarks([base]))
