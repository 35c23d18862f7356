// Codes and replies as the game writes them. A colour never stands without its name or letter.

// A symbol comes as one of 0-9a-z or, past those, as U+0100 plus its number.
const symbolNumber = symbol => symbol > "z" ? symbol.charCodeAt(0) - 256 : parseInt(symbol, 36);
const symbolCharacter = number =>
    number < 36 ? number.toString(36) : String.fromCharCode(256 + number);
const symbolsOf = (game, code) => Array.from(code, symbol => game.alphabet[symbolNumber(symbol)]);
const spell = (game, code) => symbolsOf(game, code).map(({name}) => name).join(game.separator);
const painted = colour =>
    colour ? {class: "painted", style: `--paint: ${colour}; --on-paint: ${inkOn(colour)}`} : {};

// Long codes or a weighted total leave a phone room for fewer columns.
const isCrowded = game => game.weighted || game.separator !== "" || game.length > 4;

function codeText(game, code) {
    const symbols =
        symbolsOf(game, code)
            .map(({name, colour}) => colour ? element("span", painted(colour), name) : name);
    return element("code", {}, ...joined(symbols, game.separator));
}

function tileRow(symbols, between) {
    const row = symbols.map(({name, colour}) => element("span", painted(colour), name));
    return element("span", {class: between ? "tiles named" : "tiles"}, ...joined(row, between));
}

const tiles = (game, code) => tileRow(symbolsOf(game, code), game.separator && " ");

const PLACE_COLOURS = {
    g: "#2e7d32",
    y: "#f2d24b",
    b: "#4b535c"
};

function replyText(game, reply) {
    if (game.replies === "places")
        return tileRow(Array.from(reply, name => ({name, colour: PLACE_COLOURS[name]})), "");
    return element("code", {}, reply);
}

// The order of the tables, in which a place's marks run b, y, g.
const compareReplies = (a, b) => compare(a.replaceAll("g", "z"), b.replaceAll("g", "z"));

function pegs(reply) {
    const [hits = 0, blows = 0] = reply.match(/\d+/g) ?? [];
    return element("span", {class: "pegs", "aria-hidden": true},
                   "●".repeat(hits) + "○".repeat(blows));
}

function pathText(game, path) {
    const steps = path.map(step => element("span", {class: "step"}, codeText(game, guessOf(step)),
                                           "=", replyText(game, replyOf(step))));
    return joined(steps, " ");
}
