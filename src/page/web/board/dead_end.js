// @ts-check
// What to offer when no secret fits: another game in which all the replies are right, or the
// correction of one reply. And what to offer for a reply that cannot be right.

const MOST_CORRECTIONS = 4;

/** @param {Game} game @param {string} first @param {number} count */
const saySome = (game, first, count) =>
    saySecret(game, first) + (count > 1 ? ` and ${formatCount(count - 1)} more` : "");

/** @param {Referee} first @param {Situation} situation @param {(moves: string[]) => void} go */
function widerGameButtons(first, {moves, steps, denied}, go) {
    return first.widenings(steps, denied).map(({kind, count, secret}) => {
        const order = kind === first.game.dates ? "" : `, written ${kind}`;
        const among = kind === "guesses" ? "all that may be guessed" : `all dates${order}`;
        const game = {...first.game, dates: first.game.dates && kind};
        const label = [element("b", {}, `Go on among ${among}`), " ",
                       element("small", {}, saySome(game, secret, count))];
        return button(label, () => go([...moves, `wider:${kind}`]), {"data-wider": kind});
    });
}

/**
 * @param {Referee} first @param {Situation} situation @param {Correction} correction
 * @param {(moves: string[]) => void} go
 */
function correctionButton(first, {lookup: {game}, moves}, {step, reply, count, secret}, go) {
    const label = [element("span", {}, `Reply ${step + 1} was `, replyShown(game, reply)), " ",
                   element("small", {}, saySome(game, secret, count))];
    return button(label, () => go(withReplyMended(first, moves, step, reply)),
                  {"data-mend": `${step + 1} ${reply}`});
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
    const {items, omitted} = lookup.corrections(steps, MOST_CORRECTIONS);
    const corrections = items.map(item => correctionButton(first, situation, item, go));
    const outside = `If all are right, it is not among my ${formatCount(lookup.game.secrets)}`;
    const several = steps.length > 1 ? [say("If any are wrong, then at least two are.")] : [];
    const others = `${counted(omitted, "less likely correction")} not shown. Mend takes any.`;
    return [say(outside + (wider.length > 0 ? ":" : ".")), ...wider,
            ...corrections.length > 0 ? [say("If just one is wrong:"), ...corrections] : several,
            ...omitted ? [say(others)] : []];
}

/**
 * For a reply that no code at all could give.
 * @param {Game} game
 * @param {{reason: string, slips: string[]}} doubt
 * @param {(reply: string) => void} answer
 * @param {() => void} cancel
 * @returns {Content}
 */
const doubtHelp = (game, {reason, slips}, answer, cancel) => [
    element("p", {id: "doubt", class: "note", role: "alert"},
            asSentence(reason.replace(/^.* is impossible/, "that reply is impossible"))),
    ...slips.map(slip => button(["I meant ", replyShown(game, slip)], () => answer(slip),
                                {"data-slip": slip})),
    button("Give the reply again", cancel, {id: "retry"})
];
