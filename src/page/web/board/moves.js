// @ts-check
// A game in progress is a list of moves, and Undo takes back the last. Most are steps. The others:
//   "yes"        the one secret that is left is right
//   "no:0724"    it is not
//   "wider:KIND" go on in one of the referee's wider games

// What a board needs to follow a policy. A report that has no engine supplies its own.
/**
 * @typedef {Pick<Referee, "game" | "fitting" | "split" | "advisor" | "readSymbols" | "readDate">}
 *     Lookup
 */
/** @typedef {Pick<Advisor, "advise" | "rest" | "close" | "onNews">} BoardAdvisor */

/**
 * @typedef {object} Situation
 * @property {Lookup} lookup Of the game that is being played now.
 * @property {string[]} moves As many as make sense.
 * @property {string[]} steps
 * @property {string[]} denied
 * @property {string} widening "" in the game as it began.
 * @property {number} count Of the secrets left.
 * @property {number} weight Theirs.
 * @property {string} secret The likeliest of them.
 * @property {boolean} found
 */

/** @param {string} move */
const isStep = move => move.includes(".");

/** @param {string} move */
const isWidening = move => move.startsWith("wider:");

/**
 * The same days, as a wider game writes them.
 * @param {string[]} codes
 * @param {string} from
 * @param {string} to
 */
const inOrder = (codes, from, to) =>
    from && from !== to ? codes.map(code => code.slice(2) + code.slice(0, 2)) : codes;

/**
 * Moves come from the page's address, so they may be anything.
 * @param {Lookup} lookup
 * @param {string} move
 */
function isSoundStep(lookup, move) {
    if (!(lookup instanceof Referee))
        return isStep(move);
    try {
        lookup.score(guessOf(move), guessOf(move));
        return move === `${guessOf(move)}.${lookup.readReply(replyOf(move) || "")}`;
    } catch (error) {
        return false;
    }
}

/** @param {Lookup} first @param {string[]} wanted @returns {Situation} */
function situationAfter(first, wanted) {
    let lookup = first;
    let widening = "";
    /** @type {string[]} */
    let denied = [];
    const moves = [];
    for (const move of wanted) {
        const [kind, value] = move.split(":");
        if (kind === "no" && value) {
            denied.push(value);
        } else if (kind === "wider" && first instanceof Referee &&
                   first.widenings().includes(value)) {
            denied = inOrder(denied, lookup.game.dates, value);
            lookup = first.wider(value, denied);
            widening = value;
        } else if (move !== "yes" && !isSoundStep(lookup, move)) {
            break;
        }
        moves.push(move);
    }
    const steps = moves.filter(isStep);
    const {count, weight, secrets} = lookup.fitting(steps, 1);
    const secret = count > 0 ? secrets[0][0] : "";
    const left = count === 1 && denied.includes(secret) ? 0 : count;
    const {pad, goal} = lookup.game;
    const found = left === 1 && (steps.some(step => replyOf(step) === pad[pad.length - 1]) ||
                                 (goal === "identify" && moves[moves.length - 1] === "yes"));
    return {lookup, moves, steps, denied, widening, count: left, weight, secret, found};
}

/**
 * A corrected reply reopens the question of which secret it is.
 * @param {string[]} moves
 * @param {number} index Among the steps.
 * @param {string} reply
 */
function withReplyMended(moves, index, reply) {
    let seen = 0;
    return moves.filter(move => isStep(move) || isWidening(move))
        .map(move => isStep(move) && seen++ === index ? `${guessOf(move)}.${reply}` : move);
}
