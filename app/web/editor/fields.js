// A control for each kind of plain value. Each writes its value into the draft when it changes.

/** @import {Draft} from "./draft.js" */
/** @import {Path, Schema} from "./values.js" */

import { h, select } from "../dom.js";
import { choices, fold, list, scalar, walk } from "./values.js";

/**
 * How a kind of value is shown in a box and read from it, and an example of it.
 * @typedef {[(value: unknown) => string, (text: string) => unknown, string]} Notation
 */

/** @type {Notation} */
const POINT = [(value) => list(value).join(", "), (text) => text.split(",").map(scalar), "x, y"];
/** @type {Notation} */
const POINTS = [
  (value) => list(value).map(POINT[0]).join("; "),
  (text) =>
    text
      .split(";")
      .filter((point) => point.trim())
      .map(POINT[1]),
  "x, y; x, y",
];
/** @type {Record<string, Notation>} */
const NOTATIONS = {
  text: [String, String, ""],
  prose: [String, String, ""],
  point: POINT,
  area: POINTS,
  points: POINTS,
  list: [POINT[0], (text) => text.split(",").map((word) => word.trim()), "one, another"],
};

/**
 * @param {Record<string, string>} attributes
 * @param {unknown} value
 * @param {(text: string) => unknown} onchange
 */
export function box(attributes, value, onchange) {
  const input = h("input", { type: "text", value: String(value ?? ""), ...attributes });
  input.addEventListener("change", () => onchange(input.value));
  return input;
}

/**
 * Whatever names a side follows when the side is renamed.
 * @param {Draft} draft
 * @param {Path} path
 * @param {unknown} value
 */
function edits(draft, path, value) {
  const renamed = path.length === 3 && path[0] === "sides" && path[2] === "name" && value;
  const found = renamed && draft.schema ? walk(draft.schema, draft.reading.data) : [];
  const mentions = found.filter(
    (one) => one.schema["x-kind"] === "side" && fold(one.value) === fold(draft.at(path)),
  );
  return [path, ...mentions.map((one) => one.path)].map((path) => ({ path, value }));
}

/**
 * @param {Draft} draft
 * @param {Schema} schema
 */
export function namesFor(draft, schema) {
  const kind = schema["x-kind"];
  if (kind === "side") return draft.sides;
  return kind === "type" ? [...draft.ownTypes, ...choices(schema)] : choices(schema);
}

/**
 * @param {Draft} draft
 * @param {Path} path
 * @param {Schema} schema
 * @param {boolean} required
 */
export function control(draft, path, schema, required) {
  const [kind = "", value] = [schema["x-kind"], draft.at(path)];
  const key = { "data-key": path.join(".") };
  const set = (/** @type {unknown} */ value, whole = false) =>
    draft.edit(() => edits(draft, path, value), whole);

  if (kind === "flag") {
    const tick = h("input", {
      type: "checkbox",
      checked: Boolean(value ?? schema.default),
      ...key,
    });
    tick.addEventListener("change", () =>
      set(tick.checked === schema.default ? null : tick.checked),
    );
    return tick;
  }
  if (["choice", "side", "type"].includes(kind)) {
    const names = namesFor(draft, schema);
    const now = names.find((name) => fold(name) === fold(value)) ?? String(value ?? "");
    const all = new Set([...(required ? [] : [""]), ...names, now]);
    return select(
      key,
      [...all].map((name) => [name, name]),
      now,
      (name) => set(name || null, true),
    );
  }
  const [show, read, placeholder] = NOTATIONS[kind] ?? [String, scalar, ""];
  const inList = typeof path.at(-1) === "number";
  const text = value === undefined ? "" : show(value);
  const typed = (/** @type {string} */ text) => set(text.trim() || inList ? read(text) : null);
  if (kind !== "prose") return box({ placeholder, ...key }, text, typed);
  const area = h("textarea", { rows: 6, ...key }, text);
  area.addEventListener("change", () => typed(area.value));
  return area;
}
