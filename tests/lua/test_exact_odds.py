"""The examples and dice-battle, against exact calculations that share nothing with their Lua."""

import json
import math
import os
import random
import subprocess
import tempfile
import unittest
from collections import Counter
from functools import cache
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
MUSTER = os.environ.get("MUSTER", PROJECT / "build" / "muster")
GAMES = 20000


def reaching(score, sides=6):
    return min(max(sides + 1 - score, 0), sides) / sides


@cache
def binomial(count, chance):
    return [
        (hits, math.comb(count, hits) * chance**hits * (1 - chance) ** (count - hits))
        for hits in range(count + 1)
    ]


def endings(start, step):
    """step() yields a chance, and the next state or an (outcome, side A's losses)."""
    ended, playing = Counter(), {start: 1.0}
    while sum(playing.values()) > 1e-9:
        following = Counter()
        for state, reached in playing.items():
            for chance, then in step(*state):
                (ended if isinstance(then[0], str) else following)[then] += reached * chance
        playing = {state: chance for state, chance in following.items() if chance > 1e-15}
    return ended


def volley_duel(p):
    def step(red, rebel):
        for shot, first in binomial(red, reaching(p["redcoats_hit"])):
            rebels = max(rebel - shot, 0)
            for lost, second in binomial(
                rebel if p["fire"] == "together" else rebels, reaching(p["rebels_hit"])
            ):
                reds = max(red - lost, 0)
                outcome = "win_a" if reds else "win_b" if rebels else "draw"
                yield first * second, (reds, rebels) if reds and rebels else (
                    outcome,
                    p["redcoats"] - reds,
                )

    return endings((p["redcoats"], p["rebels"]), step)


def relief_column(p):
    def step(day, companies, rations, to_go):
        raid = min(1, p["raid_chance"] * rations)
        if rations == 0 and p["when_hungry"] == "forage":
            days = [
                (reaching(p["forage_on"]), 0, 2, to_go),
                (1 - reaching(p["forage_on"]), 0, 0, to_go),
            ]
        else:
            days = [
                (1 / 6, rations == 0, max(rations - 1, 0), to_go - miles) for miles in range(4, 10)
            ]
        for raided, odds in ((1, raid), (0, 1 - raid)):
            for chance, starved, food, way in days:
                left = companies - raided - starved
                if left < p["needed"] or way <= 0 or day == p["days"]:
                    yield odds * chance, (
                        "win_a" if left >= p["needed"] and way <= 0 else "win_b",
                        p["companies"] - left,
                    )
                else:
                    yield odds * chance, (day + 1, left, food, way)

    return endings((1, p["companies"], p["rations"], p["miles"]), step)


def card_skirmish(p):
    deck, hit = (p["cards.red"], p["cards.black"]), reaching(p["hit_on"])

    def step(turn, scouts, sentries, red, black):
        if not scouts or not sentries or turn > p["dawn"]:
            yield 1, ("win_b" if sentries else "win_a", p["scouts"] - scouts)
            return
        cards = red + black + p["cards.joker"]
        yield p["cards.joker"] / cards if cards else 1, (turn + 1, scouts, sentries, *deck)
        for down, chance in binomial(scouts, hit) if red else ():
            yield chance * red / cards, (turn, scouts, max(sentries - down, 0), red - 1, black)
        for down, chance in binomial(sentries, hit) if black else ():
            yield chance * black / cards, (turn, max(scouts - down, 0), sentries, red, black - 1)

    return endings((1, p["scouts"], p["sentries"], *deck), step)


def pistols(p):
    at_a, at_b = min(p["a.fires_at"], p["paces"]), min(p["b.fires_at"], p["paces"])
    a = sum(one + other > at_a for one in range(1, 7) for other in range(1, 7)) / 36
    b = max(10 - at_b, 0) / 10
    both = a * b if at_a == at_b else 0
    if at_a > at_b:
        b = (1 - a) * (1 if p["shots_heard"] else b)
    elif at_b > at_a:
        a = (1 - b) * (1 if p["shots_heard"] else a)
    return {
        ("win_a", 0): a - both,
        ("win_b", 1): b - both,
        ("draw", 1): both,
        ("draw", 0): 1 - a - b + both,
    }


def dice_battle(p):
    """A side's state is the wounds that it has taken. Here each hit is rolled for alone."""
    units = {side: sorted(p[side + ".units"], key=lambda unit: unit["loss_order"]) for side in "ab"}
    wounds = {
        side: [unit for unit in units[side] for _ in range(unit["count"] * unit["wounds"])]
        for side in "ab"
    }
    order = sorted({unit["initiative"] for side in "ab" for unit in units[side]}, reverse=True)

    sides = int(p["die"].removeprefix("1d"))

    def standing(side, taken):
        return [
            math.ceil(sum(left is unit for left in wounds[side][taken:]) / unit["wounds"])
            for unit in units[side]
        ]

    @cache
    def struck(side, own, taken, initiative, turn):
        targets, spread = wounds["b" if side == "a" else "a"], {taken: 1.0}
        for unit, figures in zip(units[side], standing(side, own)):
            for _ in range(
                figures
                * unit["dice"]
                * (unit["initiative"] == initiative and turn >= unit["from_round"])
            ):
                before, spread = spread, Counter()
                for at, chance in before.items():
                    save = (
                        1
                        if at == len(targets)
                        else targets[at]["save_on"] and reaching(targets[at]["save_on"], sides)
                    )
                    spread[at + 1] += chance * reaching(unit["hit_on"], sides) * (1 - save)
                    spread[at] += chance * (1 - reaching(unit["hit_on"], sides) * (1 - save))
                spread = +spread
        return spread.items()

    def losses(side, taken):
        return sum(standing(side, 0)) - sum(standing(side, taken))

    def plight(side, taken, turn):
        left, lost = sum(standing(side, taken)), losses(side, taken)
        if left == 0 or lost and lost / (left + lost) >= p[side + ".breaks_at"]:
            return 2
        return int(left <= p[side + ".withdraws_at"] or turn == p[side + ".withdraws_after"])

    def step(turn, phase, on_a, on_b):
        if phase < len(order):
            for after_b, first in struck("a", on_a, on_b, order[phase], turn):
                for after_a, second in struck("b", on_b, on_a, order[phase], turn):
                    yield first * second, (turn, phase + 1, after_a, after_b)
            return
        a, b = plight("a", on_a, turn), plight("b", on_b, turn)
        drawn = a == b or max(a, b) == 1 and p["withdrawal"] == "draw"
        outcome = "draw" if drawn else "win_a" if b > a else "win_b"
        yield 1, (outcome, losses("a", on_a)) if a or b else (turn + 1, 0, on_a, on_b)

    return endings((1, 0, 0, 0), step)


def random_battle(rng):
    params = {"withdrawal": rng.choice(["defeat", "draw"]), "die": rng.choice(["d6", "d8"])}
    for side in "ab":
        params[side + ".breaks_at"] = rng.choice([1, 1, 0.5, 0.3, 0])
        params[side + ".withdraws_at"] = rng.choice([0, 0, 1, 2])
        params[side + ".withdraws_after"] = rng.choice([0, 0, 3, 5])
        params[side + ".units"] = [
            {
                "name": f"unit {number}",
                "count": rng.randint(number == 0, 4),
                "dice": rng.randint(number == 0, 2),
                "hit_on": rng.randint(3, 6),
                "save_on": rng.choice([0, 4, 5, 6]),
                "wounds": rng.randint(1, 2),
                "initiative": rng.randint(0, 1),
                "loss_order": rng.randint(0, 1),
                "from_round": rng.choice([1, 1, 2]),
            }
            for number in range(rng.randint(1, 3))
        ]
    return params


def play(ruleset, params, games):
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump({"ruleset": str(ruleset), "params": params, "games": games}, file)
        file.flush()
        printed = subprocess.run(
            [MUSTER, "run", file.name, "-q", "--format=json"],
            check=True,
            stdout=subprocess.PIPE,
        )
    return json.loads(printed.stdout)["results"][0]


class ExactOdds(unittest.TestCase):
    def agree(self, exact, ruleset, params, games=GAMES):
        result = play(ruleset, params, games)
        played = {outcome: figures["count"] for outcome, figures in result["outcomes"].items()}
        played.update(result["metrics"]["casualties_a"]["histogram"])
        expected = Counter()
        for (outcome, lost), chance in exact(result["params"]).items():
            expected.update({outcome: chance, lost: chance})
        self.assertAlmostEqual(sum(expected.values()), 2, 6)
        for cell in {*played, *expected}:
            chance = min(max(expected[cell], 0), 1)
            margin = 4.5 * math.sqrt(games * chance * (1 - chance)) + 3 * (chance > 1e-9)
            self.assertAlmostEqual(
                played.get(cell, 0), games * chance, delta=margin + 0.01, msg=f"{cell} of {params}"
            )

    def example(self, exact, *changes):
        for params in ({}, *changes):
            self.agree(
                exact, PROJECT / "examples" / (exact.__name__.replace("_", "-") + ".lua"), params
            )

    def test_every_example_is_tested(self):
        for path in (PROJECT / "examples").iterdir():
            self.assertTrue(hasattr(self, "test_" + path.stem.replace("-", "_")), path)

    def test_volley_duel(self):
        self.example(
            volley_duel, {"fire": "redcoats_first"}, {"redcoats": 2, "rebels": 2, "rebels_hit": 3}
        )

    def test_relief_column(self):
        self.example(relief_column, {"rations": 4}, {"rations": 7, "when_hungry": "press_on"})

    def test_card_skirmish(self):
        self.example(card_skirmish, {"cards.joker": False, "dawn": 3})

    def test_pistols(self):
        self.example(
            pistols, {"a.fires_at": 7}, {"a.fires_at": 8}, {"shots_heard": False}, {"paces": 5}
        )

    def test_metrics_of_games_without_luck(self):
        """The exact calculations follow only the outcome and side A's losses."""
        sure = {"count": 3, "hit_on": 1}
        harmless = [{"name": "guests", "count": 7, "dice": 0}]
        for ruleset, params, metrics in (
            (
                "volley-duel",
                {"redcoats": 500, "rebels": 1, "redcoats_hit": 2},
                {"casualties_b": 1, "turns": 1},
            ),
            ("relief-column", {"march": 20, "raid_chance": 0}, {"spare_days": 9, "turns": 3}),
            ("relief-column", {"raid_chance": 1}, {"raids": 4, "turns": 4}),
            ("card-skirmish", {"cards.red": 0, "cards.black": 0}, {"cards": 8, "turns": 8}),
            ("pistols", {"b.aim": 8}, {"distance": 7, "casualties_b": 0, "turns": 4}),
            (
                None,
                {"a.units": [{"name": "hosts", **sure}], "b.units": harmless, "b.breaks_at": 0.5},
                {"casualties_b": 6, "survivors_a": 3, "survivors_b": 1, "turns": 2},
            ),
            (None, {"a.units": harmless, "b.units": harmless}, {"turns": 1000}),
        ):
            path = PROJECT / "examples" / f"{ruleset}.lua" if ruleset else "dice-battle"
            played = play(path, params, games=5)["metrics"]
            self.assertEqual({name: played[name]["mean"] for name in metrics}, metrics, ruleset)

    def test_dice_battle(self):
        self.agree(dice_battle, "dice-battle", {})
        rng = random.Random(1)
        for _ in range(25):
            self.agree(dice_battle, "dice-battle", random_battle(rng), games=8000)
