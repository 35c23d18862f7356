"""What `cmake --install` delivers, used as the manual says from somewhere else."""

import os
import re
import shlex
import subprocess

from support import BUILD, ROOT, CommandTest, build_setting, require

MANUAL = (ROOT / "docs" / "library.md").read_text()
FLAGS = shlex.split(build_setting("CMAKE_C_FLAGS"))


def examples(language):
    """The manual's blocks of code in that language."""
    return re.findall(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)


class Install(CommandTest):
    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "prefix"
        self.libraries = self.prefix / build_setting("CMAKE_INSTALL_LIBDIR")
        self.output(build_setting("CMAKE_COMMAND"), "--install", BUILD, "--prefix", self.prefix)

    def output(self, *command, **variables):
        done = subprocess.run(command, cwd=self.folder, env={**os.environ, **variables}, text=True,
                              stdin=subprocess.DEVNULL, capture_output=True, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_the_programs_run(self):
        programs = self.prefix / "bin"
        self.assertIn("370", self.output(programs / "hitblow", "judge", "--timeout", "60", "--",
                                         programs / "hitblow-solver"))

    def test_the_examples_build_with_pkg_config(self):
        flags = self.output(require("pkg-config"), "--cflags", "--libs", "hitblow",
                            PKG_CONFIG_PATH=str(self.libraries / "pkgconfig"))
        for source, printed in zip(examples("c"), examples("text")):
            self.write("example.c", source)
            self.output(build_setting("CMAKE_C_COMPILER"), *FLAGS, "-std=c99", "-Wall", "-Wextra",
                        "-pedantic", "-Werror", "example.c", *shlex.split(flags), "-o", "example")
            self.assertEqual(self.output("./example", LD_LIBRARY_PATH=str(self.libraries)), printed)

    def test_the_example_builds_with_cmake(self):
        self.write("example.c", examples("c")[0])
        self.write("CMakeLists.txt", examples("cmake")[0])
        cmake = build_setting("CMAKE_COMMAND")
        self.output(cmake, "-B", "build", "-G", build_setting("CMAKE_GENERATOR"),
                    f"-DCMAKE_PREFIX_PATH={self.prefix}", CC=build_setting("CMAKE_C_COMPILER"),
                    CFLAGS=shlex.join(FLAGS))
        self.output(cmake, "--build", "build")
        self.assertEqual(self.output("build/example"), examples("text")[0])

    def test_the_library_exports_just_its_header(self):
        declared = re.findall(r"\b(hb_\w+)\(", (self.prefix / "include" / "hitblow.h").read_text())
        exported = self.output(require("nm"), "-D", "--defined-only",
                               self.libraries / "libhitblow.so")
        self.assertEqual(set(re.findall(r" T ([a-z]\w*)", exported)), set(declared))

    def test_the_man_page_has_the_commands_and_options(self):
        page = self.output(require("groff"), "-man", "-Tascii", "-P-cbou",
                           self.prefix / "share/man/man1/hitblow.1")
        self.assertRegex(page, r"(?s)hitblow analyze .*--all-follow-ups\n.*hitblow verify ")
        # Once for all commands, and once for batch, whose options take lists.
        self.assertEqual(page.count("--day-first\n"), 2)

    def test_the_checker_comes_with_its_man_page_and_source(self):
        page = self.output(require("groff"), "-man", "-Tascii", "-P-cbou",
                           self.prefix / "share/man/man1/hitblow-check.1")
        options = re.findall(r"--[a-z]+", self.output(self.prefix / "bin/hitblow-check", "--help"))
        self.assertEqual({option in page for option in options}, {True})
        self.assertTrue((self.prefix / "share/doc/hitblow/src/check/check.c").exists())

    def test_completion(self):
        script = self.prefix / "share/bash-completion/completions/hitblow"

        def complete(*words):
            return self.output(
                require("bash"), "-c",
                '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
                '_hitblow "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}"',
                script, self.prefix / "bin" / "hitblow", *words).split()

        self.assertEqual(complete("a"), ["analyze", "assist"])
        self.assertEqual(complete("policy", "--m"), ["--max-depth", "--memory"])
        self.assertEqual(complete("policy", "--game", "b"), ["birthday", "bulls-cows"])
        self.assertEqual(complete("policy", "--goal", "=", "h"), ["hit"])
        self.assertEqual(complete("compare", "--by", ""), ["worst", "total"])
        self.assertEqual(complete("policy", "--out", ""), [])
        known = self.hitblow("policy", "--strategy", "?", status=2).stderr
        self.assertCountEqual(complete("policy", "--strategy", ""),
                              re.search("one of (.*)", known)[1].split(", "))

    def test_a_program_can_fork_and_unload(self):
        self.output(build_setting("CMAKE_C_COMPILER"), *FLAGS, f"-I{self.prefix}/include",
                    ROOT / "tests" / "cli" / "library_host.c", "-ldl", "-o", "host")
        # Threads that spin are the ones that crash when their code goes.
        printed = self.output("./host", self.libraries / "libhitblow.so.0.3",
                              OMP_WAIT_POLICY="active")
        self.assertEqual(printed, 2 * "64 4 206 023 001\n" + 2 * "64 4 209 022 001\n")

    def test_the_links_of_the_installed_manual_lead_somewhere(self):
        pages = list((self.prefix / "share/doc/hitblow").rglob("*.md"))
        self.assertGreater(len(pages), 10)
        for page in pages:
            for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / link).exists(), f"{page.name}: {link}")
