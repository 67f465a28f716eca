"""The verdict and the tables of `tune`, `compare` and `audit`."""
import math
from dataclasses import replace

from .draw_audit import NOTHING_TO_AUDIT, matters_most
from .model import (Answer, Audit, Change, Comparison, Difference, Estimate, Findings,
                    Reading, Result)
from .numbers import (SideBySide, bare_rate, figure_text, interval_text, percent_text, point_text,
                      rate_text, side_by_side, value_text)
from .page_changes import assignments, flattened, name_of
from .page_parts import Summary, Row, Table
from .page_results import (alike_rates, count_tables, counts_measured, has_odds, interval_heading,
                           long_table, method_of, other_endings, outcomes_seen, unfinished_remarks,
                           verdict_of)
from .page_values import choices_in
from .text import counted, fitted, listed, opened
from .tune_parts import found_text, goal_text
from .words import Parameter

CASES_IN_VERDICT, MOST_REMARKS = 4, 8
ROLES = {"best": "the answer", "nearest": "the nearest, but no answer"}
VERDICTS = (("matters", "Matters: moves the odds by more than a point"),
            ("unresolved", "Unresolved: may be more or less than a point"),
            ("negligible", "Negligible: within a point"))


def _headline(answer: Answer, result: Result) -> str:
    """A CSV, and older JSON, do not hold the search's own words."""
    if answer.headline:
        return answer.headline
    aim = goal_text(result, answer) + (f" with {listed(answer.where)}" if answer.where else "")
    if answer.status == "incomplete":
        return f"The search for {aim} was not finished."
    return (f"{found_text(answer, aim)}: {point_text(answer.best)}." if answer.best else
            f"No value that was tried gives {aim}.")


def _of_case(answer: Answer, sentence: str) -> str:
    case = point_text(answer.case)
    return sentence if not case or sentence.startswith(f"For {case}") else opened(
        f"For {case}", sentence)


def _tune_verdict(findings: Findings) -> list[str]:
    answers, first = findings.answers, findings.answers[0]
    if len(answers) > CASES_IN_VERDICT:
        found = sum(answer.best is not None and not answer.far for answer in answers)
        does = (f"gives {goal_text(findings.results[0], first)}" if first.extreme() else
                "is near the target")
        return [f"For {found:,} of the {len(answers):,} cases a value was found that {does}; the "
                "table has each."]
    verdict = [_of_case(answer, _headline(answer, findings.results[0])) for answer in answers]
    measured = first.result() if first.best and len(answers) == 1 else None
    if measured and has_odds(measured) and first.aim()[0] == "win_a":
        verdict.append(verdict_of(findings, measured))
        verdict += [] if first.headline else other_endings(measured)  # Its remarks have them.
    return verdict


def _role_text(answer: Answer, role: str, result: Result) -> str:
    words = ["the nearest, but far from the target" if role == "best" and answer.far else
             answer.tie_word() if role == "tie" else ROLES.get(role, ""),
             f"fails {listed(result.fails)}" * bool(result.fails)]
    return "; ".join(filter(None, words))


def _measured_rows(answer: Answer, measure: str, others: list[str]) -> list[Row]:
    rows = [Row([point_text(result.point),
                 figure_text(result.is_rate(measure), result.estimate(measure)),
                 interval_text(result.estimate(measure), result.is_rate(measure)),
                 *(rate_text(result.estimate(name)) for name in others)],
                role == "best" and not answer.far, _role_text(answer, role, result))
            for role, result in answer.measured]
    if answer.case and not rows:
        return [Row([point_text(answer.case)] + [""] * (2 + len(others)),
                    note="interrupted" if answer.status == "incomplete" else "no answer")]
    return rows


def tune_summary(findings: Findings) -> Summary:
    answers, first = findings.answers, findings.results[0]
    measure = answers[0].aim()[0]
    others = [name for name in [*outcomes_seen(findings.results), *counts_measured(first)]
              if name != measure]
    rows = [row for answer in answers for row in _measured_rows(answer, measure, others)]
    table = long_table("Measured on fresh games",
                       ["Values", first.label(measure), interval_heading(findings),
                        *map(first.label, others)], "lri" + "r" * len(others), rows, len(rows))
    remarks = [_of_case(answer, remark) for answer in answers for remark in answer.remarks]
    if len(answers) > 1 and len(remarks) > MOST_REMARKS:
        left_out = counted(len(remarks) - MOST_REMARKS, "more remark")
        remarks[MOST_REMARKS:] = [f"The result file has {left_out}."]
    if not findings.is_json:
        remarks.append("A CSV file does not record the search's own remarks, nor every --where "
                       "condition that had to be met.")
    searching = sum(answer.games for answer in answers)
    fresh = sum(result.games for result in findings.results)
    method = (f"{searching:,} games to choose and {fresh:,} fresh ones to measure" if searching else
              f"Measured on {fresh:,} fresh games") + (f", seed {first.seed}." * bool(first.seed))
    return Summary(_tune_verdict(findings), [table], method,
                   remarks + unfinished_remarks(findings.results), choices_in(findings.results))


def _pair(findings: Findings, measure: str, both: Difference) -> SideBySide:
    rates, games = findings.results[0].is_rate(measure), findings.results[0].games
    if len(findings.results) == 2:
        first, second = (result.estimate(measure) for result in findings.results)
    else:
        first, second = (bare_rate(figure, games) if rates else Estimate(figure)
                         for figure in (both.first, both.second))
    return side_by_side(first, second, both.change, rates)


def _size_of(change: Estimate, pair: SideBySide, findings: Findings) -> str:
    interval = interval_heading(findings)
    if not (change.low > 0 or change.high < 0):
        return f"These games show no clear difference ({interval}: {pair.interval} points)."
    return (f"That is a {'gain' if change.value > 0 else 'loss'} of {_points(pair.size)} "
            f"({interval}: {pair.size_interval}).")


def _points(size: str) -> str:
    return f"{size} point{'s' * (size != '1')}"


def compare_summary(findings: Findings, comparison: Comparison) -> Summary:
    first, second = findings.results[0], findings.results[-1]
    variant, original = fitted(listed(assignments(comparison.variant)), 160), ""
    if (first.scenario, first.ruleset) != (second.scenario, second.ruleset):
        was, name = name_of(findings, first), name_of(findings, second)
        variant, original = f"“{name}”" if name != was else second.scenario, f" in “{was}”"
        original += f" ({first.scenario})" * (name == was)
    elif first.params and first.params == second.params:
        variant = "no change"
    verdict = []
    if wins := comparison.differences.get("win_a"):
        pair = _pair(findings, "win_a", wins)
        triumph, side = second.triumph(), first.the_side(0)
        whose = "" if side == second.the_side(0) else f" for {side}"
        verdict = [f"With {variant}, {triumph[0].lower()}{triumph[1:]} in {pair.second} of games, "
                   f"against {pair.first}{whose}{original}.", _size_of(wins.change, pair, findings)]
    rows = []
    for measure, both in comparison.differences.items():
        if not both.is_seen(measure, first):
            continue
        pair = _pair(findings, measure, both)
        labels = dict.fromkeys(result.label(measure) for result in (first, second))
        interval = "too few games vary" if math.isnan(both.change.low) else pair.interval
        rows.append(Row([" / ".join(labels), pair.first, pair.second, pair.difference, interval],
                        measure == "win_a"))
    table = Table(f"The second is with {variant}",
                  ["Measure", "First", "Second", "Change", interval_heading(findings)], "lrrri",
                  rows, "A change in an outcome is in percentage points; the rest are means.")
    changed = (change.partition("=") for change in assignments(comparison.variant))
    choices = choices_in([replace(second, point={path: value for path, _, value in changed})])
    return Summary(verdict, [table], method_of(findings.results, " each, on the same dice"),
                   unfinished_remarks(findings.results), choices)


def _before_and_after(change: Change) -> SideBySide:
    """Both are rounded for the change's own games, which may not be those of the heading."""
    before, after = (bare_rate(rate, change.games)
                     for rate in (change.win_a - change.difference.value, change.win_a))
    return side_by_side(before, after, change.difference, True)


def _change_row(change: Change, known: Parameter) -> Row:
    pair = _before_and_after(change) if change.games else None
    choice = known.meanings.get(str(change.value))
    return Row([f"{change.path}={value_text(change.value)} (from {value_text(change.was)})",
                *([pair.difference, pair.interval] if pair else ["?", "not played"])],
               note=f"{known.help} ({change.kind})".strip() + f". {choice}" * bool(choice))


def _effect(change: Change, base: Result) -> str:
    known = base.rules.parameter(change.path)
    meaning = known.meanings.get(str(change.value)) or known.help
    points = _before_and_after(change).size
    return (f"{change.path}={value_text(change.value)}{f' (“{meaning}”)' * bool(meaning)} in place "
            f"of {value_text(change.was)} {'gives' if change.difference.value > 0 else 'costs'} "
            f"{base.the_side(0)} {_points(points)}.")


def _weightiest(audit: Audit, base: Result) -> list[str]:
    """The ruling that matters most, and any other change that matters more."""
    weighty = sorted((change for change in audit.changes if change.verdict == "matters"),
                     key=lambda change: -abs(change.difference.value))
    ruling = next((change for change in weighty if change.kind == "ruling"), None)
    rulings, said = [change for change in audit.changes if change.kind == "ruling"], []
    if ruling:
        said.append(f"The ruling that {matters_most(ruling, rulings)}: {_effect(ruling, base)}")
    elif any(change.verdict != "negligible" for change in rulings):
        said.append("These games are too few to show which ruling matters most.")
    elif rulings:
        said.append("No one ruling moves the odds by more than a point.")
    if weighty and weighty[0] is not ruling:
        said.append(f"The change that {matters_most(weighty[0], audit.changes)} of all: "
                    f"{_effect(weighty[0], base)}")
    return said


def _reading_rate(reading: Reading, base: Result) -> Estimate:
    rate = reading.win_a
    return bare_rate(rate.value, base.games) if math.isnan(rate.low) else rate


def _reading_remark(end: str, reading: Reading, base: Result) -> str:
    in_force = flattened(base.params)
    other = {path: value for path, value in reading.params.items() if in_force.get(path) != value}
    rate = reading.win_a
    interval = "" if math.isnan(rate.low) else f" (interval {interval_text(rate)})"
    return (f"{end} reading for {base.the_side(0)}{interval}: "
            f"{point_text(other) or 'the one in force'}.")


def _audit_tables(audit: Audit, base: Result) -> list[Table]:
    tables, headings = [], ["Change", f"Points to {base.the_side(0)}", "Interval"]
    for verdict, caption in VERDICTS:
        rows = [_change_row(change, base.rules.parameter(change.path))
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
               f"{base.triumph()} in {rate_text(bare_rate(audit.base_win_a, base.games))} "
               "of games."]
    if not audit.changes and not audit.skipped:
        return Summary(verdict + [NOTHING_TO_AUDIT], [], method_of([base]),
                       unfinished_remarks([base]))
    matter = sum(change.verdict == "matters" for change in audit.changes)
    remarks = [f"Of {counted(len(audit.changes), 'change')} tried one at a time, {matter or 'none'}"
               f" surely {'moves' if matter < 2 else 'move'} the odds by more than a point."]
    if any(base.estimate(name).value > 0 for name in ("draw", "unfinished")):
        remarks.append(f"Only the wins of {base.the_side(0)} are counted, so a draw or an "
                       "unfinished game is the same as a loss.")
    if audit.lowest and audit.highest:
        low, high = alike_rates(*(_reading_rate(end, base)
                                  for end in (audit.lowest, audit.highest)))
        verdict.append(
            f"However the rulings are read, that lies between {low} and {high}." if audit.exhaustive
            else f"Other readings of the rulings give from {low} to {high}: the range is at least "
                 "this wide.")
        remarks += [_reading_remark("Worst", audit.lowest, base),
                    _reading_remark("Best", audit.highest, base)]
    games = method_of([base], " a change, on the same dice", [one.games for one in audit.changes])
    method = (f"{games} The changes' intervals all hold together with "
              f"{percent_text(findings.confidence)} confidence.")
    return Summary(verdict + _weightiest(audit, base),
                   _audit_tables(audit, base) + count_tables(findings, base), method,
                   remarks + unfinished_remarks([base]))
