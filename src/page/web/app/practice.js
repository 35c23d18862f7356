// @ts-check
// The page holds a secret, and grades each of the player's guesses at the end.

const SECONDS_FOR_A_GRADE = 10;

/** @typedef {{secret: string, guesses: string[], gaveUp: boolean}} PracticeState */

/** @param {Game} game @param {Grade} grade @param {string} guess @returns {Content} */
function gradeText(game, {best, cost, certainty, risky}, guess) {
    if (certainty === "unknown")
        return ["There was no time to grade it."];
    const hedge = certainty === "exactly" ? "" : `${certainty} `;
    const figure = cost.toFixed(certainty === "roughly" ? 2 : 4);
    const amount = `Cost ${hedge}${figure} queries on average`;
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
     * @param {Keeper<PracticeState>} keeper
     */
    constructor(root, referee, thinker, maxDepth, keeper) {
        const {game} = referee;
        this.referee = referee;
        this.maxDepth = maxDepth;
        this.keeper = keeper;
        /** @type {PracticeState} */
        this.state = {secret: "", guesses: [], gaveUp: false};
        /** @type {Round} */
        this.round = {steps: [], secrets: 0, namingIsFree: false, found: false, over: false};
        // One advisor gives the hints and the grades, so they agree.
        this.advisor = new Advisor(referee, thinker, {maxDepth, graded: true});
        this.advisor.onNews = () => this.desk.redraw(
            () => this.isOver() ? this.drawEnding() : this.hint());

        this.desk = new Desk(root, secret => this.suggest(secret));
        this.entry = new GuessEntry(referee, code => this.desk.showCode(game, code),
                                    code => this.guess(code));
        this.ending = element("div", {class: "choice"}, button(
            "New game", () => keeper.act(Practice.start(referee)), {id: "again", class: "main"}));
        this.desk.pad.append(this.entry.pane, this.ending);
        this.hintButton = button("Hint", () => this.hint(), {id: "hint"});
        this.quitButton = button("Give up", () => keeper.act({...this.state, gaveUp: true}),
                                 {id: "give-up"});
        this.undoButton = button("Undo", () => keeper.undo(), {"id": "back", "data-repeats": ""});
        this.desk.tools.append(this.undoButton, this.hintButton, this.quitButton);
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

    isOver() { return this.round.over || this.state.gaveUp; }

    /** @param {string} code */
    guess(code) {
        const {referee, round: {steps}, state: {secret}} = this;
        const guesses = [...this.state.guesses, code];
        const isQuery = referee.round(this.maxDepth, secret, guesses).steps.length > steps.length;
        const objection = isQuery ? referee.objection(steps, code) : "";
        if (objection)
            return asSentence(objection);
        this.entry.set("");
        this.keeper.act({...this.state, guesses});
        return "";
    }

    hint() {
        const {referee: {game}, desk, state: {secret}} = this;
        /** @param {string} lead @param {string} guess */
        const offer = (lead, guess) => guessOffer(game, lead, guess, () => this.suggest(guess));
        if (this.round.secrets === 1) {
            replaceIfChanged(desk.remarks, offer("The only one left", secret));
        } else {
            const advice = this.advisor.advise(this.round.steps, "");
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
        this.round = referee.round(this.maxDepth, state.secret, state.guesses);
        const isOver = this.isOver();
        desk.redraw(() => {
            desk.showRemaining(game, most => referee.fitting(this.round.steps, most));
            desk.showPane(isOver ? this.ending : this.entry.pane);
            desk.showCode(game, isOver ? state.secret : this.entry.start());
            setDisabled(this.undoButton, !this.keeper.canUndo());
            this.hintButton.disabled = this.quitButton.disabled = isOver;
            if (isOver)
                this.drawEnding();
            else
                this.drawTurn();
        });
    }

    drawTurn() {
        const {desk, round: {steps, secrets, namingIsFree}, maxDepth, referee: {game}} = this;
        const last = steps[steps.length - 1];
        desk.position.textContent = last ? `${countSecrets(game, secrets)} left.`
            : `I am thinking of one of ${countSecrets(game, secrets)}.`;
        desk.turn.textContent = namingIsFree ? "Name it"
            : `Guess ${steps.length + 1}${maxDepth ? ` of ${maxDepth}` : ""}`;
        desk.remarks.replaceChildren(...last ? [element(
            "p", {class: "answer"}, codeText(game, guessOf(last)), " gets ",
            replyShown(game, replyOf(last)))] : [],
            ...game.replies === "places" ? [] : [element("p", {class: "key"}, replyKey(game))]);
        desk.showHistory(game, steps, () => []);
        desk.speak(last ? `${sayReply(game, replyOf(last))}.` : "");
    }

    drawEnding() {
        const {desk, round: {steps, found, over}, referee: {game}, state} = this;
        const secret = saySecret(game, state.secret);
        const grades = this.grades();
        desk.position.textContent = found
            ? `It is ${secret}, found in ${countQueries(steps.length)}.`
            : `${over ? "You have no queries left. " : ""}It was ${secret}.`;
        desk.turn.textContent = found ? "Found" : "Not found";
        desk.showHistory(game, steps, index => {
            const grade = grades[index];
            return [element("p", {class: "grade"},
                            ...grade ? gradeText(game, grade, guessOf(steps[index])) : ["…"])];
        });
        const isDone = steps.length === 0 || grades[0];
        const score = isDone ? sayScore(grades, this.round) : "Grading your guesses…";
        desk.remarks.replaceChildren(element("p", {id: "score"}, score));
        desk.speak();
    }

    // From the last guess back, since the later positions are quicker. Those that still need a
    // search are missing.
    grades() {
        /** @type {(Grade | undefined)[]} */
        const grades = [];
        const {steps} = this.round;
        for (let index = steps.length - 1; index >= 0; index--) {
            grades[index] = this.advisor.grade(steps.slice(0, index + 1), SECONDS_FOR_A_GRADE);
            if (!grades[index])
                break;
        }
        return grades;
    }
}

/** @param {(Grade | undefined)[]} all @param {Round} round */
function sayScore(all, {found, over}) {
    const grades = all.flatMap(grade => grade ? [grade] : []);
    const cost = grades.reduce((sum, grade) => sum + grade.cost, 0);
    const isExact = grades.every(({certainty}) => certainty === "exactly");
    const each = found ? "Every" : over ? "You were unlucky: each" : "Until you gave up, each";
    if (grades.length === 0)
        return "";
    if (isExact && cost === 0 && !grades.some(({risky}) => risky))
        return `${each} guess was a best one.`;
    return `Luck aside, your guesses cost ${isExact ? "" : "roughly "}${cost.toFixed(2)} queries ` +
           "more than best play.";
}
