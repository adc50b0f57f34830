// Opening and saving a scenario's file.

import { h, notice } from "../dom.js";

const MOST_BYTES = 2 * 1024 * 1024;

/**
 * Nothing, once the user has been told why it cannot be read.
 * @param {File} file
 */
export async function textOf(file) {
  if (file.size > MOST_BYTES) return notice(`${file.name} is larger than the limit of 2 MB.`);
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  const text = reader.result;
  if (typeof text !== "string") return notice(`${file.name} cannot be read.`);
  if (!text.includes("\ufffd") && !text.includes("\0")) return text;
  return notice(`${file.name} is neither UTF-8 nor UTF-16. Save it as UTF-8, and open it again.`);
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
