// What the page and its workers send one another.

/** @typedef {{request: number, path: string, body?: string}} Asked From the page to the lobby. */
/** @typedef {{job: number, thread: string, brief: string}} Job From the lobby to a thinker. */
/** @typedef {{job: number, outcome?: string}} Heard The way back. With no outcome, the job is over. */
/** @typedef {{request: number, status: number, kind: string, body: Uint8Array<ArrayBuffer>}} Answered */

/**
 * @typedef {object} FromLobby
 * @property {Answered[]} responses
 * @property {string} trouble Why some of what it holds is not stored, if so.
 */

export {};
