"""Includes follow the layers of docs/architecture.md, and the engine keeps to itself."""

import os
import re
import unittest
from pathlib import PurePosixPath

from support import ROOT

# Lowest first. A folder may include those before it, and those beside it if that makes no cycle.
LAYERS = [["engine/system"], ["engine/game"], ["engine/position"], ["engine/search"],
          ["engine/policy"], ["engine/analyser"], ["engine/advice", "engine/proof"], ["files"],
          ["library"], ["contest", "dialogue"], ["report", "page"], ["cli", "solver", "python"]]
LEVELS = {folder: level for level, folders in enumerate(LAYERS) for folder in folders}
PUBLIC = "hitblow.h"
SEARCH_INTERFACE = {"search.h", "value.h", "tuning.h", "evidence.h"}

OPENS = r"f?open|freopen|openat|creat|opendir|popen|tmpfile|mkstemp|unlink|rename"
SIGNALS = r"signal|sigaction|raise|alarm|setitimer"
READS_PROC = "engine/system/quotas.c"


def folder_of(path):
    parts = PurePosixPath(path).parts
    return "/".join(parts[:2] if parts[0] == "engine" else parts[:1])


def includes(sources):
    """Each (file, header) among our own, however the include is spelt."""
    for path, text in sources.items():
        for name in re.findall(r'^\s*#\s*include\s*["<](.*?)[">]', text, re.MULTILINE):
            beside = os.path.normpath(PurePosixPath(path).parent / name)
            for header in beside, os.path.normpath(name):
                if header in sources:
                    yield path, header
                    break


def wrong_includes(sources):
    found = list(includes(sources))
    uses = {(folder_of(path), folder_of(header)) for path, header in found}
    uses = {(user, used) for user, used in uses if LEVELS.get(user) == LEVELS.get(used)}
    for middle in LEVELS:
        uses |= {(one, other) for one, first in uses for second, other in uses
                 if first == middle == second}

    def is_allowed(path, header):
        user, used = folder_of(path), folder_of(header)
        if user == used or (header == PUBLIC and user != "check"):
            return True
        if user not in LEVELS or used not in LEVELS:
            return False
        if used == "engine/search" and header.removeprefix(f"{used}/") not in SEARCH_INTERFACE:
            return False
        return LEVELS[used] < LEVELS[user] or (LEVELS[used] == LEVELS[user]
                                               and (used, user) not in uses)

    return [f"{path} includes {header}" for path, header in found if not is_allowed(path, header)]


def wrong_calls(sources):
    found = []
    for path, text in sources.items():
        code = re.sub(r'/\*.*?\*/|"(?:\\.|[^"\\\n])*"', "", text, flags=re.DOTALL)
        barred = SIGNALS if path == READS_PROC else f"{OPENS}|{SIGNALS}"
        if path.startswith("engine/"):
            found += [f"{path} calls {name}" for name in re.findall(rf"\b({barred})\s*\(", code)]
    return found


class TheSource(unittest.TestCase):
    SOURCES = {path.relative_to(ROOT / "src").as_posix(): path.read_text(encoding="utf-8")
               for path in (ROOT / "src").rglob("*.[ch]")}
    maxDiff = None

    def test_every_folder_has_its_place(self):
        self.assertEqual({folder_of(path) for path in self.SOURCES} - set(LEVELS),
                         {"check", PUBLIC})

    def test_no_include_goes_the_wrong_way(self):
        self.assertEqual(wrong_includes(self.SOURCES), [])

    def test_the_engine_opens_no_file_and_handles_no_signal(self):
        self.assertEqual(wrong_calls(self.SOURCES), [])


class TheRules(unittest.TestCase):
    def test_includes(self):
        for path, header, wrong in [("files/a.c", "engine/game/b.h", False),
                                    ("engine/game/a.c", "files/b.h", True),
                                    ("engine/game/a.c", "engine/position/b.h", True),
                                    ("engine/proof/a.c", "engine/search/search.h", False),
                                    ("engine/proof/a.c", "engine/search/state.h", True),
                                    ("engine/system/a.c", PUBLIC, False),
                                    ("check/a.c", PUBLIC, True),
                                    ("cli/a.c", "check/b.h", True),
                                    ("report/a.c", "page/b.h", False)]:
            relative = os.path.relpath(header, os.path.dirname(path))
            for spelling in f'"{header}"', f"<{header}>", f'"{relative}"':
                self.assertEqual(wrong_includes({path: f"#include {spelling}", header: ""}),
                                 [f"{path} includes {header}"] * wrong)

    def test_a_cycle_within_a_layer(self):
        sources = {"page/a.h": '#include "report/b.h"', "report/b.h": '#include "page/a.h"'}
        self.assertEqual(len(wrong_includes(sources)), 2)

    def test_calls(self):
        text = '/* open(x) */ node_open(n); fopen("a", "r"); sigaction (1, 0, 0);'
        self.assertEqual(wrong_calls({"engine/game/a.c": text, "files/a.c": text}),
                         ["engine/game/a.c calls fopen", "engine/game/a.c calls sigaction"])
