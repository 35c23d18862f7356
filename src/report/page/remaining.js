// The secrets that are left, likeliest first, each a button that traces it. A long list says how
// much of it is shown.

const SECRETS_AT_FIRST = 24;
const SECRETS_AT_A_CLICK = 500;

class SecretList {
    constructor(game) {
        this.game = game;
        byId("more").addEventListener("click", () => this.extend(SECRETS_AT_A_CLICK)[0].focus());
    }

    show(plays) {
        this.plays = [...plays].sort((a, b) => b.weight - a.weight);
        this.weight = weightOf(plays);
        byId("remaining").replaceChildren();
        this.extend(SECRETS_AT_FIRST);
    }

    // Returns the buttons that it adds.
    extend(count) {
        const start = byId("remaining").children.length;
        const buttons = this.plays.slice(start, start + count).map(play => this.button(play));
        byId("remaining").append(...buttons);
        const listed = start + buttons.length;
        const next = Math.min(this.plays.length - listed, SECRETS_AT_A_CLICK);
        const all = countSecrets(this.game, this.plays.length);
        byId("listed").textContent = next ? `${formatCount(listed)} of ${all}` : all;
        byId("more").hidden = next === 0;
        byId("more").textContent = `Show ${next} more`;
        return buttons;
    }

    button({secret, weight}) {
        const game = this.game;
        const click = () => {
            view.change("policy", {secret: spell(game, secret), at: ""});
            byId("position").focus();
        };
        const note = text => text ? [" ", element("small", {}, text)] : [];
        return element("button", {click}, codeText(game, secret),
                       ...note(game.dates && sayDate(game, secret, 3)),
                       ...note(game.weighted && sayShare(weight, this.weight)));
    }
}
