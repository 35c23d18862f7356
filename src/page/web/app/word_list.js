// @ts-check
// Reads lists of words that were pasted or opened. What could be read in two ways is refused: the
// command line reads tables, and has the options that settle them.

const HEADING = /^(words?|answers?|guess(es)?|secrets?|solutions?|codes?|names?)$/i;
const MOST_LETTERS = 10;
const FOR_TABLES = "For a table, weights or a whole dictionary, use hitblow page --secrets FILE.";

/** @typedef {{word: string, line: number}} ListedWord */

/** @param {string} text @param {string} title @returns {ListedWord[]} */
function wordsOf(text, title) {
    const trimmed = text.replace(/^\uFEFF/, "").trimEnd();
    const isArray = /^\s*\[[^]*\]$/.test(trimmed);
    const lines = (isArray ? trimmed.replace("[", "").slice(0, -1) : trimmed).split(/\r\n?|\n/);
    const rows = lines.map((line, index) => line.split(/[\s,;]+/)
        .map(cell => ({word: cell.replace(/^(["'])(.*)\1$/, "$2"), line: index + 1}))
        .filter(({word}) => word)).filter(row => row.length > 0);
    const words = rows.flat();
    const stray = words.find(({word}) => !/^[\p{L}\p{M}]+$/u.test(word));
    if (stray)
        throw new Error(`${title}, line ${stray.line}: ${quoted(stray.word)} is not a word of ` +
                        `letters alone. ${FOR_TABLES}`);
    const heading = rows.length > 1 && !isArray && rows[0].length < 4 &&
                    rows[0].find(({word}) => HEADING.test(word));
    if (heading)
        throw new Error(`${title}, line ${heading.line}: ${quoted(heading.word)} may be a ` +
                        "heading. Delete it if so, or else move it further down.");
    return words;
}

/**
 * What a reader sees as the letters of a word.
 * @param {string} word
 * @returns {string[]}
 */
function lettersOf(word) {
    return /^[a-z]*$/.test(word) ? Array.from(word) : charactersOf(word);
}

/**
 * Throws the reason if the lists make no game.
 * @param {string} answersText @param {string} guessesText
 * @returns {GameSpec}
 */
function gameOfWords(answersText, guessesText) {
    const isTurkish = /[ıİ]/.test((answersText + guessesText).normalize());
    /** @param {string} text @param {string} title */
    const read = (text, title) => wordsOf(text, title).map(({word, line}) => (
        {word, line, title, letters: lettersOf(foldWord(word, isTurkish))}));
    const answers = read(answersText, "The answers");
    const all = [...answers, ...read(guessesText, "The other guesses")];
    if (answers.length === 0)
        throw new Error("Paste or open the list of possible answers.");
    const {length} = answers[0].letters;
    const unfit = all.find(({letters}) => letters.length !== length);
    if (unfit)
        throw new Error(`${unfit.title}, line ${unfit.line}: ${quoted(unfit.word)} has ` +
                        `${counted(unfit.letters.length, "letter")}, but ` +
                        `${quoted(answers[0].word)} has ${length}. ${FOR_TABLES}`);
    if (length > MOST_LETTERS)
        throw new Error(`The words have ${length} letters, and the limit is ${MOST_LETTERS}.`);

    // A guess of the player's own may have a letter that the lists lack.
    const used = new Set(all.flatMap(({letters}) => letters));
    const isLatin = [...used].some(letter => /^[a-z]$/.test(letter));
    const names = [...new Set([...isLatin ? "abcdefghijklmnopqrstuvwxyz" : "", ...used])].sort();
    const characters = new Map(names.map((name, number) => [name, symbolCharacter(number)]));
    /** @param {{letters: string[]}[]} words */
    const list = words => words.map(
        ({letters}) => letters.map(letter => characters.get(letter)).join("")).join(" ");
    return {
        length,
        alphabet: names.map(name => ({name})),
        separator: names.some(name => Array.from(name).length > 1) ? "-" : "",
        secretList: list(answers),
        ...all.length > answers.length ? {guessList: list(all)} : {pool: "secrets"},
        replies: "places",
        goal: "hit"
    };
}
