// @ts-check
// The one rule of Undo: an action puts the whole state aside, and Undo brings the last one back.

const MOST_UNDOS = 100;

/** @template {object} State Plain data, which is never changed in place. */
class Timeline {
    /** @param {State} now @param {State[]} [past] The latest last. */
    constructor(now, past = []) {
        this.now = now;
        this.past = past;
    }

    /**
     * For what the person does.
     * @param {Partial<State>} changes
     */
    act(changes) {
        const before = this.now;
        this.amend(changes);
        if (JSON.stringify(this.now) !== JSON.stringify(before))
            this.past = [...this.past, before].slice(-MOST_UNDOS);
    }

    /**
     * For what the page chooses by itself, which Undo passes over.
     * @param {Partial<State>} changes
     */
    amend(changes) { this.now = {...this.now, ...changes}; }

    canUndo() { return this.past.length > 0; }

    undo() {
        this.now = this.past[this.past.length - 1] || this.now;
        this.past = this.past.slice(0, -1);
    }
}

/**
 * Whoever keeps a table's state, on a timeline.
 * @template State
 * @typedef {object} Keeper
 * @property {(state: State) => void} act It then shows the state.
 * @property {(state: State) => void} amend The table shows it already.
 * @property {() => void} undo
 * @property {() => boolean} canUndo
 */
