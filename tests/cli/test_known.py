"""Results that others published, or that other programs computed."""

import math

from support import DATA, SANITIZED, CommandTest, rows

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
                self.assertEqual(replayed, [{**row, "proven": "no", "lower_bound": ""}])
