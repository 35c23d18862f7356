// Answers the board from a policy's plays, in a report that has no engine. It knows only the
// positions of that policy.

class TableReferee extends TableReader {
    constructor(game, policyShown) {
        super(game);
        this.policyShown = policyShown;
    }

    playsAfter(steps) { return playsThrough(this.policyShown(), steps); }

    fitting(steps, most) {
        const plays = this.playsAfter(steps).sort((a, b) => b.weight - a.weight);
        const secrets = plays.slice(0, most).map(({secret, weight}) => [secret, weight]);
        return {count: plays.length, weight: weightOf(plays), secrets};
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
