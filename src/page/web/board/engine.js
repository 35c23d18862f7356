// @ts-check
// The WebAssembly module, whose calls are those of src/page/module/module.h.

// The worker gets this class as text, so it may use nothing of the other scripts.
class Engine {
    /**
     * @param {Uint8Array} bytes
     * @param {typeof UNICODE} [unicode] For reading what is typed, which a worker never does.
     */
    constructor(bytes, unicode) {
        /** @type {(answer: any) => void} */
        this.listener = () => {};
        this.unread = "";
        this.decoder = new TextDecoder();
        const unsupported = () => 52;
        const system = {
            clock_time_get: this.tellTime.bind(this),
            fd_write: this.takeOutput.bind(this),
            environ_sizes_get: this.tellNoEnvironment.bind(this),
            environ_get: () => 0,
            fd_fdstat_get: unsupported,
            fd_seek: unsupported,
            fd_close: unsupported,
            proc_exit: () => { throw new Error("the engine gave up"); }
        };
        const imports = {wasi_snapshot_preview1: system, unicode: this.unicodeImports(unicode)};
        /** @type {any} */
        this.exports = new WebAssembly.Instance(new WebAssembly.Module(bytes), imports).exports;
        this.exports._initialize();
    }

    /**
     * What module/typed.c asks for.
     * @param {any} unicode
     * @returns {{[name: string]: (...values: number[]) => number | object}}
     */
    unicodeImports(unicode) {
        const encoder = new TextEncoder();
        const decoder = new TextDecoder("utf-8", {ignoreBOM: true});
        /** @param {number} at @param {number} size */
        const bytes = (at, size) => new Uint8Array(this.exports.memory.buffer, at >>> 0, size);
        return {
            character_size: (at, size) =>
                encoder.encode(unicode.charactersOf(decoder.decode(bytes(at, size)))[0]).length,
            fold: (at, size, isTurkish, out, room) => encoder.encodeInto(
                unicode.fold(decoder.decode(bytes(at, size)), isTurkish), bytes(out, room))
        };
    }

    /** @param {number[]} sizes Where to write the number of variables, and their bytes. */
    tellNoEnvironment(...sizes) {
        sizes.forEach(at => new DataView(this.exports.memory.buffer).setUint32(at, 0));
        return 0;
    }

    /** @param {number} _clock @param {bigint} _precision @param {number} result */
    tellTime(_clock, _precision, result) {
        const nanoseconds = BigInt(Math.ceil(performance.now() * 1e6));
        new DataView(this.exports.memory.buffer).setBigUint64(result, nanoseconds, true);
        return 0;
    }

    /**
     * @param {number} _stream
     * @param {number} pieces
     * @param {number} count
     * @param {number} result
     */
    takeOutput(_stream, pieces, count, result) {
        const memory = new DataView(this.exports.memory.buffer);
        let written = 0;
        for (let at = pieces; at < pieces + 8 * count; at += 8) {
            const piece = new Uint8Array(memory.buffer, memory.getUint32(at, true),
                                         memory.getUint32(at + 4, true));
            const lines = this.decoder.decode(piece, {stream: true}).split("\n");
            lines[0] = this.unread + lines[0];
            this.unread = lines.pop() || "";
            lines.forEach(line => this.listener(JSON.parse(line)));
            written += piece.length;
        }
        memory.setUint32(result, written, true);
        return 0;
    }

    /** @param {string} text */
    copyIn(text) {
        const bytes = new TextEncoder().encode(`${text}\0`);
        const address = this.exports.malloc(bytes.length) >>> 0;
        if (!address)
            throw new Error("out of memory");
        new Uint8Array(this.exports.memory.buffer).set(bytes, address);
        return address;
    }

    /**
     * Gives `listener` each answer as it comes. Throws the engine's reason for a refusal.
     * @param {string} call
     * @param {(string | number | boolean)[]} values
     * @param {(answer: any) => void} listener
     */
    stream(call, values, listener) {
        this.listener = listener;
        const passed = values.map(one => typeof one === "string" ? this.copyIn(one) : Number(one));
        const reason = this.exports[`page_${call}`](...passed);
        passed.filter((_, i) => typeof values[i] === "string").forEach(this.exports.free);
        if (reason) {
            const bytes = new Uint8Array(this.exports.memory.buffer, reason);
            throw new Error(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))));
        }
    }

    /** @param {string} call @param {(string | number | boolean)[]} values */
    ask(call, ...values) {
        /** @type {any[]} */
        const answers = [];
        this.stream(call, values, answer => answers.push(answer));
        return answers;
    }
}

/** @param {string} base64 */
const moduleBytes = base64 => Uint8Array.from(atob(base64), letter => letter.charCodeAt(0));

/** @param {unknown} error */
const reasonOf = error => error instanceof Error ? error.message : String(error);
