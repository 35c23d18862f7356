// The table of first guesses. Only one page of it is ever in the document, which keeps it quick.

const PAGE_ROWS = 15;

// A column shows the first of its `keys` and sorts by them all; ties that remain go by rank. A
// phone shows the `wide` ones only with the follow-ups, or while it sorts by one.
function guessColumns(game) {
    const code = guess => codeText(game, guess);
    return [
        {title: "Guess", keys: ["guess"]},
        {title: "Rank", keys: ["rank"], show: formatCount},
        {title: "Worst", keys: ["worst", "total"], show: String},
        {title: "Total", keys: ["total", "worst"], show: formatCount, wide: isCrowded(game)},
        {title: "Average", keys: ["total", "worst"], show: total => average(game, total)},
        {title: "Min total", keys: ["minTotal"], show: formatCount, wide: true},
        {title: "Parts", keys: ["parts"], show: String, wide: true},
        {title: "Largest part", keys: ["largestPart"], show: formatCount, wide: true},
        {title: "Class", keys: ["class"], show: code, wide: true},
    ];
}

const columnName = column => column.title.toLowerCase().replace(" ", "-");
const columnValue = (column, opening) => column.show(opening[column.keys[0]]);

function followUpCaption({game, heuristics, referee}, opening) {
    const leftOut =
        guessColumns(game)
            .filter(column => column.wide)
            .flatMap(column => [`${column.title}: `, columnValue(column, opening), ". "]);
    const rivals =
        heuristics.map(({name, totals}) => `${name} ${sayCost(game, totals.get(opening.guess))}`);
    return element("caption", {}, element("span", {class: "narrow-only"}, ...leftOut),
                   ...referee ? [playLink([], opening.guess, `Play ${spell(game, opening.guess)}`,
                                          "Play this opening"), ". "] : [],
                   rivals.length > 0 ? `Going on by a heuristic: ${rivals.join(", ")}. ` : "",
                   `The best second guess after ${spell(game, opening.guess)} is below. ` +
                       "Figures count the first guess.");
}

function followUpText({game, referee}, step, followUp) {
    if (!followUp)
        return "done";
    const code = codeText(game, followUp);
    return referee ? playLink([step], followUp, `Play on with ${spell(game, followUp)}`, code)
                   : code;
}

function followUpTable(analysis, opening) {
    const game = analysis.game;
    const titles = ["Reply", game.dates ? "Dates" : "Secrets", "Follow-up", "Worst"];
    const rows = opening.followUps.split(";").map(packed => {
        const [reply, secrets, followUp, worst, total] = packed.split(",");
        return element("tr", {}, cell(replyText(game, reply)), cell(formatCount(secrets)),
                       cell(followUpText(analysis, `${opening.guess}.${reply}`, followUp)),
                       cell(worst), roomyCell(formatCount(BigInt(total))));
    });
    const header = titles.map(title => element("th", {scope: "col"}, title));
    header.push(element("th", {scope: "col", class: "roomy-only"}, "Total"));
    return element("table", {}, followUpCaption(analysis, opening),
                   element("thead", {}, element("tr", {}, ...header)),
                   element("tbody", {}, ...rows));
}

// The symbols that are searched for, with "." for each `?`; undefined if the text has anything
// else. A date stands for its code.
function searchedSymbols(reader, text) {
    const {game} = reader;
    const pieces = text.split(/[?？]/);
    const date = pieces.length === 1 && game.dateOrder && reader.readDate(game.dateOrder, text);
    if (date)
        return date.code || undefined;
    const words = piece => piece.split(gapPattern(game)).filter(Boolean).join(" ");
    const read = pieces.map(piece => symbolsIn(reader, words(piece)));
    const padded = ({symbols, length}) => symbols.padEnd(length, ".");
    return read.every(Boolean) ? read.map(padded).join(".") : undefined;
}

function whyNoMatch({game, reader, openings}, text) {
    const date = game.dateOrder && reader.readDate(game.dateOrder, text);
    if (date && !date.code)
        return dateRemark(game.dateOrder, text, date);
    const searched = searchedSymbols(reader, text);
    if (searched === undefined)
        return `Part of ${quoted(text)} is no symbol of this game: a guess has ${sayForm(game)}.`;
    if (searched.length > game.length)
        return `That is too long: a guess has ${sayForm(game)}.`;
    const symbols = searched.replaceAll(".", "");
    const shown = quoted(symbols.length === game.length ? spell(game, symbols) : text);
    if (game.pool === "distinct" && new Set(symbols).size < symbols.length)
        return `${shown} repeats a symbol, and no guess may.`;
    return `None of the ${countOpenings(openings.length)} in this analysis has ${shown}.` +
           (covered(openings) > openings.length ? " It keeps only the lowest of each class." : "");
}

class GuessTable {
    constructor(analysis) {
        Object.assign(this, {analysis, game: analysis.game, columns: guessColumns(analysis.game)});
        this.headers = this.columns.map(column => {
            const button = element("button", {click: () => this.sortBy(column)}, column.title);
            return element("th", {"scope": "col", "data-repeats": ""}, button);
        });
        byId("guess-columns").append(...this.headers);
        const sorts = byId("sort");
        sorts.append(...this.columns.flatMap(
            column => [element("option", {value: columnName(column)}, `${column.title} ↑`),
                       element("option", {value: `-${columnName(column)}`}, `${column.title} ↓`)]));
        sorts.addEventListener("change", () => this.change({sort: sorts.value, page: ""}));
        const tickBox = byId("one-per-class");
        view.bindField(byId("search"), "first-guesses", search => ({search, page: ""}));
        tickBox.addEventListener(
            "change", () => this.change({classes: tickBox.checked ? "one" : "", page: ""}));
        byId("previous").addEventListener("click", () => this.turnTo(this.page - 1));
        byId("next").addEventListener("click", () => this.turnTo(this.page + 1));

        view.watch(["sort"], choices => this.sort(choices));
        view.watch(["sort", "search", "classes", "page", "open"], choices => {
            this.filter(choices);
            this.show(choices);
        });
    }

    change(changes) { view.change("first-guesses", changes); }

    // On a phone, a wide column that is sorted by takes the place of the average.
    columnClass(column) {
        const isHidden = column.wide || (column.title === "Average" && this.sortedBy.wide);
        return isHidden && column !== this.sortedBy ? "wide-only" : "";
    }

    sortBy(column) {
        const reversed = column === this.sortedBy && this.sign > 0;
        this.change({sort: (reversed ? "-" : "") + columnName(column), page: ""});
    }

    turnTo(page) {
        if (page >= 1 && page <= this.pages)
            this.change({page: page > 1 ? page : ""});
    }

    sort({sort}) {
        const named = name => this.columns.find(column => columnName(column) === name);
        this.sortedBy = named(sort.replace(/^-/, "")) ?? named("rank");
        this.sign = sort.startsWith("-") ? -1 : 1;
        byId("sort").value = (this.sign < 0 ? "-" : "") + columnName(this.sortedBy);
        this.headers.forEach((header, i) => {
            header.removeAttribute("aria-sort");
            header.className = this.columnClass(this.columns[i]);
        });
        this.headers[this.columns.indexOf(this.sortedBy)].setAttribute(
            "aria-sort", this.sign > 0 ? "ascending" : "descending");
        const byKeys = (a, b) =>
            this.sortedBy.keys.reduce((order, key) => order || compare(a[key], b[key]), 0);
        this.sorted = [...this.analysis.openings].sort((a, b) => this.sign * byKeys(a, b));
    }

    filter({search, classes}) {
        fillField(byId("search"), search);
        byId("one-per-class").checked = classes !== "";
        const searched = searchedSymbols(this.analysis.reader, search);
        const pattern = searched === undefined ? undefined : new RegExp(searched);
        this.matches = this.sorted.filter(opening => pattern?.test(opening.guess));
        if (classes) {
            const unseen = new Set(this.matches.map(opening => opening.class));
            this.matches = this.matches.filter(opening => unseen.delete(opening.class));
        }
    }

    show({page, open, search}) {
        const count = this.matches.length;
        this.pages = Math.ceil(count / PAGE_ROWS);
        this.page = Math.max(1, Math.min(parseInt(page) || 1, this.pages));
        const start = (this.page - 1) * PAGE_ROWS;
        const shown = this.matches.slice(start, start + PAGE_ROWS);
        byId("guess-rows")
            .replaceChildren(...shown.flatMap(one => this.rows(one, splitWords(open))));
        const range = `${formatCount(start + 1)}–${formatCount(start + shown.length)}`;
        byId("shown").textContent = count ? `${range} of ${formatCount(count)}` : "No match";
        byId("no-match").textContent = count ? "" : whyNoMatch(this.analysis, search);
        setDisabled(byId("previous"), this.page === 1);
        setDisabled(byId("next"), this.page >= this.pages);
    }

    // The opening's row, and under it the follow-ups if it is one of the `open` guesses.
    rows(opening, open) {
        const {guess, followUps} = opening;
        const isOpen = followUps !== "" && open.includes(guess);
        const toggled = isOpen ? open.filter(other => other !== guess) : [...open, guess];
        const attributes = {
            "id": `opening-${guess}`,
            "aria-expanded": isOpen,
            "click": () => this.change({open: toggled.join(" ")})
        };
        const code = codeText(this.game, guess);
        const cells =
            this.columns.slice(1).map(column => element("td", {class: this.columnClass(column)},
                                                        columnValue(column, opening)));
        const row =
            element("tr", {class: "opening"},
                    rowHeader(followUps ? element("button", attributes, code) : code), ...cells);
        if (!isOpen)
            return [row];
        const holder =
            element("td", {colspan: this.columns.length}, followUpTable(this.analysis, opening));
        return [row, element("tr", {class: "follow-ups"}, holder)];
    }
}
