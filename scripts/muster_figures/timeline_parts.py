"""What the pictures and the page of a timeline have in common: its words, and bands of a gauge."""
from __future__ import annotations

from itertools import count
from math import isnan
from typing import Callable, Iterator, NamedTuple, Sequence, TypeVar

from .measure import FEW_UNWON
from .model import (FEWEST_FOR_ODDS, FEWEST_TO_LEARN, OUTCOMES, Band, Estimate, Moment, Position,
                    Replay, Result, Stage, Timeline)
from .numbers import (bare_rate, figure_text, how_often, interval_text, point_text, rate_text,
                      rough_rate_text, wilson)
from .text import capital, counted, listed

TOO_UNSURE = 0.5  # the width of an interval of the time in doubt
WELL_COVERED = 0.9  # the share of games that should lie in bands that are not thin
LEARNING_LUCK = "Those of the tension also allow for luck in learning the chances."

T = TypeVar("T")


class Figure(NamedTuple):
    label: str
    meaning: str
    is_rate: bool = True

    def text(self, estimate: Estimate) -> str:
        if isnan(estimate.value):
            return "unknown"
        return figure_text(self.is_rate, estimate) if self.is_rate or estimate.value else "0"

    def explained(self) -> str:
        return f"{self.label}: {self.meaning[0].lower()}{self.meaning[1:]}"

    def interval(self, estimate: Estimate) -> str:
        return "" if isnan(estimate.low) else interval_text(estimate, self.is_rate)


FIGURES = {
    "in_doubt": Figure("In doubt", "The share of the time in which neither side's chance is above "
                                   "80%."),
    "lead_changes": Figure("Lead changes", "How often in a game the favourite changes.", False),
    "comebacks": Figure("Comebacks", "The share of wins that come from a chance under 25%.")}


def timeline_of(result: Result) -> Timeline:
    return result.timeline or Timeline()


def round_steps() -> Iterator[int]:
    return (step * 10 ** power for power in count() for step in (1, 2, 5))


def spaced(stages: Sequence[Stage], most: int) -> list[Stage]:
    """The first, and those at the least round step that leaves no more than `most`."""
    choices = ([*stages[:1], *(stage for stage in stages[1:] if stage.number % step == 0)]
               for step in round_steps())
    return next(chosen for chosen in choices if len(chosen) <= most)


def evenly(items: Sequence[T], most: int) -> list[T]:
    """With the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[place * (len(items) - 1) // (most - 1)] for place in range(most)]


def unwon_share(band: Band | Position) -> float:
    return sum(band.outcomes[name] for name in OUTCOMES[2:]) / band.games()


def joined(bands: Sequence[Band]) -> Band:
    bands = [band for band in bands if band.games()]
    return Band(min((band.low for band in bands), default=0),
                max((band.high for band in bands), default=0),
                {name: sum(band.outcomes[name] for band in bands) for name in OUTCOMES})


def is_thin(band: Band | Position | Moment | Stage) -> bool:
    return (band.games if isinstance(band.games, int) else band.games()) < FEWEST_FOR_ODDS


def _together(rows: Sequence[list[Band]]) -> list[Band]:
    return [joined(column) for column in zip(*rows)]


def _is_sound(row: Sequence[Band]) -> bool:
    return not all(map(is_thin, row))


def _gathered(tail: Sequence[list[Band]], in_one: bool) -> list[list[Band]]:
    """Joins thin rows, from the first onwards, until each has enough games."""
    rows: list[list[Band]] = []
    for row in tail:
        if rows and (in_one or not _is_sound(rows[-1])):
            rows[-1] = _together([rows[-1], row])
        else:
            rows.append(row)
    return rows


def _in_rows(tables: Sequence[Sequence[Band]], width: int, most: int) -> list[list[Band]]:
    cells: dict[int, list[list[Band]]] = {}
    for column, table in enumerate(tables):
        for band in table:
            cells.setdefault(band.low // width, [[] for _ in tables])[column].append(band)
    rows = [list(map(joined, cells[place])) for place in sorted(cells)]
    sound = [place for place, row in enumerate(rows) if _is_sound(row)]
    if not sound:
        return []
    below, core, above = rows[:sound[0]], rows[sound[0]:sound[-1] + 1], rows[sound[-1] + 1:]
    fine, coarse = (_gathered(below[::-1], in_one)[::-1] + core + _gathered(above, in_one)
                    for in_one in (False, True))
    return fine if len(fine) <= most else coarse


def banded(tables: Sequence[Sequence[Band]], most: int) -> list[list[Band]]:
    """Rows in rising order, each with a band for every table, which may have no games. They are as
    fine as `most` rows and the number of games allow, and wider at the thin ends."""
    every = [band for table in tables for band in table]
    whole = joined(every)
    # muster's own bands start at multiples of a power of two.
    exact = all(band.low == band.high for band in every)
    for width in round_steps() if exact else (2 ** power for power in count()):
        if width > max(-whole.low, whole.high):
            break
        if all(band.low // width == band.high // width for band in every):
            rows = _in_rows(tables, width, most)
            sound = sum(band.games() for row in rows for band in row if not is_thin(band))
            if len(rows) <= most and sound >= WELL_COVERED * whole.games():
                return rows
    return [[joined(table) for table in tables]]


def used_gauges(timeline: Timeline) -> list[str]:
    """Leaves out one that is always 0."""
    return list({name: None for stage in timeline.stages for name, spread in stage.gauges.items()
                 if any(spread)})


def over_by(stages: Sequence[Stage], share: float) -> Stage:
    return next((stage for stage in stages if stage.going <= 1 - share + 1e-12), stages[-1])


def stage_text(result: Result, number: int) -> str:
    return f"{result.rules.stage} {number:,}"


def no_stages_text(result: Result) -> str:
    return f"No {result.rules.stage} came to an end in any game, so there is no timeline"


def length_text(result: Result) -> str:
    stages = timeline_of(result).stages
    half, most = over_by(stages, 0.5), over_by(stages, 0.9)
    if most.going > 0.1 + 1e-12:  # The later rows of a CSV were taken out.
        return ""
    if half.going:
        return (f"Half the games are over by {stage_text(result, half.number)}, and 9 in 10 by "
                f"{stage_text(result, most.number)}.")
    lasting = ([1.0] + [stage.going for stage in stages if stage.number < half.number])[-1]
    share = "All" if lasting == 1 else f"{rough_rate_text(bare_rate(lasting, result.games))} of"
    return f"{share} the games last to {stage_text(result, half.number)}, and none longer."


def tension_text(result: Result) -> str:
    tension = timeline_of(result).tension
    if not tension:
        return ""
    if isnan(tension["in_doubt"].value):
        return f"No game went past its first {result.rules.stage}, so there is no tension."
    if tension["in_doubt"].high - tension["in_doubt"].low > TOO_UNSURE:
        return "The tension is too unsure to state; play more games."
    doubt, changes, comebacks = (figure.text(tension[name]) for name, figure in FIGURES.items())
    return listed([f"The winner is in doubt {doubt} of the time",
                   f"the favourite changes {changes} times a game",
                   *[f"{comebacks} of wins come from a chance under 25%"] *
                   (not isnan(tension["comebacks"].value))]) + "."


def most_in_doubt(results: Sequence[Result], name: Callable[[Result], str]) -> str:
    shares = [(timeline_of(result).tension.get("in_doubt", Estimate()), result)
              for result in results]
    shares = [pair for pair in shares if pair[0].value > 0]
    if not shares:
        return "The winner is never in doubt after a stage."
    top, result = max(shares, key=lambda pair: pair[0].value)
    clear = all(share.high < top.low for share, other in shares if other is not result)
    place = f"with {name(result)}" if name(result) == point_text(result.point) else (
        f"in “{name(result)}”")
    return f"The winner is longest in doubt {place}{', but not clearly so' * (not clear)}."


def position_text(result: Result, position: Position, in_any_game: bool = False) -> str:
    """Such as "after assault 3 with strength_a=25..29"."""
    return (f"after {'stage' if in_any_game else result.rules.stage} {position.stage:,}" +
            f" with {listed(position.given)}" * bool(position.given))


def chance_from(position: Position | Band, outcome: str, confidence: float) -> Estimate:
    games = position.games()
    return wilson(position.outcomes[outcome], games, confidence) if games else Estimate()


def position_verdict(result: Result, position: Position, confidence: float,
                     outcome: str = "win_a") -> str:
    """Without its full stop."""
    where, games = position_text(result, position), position.games()
    if not games:
        return f"No game went on {where}: none of the {result.games:,} played"
    if is_thin(position):
        return f"Too few games to go by: only {games:,} of {result.games:,} went on {where}"
    rate, triumph = rate_text(chance_from(position, outcome, confidence)), result.triumph()
    if outcome != "win_a":
        return f"{result.label(outcome)}: {rate} of the {games:,} games that went on {where}"
    return (f"Of the {games:,} games that went on {where}, {triumph[0].lower()}{triumph[1:]} in "
            f"{rate}")


def position_advice(result: Result, position: Position) -> str:
    stages = timeline_of(result).stages
    if not is_thin(position):
        return ""
    if stages and stages[-1].number <= position.stage:
        return f"All were over by the end of {stage_text(result, stages[-1].number)}."
    if position.given and not position.games():
        return "Leave out --given to see the positions that came up."
    return "Play more with --games." * bool(position.games())


def unwon_text(result: Result) -> str:
    """Side A's wins alone mislead where many games are won by neither side."""
    return " ".join(f"{result.label(name)}: {rate_text(result.estimate(name))}."
                    for name in OUTCOMES[2:] if result.estimate(name).value >= FEW_UNWON)


def triumph_text(result: Result) -> str:
    rate = result.estimate("win_a")
    return "" if isnan(rate.value) else f"{result.triumph()} in {how_often(rate, result.games)}"


def outcomes_in(replay: Replay) -> list[str]:
    return [name for name in OUTCOMES if name in OUTCOMES[:2] or
            any(moment.chances[name] >= 0.01 for moment in replay.moments)]


def moment_text(replay: Replay, moment: Moment, outcome: str) -> str:
    if moment.stage and moment is replay.moments[-1]:
        return "certain" if outcome == replay.outcome else "none"
    if not moment.games:
        return "unknown"
    return rough_rate_text(bare_rate(moment.chances[outcome], moment.games))


def replay_verdict(result: Result, replay: Replay) -> list[str]:
    """A headline, and what follows it. Neither has its full stop."""
    ending = result.label(replay.outcome) if replay.outcome else "One game"
    turn = replay.turning_point
    if not turn or not replay.outcome:
        return [ending, "The game had no turning point"]
    before, after = (moment_text(replay, moment, replay.outcome)
                     for moment in replay.moments[turn - 1:turn + 1])
    return [f"{ending}, and the turning point was {stage_text(result, turn)}",
            f"It took the chance of this ending from {before} to "
            f"{after.replace('certain', 'certainty')}"]


def _warning_for(learnt: int) -> list[str]:
    return ["With so few games to learn from, the chances are rough, and may mislead."] * (
        learnt < FEWEST_TO_LEARN)


def learning_warning(results: Sequence[Result]) -> list[str]:
    checks = filter(None, (timeline_of(result).calibration for result in results))
    return _warning_for(min((check.learnt_from for check in checks), default=FEWEST_TO_LEARN))


def learning_text(result: Result, games: int) -> str:
    return " ".join([f"The chances rest on the {result.rules.stage} and the gauges alone, and were "
                     f"learnt from {counted(games, 'other game')}.", *_warning_for(games)])


def replay_method(result: Result, replay: Replay) -> str:
    return (f"Game {replay.game} of seed {result.seed}. " * bool(replay.game) +
            learning_text(result, replay.moments[0].games))


def stage_heading(result: Result) -> str:
    return capital(result.rules.stage)
