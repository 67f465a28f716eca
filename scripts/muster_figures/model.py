"""What a file says, whatever its format. A figure that does not exist is NaN."""
from __future__ import annotations

import marshal
import re
from array import array
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from math import nan
from typing import Any, Dict, Iterator, Mapping, NamedTuple, Sequence, Union

from .engine import ask
from .text import capital
from .words import RuleSet, is_rules_file

OUTCOMES = ("win_a", "win_b", "draw", "unfinished")
COMMON_METRICS = ("casualties_a", "casualties_b", "turns")
TENSION = ("in_doubt", "lead_changes", "comebacks")
FEWEST_FOR_ODDS = 100  # games, as in src/stats/course/timeline.h
FEWEST_TO_LEARN = 5000  # likewise
FEWEST_WON, MOST_UNFINISHED = 0.25, 0.5

Value = Union[bool, int, float, str]
Point = Dict[str, Value]


class Estimate(NamedTuple):
    value: float = nan
    low: float = nan
    high: float = nan


class Metric(NamedTuple):
    mean: Estimate
    sd: float
    min: float
    p5: float
    median: float
    p95: float
    max: float
    histogram: tuple[tuple[int, int], ...] = ()  # value and count; a summary table has none
    mean_given: dict[str, float] | None = None


@lru_cache(maxsize=None)
def _places_of(names: tuple[str, ...]) -> dict[str, int]:
    return {name: place for place, name in enumerate(names)}


class Metrics(Mapping[str, Metric]):
    """Packed, since as objects the metrics of a large sweep would take gigabytes."""
    __slots__ = ("_places", "_numbers", "_details")
    _SIZE = 9  # the numbers of one metric

    def __init__(self) -> None:
        self._places = _places_of(())  # shared by all results that have the same metrics
        self._numbers = array("d")
        self._details: dict[int, bytes] = {}

    def __setitem__(self, name: str, metric: Metric) -> None:
        if name not in self._places:
            self._places = _places_of((*self._places, name))
        place = self._places[name]
        numbers = array("d", metric.mean + metric[1:7])
        self._numbers[place * self._SIZE:(place + 1) * self._SIZE] = numbers
        if metric.histogram or metric.mean_given is not None:
            self._details[place] = marshal.dumps((metric.histogram, metric.mean_given))

    def __getitem__(self, name: str) -> Metric:
        place = self._places[name]
        numbers = self._numbers[place * self._SIZE:(place + 1) * self._SIZE]
        details = marshal.loads(self._details[place]) if place in self._details else ((), None)
        return Metric._make((Estimate(*numbers[:3]), *numbers[3:], *details))

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


class Spread(NamedTuple):
    """Of a gauge, among the games that played a stage."""
    mean: float
    p5: float
    median: float
    p95: float


class Band(NamedTuple):
    """The games that went on with a gauge from `low` to `high`."""
    low: int
    high: int
    outcomes: dict[str, int]

    def games(self) -> int:
        return sum(self.outcomes.values())


@dataclass
class Stage:
    number: int
    games: int  # that played it
    going: float  # this, `in_doubt` and `ended` are shares of all games
    in_doubt: float = nan
    ended: dict[str, float] = field(default_factory=dict)  # not in a table of odds
    gauges: dict[str, Spread] = field(default_factory=dict)
    odds: list[Band] = field(default_factory=list)


class Position(NamedTuple):
    """What --after and --given asked about."""
    stage: int
    given: list[str]
    outcomes: dict[str, int]
    odds: list[Band]  # not in a summary table

    def games(self) -> int:
        return sum(self.outcomes.values())


class Calibration(NamedTuple):
    learnt_from: int
    error: float
    ratings: list[tuple[float, float, int]]  # side A's rated chance, its share won, the positions


@dataclass
class Timeline:
    """JSON has all of this, and each CSV table a part."""
    stages: list[Stage] = field(default_factory=list)
    tension: dict[str, Estimate] = field(default_factory=dict)
    odds_by: str = ""  # the gauge of the bands
    position: Position | None = None
    calibration: Calibration | None = None


class Moment(NamedTuple):
    """A replayed game's chances after a stage, or at the start."""
    stage: int
    chances: dict[str, float]
    games: int  # like it, from which they were learnt


class Replay(NamedTuple):
    game: int  # 0 in a CSV, which does not say
    moments: list[Moment]
    turning_point: int  # 0 if there is none
    outcome: str


@lru_cache(maxsize=256)
def built_in_params(words: str, *changes: str) -> dict[str, Any]:
    """The values of the built-in scenario that has this name, title or notes, if there is one."""
    return dict(words and ask("params", words, *changes) or {})


@dataclass
class Result:
    """One scenario at one point."""
    scenario: str
    ruleset: str
    rules: RuleSet
    sides: tuple[str, str]
    caveats: tuple[str, ...] = ()
    seed: str = ""
    games: int = 0
    complete: bool = True
    changes: str = ""
    point: Point = field(default_factory=dict)
    title: str = ""
    notes: str = ""
    params: dict[str, Any] = field(default_factory=dict)  # JSON only
    built_in: bool = False  # only if a CSV says so
    outcomes: dict[str, Estimate] = field(default_factory=dict)  # not in a histogram table
    metrics: Metrics = field(default_factory=Metrics)
    timeline: Timeline | None = None
    fails: tuple[str, ...] = ()  # the conditions of a tune that these games fail
    chosen: tuple[str, ...] = ()  # the tactics in `params` that --best-play set, and not the user
    mixed: bool = False  # Its games were of several plans, and `params` has only the likeliest.
    links: dict[str, str] = field(default_factory=dict)  # each linked parameter's formula
    counts: dict[str, str] = field(default_factory=dict)  # the conditions of each such metric

    def is_rate(self, measure: str) -> bool:
        """An outcome, or a count of the user's own."""
        return measure in OUTCOMES or measure.partition(".given_")[0] in self.counts

    def estimate(self, measure: str) -> Estimate:
        """An outcome's rate, a metric's mean, or a mean such as `turns.given_win_a`."""
        name, _, given = measure.partition(".given_")
        if name not in self.metrics:
            return self.outcomes.get(name, Estimate())
        metric = self.metrics[name]
        return Estimate((metric.mean_given or {}).get(given, nan)) if given else metric.mean

    def label(self, measure: str) -> str:
        """Such as "Jocks win" for an outcome, or "Pathans killed" for a metric."""
        name, _, given = measure.partition(".given_")
        if given:
            return f"{self.label(name)} ({self.label(given)})"
        return self._label_among(self.rules.labels, name)

    def gauge_label(self, gauge: str) -> str:
        return self._label_among(self.rules.gauges, gauge)

    def _label_among(self, labels: dict[str, str], name: str) -> str:
        words = name.replace("_", " ").strip()
        return re.sub(r"\{([ab])\}", lambda side: self.sides[side[1] == "b"],
                      labels.get(name) or capital(words) or name)

    def the_side(self, side: int) -> str:
        """In a sentence: "the Jocks", "side A"."""
        name = self.sides[side]
        if name.startswith("Side "):
            return "s" + name[1:]
        return "the " + re.sub("^the ", "", name, flags=re.IGNORECASE)

    def triumph(self) -> str:
        """Such as "The Jocks hold the hill"."""
        side, deed = capital(self.the_side(0)), self.rules.triumph
        return "Side A wins" if (side, deed) == ("Side A", "win") else f"{side} {deed}"

    def is_bare_rules_file(self) -> bool:
        """A rules file that was played as a scenario in its own right."""
        stem = self.scenario.rpartition("/")[2].removesuffix(".lua")
        if not re.fullmatch(re.escape(stem) + r"[\W\d]*\.lua", self.ruleset, re.IGNORECASE):
            return False
        if self.rules.title:
            return self.title == self.rules.title
        return not built_in_params(self.title)  # A CSV lacks the file's title.

    def other_rules(self) -> str:
        """The rules file that was played, where the scenario's title does not tell of it."""
        return self.ruleset * (is_rules_file(self.ruleset) and not self.is_bare_rules_file())

    def is_unused(self, measure: str) -> bool:
        """Every game has the casualties and the turns, but a user's need not count them."""
        if measure not in COMMON_METRICS or measure not in self.metrics:
            return False
        metric = self.metrics[measure]
        return is_rules_file(self.ruleset) and metric.min == metric.max == 0

    def shares(self) -> dict[str, float]:
        return {name: rate.value for name, rate in self.outcomes.items()}

    def won(self) -> float:
        """The share of games that either side wins."""
        return self.estimate("win_a").value + self.estimate("win_b").value

    def is_contest(self) -> bool:
        """A game that is mostly unfinished, or seldom won, is neither even nor uneven."""
        return self.won() >= FEWEST_WON and self.estimate("unfinished").value <= MOST_UNFINISHED

    def tilt(self) -> float:
        """Side A's share of the games that are won, less a half. NaN if there is no contest."""
        return self.lead() / self.won() / 2 if self.is_contest() else nan

    def lead(self) -> float:
        """Zero in an even game, draws or no draws."""
        return self.estimate("win_a").value - self.estimate("win_b").value


@dataclass
class Candidate:
    point: Point
    games: int
    estimate: Estimate
    fits: bool
    shares: dict[str, float] = field(default_factory=dict)  # of each outcome; not in older files


@dataclass
class Answer:
    """What `tune` found for one `--for` value, which is its `case`."""
    case: Point
    status: str
    target: str  # "even", or such as "win_a=0.6" or "max:turns"
    best: Point | None = None
    nearest: Point | None = None
    ties: list[Point] = field(default_factory=list)
    measured: list[tuple[str, Result]] = field(default_factory=list)  # each with its role
    candidates: list[Candidate] = field(default_factory=list)  # this and the rest: JSON only
    where: list[str] = field(default_factory=list)
    games: int = 0
    reason: str = ""
    look: dict[str, Any] | None = None
    headline: str = ""  # this and the rest: not in older files
    remarks: list[str] = field(default_factory=list)
    far: bool = False  # the best is far from the target
    best_play: bool = False

    def result(self) -> Result | None:
        """The measurement of the best candidate, or else of the nearest."""
        return next((result for role, result in self.measured if role in ("best", "nearest")), None)

    def aim(self) -> tuple[str, float | None]:
        """The measure that was tuned and its target, which is None for an even game, and NaN for
        the highest or the lowest."""
        if self.target == "even":
            return "win_a", None
        if self.extreme():
            return self.target.partition(":")[2], nan
        measure, _, value = self.target.partition("=")
        return measure, float(value)

    def extreme(self) -> str:
        return {"max:": "highest", "min:": "lowest"}.get(self.target[:4], "")

    def tie_word(self) -> str:
        return "as good" if self.extreme() else "as near"


class Plan(NamedTuple):
    share: float
    params: Point  # the tactics that differ from the scenario's
    advice: dict[str, str]  # each of those in words


class Gain(NamedTuple):
    side: int
    path: str
    was: Value
    worth: Estimate


class Matrix(NamedTuple):
    plans: list[list[Point]]  # of each side
    scores: list[list[float]]  # side A's, with a row for each of its plans


@dataclass
class Best:
    """What `best` found. The file's one result is the scenario as it stands."""
    searched: list[int]
    plans: list[list[Plan]]  # of each side
    gains: list[Gain]
    after: dict[str, Estimate]  # of each outcome, and in JSON of each count
    matrix: Matrix | None = None  # this and the rest: JSON only
    games: int = 0
    headline: str = ""
    remarks: list[str] = field(default_factory=list)

    def outcome(self) -> str:
        """The one to speak of."""
        return "win_b" if self.searched == [1] else "win_a"


@dataclass
class Difference:
    first: float
    second: float
    change: Estimate

    def is_seen(self, measure: str, result: Result) -> bool:
        """False for an ending that never came, or a metric that a user's game does not count."""
        optional = OUTCOMES[2:] + COMMON_METRICS * is_rules_file(result.ruleset)
        return measure not in optional or bool(self.first or self.second)


@dataclass
class Comparison:
    variant: str  # what the second has that the first has not
    differences: dict[str, Difference]
    title: str = ""  # the second's, in a CSV that has it


@dataclass
class Change:
    path: str
    value: Value
    was: Value
    kind: str
    difference: Estimate
    verdict: str
    win_a: float
    games: int


@dataclass
class Reading:
    win_a: Estimate
    params: Point


@dataclass
class Audit:
    base_win_a: float
    changes: list[Change] = field(default_factory=list)
    skipped: list[dict[str, Any]] = field(default_factory=list)  # each has `path` and `reason`
    lowest: Reading | None = None
    highest: Reading | None = None
    exhaustive: bool = True


class Roll(NamedTuple):
    notation: str
    mean: float
    sd: float
    chances: list[tuple[int, float]]  # of each total, in rising order

    def at_least(self) -> list[float]:
        return list(accumulate(chance for _, chance in reversed(self.chances)))[::-1]


class Contest(NamedTuple):
    win_a: float
    win_b: float
    draw: float


class DiceOdds(NamedTuple):
    rolls: list[Roll]
    contest: Contest | None  # if there are two


class Question(NamedTuple):
    command: str
    operands: list[str]
    options: list[tuple[str, str | None]]  # None for one that takes no value
    files: list[str]
    repeatable: bool


@dataclass
class Findings:
    """A whole file. `results` is never empty, though those of compare's and audit's CSV, and of an
    unanswered tune, may hold no figures."""
    name: str
    kind: str  # run, batch, sweep, tune, best, compare, audit, dice or replay
    results: list[Result]
    confidence: float
    complete: bool = True
    answers: list[Answer] = field(default_factory=list)
    best: Best | None = None
    comparison: Comparison | None = None
    audit: Audit | None = None
    dice: DiceOdds | None = None
    replay: Replay | None = None
    is_json: bool = False
    version: str = ""
    question: Question | None = None  # not in a CSV, nor in older JSON
    lua: dict[str, str] = field(default_factory=dict)  # the text of each rules file, by its name


def used_metrics(results: Sequence[Result]) -> list[str]:
    """Of the first result's, but for its counts."""
    return [name for name in results[0].metrics if name not in results[0].counts and
            not all(result.is_unused(name) for result in results)]


def kind_of(results: list[Result]) -> str:
    if len(results) == 1:
        return "run"
    first = results[0]
    alike = all((result.scenario, result.changes, result.point.keys()) ==
                (first.scenario, first.changes, first.point.keys()) for result in results)
    return "sweep" if alike and first.point else "batch"
