"""Every table, in every dialect, says what the JSON says."""
import csv
import io
import json
import math
import unittest

from plotting import play, read, scratch
from muster_figures import numbers
from muster_figures.errors import Refusal
from muster_figures.model import Estimate

SWEEP = "sweep heliograph --vary shield_chance=0.25,0.5 --vary victory=all --games 60"


class Tables(unittest.TestCase):
    def assert_close(self, one, other):
        for left, right in zip(one, other):
            if not (math.isnan(left) and math.isnan(right)):  # neither has an interval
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

    def test_a_name_that_is_a_number_in_another_game(self):
        found = read(play("sweep macduff-junior --vary melee_bonus=stacking --games 1", "csv"))
        self.assertEqual(found.results[0].point, {"melee_bonus": "stacking"})

    def test_a_metric_that_is_a_parameter_of_another_game(self):
        drift = scratch("json", '{"ruleset": "rorkes-drift-1970", "vary": {"volleys": "1..2"}}')
        for scenarios in f"{drift} macduff-junior", f"macduff-junior {drift}":
            found = read(play(f"run {scenarios} --games 20 --table games", "csv")).results
            self.assertEqual([result.games for result in found], [20] * 3)
            self.assertCountEqual([result.point for result in found],
                                  [{}, {"volleys": 1}, {"volleys": 2}])

    def test_digits_follow_the_interval(self):
        self.assertEqual(numbers.rate_text(Estimate(0.8442, 0.8419, 0.8464)), "84.4%")
        self.assertEqual(numbers.rate_text(Estimate(0.999, 0.95, 1)), "99.9%")
        self.assertEqual(numbers.rate_text(Estimate(0, 0, 0.0000384)), "<0.004%")
        self.assertEqual(numbers.difference_text(Estimate(-0.001, -0.03, 0.03), 100), "0")


def rows_of(line):
    return list(csv.reader(io.StringIO(play(line, "csv").read_text())))


def saved(rows, delimiter=",", above="", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    path = scratch("csv")
    path.write_bytes((above + text.getvalue()).encode(encoding))
    return path


def with_cells(rows, column, change):
    place = rows[0].index(column)
    return [rows[0]] + [[*row[:place], change(row[place]), *row[place + 1:]] for row in rows[1:]]


def gist(path):
    found = read(path)
    return repr((found.kind, found.complete, found.comparison, found.audit, sorted(
        (sorted(result.point.items()), result.seed, result.games, result.title, result.outcomes,
         sorted(result.metrics.items())) for result in found.results)))


class SavedAgain(unittest.TestCase):
    def test_every_table_survives_each_way_of_saving(self):
        for line in (SWEEP, SWEEP + " --table histogram", SWEEP + " --table games",
                     "compare heliograph --with jocks=2 --games 50",
                     "audit heliograph --kind ruling --games 20"):
            rows = rows_of(line)
            header, *body = rows
            for name, path in {
                    "index": saved([["", *header], *([i, *row] for i, row in enumerate(body))]),
                    "moved": saved([row[::-1] for row in rows]),
                    "notes": saved([[*header, "My notes"], *([*row, "x"] for row in body)]),
                    "tabs": saved(rows, "\t", encoding="utf-16"),
                    "title": saved(rows, above="My scenario, by ruleset\n,,\n"),
                    "sep": saved(rows, "|", above="sep=|\n"),
                    "capitals": saved([[name.upper() for name in header], *body]),
                    "blank": saved([[], header, [], *body, [""] * 3]),
                    "seed": saved(with_cells(rows, "seed", "{}.0".format)),
                    "TRUE": saved(with_cells(rows, "complete", str.upper))}.items():
                with self.subTest(line=line, saved=name):
                    self.assertEqual(gist(path), gist(saved(rows)))

    def test_sorted_rows(self):
        for table, column in ("games", "outcome"), ("histogram", "count"):
            header, *body = rows = rows_of(f"{SWEEP} --table {table}")
            body.sort(key=lambda row: row[header.index(column)])
            self.assertEqual(gist(saved([header, *body])), gist(saved(rows)))

    def test_numbers_as_a_spreadsheet_shows_them(self):
        rows = rows_of("sweep heliograph --vary shield_chance=0.07,0.5 --games 2000")
        for column, change in (("games", lambda _: "2,000"),
                               ("shield_chance", lambda cell: f"{float(cell):.0%}"),
                               ("confidence", lambda _: "95%")):
            self.assertEqual(gist(saved(with_cells(rows, column, change))), gist(saved(rows)))
        rounded = saved(with_cells(rows, "seed", lambda _: "1.84467E+19"))
        self.assertEqual(read(rounded).results[0].seed, "")

    def test_a_varied_number_that_was_spoilt(self):
        for spoilt in "", "#DIV/0!", "about 0.25", "04-Jan":
            with self.assertRaisesRegex(Refusal, "line 2 has .* for shield_chance"):
                read(saved(with_cells(rows_of(SWEEP), "shield_chance", lambda _: spoilt)))

    def test_the_long_columns_may_be_deleted(self):
        rows = rows_of(SWEEP)
        kept = [place for place, name in enumerate(rows[0]) if name not in ("title", "caveats")]
        found = read(saved([[row[place] for place in kept] for row in rows]))
        self.assertEqual([result.games for result in found.results], [60] * 4)

    def test_windows_1252(self):
        path = saved(with_cells(rows_of(SWEEP), "title", lambda _: "Défense"), encoding="cp1252")
        self.assertEqual(read(path).results[0].title, "Défense")

    def test_a_column_given_twice(self):
        rows = rows_of(SWEEP)
        for name in "victory", "win_a":
            with self.assertRaisesRegex(Refusal, f"two columns called {name}"):
                read(saved([[*row, row[rows[0].index(name)]] for row in rows]))

    def test_faces_squares_and_long_seeds_come_back_from_excel(self):
        for line in ("sweep heliograph --vary sense.pinned.places=1-4,6 --seed " + "1" * 20,
                     "sweep macduff-junior --vary army_a.infantry.at=4,3,8,8"):
            truth = read(play(line + " --games 2")).results
            for dialect in "excel", "excel-eu":
                found = read(play(f"{line} --games 2 --csv {dialect}", "csv")).results
                self.assertEqual([(result.point, result.seed) for result in found],
                                 [(result.point, result.seed) for result in truth])
