// Files that come in from the player's device, and go out to it.

import { complain, request } from "./api.js";
import { h, notice } from "./dom.js";

/** The encoding that each byte-order mark stands for. */
const MARKS = new Map([
  ["255,254", "utf-16le"],
  ["254,255", "utf-16be"],
]);

/**
 * A byte-order mark stays in the text.
 * @param {ArrayBuffer} bytes
 */
export function decoded(bytes) {
  const encoding = MARKS.get(String(new Uint8Array(bytes.slice(0, 2)))) ?? "utf-8";
  return { text: new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes), encoding };
}

/**
 * Nothing, once the user has been told why it cannot be read.
 * @param {File} file
 * @param {number} megabytes
 */
export async function textOf(file, megabytes) {
  if (file.size > megabytes * 2 ** 20)
    return notice(`${file.name} is larger than the limit of ${megabytes} MB.`);
  const bytes = await file.arrayBuffer().catch(() => notice(`${file.name} cannot be read.`));
  if (!bytes) return;
  const read = decoded(bytes);
  if (!read.text.includes("\ufffd") && !read.text.includes("\0")) return read;
  return notice(`${file.name} is neither UTF-8 nor UTF-16. Save it as UTF-8, and open it again.`);
}

/**
 * A hidden control that asks for files when it is clicked. It names no kinds, as a tablet knows none for TOML.
 * @param {boolean} multiple
 * @param {(files: File[]) => Promise<unknown>} take
 */
export function picker(multiple, take) {
  const input = h("input", { type: "file", multiple, hidden: true });
  input.addEventListener("change", async () => {
    if (input.files?.length) await take([...input.files]);
    input.value = "";
  });
  return input;
}

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Hands over the save of a game or a campaign.
 * @param {string} path Its address.
 */
export async function saveToFile(path) {
  const name = decodeURIComponent(path.split("/")[1]).replace(/^~/, "");
  const response = await request(`${path}/export`, {}).catch(complain);
  if (response) download(`${name}.json`, await response.blob());
}
