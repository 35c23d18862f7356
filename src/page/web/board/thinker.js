// @ts-check
// Runs the advisor's errands in a worker, one at a time.

// The worker gets this function as text, with the class Engine.
function serveSearches() {
    /** @type {Engine} */
    let engine;
    let open = {description: "", handle: 0};
    self.onmessage = ({data: {bytes, description, values}}) => {
        try {
            engine = engine || new Engine(bytes);
            if (open.description !== description) {
                if (open.handle)
                    engine.ask("close", open.handle);
                open = {description, handle: engine.ask("open", description)[0].handle};
            }
            engine.stream("run_errand", [open.handle, ...values],
                          finding => postMessage({finding}));
            postMessage({done: true});
        } catch (error) {
            postMessage({done: true, failure: error instanceof Error ? error.message : "it broke"});
        }
    };
}

/**
 * @typedef {object} Search
 * @property {string} description Of the game.
 * @property {(string | number | boolean)[]} values For the module's `run_errand`, after the game.
 * @property {(finding: {kind: number, moves: string}) => void} found
 * @property {(failure: string) => void} ended With "" if all went well.
 */

class Thinker {
    /** @param {Uint8Array} bytes */
    constructor(bytes) {
        this.bytes = bytes;
        const source = `"use strict";\n${Engine}\n(${serveSearches})();`;
        this.address = URL.createObjectURL(new Blob([source], {type: "text/javascript"}));
        /** @type {Worker | undefined} */
        this.worker = undefined;
        /** @type {Search | undefined} */
        this.search = undefined;
    }

    // A page opened from a file shares no memory with its worker, and so cannot ask it to stop.
    stop() {
        if (this.search)
            this.dismissWorker();
        this.search = undefined;
    }

    dismissWorker() {
        if (this.worker)
            this.worker.terminate();
        this.worker = undefined;
    }

    /**
     * Takes the place of any search that is running.
     * @param {Search} search
     */
    start(search) {
        this.stop();
        this.search = search;
        const worker = this.worker = this.worker || new Worker(this.address);
        /** @param {string} failure */
        const end = failure => {
            if (this.search !== search)
                return;
            this.search = undefined;
            if (failure)
                this.dismissWorker();
            search.ended(failure);
        };
        worker.onerror = () => end("the browser would not run it");
        worker.onmessage = ({data}) => {
            if (data.done)
                end(data.failure || "");
            else if (this.search === search)
                search.found(data.finding);
        };
        const {description, values} = search;
        worker.postMessage({bytes: this.bytes, description, values});
    }
}
