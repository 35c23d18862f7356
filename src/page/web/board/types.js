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
 * @property {string} [wider] The kind of wider game that takes the place of the one described.
 * @property {string} [denied] The secrets that the wider game leaves out.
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

/** @typedef {{step: number, reply: string, count: number, secret: string}} Correction */

/** @typedef {{kind: string, count: number, secret: string}} Widening With the secrets that fit. */

/**
 * @typedef {object} Standing
 * @property {string} winner The guess that got the winning reply, or "".
 * @property {boolean} [isUnlisted] The winner is none of the game's secrets.
 * @property {boolean} [isDisputed] Some other reply does not fit it.
 * @property {boolean} [isSpent] The limit allows no more guesses.
 */

/** @typedef {{name: string, moves: string, proven: boolean}} GivenPolicy Followed, good or bad. */

/** @typedef {{maxDepth: number, graded?: boolean, given?: GivenPolicy}} Brief 0 is no cap. */

// The next five are the structs of these names in src/engine/advice/.

/**
 * @typedef {{guess: string, mostQueries: number, proven: boolean, given: boolean,
 *     mayOverrun: boolean}} Proposal
 */

/** @typedef {{first: string, seconds: number, wantsQuickGuess: boolean}} Errand */

/**
 * @typedef {{best: Proposal, held: Proposal, ready: boolean, wait: number, errand: Errand | null,
 *     failure?: string}} Advice
 */

/** @typedef {{best: string, cost: number, certainty: string, risky: boolean}} Grade */

/**
 * @typedef {{steps: string[], secrets: number, namingIsFree: boolean, found: boolean,
 *     over: boolean}} Round
 */

/** @typedef {(string | Node)[]} Content */
