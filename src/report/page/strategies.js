// The strategies side by side, with their depth distributions.

const STRATEGY_RULES = new Map([
    ["optimal-worst", "lowers worst, then total"],
    ["optimal-average", "lowers total, then worst"],
    ["minimax", "smallest largest part (Knuth)"],
    ["expected-size", "smallest expected part"],
    ["entropy", "largest entropy of the parts"],
    ["most-parts", "most different replies"],
    ["first-possible", "lowest secret still possible"],
    ["sampled-minimax", "the usual contest shortcut"],
]);

// A heuristic promises nothing, so only a name that sounds like a promise needs "not proven".
function strategyBadge({name, proven}) {
    return proven || name.startsWith("optimal") ? proofBadge(proven) : "";
}

function strategyRow(game, strategy, leastTotal) {
    const extra = strategy.total - leastTotal;
    const rule = element("small", {class: "wide-only"}, STRATEGY_RULES.get(strategy.name) ?? "");
    const opening = element("small", {class: "narrow-only"},
                            strategy.firstGuess && `opens with ${strategy.firstGuess}`);
    return element(
        "tr", {},
        element("th", {scope: "row"}, strategy.name, " ", strategyBadge(strategy), rule, opening),
        wideCell(codeText(strategy.firstGuess || "–")), cell(strategy.worst),
        cell(formatCount(strategy.total)), cell(average(strategy.total, game.secrets)),
        wideCell(extra ? `+${formatCount(extra)}` : "0"));
}

function describeDepths({name, atDepth}) {
    const counts = atDepth.flatMap((count, depth) => count ? [`${count} at depth ${depth}`] : []);
    return `${name}: ${counts.join(", ")}.`;
}

function drawDepths(game, strategies) {
    const series = [];
    for (let depth = 0; strategies.some(strategy => strategy.worst >= depth); depth++) {
        const data = strategies.map(strategy => strategy.atDepth[depth] ?? 0);
        if (data.some(count => count > 0))
            series.push({name: countQueries(depth), label: String(depth), data});
    }
    // "1, 2, 3, 4 queries" keeps the legend to one line.
    const deepest = series[series.length - 1];
    deepest.label = deepest.name;
    const canvas = byId("depth-chart");
    canvas.parentElement.style.setProperty("--bars", strategies.length);
    canvas.setAttribute("aria-label", strategies.map(describeDepths).join(" "));
    const scales = {
        x: axis(`${secretNoun(game)}s, by depth`, {max: game.secrets}),
        y: axis("", {grid: {display: false}, ticks: {autoSkip: false}})
    };
    drawBars(canvas, strategies.map(strategy => strategy.name), series, {indexAxis: "y", scales},
             [COUNTS_IN_BARS]);
}

function showStrategies({game, strategies}) {
    const leastTotal = Math.min(...strategies.map(strategy => strategy.total));
    byId("strategy-rows").append(...strategies.map(row => strategyRow(game, row, leastTotal)));
    drawDepths(game, strategies);
}
