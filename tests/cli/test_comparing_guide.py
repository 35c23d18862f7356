"""docs/comparing.md prints what it says it does."""

import re
import subprocess
import sys

from guides import GuideTest
from reports import built_with_charts
from support import ROOT, skip_without

GUIDE = (ROOT / "docs" / "comparing.md").read_text()


def block(language):
    [text] = re.findall(rf"```{language}\n(.*?)```", GUIDE, re.DOTALL)
    return text


def python_with_pandas():
    for python in sys.executable, "/usr/bin/python3":
        if not subprocess.run(["env", python, "-c", "import pandas, matplotlib"],
                              capture_output=True, check=False).returncode:
            return python
    return skip_without("pandas")


class Guide(GuideTest):
    def test_from_a_sweep_to_a_plot(self):
        if not built_with_charts():
            skip_without("Chart.js")
        self.write("jobs.csv", block("csv"))
        self.follow(GUIDE, least_steps=5)
        done = subprocess.run([python_with_pandas(), "-c", block("python")], cwd=self.folder,
                              text=True, capture_output=True, check=False)
        self.assertEqual(done.stdout, block("text"), done.stderr)
        self.assertGreater((self.folder / "extra.png").stat().st_size, 0)
