// How the page says numbers, secrets and games.

const formatCount = new Intl.NumberFormat("en").format;

function counted(count, one, many = one + "s") {
    return `${formatCount(count)} ${count === 1 ? one : many}`;
}

const countQueries = count => counted(count, "query", "queries");
const countOpenings = count => counted(count, "first guess", "first guesses");
const secretNoun = game => game.dates ? "date" : "secret";
const countSecrets = (game, count) => counted(count, secretNoun(game));
const figures = ({worst, total}) => `worst ${worst}, total ${formatCount(total)}`;

// Four decimals, half up, in integers, as in the tables.
function average(total, secrets) {
    return (Math.floor((total * 20000 + secrets) / (2 * secrets)) / 10000).toFixed(4);
}

const MONTHS = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December"
];

// "23 August", or "23 Aug" with three `letters`.
function sayDate(game, code, letters) {
    const halves = [Number(code.slice(0, 2)), Number(code.slice(2))];
    const [month, day] = game.dates === "MMDD" ? halves : halves.reverse();
    return `${day} ${MONTHS[month - 1].slice(0, letters)}`;
}

const saySecret = (game, code) => game.dates ? `${sayDate(game, code)} (${code})` : code;

function gameTitle(game) {
    const size = `length ${game.length}, ${counted(game.symbols, "symbol")}`;
    const titles = {
        birthday: "The birthday game",
        dates: "Every date of the year",
        mastermind: `Mastermind: ${size}`,
        bulls: `Bulls and Cows: ${size}`
    };
    return titles[game.name.split("-")[0]] ?? `A list of ${countSecrets(game, game.secrets)}`;
}

function describeSecrets(game) {
    if (game.dates) {
        const digits = game.name.startsWith("birthday") ? " with four distinct digits" : "";
        return `${countSecrets(game, game.secrets)}${digits} (${game.dates})`;
    }
    const codes = `${counted(game.secrets, "code")} of length ${game.length}`;
    if (game.name.startsWith("custom"))
        return codes;
    const repeats = game.name.startsWith("bulls") ? ", none repeated" : "";
    return `${codes} over the symbols 0 to ${(game.symbols - 1).toString(36)}${repeats}`;
}

function gameRules(game) {
    const pools = {
        distinct: "any code without a repeated symbol",
        all: "any code",
        secrets: `any of the ${secretNoun(game)}s`,
        possible: `any ${secretNoun(game)} that still fits the replies`
    };
    const goals = {
        identify: `one ${secretNoun(game)} is left; naming it is free`,
        hit: "a guess is the secret, and that guess counts"
    };
    return `The secret is one of ${describeSecrets(game)}. ` +
           `A guess may be ${pools[game.guesses] ?? "any code on a list"}. ` +
           `The game ends when ${goals[game.goal]}.`;
}
