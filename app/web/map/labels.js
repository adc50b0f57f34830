// Moves each unit's label to the side of it that is freest, so that a crowd stays readable.

/** @import {Point} from "../types.js" */

/** A label's height in the drawing, with the gap to its unit. */
const HEIGHT = 140;

/** @typedef {{x: number, y: number, w: number, h: number}} Box Its middle, and half its size. */

/** @type {(a: Box, b: Box) => number} */
const overlap = (a, b) =>
  Math.max(0, Math.min(a.x + a.w, b.x + b.w) - Math.max(a.x - a.w, b.x - b.w)) *
  Math.max(0, Math.min(a.y + a.h, b.y + b.h) - Math.max(a.y - a.h, b.y - b.h));

/**
 * @param {Iterable<{element: SVGGElement, at: Point}>} counters
 * @param {number} size How many times their drawn size the labels are.
 */
export function arrangeLabels(counters, size) {
  const units = [...counters].flatMap(({ element, at }) => {
    const hook = element.querySelector("[data-room]");
    if (!hook) return [];
    const [w, h, width, rows] = String(hook.getAttribute("data-room")).split(" ").map(Number);
    return [{ hook, body: { x: at[0], y: -at[1], w, h }, width: width * size, rows }];
  });
  /** @type {Box[]} */
  const labels = [];
  for (const { hook, body, width, rows } of units) {
    const h = (HEIGHT * size * rows) / 2;
    const [across, down] = [body.w + width + 15 * size, body.h + h];
    const sides = [
      [0, down],
      [0, -down],
      [across, 0],
      [-across, 0],
      [across, down],
      [-across, down],
      [across, -down],
      [-across, -down],
    ];
    const places = sides.map(([x, y], rank) => {
      const box = { x: body.x + x, y: body.y + y, w: width, h };
      const hides = units.reduce((sum, other) => sum + overlap(box, other.body), 0);
      const clashes = labels.reduce((sum, other) => sum + overlap(box, other), 0);
      return { box, cost: 2 * hides + clashes + 0.04 * rank * width * h };
    });
    const { box } = places.reduce((best, place) => (place.cost < best.cost ? place : best));
    labels.push(box);
    hook.setAttribute("transform", `translate(${box.x - body.x} ${box.y - body.y - h})`);
  }
}
