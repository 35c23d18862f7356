// A sweep: for each family of games, each strategy's average and worst case against size.
/* eslint-env browser */
/* global axis, byId, drawChart, element */

/**
 * A row of strategies.csv. An option that was not given is 0 or "", and a bound or a seed is -1.
 * @typedef {object} Row
 * @property {string} game @property {string} guesses @property {string} goal
 * @property {number} length @property {number} symbols @property {number} secrets
 * @property {string} strategy @property {string} first @property {string} then
 * @property {string} after @property {number} maxDepth @property {number} width
 * @property {number} within @property {number} seed
 * @property {number} weight @property {number} worst @property {number} total
 * @property {string} average @property {boolean} proven @property {number} lowerBound
 */

/**
 * One strategy in one game. It has several rows if it was run with several seeds.
 * @typedef {{label: string, rows: Row[], average: number, worst: number}} Point
 */

// Okabe and Ito's colours, which colour-blind readers tell apart, less the yellow and the black.
const LINE_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8a8f98"];
const POINT_SHAPES = ["circle", "rect", "triangle", "rectRot"];

/** @param {number} number */
const withCommas = number => number.toLocaleString("en");

/** @param {number} count @param {string} one @param {string} several */
const counted = (count, one, several) => `${withCommas(count)} ${count === 1 ? one : several}`;

/** @param {number[]} numbers */
const mean = numbers => numbers.reduce((sum, number) => sum + number) / numbers.length;

/**
 * In the order in which their keys first come.
 * @template Item @param {Item[]} items @param {(item: Item) => string} keyOf @returns {Item[][]}
 */
function grouped(items, keyOf) {
    const groups = new Map();
    for (const item of items) {
        const key = keyOf(item);
        if (!groups.has(key))
            groups.set(key, []);
        groups.get(key).push(item);
    }
    return [...groups.values()];
}

/** The strategy, with all that it was asked but its seed. @param {Row} row */
function labelOf(row) {
    const asked = {
        "first": row.first,
        "then": row.then,
        "after": row.after,
        "max depth": row.maxDepth,
        "width": row.width,
        "within": row.within
    };
    const given = Object.entries(asked).filter(([, value]) => value);
    return [row.strategy, ...given.map(pair => pair.join(" "))].join(", ");
}

/** The game's name without its size, and without the hash of any list. @param {Row} row */
const kindOf = row => row.game.replace(/-\d+x\d+/, "").replace(/^custom-[0-9a-f]+/, "lists");

/** @param {Row} row */
const rulesOf = row => `guesses ${row.guesses.replace(/^custom-[0-9a-f]+/, "from a list")}, ` +
                       `goal ${row.goal}`;

/**
 * Two games of one family have the same name only if their lists of guesses differ.
 * @param {Row} row
 */
const gameOf = row =>
    row.guesses.startsWith("custom") ? `${row.game}, guesses ${row.guesses}` : row.game;

/**
 * The lines of a chart join games that differ in one number. That is the symbols, with a chart for
 * each length, unless the sweep has only one game of each length.
 * @param {Row[]} rows @returns {Row[][]}
 */
function familiesOf(rows) {
    return grouped(rows, row => `${kindOf(row)} ${rulesOf(row)}`).flatMap(kin => {
        const byLength = grouped(kin, row => String(row.length));
        const isSwept = byLength.some(some => grouped(some, gameOf).length > 1);
        return isSwept ? byLength.sort(([one], [other]) => one.length - other.length) : [kin];
    });
}

/**
 * Over several seeds it has the mean of their averages, and the worst of their worst cases.
 * @param {Row[]} rows @returns {Point[]}
 */
function pointsOf(rows) {
    /** @param {Row} row @param {number} place */
    const keyOf = (row, place) => row.seed < 0 ? String(place) : `${gameOf(row)} ${labelOf(row)}`;
    const keys = new Map(rows.map((row, place) => [row, keyOf(row, place)]));
    return grouped(rows, row => keys.get(row) ?? "")
        .map(same => ({
                 label: labelOf(same[0]),
                 rows: same,
                 average: mean(same.map(row => row.total / row.weight)),
                 worst: same.reduce((worst, row) => Math.max(worst, row.worst), 0)
             }))
        .sort((one, other) => one.rows[0].secrets - other.rows[0].secrets);
}

/** @param {Point} point */
const averageText = point =>
    point.rows.length > 1 ? point.average.toFixed(4) : point.rows[0].average;

/** @param {Point} point */
function standingOf({rows}) {
    const [{proven, lowerBound, total, seed}] = rows;
    if (seed >= 0)
        return rows.length > 1 ? `${rows.length} seeds` : `seed ${seed}`;
    if (proven)
        return "proven";
    if (lowerBound === total)
        return "best as asked";
    return lowerBound < 0 ? "unproven" : `unproven, at least ${withCommas(lowerBound)}`;
}

/** @param {number} place */
const colourAt = place => LINE_COLOURS[place % LINE_COLOURS.length];

/**
 * @param {HTMLCanvasElement} canvas @param {Point[]} points @param {"average" | "worst"} figure
 * @param {string[]} labels of the whole page, so that a strategy keeps its colour
 */
function drawLines(canvas, points, figure, labels) {
    const datasets = grouped(points, point => point.label).map(line => {
        const place = labels.indexOf(line[0].label);
        const colour = colourAt(place);
        return {
            label: line[0].label,
            data: line.map(point => ({x: point.rows[0].secrets, y: point[figure], point})),
            showLine: true,
            borderColor: colour,
            borderWidth: 1.5,
            pointStyle: POINT_SHAPES[place % POINT_SHAPES.length],
            pointRadius: 4 + 1.5 * (place % POINT_SHAPES.length), // so that ties all show
            pointHitRadius: 8,
            pointBackgroundColor: line.map(point => point.rows[0].proven ? colour : "transparent")
        };
    });
    const sizes = [...new Set(points.map(point => point.rows[0].secrets))];
    const MARGIN = 1.15;
    const x = axis("secrets", {
        type: "logarithmic",
        stacked: false,
        min: sizes[0] / MARGIN,
        max: sizes[sizes.length - 1] * MARGIN,
        afterBuildTicks: scale => scale.ticks = sizes.map(value => ({value})),
        ticks: {callback: withCommas, maxRotation: 0, autoSkip: true}
    });
    const y = axis("queries",
                   {stacked: false, grace: "5%", ticks: figure === "worst" ? {precision: 0} : {}});
    const say = point => figure === "worst" ? point.worst : averageText(point);
    const callbacks = {
        title: ([{raw}]) => gameOf(raw.point.rows[0]),
        label: ({raw: {point}}) => ` ${point.label}: ${say(point)} (${standingOf(point)})`
    };
    const plugins = {legend: {display: false}, tooltip: {callbacks}};

    drawChart(canvas, {type: "scatter", data: {datasets}, options: {scales: {x, y}, plugins}});
}

/** @param {Point} point */
function pointRow(point) {
    const [row] = point.rows;
    const badge =
        element("span", {class: row.proven ? "badge proven" : "badge"}, standingOf(point));
    const total = withCommas(Math.round(mean(point.rows.map(one => one.total))));
    return element(
        "tr", {}, element("th", {scope: "row"}, point.label, " ", badge),
        ...[averageText(point), String(point.worst), total].map(text => element("td", {}, text)));
}

/** The figures of each game, the least average first. @param {Point[]} points */
function figuresTable(points) {
    const headings = ["Strategy", "Average", "Worst", "Total"];
    const games = grouped(points, point => gameOf(point.rows[0])).map(same => {
        const [row] = same[0].rows;
        const title = `${gameOf(row)}: ${counted(row.secrets, "secret", "secrets")}`;
        const heading = element("th", {colspan: headings.length, scope: "rowgroup"}, title);
        return element("tbody", {}, element("tr", {}, heading),
                       ...same.sort((one, other) => one.average - other.average).map(pointRow));
    });
    const header = element("tr", {}, ...headings.map(text => element("th", {scope: "col"}, text)));
    return element("table", {}, element("thead", {}, header), ...games);
}

/** @param {Row[]} rows of one family @param {string[]} labels */
function showFamily(rows, labels) {
    const points = pointsOf(rows);
    const [first] = rows;
    const hasOneLength = rows.every(row => row.length === first.length);
    const present = new Set(points.map(point => point.label));
    const legend = labels.flatMap((label, place) => {
        const swatch = element("span", {class: "swatch", style: `--paint: ${colourAt(place)}`});
        return present.has(label) ? [element("li", {}, swatch, label)] : [];
    });
    const canvases = ["Average", "Worst case"].map(
        name =>
            element("canvas", {"role": "img", "aria-label": `${name}, as in the figures below`}));
    const charts = ["Average", "Worst case"].map(
        (name, place) => element("div", {}, element("h3", {}, name),
                                 element("div", {class: "chart"}, canvases[place])));
    const MOST_SHOWN_AT_ONCE = 12;
    const figures = element("details", points.length <= MOST_SHOWN_AT_ONCE ? {open: ""} : {},
                            element("summary", {}, "The figures"), figuresTable(points));
    byId("families")
        .append(element(
            "section", {},
            element("h2", {}, kindOf(first), hasOneLength ? `, length ${first.length}` : ""),
            element("p", {class: "lead"}, rulesOf(first)),
            element("div", {class: "card"}, element("ul", {class: "legend"}, ...legend),
                    element("div", {class: "charts"}, ...charts), figures)));
    drawLines(canvases[0], points, "average", labels);
    drawLines(canvases[1], points, "worst", labels);
}

/** @param {{rows: Row[], leftOut: number, version: string}} sweep */
function showSweep({rows, leftOut, version}) {
    const labels = [...new Set(rows.map(labelOf))];
    const games = new Set(rows.map(row => `${gameOf(row)} ${rulesOf(row)}`)).size;
    document.title = byId("title").textContent =
        `${counted(labels.length, "strategy", "strategies")} in ${counted(games, "game", "games")}`;
    if (leftOut) {
        byId("left-out").textContent =
            `Left out: ${counted(leftOut, "job", "jobs")} that gave no ` +
            "policy. The table's columns status and message say why.";
    }
    if (rows.some(row => row.seed >= 0)) {
        byId("title").nextElementSibling?.append(
            " A point for several seeds has the mean of their averages, and their worst case.");
    }
    for (const family of familiesOf(rows))
        showFamily(family, labels);
    byId("credit").textContent = `Made by hitblow ${version}. The charts are drawn by Chart.js.`;
}

showSweep(JSON.parse(byId("sweep").textContent ?? ""));
