"""The report's page in headless Chromium. Its tests run as one, so that they share a browser."""

from report_page import figures, games, traces, use


def load_tests(loader, tests, _pattern):
    tests.addTests(map(loader.loadTestsFromModule, (figures, games, traces, use)))
    return tests
