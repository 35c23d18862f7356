// @ts-check
// The page holds a secret, and grades each of the player's guesses at the end.

const SECONDS_FOR_A_GRADE = 10;

/** @typedef {{secret: string, guesses: string[], gaveUp: boolean}} PracticeState */

/** @param {Game} game @param {Grade} grade @param {string} guess @returns {Content} */
function gradeText(game, {best, cost, certainty, risky}, guess) {
    if (certainty === "unknown")
        return ["There was no time to grade it."];
    const hedge = certainty === "exactly" ? "" : `${certainty} `;
    const amount = `Cost ${hedge}${cost.toFixed(certainty === "roughly" ? 2 : 4)}`;
    if (!best)
        return [`${amount}: the ${secretNoun(game)} was already known.`];
    if (best === guess)
        return [certainty === "exactly" ? "A best guess." : "I found none better."];
    const risk = risky ? ", and risked running out of guesses" : "";
    return [`${amount}${risk}. Better: `, codeText(game, best)];
}

class Practice {
    /**
     * @param {HTMLElement} root
     * @param {Referee} referee
     * @param {Thinker} thinker
     * @param {number} maxDepth
     * @param {(state: PracticeState) => void} change
     */
    constructor(root, referee, thinker, maxDepth, change) {
        const {game} = referee;
        this.referee = referee;
        this.maxDepth = maxDepth;
        this.change = change;
        /** @type {PracticeState} */
        this.state = {secret: "", guesses: [], gaveUp: false};
        /** @type {string[]} */
        this.steps = [];
        this.count = 0;
        // One advisor gives the hints and the grades, so they agree.
        this.advisor = new Advisor(referee, thinker, {maxDepth, graded: true});
        this.advisor.onNews = () => this.desk.redraw(
            () => this.isOver() ? this.drawEnding() : this.hint());

        this.desk = new Desk(root, secret => this.suggest(secret));
        this.entry = new GuessEntry(referee, code => this.desk.showCode(game, code),
                                    code => this.guess(code));
        this.ending = element("div", {class: "choice"}, button(
            "New game", () => change(Practice.start(referee)), {id: "again", class: "main"}));
        this.desk.pad.append(this.entry.pane, this.ending);
        this.hintButton = button("Hint", () => this.hint(), {id: "hint"});
        this.quitButton = button("Give up", () => change({...this.state, gaveUp: true}),
                                 {id: "give-up"});
        this.desk.tools.append(this.hintButton, this.quitButton);
        // Seeing what is left is a kind of hint.
        const {side, listed, remaining, more} = this.desk;
        side.append(element("details", {}, element("summary", {}, "What still fits"), listed,
                            remaining, more));
    }

    /** @param {Referee} referee @returns {PracticeState} */
    static start(referee) { return {secret: referee.draw(), guesses: [], gaveUp: false}; }

    close() { this.advisor.close(); }

    /** @param {string} code */
    suggest(code) {
        if (!this.isOver())
            this.entry.set(code);
        this.desk.table.scrollIntoView({block: "nearest"});
    }

    // Under the goal `identify`, naming the only secret left is no query.
    namingIsFree() { return this.referee.game.goal === "identify" && this.count === 1; }

    isFound() { return this.state.guesses.includes(this.state.secret); }

    isOver() {
        const isSpent = this.maxDepth > 0 && this.steps.length >= this.maxDepth;
        const mayName = this.namingIsFree() && this.steps.length === this.maxDepth;
        return this.isFound() || this.state.gaveUp || (isSpent && !mayName);
    }

    /** @param {string} code */
    guess(code) {
        const names = this.namingIsFree() && code === this.state.secret;
        const objection = names ? "" : this.referee.objection(this.steps, code);
        if (objection)
            return asSentence(objection);
        this.entry.set("");
        this.change({...this.state, guesses: [...this.state.guesses, code]});
        return "";
    }

    hint() {
        const {referee: {game}, desk, state: {secret}} = this;
        /** @param {string} lead @param {string} guess */
        const offer = (lead, guess) => guessOffer(game, lead, guess, () => this.suggest(guess));
        if (this.count === 1) {
            replaceIfChanged(desk.remarks, offer("The only one left", secret));
        } else {
            const advice = this.advisor.advise(this.steps, "");
            const {guess, proven} = advice.best;
            replaceIfChanged(desk.remarks, advice.ready
                ? offer(proven ? "Proven best" : "Not proven", guess)
                : whileThinking(game, advice, this.maxDepth, () => this.suggest(guess)));
        }
        desk.speak();
    }

    /** @param {PracticeState} state */
    show(state) {
        const {referee, desk} = this;
        const {game} = referee;
        this.advisor.rest();
        this.state = state;
        this.steps = state.guesses.map(guess => `${guess}.${referee.score(guess, state.secret)}`);
        const before = this.isFound() ? this.steps.slice(0, -1) : this.steps;
        this.count = referee.fitting(before, 0).count;
        if (this.namingIsFree())
            this.steps = before;
        const isOver = this.isOver();
        desk.redraw(() => {
            desk.showRemaining(game, most => referee.fitting(this.steps, most));
            desk.showPane(isOver ? this.ending : this.entry.pane);
            desk.showCode(game, isOver ? state.secret : this.entry.start());
            this.hintButton.disabled = this.quitButton.disabled = isOver;
            if (isOver)
                this.drawEnding();
            else
                this.drawTurn();
        });
    }

    drawTurn() {
        const {desk, steps, maxDepth, referee: {game}} = this;
        const last = steps[steps.length - 1];
        desk.position.textContent = last ? `${countSecrets(game, this.count)} left.`
            : `I am thinking of one of ${countSecrets(game, this.count)}.`;
        desk.turn.textContent = this.namingIsFree() ? "Name it"
            : `Guess ${steps.length + 1}${maxDepth ? ` of ${maxDepth}` : ""}`;
        desk.remarks.replaceChildren(...last ? [element(
            "p", {class: "answer"}, codeText(game, guessOf(last)), " gets ",
            replyShown(game, replyOf(last)))] : []);
        desk.showHistory(game, steps, () => []);
        desk.speak(last ? `${sayReply(game, replyOf(last))}.` : "");
    }

    drawEnding() {
        const {desk, steps, referee: {game}, state} = this;
        const secret = saySecret(game, state.secret);
        const grades = this.grades();
        desk.position.textContent = this.isFound()
            ? `It is ${secret}, found in ${countQueries(steps.length)}.` : `It was ${secret}.`;
        desk.turn.textContent = this.isFound() ? "Found" : "Not found";
        desk.showHistory(game, steps, index => {
            const grade = grades[index];
            return [element("p", {class: "grade"},
                            ...grade ? gradeText(game, grade, guessOf(steps[index])) : ["…"])];
        });
        const isDone = steps.length === 0 || grades[0];
        desk.remarks.replaceChildren(
            element("p", {id: "score"}, isDone ? sayScore(grades) : "Grading your guesses…"));
        desk.speak();
    }

    // From the last guess back, since the later positions are quicker. Those that still need a
    // search are missing.
    grades() {
        /** @type {(Grade | undefined)[]} */
        const grades = [];
        for (let index = this.steps.length - 1; index >= 0; index--) {
            grades[index] = this.advisor.grade(this.steps.slice(0, index + 1), SECONDS_FOR_A_GRADE);
            if (!grades[index])
                break;
        }
        return grades;
    }
}

/** @param {(Grade | undefined)[]} all */
function sayScore(all) {
    const grades = all.flatMap(grade => grade ? [grade] : []);
    const cost = grades.reduce((sum, grade) => sum + grade.cost, 0);
    const isExact = grades.every(({certainty}) => certainty === "exactly");
    if (grades.length === 0)
        return "";
    if (isExact && cost === 0 && !grades.some(({risky}) => risky))
        return "Every guess was a best one.";
    return `Luck aside, your guesses cost ${isExact ? "" : "roughly "}${cost.toFixed(2)} queries ` +
           "more than best play.";
}
