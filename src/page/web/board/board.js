// @ts-check
// The board that helps in a live game: it proposes each guess, and follows the replies. Its owner
// keeps the state, in the page's address or its history, and shows it again after each change.

/**
 * @typedef {object} BoardState
 * @property {string[]} moves
 * @property {string} guess The one on the table, or "" for the board's choice. Once shown it stays,
 *     whatever the search finds, because the player may have played it.
 */

/**
 * @typedef {object} BoardOwner
 * @property {(state: BoardState, isMove: boolean) => void} change
 * @property {(secret: string) => void} [chooseSecret] Called for a tap on a listed secret of the
 *     first game. Without it, or in a wider game, that secret becomes the guess.
 * @property {(steps: string[], guess: string) => Content} [notes] About a guess.
 * @property {(steps: string[], step: string) => Content} [marks] For a reply's button.
 */

/** @param {Plan | undefined} plan @param {boolean} keepsCap */
function planBadge(plan, keepsCap) {
    if (plan && plan.least && keepsCap)
        return element("span", {class: "badge proven"}, "proven best");
    return element("span", {class: "badge"}, plan && plan.given || "not proven");
}

class Board {
    /**
     * @param {HTMLElement} root
     * @param {Lookup} first The game as it begins. Only a Referee takes the player's own guesses.
     * @param {Thinker | undefined} thinker
     * @param {Aim} aim
     * @param {BoardOwner} owner
     */
    constructor(root, first, thinker, aim, owner) {
        this.first = first;
        this.thinker = thinker;
        this.aim = aim;
        this.owner = owner;
        /** @type {Plan | undefined} */
        this.given = undefined;
        /** @type {Map<Lookup, Advisor>} */
        this.advisors = new Map();
        this.situation = situationAfter(first, []);
        /** @type {BoardState} */
        this.state = {moves: [], guess: ""};
        /**
         * What Undo brings back after Start again.
         * @type {BoardState | undefined}
         */
        this.cleared = undefined;
        this.mending = -1;
        this.entering = false;
        this.closed = false;
        // What a reply would answer, and what the pad was drawn for.
        this.guess = "";
        this.padDrawnFor = "";
        this.couldBeSecret = false;

        const isFree = first instanceof Referee;
        this.desk = new Desk(root, secret => this.chooseSecret(secret));
        this.replyPad = new ReplyPad(first.game, reply => this.answer(reply),
                                     isFree ? text => first.readReply(text) : undefined);
        this.entry = this.makeEntry(first.game);
        this.verdict = element(
            "div", {class: "choice"},
            button("Yes", () => this.add("yes"), {id: "yes", class: "main"}),
            button("No", () => this.add(`no:${this.situation.secret}`), {id: "no"}));
        this.help = element("div", {id: "help"});
        this.helpPane = element("div", {class: "scrolls"}, this.help);
        this.ending = element("div", {class: "choice"},
                              button("New game", () => this.restart(), {class: "main"}));
        this.desk.pad.append(this.replyPad.pane, this.entry.pane, this.verdict, this.helpPane,
                             this.ending);
        this.undoButton = button("Undo", () => this.undo(), {"id": "back", "data-repeats": ""});
        this.ownButton = button("Own guess", () => this.enter(!this.entering), {id: "own"});
        this.restartButton = button("Start again", () => this.restart(), {id: "restart"});
        this.desk.tools.append(this.undoButton, ...isFree ? [this.ownButton] : [],
                               this.restartButton);
    }

    /** @param {Game} game */
    makeEntry(game) {
        return new GuessEntry(game, code => this.desk.showCode(game, code), code => {
            this.put(code);
            return "";
        });
    }

    /**
     * A wider game may write dates in the other order, so its codes mean nothing to the owner.
     * @param {string} secret
     */
    chooseSecret(secret) {
        if (this.owner.chooseSecret && this.situation.lookup === this.first)
            this.owner.chooseSecret(secret);
        else
            this.put(secret);
    }

    close() {
        this.closed = true;
        if (this.thinker)
            this.thinker.stop();
    }

    /**
     * A policy to follow for as long as the player does.
     * @param {Plan} plan
     */
    follow(plan) {
        this.given = plan;
        this.advisors.delete(this.first);
    }

    advisor() {
        const {lookup} = this.situation;
        const advisor = this.advisors.get(lookup) ||
            new Advisor(this.thinker, lookup.game, lookup instanceof Referee ? lookup : undefined,
                        this.aim, lookup === this.first ? this.given : undefined);
        advisor.onNews = () => this.closed || this.desk.redraw(() => this.drawTurn());
        this.advisors.set(lookup, advisor);
        return advisor;
    }

    /** @param {string[]} moves @param {string} [guess] */
    go(moves, guess = "") {
        this.cleared = undefined;
        this.owner.change({moves, guess}, true);
    }

    /** @param {string} move */
    add(move) { this.go([...this.state.moves, move]); }

    /** @param {string} guess */
    put(guess) {
        if (!this.situation.found)
            this.go(this.state.moves, guess);
        this.desk.table.scrollIntoView({block: "nearest"});
    }

    /** @param {string} reply */
    answer(reply) {
        const {moves, steps, lookup} = this.situation;
        if (this.mending < 0) {
            if (this.guess)
                this.add(`${this.guess}.${reply}`);
            return;
        }
        // A policy alone cannot say what the later guesses would now leave.
        const kept = lookup instanceof Referee ? moves : steps.slice(0, this.mending + 1);
        this.go(withReplyMended(kept, this.mending, reply));
    }

    undo() {
        const {moves} = this.state;
        const last = moves[moves.length - 1];
        if (this.mending >= 0 || this.entering)
            this.show(this.state);
        else if (last)
            this.go(moves.slice(0, -1), isStep(last) ? guessOf(last) : "");
        else if (this.cleared)
            this.go(this.cleared.moves, this.cleared.guess);
    }

    restart() {
        const cleared = this.state.moves.length > 0 ? this.state : this.cleared;
        this.go([]);
        this.cleared = cleared;
        this.drawTools();
    }

    /** @param {boolean} entering */
    enter(entering) {
        this.mending = -1;
        this.entering = entering;
        this.desk.redraw(() => this.drawTurn());
        if (entering)
            this.entry.focus();
    }

    /** @param {number} index */
    mend(index) {
        this.mending = index;
        this.entering = false;
        this.desk.redraw(() => this.drawTurn());
        this.desk.table.scrollIntoView({block: "nearest"});
        this.desk.stage.focus({preventScroll: true});
    }

    /** @param {BoardState} state */
    show({moves, guess}) {
        const situation = this.situation = situationAfter(this.first, moves);
        const {lookup, steps, count} = situation;
        const {game} = lookup;
        const isSound = guess && isSoundStep(lookup, `${guess}.${game.pad[0]}`);
        this.state = {moves: situation.moves, guess: isSound ? guess : ""};
        this.mending = -1;
        this.entering = false;
        this.padDrawnFor = "";
        this.entry.game = game;
        this.desk.redraw(() => {
            this.desk.showHistory(game, steps, index => [button("Mend", () => this.mend(index), {
                "id": `mend-${index + 1}`, "aria-label": `Mend reply ${index + 1}`
            })]);
            this.desk.showRemaining(game, most => count ? lookup.fitting(steps, most)
                                                        : {count, weight: 0, secrets: []});
            this.help.replaceChildren(
                ...count ? [] : deadEndHelp(this.first, situation, next => this.go(next)));
            this.drawTurn();
        });
    }

    drawTurn() {
        const {lookup: {game}, steps, count, found, secret, denied} = this.situation;
        if (count < 2)
            this.advisor().rest();
        if (this.mending >= 0) {
            const step = steps[this.mending];
            this.drawStage(`Choose the right reply to guess ${this.mending + 1}.`,
                           `Guess ${this.mending + 1}`, guessOf(step));
            this.drawPad(steps.slice(0, this.mending), guessOf(step), replyOf(step));
        } else if (this.entering) {
            this.drawStage(`${countSecrets(game, count)} left.`, "Your own guess",
                           this.entry.start());
            this.desk.showPane(this.entry.pane);
        } else if (found) {
            this.drawStage(`It is ${saySecret(game, secret)}, after ${countQueries(steps.length)}.`,
                           "Found", secret);
            this.desk.showPane(this.ending);
        } else if (count === 0) {
            const other = denied.length > 0 ? "other " : "";
            this.drawStage(`No ${other}${secretNoun(game)} that I know fits all the replies.`,
                           "Nothing fits", "");
            this.desk.showPane(this.helpPane);
        } else if (count === 1 && game.goal === "identify") {
            this.drawStage(`Is it ${saySecret(game, secret)}?`, "The only one left", secret);
            this.desk.showPane(this.verdict);
        } else if (count === 1) {
            this.guess = this.state.guess || secret;
            this.drawPad(steps, this.guess, "");
            this.drawStage(`1 ${secretNoun(game)} left: ${saySecret(game, secret)}.`,
                           `Guess ${steps.length + 1}`, this.guess, "", this.ownersNotes());
        } else {
            this.drawProposal();
        }
        this.drawTools();
        this.desk.speak();
    }

    /**
     * @param {string} position
     * @param {string} turn
     * @param {string} code
     * @param {Node | string} [badge]
     * @param {Content} [remarks]
     */
    drawStage(position, turn, code, badge = "", remarks = []) {
        const {desk} = this;
        desk.position.textContent = position;
        desk.turn.textContent = turn;
        desk.badge.replaceChildren(badge);
        desk.showCode(this.situation.lookup.game, code);
        replaceIfChanged(desk.remarks, ...remarks);
    }

    /**
     * News from the search must not wipe the marks that the player has set.
     * @param {string[]} steps
     * @param {string} guess
     * @param {string} chosen
     */
    drawPad(steps, guess, chosen) {
        const {lookup} = this.situation;
        const {marks} = this.owner;
        const drawnFor = `${steps.length} ${guess} ${chosen}`;
        if (this.padDrawnFor !== drawnFor) {
            const parts = guess ? lookup.split(steps, guess) : [];
            const win = lookup.game.pad[lookup.game.pad.length - 1];
            this.couldBeSecret = parts.some(({reply}) => reply === win);
            const isMarked = lookup === this.first && marks;
            this.replyPad.show(guess, parts,
                               reply => isMarked ? marks(steps, `${guess}.${reply}`) : [], chosen);
        }
        this.padDrawnFor = drawnFor;
        this.desk.showPane(this.replyPad.pane);
    }

    drawProposal() {
        const {lookup: {game}, steps, count} = this.situation;
        const advisor = this.advisor();
        const advice = advisor.advise(steps, this.state.guess);
        const plan = this.state.guess ? advice.taken : advice.best;
        const guess = this.guess = this.state.guess || advice.guess;
        if (guess && !this.state.guess && !(plan && plan.given)) {
            this.state = {...this.state, guess};
            this.owner.change(this.state, false);
        }
        const most = guess && plan ? advisor.promise(plan, steps.length) : 0;
        const promise = most ? `, and at most ${counted(most, "more query", "more queries")}` : "";
        const keepsCap = Boolean(plan && advisor.keepsCap(plan.node, steps.length));
        this.drawPad(steps, guess, "");
        this.drawStage(`${countSecrets(game, count)} left${promise}.`, `Guess ${steps.length + 1}`,
                       guess, guess ? planBadge(plan, keepsCap) : "",
                       guess ? this.remarksOn(advice, plan, keepsCap)
                             : [element("p", {}, "Thinking…")]);
    }

    /** @returns {Content} */
    ownersNotes() {
        const {lookup, steps} = this.situation;
        return this.owner.notes && lookup === this.first ? this.owner.notes(steps, this.guess) : [];
    }

    /**
     * The most pressing first.
     * @param {Advice} advice
     * @param {Plan | undefined} plan
     * @param {boolean} keepsCap
     * @returns {Content}
     */
    remarksOn(advice, plan, keepsCap) {
        const {lookup, steps} = this.situation;
        const {game} = lookup;
        const {guess, aim: {maxDepth}} = this;
        const objection = lookup instanceof Referee ? lookup.objection(steps, guess) : "";
        const mayOverrun = steps.length < maxDepth && !keepsCap && (plan || !advice.thinking);
        const warnings = [
            objection && asSentence(objection),
            mayOverrun && `I know no way to be sure of finishing within ${maxDepth}.`,
            advice.failure && `The search stopped: ${advice.failure}.`
        ];
        const isSettled = plan && plan.least;
        const day = game.dates && this.couldBeSecret ? `: ${sayDate(game, guess)}` : "";
        const role = this.couldBeSecret ? `Could be the ${secretNoun(game)}${day}.`
                                        : `A probe: it cannot be the ${secretNoun(game)}.`;
        const isLooking = advice.thinking && !(advice.best && advice.best.least);
        return [
            ...warnings.flatMap(text => text ? [element("p", {class: "note"}, text)] : []),
            ...advice.guess && advice.guess !== guess && !isSettled ? [this.offer(advice)] : [],
            ...this.ownersNotes(),
            element("p", {}, role, isLooking ? " Looking for a better guess…" : "")
        ];
    }

    /** @param {Advice} advice */
    offer({guess, best}) {
        const {lookup: {game}, steps} = this.situation;
        const isProven = best && best.least && this.advisor().keepsCap(best.node, steps.length);
        const lead = best && best.given ? best.given : isProven ? "Proven best" : "Best so far";
        return button([`${lead}: use `, codeText(game, guess)], () => this.put(guess),
                      {id: "better"});
    }

    drawTools() {
        const {count, found, lookup: {game}, moves} = this.situation;
        const isAside = this.mending >= 0 || this.entering;
        const takesGuess = !found && count > (game.goal === "identify" ? 1 : 0);
        this.undoButton.textContent = isAside ? "Cancel" : "Undo";
        setDisabled(this.undoButton, !isAside && moves.length === 0 && !this.cleared);
        setDisabled(this.restartButton, moves.length === 0 && !this.state.guess);
        this.ownButton.disabled = !takesGuess;
        this.ownButton.setAttribute("aria-pressed", String(this.entering));
    }
}
