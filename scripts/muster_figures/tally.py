"""The summary figures that histogram and games tables leave out."""
from __future__ import annotations

import math
from bisect import bisect_left
from itertools import accumulate
from typing import Mapping

from .model import Estimate, Metric

# These tables do not record a confidence, so their intervals are at 95%.
Z = 1.959963984540054
FIRST_T = (math.nan, 12.7062047, 4.3026527, 3.1824463, 2.7764451, 2.5705818)


def wilson(count: int, games: int) -> Estimate:
    centre = (count + Z * Z / 2) / (games + Z * Z)
    margin = Z * math.sqrt(count * (games - count) / games + Z * Z / 4) / (games + Z * Z)
    return Estimate(count / games, max(centre - margin, 0), min(centre + margin, 1))


def _student(freedom: int) -> float:
    """Beyond the table, Fisher's expansion is good to three decimals."""
    if freedom < len(FIRST_T):
        return FIRST_T[freedom]
    return (Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2) +
            (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / (384 * freedom**3))


def summarise(counts: Mapping[int, int]) -> Metric:
    values = sorted(counts)
    so_far = list(accumulate(counts[value] for value in values))
    games = so_far[-1]
    mean = sum(value * count for value, count in counts.items()) / games
    squares = sum((value - mean) ** 2 * count for value, count in counts.items())
    sd = math.sqrt(squares / (games - 1)) if games > 1 else math.nan
    margin = _student(games - 1) * sd / math.sqrt(games)
    p5, median, p95 = (values[bisect_left(so_far, games * part / 100)] for part in (5, 50, 95))
    return Metric(Estimate(mean, mean - margin, mean + margin), sd, values[0], p5, median, p95,
                  values[-1], tuple((value, counts[value]) for value in values))
