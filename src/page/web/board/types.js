// @ts-check
// The types that the scripts share. A code is a string over 0-9a-z whatever the game's alphabet,
// and a step is a guess and its reply, as in "3517.0H1B".

/**
 * @typedef {object} Game
 * @property {string} [preset] Else the secrets are `secretList`.
 * @property {string} [secretList] Codes, with spaces between them.
 * @property {string} [pool] Else the guesses are `guessList`, or the preset's own.
 * @property {string} [guessList]
 * @property {string} [restriction] "hard" or "consistent".
 * @property {boolean} [noLeadingZero]
 * @property {number[]} weights One for each secret, in their order; or none.
 * @property {string} goal
 * @property {string} replies
 * @property {number} length
 * @property {string} dates "MMDD", "DDMM" or "".
 * @property {{name: string, colour?: string}[]} alphabet
 * @property {string} separator What stands between the symbols of a code.
 *
 * The rest follows from those.
 * @property {string} name As in the tables.
 * @property {string} guesses As in the tables.
 * @property {number} secrets How many there are.
 * @property {number} symbols
 * @property {string[]} pad The replies that get a button each, the winning one last.
 * @property {boolean} weighted
 * @property {boolean} [tabled] Whether it stands beside tables, and so writes replies as they do.
 * @property {boolean} words Whether the secrets are a list of words.
 */

/** @typedef {Partial<Game> & Pick<Game, "length" | "alphabet">} GameSpec */

/** @typedef {{count: number, weight: number, secrets: [string, number][]}} Fitting */

/** @typedef {{reply: string, count: number, weight: number, secret: string}} Part */

/** @typedef {{step: number, reply: string, count: number, secret: string}} NearMiss */

/** @typedef {[guess: string, worst: number, total: string, next: {[reply: string]: PlanNode}]}
 *      PlanNode */

/**
 * A way to play on from a position.
 * @typedef {object} Plan
 * @property {PlanNode} node
 * @property {boolean} least It is proven best, or if it breaks the cap, best at any depth.
 * @property {string} [given] The name of a policy that is followed, good or bad.
 */

/** @typedef {{average: boolean, maxDepth: number}} Aim A `maxDepth` of 0 is none. */

/** @typedef {{best: string, cost: number, certainty: string, risky: boolean}} Grade */

/** @typedef {(string | Node)[]} Content */
