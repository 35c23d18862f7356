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

class Board {
    /**
     * @param {HTMLElement} root
     * @param {Lookup} first The game as it begins. Only a Referee takes the player's own guesses.
     * @param {Thinker} thinker Only a Referee uses it.
     * @param {number} maxDepth
     * @param {BoardOwner} owner
     */
    constructor(root, first, thinker, maxDepth, owner) {
        this.first = first;
        this.thinker = thinker;
        this.maxDepth = maxDepth;
        this.owner = owner;
        /** @type {GivenPolicy | undefined} */
        this.given = undefined;
        /** @type {Map<Lookup, BoardAdvisor>} */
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
        // What a reply would answer, and what the pad was drawn for.
        this.guess = "";
        this.padDrawnFor = "";
        this.couldBeSecret = false;

        const isFree = first instanceof Referee;
        this.desk = new Desk(root, secret => this.chooseSecret(secret));
        this.replyPad = new ReplyPad(first.game, reply => this.answer(reply),
                                     isFree ? text => first.readReply(text) : undefined);
        this.entry = this.makeEntry(first);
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

    /** @param {Lookup} first */
    makeEntry(first) {
        return new GuessEntry(first, code => this.desk.showCode(first.game, code), code => {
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
        this.advisors.forEach(advisor => advisor.close());
        this.advisors.clear();
    }

    /**
     * A policy to follow for as long as the player does.
     * @param {GivenPolicy} given
     */
    follow(given) {
        this.close();
        this.given = given;
    }

    advisor() {
        const {situation: {lookup}, thinker, maxDepth} = this;
        const given = lookup === this.first ? this.given : undefined;
        const advisor = this.advisors.get(lookup) || lookup.advisor(thinker, {maxDepth, given});
        advisor.onNews = () => this.desk.redraw(() => this.drawTurn());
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
        this.entry.lookup = lookup;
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
        const advice = this.advisor().advise(steps, this.state.guess);
        const shown = this.state.guess ? advice.held : advice.ready ? advice.best : undefined;
        this.guess = shown ? shown.guess : "";
        // A given policy always proposes the same, so its guess need not be kept.
        if (shown && !this.state.guess && !shown.given) {
            this.state = {...this.state, guess: shown.guess};
            this.owner.change(this.state, false);
        }
        const most = shown && shown.mostQueries;
        const promise = most ? `, and at most ${counted(most, "more query", "more queries")}` : "";
        this.drawPad(steps, this.guess, "");
        this.drawStage(`${countSecrets(game, count)} left${promise}.`, `Guess ${steps.length + 1}`,
                       this.guess, shown ? this.badge(shown) : "",
                       shown ? this.remarksOn(shown, advice)
                             : [whileThinking(game, advice, this.maxDepth,
                                              () => this.put(advice.best.guess))]);
    }

    /** @param {Proposal} proposal */
    badge({proven, given}) {
        if (proven)
            return element("span", {class: "badge proven"}, "proven best");
        return element("span", {class: "badge"}, given && this.given?.name || "not proven");
    }

    /** @returns {Content} */
    ownersNotes() {
        const {lookup, steps} = this.situation;
        return this.owner.notes && lookup === this.first ? this.owner.notes(steps, this.guess) : [];
    }

    /**
     * The most pressing first.
     * @param {Proposal} shown
     * @param {Advice} advice
     * @returns {Content}
     */
    remarksOn({guess, mayOverrun}, {best, ready, errand, failure}) {
        const {lookup, steps} = this.situation;
        const {game} = lookup;
        const objection = lookup instanceof Referee ? lookup.objection(steps, guess) : "";
        const isBeingValued = errand && errand.first === guess;
        const warnings = [
            objection && asSentence(objection),
            mayOverrun && !isBeingValued &&
                `I know no way to be sure of finishing within ${this.maxDepth}.`,
            failure && `The search stopped: ${failure}.`
        ];
        const day = game.dates && this.couldBeSecret ? `: ${sayDate(game, guess)}` : "";
        const role = this.couldBeSecret ? `Could be the ${secretNoun(game)}${day}.`
                                        : `A probe: it cannot be the ${secretNoun(game)}.`;
        const isLooking = errand && !errand.first;
        return [
            ...warnings.flatMap(text => text ? [element("p", {class: "note"}, text)] : []),
            ...ready && best.guess !== guess ? [this.offer(best)] : [],
            ...this.ownersNotes(),
            element("p", {}, role, isLooking ? " Looking for a better guess…" : "")
        ];
    }

    /** @param {Proposal} proposal */
    offer({guess, proven, given}) {
        const lead = given && this.given?.name || (proven ? "Proven best" : "Best so far");
        return guessOffer(this.situation.lookup.game, lead, guess, () => this.put(guess));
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
