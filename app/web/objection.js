// Why a request failed, for the page's calls and the site's links alike.

/** @import {Objection} from "./types.js" */

/**
 * One that has only words.
 * @param {string} text
 * @returns {Objection}
 */
export function objection(text) {
  return { text, reason: null, clause: 0, can_overrule: false };
}

/**
 * @param {Response} response A failure.
 * @returns {Promise<Objection>}
 */
export async function objectionIn(response) {
  if (response.headers.get("content-type")?.includes("json")) return (await response.json()).error;
  return objection((await response.text()) || "The server failed.");
}
