"""`hitblow page`, and the report with the engine in it. Only a build with HITBLOW_PAGE runs these,
as one test, so that they share their browsers."""

from live_page import (anywhere, command, games, keeping, phone, replies, report, typed, undo,
                       word_lists)


def load_tests(loader, tests, _pattern):
    modules = command, anywhere, games, typed, word_lists, report, undo, keeping, replies, phone
    tests.addTests(map(loader.loadTestsFromModule, modules))
    return tests
