// Each heuristic against the optimum, opening by opening. A heuristic keeps to no depth, so the
// optimum that it is set against is `min total`.

function heuristicRow(game, openings, {name, totals}) {
    const lowest = least([...totals.values()]);
    const leaders = [...totals.keys()].filter(guess => totals.get(guess) === lowest);
    const others = leaders.length > 1 ? `and ${formatCount(leaders.length - 1)} more` : "";
    const extra = openings.reduce(
        (sum, one) => sum + (totals.get(one.guess) - one.minTotal) * BigInt(one.size), 0n);
    const mean = (costValue(game, extra) / covered(openings)).toFixed(game.weighted ? 4 : 1);
    const change = () => view.change("heuristics", {heuristic: name});
    const radio = element("input", {type: "radio", name: "heuristic", value: name, change});
    return element("tr", {}, rowHeader(element("label", {}, radio, " ", name)),
                   cell(codeText(game, least(leaders)), element("small", {}, others)),
                   cell(sayCost(game, lowest)),
                   wideCell(sayCost(game, totals.get(openings[0].guess))), roomyCell(`+${mean}`));
}

// Openings that give the same two totals share a point.
function heuristicPoints(game, openings, {totals}) {
    const groups = groupBy(openings, ({guess, minTotal}) => `${minTotal} ${totals.get(guess)}`);
    return Array.from(groups.values(), ([{guess, minTotal}, ...others]) => {
        const total = totals.get(guess);
        const more = others.length > 0 ? ` and ${formatCount(others.length)} more` : "";
        const text = `${spell(game, guess)}${more}: ${sayCost(game, total)} ` +
                     `against ${sayCost(game, minTotal)}`;
        return {x: costValue(game, minTotal), y: costValue(game, total), text};
    });
}

function drawHeuristics(game, openings, heuristics) {
    const optima = openings.map(opening => costValue(game, opening.minTotal));
    const highest = most(heuristics.map(({totals}) => costValue(game, most([...totals.values()]))));
    const optimum = {
        label: "best play",
        data: [least(optima), most(optima)].map(cost => ({x: cost, y: cost})),
        showLine: true,
        pointRadius: openings.length > 1 ? 0 : 3,
        borderColor: DEPTH_COLOURS[5],
        backgroundColor: DEPTH_COLOURS[5]
    };
    const points = {data: [], pointRadius: 2.5, borderWidth: 0, backgroundColor: "#3f82d6b0"};
    const linear = {stacked: false, ticks: costTicks(game)};
    // One scale for all the heuristics, so that they can be compared by switching.
    const scales = {
        x: axis(`${costName(game)} with best play`, linear),
        y: axis(`${costName(game)} with the heuristic`, {...linear, suggestedMax: highest})
    };
    const tooltip = {filter: item => item.raw.text, callbacks: {label: item => item.raw.text}};
    return drawChart(
        byId("heuristics-chart"),
        {type: "scatter", data: {datasets: [points, optimum]}, options: {scales}, tooltip});
}

function showHeuristics({game, openings, heuristics}) {
    byId("heuristic-cost").textContent = `Its ${costName(game)}`;
    byId("after-best").append(codeText(game, openings[0].guess));
    byId("heuristic-rows").append(...heuristics.map(one => heuristicRow(game, openings, one)));
    const chart = drawHeuristics(game, openings, heuristics);
    view.watch(["heuristic"], ({heuristic}) => {
        const chosen = heuristics.find(({name}) => name === heuristic) ?? heuristics[0];
        checkRadio("heuristic-rows", chosen.name);
        Object.assign(chart.data.datasets[0],
                      {label: chosen.name, data: heuristicPoints(game, openings, chosen)});
        chart.canvas.setAttribute("aria-label", `${chosen.name} against best play, by opening`);
        chart.update();
    });
}
