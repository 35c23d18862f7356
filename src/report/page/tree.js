// A policy as a tree: a column for each query on the chosen path.

// The second optimum is worth a choice only if it plays differently.
function distinctPolicies(policies) {
    const moves = policy => policy.plays.map(play => play.steps).join();
    const isCopy = policy => policy.saved && moves(policy) === moves(policies[0]);
    return policies.filter((policy, i) => i === 0 || !isCopy(policy));
}

class PolicyTree {
    constructor({game, policies}) {
        const secrets = policies[0].plays.map(play => play.secret);
        Object.assign(this, {game, policies: distinctPolicies(policies)});
        this.reader = new SecretReader(game, secrets);
        this.remaining = new SecretList(game);
        byId("policy-choice").append(...this.policies.map(policy => this.choice(policy)));
        const sample = secrets[secrets.length >> 1];
        byId("trace").placeholder =
            game.dates ? `${sample} or ${sayDate(game, sample, 3)}` : spell(game, sample);
        view.bindField(byId("trace"), "policy", secret => ({secret, at: ""}));
        byId("back").addEventListener("click", () => this.go(this.path.slice(0, -1)));
        byId("restart").addEventListener("click", () => this.go([]));
        view.watch(["strategy", "at", "secret"], choices => this.show(choices));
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
        const trace = this.found ? {secret: spell(this.game, this.found), at: ""} : {};
        view.change("policy", {strategy: name, ...trace});
    }

    // On a phone the columns fold and unfold, which can take the last one off the screen.
    go(path) {
        view.change("policy", {at: path.join(" "), secret: ""});
        byId("tree").lastElementChild?.firstElementChild.scrollIntoView({block: "nearest"});
    }

    show({strategy, at, secret: typed}) {
        const [first, second] = this.policies;
        this.policy = this.policies.find(({name}) => name === strategy) ?? first;
        this.rival = this.policy !== first ? first : second?.saved ? second : undefined;
        checkRadio("policy-choice", this.policy.name);
        fillField("trace", typed);
        this.showKey();

        const reading = typed.trim() ? this.reader.read(typed) : {remark: ""};
        const traced = this.policy.plays.find(play => play.secret === reading.secret);
        const wanted = traced?.steps ?? splitWords(at);
        const plays = this.showPath(wanted);
        setDisabled("back", this.path.length === 0);
        setDisabled("restart", this.path.length === 0 && typed === "");
        this.found = plays[0].steps.length === this.path.length && plays[0].secret;

        const suggested =
            reading.unread ? plays.filter(play => this.reader.suggests(typed, play.secret)) : [];
        let sentence = reading.remark;
        if (suggested.length > 0)
            sentence = `${countSecrets(this.game, suggested.length)} to choose from.`;
        else if (traced || !typed.trim())
            sentence += this.sayDeparture(wanted) + this.sayPosition(plays);
        byId("position").textContent = sentence;
        this.remaining.show(suggested.length > 0 ? suggested : plays);
    }

    showKey() {
        const {rival, policy} = this;
        const differs = `≠ leads to where ${rival?.name} plays differently. `;
        const loses = `+ is what ${policy.name} loses further on.`;
        byId("tree-key").textContent =
            (rival ? differs : "") + (policy.losses?.length ? loses : "");
    }

    // Follows `wanted` as far as this policy does, and returns the plays that get there. The rest
    // stays in the URL, for a return to the policy that it came from.
    showPath(wanted) {
        const columns = [];
        let plays = this.policy.plays;
        this.path = [];
        for (let depth = 0; depth < plays[0].steps.length; depth++) {
            const part = plays.filter(play => play.steps[depth] === wanted[depth]);
            const chosen = part.length > 0 ? wanted[depth] : undefined;
            const query = new Query(this.game, this.policy, this.rival, this.path, plays);
            columns.push(query.column(chosen, path => this.go(path)));
            if (!chosen)
                break;
            this.path = [...this.path, chosen];
            plays = part;
        }
        byId("tree").replaceChildren(...columns);
        return plays;
    }

    sayDeparture(wanted) {
        const depth = this.path.length;
        if (depth === wanted.length || this.found)
            return "";
        return `${this.policy.name} leaves your path at query ${depth + 1}. `;
    }

    sayPosition(plays) {
        const depth = this.path.length;
        if (this.found)
            return `It is ${saySecret(this.game, this.found)}, after ${countQueries(depth)}.`;
        const more = counted(worstOf(plays) - depth, "more query", "more queries");
        return `${countSecrets(this.game, plays.length)} left, and at most ${more}.`;
    }
}
