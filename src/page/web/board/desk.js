// @ts-check
// The layout that "Help me" and "Play" share: a stage with the guess, a pad that shows one of
// several panes, a row of tools, the guesses so far and the secrets left. The stage, the pad and
// the tools have fixed heights, so that no control moves from under the finger.

const SECRETS_AT_FIRST = 24;
const SECRETS_AT_A_TAP = 500;

/** @param {string | Content} label @param {() => void} click @param {object} [attributes] */
const button = (label, click, attributes = {}) =>
    element("button", {type: "button", click, ...attributes},
            ...typeof label === "string" ? [label] : label);

/** @param {string} text @returns {string} */
const asSentence = text => `${text.replace(/^(the|that|a|no) /, start =>
    start[0].toUpperCase() + start.slice(1))}.`;

/** @param {(string | false | undefined)[]} texts @returns {Content} */
const notes = (...texts) =>
    texts.flatMap(text => text ? [element("p", {class: "note"}, text)] : []);

/** @param {Game} game @param {string} secret @returns {Content} */
const secretText = (game, secret) => game.dates
    ? [codeText(game, secret), " ", element("small", {}, sayDate(game, secret, 3))]
    : [codeText(game, secret)];

/** @param {Game} game @param {string} lead @param {string} guess @param {() => void} take */
const guessOffer = (game, lead, guess, take) =>
    button([`${lead}: use `, codeText(game, guess)], take, {id: "better"});

/**
 * For advice that is not ready. Under a cap that can last long, so after the usual wait the player
 * is told why, and may take the best guess so far.
 * @param {Game} game @param {Advice} advice @param {number} maxDepth @param {() => void} take
 */
function whileThinking(game, {wait, best}, maxDepth, take) {
    if (wait > 0 || !best.mayOverrun)
        return element("p", {}, "Thinking…");
    const lead = `Thinking… No sure way within ${maxDepth} yet. At a risk`;
    return guessOffer(game, lead, best.guess, take);
}

class Desk {
    /**
     * @param {HTMLElement} root
     * @param {(secret: string) => void} chooseSecret
     * @param {() => void} [escape] Called for that key.
     */
    constructor(root, chooseSecret, escape) {
        root.onkeydown = ({key, isComposing}) => {
            if (key === "Escape" && !isComposing)
                escape?.();
        };
        this.root = root;
        this.chooseSecret = chooseSecret;
        this.position = element("p", {id: "position"});
        this.turn = element("h3", {id: "turn"});
        this.badge = element("span", {id: "standing"});
        this.guess = element("div", {id: "guess"});
        this.remarks = element("div", {id: "remarks"});
        this.stage = element("div", {id: "stage", tabindex: -1}, this.position,
                             element("div", {class: "turn"}, this.turn, this.badge), this.guess,
                             this.remarks);
        this.pad = element("div", {id: "pad"});
        this.tools = element("div", {id: "tools"});
        this.history = element("ol", {id: "history"});
        this.listed = element("h3", {id: "listed"});
        this.remaining = element("div", {"id": "remaining", "aria-labelledby": "listed"});
        this.more = button("", () => {}, {id: "more"});
        this.spoken = element("p", {id: "spoken", class: "unseen", role: "status"});
        this.table = element("div", {class: "desk"}, this.stage, this.pad, this.tools);
        this.side = element("div", {class: "side"}, this.history, this.listed, this.remaining,
                            this.more);
        root.style.minHeight = "";
        root.replaceChildren(this.table, this.side, this.spoken);
    }

    /**
     * Draws, and keeps the scroll and the keyboard's focus.
     * @param {() => void} draw
     */
    redraw(draw) {
        const focused = document.activeElement;
        const hadFocus = focused && this.root.contains(focused);
        holdHeight(this.root);
        draw();
        if (!hadFocus)
            return;
        const heir = focused.isConnected ? focused : document.getElementById(focused.id);
        const usable = heir instanceof HTMLElement && !heir.closest(".away, [hidden]");
        (usable ? heir : this.stage).focus({preventScroll: true});
    }

    /** @param {HTMLElement} shown */
    showPane(shown) {
        for (const pane of this.pad.children)
            pane.classList.toggle("away", pane !== shown);
    }

    /**
     * What is not yet chosen of it is blank.
     * @param {Game} game
     * @param {string} code
     */
    showCode(game, code) {
        const row = tiles(game, code);
        for (let place = Array.from(code).length; place < game.length; place++)
            row.append(element("span", {"class": "blank", "aria-hidden": true}, "\u00a0"));
        replaceIfChanged(this.guess, row);
    }

    /**
     * For a screen reader, which would not notice the stage change.
     * @param {string} [lead]
     */
    speak(lead = "") {
        const symbols = Array.from(this.guess.querySelectorAll(".tiles > :not(.blank)"));
        const text = [lead, this.position.textContent, this.turn.textContent,
                      ...symbols.map(symbol => symbol.textContent), this.badge.textContent,
                      ...Array.from(this.remarks.children, remark => remark.textContent)];
        replaceIfChanged(this.spoken, text.filter(Boolean).join(" "));
    }

    /** @param {Game} game @param {string[]} steps @param {(index: number) => Content} beside */
    showHistory(game, steps, beside) {
        this.history.replaceChildren(...steps.map((step, index) => element(
            "li", {}, tiles(game, guessOf(step)), " ", replyShown(game, replyOf(step)), " ",
            ...beside(index))));
    }

    /** @param {Game} game @param {(most: number) => Fitting} fitting @param {number} [most] */
    showRemaining(game, fitting, most = SECRETS_AT_FIRST) {
        const {count, weight, secrets} = fitting(most);
        this.remaining.replaceChildren(...secrets.map(([secret, own]) => {
            const chance = game.weighted ? [" ", element("small", {}, sayShare(own, weight))] : [];
            const label = [...secretText(game, secret), ...chance];
            return button(label, () => this.chooseSecret(secret));
        }));
        makeOneTabStop(this.remaining);
        const next = Math.min(count - secrets.length, SECRETS_AT_A_TAP);
        const part = next ? `. The first ${formatCount(secrets.length)} are shown` : "";
        const chances = game.weighted ? ", each with its chance" : "";
        this.listed.textContent =
            count ? `Still possible: ${countSecrets(game, count)}${chances}${part}` : "";
        this.more.hidden = next === 0;
        this.more.textContent = `Show ${next} more`;
        this.more.onclick = () => {
            this.showRemaining(game, fitting, most + next);
            this.remaining.querySelectorAll("button")[most].focus();
        };
    }
}
