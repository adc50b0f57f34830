// How the page reaches the lobby on the site: by messages to a worker. It stands in for the binary's
// module of this name, and has the same exports.

/** @import {Attributes} from "./dom.js" */
/** @import {FromLobby, Job} from "./workers/messages.js" */

import { h, notice } from "./dom.js";
import { download } from "./files.js";
import { objectionIn } from "./objection.js";
import { alarm } from "./alarm.js";
import { Thinkers, hire } from "./staff.js";

export const SILENCE = "Sandtable could not be loaded. Check the connection, and reload the page.";

export const REACH = "Anyone can open it, and nothing is uploaded.";

/** Who waits for each request. @type {Map<number, (response: Response) => void>} */
const waiting = new Map();
let requests = 0;

/** @type {Promise<Worker>} */
const lobby = hire((/** @type {FromLobby | Job} */ message) => {
  if ("brief" in message) return thinkers.give(message);
  alarm(message.trouble);
  for (const { request, status, kind, body } of message.responses) {
    waiting.get(request)?.(new Response(body, { status, headers: { "content-type": kind } }));
    waiting.delete(request);
  }
});
const thinkers = new Thinkers(async (heard) => (await lobby).postMessage(heard));

/**
 * @param {string} path
 * @param {string} [body]
 * @returns {Promise<Response>}
 */
export async function send(path, body) {
  const [worker, request] = [await lobby, ++requests];
  // A browser may clear a site's store to make room, unless it has agreed not to.
  if (["games", "campaigns", "files"].includes(path) && body) navigator.storage?.persist();
  worker.postMessage({ request, path, body });
  return new Promise((done) => waiting.set(request, done));
}

/** Drawings are asked for one at a time, so that a click never waits for more than one. */
let drawing = Promise.resolve();

/**
 * @param {string} path
 * @param {string} alt
 */
export function picture(path, alt) {
  const image = h("img");
  const draw = async () => {
    const response = image.isConnected && (await send(path));
    if (!response || !response.ok) return;
    image.onload = () => URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(await response.blob());
    image.alt = alt;
  };
  const watcher = new IntersectionObserver(
    (sightings) => {
      if (!sightings.some((sighting) => sighting.isIntersecting)) return;
      watcher.disconnect();
      drawing = drawing.then(draw);
    },
    { rootMargin: "200px" },
  );
  watcher.observe(image);
  return image;
}

/**
 * @param {string} path
 * @param {string} label
 * @param {Attributes} attributes
 */
export function link(path, label, { download: name, ...attributes } = {}) {
  const follow = async (/** @type {MouseEvent} */ event) => {
    event.preventDefault();
    // A tab that is opened after a wait is taken for a pop-up.
    const [tab, response] = [name ? null : window.open(), await send(path)];
    if (!response.ok) {
      tab?.close();
      notice((await objectionIn(response)).text);
    } else if (tab) tab.location.href = URL.createObjectURL(await response.blob());
    else download(String(name || "sandtable.html"), await response.blob());
  };
  return h("a", { href: location.href, onclick: follow, ...attributes }, label);
}

// It keeps the site's files for use offline. It is fetched after the program, so as not to slow that.
lobby.then(() => navigator.serviceWorker?.register("offline.js"));
