// @ts-check
// The page: a choice of games, and the one that is being played. All of that is kept with the tab's
// history, which a reload leaves alone and no other tab can change.

const SAVED_VERSION = 1;

/**
 * @typedef {object} Saved
 * @property {number} version
 * @property {string} page What the page was written for, since the file may be written again.
 * @property {boolean} choosing
 * @property {GameSpec} [spec] Without one, the game is the page's own.
 * @property {number} maxDepth
 * @property {string} mode "assist" or "play".
 * @property {BoardState} assist
 * @property {PracticeState} [play]
 */

class App {
    /** @param {{module: string, maxDepth: number, game?: Game, moves?: string}} data */
    constructor(data) {
        const bytes = moduleBytes(data.module);
        const {game, maxDepth} = this.data = data;
        this.engine = new Engine(bytes, UNICODE);
        this.thinker = new Thinker(bytes);
        /** @type {Referee | undefined} */
        this.referee = undefined;
        /** @type {Board | Practice | undefined} */
        this.table = undefined;
        const page = JSON.stringify(game ? [game.name, game.guesses, game.goal, maxDepth] : []);
        const kept = history.state;
        /** @type {Saved} */
        this.saved = kept && kept.version === SAVED_VERSION && kept.page === page ? kept : {
            version: SAVED_VERSION, page, choosing: !game, maxDepth, mode: "assist",
            assist: {moves: [], guess: ""}
        };
        new Chooser(this.engine, maxDepth, (...choice) => this.begin(...choice));
        byId("games").onclick = () => this.turnTo({choosing: true});
        for (const mode of ["assist", "play"])
            byId(`to-${mode}`).onclick = () => this.turnTo({choosing: false, mode});
        const spec = this.saved.spec || game;
        if (spec)
            this.referee = new Referee(this.engine, spec);
        this.show();
    }

    /** @param {Partial<Saved>} changes */
    save(changes) {
        this.saved = {...this.saved, ...changes};
        history.replaceState(this.saved, "");
    }

    /** @param {Partial<Saved>} changes */
    turnTo(changes) {
        this.save(changes);
        this.show();
    }

    /** @param {GameSpec} spec @param {number} maxDepth @param {string} mode */
    begin(spec, maxDepth, mode) {
        const referee = new Referee(this.engine, spec);
        this.closeTable();
        if (this.referee)
            this.referee.close();
        this.referee = referee;
        this.turnTo({choosing: false, spec, maxDepth, mode, assist: {moves: [], guess: ""},
                     play: undefined});
        scrollTo(0, 0);
        byId("stage").focus({preventScroll: true});
    }

    closeTable() {
        if (this.table)
            this.table.close();
        this.table = undefined;
    }

    show() {
        const {referee, saved: {choosing, mode, maxDepth}} = this;
        this.closeTable();
        byId("chooser").hidden = !choosing;
        byId("game").hidden = choosing;
        byId("modes").hidden = !referee;
        byId("games").setAttribute("aria-current", String(choosing));
        for (const one of ["assist", "play"])
            byId(`to-${one}`).setAttribute("aria-current", String(!choosing && one === mode));
        if (choosing || !referee)
            return;
        const {game} = referee;
        document.title = `${gameTitle(game)} · hitblow`;
        byId("title").textContent = gameTitle(game);
        byId("rules").textContent =
            gameRules(game) + (maxDepth ? ` It allows ${countQueries(maxDepth)}.` : "");
        byId("reply-rule").textContent = replyRule(game);
        this.table = mode === "play" ? this.practise(referee) : this.assist(referee);
    }

    /** @param {Referee} referee */
    assist(referee) {
        const {maxDepth, spec} = this.saved;
        const {moves} = this.data;
        /** @type {Board} */
        const board = new Board(byId("board"), referee, this.thinker, maxDepth, {
            change: (assist, isMove) => {
                this.save({assist});
                if (isMove)
                    board.show(assist);
            }
        });
        if (moves && !spec)
            board.follow({name: "your policy", moves, proven: false});
        board.show(this.saved.assist);
        return board;
    }

    /** @param {Referee} referee */
    practise(referee) {
        /** @param {PracticeState} play */
        const change = play => {
            this.save({play});
            practice.show(play);
        };
        const practice =
            new Practice(byId("board"), referee, this.thinker, this.saved.maxDepth, change);
        change(this.saved.play || Practice.start(referee));
        return practice;
    }
}

addEventListener("DOMContentLoaded", () => {
    const data = JSON.parse(byId("data").textContent || "");
    byId("credit").textContent = `Made by hitblow ${data.version}. It uses no network.`;
    ignoreDoubleTaps();
    try {
        new App(data);
    } catch (error) {
        byId("broken").textContent = "This page could not start. It needs a browser from 2023 or " +
            `later, with WebAssembly turned on. The browser said: ${reasonOf(error)}`;
    }
});
