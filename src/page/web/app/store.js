// @ts-check
// What the page keeps, and where. The device has the form and the game as they were last changed,
// for a new tab. Each tab also has its own game in its history, which no other tab can change.
// A browser may refuse either, and the page then goes on without.

const STORED_VERSION = 2;

/** @typedef {{form?: FormValues, games?: Games}} Stored */
/** @typedef {keyof Stored} StoredPart */

/**
 * Version 1 was only ever in a tab's history, and had one game and no past.
 * @param {any} old
 * @returns {Stored & {choosing: boolean}}
 */
function fromVersion1({choosing, spec, maxDepth, mode, assist, play, page}) {
    const now = {setup: "first", mode, assist, play};
    const games = {setups: {first: {spec, maxDepth}}, now, past: []};
    return spec || page !== "[]" ? {choosing, games} : {choosing};
}

class Store {
    /**
     * @param {string} page What it was written for, since the file may be written again.
     * @param {Stored} inFile What a saved copy came with.
     */
    constructor(page, inFile) {
        this.page = page;
        this.inFile = inFile;
        /**
         * The parts that the device does not have as they are now.
         * @type {Set<StoredPart>}
         */
        this.refused = new Set();
        const kept = history.state && history.state.page === page ? history.state : {};
        /** @type {Stored & {choosing?: boolean}} */
        this.inTab =
            kept.version === 1 ? fromVersion1(kept) : kept.version === STORED_VERSION ? kept : {};
    }

    /** @param {StoredPart} part */
    key(part) { return `hitblow ${part} ${this.page}`; }

    /** @param {StoredPart} part @returns {{version?: number, value?: any}} */
    onDevice(part) {
        try {
            return JSON.parse(localStorage.getItem(this.key(part)) || "") || {};
        } catch (error) {
            return {};
        }
    }

    /** @template {StoredPart} Part @param {Part} part @returns {Stored[Part]} */
    read(part) {
        const {version, value} = this.onDevice(part);
        return this.inTab[part] || (version === STORED_VERSION && value) || this.inFile[part];
    }

    /** @template {StoredPart} Part @param {Part} part @param {Stored[Part]} value */
    write(part, value) {
        this.refused.add(part);
        try {
            // What a later hitblow wrote is left for it.
            if ((this.onDevice(part).version || 0) <= STORED_VERSION) {
                const text = JSON.stringify({version: STORED_VERSION, value});
                localStorage.setItem(this.key(part), text);
                this.refused.delete(part);
            }
        } catch (error) {
            // It is full, or forbidden.
        }
        this.keepInTab({[part]: part === "games" || this.refused.has(part) ? value : undefined});
    }

    /** @param {Store["inTab"]} changes */
    keepInTab(changes) {
        this.inTab = {...this.inTab, ...changes};
        try {
            history.replaceState({...this.inTab, version: STORED_VERSION, page: this.page}, "");
        } catch (error) {
            // Browsers limit its size, and how often it may change.
        }
    }

    forget() {
        this.keepInTab({form: undefined, games: undefined});
        this.refused.clear();
        try {
            localStorage.removeItem(this.key("form"));
            localStorage.removeItem(this.key("games"));
        } catch (error) {
            // Then nothing was kept there.
        }
    }
}
