// The policies, played on the board that `hitblow page` also has. In the address, `at` is the
// board's moves and `guess` its guess; `own` says that they are meant to leave the policy.

// The second optimum is worth a choice only if it plays differently.
function distinctPolicies(policies) {
    const moves = policy => policy.plays.map(play => play.steps).join();
    const isCopy = policy => policy.saved && moves(policy) === moves(policies[0]);
    return policies.filter((policy, i) => i === 0 || !isCopy(policy));
}

// The PlanNode of the plays that share their first `depth` steps.
function planNode(plays, depth) {
    const total = plays.reduce(
        (sum, play) => sum + BigInt(play.weight) * BigInt(play.steps.length - depth), 0n);
    const parts = plays.length > 1 ? [...groupBy(plays, play => replyOf(play.steps[depth]))] : [];
    const next = parts.filter(([, part]) => part.length > 1)
                     .map(([reply, part]) => [reply, planNode(part, depth + 1)]);
    return [
        guessOf(plays[0].steps[depth]), worstOf(plays) - depth, String(total),
        Object.fromEntries(next)
    ];
}

// A link that puts a guess on the board after these steps.
const playLink = (steps, guess, label, ...children) => {
    const link =
        view.link("board", {at: steps.join(" "), guess, own: "1", secret: ""}, ...children);
    link.setAttribute("aria-label", label);
    return link;
};

// Gives the analysis a `referee` and a `thinker`, or else the reason why it is `unplayable`.
function startEngine(analysis) {
    if (analysis.unplayable)
        return;
    try {
        const bytes = moduleBytes(analysis.module);
        analysis.referee = new Referee(new Engine(bytes), analysis.game);
        analysis.thinker = new Thinker(bytes);
    } catch (error) {
        analysis.unplayable = `the engine did not start in this browser (${reasonOf(error)})`;
    }
}

class PolicyBoard {
    constructor({game, policies, referee, thinker, unplayable}) {
        Object.assign(this, {game, referee, policies: distinctPolicies(policies)});
        this.policy = this.policies[0];
        this.trace = new Trace(game, this.policy.plays.map(play => play.secret));
        this.board = new Board(byId("board"), referee ?? new TableReferee(game, () => this.policy),
                               thinker, {average: false, maxDepth: 0}, {
                                   change: (state, isMove) => this.change(state, isMove),
                                   chooseSecret: secret => {
                                       traceSecret(game, secret);
                                       this.board.desk.table.scrollIntoView({block: "nearest"});
                                   },
                                   notes: (path, guess) => this.annotations.notes(path, guess),
                                   marks: (path, step) => this.annotations.marks(path, step)
                               });
        byId("policy-choice").append(...this.policies.map(policy => this.choice(policy)));
        byId("unplayable").textContent =
            unplayable && `This page follows only these policies, since ${unplayable}.`;
        view.watch(["strategy"], choices => this.follow(choices));
        view.watch(["strategy", "at", "guess", "own", "secret"], choices => this.show(choices));
    }

    choice(policy) {
        const change = () => this.switchTo(policy);
        const radio = element("input", {type: "radio", name: "policy", value: policy.name, change});
        radio.hidden = this.policies.length === 1;
        const summary = element("span", {}, figures(this.game, policy), " ", strategyBadge(policy));
        return element("label", {}, radio, " ", element("b", {}, policy.name), ": ", summary);
    }

    // A path that has reached its secret becomes the new policy's way to the same secret.
    switchTo({name}) {
        const {count, secret, widening} = this.board.situation;
        const trace = count === 1 && !widening ? {secret: spell(this.game, secret)} : {};
        view.change("policy", {strategy: name, guess: "", own: "", ...trace});
    }

    // How many of the steps the policy takes. At a reply that no secret gives it goes no further,
    // but it has not been left.
    stepsFollowed(steps) {
        const leaves = (step, depth) => {
            const [play] = playsThrough(this.policy, steps.slice(0, depth));
            return !play || guessOf(play.steps[depth] ?? "") !== guessOf(step);
        };
        const depth = steps.findIndex(leaves);
        return depth < 0 ? steps.length : depth;
    }

    change({moves, guess}, isMove) {
        const steps = moves.filter(isStep);
        const planned = guess ? [...steps, `${guess}.`] : steps;
        const own = this.stepsFollowed(planned) < planned.length || moves.some(isWidening);
        const changes =
            {at: moves.join(" "), guess: own ? guess : "", own: own ? "1" : "", secret: ""};
        if (!isMove) {
            view.amend(changes);
            return;
        }
        const before = this.board.state;
        view.change("board", changes);
        // The address may be as it was, as when a reply is mended to what it had been.
        if (this.board.state === before)
            this.board.show({moves, guess: changes.guess});
    }

    follow({strategy}) {
        const [first, second] = this.policies;
        const policy = this.policy = this.policies.find(({name}) => name === strategy) ?? first;
        const rival = policy !== first ? first : second?.saved ? second : undefined;
        this.annotations = new Annotations(this.game, policy, rival);
        checkRadio("policy-choice", policy.name);
        byId("tree-key").textContent = this.annotations.key();
        const least = policy.proven && ["optimal-worst", "optimal-average"].includes(policy.name);
        this.board.follow({node: planNode(policy.plays, 0), least, given: policy.name});
    }

    // The game in progress stays in the address while a secret is traced, and so does the rest of a
    // path that this policy leaves.
    show({at, guess, own, secret: typed}) {
        const secret = this.trace.show(typed);
        const traced = this.policy.plays.find(play => play.secret === secret);
        const moves = splitWords(at);
        const steps = moves.filter(isStep);
        const followed = this.stepsFollowed(steps);
        if (traced) {
            this.board.show({moves: [...traced.steps, "yes"], guess: ""});
        } else if (own && this.referee) {
            this.board.show({moves, guess});
        } else if (followed === steps.length) {
            this.board.show({moves, guess: ""});
        } else {
            this.board.show({moves: steps.slice(0, followed), guess: ""});
            if (!typed.trim())
                byId("traced").textContent =
                    `${this.policy.name} leaves your path at query ${followed + 1}.`;
        }
    }
}
