// What the program has to send. The lobby's answers wait here until its changes are stored.

/** @import {Answered} from "./messages.js" */

export const outbox = {
  /** @type {Answered[]} */
  responses: [],
  /** The number of the lobby's latest job, or of the one that a thinker is doing. */
  job: 0,
};

/** @type {(request: number, status: number, kind: string, body: Answered["body"]) => void} */
export function respond(request, status, kind, body) {
  outbox.responses.push({ request, status, kind, body });
}

/** @type {(thread: string, brief: string) => number} */
export function commission(thread, brief) {
  postMessage({ job: ++outbox.job, thread, brief });
  return outbox.job;
}

/** @param {string} outcome */
export function tell(outcome) {
  postMessage({ job: outbox.job, outcome });
}

/** @param {string} why */
export function broken(why) {
  postMessage({ broken: why });
}
