"""The verdict and the tables of a timeline, and of a replay's odds."""
from __future__ import annotations

from dataclasses import replace
from math import isnan

from .measure import FEW_UNWON
from .model import (FEWEST_FOR_ODDS, OUTCOMES, Calibration, Estimate, Findings, Position, Replay,
                    Result, Stage)
from .numbers import bare_rate, point_text, rate_text, rough_rate_text, span_text
from .page_changes import name_of
from .page_parts import Row, Summary, Table
from .page_results import (MOST_ROWS, count_tables, count_tables_of_all, has_odds,
                           interval_heading, long_table, method_of, other_endings, outcomes_seen,
                           unfinished_remarks, verdict_of)
from .page_umpire import umpire_table
from .page_values import choices_in
from .timeline_parts import (FIGURES, Figure, banded, chance_from, is_thin, learning_text,
                             learning_warning, length_text, moment_text, most_in_doubt,
                             no_stages_text, outcomes_in, position_advice, position_text,
                             position_verdict, replay_method, replay_verdict, spaced, stage_heading,
                             tension_text, timeline_of, unwon_share, used_gauges)

MOST_STAGE_ROWS, MOST_BANDS, MOST_UMPIRE_TABLES = 30, 30, 6
GAUGES_ACROSS = 3
CHANCE = Figure("", "")


def _name(findings: Findings, result: Result) -> str:
    point = point_text(result.point) * (findings.kind != "run")
    return ", ".join(filter(None, [name_of(findings, result), point]))


def _tension_table(findings: Findings, result: Result) -> Table:
    rows = [Row([FIGURES[name].label, FIGURES[name].text(figure), FIGURES[name].interval(figure)],
                note=FIGURES[name].meaning)
            for name, figure in timeline_of(result).tension.items() if not isnan(figure.value)]
    return Table("Tension", ["Measure", "Figure", interval_heading(findings)], "lri", rows,
                 "These tell a close game from one that is merely fair. Their intervals also "
                 "allow for luck in learning the chances.")


def _calibration_table(result: Result, check: Calibration) -> Table:
    rows = [Row([rough_rate_text(Estimate(rated)), rough_rate_text(Estimate(won)),
                 f"{positions:,}"]) for rated, won, positions in check.ratings]
    return Table("Are the learnt chances right?",
                 [f"{result.label('win_a')}: the chance", "How often it happened", "Positions"],
                 "lrr", rows,
                 f"{learning_text(result, check.learnt_from)} Of the positions that are rated at "
                 f"30%, 30% should be won. On these games the chances were out by "
                 f"{100 * check.error:.1f} points on average.")


def _stage_tables(result: Result) -> list[Table]:
    every = timeline_of(result).stages
    if not every or not every[0].ended:
        return []
    stages = spaced([stage for stage in every[:-1] if not is_thin(stage)] or every[:-1],
                    MOST_STAGE_ROWS - 1) + every[-1:]
    name, outcomes = result.rules.stage, outcomes_seen([result]) or list(OUTCOMES)
    some = f"These are {len(stages)} of {len(every):,} rows." * (len(stages) < len(every))

    def share(value: float) -> str:
        return "–" if not value else "all" if value == 1 else rough_rate_text(
            bare_rate(value, result.games))

    def spread(stage: Stage, gauge: str) -> str:
        _, low, middle, high = stage.gauges[gauge]
        return f"{middle:.0f}" + f" ({span_text(low, high)})" * (low < high)

    tables = [Table(f"How the games stand after each {name}",
                    [stage_heading(result), "Going on", "In doubt", *map(result.label, outcomes)],
                    "lrr" + "r" * len(outcomes),
                    [Row([f"{stage.number:,}", share(stage.going), share(stage.in_doubt),
                          *(share(stage.ended[each]) for each in outcomes)]) for stage in stages],
                    f"Each figure is a share of all the games. {some}", True)]
    gauges = used_gauges(timeline_of(result))
    for start in range(0, len(gauges), GAUGES_ACROSS):
        own = gauges[start:start + GAUGES_ACROSS]
        tables.append(Table(
            f"{'More gauges' if start else 'The gauges'} after each {name}",
            [stage_heading(result), "Games", *map(result.gauge_label, own)], "lr" + "l" * len(own),
            [Row([f"{stage.number:,}", f"{stage.games:,}", *(spread(stage, each) for each in own)])
             for stage in stages if stage.gauges.keys() >= set(own)],
            f"The middle game (and 9 games in 10), of those that played the {name}.", True))
    return tables


def _position_tables(findings: Findings, result: Result, position: Position) -> list[Table]:
    if is_thin(position):
        return []
    confidence, where = findings.confidence, position_text(result, position)
    outcomes = [name for name in OUTCOMES if name in OUTCOMES[:2] or position.outcomes[name]]
    chances = {name: chance_from(position, name, confidence) for name in outcomes}
    tables = [Table(f"How the games ended that went on {where}",
                    ["Outcome", "Games", interval_heading(findings)], "lri",
                    [Row([result.label(name), CHANCE.text(chance), CHANCE.interval(chance)])
                     for name, chance in chances.items()])]
    rows = []
    for (band,) in reversed(banded([position.odds], MOST_BANDS)):
        rates = [chance_from(band, name, confidence) for name in outcomes]
        figures = (["too few"] + [""] * len(outcomes) if is_thin(band) else
                   [rough_rate_text(rates[0]), CHANCE.interval(rates[0]),
                    *map(rough_rate_text, rates[1:])])
        rows.append(Row([span_text(band.low, band.high), f"{band.games():,}", *figures]))
    headings = [result.gauge_label(timeline_of(result).odds_by), "Games", result.label("win_a"),
                interval_heading(findings), *map(result.label, outcomes[1:])]
    return tables + [Table(f"The odds {where}", headings, "lrri" + "r" * len(outcomes[1:]),
                           rows)] * (len(rows) > 1)


def _of_all_games(counts: list[Table]) -> list[Table]:
    """So that nobody takes them for the games that went on from a position."""
    return [replace(table, caption=f"{table.caption}, of all those played") for table in counts]


def _other_endings_from(result: Result, position: Position, confidence: float) -> list[str]:
    if is_thin(position) or unwon_share(position) < FEW_UNWON:
        return []
    return ["; ".join(f"{result.label(name)}: {rate_text(chance_from(position, name, confidence))}"
                      for name in OUTCOMES[1:] if name == "win_b" or position.outcomes[name]) + "."]


def _lone_summary(findings: Findings, result: Result) -> Summary:
    timeline, position = timeline_of(result), timeline_of(result).position
    whole = [verdict_of(findings, result), *other_endings(result)] if has_odds(result) else []
    if timeline.stages and timeline.stages[0].ended:
        course = [length_text(result), tension_text(result)]
    else:
        course = [f"{no_stages_text(result)}." if findings.is_json else tension_text(result)]
    tables = [*_of_all_games(count_tables(findings, result)), _tension_table(findings, result)]
    if timeline.calibration:
        tables.append(_calibration_table(result, timeline.calibration))
    summary = Summary(list(filter(None, whole + course)) or
                      ["This file has the odds from each position, but not those at the start."],
                      tables + _stage_tables(result), method_of([result]))
    if position:
        summary.remarks = [" ".join(["From the start:", *summary.verdict])] * bool(whole)
        summary.verdict = [f"{position_verdict(result, position, findings.confidence)}.",
                           *filter(None, [position_advice(result, position)])]
        summary.tables[:0] = _position_tables(findings, result, position)
    summary.remarks += unfinished_remarks([result])
    return summary


def _several_summary(findings: Findings) -> Summary:
    results, shown = findings.results, findings.results[:MOST_ROWS]
    own_sides = len({result.label("win_a") for result in results}) > 1
    wins = "The first side wins" if own_sides else results[0].label("win_a")

    def name(result: Result) -> str:
        return point_text(result.point) if findings.kind == "sweep" else _name(findings, result)

    def row(result: Result, cells: list[str], *notes: str) -> Row:
        return Row([name(result) + " (incomplete)" * (not result.complete), *cells],
                   note=" ".join([f"The first side is {result.the_side(0)}."] * own_sides +
                                 list(notes)))

    def both(figure: Figure, estimate: Estimate) -> str:
        return figure.text(estimate) + f" ({figure.interval(estimate)})" * (not isnan(estimate.low))

    tension = long_table(
        "Tension", ["Case", wins, *(figure.label for figure in FIGURES.values())], "lllll",
        [row(result, [both(CHANCE, result.estimate("win_a")),
                      *(both(FIGURES[key], figure) for key, figure in own.items())],
             *other_endings(result)) for result in shown if (own := timeline_of(result).tension)],
        len(results))
    tension.note = " ".join([tension.note, f"In brackets is the {interval_heading(findings)}.",
                             *(figure.explained() for figure in FIGURES.values())]).strip()
    verdict, tables = [most_in_doubt(results, name), *learning_warning(results)], [tension]
    if not tension.rows:
        verdict = ["This file has each case stage by stage, but not its tension."]
    if asked := timeline_of(results[0]).position:
        where = position_text(results[0], asked, len({one.rules.stage for one in results}) > 1)
        rows = [row(result, [f"{position.games():,}", "too few games" if is_thin(position) else
                             both(CHANCE, chance_from(position, "win_a", findings.confidence))],
                    *_other_endings_from(result, position, findings.confidence))
                for result in shown if (position := timeline_of(result).position)]
        verdict = [f"These are the odds in the games that went on {where}."]
        tables.insert(0, long_table(f"The odds {where}", ["Case", "Games", wins], "lrl", rows,
                                    len(results)))
    tables += _of_all_games(count_tables_of_all(findings, "Case", name))
    return Summary(verdict, tables, method_of(results, " each"), unfinished_remarks(results),
                   choices_in(shown))


def from_the_start(findings: Findings) -> list[Findings]:
    """Where one position was asked about, the same timeline without it, to be drawn as well."""
    result, timeline = findings.results[0], timeline_of(findings.results[0])
    if findings.results[1:] or not (timeline.position and timeline.stages):
        return []
    whole = replace(result, timeline=replace(timeline, position=None))
    return [replace(findings, results=[whole])]


def timeline_summary(findings: Findings) -> Summary:
    results = findings.results
    summary = _several_summary(findings) if results[1:] else _lone_summary(findings, results[0])
    rated = [result for result in results
             if any(stage.odds for stage in timeline_of(result).stages)]
    tables = [umpire_table(one, _name(findings, one) + " (incomplete)" * (not one.complete))
              for one in rated[:MOST_UMPIRE_TABLES]]
    summary.umpire_tables = [table for table in tables if table]
    if None in tables:
        summary.remarks.append(f"There is no umpire’s table where under {FEWEST_FOR_ODDS} games "
                               "went on. Play more with --games.")
    if rated[MOST_UMPIRE_TABLES:]:
        summary.remarks.append(f"Only the first {MOST_UMPIRE_TABLES} have an umpire’s table here.")
    if not findings.is_json:
        summary.remarks.append("A CSV holds only a part of a timeline; JSON gives the whole page.")
    return summary


def replay_summary(findings: Findings, replay: Replay) -> Summary:
    result, outcomes = findings.results[0], outcomes_in(replay)
    rows = [Row([f"{moment.stage:,}" if moment.stage else "The start",
                 *(moment_text(replay, moment, name) for name in outcomes)],
                0 < moment.stage == replay.turning_point,
                f"From only {moment.games:,} like it" *
                (is_thin(moment) and moment is not replay.moments[-1]))
            for moment in replay.moments[:MOST_ROWS]]
    table = long_table(f"The chances after each {result.rules.stage}",
                       [stage_heading(result), *map(result.label, outcomes)],
                       "l" + "r" * len(outcomes), rows, len(replay.moments))
    return Summary([f"{sentence}." for sentence in replay_verdict(result, replay)], [table],
                   replay_method(result, replay))
