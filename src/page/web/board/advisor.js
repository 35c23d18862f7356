// @ts-check
// Keeps the plans that the searches find, and has the thinker look for better ones.

// At one position, so that a page that is left open does not drain the battery.
const THINKING_SECONDS = 60;
const SECONDS_FOR_OWN_GUESS = 20;
// How long the player waits for a proof before getting the best guess so far.
const PATIENCE_MS = 750;

/**
 * @typedef {object} Advice
 * @property {string} guess The best so far; "" while there is none worth showing.
 * @property {Plan} [best] Which opens with that guess.
 * @property {Plan} [taken] The best that opens with the guess on the table.
 * @property {boolean} thinking
 * @property {string} failure
 */

/** @param {Plan} plan */
const firmness = plan => plan.given ? 2 : Number(plan.least);

class Advisor {
    /**
     * @param {Thinker | undefined} thinker Without one, it only follows the given plan.
     * @param {Game} game
     * @param {Referee | undefined} referee
     * @param {Aim} aim
     * @param {Plan} [given]
     */
    constructor(thinker, game, referee, aim, given) {
        this.thinker = thinker;
        this.game = game;
        this.referee = referee;
        this.aim = aim;
        /**
         * By the steps that lead to them, the latest first.
         * @type {Map<string, Plan[]>}
         */
        this.plans = new Map(given ? [["", [given]]] : []);
        /** @type {Map<string, string>} */
        this.quickGuesses = new Map();
        /**
         * The searches that have ended, and how.
         * @type {Map<string, string>}
         */
        this.ended = new Map(given ? [["book", ""]] : []);
        /** @type {{name: string, search?: Search}} */
        this.running = {name: ""};
        this.waiting = {position: "none", over: false};
        this.onNews = () => {};
    }

    /** @param {PlanNode} node @param {number} made The queries before it. */
    keepsCap(node, made) { return !this.aim.maxDepth || made + node[1] <= this.aim.maxDepth; }

    /**
     * Those found here or on the way here, the best first.
     * @param {string[]} steps
     */
    plansAt(steps) {
        /** @type {Plan[]} */
        let plans = this.plans.get("") || [];
        steps.forEach((step, made) => {
            const followed = plans.flatMap(({node, least, given}) => {
                const next = node[0] === guessOf(step) && node[3][replyOf(step)];
                // A good reply may bring the cap back within reach.
                return next ? [{node: next, least: least && this.keepsCap(node, made), given}] : [];
            });
            plans = [...this.plans.get(steps.slice(0, made + 1).join(" ")) || [], ...followed];
        });
        return [...plans].sort((a, b) => firmness(b) - firmness(a));
    }

    /**
     * What is known now. `onNews` is called when there may be more.
     * @param {string[]} steps Which leave two secrets or more.
     * @param {string} guess On the table, or "".
     * @returns {Advice}
     */
    advise(steps, guess) {
        const {referee, game, aim} = this;
        const position = steps.join(" ");
        // With one query left, only a guess at the secret can win.
        if (referee && game.goal === "hit" && steps.length + 1 === aim.maxDepth) {
            this.rest();
            const [[likeliest]] = referee.fitting(steps, 1).secrets;
            return {guess: likeliest, thinking: false, failure: ""};
        }
        const plans = this.plansAt(steps);
        /** @type {Plan | undefined} */
        const best = plans[0];
        const taken = plans.find(({node}) => node[0] === guess);
        const thinking = this.think(steps, guess, best, taken);
        const failure = this.ended.get(`best ${position}`) || "";
        const found = best ? best.node[0] : this.quickGuesses.get(position) || "";
        const fallback = failure && referee ? referee.fitting(steps, 1).secrets[0][0] : "";
        const due = !thinking || (best && firmness(best) > 0) || this.hasWaited(position);
        return {guess: due ? found || fallback : "", best, taken, thinking, failure};
    }

    /** @param {string} position */
    hasWaited(position) {
        if (this.waiting.position !== position) {
            const waiting = this.waiting = {position, over: false};
            setTimeout(() => {
                Object.assign(waiting, {over: true});
                this.onNews();
            }, PATIENCE_MS);
        }
        return this.waiting.over;
    }

    rest() {
        if (this.thinker && this.thinker.search === this.running.search)
            this.thinker.stop();
    }

    /**
     * Runs the search that would tell most, and says whether there is one.
     * @param {string[]} steps @param {string} guess @param {Plan} [best] @param {Plan} [taken]
     */
    think(steps, guess, best, taken) {
        const position = steps.join(" ");
        const {average, maxDepth} = this.aim;
        if (this.run("book", "book", [average, maxDepth], plan => this.takeFromBook(plan)))
            return true;
        if (!best || firmness(best) === 0) {
            const [, worst, total] = best ? best.node : ["", 0, "0"];
            const values = [average, maxDepth, position, "", THINKING_SECONDS, worst, total];
            if (this.run(`best ${position}`, "advise", values, news => this.take(position, news)))
                return true;
        } else if (guess && best.least && !taken && this.referee &&
                   !this.referee.objection(steps, guess)) {
            this.valueOwnGuess(position, guess, best);
        }
        const own = `own ${position} ${guess}`;
        if (this.isRunning(own) && !(taken && taken.least))
            return true;
        this.rest();
        return false;
    }

    /**
     * A plan with the figures of a proven one is as good.
     * @param {string} position
     * @param {string} guess
     * @param {Plan} best
     */
    valueOwnGuess(position, guess, best) {
        const {average, maxDepth} = this.aim;
        const values = [average, maxDepth, position, guess, SECONDS_FOR_OWN_GUESS, 0, "0"];
        this.run(`own ${position} ${guess}`, "advise", values, ({node}) => {
            const least = node[1] === best.node[1] && node[2] === best.node[2];
            this.take(position, {node, least});
        });
    }

    /**
     * A policy of the book has had far more time than any search here.
     * @param {Plan} plan
     */
    takeFromBook(plan) {
        this.take("", plan);
        this.ended.set("best ", "");
    }

    /** @param {string} position @param {Plan | {quick: string}} news */
    take(position, news) {
        if ("quick" in news) {
            this.quickGuesses.set(position, news.quick);
            return;
        }
        const others = (this.plans.get(position) || []).filter(
            plan => firmness(plan) > 0 || plan.node[0] !== news.node[0]);
        this.plans.set(position, [news, ...others]);
    }

    /** @param {string} name */
    isRunning(name) {
        const {thinker, running} = this;
        return Boolean(thinker && running.name === name && thinker.search === running.search);
    }

    /**
     * Starts a search unless it is running or has ended. Says whether it is running now.
     * @param {string} name @param {string} call @param {Search["values"]} values
     * @param {(answer: any) => void} take
     */
    run(name, call, values, take) {
        const {thinker, referee} = this;
        if (!thinker || !referee || this.ended.has(name))
            return false;
        if (this.isRunning(name))
            return true;
        /** @type {Search} */
        const search = {
            referee, call, values,
            answered: answer => {
                take(answer);
                this.onNews();
            },
            ended: failure => {
                this.ended.set(name, failure);
                this.onNews();
            }
        };
        this.running = {name, search};
        thinker.start(search);
        return true;
    }

    /**
     * The most queries that the plan can be said to need, or 0. One that may yet give way to a
     * lower total promises only the cap.
     * @param {Plan} plan
     * @param {number} made
     */
    promise(plan, made) {
        if (!this.keepsCap(plan.node, made))
            return 0;
        if (firmness(plan) > 0 || !this.aim.average)
            return plan.node[1];
        return this.aim.maxDepth && this.aim.maxDepth - made;
    }
}
