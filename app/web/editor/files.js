// Opening and saving a scenario's file.

import { h, notice } from "../dom.js";

const MOST_BYTES = 2 * 1024 * 1024;

/**
 * UTF-16 is known by its byte-order mark.
 * @param {Uint8Array} bytes
 */
function encoding([first, second]) {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

/**
 * Nothing, once the user has been told why it cannot be read.
 * @param {File} file
 */
export async function textOf(file) {
  if (file.size > MOST_BYTES) return notice(`${file.name} is larger than the limit of 2 MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder(encoding(bytes), { fatal: true }).decode(bytes);
  } catch {
    return notice(`${file.name} is neither UTF-8 nor UTF-16. Save it as UTF-8, and open it again.`);
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  h("a", { href, download: `${name}.toml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
