// What saved games and drafts have in common: a date, a way out to a file, and a question before one is deleted.

import { button, dialog, h } from "./dom.js";

/** @param {number} milliseconds Since 1970. */
export function dated(milliseconds) {
  const date = new Date(milliseconds);
  const words = date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return h("time", { datetime: date.toJSON() }, words);
}

/**
 * A button that asks first. Enter, Escape and a second click all keep the thing.
 * @param {string} title What would be deleted.
 * @param {() => Node} about
 * @param {() => unknown} remove
 */
export function deleteButton(title, about, remove) {
  const ask = () => {
    const sure = (/** @type {MouseEvent} */ event) => {
      if (event.detail > 1) return;
      box.close();
      remove();
    };
    const keep = button("Keep it", () => box.close(), { autofocus: true });
    const go = h("button", { type: "button", class: "danger", onclick: sure }, "Delete for good");
    const box = dialog(`Delete “${title}”?`, about(), h("div", { class: "row" }, keep, go));
  };
  return button("Delete", ask, { class: "link", "aria-label": `Delete ${title}` });
}

/**
 * @param {string} title What would be saved.
 * @param {() => unknown} save
 */
export function saveButton(title, save) {
  return button("Save to a file", save, { class: "link", "aria-label": `Save ${title} to a file` });
}
