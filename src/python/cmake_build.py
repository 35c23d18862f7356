"""Has setuptools leave the compiling of hitblow._core to CMake. pyproject.toml names these."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

from setuptools import Extension  # type: ignore[import]
from setuptools.command.build import build  # type: ignore[import]
from setuptools.command.build_ext import build_ext  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(r"project\(hitblow VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
NEEDS = """Building hitblow needs CMake, a C compiler with OpenMP, and the development files of
Python, libcsv, xxHash, Jansson and utf8proc. On Debian and Ubuntu:
  apt install cmake make gcc python3-dev libcsv-dev libxxhash-dev libjansson-dev libutf8proc-dev"""


class Build(build):  # type: ignore[misc]
    def initialize_options(self) -> None:
        """Declares the extension, which pyproject.toml cannot do before setuptools 74."""
        super().initialize_options()
        self.distribution.ext_modules = [Extension("hitblow._core", [], py_limited_api=True)]


class BuildExtension(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        folder = Path(self.build_temp)
        (folder / "CMakeCache.txt").unlink(missing_ok=True)  # it may be for another Python
        try:
            subprocess.run(["cmake", "-S", ROOT, "-B", folder, "-DBUILD_TESTING=OFF",
                            f"-DHITBLOW_PYTHON_INCLUDE={sysconfig.get_path('include')}"],
                           check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            raise SystemExit(f"{error}\n\n{NEEDS}") from error
        subprocess.run(["cmake", "--build", folder, "--target", "hitblow_python", "--parallel",
                        str(len(os.sched_getaffinity(0)))], check=True)
        module = Path(self.get_ext_fullpath(extension.name))
        module.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(folder / "src/python/_core.so", module)

    def get_source_files(self) -> list[str]:
        """What a source archive needs."""
        return ["CMakeLists.txt", *(str(path) for path in Path("src").rglob("*")
                                    if path.is_file() and path.suffix not in (".pyc", ".so"))]
