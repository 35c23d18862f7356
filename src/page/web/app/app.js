// @ts-check
// The page: a choice of games, and the one that is being played.

// Each may hold long lists, so Undo goes back through no more than this many games.
const MOST_SETUPS = 4;

/**
 * @typedef {object} PageData
 * @property {string} version
 * @property {string} module
 * @property {number} maxDepth
 * @property {boolean} hosted
 * @property {Game} [game] The page's own.
 * @property {string} [moves] Of a policy for that game.
 * @property {{name: string, version: number} & Stored} [copy] In a page that saved itself.
 */

/**
 * @typedef {object} Setup
 * @property {GameSpec} [spec] Without one, the game is the page's own.
 * @property {string} [restriction] In place of the one that the page's own game has.
 * @property {number} maxDepth
 */

/**
 * @typedef {object} AppState
 * @property {string} setup Its key, or "" while no game is chosen.
 * @property {string} mode "assist" or "play".
 * @property {BoardState} assist
 * @property {PracticeState} [play]
 */

/** @typedef {{setups: {[key: string]: Setup}, now: AppState, past: AppState[]}} Games */

/**
 * Where these agree, a guess and its reply mean the same.
 * @param {Game} game
 */
const secretsKey = game =>
    JSON.stringify([game.name, game.dates, game.goal, game.alphabet.map(({name}) => name).join()]);

class App {
    /** @param {PageData} data @param {HTMLElement} blank As for `saveCopy`. */
    constructor(data, blank) {
        const bytes = moduleBytes(data.module);
        const {game, maxDepth, copy} = this.data = data;
        this.engine = new Engine(bytes, UNICODE);
        this.thinker = new Thinker(bytes);
        /** @type {{setup: string, referee: Referee} | undefined} */
        this.open = undefined;
        /** @type {{mode: string, view: Board | Practice} | undefined} */
        this.table = undefined;
        const page = [...game ? [game.name, game.guesses, game.goal, maxDepth] : [],
                      ...copy ? [copy.name] : []];
        this.store = new Store(JSON.stringify(page), copy || {});
        this.chooser = new Chooser(this.engine, data, this.store.read("form"), {
            start: (setup, mode) => this.begin(setup, mode),
            keep: form => this.keep("form", form),
            forget: () => this.forget(),
            recall: games => this.recall(games),
            saveCopy: form => saveCopy(blank, this.dataOfCopy(form))
        });
        byId("games").onclick = () => this.choose(true);
        for (const mode of ["assist", "play"])
            byId(`to-${mode}`).onclick = () => this.act({mode});

        const {setups, now} = this.firstGames();
        this.setups = setups;
        this.timeline = new Timeline(now);
        this.choosing = Boolean(this.store.inTab.choosing);
        try {
            this.load(this.store.read("games") || this.firstGames());
        } catch (error) {
            this.load(this.firstGames()); // what was stored is damaged
        }
    }

    /** @returns {Games} */
    firstGames() {
        const {game, maxDepth} = this.data;
        const now = {setup: game ? "first" : "", mode: "assist", assist: NEW_BOARD};
        return {setups: game ? {first: {maxDepth}} : {}, now, past: []};
    }

    /** @param {Games} games */
    load({setups, now, past}) {
        this.closeGame();
        this.setups = setups;
        this.timeline = new Timeline(now, [...past]);
        this.show();
    }

    /**
     * With only the setups that are still needed.
     * @returns {Games}
     */
    games() {
        const {now, past} = this.timeline;
        const latestFirst = new Set([...past, now].reverse().map(({setup}) => setup));
        const keys = [...latestFirst].slice(0, MOST_SETUPS);
        const cut = past.map(({setup}) => keys.includes(setup)).lastIndexOf(false);
        const setups = Object.fromEntries(keys.map(key => [key, this.setups[key]]));
        return {setups, now, past: past.slice(cut + 1)};
    }

    /** @template {StoredPart} Part @param {Part} part @param {Stored[Part]} value */
    keep(part, value) {
        this.store.write(part, value);
        byId("unkept").hidden = this.store.refused.size === 0;
    }

    forget() {
        const games = this.games();
        this.load(this.firstGames());
        this.store.forget();
        return games;
    }

    /** @param {Games} games What `forget` gave. */
    recall({setups, now}) {
        this.setups = {...this.setups, ...setups};
        this.record(now);
        this.show();
    }

    /**
     * The copy opens on the same game, at its start.
     * @param {FormValues} form
     * @returns {PageData}
     */
    dataOfCopy(form) {
        const {setup} = this.timeline.now;
        const games = {setups: {[setup]: this.setups[setup]}, past: [],
                       now: {setup, mode: "assist", assist: NEW_BOARD}};
        const name = crypto.getRandomValues(new Uint32Array(2)).join("-");
        return {...this.data, hosted: false, copy: {name, version: STORED_VERSION, form, games}};
    }

    /** @param {Partial<AppState>} changes */
    record(changes) {
        if (this.timeline.now.setup)
            this.timeline.act(changes);
        else
            this.timeline.amend(changes); // there was no game to go back to
        this.keep("games", this.games());
    }

    /** @param {Partial<AppState>} changes */
    act(changes) {
        this.record(changes);
        this.choose(false);
    }

    /** @param {Partial<AppState>} changes */
    amend(changes) {
        this.timeline.amend(changes);
        this.keep("games", this.games());
    }

    undo() {
        const {table} = this;
        this.timeline.undo();
        this.keep("games", this.games());
        this.show();
        if (this.table !== table)
            byId("back").focus({preventScroll: true});
    }

    /** @param {boolean} choosing */
    choose(choosing) {
        if (choosing !== this.choosing)
            this.store.keepInTab({choosing});
        this.choosing = choosing;
        this.show();
    }

    /**
     * Throws the reason if there is no such game.
     * @param {Setup} setup
     */
    refereeOf({spec, restriction}) {
        const own = /** @type {Game} */ (this.data.game);
        return new Referee(this.engine,
                           spec || {...own, restriction: restriction ?? own.restriction});
    }

    /**
     * A game among the same secrets goes on, whatever else has changed.
     * @param {Setup} setup @param {string} mode
     */
    begin(setup, mode) {
        const referee = this.refereeOf(setup);
        const {game} = referee;
        referee.close();
        const {now} = this.timeline;
        /** @param {Game} one @param {Setup} its */
        const keyOf = (one, its) =>
            [secretsKey(one), one.guesses, its.maxDepth, !its.spec].join(" ");
        const before = this.open?.referee.game;
        const goesOn = before && secretsKey(before) === secretsKey(game);
        const isSame = before && keyOf(before, this.setups[now.setup]) === keyOf(game, setup);
        const key = isSame ? now.setup : keyOf(game, setup);
        const isBegun = now.assist.moves.length > 0 || now.assist.isOwn;
        this.setups = {...this.setups, [key]: setup};
        this.act({setup: key, mode, assist: isSame || (goesOn && isBegun) ? now.assist : NEW_BOARD,
                  play: goesOn ? now.play : undefined});
        scrollTo(0, 0);
        byId("stage").focus({preventScroll: true});
    }

    closeTable() {
        this.table?.view.close();
        this.table = undefined;
    }

    closeGame() {
        this.closeTable();
        this.open?.referee.close();
        this.open = undefined;
    }

    show() {
        const {setup, mode} = this.timeline.now;
        if (this.open?.setup !== setup) {
            this.closeGame();
            this.open = setup ? {setup, referee: this.refereeOf(this.setups[setup])} : undefined;
        }
        const choosing = this.choosing = this.choosing || !setup;
        if (choosing || this.table?.mode !== mode)
            this.closeTable();
        byId("chooser").hidden = !choosing;
        byId("game").hidden = choosing;
        byId("modes").hidden = !setup;
        byId("games").setAttribute("aria-current", String(choosing));
        for (const one of ["assist", "play"])
            byId(`to-${one}`).setAttribute("aria-current", String(!choosing && one === mode));
        if (choosing || !this.open)
            return;
        const {referee} = this.open;
        const {view} = this.table = this.table || {mode, view: this.layTable(referee, mode)};
        if (view instanceof Board) {
            view.show(this.timeline.now.assist);
            return;
        }
        const play = this.timeline.now.play || Practice.start(referee);
        if (play !== this.timeline.now.play)
            this.amend({play});
        view.show(play);
    }

    /** @param {Referee} referee @param {string} mode */
    layTable(referee, mode) {
        const {game} = referee;
        const {thinker, data} = this;
        const {spec, maxDepth} = this.setups[this.timeline.now.setup];
        document.title = `${gameTitle(game)} · hitblow`;
        byId("title").textContent = gameTitle(game);
        byId("rules").textContent =
            gameRules(game) + (maxDepth ? ` It allows ${countQueries(maxDepth)}.` : "");
        byId("reply-rule").textContent = replyRule(game);
        /** @type {Keeper<any>} */
        const keeper = {
            act: state => this.act({[mode]: state}),
            amend: state => this.amend({[mode]: state}),
            undo: () => this.undo(),
            canUndo: () => this.timeline.canUndo()
        };
        if (mode === "play")
            return new Practice(byId("board"), referee, thinker, maxDepth, keeper);
        const board = new Board(byId("board"), referee, thinker, maxDepth, keeper);
        const isAsWritten = game.guesses === data.game?.guesses && maxDepth === data.maxDepth;
        if (data.moves && !spec && isAsWritten)
            board.follow({name: "your policy", moves: data.moves, proven: false});
        return board;
    }
}

addEventListener("DOMContentLoaded", async () => {
    const blank = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
    const data = JSON.parse(byId("data").textContent || "");
    ignoreDoubleTaps();
    try {
        new App(data, blank);
    } catch (error) {
        byId("broken").textContent = "This page could not start. It needs a browser from 2023 or " +
            `later, with WebAssembly turned on. The browser said: ${reasonOf(error)}`;
    }
    byId("credit").textContent = `Made by hitblow ${data.version}. `;
    byId("credit").append(data.hosted ? await installApp() : "It uses no network.");
});
