"""The generator of the book calls a policy proven only if nothing narrowed its search."""

import csv
import re
import subprocess

from support import BUILD, CommandTest, rows


class Book(CommandTest):
    def is_proven(self, row):
        with (self.folder / "strategies.csv").open("w", newline="") as file:
            csv.writer(file).writerows([row.keys(), row.values()])
        subprocess.run([BUILD / "src" / "solver" / "generate_book", "book.c", "strategies.csv",
                        "policy.csv"], cwd=self.folder, check=True)
        return re.search(r"\(Strategy\)\d+, (\d)", (self.folder / "book.c").read_text())[1] == "1"

    def test_a_restricted_proof_is_not_taken_for_the_optimum(self):
        [row] = rows(self.hitblow("policy", "--game=mastermind", "--length=2", "--out=policy.csv",
                                  "--strategy=optimal-average").stdout)
        self.assertTrue(self.is_proven(row))
        for asked in {"max_depth": row["worst"]}, {"first": row["first_guess"]}, {"width": 2}:
            self.assertFalse(self.is_proven(row | asked), asked)
        unrecorded = ("replies", "first", "then", "max_depth", "width")
        self.assertFalse(self.is_proven({key: row[key] for key in row if key not in unrecorded}))
