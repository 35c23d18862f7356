// Reads what is typed: symbols by their names, and dates in the forms that lists may have.

// Without case, and with full-width digits as plain ones.
const fold = text => text.normalize("NFKC").toLowerCase();

// The symbol with this name, or else the only one whose name starts so; undefined if there is none.
function readSymbol(game, typed) {
    const names = game.alphabet.map(({name}) => name);
    const starts = names.filter(name => fold(name).startsWith(fold(typed)));
    const alike = starts.length === 1 ? starts[0] : starts.find(name => fold(name) === fold(typed));
    const index = names.indexOf(names.includes(typed) ? typed : alike);
    return index < 0 ? undefined : symbolCharacter(index);
}

// Long names may also be a run of initials.
function splitSymbols(game, text) {
    const dashIsSymbol = game.alphabet.some(({name}) => name === "-");
    const words = text.split(dashIsSymbol ? /[\s,]/ : /[\s,-]/).filter(Boolean);
    const byWords = game.separator && (words.length !== 1 || readSymbol(game, words[0]));
    if (byWords)
        return words;
    // Only a long name, such as a heart with its selector, is one character of several code points.
    const run = words.join("");
    return game.separator && Intl.Segmenter
               ? Array.from(new Intl.Segmenter().segment(run), ({segment}) => segment)
               : Array.from(run);
}

const readNumber = word => /^\d\d?$/.test(word) ? Number(word) : NaN;

function readMonth(word) {
    const index = MONTHS.findIndex(name => word.length >= 3 && name.toLowerCase().startsWith(word));
    return index < 0 ? readNumber(word) : index + 1;
}

// 2000 was a leap year.
const dayExists = ({month, day}) => new Date(2000, month - 1, day).getMonth() === month - 1;

function dateCode(order, {month, day}) {
    const halves = [month, day].map(number => String(number).padStart(2, "0"));
    return (order === "MMDD" ? halves : halves.reverse()).join("");
}

// The tables do not record that a list was made of dates, but its secrets show it.
function dateOrder(game, secrets) {
    const fits = order => secrets.every(code => dayExists(dateOf(order, code)));
    const digits = game.length === 4 && game.alphabet[0].name === "0";
    return game.dates || (digits && ["MMDD", "DDMM"].find(fits)) || "";
}

// Every day that the text may mean, as in game/written_date.c. Where `3/4` could be either, the
// game's own order comes first.
function readDates(order, text) {
    const bare = fold(text).replace(/[ t]\d+:.*$/, "").replace(/(\d)(st|nd|rd|th)/, "$1");
    const words = bare.match(/\d+|[a-z]+/g) ?? [];
    const yearFirst = /^\d{4}$/.test(words[0]);
    const [first, second, ...rest] = words.slice(yearFirst ? 1 : 0);
    if (!second || !(yearFirst ? /^$/ : /^(\d\d|\d{4})?$/).test(rest.join(" ")))
        return [];
    const readings = [{month: readMonth(first), day: readNumber(second)}];
    if (!yearFirst && !text.includes("月"))
        readings.push({month: readMonth(second), day: readNumber(first)});
    if (order === "DDMM")
        readings.reverse();
    return readings.filter(({month, day}) => !isNaN(month + day));
}

function whyNoSecret(game, code) {
    if (game.dates && !dayExists(dateOf(game.dates, code)))
        return `${code} is not a secret: no day of the year is written so as ${game.dates}.`;
    const subject = `${saySecret(game, code)} is not a secret`;
    if (game.noLeadingZero && symbolsOf(game, code)[0].name === "0")
        return `${subject}: none starts with 0.`;
    if (game.name.startsWith("custom"))
        return `${subject}: it is not on this game's list.`;
    if (!game.dates)
        return `${subject}: it repeats a symbol.`;
    return `${subject}: it repeats a digit. For every date, use hitblow analyze --game dates.`;
}

const MOST_LETTERS_QUOTED = 30;

function quoted(text) {
    const letters = Array.from(text);
    const cut = letters.length > MOST_LETTERS_QUOTED ? "…" : "";
    return `“${letters.slice(0, MOST_LETTERS_QUOTED).join("")}${cut}”`;
}

class SecretReader {
    constructor(game, secrets) {
        Object.assign(this, {game, secrets, order: dateOrder(game, secrets)});
    }

    // Gives the `secret` that the text names, if any, and a `remark` for the reader.
    read(typed) {
        const text = typed.trim();
        const dates = this.order ? readDates(this.order, text) : [];
        return dates.length > 0 ? this.readDate(text, dates) : this.readCode(text);
    }

    readDate(text, dates) {
        const codes = new Set(dates.filter(dayExists).map(date => dateCode(this.order, date)));
        const [code, other] = codes;
        if (!code)
            return {remark: `${quoted(text)} is not a day of the year.`};
        const first = this.order === "MMDD" ? "month" : "day";
        const doubt = other ? `${quoted(text)} is read with the ${first} first. ` : "";
        const {secret, remark} = this.lookUp(code);
        return {secret, remark: doubt + remark};
    }

    readCode(text) {
        const game = this.game;
        const symbols = splitSymbols(game, text).map(name => readSymbol(game, name));
        const code = symbols.join("");
        const known = symbols.every(Boolean);
        if (known && code.length === game.length)
            return this.lookUp(code);
        // A date is often typed without its leading zero.
        if (known && this.order && this.secrets.includes(`0${code}`))
            return this.lookUp(`0${code}`);
        const forms = `${counted(game.length, "symbol")} of ${sayAlphabet(game)}` +
                      (this.order ? ", or a date such as 23 August or 8/23" : "");
        return {unread: true, remark: `${quoted(text)} is not a secret: type ${forms}.`};
    }

    lookUp(code) {
        return this.secrets.includes(code) ? {secret: code, remark: ""}
                                           : {remark: whyNoSecret(this.game, code)};
    }

    // Whether unfinished text could be on its way to this secret.
    suggests(typed, secret) {
        const text = fold(typed.trim());
        const forms = [spell(this.game, secret)];
        if (this.order) {
            const {month, day} = dateOf(this.order, secret);
            const name = MONTHS[month - 1];
            forms.push(`${day} ${name}`, `${name} ${day}`, `${month}/${day}`, `${day}/${month}`);
        }
        return forms.some(form => fold(form).startsWith(text));
    }
}
