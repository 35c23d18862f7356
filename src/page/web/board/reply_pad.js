// @ts-check
// A pane for answering a guess. Each reply keeps its place for the whole game. Marks are set one by
// one, above a list of the replies that can come.

const MOST_REPLIES_LISTED = 243;
const NEXT_MARK = new Map([["b", "y"], ["y", "g"], ["g", "b"]]);

class ReplyPad {
    /**
     * @param {Game} game
     * @param {(reply: string) => void} answer
     * @param {Referee | undefined} reader Without one, no reply can be typed.
     */
    constructor(game, answer, reader) {
        this.game = game;
        this.take = answer;
        this.guess = "";
        this.notations = 0;
        this.field = this.makeField();
        this.marks = Array(game.length).fill("b");
        this.caption = element("p", {class: "caption", role: "status"});
        this.toggles = element("div", {"id": "marks", "data-repeats": ""});
        this.replies = element("div", {"class": "replies", "role": "group",
                                       "aria-label": "Replies"});
        const byMarks = game.replies === "places";
        const enter = button("Enter", () => this.answer(this.marks.join("")),
                             {id: "enter-marks", class: "main"});
        const choices = byMarks ? [element("div", {class: "field"}, this.toggles, enter),
                                   element("div", {class: "scrolls tall"}, this.replies)]
                                : [this.replies];
        this.pane = element("div", {class: "answers"}, this.caption, ...choices,
                            ...reader ? [this.typing(reader)] : []);
    }

    /**
     * While there is no guess, what the player has typed or marked stays until there is one. It is
     * not sent then, since it may have been meant for some other guess.
     * @param {string} reply
     */
    answer(reply) {
        if (this.guess)
            this.take(reply);
        else
            this.caption.textContent =
                "There is no guess to answer yet. Reply once it shows, or choose Own guess.";
    }

    makeField() {
        const {game} = this;
        const examples = {counts: "1 2", hits: "1", places: "bygbbgbybb".slice(0, game.length)};
        const example = examples[/** @type {keyof examples} */ (game.replies)];
        const field = element("input", {
            "id": "typed-reply", "aria-label": "Type the reply", "autocomplete": "off",
            "placeholder": `or type it, as in ${example}`, "autocapitalize": "none",
            "spellcheck": false, "maxlength": 100, "enterkeyhint": "go",
            "input": () => field.setCustomValidity("")
        });
        return field;
    }

    /** @param {Referee} reader */
    typing(reader) {
        const {field} = this;
        /** @param {Event} event */
        const submit = event => {
            event.preventDefault();
            let read;
            try {
                read = reader.readReply(field.value.trim(), this.notations);
            } catch (error) {
                field.setCustomValidity(asSentence(reasonOf(error)));
                field.reportValidity();
                return;
            }
            this.notations = read.notations;
            this.answer(read.reply);
        };
        return element("form", {class: "field", submit}, field, element("button", {}, "Reply"));
    }

    /**
     * @param {string} guess "" while there is none yet.
     * @param {Part[]} parts
     * @param {(reply: string) => Content} marksOf What to add to a reply's button.
     * @param {string} chosen The reply that is being mended, or "".
     */
    show(guess, parts, marksOf, chosen) {
        const {game} = this;
        const byMarks = game.replies === "places";
        const byReply = new Map(parts.map(part => [part.reply, part]));
        const weight = parts.reduce((sum, part) => sum + part.weight, 0);
        const replies = !byMarks ? game.pad
            : [...parts].sort((a, b) => b.weight - a.weight).slice(0, MOST_REPLIES_LISTED)
                .map(part => part.reply);
        this.pane.setAttribute("aria-busy", String(!guess));
        this.pane.classList.toggle("weighted", game.weighted);
        const figures = `${secretNoun(game)}s left${game.weighted ? ", and the chance" : ""}`;
        const key = byMarks ? "Tap each mark to change it." : replyKey(game);
        this.caption.textContent = `${key} Under a reply: ${figures}.`;
        this.replies.replaceChildren(...replies.map(
            reply => this.button(reply, byReply.get(reply), weight, marksOf(reply), chosen)));
        this.replies.scrollTop = 0;
        if (this.guess || chosen) {
            this.field.value = "";
            this.field.setCustomValidity("");
            this.marks = Array.from(chosen || "b".repeat(game.length));
        }
        this.guess = guess;
        if (!byMarks)
            return;
        this.toggles.replaceChildren(...this.marks.map((_, place) => this.toggle(place)));
        makeOneTabStop(this.replies);
    }

    /**
     * @param {string} reply
     * @param {Part | undefined} part
     * @param {number} weight
     * @param {Content} marks
     * @param {string} chosen
     */
    button(reply, part, weight, marks, chosen) {
        const {game} = this;
        const count = part ? part.count : 0;
        const chance = part && game.weighted ? sayShare(part.weight, weight) : "";
        const figures = [formatCount(count), chance].filter(Boolean).join("\n");
        const meanings = marks.map(mark => mark instanceof HTMLElement ? mark.title : mark);
        const label = [`${sayReply(game, reply)}: leaves ${countSecrets(game, count)}`,
                       chance && `chance ${chance}`, ...meanings];
        const badges = marks.length > 0 ? [element("span", {class: "badges"}, ...marks)] : [];
        return button([replyShown(game, reply), element("small", {}, figures), ...badges],
                      () => this.answer(reply), {
            "id": `reply-${reply}`, "class": part ? "reply" : "reply none", "data-reply": reply,
            "aria-label": label.filter(Boolean).join(", "), "aria-current": reply === chosen
        });
    }

    /** @param {number} place */
    toggle(place) {
        const name = spell(this.game, Array.from(this.guess)[place] || "") || "\u00a0";
        const paint = () => {
            const mark = this.marks[place];
            toggle.setAttribute("style", painted(placeColour(mark)).style || "");
            toggle.setAttribute("aria-label",
                                `Place ${place + 1}, ${name}: ${sayReply(this.game, mark)}`);
            toggle.replaceChildren(name, element("small", {}, mark));
        };
        const toggle = button("", () => {
            this.marks[place] = NEXT_MARK.get(this.marks[place]);
            paint();
        }, {class: "painted"});
        paint();
        return toggle;
    }
}
