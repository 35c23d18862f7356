"""What the tests of the live page share: a page to open, and a player who answers honestly."""

import atexit
import contextlib
import functools
import http.server
import threading

import plain
from firefox import Firefox
from reports import PageTest
from support import require
from webkit import WebKit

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


@functools.cache
def shared_webkit():
    webkit = WebKit(require("WebKitWebDriver"), require("Xvfb"))
    atexit.register(webkit.close)
    webkit.start()
    return webkit


@contextlib.contextmanager
def serving(folder):
    """A static host on the loopback address, which it gives."""
    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def send_head(self):  # a file may be written twice within one second
            del self.headers["If-Modified-Since"]
            return super().send_head()

    handler = functools.partial(Handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class LiveTest(PageTest):
    def setUp(self):
        super().setUp()
        self.addCleanup(self.page.forget)

    def open_page(self, *options, **view):
        """As on a device that has never seen it."""
        self.page.forget()
        self.hitblow("page", *options, "--out", "live.html")
        self.open_again(**view)

    def open_again(self, **view):
        """As in a new tab, which has what the device keeps but no history."""
        self.page.open(self.folder / "live.html", **{"width": 320, "height": 600, **view})

    def start(self, kind, mode="assist"):
        self.page.click(f"[name=kind][value={kind}]")
        self.page.click(f"#start-{mode}")

    def paste_words(self, words):
        self.page.click("[name=kind][value=words]")
        self.page.type("#answers", "\n".join(words))
        self.page.click("#start-assist")

    def release_findings(self):
        """Those that wait while `window.holding` is set."""
        self.page.evaluate("window.holding = false; held.forEach(release => release())")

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
