// Stacked bar charts, coloured by depth, that follow the light or dark scheme.

// Blue to orange, which colour-blind readers can tell apart; all are light enough for dark text.
const DEPTH_COLOURS = [
    [84, 148, 200], [104, 192, 196], [184, 226, 214], [247, 222, 146], [244, 170, 98],
    [230, 116, 98]
];

// From cool for the shallowest depth to warm for the deepest.
function depthColour(index, count) {
    const place = count > 1 ? index / (count - 1) * (DEPTH_COLOURS.length - 1) : 1;
    const [from, to] = [DEPTH_COLOURS[Math.floor(place)], DEPTH_COLOURS[Math.ceil(place)]];
    return `rgb(${from.map((part, i) => Math.round(part + (to[i] - part) * (place % 1)))})`;
}

const pageColour = name => () => getComputedStyle(document.body).getPropertyValue(name).trim();

function axis(title, settings) {
    return {
        stacked: true,
        title: {display: title !== "", text: title, color: pageColour("--muted")},
        ...settings,
        grid: {color: pageColour("--line"), drawBorder: false, ...settings.grid},
        ticks: {color: pageColour("--muted"), precision: 0, ...settings.ticks}
    };
}

// Each of `series`, shallowest first, has a `label` for the legend, a `name` for tooltips, and as
// `data` a count for each of `labels`.
function drawBars(canvas, labels, series, options, plugins = []) {
    Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
    const datasets =
        series.map((one, i) => ({...one, backgroundColor: depthColour(i, series.length)}));
    const legend = {labels: {boxWidth: 12, color: pageColour("--muted")()}};
    const tooltip = {
        filter: item => item.raw > 0,
        callbacks: {label: item => ` ${item.dataset.name}: ${formatCount(item.raw)}`}
    };
    const chart = new Chart(canvas, {
        type: "bar",
        data: {labels, datasets},
        options: {
            locale: "en",
            animation: false,
            maintainAspectRatio: false,
            interaction: {mode: "index", intersect: false, axis: options.indexAxis},
            plugins: {legend, tooltip},
            ...options
        },
        plugins
    });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
        chart.options.plugins.legend.labels.color = pageColour("--muted")();
        chart.update();
    });
}

// A plugin that writes its count in each horizontal bar that has room.
const COUNTS_IN_BARS = {
    id: "counts",
    afterDatasetsDraw(chart) {
        const pen = chart.ctx;
        pen.save();
        pen.font = `11px ${Chart.defaults.font.family}`;
        Object.assign(pen, {fillStyle: "#1b2430", textAlign: "center", textBaseline: "middle"});
        for (const {index, data: bars} of chart.getSortedVisibleDatasetMetas()) {
            bars.forEach((bar, i) => {
                const text = formatCount(chart.data.datasets[index].data[i]);
                if (bar.width > pen.measureText(text).width + 4)
                    pen.fillText(text, bar.x - bar.width / 2, bar.y);
            });
        }
        pen.restore();
    }
};
