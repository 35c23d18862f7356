"""WebKitGTK's small browser on a screen of its own, driven by WebDriver on the loopback address."""

import http.client
import json
import os
import signal
import socket
import subprocess
import tempfile
import time

from browser import PATIENCE
from webdriver import Driven

PATHS = {"SetTimeouts": "timeouts", "SetWindowRect": "window/rect", "Navigate": "url",
         "Refresh": "refresh", "ExecuteAsyncScript": "execute/async", "PerformActions": "actions"}
# The screen has no graphics card, and no desktop around it.
SETTINGS = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}


class WebKit(Driven):
    def __init__(self, driver, xvfb):
        self.home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        screen = subprocess.Popen(
            [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, start_new_session=True)
        with screen.stdout:
            display = ":" + screen.stdout.readline().strip()
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        self.processes = [subprocess.Popen(
            [driver, "--host=127.0.0.1", f"--port={self.port}"], start_new_session=True,
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            env={**os.environ, **SETTINGS, "HOME": self.home.name, "DISPLAY": display}), screen]
        self.session = "/session"

    def start(self):
        deadline = time.monotonic() + PATIENCE
        while self.session == "/session":
            try:
                self.session += "/" + self.post("", capabilities={})["value"]["sessionId"]
            except ConnectionRefusedError:
                if time.monotonic() > deadline or self.processes[0].poll() is not None:
                    raise
                time.sleep(0.05)
        self.call("SetTimeouts", script=1000 * PATIENCE)

    def close(self):
        for process in self.processes:
            os.killpg(process.pid, signal.SIGTERM)
            process.wait()
        self.home.cleanup()

    def post(self, path, **parameters):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, 2 * PATIENCE)
        try:
            connection.request("POST", self.session + path, json.dumps(parameters))
            response = connection.getresponse()
            answer = json.load(response)
        finally:
            connection.close()
        if response.status != 200:
            raise RuntimeError(f"{path}: {answer}")
        return answer

    def call(self, command, **parameters):
        return self.post(f"/{PATHS[command]}", **parameters)
