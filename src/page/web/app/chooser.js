// @ts-check
// The form on which a game is chosen.

const DIGITS = Array.from("0123456789", name => ({name}));
const PEG_COLOURS = ["red", "green", "blue", "yellow", "black", "white", "orange", "purple", "pink",
                     "brown", "grey", "cyan"];
const USUAL_PEG_COLOURS = 6;
const USUAL_WORD_GUESSES = 6;

/**
 * Throws the reason if the form makes no game.
 * @param {FormData} form
 * @returns {GameSpec}
 */
function chosenGame(form) {
    /** @param {string} name */
    const text = name => String(form.get(name) || "");
    const kind = text("kind");
    if (kind === "words")
        return {...gameOfWords(text("answers"), text("guesses")), restriction: text("hard")};
    if (kind === "birthday")
        return {preset: text("dates"), dates: text("order"), length: 4, alphabet: DIGITS,
                pool: text("dates") === "dates" ? "all" : "distinct", goal: "identify",
                replies: "counts"};
    const rules = {goal: "hit", replies: "counts"};
    if (kind === "bulls-cows")
        return {...rules, preset: kind, pool: "distinct", length: Number(text("digits")),
                alphabet: DIGITS, noLeadingZero: form.has("no-zero")};
    const alphabet = form.getAll("colour").map(name => ({name: String(name)}));
    const length = Number(text("pegs"));
    const least = form.has("repeats") ? 2 : length;
    if (alphabet.length < least)
        throw new Error(`Choose at least ${least} colours.`);
    return {...rules, preset: form.has("repeats") ? "mastermind" : "bulls-cows", length, alphabet,
            pool: form.has("repeats") ? "all" : "distinct", separator: "-"};
}

class Chooser {
    /**
     * @param {Engine} engine
     * @param {number} maxDepth From the command line, or 0.
     * @param {(spec: GameSpec, maxDepth: number, mode: string) => void} start May throw.
     */
    constructor(engine, maxDepth, start) {
        const form = this.form = /** @type {HTMLFormElement} */ (byId("chooser"));
        this.limit = /** @type {HTMLInputElement} */ (byId("limit"));
        this.limit.value = maxDepth ? String(maxDepth) : "";
        this.limitIsChosen = maxDepth > 0;
        this.limit.addEventListener("input", () => this.limitIsChosen = true);
        this.addColours(engine);
        for (const picker of form.querySelectorAll("input[type=file]"))
            picker.addEventListener("change", () => this.openFile(picker));
        form.addEventListener("change", () => this.showOptions());
        form.addEventListener("input", () => this.complain(""));
        form.addEventListener("submit", event => {
            event.preventDefault();
            const mode = event.submitter && event.submitter.getAttribute("value") || "assist";
            try {
                start(chosenGame(new FormData(form)), Number(this.limit.value), mode);
            } catch (error) {
                this.complain(reasonOf(error));
            }
        });
        this.showOptions();
    }

    /**
     * The engine knows what they look like.
     * @param {Engine} engine
     */
    addColours(engine) {
        const alphabet = PEG_COLOURS.map(name => ({name}));
        const board = new Referee(engine, {preset: "mastermind", length: 1, alphabet,
                                           separator: "-"});
        byId("colours").append(...board.game.alphabet.map(({name, colour}, number) => {
            const box = element("input", {type: "checkbox", name: "colour", value: name});
            box.checked = number < USUAL_PEG_COLOURS;
            return element("label", painted(colour), box, name);
        }));
        board.close();
    }

    /**
     * The engine's reasons start in lower case.
     * @param {string} reason
     */
    complain(reason) {
        byId("choice-fault").textContent =
            /^[a-z0-9]/.test(reason) ? `I cannot play that: ${reason}.` : reason;
        if (reason)
            byId("choice-fault").scrollIntoView({block: "nearest"});
    }

    showOptions() {
        const kind = new FormData(this.form).get("kind");
        for (const options of this.form.querySelectorAll("[data-for]"))
            options.toggleAttribute("hidden", options.getAttribute("data-for") !== kind);
        if (!this.limitIsChosen)
            this.limit.value = kind === "words" ? String(USUAL_WORD_GUESSES) : "";
    }

    /**
     * Into the list's box, where the player sees what will be read.
     * @param {any} picker
     */
    async openFile(picker) {
        const [file] = picker.files;
        const box = /** @type {HTMLTextAreaElement} */ (byId(picker.dataset.into));
        if (!file)
            return;
        box.value = picker.value = "";
        try {
            box.value = new TextDecoder("utf-8", {fatal: true}).decode(await file.arrayBuffer());
        } catch (error) {
            this.complain(`I cannot read ${quoted(file.name)}: save it as plain text in UTF-8.`);
        }
    }
}
