// What the report adds to the board: where a rival policy plays differently, and where this one
// loses.

const mark = (text, meaning, kind) =>
    element("span", {class: `mark ${kind}`, title: meaning}, text);

// `rival` may be undefined.
class Annotations {
    constructor(game, policy, rival) {
        Object.assign(this, {game, policy, rival, losses: policy.losses ?? []});
    }

    key() {
        const {rival, policy, losses} = this;
        return (rival ? `≠ leads to where ${rival.name} plays differently. ` : "") +
               (losses.length > 0 ? `+ is the queries that ${policy.name} loses later.` : "");
    }

    rivalSteps(play) { return this.rival.plays[play.index].steps; }

    notes(path, guess) {
        const [play] = playsThrough(this.policy, path);
        if (guessOf(play?.steps[path.length]) !== guess)
            return [];
        return [...this.lossNote(path), ...this.rivalNote(path, play, guess)];
    }

    rivalNote(path, play, ours) {
        const steps = this.rival && this.rivalSteps(play);
        if (!steps || !startsWith(steps, path) || guessOf(steps[path.length]) === ours)
            return [];
        const guess = guessOf(steps[path.length]);
        const move = guess ? ["plays ", codeText(this.game, guess)] : ["stops"];
        return [element("p", {class: "note differs"}, `≠ ${this.rival.name} `, ...move, " here.")];
    }

    lossNote(path) {
        const here = this.losses.find(loss => String(loss.path) === String(path));
        if (!here)
            return [];
        const remedy = here.bestGuess ? [codeText(this.game, here.bestGuess), " is best."]
                                      : ["the secret is already known."];
        return [element("p", {class: "note loses"}, `Loses ${sayQueries(this.game, here.loss)}: `,
                        ...remedy)];
    }

    marks(path, step) {
        const further = [...path, step];
        return [...this.rivalMark(further), ...this.lossMark(further)];
    }

    // For a reply after which the rival, coming the same way, parts company.
    rivalMark(path) {
        const parts = play => startsWith(this.rivalSteps(play), path) &&
                              String(this.rivalSteps(play)) !== String(play.steps);
        return this.rival && playsThrough(this.policy, path).some(parts)
                   ? [mark("≠", `${this.rival.name} differs further on`, "differs")]
                   : [];
    }

    lossMark(path) {
        const loss = lossOf(this.losses.filter(one => startsWith(one.path, path)));
        const meaning = `${sayQueries(this.game, loss)} lost further on`;
        return loss ? [mark(`+${sayCost(this.game, loss)}`, meaning, "loses")] : [];
    }
}
