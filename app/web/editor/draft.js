// The scenario being edited. Its text is the truth: the server applies each edit to it, so that
// comments and layout stay. The browser keeps it, and the texts before it, from one visit to the next.

/** @import {Edit, Path, Schema, Table} from "./values.js" */

import { call, complain } from "../api.js";
import { notice } from "../dom.js";
import { choices, fold, list, table } from "./values.js";

/**
 * @typedef {object} Reading
 * @property {string} toml
 * @property {unknown} data `null` unless the text is TOML.
 * @property {{line?: number, text: string}[]} faults
 * @property {?{svg: string, size: number[], tables: Record<string, Table>}} map
 */

/** @typedef {Schema & {definitions: Record<string, Schema>}} Schemas */

const STORE = "sandtable-draft";
const MOST_UNDONE = 200;
/** Browsers give a page about five million characters. */
const MOST_STORED = 2_200_000;

/**
 * The stored texts, oldest first.
 * @returns {string[]}
 */
function stored() {
  try {
    const { format, texts } = JSON.parse(localStorage.getItem(STORE) ?? "{}");
    return format === 1 ? texts : [];
  } catch {
    return [];
  }
}

export class Draft {
  /** @type {Reading} */
  reading = { toml: "", data: null, faults: [], map: null };
  texts = stored();
  position = this.texts.length - 1;
  /** The part that is open in the panel, and has handles on the map. @type {Path} */
  chosen = [];
  /** Told of each change. `whole` is false for one that the form shows already. */
  onchange = (/** @type {boolean} */ whole) => void whole;
  #queue = Promise.resolve();

  /** @param {Schemas} schemas */
  constructor(schemas) {
    this.schemas = schemas;
  }

  get ruleSets() {
    return choices(this.schemas.properties?.rules);
  }

  /** The schema of its rule set, if it names one. */
  get schema() {
    const named = (/** @type {string} */ rules) => fold(rules) === fold(this.at(["rules"]));
    const rules = this.ruleSets.find(named);
    return rules ? this.schemas.definitions[rules] : undefined;
  }

  get sides() {
    return this.#names("sides");
  }

  get ownTypes() {
    return this.#names("types");
  }

  /** @param {string} key */
  #names(key) {
    return list(this.at([key])).map((one) => String(table(one).name ?? ""));
  }

  /** @param {Path} path */
  at(path) {
    return path.reduce((value, step) => table(value)[step], this.reading.data);
  }

  /**
   * Runs `work` once every earlier change has been answered.
   * @param {() => unknown} work
   */
  next(work) {
    return (this.#queue = this.#queue.then(work).then(() => {}, complain));
  }

  /**
   * @param {string} toml
   * @param {boolean} whole
   */
  write(toml, whole = true) {
    return this.next(() => this.#change({ toml }, whole));
  }

  /**
   * @param {() => Edit[]} edits Called when its turn comes, so that it sees the latest values.
   * @param {boolean} whole
   */
  edit(edits, whole = true) {
    return this.next(() => this.#change({ toml: this.reading.toml, edits: edits() }, whole));
  }

  /**
   * Adds to a list, and chooses what it added.
   * @param {Path} path
   * @param {unknown} value
   */
  add(path, value) {
    return this.edit(() => {
      this.chosen = [...path, list(this.at(path)).length];
      return [{ path: this.chosen, value }];
    });
  }

  /** @param {Path} path */
  remove(path) {
    this.chosen = [];
    return this.edit(() => [{ path, value: null }]);
  }

  /** @param {Path} path */
  choose(path) {
    return this.next(() => {
      this.chosen = path;
      this.onchange(true);
    });
  }

  /** @param {number} steps Back is negative. */
  travel(steps) {
    return this.next(async () => {
      const toml = this.texts[this.position + steps];
      if (toml === undefined) return;
      this.reading = await call("editor/draft", { toml });
      this.position += steps;
      this.chosen = [];
      this.#store();
      this.onchange(true);
    });
  }

  /**
   * @param {object} request
   * @param {boolean} whole
   */
  async #change(request, whole) {
    this.reading = await call("editor/draft", request);
    if (this.reading.toml !== this.texts[this.position]) {
      this.texts = [...this.texts.slice(0, this.position + 1), this.reading.toml].slice(
        -MOST_UNDONE,
      );
      this.position = this.texts.length - 1;
      this.#store();
    }
    this.onchange(whole);
  }

  #store() {
    let room = MOST_STORED;
    const latest = this.texts.slice(0, this.position + 1).reverse();
    const texts = latest.filter((text, age) => (room -= text.length) > 0 || age === 0).reverse();
    try {
      localStorage.setItem(STORE, JSON.stringify({ format: 1, texts }));
    } catch {
      notice("This browser cannot keep the draft. Save it before you leave the page.");
    }
  }
}
