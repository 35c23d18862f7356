// Unpacks what report.c wrote into the page. Totals are BigInts, since weights can take them past
// 2^53. A code is a string over 0-9a-z whatever the game's alphabet; codes.js spells it.

const compare = (a, b) => a < b ? -1 : a > b ? 1 : 0;
const least = values => values.reduce((a, b) => b < a ? b : a);
const most = values => values.reduce((a, b) => b > a ? b : a);
const worstOf = plays => most(plays.map(play => play.steps.length));
const weightOf = plays => plays.reduce((sum, play) => sum + play.weight, 0);
const lossOf = losses => losses.reduce((sum, {loss}) => sum + loss, 0n);

const startsWith = (path, start) => start.every((step, depth) => path[depth] === step);
const playsThrough = (policy, path) => policy.plays.filter(play => startsWith(play.steps, path));

function groupBy(items, keyOf) {
    const groups = new Map();
    for (const item of items) {
        const key = keyOf(item);
        if (!groups.has(key))
            groups.set(key, []);
        groups.get(key).push(item);
    }
    return groups;
}

// `size` is the number of openings that the row stands for: 1, unless the analysis had --classes.
function unpackOpening(row) {
    const [guess, worst, total, minTotal, parts, largestPart, lowest, followUps, size] = row;
    const totals = {total: BigInt(total), minTotal: BigInt(minTotal)};
    return {guess, worst, ...totals, parts, largestPart, class: lowest, followUps, size, rank: 0};
}

const covered = openings => openings.reduce((sum, {size}) => sum + size, 0);

// The rows come best first. Openings that tie share a rank.
function unpackOpenings(rows) {
    const openings = rows.map(unpackOpening);
    let before = 0;
    openings.forEach((opening, i) => {
        const above = openings[i - 1];
        const tied = above?.worst === opening.worst && above.total === opening.total;
        opening.rank = tied ? above.rank : before + 1;
        before += opening.size;
    });
    return openings;
}

// `loss` is what the review finds above the least total. It is missing where there was no review.
// A row is not taken as proven if it chose among only some guesses, or if the review refutes it.
function unpackStrategy(strategy, policies) {
    const {name, asked} = strategy;
    const losses = policies.find(policy => policy.name === name)?.losses;
    const loss = losses && lossOf(losses);
    const isForced = asked && (asked.first || asked.then || asked.after || asked.width);
    const isRefuted = loss && name === "optimal-average" && isUncapped(strategy);
    const totals = {total: BigInt(strategy.total), lowerBound: BigInt(strategy.lowerBound)};
    return {...strategy, ...totals, loss, proven: strategy.proven && !isForced && !isRefuted};
}

// A table that does not say what was asked may have had a cap.
const isUncapped = ({asked}) => Boolean(asked) && !asked["max-depth"];

// `totals` maps each opening to what the heuristic spends after it.
function unpackHeuristic({name, totals}) {
    return {name, totals: new Map(totals.map(([guess, total]) => [guess, BigInt(total)]))};
}

function unpackLoss([path, secrets, guess, bestGuess, loss]) {
    return {path: splitWords(path), secrets, guess, bestGuess, loss: BigInt(loss)};
}

// "0823 3517.0H1B 1082.0H3B" is a secret and its path. Every policy has the secrets in the order of
// `weights`. `losses`, largest first, is missing where the policy was not reviewed.
function unpackPolicy(policy, weights) {
    const plays = policy.plays.map((packed, index) => {
        const [secret, ...steps] = splitWords(packed);
        return {index, secret, steps, weight: weights[index] ?? 1};
    });
    const losses = policy.losses?.map(unpackLoss);
    return {...policy, plays, losses, worst: worstOf(plays), total: BigInt(policy.total)};
}

// The tables do not record that a list was made of dates, but its secrets may show it. Where they
// fit both orders, 3 April could be either of two codes, so no date is read.
function dateOrder(game, secrets) {
    const digits = game.length === 4 && game.alphabet[0].name === "0";
    const orders = ["MMDD", "DDMM"].filter(
        order => digits && secrets.every(code => dayExists(dateOf(order, code))));
    return game.dates || (orders.length === 1 ? orders[0] : "");
}

function readAnalysis() {
    const packed = JSON.parse(byId("analysis").textContent);
    const policies = packed.policies.map(policy => unpackPolicy(policy, packed.game.weights));
    const weight = BigInt(weightOf(policies[0].plays));
    const secrets = policies[0].plays.map(play => play.secret);
    const traits = {weight, tabled: true, dateOrder: dateOrder(packed.game, secrets)};
    return {
        ...packed,
        game: withTraits({...packed.game, ...traits}, secrets),
        strategies: packed.strategies.map(strategy => unpackStrategy(strategy, policies)),
        openings: unpackOpenings(packed.openings),
        heuristics: packed.heuristics.map(unpackHeuristic),
        policies
    };
}
