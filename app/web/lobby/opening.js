// Opening the player's files: saves, scenarios, rule books and campaigns. The lobby tells which is which.

import { Fault, call } from "../api.js";
import { button, dialog, h, notice } from "../dom.js";
import { picker, textOf } from "../files.js";

const MOST_MEGABYTES = 48;

/**
 * @param {File[]} chosen
 * @param {() => unknown} relist
 */
async function open(chosen, relist) {
  if (chosen.reduce((bytes, file) => bytes + file.size, 0) > MOST_MEGABYTES * 2 ** 20)
    return notice(`The limit is ${MOST_MEGABYTES} MB at a time.`);
  const files = [];
  for (const file of chosen) {
    const read = await textOf(file, MOST_MEGABYTES);
    if (!read) return;
    files.push({ name: file.name, text: read.text });
  }
  try {
    /** @type {{page: ?string[]}} */
    const { page } = await call("files", { files });
    if (page) location.hash = `/${page.map(encodeURIComponent).join("/")}`;
    else relist();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    dialog("That could not be opened", h("pre", { class: "faults" }, error.message));
  }
}

/** @param {() => unknown} relist Is called when several things have come in. */
export function openButton(relist) {
  const opener = picker(true, (files) => open(files, relist));
  const title = "A save, a rule book, or a scenario or campaign with the files that it names";
  return [button("Open files", () => opener.click(), { title }), opener];
}
