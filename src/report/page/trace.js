// The field in which a secret is named, and the path by which a policy would find it. Nobody gave
// the replies on that path, so it has a box of its own and never reaches the board.

const MOST_SUGGESTED = 31;

function whyNoSecret(game, code) {
    if (game.dates && !dayExists(dateOf(game.dates, code)))
        return `${code} is not a secret: no day of the year is written so as ${game.dates}.`;
    const subject = `${saySecret(game, code)} is not a secret`;
    if (game.noLeadingZero && symbolsOf(game, code)[0].name === "0")
        return `${subject}: none starts with 0.`;
    if (!game.preset)
        return `${subject}: it is not on this game's list.`;
    if (!game.dates)
        return `${subject}: it repeats a symbol.`;
    return `${subject}: it repeats a digit. For every date, use hitblow analyze --game dates.`;
}

function traceSecret(game, secret) {
    view.change("policy", {secret: spell(game, secret)});
    byId("trace-path").scrollIntoView({block: "nearest"});
    byId("trace-path").focus({preventScroll: true});
}

function closeTrace() {
    view.change("board", {secret: ""});
    view.scrollToSection();
}

function tracedPath(game, policy, secret) {
    const {steps} = policy.plays.find(play => play.secret === secret);
    const supposing = `If the ${secretNoun(game)} were ${saySecret(game, secret)}, ` +
                      `${policy.name} would find it in ${countQueries(steps.length)}.`;
    const line = step => element("li", {}, codeText(game, guessOf(step)), " would get ",
                                 replyText(game, replyOf(step)));
    return [
        element("p", {id: "supposing"}, supposing), element("ol", {}, ...steps.map(line)),
        element("div", {class: "controls"}, "Your own game is below, as you left it.",
                button("Close", closeTrace, {id: "close-trace"}))
    ];
}

class Trace {
    constructor(reader, secrets) {
        const {game} = reader;
        Object.assign(this, {reader, game, secrets});
        const sample = secrets[secrets.length >> 1];
        byId("trace").placeholder =
            game.dates ? `${sample} or ${sayDate(game, sample, 3)}` : spell(game, sample);
        view.bindField(byId("trace"), "policy", secret => ({secret}));
    }

    show(typed, policy) {
        const {game, secrets} = this;
        fillField(byId("trace"), typed);
        const {code, start, remark} = readTyped(this.reader, game.dateOrder, typed);
        // A date is often typed without its leading zero. With a gap, as in 10 2, it is no such
        // code.
        const lacksZero =
            game.dateOrder && /^\d+$/.test(fold(typed)) && secrets.includes(`0${start}`);
        const meant = lacksZero ? `0${start}` : code;
        const secret = secrets.includes(meant) ? meant : undefined;
        const suggested =
            meant || !typed.trim() ? [] : secrets.filter(one => this.suggests(typed, start, one));
        const choose = one => () => traceSecret(game, one);
        byId("suggestions")
            .replaceChildren(...suggested.slice(0, MOST_SUGGESTED)
                                 .map(one => button(secretText(game, one), choose(one))));

        let sentence = typed.trim() && (code || !secret) ? remark : "";
        if (meant && !secret)
            sentence += whyNoSecret(game, meant);
        else if (suggested.length > 0)
            sentence = `${countSecrets(game, suggested.length)} to choose from` +
                       (suggested.length > MOST_SUGGESTED ? ": type more to narrow them." : ".");
        else if (start && !secret)
            sentence = `No ${secretNoun(game)} starts with ${spell(game, start)}.`;
        byId("traced").textContent = sentence;
        byId("trace-path").hidden = !secret;
        byId("trace-path").replaceChildren(...secret ? tracedPath(game, policy, secret) : []);
    }

    // Whether unfinished text could be on its way to this secret.
    suggests(typed, start, secret) {
        const forms = [spell(this.game, secret)];
        if (this.game.dateOrder) {
            const {month, day} = dateOf(this.game.dateOrder, secret);
            const name = MONTHS[month - 1];
            forms.push(`${day} ${name}`, `${name} ${day}`, `${month}/${day}`, `${day}/${month}`);
        }
        const text = fold(typed.trim());
        return (start && secret.startsWith(start)) || forms.some(one => fold(one).startsWith(text));
    }
}
