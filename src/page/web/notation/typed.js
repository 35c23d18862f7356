// Reads what is typed: symbols by their names, and dates in the forms that lists may have.

// Without case, and with full-width digits as plain ones.
const fold = text => text.normalize("NFKC").toLowerCase();

// A word as the letters of a game's alphabet have it. Greek has two small sigmas.
const foldWord = (word, isTurkish) =>
    word.normalize().toLocaleLowerCase(isTurkish ? "tr" : "en").replaceAll("ς", "σ").normalize();

const graphemesOf = text => Array.from(new Intl.Segmenter().segment(text), ({segment}) => segment);

// The symbol with this name, or else the only one whose name starts so; undefined if there is none.
function readSymbol(game, typed) {
    const names = game.alphabet.map(({name}) => name);
    const starts = names.filter(name => fold(name).startsWith(fold(typed)));
    const alike = starts.length === 1 ? starts[0] : starts.find(name => fold(name) === fold(typed));
    const index = names.indexOf(names.includes(typed) ? typed : alike);
    return index < 0 ? undefined : symbolCharacter(index);
}

// Long names may also be a run of initials.
function splitSymbols(game, typed) {
    const isTurkish = game.alphabet.some(({name}) => name === "ı");
    const isFolded = game.words && game.alphabet.every(({name}) => name === foldWord(name));
    const text = isFolded ? foldWord(typed, isTurkish) : typed;
    const dashIsSymbol = game.alphabet.some(({name}) => name === "-");
    const words = text.split(dashIsSymbol ? /[\s,]/ : /[\s,-]/).filter(Boolean);
    const byWords = game.separator && (words.length !== 1 || readSymbol(game, words[0]));
    if (byWords)
        return words;
    // Only a long name, such as a heart with its selector, is one character of several code points.
    const run = words.join("");
    return game.separator ? graphemesOf(run) : Array.from(run);
}

// 2000 was a leap year.
const dayExists = ({year, month, day}) =>
    new Date(year || 2000, month - 1, day).getMonth() === month - 1;

function dateCode(order, {month, day}) {
    const halves = [month, day].map(number => String(number).padStart(2, "0"));
    return (order === "MMDD" ? halves : halves.reverse()).join("");
}

// The shapes of a date, and what its parts are when the month comes first and when the day does.
// In a shape, n is one or two digits, y is four, M is the name of a month and / is a gap.
const DATE_FORMS = [
    ["n/n", "md", "dm"], ["n/n/n n/n/y", "mdy", "dmy"], ["M/n n月n日 n월n일", "md"], ["n/M", "dm"],
    ["y/n/n y/M/n y年n月n日 y년n월n일", "ymd"], ["M/n/n M/n/y", "mdy"], ["n/M/n n/M/y", "dmy"]
];

const monthNamed = word =>
    MONTHS.findIndex(name => word.length >= 3 && name.toLowerCase().startsWith(word)) + 1;

// Every day that the text may mean, the game's own order first. The whole text must have the shape
// of a date, so 3?17 is none.
function readDates(order, text) {
    const bare = fold(text).replace(/[ t]\d+:.*$/, "").replace(/(\d)(st|nd|rd|th)( of\b)?/, "$1");
    const words = /\d+|[a-z]+/g;
    const sign = word => /^\d\d?$/.test(word) ? "n" : /^\d{4}$/.test(word) ? "y"
        : monthNamed(word) ? "M" : "?";
    const shape = bare.replace(words, sign).replace(/([年月년월]) |[ ,./-]+$/g, "$1")
        .replace(/,? +|[./-] */g, "/");
    const [, ...roles] = DATE_FORMS.find(([shapes]) => shapes.split(" ").includes(shape)) || [];
    if (/^\d+[ .]\d+$/.test(bare))
        return [];
    return (order === "DDMM" ? roles.reverse() : roles).map(role => {
        const parts = bare.match(words).map(word => monthNamed(word) || Number(word));
        const [year, month, day] = Array.from("ymd", letter => parts[role.indexOf(letter)]);
        return {year, month, day};
    });
}

const MOST_LETTERS_QUOTED = 30;

function quoted(text) {
    const letters = Array.from(text);
    const cut = letters.length > MOST_LETTERS_QUOTED ? "…" : "";
    return `“${letters.slice(0, MOST_LETTERS_QUOTED).join("")}${cut}”`;
}

function readTypedDate(order, text, dates) {
    const [code, other] = new Set(dates.filter(dayExists).map(date => dateCode(order, date)));
    if (!code)
        return {remark: `${quoted(text)} is not a day of the year.`};
    const first = order === "MMDD" ? "month" : "day";
    return {code, remark: other ? `${quoted(text)} is read with the ${first} first. ` : ""};
}

/**
 * Gives the `code` that the text names, or the `start` of one that is unfinished, and a remark for
 * the reader. Dates are read only if they have an `order`.
 * @returns {{code?: string, start?: string, remark: string}}
 */
function readTyped(game, order, typed) {
    const text = typed.trim();
    const symbols = splitSymbols(game, text).map(name => readSymbol(game, name));
    const known = symbols.every(Boolean);
    const dates = order ? readDates(order, text) : [];
    if (dates.length > 0)
        return readTypedDate(order, text, dates);
    if (known && symbols.length === game.length)
        return {code: symbols.join(""), remark: ""};
    const forms = sayForm(game) + (order ? ", or a date such as 23 August or 8/23" : "");
    if (known && symbols.length < game.length)
        return {start: symbols.join(""), remark: `That is unfinished: type ${forms}.`};
    const names = isColoured(game) ? ` of ${sayAlphabet(game)}` : "";
    return {remark: `${quoted(text)} is not a code of this game: type ${forms}${names}.`};
}
