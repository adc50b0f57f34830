// Building the page. Strings become text nodes, so no name from a scenario can become markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | Leaf[][]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes `onclick` and the like are listeners.
 * @param {Child[]} children
 * @returns {E}
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (name.startsWith("aria-") ? value != null : value != null && value !== false) {
      element.setAttribute(name, String(value));
    }
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  const leaves = children.flat(2).filter((leaf) => leaf != null && leaf !== false);
  return leaves.map((leaf) => (leaf instanceof Node ? leaf : String(leaf)));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", "data-key": label, onclick, ...attributes }, label);
}

/**
 * @param {Attributes} attributes
 * @param {string[][]} options Each is a value and its label.
 * @param {?string} chosen
 * @param {(value: string) => unknown} [onchange]
 */
export function select(attributes, options, chosen, onchange) {
  const each = options.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  const element = h("select", attributes, each);
  element.addEventListener("change", () => onchange?.(element.value));
  return element;
}

/**
 * A name in the colour and shape of its side.
 * @param {number} side
 * @param {Child[]} children
 */
export function chip(side, ...children) {
  return h("span", { class: `chip side${side}` }, ...children);
}

/**
 * Replaces what an element holds. The keyboard's focus stays on the control with the same key.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  element.replaceChildren(...nodes(children));
  const again = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function dialog(title, ...children) {
  const close = button("Close", () => box.close());
  const box = h(
    "dialog",
    { "aria-label": title },
    h("header", {}, h("h2", {}, title), close),
    h("div", {}, ...children),
  );
  box.addEventListener("close", () => box.remove());
  box.addEventListener("click", (event) => event.target === box && box.close());
  document.body.append(box);
  box.showModal();
  return box;
}

let noticeTimer = 0;

/**
 * Shows a message for a few seconds. An empty one clears it.
 * @param {string} text
 */
export function notice(text) {
  const element = /** @type {HTMLElement} */ (document.getElementById("notice"));
  element.textContent = text;
  element.hidden = !text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (element.hidden = true), 3000 + 40 * text.length);
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((done) => setTimeout(done, milliseconds));
}
