"""Results that others published, or that other programs computed."""

import math

from support import BIRTHS, DATA, SANITIZED, CommandTest, rows

OPTIONS = ("game", "length", "symbols", "guesses", "goal", "strategy", "first", "max_depth")
# Larger searches are left to `scripts/results published`.
MOST_SECRETS = 400 if SANITIZED else 1296


def is_quick(known):
    if not known["length"] or not known["strategy"].startswith("optimal"):
        return True
    count = math.perm if known["game"] == "bulls-cows" else pow
    return count(int(known["symbols"]), int(known["length"])) <= MOST_SECRETS


class KnownTotals(CommandTest):
    def test_quick_rows_are_reached_by_true_policies(self):
        quick = list(filter(is_quick, rows((DATA / "known_totals.csv").read_text())))
        self.assertGreater(len(quick), 35)
        for known in quick:
            options = [f"--{name.replace('_', '-')}={known[name]}"
                       for name in OPTIONS if known[name]]
            with self.subTest(options=options):
                [row] = rows(self.hitblow("policy", *options, "--out", "policy.csv").stdout)
                self.assertEqual(row["total"], known["total"])
                if known["worst"]:
                    self.assertEqual(row["worst"], known["worst"])
                proven = known["strategy"].startswith("optimal") and not known["first"]
                self.assertEqual(row["proven"], "yes" if proven else "no")
                replayed = rows(self.hitblow("verify", "policy.csv").stdout)
                self.assertEqual(replayed, [{**row, "proven": "no", "lower_bound": "", "first": "",
                                             "max_depth": ""}])

    def check_both_optima(self, game, known):
        def row(strategy):
            return rows(self.hitblow("policy", *game, "--strategy", strategy).stdout)[0]

        with self.subTest(game=game):
            by_worst = row("optimal-worst")
            self.assertEqual(
                (by_worst["worst"], by_worst["total"], row("optimal-average")["total"]),
                (known["worst"], known["total"], known["min_total"]))
            self.assertEqual(row("least-worst")["worst"], known["worst"])

    def test_weighted_games(self):
        for known in rows((DATA / "known_weighted.csv").read_text()):
            self.write("list.csv", "\n".join(["code,weight", *known["secrets"].split()])
                       .replace(":", ","))
            self.check_both_optima(["--secrets=list.csv", "--weights=list.csv",
                                    f"--guesses={known['guesses']}", f"--goal={known['goal']}"],
                                   known)

    def test_other_reply_rules(self):
        for known in rows((DATA / "known_rules.csv").read_text()):
            self.check_both_optima([f"--{name}={known[name]}" for name in
                                    ("game", "length", "symbols", "replies", "goal")], known)

    def test_openings_under_real_births(self):
        known = rows((DATA / "births_openings.csv").read_text())
        self.hitblow("analyze", "--weights", BIRTHS, "--out", "out",
                     *(f"--first={row['guess']}" for row in known))
        found = rows((self.folder / "out" / "first_guesses.csv").read_text())
        self.assertCountEqual([{name: row[name] for name in known[0]} for row in found], known)
