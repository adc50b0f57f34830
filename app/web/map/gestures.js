// Turns a mouse or fingers on the map into taps, drags, pans and zooms.

/** @import {Point} from "../types.js" */
/** @import {MapView} from "./view.js" */

import { distance, minus, plus } from "./geometry.js";

/** A press that moves fewer pixels than this is a tap. */
const SLOP = 6;

/** @typedef {{at: Point, unit: ?number, shift: boolean, handle: boolean}} Touch */
/** @typedef {{move: (touch: Touch) => void, drop?: (touch: Touch) => void}} Drag */

/**
 * @typedef {object} Pointer
 * @property {(touch: Touch) => void} tap
 * @property {(touch: Touch) => ?Drag} drag Without a drag of its own, the map is panned.
 */

/**
 * @param {MapView} map
 * @param {PointerEvent} event
 * @returns {Touch}
 */
function touchOf(map, event) {
  const handle = event.target instanceof Element && event.target.matches(".handle");
  return { at: map.toTable(event), unit: map.unitAt(event), shift: event.shiftKey, handle };
}

/**
 * Follows one pointer from its press, wherever on the page that was.
 * @param {MapView} map
 * @param {PointerEvent} press
 * @param {Pointer} pointer
 * @returns {() => void} Gives the gesture up.
 */
export function follow(map, press, pointer) {
  const [start, following] = [touchOf(map, press), new AbortController()];
  /** @type {Drag} */
  const pan = { move: ({ at }) => map.look(plus(map.centre, minus(start.at, at)), map.scale) };
  /** @type {?Drag} */
  let drag = null;
  /** @type {(name: "pointermove" | "pointerup" | "pointercancel", act: (event: PointerEvent) => void) => void} */
  const on = (name, act) =>
    addEventListener(name, (event) => event.pointerId === press.pointerId && act(event), following);
  on("pointermove", (event) => {
    if (!drag && distance([event.clientX, event.clientY], [press.clientX, press.clientY]) < SLOP)
      return;
    drag ??= (press.button === 0 && pointer.drag(start)) || pan;
    drag.move(touchOf(map, event));
  });
  on("pointerup", (event) => {
    following.abort();
    if (drag) drag.drop?.(touchOf(map, event));
    else if (press.button === 0) pointer.tap(start);
  });
  on("pointercancel", () => following.abort());
  return () => following.abort();
}

/**
 * @param {MapView} map
 * @param {Pointer} pointer
 */
export function listen(map, pointer) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let giveUp = () => {};
  map.svg.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, [event.clientX, event.clientY]);
    giveUp();
    if (fingers.size === 1) giveUp = follow(map, event, pointer);
  });
  map.svg.addEventListener("pointermove", (event) => {
    const [before, other] = [
      fingers.get(event.pointerId),
      [...fingers].find(([id]) => id !== event.pointerId)?.[1],
    ];
    if (!before) return;
    /** @type {Point} */
    const now = [event.clientX, event.clientY];
    fingers.set(event.pointerId, now);
    if (other)
      map.zoom(
        distance(now, other) / (distance(before, other) || 1),
        map.toTable({ clientX: other[0], clientY: other[1] }),
      );
  });
  for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
    map.svg.addEventListener(name, (event) => fingers.delete(event.pointerId));
  }
  map.svg.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      map.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0016)), map.toTable(event));
    },
    { passive: false },
  );
}
