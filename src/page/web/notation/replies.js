// Replies, in the words of the game's players.

const PLACE_MARKS = {
    g: {colour: "#2e7d32", name: "green"},
    y: {colour: "#f2d24b", name: "yellow"},
    b: {colour: "#4b535c", name: "black"}
};

const placeColour = mark => PLACE_MARKS[mark].colour;

// As the tables write it.
function replyText(game, reply) {
    if (game.replies === "places")
        return tileRow(Array.from(reply, name => ({name, colour: placeColour(name)})), "");
    return element("code", {}, reply);
}

// What the players call a hit and a blow, and their letters. A report keeps to those of its tables.
function replyWords(game) {
    if (!game.tabled && isColoured(game))
        return {names: ["black peg", "white peg"], letters: "BW"};
    if (!game.tabled && game.preset === "bulls-cows")
        return {names: ["bull", "cow"], letters: "BC"};
    return {names: ["hit", "blow"], letters: "HB"};
}

const countsOf = reply => reply.match(/\d+/g).map(Number);

function sayReply(game, reply) {
    if (game.replies === "places")
        return Array.from(reply, mark => PLACE_MARKS[mark].name).join(" ");
    return countsOf(reply).map((count, i) => counted(count, replyWords(game).names[i])).join(", ");
}

// The pegs are drawn, since a glyph would take the colour of the text.
function replyShown(game, reply) {
    if (game.replies === "places")
        return replyText(game, reply);
    const counts = countsOf(reply);
    const pegs = counts.flatMap((count, i) => Array.from(
        {length: count}, () => element("i", {class: i ? "white" : "black"})));
    const letters = counts.map((count, i) => count + replyWords(game).letters[i]).join("");
    return element("span", {"class": "said", "role": "img", "aria-label": sayReply(game, reply)},
                   element("span", {class: "pegs"}, ...pegs), element("code", {}, letters));
}

function replyKey(game) {
    const {names, letters} = replyWords(game);
    const isDigits = game.alphabet.every(({name}) => /^\d$/.test(name));
    const right = `right ${isColoured(game) ? "colour" : isDigits ? "digit" : "symbol"}`;
    const hit = `${letters[0]} (${names[0]}): ${right}, right place.`;
    const blow = `${letters[1]} (${names[1]}): ${right}, wrong place.`;
    return game.replies === "counts" ? `${hit} ${blow}` : hit;
}

function replyRule(game) {
    const {names: [hit, blow], letters} = replyWords(game);
    const start = "Each guess, or query, is answered with";
    const hits = `A ${hit} (${letters[0]}) is a right symbol in the right place;`;
    if (game.replies === "counts")
        return `${start} its ${hit}s and ${blow}s. ${hits} a ${blow} (${letters[1]}) is a right ` +
               "symbol in the wrong place. Each symbol of the secret counts once.";
    if (game.replies === "hits")
        return `${start} its ${hit}s alone. ${hits} one in the wrong place does not count.`;
    return `${start} a mark for each place: g (green) for a right symbol in the right place; ` +
           "then, from left to right, y (yellow) while the secret has an unmatched copy of the " +
           "symbol; else b (black).";
}
