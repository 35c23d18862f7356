"""These tests are of an installed hitblow: the stage `python` of .ci/run installs and runs them."""

import csv
import os
import tempfile
import unittest
from pathlib import Path

import hitblow

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "results"


def small(**keywords):
    return hitblow.Game("mastermind", length=3, symbols=4, **keywords)


def lowest(position):
    return position.secrets[0]


def as_in_csv(row):
    def cell(value):
        if isinstance(value, bool):
            return "yes" if value else "no"
        return f"{value + 1e-9:.4f}" if isinstance(value, float) else str(value)
    return [(name, "" if value is None else cell(value)) for name, value in row.items()]


class FolderTest(unittest.TestCase):
    """Runs in an empty folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def assert_rows_are(self, rows, path):
        with open(path, encoding="utf-8") as file:
            written = list(csv.DictReader(file))
        self.assertEqual(len(rows), len(written))
        for row, line in zip(rows, written):
            self.assertEqual(as_in_csv(row), list(line.items()))
