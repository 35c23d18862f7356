"""What the tests of the live page share: a page to open, and a player who answers honestly."""

import atexit
import functools

import plain
from firefox import Firefox
from reports import PageTest
from support import require

WORDS = ("batch catch hatch latch match patch watch crane crate grate irate plate slate state "
         "trace chump blimp".split())
WORD_GAME = ["--replies", "places", "--goal", "hit"]
THINKING = "document.querySelector('#stage').innerText.match(/Thinking|Looking|Grading/)"


@functools.cache
def shared_firefox():
    firefox = Firefox(require("firefox-esr"))
    atexit.register(firefox.close)
    firefox.start()
    return firefox


class LiveTest(PageTest):
    def open_page(self, *options, **view):
        self.hitblow("page", *options, "--out", "live.html")
        self.page.open(self.folder / "live.html", **{"width": 320, "height": 600, **view})

    def start(self, kind, mode="assist"):
        self.page.click(f"[name=kind][value={kind}]")
        self.page.click(f"#start-{mode}")

    def position(self):
        return self.page.text("#position")

    def guess(self):
        """The one on the stage, once the search has ended."""
        self.page.wait_for(f"!{THINKING}")
        return self.page.text("#guess .tiles").replace(" ", "-")

    def best_guess(self):
        """On a busy machine the first proposal comes before the best one."""
        self.guess()
        self.page.evaluate("document.querySelector('#better')?.click()")
        return self.guess()

    def answer(self, reply):
        self.page.click(f"#reply-{reply}")

    def submit(self, field, text):
        self.page.type(field, text)
        self.page.press("Enter")

    def put(self, guess):
        self.page.click("#own")
        self.submit("#own-guess", guess)

    def answer_for(self, secret, score=plain.score):
        """For as long as a reply is asked for. Returns the guesses."""
        guesses = []
        while self.page.texts("#typed-reply"):
            guesses.append(self.best_guess())
            self.submit("#typed-reply", score(guesses[-1], secret))
        return guesses
