"""Runs the commands of a guide in the manual."""

import os
import re
import subprocess

from support import BUILD, CommandTest


class GuideTest(CommandTest):
    def follow(self, guide, least_steps):
        """Each must print what the guide shows, where `...` stands for any text."""
        session = "".join(re.findall(r"```console\n(.*?)```", guide, re.DOTALL))
        steps = [step.partition("\n") for step in re.split(r"(?m)^\$ ", session)[1:]]
        self.assertGreaterEqual(len(steps), least_steps)
        script = "".join(f"{command}\necho @ $?\n" for command, _, _ in steps)
        done = subprocess.run(["bash", "-c", script], cwd=self.folder, text=True, timeout=300,
                              env={**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"},
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, check=True)
        results = re.findall(r"(.*?)^@ (\d+)\n", done.stdout, re.DOTALL | re.MULTILINE)
        self.assertEqual(len(results), len(steps))
        for (command, _, shown), (printed, status) in zip(steps, results):
            with self.subTest(command):
                self.assertEqual(status, "0", printed)
                pattern = ".*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n|\.\.\.", shown)))
                self.assertRegex(printed, rf"(?s)\A{pattern}\Z")
