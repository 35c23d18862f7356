"""Headless Chromium, driven by the DevTools protocol over a pair of pipes."""

import base64
import fcntl
import json
import os
import select
import signal
import subprocess
import tempfile
import time

PATIENCE = 120  # seconds for any one answer
# The browser's own toolbars and spare renderers would double the tests' time.
NEEDLESS = ["InitialWebUI", "WebUIReloadButton", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup",
            "RenderDocument", "SpareRendererForSitePerProcess"]
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--disable-dev-shm-usage", "--disable-back-forward-cache", "--remote-debugging-pipe",
         # On a fast machine the tests tap more often than Chromium lets a page change its address.
         "--disable-ipc-flooding-protection",
         f"--disable-features={','.join(NEEDLESS)}"]
KEYS = {"Enter": {"windowsVirtualKeyCode": 13, "text": "\r"}, "Tab": {"windowsVirtualKeyCode": 9},
        "Escape": {"windowsVirtualKeyCode": 27}, "ArrowRight": {"windowsVirtualKeyCode": 39}}
# Gives each worker of a page a clock that counts its readings, as tests/clock/clock.c does. While
# `holding` is set, a worker's findings after the first wait in `held` for the test to release them.
WORKERS = """{
    const clock = 'let readings = 0; performance.now = () => ++readings / 100;';
    window.Blob = class extends Blob {
        constructor(parts, options) {
            super(options.type === 'text/javascript' ? [clock, ...parts] : parts, options);
        }
    };
    window.held = [];
    window.Worker = class extends Worker {
        set onmessage(take) {
            let count = 0;
            super.onmessage = event =>
                count++ && window.holding ? held.push(() => take(event)) : take(event);
        }
    };
}"""


def address_of(page):
    return page if isinstance(page, str) else page.as_uri()


class Tab:
    """What a test does to a page, in any browser that can `evaluate` and `tap_at`."""

    def each(self, selector, expression):
        """The expression's value for each element `it` that matches and is shown."""
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})]"
                             ".filter(it => it.checkVisibility({visibilityProperty: true}))"
                             f".map(it => {expression})")

    def texts(self, selector):
        return self.each(selector, "it.textContent")

    def text(self, selector):
        return " ".join(self.texts(selector))

    def table(self, rows):
        return self.each(rows, "[...it.cells].map(cell => cell.textContent)")

    def act(self, selector, action):
        if len(self.each(selector, action)) != 1:
            raise RuntimeError(f"{selector} is not one shown element")

    def click(self, selector):
        self.act(selector, "it.click()")

    def choose(self, selector, value):
        """Picks an option of a select."""
        self.act(selector, f"(it.value = {json.dumps(value)}, "
                           "it.dispatchEvent(new Event('change', {bubbles: true})))")

    def is_on_screen(self, selector):
        return self.each(selector, "(box => box.top > -1 && box.left >= 0 && box.right <= "
                                   "innerWidth && box.bottom <= innerHeight + 1)"
                                   "(it.getBoundingClientRect())") == [True]

    def tap(self, selector, times=1):
        """Taps at the spot where the element is now, whatever comes to be there."""
        (x, y), = self.each(selector, "(box => [box.x + box.width / 2, box.y + box.height / 2])"
                                      "(it.getBoundingClientRect())")
        self.tap_at(round(x), round(y), times)

    def forget(self):
        """What the open page keeps on the device, and would yet keep."""
        self.evaluate("(() => { try { localStorage.clear(); Storage.prototype.setItem = () => {} }"
                      " catch (forbidden) {} })()")

    def wait_for(self, condition):
        self.evaluate(f"new Promise(done => {{ const look = () => ({condition}) ? done() : "
                      "setTimeout(look, 10); look() })")


class Browser(Tab):
    """One tab. `requests` and `complaints` hold what the open page has asked for and logged."""

    def __init__(self, program):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        its_input, commands = os.pipe()
        self.answers, its_output = os.pipe()

        def place_pipes():  # Chromium reads descriptor 3 and writes 4
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (its_input, its_output)]
            for place, end in enumerate(ends, 3):
                os.dup2(end, place)

        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.log = tempfile.TemporaryFile()
        self.process = subprocess.Popen(
            [program, *FLAGS, *sandbox, f"--user-data-dir={self.profile.name}", "about:blank"],
            stdin=subprocess.DEVNULL, stdout=self.log, stderr=self.log, close_fds=False,
            preexec_fn=place_pipes, start_new_session=True)
        os.close(its_input)
        os.close(its_output)
        self.commands = open(commands, "wb")
        self.unread = b""
        self.last_id = 0
        self.session = {}
        self.loaded = False
        self.address = None
        self.requests = []
        self.complaints = []

    def start(self):
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call("Page.addScriptToEvaluateOnNewDocument", source=WORKERS)

    def close(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.commands.close()
        os.close(self.answers)
        self.log.close()
        self.profile.cleanup()

    def receive(self):
        while b"\0" not in self.unread:
            ready = select.select([self.answers], [], [], PATIENCE)[0]
            more = os.read(self.answers, 1 << 20) if ready else b""
            if not more:
                self.log.seek(0)
                raise RuntimeError(f"no answer from Chromium: {self.log.read()[-2000:]!r}")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        event = message.get("method")
        if event == "Page.loadEventFired":
            self.loaded = True
        elif event == "Network.requestWillBeSent":
            self.requests.append(message["params"]["request"]["url"])
        elif event in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"):
            self.complaints.append(message["params"])
        return message

    def call(self, method, **params):
        self.last_id += 1
        command = {"id": self.last_id, "method": method, "params": params, **self.session}
        self.commands.write(json.dumps(command).encode() + b"\0")
        self.commands.flush()
        while (answer := self.receive()).get("id") != self.last_id:
            pass
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def load(self, method, **params):
        self.loaded = False
        self.call(method, **params)
        while not self.loaded:
            self.receive()

    def open(self, path, fragment="", width=1000, height=480, scheme="light"):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)
        self.set_scheme(scheme)
        self.requests, self.complaints = [], []
        # With the same query, a fragment would not load the page again.
        self.address = f"{address_of(path)}?{self.last_id}"
        self.load("Page.navigate", url=self.address + fragment)
        self.call("Page.resetNavigationHistory")  # a full one drops entries

    def reload(self):
        self.load("Page.reload")

    def leave(self):
        self.load("Page.navigate", url="about:blank")

    def come_back(self):
        """Back, from another page."""
        history = self.call("Page.getNavigationHistory")
        self.load("Page.navigateToHistoryEntry",
                  entryId=history["entries"][history["currentIndex"] - 1]["id"])

    def step(self, steps):
        """Back or Forward, within the page."""
        self.evaluate("new Promise(done => { addEventListener('popstate', () => done());"
                      f"history.go({steps}) }})")

    def print(self):
        """The page as a PDF."""
        return base64.b64decode(self.call("Page.printToPDF")["data"])

    def set_scheme(self, scheme):
        self.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": scheme}])

    def evaluate(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True,
                           awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{expression}: {answer['result']}")
        return answer["result"].get("value")

    def type(self, selector, text):
        self.act(selector, "(it.focus(), it.select())")
        self.call("Input.insertText", text=text)

    def tap_at(self, x, y, times):
        """The taps carry their times, so that a busy machine cannot part them."""
        start = time.time()
        for tap in range(times):
            for kind in ("mousePressed", "mouseReleased"):
                self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left",
                          clickCount=1, timestamp=start + 0.15 * tap)

    def press(self, key):
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key, **KEYS[key])
        self.call("Input.dispatchKeyEvent", type="keyUp", key=key)
