// @ts-check
// A game in progress is a list of moves. Most are steps. The others:
//   "yes"        the one secret that is left is right
//   "no:0724"    it is not
//   "wider:KIND" go on in one of the referee's wider games

// What a board needs to follow a policy. A report that has no engine supplies its own.
/**
 * @typedef {Pick<Referee, "game" | "fitting" | "split" | "standing" | "advisor" | "readSymbols" |
 *     "readDate">} Lookup
 */
/** @typedef {Pick<Advisor, "advise" | "rest" | "close" | "onNews">} BoardAdvisor */

/**
 * @typedef {object} Situation
 * @property {Lookup} lookup Of the game that is being played now.
 * @property {string[]} moves As many as make sense.
 * @property {string[]} steps
 * @property {string[]} denied As the first game writes them.
 * @property {string} widening "" in the game as it began.
 * @property {number} count Of the secrets left.
 * @property {string} secret The one that was found, or else the likeliest.
 * @property {boolean} found
 * @property {Standing} standing
 */

/** @param {string} move */
const isStep = move => move.includes(".");

/** @param {string} move */
const isWidening = move => move.startsWith("wider:");

/**
 * The same day, as another game writes it.
 * @param {string} code @param {Game} from @param {Game} to
 */
const inOrder = (code, from, to) =>
    from.dates === to.dates ? code : code.slice(2) + code.slice(0, 2);

/**
 * Moves come from the page's address, so they may be anything.
 * @param {Lookup} lookup
 * @param {string} move
 */
function isSoundStep(lookup, move) {
    if (!(lookup instanceof Referee))
        return isStep(move);
    try {
        lookup.standing(0, [move]);
        return move === `${guessOf(move)}.${lookup.readReply(replyOf(move) || "", 0).reply}`;
    } catch (error) {
        return false;
    }
}

/** @param {Lookup} first @param {string} kind @param {string[]} denied */
function widerIfAny(first, kind, denied) {
    try {
        return first instanceof Referee ? first.wider(kind, denied) : undefined;
    } catch (error) {
        return undefined;
    }
}

/** @param {Lookup} first @param {number} maxDepth @param {string[]} wanted @returns {Situation} */
function situationAfter(first, maxDepth, wanted) {
    let lookup = first;
    let widening = "";
    const denied = [];
    const moves = [];
    for (const move of wanted) {
        const [kind, value] = move.split(":");
        const wider = kind === "wider" && value && widerIfAny(first, value, denied);
        if (kind === "no" && value && isSoundStep(lookup, `${value}.${first.game.pad[0]}`)) {
            denied.push(inOrder(value, lookup.game, first.game));
        } else if (wider) {
            lookup = wider;
            widening = value;
        } else if (move !== "yes" && !isSoundStep(lookup, move)) {
            break;
        }
        moves.push(move);
    }
    const steps = moves.filter(isStep);
    const standing = lookup.standing(maxDepth, steps);
    const {count, secrets} = lookup.fitting(steps, 1);
    const secret = standing.winner || (count > 0 ? secrets[0][0] : "");
    const isDenied = denied.includes(inOrder(secret, lookup.game, first.game));
    const left = count === 1 && isDenied ? 0 : count;
    const found = Boolean(standing.winner) ||
        (left === 1 && lookup.game.goal === "identify" && moves[moves.length - 1] === "yes");
    return {lookup, moves, steps, denied, widening, count: left, secret, found, standing};
}

/**
 * A corrected reply reopens the question of which secret it is, and of which game.
 * @param {Lookup} first
 * @param {string[]} moves
 * @param {number} index Among the steps.
 * @param {string} reply
 */
function withReplyMended(first, moves, index, reply) {
    let seen = 0;
    const mended = moves.filter(move => isStep(move) || isWidening(move))
        .map(move => isStep(move) && seen++ === index ? `${guessOf(move)}.${reply}` : move);
    const steps = mended.filter(isStep);
    return first.fitting(steps, 0).count > 0 ? steps : mended;
}
