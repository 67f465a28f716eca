"""The JSON Schema, held to a real validator."""

import json
import os
import re
import subprocess
import unittest
from pathlib import Path

import jsonschema

PROJECT = Path(__file__).resolve().parents[2]
MUSTER = os.environ.get("MUSTER", str(PROJECT / "build" / "muster"))


def muster(*arguments):
    return subprocess.run([MUSTER, *arguments], check=True, capture_output=True, text=True).stdout


def without_comments(text):
    return json.loads(re.sub(r'("(?:\\.|[^"\\])*")|//[^\n]*', lambda m: m.group(1) or "", text))


class Schema(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.schema = json.loads(muster("schema"))
        cls.validator = jsonschema.Draft7Validator(cls.schema)

    def test_it_is_a_sound_schema(self):
        jsonschema.Draft7Validator.check_schema(self.schema)

    def test_every_shipped_scenario_passes_as_it_is_and_spelt_out(self):
        files = sorted((PROJECT / "scenarios").glob("*.json"))
        self.assertGreaterEqual(len(files), 20)
        for file in files:
            with self.subTest(file.name):
                self.validator.validate(without_comments(file.read_text(encoding="utf-8")))
                self.validator.validate(without_comments(muster("new", str(file))))

    def test_a_rules_file_has_a_schema_for_the_scenario_that_new_writes(self):
        file = str(PROJECT / "tests/support/awkward.lua")
        validator = jsonschema.Draft7Validator(json.loads(muster("schema", file)))
        validator.check_schema(validator.schema)
        scenario = without_comments(muster("new", file))
        validator.validate(scenario)
        for wrong in {"Edge": -10}, {"way": "b"}, {"jocks": 3}, {"units": [{"count": 2}]}:
            self.assertFalse(validator.is_valid({**scenario, "params": wrong}), wrong)

    def test_other_ways_to_write_a_value_pass(self):
        self.validator.validate({"extends": "heliograph-rising", "params": {
            "hit_rush": "8+", "shield_chance": "25%", "events": {"rush_on": 3}, "snipers": "d6+1"}})
        self.validator.validate(
            {"ruleset": "rorkes-drift-1970", "params": {"zones.kraal.frontage": 6}, "games": "2M",
             "vary": {"zulus": [100, 120], "zones.kraal.ledge": "all"}})

    def test_links_and_counts(self):
        scenario = without_comments(muster("new", "rorkes-drift-1970", "--count", "won:win_a",
                                           "--link", "zones.kraal.frontage=zulus/20"))
        self.validator.validate(scenario)
        for wrong in {"links": {"jocks": "zulus"}}, {"counts": {"won": 1}}:
            self.assertFalse(self.validator.is_valid({**scenario, **wrong}), wrong)

    def test_dice_take_any_notation(self):
        for dice, valid in [("4d6kh3", True), ("D{0, 0, 1}+dav", True), ("(3d6ro1>=3)d6!", True),
                            ("d%/2", True), ("many", False), ("2d", False), ("4d6k3", False)]:
            scenario = {"ruleset": "heliograph", "params": {"chargers": dice}}
            self.assertEqual(self.validator.is_valid(scenario), valid, dice)

    def test_mistakes_fail(self):
        for ruleset, params in [
            ("heliograph", {"joks": 3}),
            ("heliograph", {"jocks": 0}),
            ("heliograph", {"jocks": 5.5}),
            ("heliograph", {"victory": "total"}),
            ("heliograph", {"events": {"rush": 3}}),
            ("heliograph", {"zulus": 100}),
            ("heliograph", {"shield_chance": "150%"}),
            ("heliograph", {"chargers": -5}),
            ("rorkes-drift-1970", {"zones": {"kraal": {"frontge": 3}}}),
            ("rorkes-drift-1970", {"zones.kraal.frontage": "wide"}),
            ("rorkes-drift-1970", {"zones": [{"frontage": 3}]}),
        ]:
            for key in ("ruleset", "extends"):
                with self.subTest(params=params, key=key):
                    self.assertFalse(self.validator.is_valid({key: ruleset, "params": params}))
        self.assertFalse(self.validator.is_valid({}))
        for wrong in ({"ruleset": "chess"}, {"jocks": 3}, {"games": "lots"}, {"seed": -1},
                      {"vary": {"jokcs": "1..3"}}):
            self.assertFalse(self.validator.is_valid({"ruleset": "heliograph", **wrong}), wrong)
