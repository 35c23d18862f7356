// The game and its answer. A claim of proof comes from the `proven` column, and the report's own
// review can only narrow it.

const EXACT_STRATEGIES = ["optimal-worst", "optimal-average", "least-worst"];
const isProven = (strategy, name) => strategy.proven && strategy.name === name;

// A proof of optimal-average may hold only within a --max-depth. Where the row does not rule that
// out, the first guesses' `min total` may.
function isLeastAtAnyDepth(strategy, openings) {
    const noneIsLower =
        openings.length > 0 && openings.every(opening => opening.minTotal >= strategy.total);
    return isProven(strategy, "optimal-average") && (isUncapped(strategy) || noneIsLower);
}

// The bound holds under the options that were given, and an older table does not record those. So
// it is claimed only for the row's own opening.
function boundSentence({firstGuess, worst, total, lowerBound, asked}) {
    if (!firstGuess || lowerBound === 0n || lowerBound >= total || asked?.then)
        return "";
    return ` None with this opening that keeps to ${countQueries(worst)} has a total under ` +
           `${formatCount(lowerBound)}.`;
}

function proofSentence(best, {strategies, openings}) {
    if (isProven(best, "least-worst"))
        return `No strategy has a worst case under ${countQueries(best.worst)}.` +
               (best.loss ? "" : " One with a lower total may exist.");
    if (isProven(best, "optimal-average"))
        return `No strategy that keeps to ${countQueries(best.worst)} has a lower total.`;
    if (!isProven(best, "optimal-worst")) {
        const scope = ` This analysis covers ${countOpenings(covered(openings))}.`;
        const what = strategies.length > 1 ? "The best in these tables" : "This is one policy";
        return `${what}; a better strategy may exist.` + boundSentence(best) +
               (openings.length > 0 ? scope : "");
    }
    if (best.worst === 0)
        return "Naming it takes no query.";
    const anyDepth =
        strategies.some(other => other.total === best.total && isLeastAtAnyDepth(other, openings));
    const rivals = anyDepth ? "none at any depth" : `none that keeps to ${best.worst}`;
    return `No strategy has a worst case under ${countQueries(best.worst)}, ` +
           `and ${rivals} has a lower total.`;
}

function lossSentence(game, {loss}) {
    return loss ? ` With no limit on depth, the best strategy saves ${sayQueries(game, loss)}.`
                : "";
}

function showTradeOff(thrifty, {game, openings}) {
    const {worst, total, firstGuess} = thrifty;
    const least = isLeastAtAnyDepth(thrifty, openings) ? ", the least at any depth" : "";
    byId("trade-off").hidden = false;
    byId("trade-off")
        .append(proofBadge(thrifty), ` Allowing ${countQueries(worst)} and opening with `,
                codeText(game, firstGuess), ` lowers the total to ${formatCount(total)} `,
                `(${average(game, total)} on average)${least}.`);
}

function sayTies(best, openings) {
    const ties =
        covered(openings.filter(({worst, total}) => worst === best.worst && total === best.total));
    return ties > 1 ? `It is one of ${formatCount(ties)} openings that tie.` : "";
}

// The tables hold the weights, but not where they came from.
function sayWeights({game, policies: [{plays}]}) {
    const byWeight = [...plays].sort((a, b) => a.weight - b.weight);
    const [lightest, heaviest] = [byWeight[0], byWeight[plays.length - 1]].map(
        ({secret, weight}) => `${formatCount(weight)} for ${saySecret(game, secret)}`);
    return `The weights run from ${lightest} to ${heaviest}. A ${secretNoun(game)}'s chance is ` +
           `its weight over their sum, ${formatCount(game.weight)}, and averages are by chance.`;
}

function showHeadline(analysis) {
    const {game, strategies, version} = analysis;
    const best = strategies[0];
    const thrifty = strategies.find(strategy => strategy.name === "optimal-average");

    document.title = `${gameTitle(game)} · hitblow report`;
    byId("title").textContent = gameTitle(game);
    byId("rules").textContent = gameRules(game);
    byId("weights").textContent = game.weighted ? sayWeights(analysis) : "";
    byId("ties").textContent = sayTies(best, analysis.openings);
    if (best.firstGuess)
        byId("advice").append("Open with ", tiles(game, best.firstGuess));
    else
        byId("advice").append(best.worst === 0 ? "There is only one secret" : best.name);
    const proven = EXACT_STRATEGIES.some(name => isProven(best, name));
    byId("proof").append(proofBadge({...best, proven}), " ", proofSentence(best, analysis),
                         proven ? lossSentence(game, best) : "");
    const asked = sayAsked(game, best);
    byId("asked").textContent = asked && `Found with ${asked}.`;
    if (thrifty?.total < best.total)
        showTradeOff(thrifty, analysis);
    byId("worst").textContent = best.worst;
    byId("worst-label").textContent = `${best.worst === 1 ? "query" : "queries"} at worst`;
    byId("average").textContent = average(game, best.total);
    byId("total-label").textContent = game.weighted ? "in total, by weight" : "in total";
    byId("total").textContent = formatCount(best.total);
    byId("credit").textContent =
        `Game ${game.name}, guesses ${game.guesses}, goal ${game.goal}. ` +
        `Made by hitblow ${version}. Charts by Chart.js ${Chart.version} (MIT License).`;
}
