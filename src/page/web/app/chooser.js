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

/**
 * Hard mode keeps to the marks, and adds nothing where each guess must fit them anyway.
 * @param {Game} game
 */
const mayBeHard = ({replies, restriction, pool}) =>
    replies === "places" && restriction !== "consistent" && pool !== "possible";

/**
 * @typedef {object} FormValues
 * @property {string[][]} fields Each a name and its value, as a form would send them.
 * @property {{[kind: string]: string}} limits The guesses allowed, for each kind of game.
 */

/**
 * @typedef {object} ChooserOwner
 * @property {(setup: Setup, mode: string) => void} start May throw.
 * @property {(form: FormValues) => void} keep
 * @property {() => Games} forget
 * @property {(games: Games) => void} recall Brings back what `forget` gave.
 * @property {(form: FormValues) => void} saveCopy
 */

class Chooser {
    /**
     * @param {Engine} engine
     * @param {PageData} data
     * @param {FormValues | undefined} kept
     * @param {ChooserOwner} owner
     */
    constructor(engine, data, kept, owner) {
        const form = this.form = /** @type {HTMLFormElement} */ (byId("chooser"));
        this.limit = /** @type {HTMLInputElement} */ (byId("limit"));
        this.owner = owner;
        /** @type {EventTarget | null} */
        this.beingTyped = null;
        this.addColours(engine);
        this.addOwnGame(data.game);
        const limit = data.maxDepth ? String(data.maxDepth) : "";
        const kinds = data.game ? ["own"] : ["birthday", "bulls-cows", "mastermind", "words"];
        const asked = limit ? Object.fromEntries(kinds.map(kind => [kind, limit])) : {};
        /** @type {FormValues} */
        this.blank = {fields: this.fields(), limits: {words: String(USUAL_WORD_GUESSES), ...asked}};
        const isSound =
            kept && kept.limits && Array.isArray(kept.fields) && kept.fields.every(Array.isArray);
        /** @type {Timeline<FormValues & {forgotten?: Games}>} */
        this.timeline = new Timeline(isSound ? kept : this.blank);

        for (const picker of form.querySelectorAll("input[type=file]"))
            picker.addEventListener("change", () => this.openFile(picker));
        form.addEventListener("input", event => this.takeEdit(event));
        form.addEventListener("change", event => this.takeEdit(event));
        form.addEventListener("submit", event => {
            event.preventDefault();
            this.start(event.submitter?.getAttribute("value") || "assist", data.game);
        });
        byId("undo-choice").onclick = () => this.undo();
        byId("forget").onclick = () => this.forget();
        byId("save-copy").onclick = () => owner.saveCopy(this.values());
        this.show();
    }

    /** @param {Game | undefined} game */
    addOwnGame(game) {
        if (!game) {
            byId("own-kind").remove();
            return;
        }
        const hard = /** @type {HTMLInputElement} */ (byId("own-hard"));
        byId("own-kind").append(gameTitle(withTraits(game, splitWords(game.secretList || ""))));
        /** @type {HTMLInputElement} */ (byId("own-kind").firstElementChild).checked = true;
        hard.checked = game.restriction === "hard";
        if (!mayBeHard(game))
            hard.parentElement?.remove();
    }

    /** @param {string} mode @param {Game | undefined} own */
    start(mode, own) {
        const form = new FormData(this.form);
        const maxDepth = Number(this.limit.value);
        try {
            if (own && form.get("kind") === "own") {
                const hard = form.has("own-hard") ? "hard" : "";
                const restriction = mayBeHard(own) ? hard : own.restriction;
                this.owner.start({restriction, maxDepth}, mode);
            } else {
                this.owner.start({spec: chosenGame(form), maxDepth}, mode);
            }
            this.complain("");
        } catch (error) {
            this.complain(reasonOf(error));
        }
    }

    fields() { return Array.from(new FormData(this.form), field => field.map(String)); }

    kind() { return String(new FormData(this.form).get("kind")); }

    /** @returns {FormValues} */
    values() {
        const {fields, limits} = this.timeline.now;
        return {fields, limits};
    }

    /**
     * A run of typing in one field is one action.
     * @param {Event} event
     */
    takeEdit(event) {
        if (event.target instanceof HTMLInputElement && event.target.type === "file")
            return;
        const typed = event instanceof InputEvent && event.inputType === "insertText" &&
                      event.data?.length === 1 ? event.target : null;
        const limit = event.target === this.limit ? {[this.kind()]: this.limit.value} : {};
        const edit = {fields: this.fields(), limits: {...this.timeline.now.limits, ...limit}};
        if (typed && typed === this.beingTyped)
            this.timeline.amend(edit);
        else
            this.timeline.act(edit);
        this.beingTyped = typed;
        if (event.type === "input")
            this.complain("");
        this.owner.keep(this.values());
        this.showOptions();
    }

    forget() {
        this.timeline.act({...this.blank, forgotten: this.owner.forget()});
        this.show();
        byId("kept").textContent = "Forgotten. Until you leave the page, Undo brings it back.";
    }

    undo() {
        const {forgotten} = this.timeline.now;
        if (!this.timeline.canUndo())
            return;
        this.timeline.undo();
        if (forgotten && forgotten !== this.timeline.now.forgotten)
            this.owner.recall(forgotten);
        this.owner.keep(this.values());
        this.show();
    }

    show() {
        const {fields} = this.timeline.now;
        /** @type {NodeListOf<HTMLInputElement>} */
        const controls = this.form.querySelectorAll("[name]");
        for (const control of controls) {
            const values = fields.flatMap(([name, value]) => name === control.name ? [value] : []);
            if (["radio", "checkbox"].includes(control.type))
                control.checked = values.includes(control.value);
            else if (values.length > 0)
                fillField(control, values[0]);
        }
        this.beingTyped = null;
        this.complain("");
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
        const kind = this.kind();
        for (const options of this.form.querySelectorAll("[data-for]"))
            options.toggleAttribute("hidden", options.getAttribute("data-for") !== kind);
        fillField(this.limit, this.timeline.now.limits[kind] || "");
        setDisabled(byId("undo-choice"), !this.timeline.canUndo());
        byId("kept").textContent = "Your lists, settings and game are kept on this device.";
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
        picker.value = "";
        try {
            const text = new TextDecoder("utf-8", {fatal: true}).decode(await file.arrayBuffer());
            if (!text.trim() || text.includes("\0"))
                throw new Error("no text");
            box.value = text;
            box.dispatchEvent(new Event("input", {bubbles: true}));
        } catch (error) {
            this.complain(`${quoted(file.name)} has no words: save them as plain text in UTF-8.`);
        }
    }
}
