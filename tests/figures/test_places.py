"""Columns, dots and lines stand where their figures put them."""
import json
import unittest

import numpy

from plotting import draw, drawn, play, read, scratch


class Places(unittest.TestCase):
    def test_a_column_is_centred_on_the_values_that_it_counts(self):
        file = json.loads(play("run heliograph --games 400").read_text())
        for values, in_each in ((range(3, 23), 1), (range(3, 203), 4), (range(10, 510, 5), 2)):
            with self.subTest(values):
                file["results"][0]["metrics"]["turns"]["histogram"] = [
                    [value, 400 // len(values)] for value in values]
                columns = draw(scratch("json", json.dumps(file)), "turns").figure.axes[0].patches
                numpy.testing.assert_allclose(
                    [(each.get_x() + each.get_width() / 2, each.get_height()) for each in columns],
                    [(group.mean(), in_each / len(values))
                     for group in numpy.reshape(values, (-1, in_each))])

    def test_each_strip_of_a_heat_map_is_marked_where_the_lead_is_nothing(self):
        chargers = "1d4 1d6 1d8 1d10 1d12 2d4 2d6 2d8".split()
        path = play(f"sweep heliograph --games 200 --vary jocks=1..9 "
                    f"--vary chargers={','.join(chargers)}")
        results, marks = read(path).results, drawn(draw(path), "even")
        self.assertEqual(len(marks), len(chargers))
        for strip, mark in zip(chargers, marks):
            leads = [result.lead() for result in results if result.point["chargers"] == strip]
            self.assertAlmostEqual(numpy.interp(mark.get_xdata()[0], range(1, 10), leads), 0)

    def test_a_comparison_has_rates_in_points_and_means_as_shares_of_the_first(self):
        path = play("compare heliograph --with jocks=2 --games 400")
        file, picture = json.loads(path.read_text()), draw(path)
        scales = {"win_a": 100, "win_b": 100} | {
            name: 1 / metric["mean"] for name, metric in file["results"][0]["metrics"].items()}
        for gid, ends in ("dot", ["difference"]), ("interval", ["low", "high"]):
            numpy.testing.assert_allclose(
                [line.get_xdata() for line in drawn(picture, gid)],
                [[scale * file["compare"][name][end] for end in ends]
                 for name, scale in scales.items()])
