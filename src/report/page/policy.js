// The policies, played on the board that `hitblow page` also has. In the address, `at` holds the
// board's moves and `guess` its guess. `own` is set once the player has left the policy, and is
// "guess" if the guess on the board is the player's own.

// The second optimum is worth a choice only if it plays differently.
function distinctPolicies(policies) {
    const moves = policy => policy.plays.map(play => play.steps).join();
    const isCopy = policy => policy.saved && moves(policy) === moves(policies[0]);
    return policies.filter((policy, i) => i === 0 || !isCopy(policy));
}

// A link that puts a guess on the board after these steps.
const playLink = (steps, guess, label, ...children) => {
    const link =
        view.link("board", {at: steps.join(" "), guess, own: "guess", secret: ""}, ...children);
    link.setAttribute("aria-label", label);
    return link;
};

// Gives the analysis a `referee` and a `thinker`, or else the reason why it is `unplayable`.
function startEngine(analysis) {
    if (analysis.unplayable)
        return;
    try {
        const bytes = moduleBytes(analysis.module);
        analysis.referee = new Referee(new Engine(bytes, UNICODE), analysis.game);
        analysis.thinker = new Thinker(bytes);
    } catch (error) {
        analysis.unplayable = `the engine did not start in this browser (${reasonOf(error)})`;
    }
}

class PolicyBoard {
    constructor(analysis) {
        const {game, strategies, policies, reader, referee, thinker, unplayable} = analysis;
        Object.assign(this, {game, strategies, referee, policies: distinctPolicies(policies)});
        this.policy = this.policies[0];
        this.trace = new Trace(reader, this.policy.plays.map(play => play.secret));
        const lookup =
            referee ?? new TableReferee(game, analysis.likeliestFirst, () => this.policy);
        this.board = new Board(byId("board"), lookup, thinker, 0, {
            act: state => this.act(state),
            amend: state => view.amend(this.choicesOf(state)),
            undo: () => this.undo(),
            canUndo: () => view.timeline().canUndo() || this.board.isBegun(),
            chooseSecret: secret => traceSecret(game, secret),
            notes: (path, guess) => this.annotations.notes(path, guess),
            marks: (path, step) => this.annotations.marks(path, step)
        });
        byId("policy-choice").append(...this.policies.map(policy => this.choice(policy)));
        byId("unplayable").textContent =
            unplayable && `This page follows only these policies, since ${unplayable}.`;
        view.watch(["strategy"], choices => this.follow(choices));
        view.watch(["strategy", "at", "guess", "own"], choices => this.show(choices));
        view.watch(["strategy", "secret"], ({secret}) => this.trace.show(secret, this.policy));
    }

    // Its row of the strategies, which says what is proven of it.
    rowOf(policy) { return this.strategies.find(({name}) => name === policy.name) ?? policy; }

    choice(policy) {
        const change = () => this.switchTo(policy);
        const radio = element("input", {type: "radio", name: "policy", value: policy.name, change});
        radio.hidden = this.policies.length === 1;
        const summary =
            element("span", {}, figures(this.game, policy), " ", strategyBadge(this.rowOf(policy)));
        return element("label", {}, radio, " ", element("b", {}, policy.name), ": ", summary);
    }

    // After a finished game, the trace shows how the new policy would have found the same secret.
    switchTo({name}) {
        const {found, secret, widening} = this.board.situation;
        const trace = found && !widening ? {secret: spell(this.game, secret)} : {};
        view.change("policy", {strategy: name, ...trace});
    }

    // How many of the steps have the guess that the policy plays there. The step with a reply that
    // no secret gives still counts, but none after it does.
    stepsFollowed(steps) {
        const leaves = (step, depth) => {
            const [play] = playsThrough(this.policy, steps.slice(0, depth));
            return !play || guessOf(play.steps[depth] ?? "") !== guessOf(step);
        };
        const depth = steps.findIndex(leaves);
        return depth < 0 ? steps.length : depth;
    }

    choicesOf({moves, guess, isOwn}) {
        const steps = moves.filter(isStep);
        const planned = guess ? [...steps, `${guess}.`] : steps;
        const leaves = this.stepsFollowed(planned) < planned.length || moves.some(isWidening);
        const own = isOwn ? "guess" : leaves ? "1" : "";
        return {at: moves.join(" "), guess: own ? guess : "", own};
    }

    act(state) {
        const before = this.board.state;
        view.change("board", this.choicesOf(state));
        // The address may be as it was, as when a reply is mended to what it had been.
        if (this.board.state === before)
            this.board.show(before);
    }

    // In a game that came by a link, the last action is taken to be its own guess or its last move.
    undo() {
        const {moves, isOwn} = this.board.state;
        const last = moves[moves.length - 1] ?? "";
        const guess = isStep(last) ? guessOf(last) : "";
        const before = isOwn ? {moves, guess: ""} : {moves: moves.slice(0, -1), guess};
        view.undo("board", this.choicesOf(before));
        this.board.drawTools();
    }

    follow({strategy}) {
        const [first, second] = this.policies;
        const policy = this.policy = this.policies.find(({name}) => name === strategy) ?? first;
        const rival = policy !== first ? first : second?.saved ? second : undefined;
        this.annotations = new Annotations(this.game, policy, rival);
        checkRadio("policy-choice", policy.name);
        byId("tree-key").textContent = this.annotations.key();
        const {name, moves} = policy;
        const proven = isProvenOutright(this.rowOf(policy)) &&
                       ["optimal-worst", "optimal-average"].includes(name);
        this.board.follow({name, moves, proven});
    }

    // Where this policy leaves the path, the board stops. The rest stays in the address, for a
    // return to the policy that was being played.
    show({at, guess, own}) {
        const moves = splitWords(at);
        const steps = moves.filter(isStep);
        const isOwn = own && this.referee;
        const followed = this.stepsFollowed(steps);
        const leaves = !isOwn && followed < steps.length;
        this.board.show({
            moves: leaves ? steps.slice(0, followed) : moves,
            guess: isOwn ? guess : "",
            isOwn: own === "guess"
        });
        byId("left-path").textContent =
            leaves ? `${this.policy.name} leaves your path at query ${followed + 1}.` : "";
    }
}
