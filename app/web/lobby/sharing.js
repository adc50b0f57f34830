// A scenario, with its rule books, as a link or a file. A link holds all of it after the `#`, which a
// browser sends to nobody: the text, deflated, in base64 for URLs.

import { call, complain, refusal } from "../api.js";
import { button, dialog, h, notice } from "../dom.js";
import { download } from "../files.js";
import { REACH } from "../transport.js";

/** The version of the link's format. */
const FORMAT = "1";
const MOST_BYTES = 2 * 2 ** 20;
/** Mail and chat may cut a longer link. */
const LONG = 8000;

/** @param {string} text */
async function packed(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${FORMAT}.${letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * It gives up at the limit, however much more there would be.
 * @param {string} letters
 */
async function unpacked(letters) {
  const plain = atob(letters.replaceAll("-", "+").replaceAll("_", "/"));
  let room = MOST_BYTES;
  const limit = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, out) {
      if ((room -= chunk.length) < 0) throw new RangeError("too large");
      out.enqueue(chunk);
    },
  });
  const stream = new Blob([Uint8Array.from(plain, (letter) => letter.charCodeAt(0))]).stream();
  return new Response(
    stream.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).text();
}

/**
 * Offers the scenario in a link for play, and gives the name that it goes by.
 * @param {string} link What follows `#/shared/`.
 */
export async function offerShared(link) {
  const [format, letters] = link.split(".");
  if (format !== FORMAT) throw refusal("That link is from a later version of Sandtable.");
  const text = await unpacked(letters).catch(() => {
    throw refusal("That link is cut short or damaged, or holds more than 2 MB. Ask for the file.");
  });
  /** @type {{page: string[]}} */
  const { page } = await call("files", { files: [{ name: "the link", text }], linked: true });
  return page[1];
}

/** @param {string} path The scenario's address. */
export async function share(path) {
  /** @type {{name: string, toml: string} | void} */
  const file = await call(`${path}/file`).catch(complain);
  if (!file) return;
  // The query is left out, as it may hold a token.
  const address = `${location.origin}${location.pathname}#/shared/${await packed(file.toml)}`;
  const box = h(
    "textarea",
    { class: "shared", readonly: true, rows: 4, "aria-label": "The link" },
    address,
  );
  const copy = () => {
    box.select();
    // Unlike the newer clipboard, this works on a page that is served without TLS.
    if (document.execCommand("copy")) notice("The link is copied.");
  };
  const save = () =>
    download(`${file.name}.toml`, new Blob([file.toml], { type: "application/toml" }));
  dialog(
    "Share this battle",
    h("p", {}, `The link holds the whole scenario, and any rule book of its own. ${REACH}`),
    box,
    address.length > LONG &&
      h("p", { class: "faint" }, "Some programs cut a link this long. The file holds the same."),
    h(
      "div",
      { class: "row" },
      button("Copy the link", copy, { class: "primary" }),
      button("Save to a file", save),
    ),
  );
}
