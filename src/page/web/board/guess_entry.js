// @ts-check
// A pane for making a guess: a field, and keys where the symbols are few.

const MOST_KEYS = 16;

class GuessEntry {
    /**
     * @param {Lookup} lookup
     * @param {(code: string) => void} preview Gets as much of the code as has been typed.
     * @param {(code: string) => string} submit Returns its objection, or "".
     */
    constructor(lookup, preview, submit) {
        const {game} = lookup;
        this.lookup = lookup;
        this.preview = preview;
        this.field = element("input", {
            "id": "own-guess", "aria-label": "Your guess", "placeholder": sayForm(game),
            "autocomplete": "off", "autocapitalize": "none", "spellcheck": false, "maxlength": 700,
            "enterkeyhint": "go", "input": () => this.fill(this.field.value)
        });
        this.fault = element("p", {id: "guess-fault", class: "note", role: "alert"});
        const hasKeys = !game.words && game.symbols <= MOST_KEYS;
        const keys = hasKeys ? game.alphabet.map((symbol, number) => this.key(symbol, number)) : [];
        if (hasKeys)
            keys.push(button("⌫", () => this.set(Array.from(this.start()).slice(0, -1).join("")),
                             {"aria-label": "Delete the last"}));
        /** @param {Event} event */
        const submitted = event => {
            event.preventDefault();
            const {code, remark} = this.read();
            const fault = code ? submit(code) : remark;
            if (!fault)
                fillField(this.field, "");
            this.fault.textContent = fault;
        };
        this.pane = element(
            "form", {class: "entry", submit: submitted},
            element("div", {"class": "keys", "data-repeats": ""}, ...keys),
            element("div", {class: "field"}, this.field,
                    element("button", {id: "use-guess", class: "main"}, "Guess")),
            element("div", {class: "scrolls"}, element("div", {}, this.fault)));
    }

    /** @param {Game["alphabet"][0]} symbol @param {number} number */
    key({name, colour}, number) {
        const add = () => {
            if (Array.from(this.start()).length < this.lookup.game.length)
                this.set(this.start() + symbolCharacter(number));
        };
        return button(name, add, {...painted(colour), "data-symbol": name});
    }

    // On a key if there are any, since the field would bring up a phone's keyboard.
    focus() {
        const hasKeyboard = matchMedia("(pointer: fine)").matches;
        const key = hasKeyboard ? null : this.pane.querySelector(".keys button");
        (key instanceof HTMLElement ? key : this.field).focus({preventScroll: true});
    }

    read() { return readTyped(this.lookup, this.lookup.game.dates, this.field.value); }

    /**
     * The code, as far as the field spells one.
     * @returns {string}
     */
    start() {
        const {code, start} = this.read();
        return code || start || "";
    }

    /** @param {string} code */
    set(code) { this.fill(spell(this.lookup.game, code)); }

    /** @param {string} text */
    fill(text) {
        fillField(this.field, text);
        this.fault.textContent = "";
        this.preview(this.start());
    }
}
