"""Classes and pairs come to Python as they do to the command."""

import unittest

import hitblow


class Rankings(unittest.TestCase):
    game = hitblow.Game("mastermind", length=3, symbols=4)

    def test_classes(self):
        sizes = {row["guess"]: row["class_size"] for row in self.game.start().rank(classes=True)}
        self.assertEqual(sizes, {"000": 4, "001": 36, "012": 24})
        analysis = self.game.analyze(classes=True)
        self.assertEqual({row["guess"] for row in analysis.follow_ups}, set(sizes))

    def test_pairs(self):
        pairs = self.game.start().rank(pairs=True, classes=True)
        self.assertEqual(sum(row["class_size"] for row in pairs), 64 * 64)
        played = self.game.policy(first=pairs[0]["first"], then=[pairs[0]["guess"]])
        self.assertEqual(played.total, pairs[0]["total"])
