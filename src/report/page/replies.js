// What a reply means under the game's rule, with an example from its own policy.

// What each rule calls one and several places with each mark.
const MARK_VERBS = {
    counts: {g: ["is a hit", "are hits"], y: ["is a blow", "are blows"]},
    hits: {g: ["is a hit", "are hits"], y: ["is misplaced", "are misplaced"]},
    places: {g: ["is in place", "are in place"], y: ["belongs elsewhere", "belong elsewhere"]}
};

// "the 3", or "the second 3" in a guess that has several.
function nameOfPlace(game, guess, place) {
    const copies = Array.from(guess).flatMap((symbol, i) => symbol === guess[place] ? [i] : []);
    const ordinals = ["first ", "second ", "third ", "fourth ", "fifth ", "sixth "];
    const which = copies.length > 1 ? ordinals[copies.indexOf(place)] ?? "next " : "";
    return `the ${which}${spell(game, guess[place])}`;
}

function explainMarks(game, guess, marks) {
    const clauses = Object.entries(MARK_VERBS[game.replies]).flatMap(([mark, verbs]) => {
        const names = marks.flatMap((one, i) => one === mark ? [nameOfPlace(game, guess, i)] : []);
        return names.length > 0 ? [`${sayList(names)} ${verbs[names.length > 1 ? 1 : 0]}`] : [];
    });
    return clauses.join("; ") || "they share no symbol";
}

function showReplyRule({game, example}) {
    byId("reply-rule").textContent = replyRule(game);
    if (!example)
        return;
    const {secret, guess, reply, marks} = example;
    const why = marks && `: ${explainMarks(game, guess, Array.from(marks))}`;
    byId("example").append("If the secret is ", tiles(game, secret), ", the guess ",
                           tiles(game, guess), " gets ", replyText(game, reply), `${why}.`);
}
