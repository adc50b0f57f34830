// Sums on points of the table.

/** @import {Point} from "../types.js" */

/** @type {(a: Point, b: Point) => Point} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];

/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(...minus(a, b));

/** @type {(from: Point, to: Point) => number} */
export const bearing = (from, to) =>
  (Math.round((Math.atan2(...minus(to, from)) * 180) / Math.PI) + 360) % 360;

/** @type {(from: Point, degrees: number, length: number) => Point} */
export const ahead = (from, degrees, length) =>
  plus(from, [
    length * Math.sin((degrees * Math.PI) / 180),
    length * Math.cos((degrees * Math.PI) / 180),
  ]);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** A point as SVG has it, with y growing southward. @type {(point: Point) => string} */
export const drawn = (point) => `${point[0]} ${-point[1]}`;
