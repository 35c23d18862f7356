"""hitblow export: the JSON is played against every secret, and Graphviz draws the DOT."""

import json
import re
import subprocess
from xml.etree import ElementTree

from support import BIRTHDAY, DATA, CommandTest, require, rows

POLICY = BIRTHDAY / "policy.csv"
HOSTILE = 'a "b" \\N &lt; </script> ü\\'


def plays(path):
    """For each secret, its guesses and replies."""
    return {row["secret"]: [(row[f"guess_{n}"], row[f"reply_{n}"])
                            for n in range(1, int(row["depth"]) + 1)]
            for row in rows(path.read_text())}


def leaves(position, history=()):
    if "guess" not in position:
        yield position, list(history)
    for reply, after in position.get("replies", {}).items():
        yield from leaves(after, (*history, (position["guess"], reply)))


class ExportTest(CommandTest):
    def policy(self, *game):
        self.hitblow("policy", *game, "--strategy", "minimax", "--out", "policy.csv")
        return self.folder / "policy.csv"

    def policies(self):
        yield POLICY
        yield self.policy("--game", "mastermind", "--length", 3, "--symbols", 4)
        yield self.policy("--secrets", self.write("one.txt", "0823\n"))

    def renamed(self):
        quoted = HOSTILE.replace('"', '""')
        return self.write("named.csv", POLICY.read_text().replace("optimal-worst", quoted))


class Json(ExportTest):
    def export(self, *arguments):
        return json.loads(self.hitblow("export", "--to", "json", *arguments).stdout)

    def test_the_tree_is_the_policy(self):
        for policy in self.policies():
            found = [(leaf["secret"], history)
                     for leaf, history in leaves(self.export(policy)["tree"])]
            self.assertEqual(sorted(found), sorted(plays(policy).items()))

    def test_the_heading(self):
        document = self.export(POLICY)
        del document["tree"]
        self.assertEqual(document, {"format": "hitblow-policy", "version": 1, "game": "birthday",
                                    "guesses": "distinct", "goal": "identify", "secrets": 130,
                                    "strategy": "optimal-worst", "worst": 4, "total": 370,
                                    "replies": "counts", "symbols": list("0123456789")})

    def test_a_cut_tree_counts_what_it_leaves_out(self):
        ends = list(leaves(self.export(POLICY, "--depth", 2)["tree"]))
        self.assertEqual(sum(leaf.get("secrets", 1) for leaf, _ in ends), 130)
        self.assertEqual(max(len(history) for _, history in ends), 2)

    def test_a_label_stays_text(self):
        self.assertEqual(self.export(self.renamed())["strategy"], HOSTILE)
        self.assertNotIn("<", self.hitblow("export", "--to=json", self.renamed()).stdout)

    def test_bytes_that_are_not_utf8_are_spelt_out(self):
        label = b"caf\xe9 \xed\xa0\x80 \xc3\xa9 \xf0\x9f"
        policy = self.write("p.csv", POLICY.read_bytes().replace(b"optimal-worst", label))
        self.assertEqual(self.export(policy)["strategy"], r"caf\xe9 \xed\xa0\x80 é \xf0\x9f")

    def test_the_content_is_that_of_the_first_release(self):
        for released, arguments in (
                ("tree.json", [DATA / "tables" / "club" / "policy.csv"]),
                ("weighted-tree.json", [DATA / "outputs" / "weighted-policy.csv", "--depth", 1])):
            expected = json.loads((DATA / "outputs" / released).read_text())
            self.assertEqual(json.dumps(self.export(*arguments)), json.dumps(expected))


class Dot(ExportTest):
    def draw(self, form, *arguments):
        source = self.hitblow("export", "--to", "dot", *arguments).stdout
        drawn = subprocess.run([require("dot"), f"-T{form}"], input=source, text=True,
                               capture_output=True, check=True)
        self.assertNotRegex(drawn.stderr, "Warning|Error")
        return drawn.stdout

    def paths(self, *arguments):
        """Each leaf's label, with the guesses and replies that lead to it in the drawing."""
        graph = json.loads(self.draw("json0", *arguments))
        labels = [node["label"].partition("\\n")[0] for node in graph["objects"]]
        histories = {0: []}
        for edge in sorted(graph.get("edges", []), key=lambda edge: edge["head"]):
            histories[edge["head"]] = [*histories[edge["tail"]],
                                       (labels[edge["tail"]], edge["label"])]
        inner = {edge["tail"] for edge in graph.get("edges", [])}
        return [(labels[node], history) for node, history in histories.items() if node not in inner]

    def test_the_drawing_is_the_policy(self):
        for policy in self.policies():
            self.assertEqual(sorted(self.paths(policy)), sorted(plays(policy).items()))

    def test_a_cut_drawing(self):
        paths = self.paths(POLICY, "--depth", 1)
        self.assertEqual(sorted(history for _, history in paths),
                         sorted([step] for step in {play[0] for play in plays(POLICY).values()}))
        self.assertEqual(sum(int(label.split()[0]) if " " in label else 1 for label, _ in paths),
                         130)

    def test_a_label_stays_text(self):
        picture = ElementTree.fromstring(self.draw("svg", self.renamed(), "--depth", 1))
        self.assertIn(f"{HOSTILE} on birthday: worst 4, total 370", list(picture.itertext()))


class Sheets(ExportTest):
    def follow(self, sheet):
        """For each line, the replies that lead to it and the code that it gives."""
        moves, path = {}, []
        for indent, reply, code in re.findall(
                r"(?m)^( *)(?:- )?(\w+): (?:guess|it is) `?([^ `\n]+)", sheet.replace("- ", "  ")):
            path[len(indent) // 2:] = [reply]
            moves[tuple(path[1:])] = code
        return moves

    def test_following_it_finds_every_secret(self):
        self.hitblow("policy", "--game=mastermind", "--length=3", "--replies=places",
                     "--strategy=entropy", "--out=marks.csv")
        for policy in POLICY, self.folder / "marks.csv":
            due = {}
            for secret, steps in plays(policy).items():
                replies = tuple(reply for _, reply in steps)
                due.update({replies[:turn]: guess for turn, (guess, _) in enumerate(steps)})
                if steps[-1][0] != secret:
                    due[replies] = secret
            for form in "text", "markdown":
                with self.subTest(policy=policy, form=form):
                    sheet = self.hitblow("export", policy, "--to", form).stdout
                    self.assertEqual(self.follow(sheet), due)
                    sheet = self.hitblow("export", policy, "--to", form, "--depth=2").stdout
                    self.assertEqual(self.follow(sheet),
                                     {path: code for path, code in due.items() if len(path) < 2})

    def test_the_birthday_card_has_a_dozen_lines(self):
        card = self.hitblow("export", POLICY, "--to=text", "--depth=2").stdout
        self.assertEqual(card.count("\n"), 12)

    def test_names_stay_text_in_markdown(self):
        self.hitblow("policy", "--game=mastermind", "--length=2", "--alphabet=`,*", "--out=a.csv")
        for _ in range(2):
            self.hitblow("export", "a.csv", "--out=a.md")
        sheet = (self.folder / "a.md").read_text()
        for span in "``` `` ```", "`` `* ``", "`**`":
            self.assertIn(span, sheet)


class Usage(ExportTest):
    def test_the_extension_chooses_the_form(self):
        for name, start in [("a.json", "{"), ("a.DOT", "digraph"), ("a.gv", "digraph")]:
            self.assertEqual(self.hitblow("export", POLICY, "--out", name).stderr, "")
            self.assertTrue((self.folder / name).read_text().startswith(start))
        done = self.hitblow("export", POLICY, "--to=dot", "--out=a.svg", status=2)
        self.assertIn("not SVG", done.stderr)

    def test_refusals_write_nothing(self):
        false = self.write("false.csv", POLICY.read_text().replace("0H1B", "0H2B", 1))
        for arguments, status, phrase in [([POLICY], 2, "--to json, --to dot or --to lines"),
                                          ([POLICY, "--to=png"], 2, "lines, text or markdown"),
                                          ([false, "--to=json"], 1, "line 3")]:
            done = self.hitblow("export", *arguments, "--out=tree", status=status)
            self.assertIn(phrase, done.stderr)
            self.assertFalse((self.folder / "tree").exists())
