"""The verdict and the tables of a run, a batch and a sweep."""
from __future__ import annotations

import math
from typing import Callable, Sequence

from .balance import far_text
from .model import COMMON_METRICS, OUTCOMES, Estimate, Findings, Result, used_metrics
from .numbers import (figure_text, how_often, interval_text, mean_text, percent_text, point_text,
                      rate_text, side_by_side, span_text, value_text, wilson)
from .page_changes import name_of
from .page_parts import Summary, Row, Table
from .page_values import choices_in
from .text import counted

MOST_ROWS = 200
LONGEST_OPEN_TABLE = 30
MANY = 0.1  # A verdict mentions draws or unfinished games from this share up.


def interval_heading(findings: Findings) -> str:
    return f"{percent_text(findings.confidence)} interval"


def has_odds(result: Result) -> bool:
    return not math.isnan(result.estimate("win_a").value)


def verdict_of(findings: Findings, result: Result) -> str:
    rate = result.estimate("win_a")
    return (f"{result.triumph()} in {how_often(rate, result.games)} "
            f"({interval_heading(findings)}: {interval_text(rate)}).")


def alike_rates(first: Estimate, second: Estimate) -> tuple[str, str]:
    """Both with the decimals that the wider interval supports."""
    gap, margin = second.value - first.value, max(one.high - one.low for one in (first, second)) / 2
    return side_by_side(first, second, Estimate(gap, gap - margin, gap + margin), True)[:2]


def _undecided(result: Result) -> float:
    return result.estimate("draw").value + result.estimate("unfinished").value


def other_endings(result: Result) -> list[str]:
    """Side A's chance alone misleads where many games are won by neither side."""
    if not _undecided(result) >= MANY:
        return []
    endings = [f"{result.label(name)}: {rate_text(result.estimate(name))}"
               for name in outcomes_seen([result])[1:]]
    return ["; ".join(endings) + "."]


def unfinished_remarks(results: Sequence[Result]) -> list[str]:
    cut_off = sum(round(result.estimate("unfinished").value * result.games)
                  for result in results if result.estimate("unfinished").value > 0)
    games = counted(sum(result.games for result in results), "game")
    return [f"Cut off by a cap, and won by neither side: {cut_off:,} of {games}."] * (cut_off > 0)


def method_of(results: Sequence[Result], each: str = "", games: Sequence[int] = ()) -> str:
    """`games` are those of each thing that was measured, if not the results' own."""
    games = games or [one.games for one in results]
    fewest, most = min(games), max(games)
    seeds = {result.seed for result in results}
    return (("" if fewest == most else f"{fewest:,} to ") + counted(most, "game") + each +
            (f", seed {results[0].seed}." if len(seeds) == 1 else ", with several seeds."))


def long_table(caption: str, headings: list[str], align: str, rows: list[Row],
               total: int, naming: int = 1) -> Table:
    """`rows` are the first of `total`."""
    rows = rows[:MOST_ROWS]
    note = (f"Cut short: these are the first {len(rows)} of {total:,} rows. The result file has "
            "them all." if total > len(rows) else "")
    return Table(caption, headings, align, rows, note, len(rows) > LONGEST_OPEN_TABLE, naming)


def outcomes_seen(results: Sequence[Result]) -> list[str]:
    if not any(map(has_odds, results)):
        return []
    return [name for name in OUTCOMES if name.startswith("win") or
            any(result.estimate(name).value > 0 for result in results)]


def _without_odds(result: Result) -> str:
    name = (used_metrics([result]) or COMMON_METRICS)[0]
    if math.isnan(result.estimate(name).value):
        return "No game was finished."
    return (f"{result.label(name)}: {mean_text(result.estimate(name))} in an average game. "
            "This table does not record who won.")


def count_note(result: Result, name: str) -> str:
    return f"The games with {result.counts[name]}." if name in result.counts else ""


def counts_measured(result: Result) -> list[str]:
    """Some tables name the counts, but do not hold their figures."""
    return [name for name in result.counts if name in result.metrics and result.games]


def _count_row(result: Result, count: str, before: Sequence[str] = ()) -> Row:
    rate = result.estimate(count)
    return Row([*before, result.label(count), rate_text(rate), interval_text(rate)],
               note=count_note(result, count))


def count_tables(findings: Findings, result: Result) -> list[Table]:
    """One, or none."""
    rows = [_count_row(result, name) for name in counts_measured(result)]
    table = Table("Games counted", ["Count", "Games", interval_heading(findings)], "lri", rows)
    return [table] if rows else []


def count_tables_of_all(findings: Findings, heading: str,
                        name: Callable[[Result], str]) -> list[Table]:
    """One, or none."""
    rows = [_count_row(one, count, [name(one)]) for one in findings.results[:MOST_ROWS]
            for count in counts_measured(one)]
    table = long_table("Games counted", [heading, "Count", "Games", interval_heading(findings)],
                       "llri", rows, sum(len(counts_measured(one)) for one in findings.results))
    return [table] if rows else []


def run_summary(findings: Findings) -> Summary:
    result = findings.results[0]
    outcomes = Table("How the games ended", ["Outcome", "Games", interval_heading(findings)], "lri",
                     [Row([result.label(name), rate_text(result.estimate(name)),
                           interval_text(result.estimate(name))])
                      for name in outcomes_seen([result])])
    metrics = Table("In each game", ["Measure", "Mean", "Median", "9 games in 10", "Range"],
                    "lrrii",
                    [Row([result.label(name), mean_text(metric.mean), f"{metric.median:.0f}",
                          span_text(metric.p5, metric.p95), span_text(metric.min, metric.max)])
                     for name, metric in result.metrics.items()
                     if result.games and name in used_metrics([result])])
    verdict = (verdict_of(findings, result) if has_odds(result) else
               _without_odds(result))
    return Summary([verdict] + other_endings(result),
                   [outcomes, *count_tables(findings, result), metrics], method_of([result]),
                   unfinished_remarks([result]))


def _win_rate(result: Result) -> float:
    return result.estimate("win_a").value


def _name(findings: Findings, result: Result) -> str:
    return name_of(findings, result) + (f", {point_text(result.point)}" if result.point else "")


def _fairest(results: Sequence[Result]) -> Result | None:
    contests = [result for result in results if result.is_contest()]
    return min(contests, key=lambda result: abs(result.tilt())) if contests else None


def _balance(results: Sequence[Result], place: Callable[[Result], str], alike: bool) -> list[str]:
    """`alike` is true if side A has the same name and aim in them all."""
    even = _fairest(results)
    if not even:
        return ["None can be called an even game: too few games were won or finished."]
    tilt, tilts = even.tilt(), [result.tilt() for result in results if result.is_contest()]
    if far_text(even) and alike and all(other * tilt > 0 for other in tilts):
        but = ", but for those in which too few games were won or finished"
        return [f"Every case favours {even.the_side(tilt < 0)}"
                f"{but * (len(tilts) < len(results))}."]
    rate, triumph = rate_text(even.estimate("win_a")), even.triumph()
    nearest = (f"The nearest to an even game is {place(even)}, at {rate}" if alike else
               f"Of these {len(results):,}, the nearest to an even game is {place(even)}, where "
               f"{triumph[0].lower()}{triumph[1:]} in {rate} of games")
    return [f"{nearest}{', which is far from even' * bool(far_text(even))}."] + other_endings(even)


def _stalemates(results: Sequence[Result], place: Callable[[Result], str]) -> list[str]:
    """Without this, side A's few wins would be read as side B's many."""
    worst = max(results, key=_undecided)
    if not _undecided(worst) >= MANY:
        return []
    share = rate_text(wilson(round(_undecided(worst) * worst.games), worst.games))
    return [f"Games that neither side wins are commonest with {place(worst)}, at {share}."]


def _extremes(findings: Findings) -> list[str]:
    played = [result for result in findings.results if has_odds(result)]
    if not played:
        return ["This file does not record who won."]
    low, high = min(played, key=_win_rate), max(played, key=_win_rate)
    least, most = alike_rates(low.estimate("win_a"), high.estimate("win_a"))

    def place(result: Result) -> str:
        return (point_text(result.point) if findings.kind == "sweep" else
                f"“{_name(findings, result)}”")

    if len({result.triumph() for result in played}) > 1:
        return _balance(played, place, False)
    if least == most:
        return [f"{low.triumph()} in {least} of games in every case."] + _stalemates(played, place)
    return [f"{low.triumph()} in anything from {least} of games ({place(low)}) to {most} "
            f"({place(high)})."] + _stalemates(played, place) + _balance(played, place, True)


def _mark_of(result: Result) -> str:
    return "" if result.complete else " (incomplete)"


def _point_cells(result: Result, paths: Sequence[str]) -> list[str]:
    cells = ([value_text(result.point[path]) for path in paths] if len(paths) <= 2 else
             [point_text(result.point)])
    return cells[:-1] + [cells[-1] + _mark_of(result)]


def sweep_summary(findings: Findings) -> Summary:
    results, first = findings.results, findings.results[0]
    paths, outcomes = list(first.point), outcomes_seen(results)
    place = paths if len(paths) <= 2 else ["Values"]
    shown = results[:MOST_ROWS]
    even = _fairest(results)
    if even and far_text(even):
        even = None

    def table(caption: str, columns: Sequence[str]) -> Table:
        headings = [first.label(name) for name in columns]
        rates = first.is_rate(columns[0])
        rows = [Row(_point_cells(result, paths) +
                    [figure_text(rates, result.estimate(columns[0])),
                     interval_text(result.estimate(columns[0]), rates)] +
                    [figure_text(rates, result.estimate(name)) for name in columns[1:]],
                    result is even) for result in shown]
        return long_table(caption, place + headings[:1] + [interval_heading(findings)] +
                          headings[1:], "l" * len(place) + "ri" + "r" * (len(columns) - 1),
                          rows, len(results), len(place))

    means = used_metrics(results)[:len(COMMON_METRICS)] or list(COMMON_METRICS)
    costs = table("The cost and the length of an average game" if tuple(means) == COMMON_METRICS
                  else "In an average game", means)
    costs.folded |= bool(outcomes)
    tables = [table("How the games ended", outcomes)] if outcomes else []
    tables += [table(f"The games with {when}", [name]) for name, when in first.counts.items()]
    tables.append(costs)
    return Summary(_extremes(findings), tables, method_of(results, " a point"),
                   unfinished_remarks(results), choices_in(shown))


def batch_summary(findings: Findings) -> Summary:
    results = findings.results
    shown = results[:MOST_ROWS]
    titles = {(result.title, result.scenario) for result in results}
    alike = len({title for title, _ in titles}) < len(titles)

    def name(result: Result) -> str:
        return (_name(findings, result) + (f" ({result.scenario})" if alike else "") +
                _mark_of(result))

    odds = [Row([name(result), result.label("win_a"), rate_text(result.estimate("win_a")),
                 interval_text(result.estimate("win_a"))],
                note=" ".join(other_endings(result)))
            for result in shown if has_odds(result)]
    costs = [Row([name(result)] +
                 [f"{result.label(side)}: {mean_text(result.estimate(side))}"
                  for side in ("casualties_a", "casualties_b")] +
                 [mean_text(result.estimate("turns"))]) for result in shown
             if not all(map(result.is_unused, COMMON_METRICS))]
    tables = [long_table("The odds", ["Scenario", "Outcome", "Games", interval_heading(findings)],
                         "llri", odds, len(results)),
              long_table("The cost and the length of an average game",
                         ["Scenario", "One side", "The other", "Turns"], "lllr", costs,
                         len(results) - len(shown) + len(costs))]
    tables[1:1] = count_tables_of_all(findings, "Scenario", name)
    return Summary(_extremes(findings), tables, method_of(results, " each"),
                   unfinished_remarks(results), choices_in(shown))
