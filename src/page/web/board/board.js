// @ts-check
// The board that helps in a live game: it proposes each guess, and follows the replies. Its owner
// keeps the state on a timeline, and shows it again after each action.

/**
 * @typedef {object} BoardState
 * @property {string[]} moves
 * @property {string} guess The one on the table, or "" for the board's choice. Once shown it stays,
 *     whatever the search finds, because the player may have played it.
 * @property {boolean} [isOwn] The player chose that guess.
 */

/** @type {BoardState} */
const NEW_BOARD = {moves: [], guess: ""};

/**
 * @typedef {object} BoardExtras
 * @property {(secret: string) => void} [chooseSecret] Called for a tap on a listed secret of the
 *     first game. Without it, or in a wider game, that secret becomes the guess.
 * @property {(steps: string[], guess: string) => Content} [notes] About a guess.
 * @property {(steps: string[], step: string) => Content} [marks] For a reply's button.
 */

/** @typedef {Keeper<BoardState> & BoardExtras} BoardOwner */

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
        this.situation = situationAfter(first, maxDepth, []);
        this.state = NEW_BOARD;
        // The asides, which are no actions: Cancel leaves them, the last one first.
        this.mending = -1;
        this.entering = false;
        this.doubting = false;
        // What a reply would answer, and what the pad was drawn for.
        this.guess = "";
        this.padDrawnFor = "";
        this.couldBeSecret = false;

        const isFree = first instanceof Referee;
        this.desk = new Desk(root, secret => this.chooseSecret(secret), () => this.cancel());
        this.replyPad = new ReplyPad(first.game, reply => this.answer(reply),
                                     isFree ? first : undefined);
        this.entry = this.makeEntry(first);
        this.verdict = element(
            "div", {class: "choice"},
            button("Yes", () => this.add("yes"), {id: "yes", class: "main"}),
            button("No", () => this.add(`no:${this.situation.secret}`), {id: "no"}));
        this.help = element("div", {id: "help", class: "help"});
        this.helpPane = element("div", {class: "scrolls"}, this.help);
        this.ending = element("div", {class: "choice"},
                              button("New game", () => this.restart(), {class: "main"}));
        this.doubt = element("div", {class: "help"});
        this.doubtPane = element("div", {class: "scrolls"}, this.doubt);
        this.desk.pad.append(this.replyPad.pane, this.entry.pane, this.verdict, this.helpPane,
                             this.doubtPane, this.ending);
        this.undoButton = button("Undo", () => this.isAside() ? this.cancel() : owner.undo(),
                                 {"id": "back", "data-repeats": ""});
        this.ownButton = button("Own guess", () => this.enter(!this.entering), {id: "own"});
        this.restartButton = button("Start again", () => this.restart(), {id: "restart"});
        this.desk.tools.append(this.undoButton, ...isFree ? [this.ownButton] : [],
                               this.restartButton);
    }

    /** @param {Lookup} first */
    makeEntry(first) {
        return new GuessEntry(first, code => this.desk.showCode(first.game, code), code => {
            this.put(code, true);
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
            this.put(secret, true);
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

    /**
     * For moves that give no reply to the guess on the table, which stays if it is the player's.
     * @param {string[]} moves
     */
    go(moves) { this.owner.act(this.state.isOwn ? {...this.state, moves} : {moves, guess: ""}); }

    /** @param {string} move */
    add(move) { this.owner.act({moves: [...this.state.moves, move], guess: ""}); }

    /** @param {string} guess @param {boolean} isOwn */
    put(guess, isOwn) {
        if (!this.situation.found)
            this.owner.act({moves: this.state.moves, guess, isOwn});
        this.desk.table.scrollIntoView({block: "nearest"});
    }

    /** @param {string} reply */
    answer(reply) {
        const {first, mending, situation: {moves, steps, lookup}} = this;
        const guess = mending < 0 ? this.guess : guessOf(steps[mending]);
        const before = mending < 0 ? steps : steps.slice(0, mending);
        const doubt = lookup instanceof Referee && lookup.doubt(before, `${guess}.${reply}`);
        if (doubt) {
            this.doubt.replaceChildren(
                ...doubtHelp(lookup.game, doubt, meant => this.answer(meant), () => this.cancel()));
            this.doubting = true;
            this.desk.redraw(() => this.drawTurn());
            this.doubt.querySelector("button")?.focus({preventScroll: true});
        } else if (mending < 0) {
            this.add(`${guess}.${reply}`);
        } else {
            // A policy alone cannot say what the later guesses would now leave.
            const kept = lookup instanceof Referee ? moves : steps.slice(0, mending + 1);
            this.go(withReplyMended(first, kept, mending, reply));
        }
    }

    isAside() { return this.mending >= 0 || this.entering || this.doubting; }

    cancel() {
        const {mending, entering, doubting} = this;
        if (!this.isAside())
            return;
        this.mending = doubting ? mending : -1;
        this.entering = this.doubting = false;
        this.desk.redraw(() => this.drawTurn());
        if (!doubting)
            (entering ? this.ownButton : byId(`mend-${mending + 1}`)).focus({preventScroll: true});
    }

    isBegun() { return this.state.moves.length > 0 || Boolean(this.state.isOwn); }

    restart() {
        if (this.isBegun())
            this.owner.act(NEW_BOARD);
    }

    /** @param {boolean} entering */
    enter(entering) {
        this.mending = -1;
        this.entering = entering;
        this.doubting = false;
        this.desk.redraw(() => this.drawTurn());
        if (entering)
            this.entry.focus();
    }

    /** @param {number} index */
    mend(index) {
        this.mending = index;
        this.entering = this.doubting = false;
        this.desk.redraw(() => this.drawTurn());
        this.desk.table.scrollIntoView({block: "nearest"});
        this.desk.stage.focus({preventScroll: true});
    }

    /** @param {BoardState} state */
    show({moves, guess, isOwn}) {
        const situation = this.situation = situationAfter(this.first, this.maxDepth, moves);
        const {lookup, steps, count, found} = situation;
        const {game} = lookup;
        const isSound = guess && isSoundStep(lookup, `${guess}.${game.pad[0]}`);
        this.state = {moves: situation.moves, ...isSound ? {guess, isOwn} : {guess: ""}};
        this.mending = -1;
        this.entering = this.doubting = false;
        this.padDrawnFor = "";
        this.entry.lookup = lookup;
        this.desk.redraw(() => {
            this.desk.showHistory(game, steps, index => [button("Mend", () => this.mend(index), {
                "id": `mend-${index + 1}`, "aria-label": `Mend reply ${index + 1}`
            })]);
            this.desk.showRemaining(game, most => count ? lookup.fitting(steps, most)
                                                        : {count, weight: 0, secrets: []});
            this.help.replaceChildren(
                ...count || found ? [] : deadEndHelp(this.first, situation, next => this.go(next)));
            this.drawTurn();
        });
    }

    drawTurn() {
        const {lookup: {game}, steps, count, found, secret} = this.situation;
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
                           "Found", secret, "", this.remarksOnWin());
            this.desk.showPane(this.ending);
        } else if (count === 0) {
            this.drawDeadEnd();
        } else if (count === 1 && game.goal === "identify") {
            this.drawStage(`Is it ${saySecret(game, secret)}?`, "The only one left", secret);
            this.desk.showPane(this.verdict);
        } else if (count === 1) {
            this.guess = this.state.guess || secret;
            this.drawPad(steps, this.guess, "");
            this.drawStage(`1 ${secretNoun(game)} left: ${saySecret(game, secret)}.`,
                           `Guess ${steps.length + 1}`, this.guess, "",
                           [...notes(this.sayIfSpent()), ...this.ownersNotes()]);
        } else {
            this.drawProposal();
        }
        if (this.doubting)
            this.desk.showPane(this.doubtPane);
        this.drawTools();
        this.desk.speak();
    }

    // The player may still go on, since the secret may be on no list at all.
    drawDeadEnd() {
        const {lookup: {game}, steps, denied} = this.situation;
        const other = denied.length > 0 ? "other " : "";
        const position = `No ${other}${secretNoun(game)} that I know fits all the replies.`;
        this.guess = this.state.guess;
        if (!this.guess) {
            this.drawStage(position, "Nothing fits", "");
            this.desk.showPane(this.helpPane);
            return;
        }
        const leave = button("See what may be wrong", () => this.put("", false), {id: "better"});
        this.drawPad(steps, this.guess, "");
        this.drawStage(position, `Guess ${steps.length + 1}`, this.guess, "", [leave]);
    }

    sayIfSpent() {
        return this.situation.standing.isSpent
            ? `You have used the ${countQueries(this.maxDepth)} allowed.` : "";
    }

    remarksOnWin() {
        const {isUnlisted, isDisputed} = this.situation.standing;
        return notes(isUnlisted && "It is not on my list.",
                     isDisputed && "One of the other replies does not fit it.");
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
            this.state = {moves: this.state.moves, guess: shown.guess};
            this.owner.amend(this.state);
        }
        const most = shown && shown.mostQueries;
        const promise = most ? `, and at most ${counted(most, "more query", "more queries")}` : "";
        this.drawPad(steps, this.guess, "");
        this.drawStage(`${countSecrets(game, count)} left${promise}.`, `Guess ${steps.length + 1}`,
                       this.guess, shown ? this.badge(shown) : "",
                       shown ? this.remarksOn(shown, advice)
                             : [whileThinking(game, advice, this.maxDepth,
                                              () => this.put(advice.best.guess, false))]);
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
        const warnings = notes(
            this.sayIfSpent(),
            objection && asSentence(objection),
            mayOverrun && !isBeingValued &&
                `I know no way to be sure of finishing within ${this.maxDepth}.`,
            failure && `The search stopped: ${failure}.`);
        const day = game.dates && this.couldBeSecret ? `: ${sayDate(game, guess)}` : "";
        const role = this.couldBeSecret ? `Could be the ${secretNoun(game)}${day}.`
            : `A probe: not the ${secretNoun(game)}, but its reply helps to find it.`;
        const isLooking = errand && !errand.first;
        return [
            ...ready && best.guess !== guess ? [this.offer(best)] : [],
            ...warnings,
            ...this.ownersNotes(),
            element("p", {}, role, isLooking ? " Looking for a better guess…" : "")
        ];
    }

    /** @param {Proposal} proposal */
    offer({guess, proven, given}) {
        const lead = given && this.given?.name || (proven ? "Proven best" : "Best so far");
        return guessOffer(this.situation.lookup.game, lead, guess, () => this.put(guess, false));
    }

    drawTools() {
        const {count, found, lookup: {game}} = this.situation;
        const isAside = this.isAside();
        const takesGuess = !found && (count !== 1 || game.goal !== "identify");
        this.undoButton.textContent = isAside ? "Cancel" : "Undo";
        setDisabled(this.undoButton, !isAside && !this.owner.canUndo());
        setDisabled(this.restartButton, !this.isBegun());
        this.ownButton.disabled = !takesGuess;
        this.ownButton.setAttribute("aria-pressed", String(this.entering));
    }
}
