// The chart of winning chances.

/** @import {Review} from "../types.js" */

import { svg } from "../dom.js";

const [WIDTH, HEIGHT, AXIS] = [360, 110, 15];

/**
 * @param {Review} review
 * @param {string[]} sides
 * @param {number} now The entries that the map shows.
 * @param {(entries: number) => void} goTo
 */
export function chart({ chart: points }, sides, now, goTo) {
  const last = points[points.length - 1].entries || 1;
  const x = (/** @type {number} */ entries) => (WIDTH * Math.min(entries, last)) / last;
  const upright = (/** @type {string} */ name, /** @type {number} */ at) =>
    svg("path", { class: name, d: `M${x(at)} 0V${HEIGHT}` });
  const outline = points
    .map(({ entries, chance }) => `L${x(entries)} ${HEIGHT * (1 - chance)}`)
    .join("");
  const turns = points.filter((point, place) => place > 0 && point.turn !== points[place - 1].turn);
  const ticks = turns.filter(
    (point, place) => place % Math.ceil(turns.length / 10) === 0 && point.entries < last,
  );
  const label = `The winning chances of ${sides[0]} went from ${Math.round(100 * points[0].chance)}% to ${Math.round(100 * points[points.length - 1].chance)}%`;
  const halo = {
    stroke: "#fff",
    "stroke-width": 3,
    "paint-order": "stroke",
    "font-weight": "bold",
  };
  const element = svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT + AXIS}`, role: "img", "aria-label": label },
    svg("rect", { class: "second side1", width: WIDTH, height: HEIGHT }),
    svg("path", { class: "first side0", d: `M0 ${HEIGHT}${outline}V${HEIGHT}Z` }),
    svg("path", { class: "rule", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    ticks.map(({ entries, turn }) => [
      upright("rule", entries),
      svg("text", { x: x(entries), y: HEIGHT + 12, "text-anchor": "middle" }, turn),
    ]),
    svg("text", { x: 5, y: 14, ...halo }, sides[1]),
    svg("text", { x: 5, y: HEIGHT - 6, ...halo }, sides[0]),
    upright("now", now),
  );
  element.addEventListener("pointerdown", (event) => {
    const { left, width } = element.getBoundingClientRect();
    goTo(Math.round((last * (event.clientX - left)) / width));
  });
  return element;
}
