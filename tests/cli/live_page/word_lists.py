"""A list that is pasted or opened has one reading, or is refused."""

import unicodedata

from pages import LiveTest


class WordLists(LiveTest):
    def setUp(self):
        super().setUp()
        self.open_page()

    def read(self, text=None):
        """The words of the game, or the complaint."""
        self.page.evaluate("document.querySelector('#games').click()")
        self.page.click("[name=kind][value=words]")
        if text is not None:
            self.page.type("#answers", text)
        self.page.click("#start-assist")
        return self.page.text("#choice-fault") or self.page.texts("#remaining code")

    def test_usual_forms_give_the_same_game(self):
        for text in ("crane\nplate\nslate", "SLATE\r\nCrane\r\n\r\nplate \r\ncrane\r\n",
                     "crane, plate, slate", "\ufeffcrane\tplate\u00a0slate",
                     '"crane";\n"plate";slate', '[\n"crane",\n"plate", "slate"]\n'):
            self.assertEqual(self.read(text), ["crane", "plate", "slate"], text)

    def test_letters_of_any_script_case_and_normal_form(self):
        for text, words in [(unicodedata.normalize("NFD", "ÉTÉ") + " été eta", ["eta", "été"]),
                            ("ДОМ кот", ["дом", "кот"]), ("ΦΩΣ φως", ["φωσ"]),
                            ("KIZ kız KİR", ["kir", "kız"])]:
            self.assertEqual(self.read(text), words)
            self.put(text.split()[0])
            self.assertIn(self.guess(), words)

    def test_what_could_be_another_game_is_refused(self):
        for text, reason in [("words\ncrane\nplate", "line 1: “words” may be a heading"),
                             ("crane 12\nplate 7", "line 1: “12” is not a word"),
                             ("crane\n\nplates", "line 3: “plates” has 6 letters"),
                             ("crane\n<img>", "line 2: “<img>” is not a word"),
                             ("abcdefghijk", "the limit is 10"), (" ", "Paste or open")]:
            self.assertIn(reason, self.read(text))

    def open_file(self, content):
        picker = self.page.call("Runtime.evaluate",
                                expression="document.querySelector('[data-into=answers]')")
        self.page.call("DOM.setFileInputFiles", files=[str(self.write("list.txt", content))],
                       objectId=picker["result"]["objectId"])

    def test_a_file_is_opened_if_it_is_utf_8_and_what_was_typed_is_not_lost(self):
        self.page.click("[name=kind][value=words]")
        for content in "été\neta\n".encode("latin-1"), "eta".encode("utf-16-le"), b"":
            self.page.type("#answers", "cat dog")
            self.open_file(content)
            self.page.wait_for("document.querySelector('#choice-fault').innerText")
            self.assertIn("UTF-8", self.page.text("#choice-fault"))
            self.assertEqual(self.page.each("#answers", "it.value"), ["cat dog"])
        self.open_file("été\neta\n".encode("utf-8-sig"))
        self.page.wait_for("document.querySelector('#answers').value.includes('eta')")
        self.assertEqual(self.read(), ["eta", "été"])
        self.page.click("#games")
        self.page.click("#undo-choice")
        self.assertEqual(self.read(), ["cat", "dog"])
