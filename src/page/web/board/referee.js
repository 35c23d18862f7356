// @ts-check
// The rules of one game, as the engine applies them.

/** @param {GameSpec} spec */
function describeGame(spec) {
    const {preset, secretList, pool, guessList, restriction, noLeadingZero, goal, replies} = spec;
    const members = {
        preset, secretList, pool, guessList, restriction, noLeadingZero, goal, replies,
        length: spec.length,
        dates: spec.dates,
        separator: spec.separator,
        names: spec.alphabet.map(({name}) => name).join(),
        weights: spec.weights && spec.weights.join(" ")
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
        const usual = {weights: [], dates: "", separator: "", symbols: alphabet.length};
        /** @type {Game} */
        this.game = withTraits({...usual, ...spec, ...facts, alphabet},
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

    /** @param {string} guess @param {string} secret @returns {string} */
    score(guess, secret) { return this.ask("score", guess, secret)[0]; }

    /**
     * Throws the reason if it is none.
     * @param {string} text
     * @returns {string}
     */
    readReply(text) { return this.ask("read_reply", text)[0]; }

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

    /** @param {string[]} steps @returns {NearMiss[]} */
    nearMisses(steps) { return this.ask("near_misses", steps.join(" ")); }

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

    // The games to turn to when no secret of this one fits: all dates in either order, or else all
    // that may be guessed.
    widenings() {
        const {preset, dates, guessList, pool} = this.game;
        if (preset && dates)
            return dates === "MMDD" ? ["MMDD", "DDMM"] : ["DDMM", "MMDD"];
        return !dates && (guessList || pool === "all" || pool === "distinct") ? ["guesses"] : [];
    }

    /**
     * @param {string} kind One of the widenings.
     * @param {string[]} without Secrets to leave out.
     * @returns {Referee}
     */
    wider(kind, without) {
        const key = [kind, ...without].join(" ");
        const wider = this.widened.get(key) || new Referee(this.engine, this.widen(kind, without));
        this.widened.set(key, wider);
        return wider;
    }

    /** @param {string} kind @param {string[]} without @returns {GameSpec} */
    widen(kind, without) {
        if (without.length > 0) {
            const whole = this.wider(kind, []);
            const secrets = whole.fitting([], whole.game.secrets).secrets.map(([code]) => code);
            const secretList = secrets.filter(code => !without.includes(code)).join(" ");
            return {...whole.game, preset: "", secretList};
        }
        const game = {...this.game, weights: [], secretList: ""};
        if (kind !== "guesses")
            return {...game, preset: "dates", dates: kind, pool: "all", guessList: ""};
        if (game.guessList)
            return {...game, preset: "", secretList: game.guessList};
        return {...game, preset: game.pool === "all" ? "mastermind" : "bulls-cows"};
    }
}
