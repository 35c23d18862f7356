// What a reply means under the game's rule, with an example from its own policy.

// For each rule: its explanation, and what it calls one and several places with each mark.
const REPLY_RULES = {
    counts: {
        meaning: "Each guess, or query, is answered with its hits and blows. A hit (H, ●) is a " +
                     "right symbol in the right place; a blow (B, ○) is a right symbol in the " +
                     "wrong place. Each symbol of the secret counts once.",
        marks: {g: ["is a hit", "are hits"], y: ["is a blow", "are blows"]}
    },
    hits: {
        meaning: "Each guess, or query, is answered with its hits alone. A hit (H, ●) is a " +
                     "right symbol in the right place; one in the wrong place does not count.",
        marks: {g: ["is a hit", "are hits"], y: ["is misplaced", "are misplaced"]}
    },
    places: {
        meaning:
            "Each guess, or query, is answered with a mark for each place: g (green) for a " +
                "right symbol in the right place; then, from left to right, y (yellow) while " +
                "the secret has an unmatched copy of the symbol; else b (black).",
        marks: {g: ["is in place", "are in place"], y: ["belongs elsewhere", "belong elsewhere"]}
    }
};

// Only to point at the places of the example: the replies on the page all come from the tables.
function markPlaces(guess, secret) {
    const unmatched = Array.from(secret).filter((symbol, place) => symbol !== guess[place]);
    return Array.from(guess, (symbol, place) => {
        if (symbol === secret[place])
            return "g";
        const copy = unmatched.indexOf(symbol);
        if (copy >= 0)
            unmatched.splice(copy, 1);
        return copy >= 0 ? "y" : "b";
    });
}

const MOST_EXAMPLES_TRIED = 2000;

// The first step with the most kinds of mark, and then the fewest repeated symbols; undefined if
// the policy needs no query.
function chooseExample(plays) {
    const examples =
        plays.slice(0, MOST_EXAMPLES_TRIED).flatMap(({secret, steps}) => steps.map(step => {
            const marks = markPlaces(guessOf(step), secret);
            const variety = new Set(secret).size + new Set(guessOf(step)).size;
            return {secret, step, marks, kinds: new Set(marks).size, variety};
        }));
    return examples.sort((a, b) => b.kinds - a.kinds || b.variety - a.variety)[0];
}

// "the 3", or "the second 3" in a guess that has several.
function nameOfPlace(game, guess, place) {
    const copies = Array.from(guess).flatMap((symbol, i) => symbol === guess[place] ? [i] : []);
    const ordinals = ["first ", "second ", "third ", "fourth ", "fifth ", "sixth "];
    const which = copies.length > 1 ? ordinals[copies.indexOf(place)] : "";
    return `the ${which}${spell(game, guess[place])}`;
}

function explainMarks(game, guess, marks) {
    const clauses = Object.entries(REPLY_RULES[game.replies].marks).flatMap(([mark, verbs]) => {
        const names = marks.flatMap((one, i) => one === mark ? [nameOfPlace(game, guess, i)] : []);
        return names.length > 0 ? [`${sayList(names)} ${verbs[names.length > 1 ? 1 : 0]}`] : [];
    });
    return clauses.join("; ") || "they share no symbol";
}

function showReplyRule({game, policies}) {
    byId("reply-rule").textContent = REPLY_RULES[game.replies].meaning;
    const example = chooseExample(policies[0].plays);
    if (!example)
        return;
    const guess = guessOf(example.step);
    byId("example").append("If the secret is ", tiles(game, example.secret), ", the guess ",
                           tiles(game, guess), " gets ", replyText(game, replyOf(example.step)),
                           `: ${explainMarks(game, guess, example.marks)}.`);
}
