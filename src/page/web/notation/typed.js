// What is typed. The engine reads it, and asks the browser only for Unicode's tables. These scripts
// put what it found into words.

// A word as the letters of a game's alphabet have it. Greek has two small sigmas.
const foldWord = (word, isTurkish) =>
    word.normalize().toLocaleLowerCase(isTurkish ? "tr" : "en").replaceAll("ς", "σ").normalize();

// One spelling for all that differ only in case, width, invisible marks or the space around them.
const fold = (text, isTurkish) =>
    foldWord(text.normalize("NFKC").replace(/\p{DI}/gu, ""), isTurkish).trim();

// A code point or a flag, with all that attaches to it, as by `unicode_character` in the program.
// The browser's own graphemes would change with its version of Unicode.
const ATTACHED = [
    /\u200d[\p{So}\p{Sm}]/u, // the next picture of a joined emoji
    /[\p{M}\u200c\u200d]/u,
    /[\u{1f3fb}-\u{1f3ff}\u{e0020}-\u{e007f}]/u, // skin tones and tags
    /[\u0e33\u0eb3\u1160-\u11ff\ud7b0-\ud7ff\uff9e\uff9f]/u // Thai and Lao AM, jamo, voicing marks
].map(({source}) => source).join("|");
const CHARACTER = new RegExp(`(?:\\p{RI}{2}|[^])(?:${ATTACHED})*`, "gu");
const charactersOf = text => text.match(CHARACTER) || [];

const UNICODE = {fold, charactersOf};

const MOST_LETTERS_QUOTED = 30;

function quoted(text) {
    const letters = Array.from(text);
    const cut = letters.length > MOST_LETTERS_QUOTED ? "…" : "";
    return `“${letters.slice(0, MOST_LETTERS_QUOTED).join("")}${cut}”`;
}

// Undefined if the text has anything but symbols.
function symbolsIn(reader, text) {
    try {
        return reader.readSymbols(text);
    } catch (error) {
        return undefined;
    }
}

function dateRemark(order, text, {code, isAmbiguous}) {
    if (!code)
        return `${quoted(text)} is not a day of the year.`;
    const first = order === "MMDD" ? "month" : "day";
    return isAmbiguous ? `${quoted(text)} is read with the ${first} first. ` : "";
}

/**
 * Gives the `code` that the text names, or the `start` of one that is unfinished, and a remark for
 * the reader. Dates are read only if they have an `order`.
 * @returns {{code?: string, start?: string, remark: string}}
 */
function readTyped(reader, order, typed) {
    const {game} = reader;
    const text = typed.trim();
    const date = order && reader.readDate(order, text);
    if (date)
        return {code: date.code, remark: dateRemark(order, text, date)};
    const {symbols, length} = symbolsIn(reader, text) || {};
    if (length === game.length)
        return {code: symbols, remark: ""};
    const forms = sayForm(game) + (order ? ", or a date such as 23 August or 8/23" : "");
    if (length < game.length)
        return {start: symbols, remark: `That is unfinished: type ${forms}.`};
    const names = isColoured(game) ? ` of ${sayAlphabet(game)}` : "";
    return {remark: `${quoted(text)} is not a code of this game: type ${forms}${names}.`};
}
