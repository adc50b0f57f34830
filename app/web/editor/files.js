// A scenario's file keeps its own encoding and line ends.

/** @import {Step} from "./shelf.js" */

import { download } from "../files.js";

/** @param {Step} step */
function encoded({ toml, encoding }) {
  if (encoding === "utf-8") return toml;
  const bytes = new DataView(new ArrayBuffer(2 * toml.length));
  for (let at = 0; at < toml.length; at++)
    bytes.setUint16(2 * at, toml.charCodeAt(at), encoding === "utf-16le");
  return bytes;
}

/**
 * @param {string} name
 * @param {Step} step
 */
export function saveStep(name, step) {
  download(`${name}.toml`, new Blob([encoded(step)], { type: "application/toml" }));
}

/**
 * A text box knows one kind of line end, and no byte-order mark. This gives what was typed in it the
 * file's own: each line that is unchanged keeps its end, and a new one takes its neighbour's.
 * @param {string} file
 * @param {string} typed
 */
export function retyped(file, typed) {
  const mark = file.startsWith("\ufeff") ? "\ufeff" : "";
  const [was, now] = [file.slice(mark.length).split(/\r\n?|\n/), typed.split("\n")];
  const ends = file.match(/\r\n?|\n/g) ?? [];
  const first = now.findIndex((line, number) => line !== was[number]);
  const endOf = (/** @type {number} */ number) =>
    ends[first < 0 || number < first ? number : Math.max(first, number + was.length - now.length)];
  const ended = now
    .slice(0, -1)
    .map((line, number) => line + (endOf(number) ?? ends.at(-1) ?? "\n"));
  return mark + ended.join("") + now.at(-1);
}
