// Where each strategy loses queries: a bar for each, cut by the query that is at fault, and the
// costliest positions of the chosen one, which link to the board.

const MOST_LOSSES_LISTED = 8;

function drawLosses(game, policies) {
    const say = value => game.weighted ? value.toFixed(3) : formatCount(value);
    const depths = new Set(policies.flatMap(({losses}) => losses.map(({path}) => path.length + 1)));
    const series = [...depths].sort(compare).map((depth, i) => {
        const lostHere = ({losses}) => lossOf(losses.filter(({path}) => path.length + 1 === depth));
        const data = policies.map(policy => costValue(game, lostHere(policy)));
        const name = `query ${depth}`;
        return {name, label: i === 0 ? name : String(depth), depth, data, say};
    });
    const highest = costValue(game, most(policies.map(({losses}) => lossOf(losses))));
    const along = axis(`${costName(game)} queries lost`, {max: highest, ticks: costTicks(game)});
    const onClick = (_, [bar]) => bar && view.change("losses", {loser: policies[bar.index].name});
    drawRows(byId("loss-chart"), policies.map(({name}) => name), series, along, {onClick});
}

function lossRow(game, policy, {path, secrets, guess, bestGuess, loss}) {
    const changes = {strategy: policy.name, at: path.join(" "), guess: "", own: "", secret: ""};
    const place = path.length > 0 ? pathText(game, path) : ["the opening"];
    return element("tr", {}, rowHeader(view.link("board", changes, ...place)),
                   wideCell(formatCount(secrets)), roomyCell(codeText(game, guess)),
                   cell(bestGuess ? codeText(game, bestGuess) : "none"), cell(sayCost(game, loss)));
}

function lossSummary(game, {name, losses}) {
    const all = `${name} loses ${sayQueries(game, lossOf(losses))} at ` +
                `${counted(losses.length, "position")}.`;
    if (losses.length <= MOST_LOSSES_LISTED)
        return all;
    const listed = lossOf(losses.slice(0, MOST_LOSSES_LISTED));
    return `${all} These ${MOST_LOSSES_LISTED} cost ${sayCost(game, listed)}; ` +
           "the board marks them all.";
}

function sayLeftOut({strategies, policies, unreviewed}) {
    const isReviewed = name => policies.some(policy => policy.name === name && policy.losses);
    const names = strategies.map(({name}) => name).filter(name => !isReviewed(name));
    if (names.length === 0)
        return "";
    const which =
        names.length < strategies.length ? `The losses of ${sayList(names)}` : "The losses";
    return `${which} are left out, since ${unreviewed || "the folder lacks the policy"}.`;
}

function showLosses(analysis) {
    const {game, policies} = analysis;
    const losers = policies.filter(policy => policy.losses?.length > 0);
    const flawless = policies.filter(policy => policy.losses?.length === 0).map(({name}) => name);
    const verb = flawless.length === 1 ? "loses" : "lose";
    byId("flawless").textContent =
        flawless.length > 0 ? `${sayList(flawless)} ${verb} nothing.` : "";
    byId("unreviewed").textContent = sayLeftOut(analysis);
    byId("loss-card").hidden = losers.length === 0;
    if (losers.length === 0)
        return;

    drawLosses(game, losers);
    const choice = byId("loser");
    choice.append(...losers.map(({name}) => element("option", {value: name}, name)));
    choice.addEventListener("change", () => view.change("losses", {loser: choice.value}));
    const usual = losers.find(({name}) => !EXACT_STRATEGIES.includes(name)) ?? losers[0];
    view.watch(["loser"], ({loser}) => {
        const policy = losers.find(({name}) => name === loser) ?? usual;
        const listed = policy.losses.slice(0, MOST_LOSSES_LISTED);
        choice.value = policy.name;
        byId("loss-summary").textContent = lossSummary(game, policy);
        byId("loss-rows").replaceChildren(...listed.map(loss => lossRow(game, policy, loss)));
    });
}
