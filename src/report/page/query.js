// One column of the tree: a position's guess, and a button for each reply to it.

// With more replies than this, a column takes the whole width, and folds once one is chosen.
const MOST_REPLIES_IN_COLUMN = 28;

const mark = (text, meaning) =>
    element("span", {"class": "mark", "title": meaning, "aria-label": meaning}, text);

// `plays` are those of `policy` that reach the position by `path`. `rival` may be undefined.
class Query {
    constructor(game, policy, rival, path, plays) {
        Object.assign(this, {game, rival, path, plays, depth: path.length});
        this.guess = guessOf(plays[0].steps[this.depth]);
        this.losses = (policy.losses ?? []).filter(loss => startsWith(loss.path, path));
    }

    // `chosen` is the step that was followed from here, if any. `go` takes a path.
    column(chosen, go) {
        const parts = [...groupBy(this.plays, play => play.steps[this.depth])];
        parts.sort(([a], [b]) => compareReplies(replyOf(a), replyOf(b)));
        const heaviest = most(parts.map(([, part]) => weightOf(part))) || 1;
        const buttons = parts.map(([step, part]) => {
            const attributes = {
                "class": "reply",
                "id": `reply-${this.depth}-${replyOf(step)}`,
                "data-reply": replyOf(step),
                "style": `--share: ${100 * weightOf(part) / heaviest}%`,
                "aria-expanded": step === chosen,
                "click": () => go(step === chosen ? this.path : [...this.path, step])
            };
            return element("button", attributes,
                           ...this.describeReply(step, part, step === chosen));
        });
        const heading = element("h3", {}, element("small", {}, `Query ${this.depth + 1} `),
                                tiles(this.game, this.guess));
        const size = parts.length > MOST_REPLIES_IN_COLUMN ? " many" : "";
        return element("div", {class: `query${size}${chosen ? " answered" : ""}`}, heading,
                       element("small", {}, this.describeGuess()), this.rivalNote(),
                       this.lossNote(), element("div", {class: "replies"}, ...buttons));
    }

    describeGuess() {
        const {game, guess, plays} = this;
        if (!plays.some(play => play.secret === guess))
            return "A probe: it cannot be the secret";
        const claim = plays.length === 1 ? "This is the secret" : "Could be the secret";
        return game.dates ? `${claim}: ${sayDate(game, guess)}` : claim;
    }

    rivalSteps(play) { return this.rival.plays[play.index].steps; }

    rivalNote() {
        const steps = this.rival && this.rivalSteps(this.plays[0]);
        if (!steps || !startsWith(steps, this.path) || guessOf(steps[this.depth]) === this.guess)
            return "";
        const guess = guessOf(steps[this.depth]);
        const move = guess ? ["plays ", codeText(this.game, guess)] : ["stops"];
        return element("p", {class: "note differs"}, `≠ ${this.rival.name} `, ...move, " here.");
    }

    lossNote() {
        const here = this.losses.find(({path}) => path.length === this.depth);
        if (!here)
            return "";
        const remedy = here.bestGuess ? [codeText(this.game, here.bestGuess), " is best."]
                                      : ["the secret is already known."];
        return element("p", {class: "note loses"}, `Loses ${sayQueries(this.game, here.loss)}: `,
                       ...remedy);
    }

    // For a reply after which the rival, coming the same way, parts company.
    rivalMark(step, part) {
        const differs = play => String(this.rivalSteps(play)) !== String(play.steps);
        const comesToo = this.rival && startsWith(this.rivalSteps(part[0]), [...this.path, step]);
        return comesToo && part.some(differs) ? mark("≠", `${this.rival.name} differs further on`)
                                              : "";
    }

    lossMark(step) {
        const loss = lossOf(this.losses.filter(({path}) => path[this.depth] === step));
        const meaning = `${sayQueries(this.game, loss)} lost further on`;
        return loss ? mark(`+${sayCost(this.game, loss)}`, meaning) : "";
    }

    describeReply(step, part, isChosen) {
        const game = this.game;
        const share = game.weighted ? sayShare(weightOf(part), weightOf(this.plays)) : "";
        return [
            replyText(game, replyOf(step)), " ", pegs(replyOf(step)), this.rivalMark(step, part),
            this.lossMark(step), " ",
            element("span", {}, this.describePart(part), share && element("small", {}, " ", share)),
            isChosen ? element("small", {class: "undo"}, " ↩ choose another reply") : ""
        ];
    }

    describePart(part) {
        const game = this.game;
        if (part.length > 1)
            return countSecrets(game, part.length);
        const secret = part[0].secret;
        return element("b", {}, game.dates ? sayDate(game, secret, 3) : codeText(game, secret));
    }
}
