// @ts-check
// The engine's advisor (src/engine/advice/advisor.h), with the thinker to run its errands.

// A search ends just after its last finding. Acting on that finding at once would stop the search,
// which kills the worker and loses its cache.
const NEWS_DELAY_MS = 40;

class Advisor {
    /** @param {Referee} referee @param {Thinker} thinker @param {Brief} brief */
    constructor(referee, thinker, {maxDepth, graded = false, given}) {
        this.referee = referee;
        this.thinker = thinker;
        this.brief = [maxDepth, graded];
        this.handle = referee.ask("open_advisor", ...this.brief, given ? given.moves : "",
                                  Boolean(given && given.proven))[0];
        /** @type {{position: string, first: string, began: number, search: Search} | undefined} */
        this.started = undefined;
        /** @type {Set<number>} */
        this.timers = new Set();
        /**
         * Why a search broke down, by position.
         * @type {Map<string, string>}
         */
        this.failures = new Map();
        // Called when an answer may have changed.
        this.onNews = () => {};
    }

    close() {
        this.rest();
        this.ask("close_advisor");
    }

    /** @param {string} call @param {(string | number)[]} values */
    ask(call, ...values) { return this.referee.engine.ask(call, this.handle, ...values)[0]; }

    /**
     * The errand at this position that the thinker is running for us, if there is one.
     * @param {string} position
     */
    runningAt(position) {
        const {started, thinker} = this;
        const runs = started && started.search === thinker.search && started.position === position;
        return runs ? started : undefined;
    }

    /**
     * What is known now. Meanwhile the thinker looks for more.
     * @param {string[]} steps Which leave two secrets or more.
     * @param {string} held The guess on the table, or "".
     * @returns {Advice}
     */
    advise(steps, held) {
        const position = steps.join(" ");
        const running = this.runningAt(position);
        const seconds = running ? secondsSince(running.began) : 0;
        const advice = this.ask("advise", position, held, seconds);
        this.run(position, advice.errand);
        if (advice.wait > 0)
            this.tellNewsIn(1000 * advice.wait + 1);
        return {...advice, failure: this.failures.get(position)};
    }

    /**
     * The grade of the last guess, unless the thinker has first to search for it.
     * @param {string[]} steps
     * @param {number} seconds
     * @returns {Grade | undefined}
     */
    grade(steps, seconds) {
        const position = steps.slice(0, -1).join(" ");
        const grade = this.ask("grade", position, guessOf(steps[steps.length - 1]), seconds);
        if (!grade.errand)
            return grade;
        this.run(position, grade.errand);
        return undefined;
    }

    /** @param {number} milliseconds */
    tellNewsIn(milliseconds) {
        this.timers.add(setTimeout(() => {
            this.cancelNews();
            this.onNews();
        }, milliseconds));
    }

    cancelNews() {
        this.timers.forEach(clearTimeout);
        this.timers.clear();
    }

    rest() {
        this.cancelNews();
        if (this.started && this.started.search === this.thinker.search)
            this.thinker.stop();
    }

    /** @param {string} position @param {Errand | null} errand */
    run(position, errand) {
        const running = this.runningAt(position);
        if (running && errand && running.first === errand.first)
            return;
        this.rest();
        if (!errand)
            return;
        const {first, seconds, wantsQuickGuess} = errand;
        const began = performance.now();
        /** @type {Search} */
        const search = {
            description: this.referee.description,
            values: [...this.brief, position, first, seconds, wantsQuickGuess],
            found: ({kind, moves}) => {
                this.ask("learn", position, first, kind, moves);
                this.tellNewsIn(NEWS_DELAY_MS);
            },
            ended: failure => {
                this.failures.set(position, failure);
                this.ask("spend", position, first, seconds, secondsSince(began));
                this.tellNewsIn(0);
            }
        };
        this.started = {position, first, began, search};
        this.thinker.start(search);
    }
}

/** @param {number} time */
const secondsSince = time => (performance.now() - time) / 1000;
