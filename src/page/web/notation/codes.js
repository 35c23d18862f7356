// Codes as the game writes them. A colour never stands without its name or letter.

// A symbol comes as one of 0-9a-z or, past those, as U+0100 plus its number.
const symbolNumber = symbol => symbol > "z" ? symbol.charCodeAt(0) - 256 : parseInt(symbol, 36);
const symbolCharacter = number =>
    number < 36 ? number.toString(36) : String.fromCharCode(256 + number);
const symbolsOf = (game, code) => Array.from(code, symbol => game.alphabet[symbolNumber(symbol)]);
const spell = (game, code) => symbolsOf(game, code).map(({name}) => name).join(game.separator);
const isColoured = game => game.alphabet.every(({colour}) => colour);
const painted = colour =>
    colour ? {class: "painted", style: `--paint: ${colour}; --on-paint: ${inkOn(colour)}`} : {};

// The shortest start of a colour's name that no other has.
function shortName(game, name) {
    const others = game.alphabet.filter(symbol => symbol.name !== name);
    let size = 1;
    while (size < name.length && others.some(other => other.name.startsWith(name.slice(0, size))))
        size++;
    return name.slice(0, size);
}

// A code of colours stays on one line, since the style shows only the start of each name.
function codeText(game, code) {
    const symbols = symbolsOf(game, code);
    const isPegs = game.separator && symbols.every(({colour}) => colour);
    const short = name => isPegs ? {"data-short": shortName(game, name)} : {};
    const names = symbols.map(({name, colour}) =>
        colour ? element("span", {...painted(colour), ...short(name)}, name) : name);
    return element("code", isPegs ? {class: "short", title: spell(game, code)} : {},
                   ...joined(names, game.separator));
}

function tileRow(symbols, between, length = symbols.length) {
    const row = symbols.map(({name, colour}) => element("span", painted(colour), name));
    const pegs = symbols.every(({colour}) => colour) ? " coloured" : "";
    const kind = between ? `tiles named${pegs}` : "tiles";
    return element("span", {class: kind, style: `--length: ${length}`}, ...joined(row, between));
}

// Beside marks, a tile in the page's own colour would pass for a green one.
function tiles(game, code) {
    const between = game.separator && !game.words ? " " : "";
    const row = tileRow(symbolsOf(game, code), between, game.length);
    row.classList.toggle("unmarked", game.replies === "places");
    return row;
}
