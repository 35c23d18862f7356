"""The examples of docs/python.md print what it says they do."""

import contextlib
import io
import re
from pathlib import Path

from support import ROOT, FolderTest

MANUAL = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")


class Manual(FolderTest):
    def test_the_examples(self):
        examples = re.findall(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", MANUAL, re.DOTALL)
        names = {}
        for source, printed in examples:
            with contextlib.redirect_stdout(io.StringIO()) as output:
                exec(source, names)
            self.assertEqual(output.getvalue(), printed)
        self.assertGreater(Path("averages.png").stat().st_size, 0)
        self.assertAlmostEqual(names["average"], 5600 / 1290, places=5)
