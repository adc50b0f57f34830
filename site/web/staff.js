// The workers. Each runs its own copy of the program, since sharing memory needs special headers.

/** @import {Heard, Job} from "./workers/messages.js" */

import { notice } from "./dom.js";

/** An opponent, a hint and a review can all be at work, with one left over for a game that was left. */
const MOST_THINKERS = 4;

/** It is unpacked and given its type here, so the host need know nothing of either. */
const program = fetch(new URL("sandtable.bin", import.meta.url)).then(({ body }) => {
  const bytes = body?.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(bytes, { headers }));
});

/**
 * @template T
 * @param {(message: T) => void} hear
 */
export async function hire(hear) {
  const worker = new Worker(new URL("workers/worker.js", import.meta.url), { type: "module" });
  await new Promise((ready, fail) => Object.assign(worker, { onmessage: ready, onerror: fail }));
  worker.postMessage({ program: await program });
  worker.onmessage = ({ data }) =>
    data.broken
      ? notice(`Sandtable has failed. Reload the page to go on. ${data.broken}`)
      : hear(data);
  return worker;
}

/** The workers that think. */
export class Thinkers {
  /** @type {{worker: Promise<Worker>, thread: string, jobs: number}[]} */
  #all = [];

  /** @param {(heard: Heard) => void} hear */
  constructor(hear) {
    this.hear = hear;
    this.#add();
  }

  #add() {
    const hear = (/** @type {Heard} */ heard) => {
      if (heard.outcome === undefined) thinker.jobs--;
      this.hear(heard);
    };
    const thinker = { worker: hire(hear), thread: "", jobs: 0 };
    this.#all.push(thinker);
    return thinker;
  }

  /**
   * One that has followed a thread keeps it for as long as others are to be had.
   * @param {Job} job
   */
  async give(job) {
    const all = this.#all;
    const thinker =
      all.find(({ thread }) => thread === job.thread) ??
      all.find(({ thread }) => !thread) ??
      (all.length < MOST_THINKERS ? this.#add() : all.toSorted((a, b) => a.jobs - b.jobs)[0]);
    // They stand in the order of their last jobs.
    all.push(...all.splice(all.indexOf(thinker), 1));
    thinker.thread = job.thread;
    thinker.jobs++;
    (await thinker.worker).postMessage(job);
  }
}
