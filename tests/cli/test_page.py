"""`hitblow page`, and the report with the engine in it. Only a build with HITBLOW_PAGE runs these,
as one test, so that they share their browsers."""

from live_page import anywhere, command, games, report, word_lists


def load_tests(loader, tests, _pattern):
    tests.addTests(map(loader.loadTestsFromModule, (command, anywhere, games, word_lists, report)))
    return tests
