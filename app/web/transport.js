// How the page reaches the lobby: over HTTP, to the binary. The site has its own module of this name.

/** @import {Attributes} from "./dom.js" */

import { h } from "./dom.js";

/** What the player is told when nothing answers. */
export const SILENCE =
  "The server is not answering. Start it again with “sandtable play”: nothing is lost.";

/** Who can open a link to this page. */
export const REACH = "It opens wherever “sandtable play” is running at this same address.";

/**
 * @param {string} path
 * @param {string} [body] JSON, which makes it a POST.
 */
export function send(path, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body };
  return fetch(`api/${path}`, body === undefined ? {} : post);
}

/**
 * A drawing of the lobby's, which is asked for when it comes into view.
 * @param {string} path
 * @param {string} alt
 */
export function picture(path, alt) {
  return h("img", { loading: "lazy", src: `api/${path}`, alt });
}

/**
 * A link to a page of the lobby's. It opens in a new tab, unless it has a `download` name.
 * @param {string} path
 * @param {string} label
 * @param {Attributes} attributes
 */
export function link(path, label, attributes = {}) {
  return h(
    "a",
    { href: `api/${path}`, target: !attributes.download && "_blank", ...attributes },
    label,
  );
}
