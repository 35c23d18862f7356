// The policy as a tree: a column for each query on the chosen path, which is a list of replies.

const MOST_SECRETS_LISTED = 400;

function partsByReply(plays, depth) {
    const parts = new Map();
    for (const play of plays) {
        const reply = play.replies[depth];
        if (!parts.has(reply))
            parts.set(reply, []);
        parts.get(reply).push(play);
    }
    return [...parts].sort(([a], [b]) => compare(a, b));
}

function pegs(reply) {
    const [hits, blows] = reply.match(/\d/g);
    return element("span", {class: "pegs", "aria-hidden": true},
                   "●".repeat(hits) + "○".repeat(blows));
}

// The second optimum is worth a choice only if it plays differently.
function distinctPolicies([first, second]) {
    const moves = policy => policy.plays.map(play => `${play.secret} ${play.guesses}`).join();
    return second && moves(first) !== moves(second) ? [first, second] : [first];
}

class PolicyTree {
    constructor({game, policies}) {
        this.game = game;
        const offered = distinctPolicies(policies);
        byId("policy-choice").append(...offered.map((policy, i) => {
            const radio = element(
                "input", {type: "radio", name: "policy", change: () => this.choose(policy)});
            Object.assign(radio, {checked: i === 0, hidden: offered.length === 1});
            return element("label", {}, radio, " ", element("b", {}, policy.name),
                           `: ${figures(policy)} `, strategyBadge(policy));
        }));
        byId("trace").placeholder = `such as ${offered[0].plays[0].secret}`;
        byId("trace").addEventListener("input", () => this.trace());
        this.choose(offered[0]);
    }

    choose(policy) {
        this.plays = policy.plays;
        this.trace();
    }

    // Opens the path to the secret in the trace field, or else just the root.
    trace() {
        const secret = byId("trace").value.trim().toLowerCase();
        const play = this.plays.find(other => other.secret === secret);
        this.show(play?.replies ?? []);
        if (!play && secret.length >= this.game.length)
            byId("position").prepend(`${secret} is not a secret of this game. `);
    }

    show(path) {
        const columns = [];
        let plays = this.plays;
        for (let depth = 0; depth <= path.length && depth < plays[0].guesses.length; depth++) {
            columns.push(this.queryColumn(plays, path, depth));
            if (depth < path.length)
                plays = plays.filter(play => play.replies[depth] === path[depth]);
        }
        byId("tree").replaceChildren(...columns);
        if (columns.length > path.length) {
            this.showRemaining(plays, path.length);
        } else {
            const secret = saySecret(this.game, plays[0].secret);
            byId("position").textContent = `It is ${secret}, after ${countQueries(path.length)}.`;
            byId("remaining").replaceChildren();
        }
    }

    queryColumn(plays, path, depth) {
        const guess = plays[0].guesses[depth];
        const parts = partsByReply(plays, depth);
        const largest = Math.max(...parts.map(([, part]) => part.length));
        const buttons = parts.map(([reply, part]) => {
            const attributes = {
                "class": "reply",
                "data-reply": reply,
                "style": `--share: ${100 * part.length / largest}%`,
                "aria-expanded": reply === path[depth],
                "click": () => this.toggle(path, depth, reply)
            };
            return element("button", attributes, codeText(reply), " ", pegs(reply), " ",
                           this.describePart(part));
        });
        return element("div", {class: "query"},
                       element("h3", {}, element("small", {}, `Query ${depth + 1} `), tiles(guess)),
                       element("small", {}, this.describeGuess(guess, plays)), ...buttons);
    }

    // Follows a reply, or steps back from the one that was followed.
    toggle(path, depth, reply) {
        const before = path.slice(0, depth);
        byId("trace").value = "";
        this.show(reply === path[depth] ? before : [...before, reply]);
        byId("tree").children[depth].querySelector(`[data-reply="${reply}"]`).focus();
    }

    describeGuess(guess, plays) {
        if (!plays.some(play => play.secret === guess))
            return "A probe: it cannot be the secret";
        const claim = plays.length === 1 ? "This is the secret" : "Could be the secret";
        return this.game.dates ? `${claim}: ${sayDate(this.game, guess)}` : claim;
    }

    describePart(part) {
        if (part.length > 1)
            return countSecrets(this.game, part.length);
        const secret = part[0].secret;
        return element("b", {}, this.game.dates ? sayDate(this.game, secret) : codeText(secret));
    }

    showRemaining(plays, depth) {
        const more = counted(worstOf(plays) - depth, "more query", "more queries");
        byId("position").textContent =
            `${countSecrets(this.game, plays.length)} left, and at most ${more}.`;
        const listed = plays.slice(0, MOST_SECRETS_LISTED).map(play => this.secretButton(play));
        const unlisted = plays.length - listed.length;
        const rest = unlisted ? element("small", {}, `and ${formatCount(unlisted)} more`) : "";
        byId("remaining").replaceChildren(...listed, rest);
    }

    secretButton({secret}) {
        const click = () => {
            byId("trace").value = secret;
            this.trace();
            byId("position").focus();
        };
        const date =
            this.game.dates ? element("small", {}, " ", sayDate(this.game, secret, 3)) : "";
        return element("button", {click}, codeText(secret), date);
    }
}
