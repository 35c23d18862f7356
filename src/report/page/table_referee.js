// Answers the board from a policy's plays, in a report that has no engine. It knows only the
// positions of that policy.

class TableReferee extends TableReader {
    constructor(game, likeliestFirst, policyShown) {
        super(game);
        this.secrets = splitWords(likeliestFirst);
        this.policyShown = policyShown;
    }

    playsAfter(steps) { return playsThrough(this.policyShown(), steps); }

    fitting(steps, most) {
        const plays = this.playsAfter(steps);
        const weights = new Map(plays.map(({secret, weight}) => [secret, weight]));
        const listed = this.secrets.filter(secret => weights.has(secret)).slice(0, most);
        const secrets = listed.map(secret => [secret, weights.get(secret)]);
        return {count: plays.length, weight: weightOf(plays), secrets};
    }

    standing(_, steps) {
        const {pad} = this.game;
        const [play] = this.playsAfter(steps);
        const isWon = play && steps.some(step => replyOf(step) === pad[pad.length - 1]);
        return {winner: isWon ? play.secret : ""};
    }

    // It proposes what the policy plays, and has nothing to search for.
    advisor(_, {given: {proven}}) {
        const advise = steps => {
            const plays = this.playsAfter(steps);
            const best = {
                guess: guessOf(plays[0].steps[steps.length]),
                mostQueries: worstOf(plays) - steps.length,
                proven,
                given: true
            };
            return {best, held: best, ready: true};
        };
        return {advise, rest() {}, close() {}};
    }

    split(steps) {
        const plays = this.playsAfter(steps).filter(play => play.steps.length > steps.length);
        return Array.from(
            groupBy(plays, play => replyOf(play.steps[steps.length])),
            ([reply, part]) =>
                ({reply, count: part.length, weight: weightOf(part), secret: part[0].secret}));
    }
}
