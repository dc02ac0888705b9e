// One web worker. It runs the build of the crate that has no window, one request at a time.

import { initSync } from "./worker_bindings.js";

/** Progress is reported no more often than this. */
const REPORT_MILLISECONDS = 50;

/** @type {(request: Uint8Array) => Uint8Array} */
let serve;
/** @type {WebAssembly.Memory} */
let memory;
/** @type {Map<string, Blob>} */
let files;
let job = freshJob();

function freshJob() {
  return { steps: 0, reportedAt: 0, panic: "", downloads: /** @type {File[]} */ ([]) };
}

const host = {
  /** @param {typeof serve} handler */
  onRequest(handler) {
    serve = handler;
  },

  stepDone() {
    job.steps += 1;
    if (performance.now() - job.reportedAt < REPORT_MILLISECONDS) return;
    job.reportedAt = performance.now();
    postMessage({ steps: job.steps });
  },

  /** @param {string} message */
  reportPanic(message) {
    job.panic = message;
  },

  listFiles: () => [...files.keys()],

  /**
   * @param {string} path
   * @param {number} most
   */
  readFile(path, most) {
    const file = files.get(path);
    if (!file) throw new Error("this browser does not hold it; open it, or drop it on the page");
    try {
      return new Uint8Array(
        new FileReaderSync().readAsArrayBuffer(file.slice(0, Math.min(most, file.size))),
      );
    } catch {
      throw new Error("it has changed or gone since you opened it; open it again");
    }
  },

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  writeFile(name, bytes) {
    // With a type of its own, the browser would add that type's ending to the name.
    job.downloads.push(new File([bytes], name, { type: "application/octet-stream" }));
  },
};

/**
 * Rust's code stops without a panic when it runs out of stack or of memory.
 * @param {unknown} thrown
 */
function endingOf(thrown) {
  if (job.panic) return { panic: job.panic };
  const lack = /stack|recursion/i.test(String(thrown)) ? "goes too deep" : "needs too much memory";
  return { error: `this ${lack} for a browser; the desktop app has more room` };
}

/** @param {Uint8Array} request */
function run(request) {
  job = freshJob();
  try {
    const reply = serve(request);
    const { steps, downloads } = job;
    const report = { steps, downloads, ending: { reply }, memory: memory.buffer.byteLength };
    postMessage(report, [reply.buffer]);
  } catch (thrown) {
    postMessage({ steps: job.steps, ending: endingOf(thrown) });
  }
}

Object.assign(globalThis, { host });

onmessage = ({ data }) => {
  if (data.module) memory = initSync({ module: data.module }).memory;
  if (data.files) files = data.files;
  if (data.request) run(data.request);
};
