"""The setter's guide in docs/contests.md prints what it says it does. `...` stands for any text."""

import os
import re
import subprocess

from support import BUILD, ROOT, CommandTest, require

MANUAL = (ROOT / "docs" / "contests.md").read_text()
GUIDE = MANUAL.partition("## Setting a problem")[2].partition("\n## ")[0]


class Guide(CommandTest):
    def test_each_command_in_turn(self):
        require("cc")
        session = "".join(re.findall(r"```console\n(.*?)```", GUIDE, re.DOTALL))
        steps = [step.partition("\n") for step in re.split(r"(?m)^\$ ", session)[1:]]
        self.assertGreater(len(steps), 10)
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
        self.assertEqual(len(set((self.folder / "all.txt").read_text().split())), 9 * 9 * 8)
