"""Every table, in every dialect, says what the JSON says."""
import json
import unittest

from plotting import play, read, scratch
from muster_figures import numbers
from muster_figures.model import Estimate

SWEEP = "sweep heliograph --vary shield_chance=0.25,0.5 --vary victory=all --games 60"


class Tables(unittest.TestCase):
    def assert_close(self, one, other):
        for left, right in zip(one, other):
            self.assertAlmostEqual(left, right, places=5)

    def test_each_table_and_dialect(self):
        truth = read(play(SWEEP)).results
        for dialect in "standard", "excel", "excel-eu":
            for table in "summary", "histogram", "games":
                found = read(play(f"{SWEEP} --csv {dialect} --table {table}", "csv"))
                self.assertEqual((found.kind, len(found.results)), ("sweep", 4))
                for got, want in zip(found.results, truth):
                    self.assertEqual((got.point, got.games), (want.point, 60))
                    self.assertEqual(list(got.metrics), list(want.metrics))
                    for name, metric in want.metrics.items():
                        self.assert_close(got.metrics[name].mean, metric.mean)
                        self.assert_close(got.metrics[name][1:7], metric[1:7])
                    if table != "histogram":
                        self.assert_close(got.outcomes["win_a"], want.outcomes["win_a"])

    def test_the_guard_against_formulas_is_undone(self):
        scenario = scratch("json", json.dumps({"ruleset": "heliograph", "title": '=1+1; "so"'}))
        found = read(play(f"run {scenario} --games 5 --csv excel-eu", "csv"))
        self.assertEqual(found.results[0].title, '=1+1; "so"')

    def test_digits_follow_the_interval(self):
        self.assertEqual(numbers.rate_text(Estimate(0.8442, 0.8419, 0.8464)), "84.4%")
        self.assertEqual(numbers.rate_text(Estimate(0.999, 0.95, 1)), "99.9%")
        self.assertEqual(numbers.rate_text(Estimate(0, 0, 0.0000384)), "<0.004%")
        self.assertEqual(numbers.difference_text(Estimate(-0.001, -0.03, 0.03), 100), "0")
