// The table of first guesses. Only one page of it is ever in the document, which keeps it quick.

const PAGE_ROWS = 15;

// A column sorts by its `key`. A phone shows the `wide` ones only with the follow-ups.
function guessColumns(game) {
    return [
        {key: "guess", title: "Guess"},
        {key: "rank", title: "Rank", show: formatCount},
        {key: "worst", title: "Worst", show: String},
        {key: "total", title: "Total", show: formatCount},
        {key: "total", title: "Average", show: total => average(total, game.secrets)},
        {key: "minTotal", title: "Min total", show: formatCount, wide: true},
        {key: "parts", title: "Parts", show: String, wide: true},
        {key: "largestPart", title: "Largest part", show: formatCount, wide: true},
        {key: "class", title: "Class", show: codeText, wide: true},
    ];
}

const columnClass = column => column.wide ? "wide-only" : "";

function followUpTable(game, opening) {
    const titles = ["Reply", game.dates ? "Dates" : "Secrets", "Follow-up", "Worst", "Total"];
    const rows = opening.followUps.split(";").map(packed => {
        const [reply, secrets, followUp, worst, total] = packed.split(",");
        return element("tr", {}, cell(codeText(reply)), cell(formatCount(secrets)),
                       cell(followUp ? codeText(followUp) : "done"), cell(worst),
                       cell(formatCount(total)));
    });
    const header = titles.map(title => element("th", {scope: "col"}, title));
    const caption = `The second guess after ${opening.guess}. Figures count the first guess.`;
    const leftOut = guessColumns(game)
                        .filter(column => column.wide)
                        .map(column => `${column.title}: ${opening[column.key]}. `);
    const onPhones = element("span", {class: "narrow-only"}, ...leftOut);
    return element("table", {}, element("caption", {}, onPhones, caption),
                   element("thead", {}, element("tr", {}, ...header)),
                   element("tbody", {}, ...rows));
}

function openingRow(game, columns, opening) {
    function toggleFollowUps() {
        const open = button.getAttribute("aria-expanded") === "true";
        button.setAttribute("aria-expanded", !open);
        if (open) {
            row.nextElementSibling.remove();
        } else {
            const holder = element("td", {colspan: columns.length}, followUpTable(game, opening));
            row.after(element("tr", {class: "follow-ups"}, holder));
        }
    }
    const guess = codeText(opening.guess);
    const button = element("button", {"aria-expanded": false, click: toggleFollowUps}, guess);
    const cells = columns.slice(1).map(
        column => element("td", {class: columnClass(column)}, column.show(opening[column.key])));
    const row =
        element("tr", {class: "opening"},
                element("th", {scope: "row"}, opening.followUps ? button : guess), ...cells);
    return row;
}

// Matches anywhere in a guess. `?` stands for any symbol; other punctuation matches nothing.
function searchPattern(text) {
    return new RegExp(text.trim().toLowerCase().replace(/[^0-9a-z?]/g, "-").replace(/\?/g, "."));
}

class GuessTable {
    constructor({game, openings}) {
        Object.assign(this, {game, openings, sorted: openings, columns: guessColumns(game)});
        this.headers = this.columns.map(column => {
            const button = element("button", {click: () => this.sortBy(column)}, column.title);
            return element("th", {scope: "col", class: columnClass(column)}, button);
        });
        byId("guess-columns").append(...this.headers);
        byId("search").addEventListener("input", () => this.filter());
        byId("one-per-class").addEventListener("change", () => this.filter());
        byId("previous").addEventListener("click", () => this.showFrom(this.start - PAGE_ROWS));
        byId("next").addEventListener("click", () => this.showFrom(this.start + PAGE_ROWS));
        this.sortBy(this.columns.find(column => column.key === "rank"));
    }

    // The sort is stable, so ties stay in the order of rank.
    sortBy(column) {
        const header = this.headers[this.columns.indexOf(column)];
        const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
        this.headers.forEach(other => other.removeAttribute("aria-sort"));
        header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
        const key = column.key;
        this.sorted = [...this.openings].sort((a, b) => sign * compare(a[key], b[key]));
        this.filter();
    }

    filter() {
        const pattern = searchPattern(byId("search").value);
        this.matches = this.sorted.filter(opening => pattern.test(opening.guess));
        if (byId("one-per-class").checked) {
            const unseen = new Set(this.matches.map(opening => opening.class));
            this.matches = this.matches.filter(opening => unseen.delete(opening.class));
        }
        this.showFrom(0);
    }

    showFrom(start) {
        const count = this.matches.length;
        if (start < 0 || start >= Math.max(count, 1))
            return;
        this.start = start;
        const page = this.matches.slice(start, start + PAGE_ROWS);
        const end = start + page.length;
        byId("guess-rows")
            .replaceChildren(...page.map(opening => openingRow(this.game, this.columns, opening)));
        byId("shown").textContent =
            count ? `${formatCount(start + 1)}–${formatCount(end)} of ${formatCount(count)}`
                  : "No first guess matches.";
        // Not `disabled`, which would drop the keyboard's focus on the last page.
        byId("previous").setAttribute("aria-disabled", start === 0);
        byId("next").setAttribute("aria-disabled", end === count);
    }
}
