// Talking to the lobby.

/** @import {Objection} from "./types.js" */

import { notice } from "./dom.js";
import { objection, objectionIn } from "./objection.js";
import { SILENCE, send } from "./transport.js";

/** A request that failed. The status is 0 if nothing answered. */
export class Fault extends Error {
  /**
   * @param {number} status
   * @param {Objection} objection
   */
  constructor(status, objection) {
    super(objection.text);
    this.status = status;
    this.objection = objection;
  }
}

/**
 * A fault that has only words.
 * @param {string} text
 */
export function refusal(text, status = 422) {
  return new Fault(status, objection(text));
}

/**
 * @param {string} path
 * @param {unknown} [body] Makes it a POST.
 */
export async function request(path, body) {
  const response = await send(path, JSON.stringify(body)).catch(() => {
    throw refusal(SILENCE, 0);
  });
  if (response.ok) return response;
  throw new Fault(response.status, await objectionIn(response));
}

/**
 * @template T
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<T>}
 */
export async function call(path, body) {
  return (await request(path, body)).json();
}

/**
 * Tells the player of a failed request. One that was merely stale needs no word.
 * @param {unknown} error
 */
export function complain(error) {
  if (!(error instanceof Fault)) throw error;
  if (error.status !== 409) notice(error.message);
}

/** A name for one wish to begin a game, so that a second click begins no second game. */
export function ticket() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/**
 * Asks for a new game, and goes to it.
 * @param {string} path
 * @param {object} body
 */
export async function begin(path, body) {
  try {
    /** @type {{id: string}} */
    const { id } = await call(path, body);
    location.hash = `/game/${encodeURIComponent(id)}`;
  } catch (error) {
    complain(error);
  }
}
