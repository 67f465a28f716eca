"""Pictures of games that nobody wins, and what they call even."""
import json
import unittest

import numpy

from plotting import draw, drawn, play, scratch, words_on

OUTCOMES = "win_a", "win_b", "draw", "unfinished"
SWEEP = "sweep heliograph --games 200 --vary"
TUNE = "tune heliograph --games 1000 --vary jocks=1..8"


def set_outcomes(result, shares):
    for name, share in zip(OUTCOMES, shares):
        result["outcomes"][name].update(rate=share, low=max(share - 0.003, 0), high=share + 0.003)


def edited(line, *points):
    """The shares of the four outcomes are given for each point, and repeat as needed."""
    file = json.loads(play(line).read_text())
    for place, result in enumerate(file["results"]):
        set_outcomes(result, points[place % len(points)])
    return file


def picture_of(file, y=None):
    return draw(scratch("json", json.dumps(file)), y)


class Titles(unittest.TestCase):
    def title(self, *points):
        return picture_of(edited(f"{SWEEP} jocks=1..{len(points)}", *points)).title

    def test_a_game_without_winners_is_not_even(self):
        for idle in (0, 0, 1, 0), (0.01, 0.01, 0.98, 0), (0.2, 0.2, 0, 0.6):
            self.assertEqual(self.title(idle, (0.53, 0.47, 0, 0)),
                             "Nearest to an even game: jocks=2")
            self.assertEqual(self.title(idle, (0.9, 0.1, 0, 0)),
                             "Every setting played favours the Jocks or seldom has a winner")
            self.assertEqual(self.title(idle, idle),
                             "In every setting played, most games have no winner")

    def test_evenness_is_judged_among_the_games_won(self):
        self.assertEqual(self.title((0.17, 0.13, 0.7, 0), (0.53, 0.47, 0, 0)),
                         "Nearest to an even game: jocks=2")
        self.assertEqual(self.title((0.2, 0.2, 0.6, 0), (0.8, 0.2, 0, 0)),
                         "Nearest to an even game: jocks=1; but 60.0% of its games are drawn")

    def test_the_nearest_may_be_far(self):
        file = edited(f"{SWEEP} victory=all", (0.23, 0.66, 0.11, 0), (0.9, 0.1, 0, 0))
        self.assertIn("but far from it", picture_of(file).title)

    def test_a_small_sure_lead_is_near_to_even(self):
        self.assertEqual(self.title((0.507, 0.493, 0, 0), (0.52, 0.48, 0, 0), (0.56, 0.44, 0, 0)),
                         "2 of the 3 settings played are near to even")


class Sweeps(unittest.TestCase):
    SHARES = 0.5, 0.25, 0.15, 0.1

    def curves(self, picture):
        return [line.get_ydata()[0] for line in drawn(picture, "curve")]

    def test_a_curve_is_joined_by_the_other_outcomes(self):
        file = edited(f"{SWEEP} jocks=1..3", self.SHARES)
        self.assertEqual(self.curves(picture_of(file)), list(self.SHARES))
        self.assertIn("Pathans win", words_on(picture_of(file)))
        self.assertEqual(self.curves(picture_of(file, "win_a")), [0.5])

    def test_several_curves_and_maps_have_a_panel_for_each_outcome(self):
        file = edited(f"{SWEEP} jocks=1..3 --vary victory=all", self.SHARES)
        self.assertEqual(self.curves(picture_of(file))[::2], list(self.SHARES))
        file = edited(f"{SWEEP} victory=all --vary garbled=all", self.SHARES)
        self.assertEqual([mesh.get_array().max() for mesh in drawn(picture_of(file), "heat")],
                         list(self.SHARES))

    def test_a_bar_goes_on_with_the_other_outcomes(self):
        picture = picture_of(edited(f"{SWEEP} victory=all", self.SHARES, (0.5, 0.5, 0, 0)))
        numpy.testing.assert_allclose(
            [part.get_paths()[0].get_extents().intervalx for part in drawn(picture, "rest")],
            [(0.5, 0.75), (0.75, 0.9), (0.9, 1)])
        self.assertIn("Pathans win 25", words_on(picture))


class Tunes(unittest.TestCase):
    def test_the_other_outcomes_are_drawn(self):
        file = edited(TUNE, (0.3, 0.3, 0.4, 0))
        for candidate in file["tune"][0]["candidates"]:
            candidate.update(zip(OUTCOMES, (0.5, 0.1, 0.4, 0)))
        picture = picture_of(file)
        self.assertEqual(set(drawn(picture, "win_b")[0].get_ydata()), {0.3, 0.1})
        self.assertEqual(list(drawn(picture, "draw")[0].get_ydata()), [0.4] * 8)

    def test_its_own_words_are_used(self):
        file = json.loads(play(TUNE).read_text())
        file["tune"][0].update(headline="A headline.", remarks=["One remark.", "Another."])
        self.assertEqual(picture_of(file).title, "A headline")
        self.assertIn("One remark. Another.", words_on(picture_of(file)))

    def test_an_older_file_claims_no_more_than_it_shows(self):
        for shares, words in [((0.005, 0.005, 0, 0.99), "No even game was found"),
                              ((0.23, 0.66, 0.11, 0), "but far from it")]:
            file = edited(TUNE, shares)
            file["tune"][0].pop("headline", None)
            self.assertIn(words, picture_of(file).title)

    def test_a_measured_value_that_fails_a_condition_is_marked(self):
        file = json.loads(play(TUNE).read_text())
        failing = next(each for each in file["tune"][0]["measured"] if each["role"] != "best")
        failing["fails"] = ["turns<=3"]
        (marks,) = drawn(picture_of(file), "fails a condition")
        self.assertEqual(list(marks.get_xdata()),
                         [file["results"][failing["result"]]["point"]["jocks"]])

    def test_crowded_candidates_get_a_scale_by_ratio(self):
        file = json.loads(play(TUNE).read_text())
        self.assertEqual(picture_of(file).figure.axes[0].get_xscale(), "linear")
        for candidate in file["tune"][0]["candidates"][4:]:
            candidate["point"]["jocks"] **= 3
        self.assertEqual(picture_of(file).figure.axes[0].get_xscale(), "log")
