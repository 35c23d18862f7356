"""Has CMake build the library that the package calls. pyproject.toml names these."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

from setuptools.command.build_py import build_py  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(r"project\(hitblow VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
NEEDS = """Building hitblow needs CMake, a C compiler with OpenMP, and the development files of
libcsv, xxHash, Jansson and utf8proc. On Debian and Ubuntu:
  apt install cmake make gcc libcsv-dev libxxhash-dev libjansson-dev libutf8proc-dev"""

# Another machine may lack these, or have them under another soname, so the wheel carries them.
CARRIED = r"(lib(?:csv|jansson|utf8proc|gomp|omp)\.so\S*) => (/.*) \("


def build_library(folder: Path) -> Path:
    try:
        subprocess.run(["cmake", "-S", ROOT, "-B", folder, "-DBUILD_TESTING=OFF",
                        "-DCMAKE_BUILD_WITH_INSTALL_RPATH=ON", "-DCMAKE_INSTALL_RPATH=$ORIGIN",
                        "-DCMAKE_INSTALL_RPATH_USE_LINK_PATH=ON"], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"{error}\n\n{NEEDS}") from error
    subprocess.run(["cmake", "--build", folder, "--target", "hitblow_library", "--parallel",
                    str(len(os.sched_getaffinity(0)))], check=True)
    return folder / "src/libhitblow.so"


class BuildPackage(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        library = build_library(Path(self.get_finalized_command("build").build_temp))
        package = (ROOT / "src/python" if self.editable_mode else Path(self.build_lib)) / "hitblow"
        for earlier in package.glob("*.so*"):
            earlier.unlink()
        shutil.copy(library, package)
        needed = subprocess.run(["ldd", library], capture_output=True, text=True, check=True).stdout
        for name, path in re.findall(CARRIED, needed):
            shutil.copy(path, package / name)
        # The wheel serves any Python, but only this kind of machine.
        if wheel := self.distribution.command_obj.get("bdist_wheel"):
            wheel.plat_name, wheel.plat_name_supplied = sysconfig.get_platform(), True

    def get_source_files(self) -> list[str]:
        """What a source archive needs. CMake looks for the results that the commands compile in."""
        paths = [*Path("src").rglob("*"), *Path("results").glob("*/policy*.csv"),
                 *Path("results").glob("*/strategies.csv")]
        return ["CMakeLists.txt", *(str(path) for path in paths if path.is_file()
                                    and not {".pyc", ".so"} & set(path.suffixes))]
