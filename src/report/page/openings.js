// The distribution of openings by total, stacked by worst.

const MOST_BARS = 80;

function openingsSummary(openings) {
    const [top, bottom] = [openings[0], openings[openings.length - 1]];
    if (openings.length === 1)
        return `One first guess was analysed: ${top.guess} gives ${figures(top)}.`;
    const ties = openings.filter(opening => opening.rank === 1).length;
    const analysed = `${countOpenings(openings.length)} analysed`;
    if (ties === openings.length)
        return `The ${analysed} all give the same: ${figures(top)}.`;
    const leaders = ties === 1 ? `${top.guess} leads` : `${formatCount(ties)} share the lead`;
    return `Of the ${analysed}, ${leaders} with ${figures(top)}. ` +
           `The weakest, ${bottom.guess}, gives ${figures(bottom)}.`;
}

function drawOpenings(openings) {
    const least = openings.reduce((total, opening) => Math.min(total, opening.total), Infinity);
    const most = openings.reduce((total, opening) => Math.max(total, opening.total), 0);
    const width = Math.ceil((most - least + 1) / MOST_BARS);
    const barOf = total => Math.floor((total - least) / width);
    const labels = Array.from({length: barOf(most) + 1}, (_, bar) => {
        const from = least + bar * width;
        return formatCount(from) + (width > 1 ? `–${formatCount(from + width - 1)}` : "");
    });
    // Empty bars stay null, so that the least length shows only the rare totals.
    const byWorst = new Map();
    for (const {worst, total} of openings) {
        const name = `worst ${worst}`;
        if (!byWorst.has(worst))
            byWorst.set(worst, {name, label: name, data: labels.map(() => null), minBarLength: 2});
        byWorst.get(worst).data[barOf(total)]++;
    }
    const scales = {
        x: axis("total queries (lower is better)",
                {grid: {display: false}, ticks: {maxRotation: 0, autoSkipPadding: 24}}),
        y: axis("first guesses", {})
    };
    drawBars(
        byId("openings-chart"), labels, [...byWorst.values()],
        {indexAxis: "x", scales, datasets: {bar: {categoryPercentage: 1, maxBarThickness: 64}}});
}

function showOpenings({openings}) {
    byId("openings-summary").textContent = openingsSummary(openings);
    byId("openings-chart").setAttribute("aria-label", "Histogram of first guesses by total");
    if (openings.some(opening => opening.rank > 1))
        drawOpenings(openings);
    else
        byId("openings-chart").closest(".card").hidden = true;
}
