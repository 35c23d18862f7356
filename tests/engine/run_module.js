// Usage: node run_module.js MODULE.wasm [ARGUMENT]...
// Runs a WASI program that needs only the clock, its arguments and somewhere to print. One that
// could open a file or raise a signal fails to link.
/* eslint-env node */
'use strict';

const {readFileSync, writeSync} = require('fs');

const [OK, UNSUPPORTED] = [0, 52];
const args = process.argv.slice(2).map(text => Buffer.from(`${text}\0`));

// A new view each time, since growing the memory ends the old ones.
const memory = () => Buffer.from(program.exports.memory.buffer);

const system = {
  clock_time_get(clock, precision, time) {
    memory().writeBigUInt64LE(process.hrtime.bigint(), time);
    return OK;
  },
  args_sizes_get(count, size) {
    memory().writeUInt32LE(args.length, count);
    memory().writeUInt32LE(Buffer.concat(args).length, size);
    return OK;
  },
  args_get(pointers, texts) {
    for (const text of args) {
      pointers = memory().writeUInt32LE(texts, pointers);
      texts += text.copy(memory(), texts);
    }
    return OK;
  },
  fd_write(stream, pieces, count, written) {
    let size = 0;
    for (let at = pieces; at < pieces + 8 * count; at += 8) {
      size += writeSync(stream, memory(), memory().readUInt32LE(at), memory().readUInt32LE(at + 4));
    }
    memory().writeUInt32LE(size, written);
    return OK;
  },
  proc_exit: status => process.exit(status),
  // Every stream of libc refers to these.
  fd_fdstat_get: () => UNSUPPORTED,
  fd_seek: () => UNSUPPORTED,
  fd_close: () => UNSUPPORTED,
};

const program = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(process.argv[2])),
                                         {wasi_snapshot_preview1: system});
program.exports._start();
