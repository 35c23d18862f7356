// @ts-check
// The rules of one game, as the engine applies them.

/**
 * The options of the game, under the names of their flags, and then what the command line would
 * read from files or work out.
 * @param {GameSpec} spec
 */
function describeGame(spec) {
    const {secretList, guessList, goal, replies, length, dates, separator, wider, denied} = spec;
    const members = {
        "game": spec.preset, "guesses": spec.pool, goal, replies, length,
        "day-first": dates === "DDMM" && "yes",
        "no-leading-zero": spec.noLeadingZero && "yes",
        "hard": spec.restriction === "hard" && "yes",
        "consistent": spec.restriction === "consistent" && "yes",
        secretList, guessList, dates, separator, wider, denied,
        "names": spec.alphabet.map(({name}) => name).join(),
        "weightList": spec.weights && spec.weights.join(" ")
    };
    return Object.entries(members).filter(([, value]) => value).map(pair => pair.join(" "))
        .join("\n");
}

class Referee {
    /**
     * Throws the reason if there is no such game.
     * @param {Engine} engine
     * @param {GameSpec} spec
     */
    constructor(engine, spec) {
        this.engine = engine;
        this.description = describeGame(spec);
        const [{handle, colours, ...facts}] = engine.ask("open", this.description);
        this.handle = handle;
        const alphabet = spec.alphabet.map(({name}, i) => ({name, colour: colours[i]}));
        const weights = !spec.wider && spec.weights || [];
        const usual = {separator: "", symbols: alphabet.length};
        /** @type {Game} */
        this.game = withTraits({...usual, ...spec, ...facts, alphabet, weights},
                               splitWords(spec.secretList || ""));
        /** @type {Map<string, Referee>} */
        this.widened = new Map();
    }

    close() {
        this.widened.forEach(wider => wider.close());
        this.engine.ask("close", this.handle);
    }

    /** @param {string} call @param {(string | number | boolean)[]} values */
    ask(call, ...values) { return this.engine.ask(call, this.handle, ...values); }

    /**
     * @param {Thinker} thinker
     * @param {Brief} brief
     * @returns {BoardAdvisor}
     */
    advisor(thinker, brief) { return new Advisor(this, thinker, brief); }

    /**
     * With the `most` likeliest.
     * @param {string[]} steps
     * @param {number} most
     * @returns {Fitting}
     */
    fitting(steps, most) { return this.ask("fitting", steps.join(" "), most)[0]; }

    /** @param {string[]} steps @param {string} guess @returns {Part[]} */
    split(steps, guess) { return this.ask("split", steps.join(" "), guess); }

    /** @param {number} maxDepth @param {string[]} steps @returns {Standing} */
    standing(maxDepth, steps) { return this.ask("standing", maxDepth, steps.join(" "))[0]; }

    /**
     * @param {number} maxDepth @param {string} secret @param {string[]} guesses
     * @returns {Round}
     */
    round(maxDepth, secret, guesses) {
        return this.ask("round", maxDepth, secret, guesses.join(" "))[0];
    }

    /**
     * Throws the reason if it is none.
     * @param {string} text
     * @param {number} notations As the last reading gave them, or 0.
     * @returns {{reply: string, notations: number}}
     */
    readReply(text, notations) { return this.ask("read_reply", text, notations)[0]; }

    /**
     * Why no code at all could give the step's reply, and what may have been meant. Undefined if
     * one could.
     * @param {string[]} steps Those before it.
     * @param {string} step
     */
    doubt(steps, step) {
        /** @type {string[]} */
        const slips = [];
        try {
            this.engine.stream("check_reply", [this.handle, steps.join(" "), step],
                               slip => slips.push(slip));
            return undefined;
        } catch (error) {
            return {reason: reasonOf(error), slips};
        }
    }

    /**
     * Any number of them. Throws if the text has anything else.
     * @param {string} text
     * @returns {{symbols: string, length: number}}
     */
    readSymbols(text) { return this.ask("read_symbols", text)[0]; }

    /**
     * Undefined if the text lacks the form of a date. The code is "" if there is no such day.
     * @param {string} order
     * @param {string} text
     * @returns {{code: string, isAmbiguous: boolean} | undefined}
     */
    readDate(order, text) { return this.engine.ask("read_date", order === "DDMM", text)[0]; }

    /**
     * @param {string[]} steps @param {number} most
     * @returns {{items: Correction[], omitted: number}}
     */
    corrections(steps, most) { return this.ask("corrections", steps.join(" "), most)[0]; }

    /** @returns {string} */
    draw() { return this.ask("draw", crypto.getRandomValues(new Uint32Array(1))[0])[0]; }

    /**
     * Why the game does not allow a guess, or "".
     * @param {string[]} steps
     * @param {string} guess
     */
    objection(steps, guess) {
        try {
            this.ask("check_guess", steps.join(" "), guess);
            return "";
        } catch (error) {
            return reasonOf(error);
        }
    }

    /** @param {string[]} steps @param {string[]} denied @returns {Widening[]} */
    widenings(steps, denied) { return this.ask("widenings", steps.join(" "), denied.join(" ")); }

    /**
     * Throws if there is no such game.
     * @param {string} kind That of a widening.
     * @param {string[]} denied
     * @returns {Referee}
     */
    wider(kind, denied) {
        const key = [kind, ...denied].join(" ");
        const wider = this.widened.get(key) ||
            new Referee(this.engine, {...this.game, wider: kind, denied: denied.join(" ")});
        this.widened.set(key, wider);
        return wider;
    }
}
