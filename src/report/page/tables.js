// Cells and figures, as the report's tables have them.

const cell = (...children) => element("td", {}, ...children);
const wideCell = (...children) => element("td", {class: "wide-only"}, ...children);
const roomyCell = (...children) => element("td", {class: "roomy-only"}, ...children);
const rowHeader = (...children) => element("th", {scope: "row"}, ...children);

// Long codes or a weighted total leave a phone room for fewer columns.
const isCrowded = game => game.weighted || game.separator !== "" || game.length > 4;

// Whether "proven" needs no condition. A review looks at every depth, so it settles that. Without
// one, a least total that was proven under a cap holds only within it.
function isProvenOutright(row) {
    const mayBeCapped = row.name === "optimal-average" && !isUncapped(row);
    return row.proven && (row.loss === undefined ? !mayBeCapped : row.loss === 0n);
}

// What is proven of a row that is not the best outright.
function scopeOfProof({name, worst}) {
    if (name === "optimal-worst" || name === "optimal-average")
        return `best within ${countQueries(worst)}`;
    return name === "least-worst" ? "least worst case" : "best for its own aim";
}

function proofBadge(row) {
    if (!row.proven)
        return element("span", {class: "badge"}, "not proven");
    return element("span", {class: "badge proven"},
                   isProvenOutright(row) ? "proven" : scopeOfProof(row));
}

// The options that narrowed a row's search, as they were typed. "" if there were none.
function sayAsked(game, {asked}) {
    const given = Object.entries(asked ?? {}).filter(([, value]) => value);
    const values = (name, value) =>
        name === "first" ? [spell(game, value)] : splitWords(String(value));
    return given.flatMap(([name, value]) => values(name, value).map(one => `--${name} ${one}`))
        .join(" ");
}

function checkRadio(groupId, value) {
    for (const radio of byId(groupId).querySelectorAll("input"))
        radio.checked = radio.value === value;
}

const countOpenings = count => counted(count, "first guess", "first guesses");

// Four decimals, half up, in integers, as in the tables.
function average(game, total) {
    const scaled = (total * 20000n + game.weight) / (2n * game.weight);
    return `${scaled / 10000n}.${String(scaled % 10000n).padStart(4, "0")}`;
}

// A weighted total counts in the units of its weights, which tell a reader little. So wherever one
// figure must do, a weighted game shows the average.
const costName = game => game.weighted ? "average" : "total";
const costValue = (game, total) => Number(total) / (game.weighted ? Number(game.weight) : 1);
const figures = (game, {worst, total}) =>
    `worst ${worst}, ${costName(game)} ${sayCost(game, total)}`;

function sayCost(game, total) {
    const text = game.weighted ? average(game, total) : formatCount(total);
    return total > 0n && text === "0.0000" ? "<0.0001" : text;
}

function sayQueries(game, total) {
    return game.weighted ? `${sayCost(game, total)} queries on average`
                         : countQueries(Number(total));
}

function pathText(game, path) {
    const steps = path.map(step => element("span", {class: "step"}, codeText(game, guessOf(step)),
                                           "=", replyText(game, replyOf(step))));
    return joined(steps, " ");
}
