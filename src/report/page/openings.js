// The distribution of openings by total, stacked by worst.

const MOST_BARS = 80n;

function openingsSummary(game, openings) {
    const [top, bottom] = [openings[0], openings[openings.length - 1]];
    const [best, weakest] = [top, bottom].map(({guess}) => spell(game, guess));
    if (covered(openings) === 1)
        return `One first guess was analysed: ${best} gives ${figures(game, top)}.`;
    const ties = covered(openings.filter(opening => opening.rank === 1));
    const analysed = `${countOpenings(covered(openings))} analysed`;
    if (ties === covered(openings))
        return `The ${analysed} all give the same: ${figures(game, top)}.`;
    const leaders = ties === 1 ? `${best} leads` : `${formatCount(ties)} share the lead`;
    return `Of the ${analysed}, ${leaders} with ${figures(game, top)}. ` +
           `The weakest, ${weakest}, gives ${figures(game, bottom)}.`;
}

function drawOpenings(game, openings) {
    const totals = openings.map(opening => opening.total);
    const [lowest, highest] = [least(totals), most(totals)];
    const width = (highest - lowest) / MOST_BARS + 1n;
    const barOf = total => Number((total - lowest) / width);
    const labels = Array.from({length: barOf(highest) + 1}, (_, bar) => {
        const from = lowest + BigInt(bar) * width;
        return sayCost(game, from) + (width > 1n ? `–${sayCost(game, from + width - 1n)}` : "");
    });
    // Empty bars stay null, so that the least length shows only the rare totals.
    const byWorst = new Map();
    for (const {worst, total, size} of openings) {
        const name = `worst ${worst}`;
        if (!byWorst.has(worst))
            byWorst.set(
                worst,
                {name, label: name, depth: worst, data: labels.map(() => null), minBarLength: 2});
        byWorst.get(worst).data[barOf(total)] += size;
    }
    const callback = bar => labels[bar].split("–")[0];
    const scales = {
        x: axis(`${costName(game)} queries (lower is better)`,
                {grid: {display: false}, ticks: {maxRotation: 0, autoSkipPadding: 24, callback}}),
        y: axis("first guesses", {ticks: {precision: 0}})
    };
    drawBars(
        byId("openings-chart"), labels, [...byWorst.values()],
        {indexAxis: "x", scales, datasets: {bar: {categoryPercentage: 1, maxBarThickness: 64}}});
}

function showOpenings({game, openings, heuristics}) {
    byId("heuristics-hint").hidden = heuristics.length > 0;
    byId("openings-summary").textContent = openingsSummary(game, openings);
    byId("openings-chart").setAttribute("aria-label", "Histogram of first guesses by total");
    if (openings.some(opening => opening.rank > 1))
        drawOpenings(game, openings);
    else
        byId("openings-chart").closest(".card").hidden = true;
}
