"""Solvers, interactors, sheets and limits."""

import subprocess
import sys
from pathlib import Path

import hitblow
from support import RESULTS, FolderTest, lowest, small


class Contests(FolderTest):
    def test_the_source_is_the_commands(self):
        self.assertEqual(hitblow.load(RESULTS / "birthday" / "policy.csv").embed(),
                         (RESULTS / "birthday" / "submission.c").read_text())

    def test_a_function_becomes_a_solver_that_its_interactor_accepts(self):
        game = small(replies="hits", goal="identify")
        policy = game.policy(lowest)
        Path("cases").write_text("\n".join(game.secrets))
        Path("solver.py").write_text(policy.embed(language="python", max_queries=policy.worst))
        for limit, status in (policy.worst - 1, 1), (policy.worst, 0):
            Path("judge.py").write_text(game.interactor(language="python", max_queries=limit))
            with subprocess.Popen([sys.executable, "solver.py"], stdin=subprocess.PIPE,
                                  stdout=subprocess.PIPE) as solver:
                done = subprocess.run([sys.executable, "judge.py", "cases", "queries"],
                                      stdin=solver.stdout, stdout=solver.stdin,
                                      stderr=subprocess.PIPE, timeout=120, check=False)
            self.assertEqual(done.returncode, status, done.stderr)
        self.assertEqual(list(map(int, Path("queries").read_text().split())),
                         list(policy.depths().values()))

    def test_export(self):
        policy = small().policy()
        Path("tree.json").write_text(policy.export("json"))
        self.assertEqual(hitblow.load("tree.json").depths(), policy.depths())
        self.assertEqual(policy.export("text", depth=1).splitlines()[1:],
                         [f"First: guess {policy.first_guess} (64 secrets)"])

    def test_a_limit(self):
        policies = [small().policy(name) for name in ("optimal-worst", "entropy", lowest)]
        for limit in range(7):
            late = [{secret for secret, depth in policy.depths().items() if depth > limit}
                    for policy in policies]
            found = hitblow.compare(policies, limit=limit)
            self.assertEqual(found.over_limit, list(map(len, late)))
            self.assertEqual([bool(secrets & set(found.secrets)) for secrets in late],
                             list(map(bool, late)))
        self.assertEqual(hitblow.compare([], limit=3), hitblow.Limit([], []))

    def test_refusals(self):
        game = small()
        policy = game.policy()
        later = game.start().after("012", "0H1B").policy()
        for attempt, phrase in [
                (lambda: policy.embed(max_queries=2), "the limit is 2"),
                (lambda: policy.embed(max_queries=2**32 + 9), "max_queries must be"),
                (lambda: policy.embed(language="java"), "c or python"),
                (lambda: policy.embed(protocol="atcoder"), "yukicoder or codeforces"),
                (lambda: game.interactor(protocol="yukicoder"), "has the goal identify"),
                (lambda: policy.export("png"), "json|dot"),
                (later.embed, "from the start"), (lambda: later.export("text"), "from the start"),
                (lambda: hitblow.compare([policy, later], limit=3), "from the start"),
                (lambda: hitblow.compare([policy, hitblow.Game().policy("entropy")], limit=3),
                 "cannot compare different")]:
            with self.subTest(phrase), self.assertRaisesRegex(hitblow.Error, phrase):
                attempt()
