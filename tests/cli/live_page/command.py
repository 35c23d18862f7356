"""The command that writes the page."""

from support import BIRTHDAY, CommandTest


class Command(CommandTest):
    def test_the_page_is_one_small_file(self):
        self.hitblow("page", "--out", "live.html")
        page = (self.folder / "live.html").read_text()
        self.assertLess(len(page.encode()), 2_000_000)
        self.assertEqual(self.hitblow("page").stdout, page)

    def test_it_replaces_a_page_and_nothing_else(self):
        for _ in range(2):
            self.hitblow("page", "--out", "live.html")
        self.hitblow("report", BIRTHDAY, "--out", "live.html", status=2)
        mine = self.write("mine.html", "<!DOCTYPE html><title>Mine</title>")
        self.assertIn("--force", self.hitblow("page", "--out", mine, status=2).stderr)
        self.assertIn("Mine", mine.read_text())

    def test_a_folder_gets_an_app_and_loses_nothing_else(self):
        for out in "app/", "app":
            self.hitblow("page", "--out", out)
        self.assertEqual({path.name for path in (self.folder / "app").iterdir()},
                         {"index.html", "manifest.json", "offline.js", "icon.svg"})
        self.assertIn("--out DIR/", (self.folder / "app/index.html").read_text()
                      .partition("<noscript>")[2].partition("</noscript>")[0])
        for name in "index.html", "manifest.json", "offline.js", "icon.svg":
            mine = self.write(f"app/{name}", "mine")
            self.assertIn(name, self.hitblow("page", "--out", "app/", status=2).stderr)
            self.assertEqual(mine.read_text(), "mine")
            self.hitblow("page", "--out", "app/", "--force")

    def test_what_it_cannot_play_is_refused(self):
        done = self.hitblow("page", "--game", "mastermind", "--length", 6, "--symbols", 9, status=2)
        self.assertIn("up to 262,144", done.stderr)
        done = self.hitblow("page", "--policy", BIRTHDAY / "policy.csv", "--max-depth", 3, status=1)
        self.assertEqual(done.stdout, "")
