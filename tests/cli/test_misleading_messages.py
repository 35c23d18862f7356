"""A refusal names the true cause, and its advice leads where the user was going."""

from support import DATA, CommandTest, rows

WORDS = ["--secrets=words.txt", "--replies=places", "--goal=hit"]


class Hints(CommandTest):
    def test_the_hint_for_wordle_leads_to_wordle(self):
        hint = self.hitblow("policy", "--game=wordle", status=2).stderr.partition("Wordle, give")[2]
        self.write("FILE", "count\nhound\nmound\n")
        [row] = rows(self.hitblow("policy", *hint.split()).stdout)
        self.assertEqual((row["replies"], row["goal"]), ("places", "hit"))


class OtherForms(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("words.txt", "count\nhound\nmound\n")

    def assert_no_policy(self, path, *game):
        for command in "verify", "review", "compare":
            message = self.hitblow(command, path, *game, status=2).stderr.splitlines()[-1]
            self.assertIn("no policy in a form that hitblow reads", message)
            self.assertIn("a game a line", message)
            self.assertNotRegex(message, "symbol|length")
        return message

    def test_other_notations(self):
        for text in ["4(11: 0,0,1; 2(12: 1,0,0; 0; 1); 1)\n",
                     "# mound\n\n| Marks | Play |\n| --- | --- |\n| 02222 | hound |\n"
                     "| 02220 | count |\n\n## mound, hound\n",
                     "Open with mound.\nThen see\nwhat the marks say.\nGood luck to you!\n",
                     "<tree guess='mound'>\n<leaf/>\n</tree>\n"]:
            with self.subTest(text):
                self.assert_no_policy(self.write("tree", text))
                self.assert_no_policy("tree", *WORDS)

    def test_our_own_other_files_are_named(self):
        self.assertRegex(self.assert_no_policy(DATA / "outputs/mastermind.proof"),
                         "is a certificate.*hitblow-check")
        self.assertIn("a DOT tree", self.assert_no_policy(DATA / "outputs/tree.dot"))

    def test_a_policy_of_another_game_is_still_taken_for_one(self):
        self.write("games.txt", "mound\nmound,hound\nmound,count\n")
        self.assertIn("give --game or --secrets",
                      self.hitblow("verify", "games.txt", status=2).stderr)
        self.hitblow("verify", "games.txt", *WORDS)
