// @ts-check
// What to offer when no secret fits: another game in which all the replies are right, or the
// correction of one reply.

/** @param {Game} game @param {string} first @param {number} count */
const saySome = (game, first, count) =>
    saySecret(game, first) + (count > 1 ? ` and ${formatCount(count - 1)} more` : "");

/** @param {Referee} first @param {Situation} situation @param {(moves: string[]) => void} go */
function widerGameButtons(first, {lookup, moves, steps, denied}, go) {
    return first.widenings().flatMap(kind => {
        let wider;
        try {
            wider = first.wider(kind, inOrder(denied, lookup.game.dates, kind));
        } catch (error) {
            return []; // it has too many secrets for a page, or cannot be won
        }
        const {count, secrets} = wider.fitting(steps, 1);
        if (count === 0)
            return [];
        const order = kind === first.game.dates ? "" : `, written ${kind}`;
        const among = kind === "guesses" ? "all that may be guessed" : `all dates${order}`;
        const label = [element("b", {}, `Go on among ${among}`), " ",
                       element("small", {}, saySome(wider.game, secrets[0][0], count))];
        return [button(label, () => go([...moves, `wider:${kind}`]), {"data-wider": kind})];
    });
}

/** @param {Referee} referee @param {Situation} situation @param {(moves: string[]) => void} go */
function correctionButtons(referee, {moves, steps}, go) {
    const {game} = referee;
    return referee.nearMisses(steps).map(({step, reply, count, secret}) => button(
        [element("span", {}, `Reply ${step + 1} was `, replyShown(game, reply)), " ",
         element("small", {}, saySome(game, secret, count))],
        () => go(withReplyMended(moves, step, reply)), {"data-mend": `${step + 1} ${reply}`}));
}

/**
 * @param {Lookup} first
 * @param {Situation} situation
 * @param {(moves: string[]) => void} go
 * @returns {Content}
 */
function deadEndHelp(first, situation, go) {
    const {lookup, steps} = situation;
    /** @param {string} text */
    const say = text => element("p", {}, text);
    if (!(first instanceof Referee && lookup instanceof Referee)) {
        const {preset, dates} = first.game;
        const order = dates === "DDMM" ? " --day-first" : "";
        return [say("If a reply is wrong, undo or mend it."),
                say(preset === "birthday"
                    ? "If all are right, the date may repeat a digit. For all dates, run " +
                      `hitblow assist --game dates${order}.`
                    : `If all are right, it is not among my ${formatCount(first.game.secrets)}.`)];
    }
    const wider = widerGameButtons(first, situation, go);
    const corrections = correctionButtons(lookup, situation, go);
    const outside = `If all are right, it is not among my ${formatCount(lookup.game.secrets)}`;
    const several = steps.length > 1 ? [say("If any are wrong, then at least two are.")] : [];
    return [say(outside + (wider.length > 0 ? ":" : ".")), ...wider,
            ...corrections.length > 0 ? [say("If just one is wrong:"), ...corrections] : several];
}
