"""Headless Firefox, driven by its Marionette protocol over a port that it picks on this machine."""

import json
import os
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from browser import PATIENCE
from webdriver import Driven

PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True,
               "toolkit.legacyUserProfileCustomizations.stylesheets": True,
               "dom.ipc.processPrelaunch.enabled": False}
# The toolbars would keep the window wider than a phone.
BARE_WINDOW = ":root { min-width: 0 !important } #navigator-toolbox { display: none !important }"


class Firefox(Driven):
    def __init__(self, program):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        folder = Path(self.profile.name)
        (folder / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()))
        (folder / "chrome").mkdir()
        (folder / "chrome" / "userChrome.css").write_text(BARE_WINDOW)
        self.process = subprocess.Popen(
            [program, "--headless", "--marionette", "--no-remote", "--profile", folder],
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            env={**os.environ, "HOME": str(folder)}, start_new_session=True)
        self.stream = None
        self.last_id = 0

    def start(self):
        port = Path(self.profile.name) / "MarionetteActivePort"
        deadline = time.monotonic() + PATIENCE
        while not (port.exists() and port.read_text()):
            if time.monotonic() > deadline or self.process.poll() is not None:
                raise RuntimeError("Firefox did not start")
            time.sleep(0.05)
        with socket.create_connection(("127.0.0.1", int(port.read_text())), PATIENCE) as connection:
            self.stream = connection.makefile("rwb")
        self.receive()
        self.call("NewSession")
        self.call("SetTimeouts", script=1000 * PATIENCE)

    def close(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        if self.stream:
            self.stream.close()
        self.profile.cleanup()

    def receive(self):
        size = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(size)))

    def call(self, command, **parameters):
        self.last_id += 1
        text = json.dumps([0, self.last_id, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(text), text))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise RuntimeError(f"{command}: {error['message']}")
        return result
