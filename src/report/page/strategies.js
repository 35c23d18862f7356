// The strategies side by side, with their depth distributions.

const STRATEGY_RULES = new Map([
    ["optimal-worst", "lowers worst, then total"],
    ["optimal-average", "lowers total, then worst"],
    ["least-worst", "lowers worst alone"],
    ["minimax", "smallest largest part (Knuth)"],
    ["expected-size", "smallest expected part"],
    ["entropy", "largest entropy of the parts"],
    ["most-parts", "most different replies"],
    ["first-possible", "lowest secret still possible"],
    ["sampled-minimax", "the usual contest shortcut"],
]);

// A heuristic promises nothing, so only a name that sounds like a promise needs "not proven".
function strategyBadge(row) {
    return row.proven || EXACT_STRATEGIES.includes(row.name) ? proofBadge(row) : "";
}

function strategyRow(game, strategy, leastTotal) {
    const {name, firstGuess, worst, total} = strategy;
    const rule = element("small", {}, STRATEGY_RULES.get(name) ?? "");
    const asked = element("small", {class: "asked"}, sayAsked(game, strategy));
    const opening = element("small", {class: "narrow-only"},
                            ...(firstGuess ? ["opens with ", codeText(game, firstGuess)] : []));
    return element("tr", {}, rowHeader(name, " ", strategyBadge(strategy), rule, asked, opening),
                   wideCell(firstGuess ? codeText(game, firstGuess) : "–"), cell(worst),
                   roomyCell(formatCount(total)), cell(average(game, total)),
                   cell(total > leastTotal ? `+${sayCost(game, total - leastTotal)}` : "0"));
}

// For each strategy, the percentage of the weight that it finds at each depth. The table has only
// counts, so this needs every policy: without them it is null.
function sharesByDepth({game, strategies, policies}) {
    const found = strategies.map(({name}) => policies.find(policy => policy.name === name));
    if (!game.weighted || !found.every(Boolean))
        return null;
    return found.map(({plays, worst}) => Array.from({length: worst + 1}, (_, depth) => {
        const weight = weightOf(plays.filter(play => play.steps.length === depth));
        return 100 * weight / Number(game.weight);
    }));
}

function drawDepths(analysis) {
    const {game, strategies} = analysis;
    const shares = sharesByDepth(analysis);
    const amounts = shares ?? strategies.map(strategy => strategy.atDepth);
    const say = shares ? share => sayShare(share, 100) : formatCount;
    const series = [];
    for (let depth = 0; strategies.some(strategy => strategy.worst >= depth); depth++) {
        const data = amounts.map(atDepth => atDepth[depth] ?? 0);
        if (data.some(amount => amount > 0))
            series.push({name: countQueries(depth), label: String(depth), depth, data, say});
    }
    // "1, 2, 3, 4 queries" keeps the legend to one line.
    const deepest = series[series.length - 1];
    deepest.label = deepest.name;
    const along = shares ? axis("% of the weight, by depth", {max: 100})
                         : axis(`number of ${secretNoun(game)}s, by depth`,
                                {max: game.secrets, ticks: {precision: 0}});
    drawRows(byId("depth-chart"), strategies.map(strategy => strategy.name), series, along);
}

function showStrategies(analysis) {
    const {game, strategies} = analysis;
    const leastTotal = least(strategies.map(strategy => strategy.total));
    byId("total-meaning").textContent =
        game.weighted ? "the sum of each depth times its secret's weight" : "the sum of the depths";
    byId("extra-meaning").textContent = costName(game);
    byId("strategy-rows").append(...strategies.map(row => strategyRow(game, row, leastTotal)));
    drawDepths(analysis);
}
