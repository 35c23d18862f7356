// @ts-check
// Runs the searches in a worker, one at a time.

// The worker gets this function as text, with the class Engine.
function serveSearches() {
    /** @type {Engine} */
    let engine;
    let open = {description: "", handle: 0};
    self.onmessage = ({data: {bytes, description, call, values}}) => {
        try {
            engine = engine || new Engine(bytes);
            if (open.description !== description) {
                if (open.handle)
                    engine.ask("close", open.handle);
                open = {description, handle: engine.ask("open", description)[0].handle};
            }
            engine.stream(call, [open.handle, ...values], answer => postMessage({answer}));
            postMessage({done: true});
        } catch (error) {
            postMessage({done: true, failure: error instanceof Error ? error.message : "it broke"});
        }
    };
}

/**
 * @typedef {object} Search
 * @property {Referee} referee
 * @property {string} call
 * @property {(string | number | boolean)[]} values Those after the game.
 * @property {(answer: any) => void} answered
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
                search.answered(data.answer);
        };
        const {referee: {description}, call, values} = search;
        worker.postMessage({bytes: this.bytes, description, call, values});
    }
}
