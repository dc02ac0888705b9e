// The web workers, and which of them takes which job. `src/platform/browser/pool.rs` calls this.
//
// A busy worker hears no message, so the only way to cancel its job is to end it.

import { wake } from "./events.js";

/** A job that is dropped may still finish within this time, which saves its worker and its cache. */
const GRACE_MILLISECONDS = 150;
/** A large data set takes seconds to read again, and its jobs all end by themselves. */
const DATA_SET_GRACE_MILLISECONDS = 10_000;
const MOST_IDLE = 3;
/** A worker's memory never shrinks, so one that has grown past this is ended after its job. */
const MOST_IDLE_BYTES = 200 << 20;

/**
 * @typedef {{ reply?: Uint8Array, error?: string, panic?: string }} Ending
 * @typedef {{ steps: number, ending?: Ending, downloads?: File[], memory?: number }} Report
 * @typedef {{ id: number, request: Uint8Array, steps: number, ending?: Ending }} Job
 */

/**
 * The jobs that have not been dropped.
 * @type {Map<number, Job>}
 */
const jobs = new Map();
/** @type {Set<Queue>} */
const queues = new Set();
let nextId = 0;
let hasAnyEnded = false;
/** @type {Map<string, Blob>} */
let files = new Map();
/** @type {{ module: WebAssembly.Module, script: string, download: (file: File) => void }} */
let setup;

/** A worker and its jobs. The first is the one that is running. */
class Queue {
  /** @type {Job[]} */
  jobs = [];
  /**
   * The cache that its worker holds.
   * @type {string | undefined}
   */
  cache;
  worker = this.spawn();

  spawn() {
    const worker = new Worker(setup.script, { type: "module" });
    worker.onmessage = (message) => this.hear(message.data);
    worker.onerror = () => {
      queues.delete(this);
      const error = "a background worker could not start; reload the page";
      this.jobs.splice(0).forEach((job) => end(job, { error }));
    };
    worker.postMessage({ module: setup.module, files });
    return worker;
  }

  get isOnlyFinishing() {
    return this.jobs.every((job) => !jobs.has(job.id));
  }

  /** @param {Job} job */
  push(job) {
    if (this.jobs.push(job) === 1) this.startFirst();
  }

  startFirst() {
    const request = this.jobs[0]?.request;
    if (request) this.worker.postMessage({ request }, [request.buffer]);
  }

  /** @param {Report} report */
  hear({ steps, ending, downloads = [], memory = 0 }) {
    const job = this.jobs[0];
    job.steps = steps;
    if (!ending) return;
    if (jobs.has(job.id)) downloads.forEach(setup.download);
    end(job, ending);
    const isBloated = !this.cache && memory > MOST_IDLE_BYTES;
    if (!ending.reply || isBloated) this.replaceWorker();
    this.goOn();
  }

  /** @param {Job} job */
  drop(job) {
    if (job !== this.jobs[0]) {
      this.jobs = this.jobs.filter((other) => other !== job);
      return;
    }
    const grace = this.cache === "data set" ? DATA_SET_GRACE_MILLISECONDS : GRACE_MILLISECONDS;
    setTimeout(() => {
      if (job !== this.jobs[0]) return;
      end(job, {});
      this.replaceWorker();
      this.goOn();
    }, grace);
  }

  endWorker() {
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
  }

  replaceWorker() {
    this.endWorker();
    this.worker = this.spawn();
  }

  goOn() {
    this.jobs.shift();
    this.startFirst();
    for (const surplus of idleQueues().slice(MOST_IDLE)) {
      surplus.endWorker();
      queues.delete(surplus);
    }
  }
}

function idleQueues() {
  return [...queues].filter((queue) => !queue.cache && queue.jobs.length === 0);
}

function addQueue() {
  const queue = new Queue();
  queues.add(queue);
  return queue;
}

/**
 * A dragged slider drops a job in every frame, so waiting for a dropped job beats a new worker.
 * @param {string | undefined} cache
 */
function queueFor(cache) {
  const all = [...queues];
  const queue =
    all.find((queue) => cache && queue.cache === cache) ??
    idleQueues()[0] ??
    all.find((queue) => !queue.cache && queue.isOnlyFinishing) ??
    addQueue();
  queue.cache = cache;
  return queue;
}

/**
 * @param {Job} job
 * @param {Ending} ending
 */
function end(job, ending) {
  job.ending = ending;
  hasAnyEnded = true;
  wake();
}

/**
 * Two start at once: one for the game that opens, and one for the next thing that is asked.
 * @param {typeof setup} given
 */
export function startWorkers(given) {
  setup = given;
  addQueue();
  addQueue();
}

/** @param {Map<string, Blob>} readable */
export function shareFiles(readable) {
  files = readable;
  queues.forEach((queue) => queue.worker.postMessage({ files }));
}

export const jobFunctions = {
  /**
   * @param {Uint8Array} request
   * @param {string | undefined} cache
   */
  startJob(request, cache) {
    const job = { id: nextId++, request, steps: 0 };
    jobs.set(job.id, job);
    queueFor(cache).push(job);
    return job.id;
  },

  /** @param {number} id */
  dropJob(id) {
    const job = jobs.get(id);
    jobs.delete(id);
    if (job) queues.forEach((queue) => queue.drop(job));
  },

  /** @param {number} id */
  takeEnding: (id) => jobs.get(id)?.ending,

  /** @param {number} id */
  stepsDone: (id) => jobs.get(id)?.steps ?? 0,

  runningJobs: () => [...queues].reduce((total, queue) => total + queue.jobs.length, 0),

  anyJobEnded() {
    const answer = hasAnyEnded;
    hasAnyEnded = false;
    return answer;
  },

  parallelJobs: () => Math.min(Math.max(navigator.hardwareConcurrency, 2), 16),
};
