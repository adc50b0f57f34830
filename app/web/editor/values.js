// A scenario's values, and the schema that says what each is.

/** @typedef {(string | number)[]} Path */
/** @typedef {{path: Path, value: unknown}} Edit A value of `null` removes what is there. */
/** @typedef {Record<string, unknown>} Table */

/**
 * @typedef {{
 *   "x-kind"?: string,
 *   "x-order"?: string[],
 *   "x-armies"?: {name: string, type: string}[],
 *   description?: string,
 *   default?: unknown,
 *   required?: string[],
 *   properties?: Record<string, Schema>,
 *   items?: Schema,
 *   anyOf?: {enum?: string[]}[],
 * }} Schema
 */

/** @typedef {{path: Path, schema: Schema, value: unknown}} Found */

const PER_INCH = new Map([
  ["cm", 2.54],
  ["mm", 25.4],
  ["ft", 1 / 12],
  ["foot", 1 / 12],
  ["feet", 1 / 12],
]);

/**
 * @param {unknown} value
 * @returns {unknown[]}
 */
export function list(value) {
  return Array.isArray(value) ? value : [];
}

/**
 * @param {unknown} value
 * @returns {Table}
 */
export function table(value) {
  return value && typeof value === "object" ? /** @type {Table} */ (value) : {};
}

/**
 * A name without its letter case and separators, which the reader ignores too.
 * @param {unknown} name
 */
export function fold(name) {
  return String(name)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]+/g, "");
}

/**
 * Not a number, if it is no length.
 * @param {unknown} value
 */
export function inches(value) {
  const unit = /[a-z]*$/.exec(String(value).trim().toLowerCase())?.[0] ?? "";
  return parseFloat(String(value)) / (PER_INCH.get(unit) ?? 1);
}

/**
 * What was typed, as the file should have it. The server says what is wrong with it.
 * @param {string} text
 */
export function scalar(text) {
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(text.trim()) ? Number(text) : text.trim();
}

/** @param {Schema | undefined} schema */
export function choices(schema) {
  return schema?.anyOf?.[0].enum ?? [];
}

/**
 * The keys of a table, in the order in which they are best read.
 * @param {Schema} schema
 * @returns {[string, Schema][]}
 */
export function keys({ properties = {}, "x-order": order = [] }) {
  return order.filter((key) => key in properties).map((key) => [key, properties[key]]);
}

/**
 * Every value that the file has, with its schema.
 * @param {Schema} schema
 * @param {unknown} value
 * @param {Path} path
 * @returns {Found[]}
 */
export function walk(schema, value, path = []) {
  if (value === undefined) return [];
  const { items } = schema;
  const inner = items
    ? list(value).flatMap((item, index) => walk(items, item, [...path, index]))
    : keys(schema).flatMap(([key, own]) => walk(own, table(value)[key], [...path, key]));
  return [{ path, schema, value }, ...inner];
}

/**
 * @param {Path} path
 * @param {Path} start
 */
export function within(path, start) {
  return start.every((step, index) => path[index] === step);
}
