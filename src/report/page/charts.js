// Charts that follow the page's colours: light, dark or printed.

// A colour for each depth, used round and round. They alternate between dark and light, so that
// neighbours differ for colour-blind readers and on grey paper too.
const DEPTH_COLOURS = [
    "#c8ced6", "#2f66b3", "#9fd0f0", "#17795e", "#f2d24b", "#b8480f", "#f4b6c8", "#84409a",
    "#d9c8ab", "#75593f"
];

const pageColour = name => () => getComputedStyle(document.body).getPropertyValue(name).trim();

const costTicks = game => game.weighted ? {} : {precision: 0};

function axis(title, settings) {
    return {
        stacked: true,
        title: {display: title !== "", text: title, color: pageColour("--muted")},
        ...settings,
        grid: {color: pageColour("--line"), drawBorder: false, ...settings.grid},
        ticks: {color: pageColour("--muted"), ...settings.ticks}
    };
}

function drawChart(canvas, {type, data, options, tooltip, plugins = []}) {
    Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
    const legend = {labels: {boxWidth: 12, color: pageColour("--muted")()}};
    const fixed = {locale: "en", animation: false, maintainAspectRatio: false};
    const chart = new Chart(
        canvas, {type, data, plugins, options: {...fixed, plugins: {legend, tooltip}, ...options}});
    for (const medium of ["(prefers-color-scheme: dark)", "print"]) {
        matchMedia(medium).addEventListener("change", () => {
            chart.options.plugins.legend.labels.color = pageColour("--muted")();
            chart.resize();
            chart.update();
        });
    }
    return chart;
}

// Stacked bars. Each of `series` has `data`, with an amount for each of `labels`; a `depth`, which
// chooses its colour; a `label` for the legend; a `name` for tooltips; and perhaps a function `say`
// that puts an amount into words.
function drawBars(canvas, labels, series, options, plugins) {
    const datasets = series.map(one => {
        const backgroundColor = DEPTH_COLOURS[one.depth % DEPTH_COLOURS.length];
        return {say: formatCount, backgroundColor, ...one};
    });
    const tooltip = {
        filter: item => item.raw > 0,
        callbacks: {label: ({dataset, raw}) => ` ${dataset.name}: ${dataset.say(raw)}`}
    };
    const interaction = {mode: "index", intersect: false, axis: options.indexAxis};
    return drawChart(canvas, {
        type: "bar",
        data: {labels, datasets},
        options: {interaction, ...options},
        tooltip,
        plugins
    });
}

// A plugin that writes its amount in each horizontal bar that has room.
const AMOUNTS_IN_BARS = {
    id: "amounts",
    afterDatasetsDraw(chart) {
        const pen = chart.ctx;
        pen.save();
        pen.font = `11px ${Chart.defaults.font.family}`;
        Object.assign(pen, {textAlign: "center", textBaseline: "middle"});
        for (const {index, data: bars} of chart.getSortedVisibleDatasetMetas()) {
            const {data, say, backgroundColor} = chart.data.datasets[index];
            pen.fillStyle = inkOn(backgroundColor);
            bars.forEach((bar, i) => {
                const text = say(data[i]);
                if (bar.width > pen.measureText(text).width + 4)
                    pen.fillText(text, bar.x - bar.width / 2, bar.y);
            });
        }
        pen.restore();
    }
};

// A horizontal bar for each name, with the same figures in words for a screen reader.
function drawRows(canvas, names, series, along, options = {}) {
    const describe = (name, row) => {
        const present = series.filter(({data}) => data[row] > 0);
        return `${name}: ${
            present.map(one => `${one.name}, ${one.say(one.data[row])}`).join("; ")}.`;
    };
    canvas.setAttribute("aria-label", names.map(describe).join(" "));
    canvas.parentElement.style.setProperty("--bars", names.length);
    const scales = {x: along, y: axis("", {grid: {display: false}, ticks: {autoSkip: false}})};
    const datasets = {bar: {maxBarThickness: 40}};
    return drawBars(canvas, names, series, {indexAxis: "y", scales, datasets, ...options},
                    [AMOUNTS_IN_BARS]);
}
