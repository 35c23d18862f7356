"""What Firefox and WebKit share: the commands of WebDriver, whatever carries them."""

import json

from browser import Tab, address_of

KEYS = {"Enter": "\ue007", "Tab": "\ue004", "Escape": "\ue00c", "ArrowRight": "\ue014"}
EVALUATE = """const [done] = arguments;
    (async () => (%s))().then(value => done({value}), error => done({error: String(error)}));"""


class Driven(Tab):
    """A subclass has `call`, which takes Marionette's names for the commands."""

    visits = 0

    def open(self, path, fragment="", width=1000, height=480):
        self.visits += 1
        self.resize(width, height)
        self.call("Navigate", url=f"{address_of(path)}?{self.visits}{fragment}")

    def resize(self, width, height):
        self.call("SetWindowRect", width=width, height=height)

    def reload(self):
        self.call("Refresh")

    def evaluate(self, expression):
        answer = self.call("ExecuteAsyncScript", script=EVALUATE % expression, args=[])["value"]
        if "error" in answer:
            raise RuntimeError(f"{expression}: {answer['error']}")
        return answer.get("value")

    def perform(self, kind, actions):
        self.call("PerformActions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def tap_at(self, x, y, times):
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.perform("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses * times])

    def press(self, key):
        self.perform("key", [{"type": kind, "value": KEYS[key]} for kind in ("keyDown", "keyUp")])

    def type(self, selector, text):
        self.act(selector, "(it.focus(), it.select(), "
                           f"document.execCommand('insertText', false, {json.dumps(text)}))")
