// Talking to the server.

/** @import {Objection} from "./types.js" */

import { notice } from "./dom.js";

/** A request that failed. The status is 0 if the server did not answer. */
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
 * @param {string} path
 * @param {unknown} [body] Makes it a POST.
 */
export async function request(path, body) {
  const post = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const plain = (/** @type {string} */ text) => ({
    text,
    reason: null,
    clause: 0,
    can_overrule: false,
  });
  const response = await fetch(`api/${path}`, body === undefined ? {} : post).catch(() => {
    throw new Fault(
      0,
      plain("The server is not answering. Start it again with “sandtable play”: nothing is lost."),
    );
  });
  if (response.ok) return response;
  const json = response.headers.get("content-type")?.includes("json");
  const objection = json
    ? (await response.json()).error
    : plain((await response.text()) || "The server failed.");
  throw new Fault(response.status, objection);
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
