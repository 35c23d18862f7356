"""What the tests of the report share: folders to report on, and a browser to read the page."""

import atexit
import csv
import functools
import json
import re
import subprocess
from pathlib import Path

from browser import Browser
from support import (BIRTHDAY, BUILD, HITBLOW, CommandTest, require, rows, skip_without,
                     stepped_clock)

OPENING_ROWS = "#guess-rows > .opening"
GUESSES = f"{OPENING_ROWS} > th"
# The least worst is 3, with total 59; allowing a fourth query gives 58.
PULLS_APART = ("abe bad bbc bbd bcd bdc cde cea ceb daa dca dda ddb ddc dec dee eab ebd eca eea "
               "eeb eed".split(), "--goal", "hit", "--guesses", "secrets")
# In one call, since the browser paints between calls and that is most of a test's time.
WALK = """replies => {
    const guesses = replies.map(reply => {
        const guess = document.querySelector('#guess').textContent.replaceAll(' ', '-');
        document.querySelector(`[data-reply='${reply}']`).click();
        return guess;
    });
    document.querySelector('.choice:not(.away) #yes')?.click();
    const position = document.querySelector('#position').textContent;
    document.querySelector('#restart').click();
    return [guesses, position];
}"""


def built_with_charts():
    done = subprocess.run([HITBLOW, "report", BUILD / "nowhere"], capture_output=True, check=False)
    return b"without Chart.js" not in done.stderr


def table(folder, name):
    return rows((folder / name).read_text())


class ReportTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        if not built_with_charts():
            skip_without("Chart.js")

    def hitblow(self, *arguments, env=None, **options):
        """A report has a time limit even without the option."""
        return super().hitblow(*arguments, env={**stepped_clock(), **(env or {})}, **options)

    def analyze(self, name, *options):
        self.hitblow("analyze", *options, "--out", name)
        return self.folder / name

    def small(self, name="small", *options):
        return self.analyze(name, "--game", "mastermind", "--length", 3, "--symbols", 3, *options)

    def listed(self, secrets, *options):
        return self.analyze("listed", "--secrets", self.write("list.txt", "\n".join(secrets)),
                            *options)

    def single_policy(self, *options):
        """A folder made by `hitblow policy`, as for a game too large to analyse."""
        (self.folder / "single").mkdir()
        done = self.hitblow("policy", *options, "--out", "single/policy.csv")
        return self.write("single/strategies.csv", done.stdout).parent

    def edit(self, path, change, **dialect):
        """Saves a table again, with `change` applied to its list of rows."""
        edited = change(list(csv.reader(path.read_text().splitlines())))
        with path.open("w", newline="") as file:
            csv.writer(file, **dialect).writerows(edited)


@functools.cache
def shared_browser():
    """The browser, and a place for the birthday game's page, which many tests open."""
    browser = Browser(require("chromium"))
    atexit.register(browser.close)
    browser.start()
    return browser, Path(browser.profile.name) / "birthday.html"


class PageTest(ReportTest):
    """Every test also checks that its page fetched nothing and logged no complaint."""

    host = None  # from which a hosted page may fetch its own files

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.page, cls.birthday_page = shared_browser()

    def open(self, folder, fragment="", limit=("--time-limit", 250), **view):
        """With a limit, a game of any size is reviewed."""
        path = self.birthday_page if folder == BIRTHDAY else self.folder / "page.html"
        if folder != BIRTHDAY or not path.exists():
            self.hitblow("report", folder, "--out", path, *limit)
        self.page.open(path, fragment, **view)

    def tearDown(self):
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.assertEqual(self.page.complaints, [])
        self.assertEqual({url for url in self.page.requests if not url.startswith(
            ("data:", "blob:", self.host or self.page.address))}, set())
        self.assert_no_value_is_missing()

    def assert_no_value_is_missing(self):
        self.assertNotRegex(self.page.evaluate("document.body.innerText"),
                            r"undefined|NaN|null|\[object")

    def chart(self, canvas):
        return self.page.evaluate(f"Object.fromEntries(Chart.getChart('{canvas}').data.datasets"
                                  ".map(series => [series.name, series.data]))")

    def sort_by(self, title):
        place = self.page.texts("#guess-columns th").index(title) + 1
        self.page.click(f"#guess-columns th:nth-child({place}) button")

    def walk(self, *plays):
        """Clicks each policy row's replies, checking that each guess is the one shown."""
        queries = [range(1, int(play["depth"]) + 1) for play in plays]
        paths = [[play[f"reply_{k}"] for k in steps] for play, steps in zip(plays, queries)]
        walked = self.page.evaluate(f"{json.dumps(paths)}.map({WALK})")
        for play, steps, (guesses, position) in zip(plays, queries, walked):
            self.assertEqual(guesses, [play[f"guess_{k}"] for k in steps])
            secret = re.escape(play["secret"])
            self.assertRegex(position, rf"^It is .*{secret}\)?, after {play['depth']} quer")

    def trace(self, text):
        self.page.type("#trace", text)
        return self.page.text("#traced") + self.page.text("#supposing")

    def choose_policy(self, name):
        self.page.click(f"#policy-choice [value='{name}']")

    def assert_nothing_is_clipped(self):
        """Nothing scrolls sideways, and no text spills out of its box."""
        boxes = "html, .scroll, .card, .desk, .reply, .side button, th, td, p:not(.unseen), h3"
        spills = self.page.each(boxes, "it.scrollWidth > it.clientWidth + 1 && it.outerHTML")
        self.assertEqual([markup[:80] for markup in spills if markup], [])
