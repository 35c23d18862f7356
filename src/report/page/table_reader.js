// Reads what is typed in a report that has no engine. It takes the common forms of a date and of a
// code, and the tests check that it reads each of them as the engine does.

// The shapes of a date, and what its parts are when the month comes first and when the day does.
// In a shape, n is one or two digits, y is four, M is the name of a month and / is a gap.
const DATE_FORMS = [
    ["n/n", "md", "dm"], ["n/n/n n/n/y", "mdy", "dmy"], ["M/n n月n日 n월n일", "md"], ["n/M", "dm"],
    ["y/n/n y/M/n y年n月n日 y년n월n일", "ymd"], ["M/n/n M/n/y", "mdy"], ["n/M/n n/M/y", "dmy"]
];

const monthNamed = word =>
    MONTHS.findIndex(name => word.length >= 3 && name.toLowerCase().startsWith(word)) + 1;

function signOf(word) {
    if (/^(\d\d?|\d{4})$/.test(word))
        return word.length < 4 ? "n" : "y";
    return monthNamed(word) ? "M" : "?";
}

// 2000 was a leap year.
const dayExists = ({year, month, day}) =>
    new Date(year || 2000, month - 1, day).getMonth() === month - 1;

function dateCode(order, {month, day}) {
    const halves = [month, day].map(number => String(number).padStart(2, "0"));
    return (order === "MMDD" ? halves : halves.reverse()).join("");
}

class TableReader {
    constructor(game) { this.game = game; }

    readDate(order, text) {
        const bare =
            fold(text).replace(/[ t]\d+:.*$/, "").replace(/(\d)(st|nd|rd|th)( of\b)?/, "$1");
        const words = /\d+|[a-z]+/g;
        const shape = bare.replace(words, signOf)
                          .replace(/([年月년월]) |[ ,./-]+$/g, "$1")
                          .replace(/,? +|[./-] */g, "/");
        const [, ...roles] = DATE_FORMS.find(([shapes]) => shapes.split(" ").includes(shape)) ?? [];
        if (roles.length === 0 || /^\d+( +\d|\.\d+$)/.test(bare))
            return undefined;
        const parts = bare.match(words).map(word => monthNamed(word) || Number(word));
        const dates = (order === "DDMM" ? roles.reverse() : roles).map(role => {
            const [year, month, day] = Array.from("ymd", letter => parts[role.indexOf(letter)]);
            return {year, month, day};
        });
        const [code = "", other] =
            new Set(dates.filter(dayExists).map(one => dateCode(order, one)));
        return {code, isAmbiguous: Boolean(other)};
    }

    // The symbol with this name, or else the only one whose name starts so.
    symbolNamed(typed) {
        const names = this.game.alphabet.map(({name}) => name);
        const folded = text => fold(text, names.includes("ı"));
        const starts = names.filter(name => folded(name).startsWith(folded(typed)));
        const alike =
            starts.length === 1 ? starts[0] : starts.find(name => folded(name) === folded(typed));
        const index = names.indexOf(names.includes(typed) ? typed : alike);
        return index < 0 ? undefined : symbolCharacter(index);
    }

    // Long names may also be a run of initials.
    readSymbols(text) {
        const {game} = this;
        const words = text.split(gapPattern(game)).filter(Boolean);
        const byWords = game.separator && (words.length !== 1 || this.symbolNamed(words[0]));
        const split = character => this.symbolNamed(character) ? character : Array.from(character);
        const names = byWords ? words : charactersOf(words.join("")).flatMap(split);
        const symbols = names.map(name => this.symbolNamed(name));
        if (!symbols.every(Boolean))
            throw new Error("that is no symbol");
        return {symbols: symbols.join(""), length: symbols.length};
    }
}

// What may stand between the symbols of a typed code.
const gapPattern = game => game.alphabet.some(({name}) => name === "-") ? /[\s,]/ : /[\s,-]/;
