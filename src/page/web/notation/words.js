// How the page says numbers, secrets and games.

const formatCount = new Intl.NumberFormat("en").format;

function counted(count, one, many = one + "s") {
    return `${formatCount(count)} ${count === 1 ? one : many}`;
}

const countQueries = count => counted(count, "query", "queries");
const secretNoun = game => game.dates ? "date" : game.words ? "word" : "secret";
const countSecrets = (game, count) => counted(count, secretNoun(game));

function sayShare(part, whole) {
    const percent = whole > 0 ? 100 * part / whole : 0;
    return percent > 0 && percent < 0.05 ? "<0.1%" : `${percent.toFixed(1)}%`;
}

const sayList = items => new Intl.ListFormat("en-GB").format(items);

const MONTHS = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December"
];

function dateOf(order, code) {
    const halves = [Number(code.slice(0, 2)), Number(code.slice(2))];
    const [month, day] = order === "MMDD" ? halves : halves.reverse();
    return {month, day};
}

// "23 August", or "23 Aug" with three `letters`.
function sayDate(game, code, letters) {
    const {month, day} = dateOf(game.dates, code);
    return `${day} ${MONTHS[month - 1].slice(0, letters)}`;
}

function saySecret(game, code) {
    return game.dates ? `${sayDate(game, code)} (${code})` : spell(game, code);
}

// "0 to 9" for a run of digits or letters, else every name.
function sayAlphabet(game) {
    const names = game.alphabet.map(({name}) => name);
    const isRun =
        !game.separator && "0123456789abcdefghijklmnopqrstuvwxyz".includes(names.join(""));
    return isRun && names.length > 2 ? `${names[0]} to ${names[names.length - 1]}` : sayList(names);
}

// What to type for a code.
function sayForm(game) {
    if (game.words)
        return counted(game.length, "letter");
    if (isColoured(game))
        return counted(game.length, "colour");
    const isDigits = sayAlphabet(game) === "0 to 9";
    return isDigits ? counted(game.length, "digit")
                    : `${counted(game.length, "symbol")} of ${sayAlphabet(game)}`;
}

// Adds what follows from the weights, and from the secrets of a list.
function withTraits(game, secrets) {
    const letters = game.alphabet.map(({name, colour}) => !colour && /^\p{L}\p{M}*$/u.test(name));
    const isWord = code => Array.from(code).every(symbol => letters[symbolNumber(symbol)]);
    const words = !game.preset && secrets.every(isWord);
    return {...game, words, weighted: game.weights.length > 0};
}

function gameTitle(game) {
    if (game.preset && isColoured(game))
        return `Mastermind: ${counted(game.length, "peg")}, ${counted(game.symbols, "colour")}`;
    const size = `length ${game.length}, ${counted(game.symbols, "symbol")}`;
    const titles = {
        birthday: "The birthday game",
        dates: "Every date of the year",
        mastermind: `Mastermind: ${size}`,
        bulls: `Bulls and Cows: ${size}`
    };
    return titles[game.name.split("-")[0]] || `A list of ${countSecrets(game, game.secrets)}`;
}

function describeSecrets(game) {
    if (game.dates) {
        const digits = game.name.startsWith("birthday") ? " with four distinct digits" : "";
        return `${countSecrets(game, game.secrets)}${digits} (${game.dates})`;
    }
    if (game.words)
        return `${countSecrets(game, game.secrets)} of ${sayForm(game)}`;
    const codes = `${counted(game.secrets, "code")} of length ${game.length}`;
    if (game.name.startsWith("custom"))
        return codes;
    const repeats = game.name.startsWith("bulls") ? ", none repeated" : "";
    return `${codes} over the symbols ${sayAlphabet(game)}${repeats}`;
}

function gameRules(game) {
    const pools = {
        distinct: "any code without a repeated symbol",
        all: "any code",
        secrets: `any of the ${secretNoun(game)}s`,
        possible: `any ${secretNoun(game)} that still fits the replies`
    };
    const restrictions = {
        hard: ", if it keeps every hit in place and uses every symbol that was marked",
        consistent: ", if it fits the replies so far"
    };
    const [pool, rule] = game.guesses.split(/-(hard|consistent)$/);
    const goals = {
        identify: `one ${secretNoun(game)} is left; naming it is free`,
        hit: "a guess is the secret, and that guess counts"
    };
    const chances = game.weighted ? ", each as likely as its weight" : "";
    const zero = game.noLeadingZero ? "No secret or guess starts with 0. " : "";
    return `The secret is one of ${describeSecrets(game)}${chances}. ` +
           `A guess may be ${pools[pool] || `any ${game.words ? "word" : "code"} on a list`}` +
           `${restrictions[rule] || ""}. ${zero}` +
           `The game ends when ${goals[game.goal]}.`;
}
