// The shapes that are drawn over the map.

/** @import {Footprint, Point, Shading} from "../types.js" */

import { h, svg } from "../dom.js";
import { drawn } from "./geometry.js";

/**
 * @param {string} name
 * @param {Point[]} points
 */
export function line(name, points) {
  return svg("polyline", { class: name, points: points.map(drawn).join(" ") });
}

/**
 * @param {string} name
 * @param {Point} at
 * @param {number} r
 */
export function ring(name, [x, y], r) {
  return svg("circle", { class: name, cx: x, cy: -y, r });
}

/**
 * @param {Point} at
 * @param {number} r
 */
export function cross([x, y], r) {
  return svg("path", {
    class: "refused",
    d: `M${x - r} ${-y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`,
  });
}

/**
 * Where a unit would stand.
 * @param {Footprint} footprint
 * @param {number} side
 * @param {boolean} faces
 */
export function ghost({ centre, facing, half_width: w, half_depth: d }, side, faces) {
  const outline = `M${-w} ${-d}H${w}V${d}H${-w}Z${faces ? `M-45 ${-d}l45-60 45 60` : ""}`;
  return svg("path", {
    class: `ghost side${side}`,
    d: outline,
    transform: `translate(${drawn(centre)}) rotate(${facing})`,
  });
}

/**
 * A shading as a picture of one pixel to the cell, which the browser smooths as it enlarges it.
 * @param {Shading} shading
 * @param {Record<string, number[]>} colours Red, green, blue and opacity, for each digit but 0.
 */
export function shade({ origin, cell, rows }, colours) {
  const canvas = h("canvas", { width: rows[0].length, height: rows.length });
  const pixels = new ImageData(canvas.width, canvas.height);
  [...rows.toReversed().join("")].forEach((digit, place) =>
    pixels.data.set(colours[digit] ?? [], 4 * place),
  );
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  const [width, height] = [cell * canvas.width, cell * canvas.height];
  return svg("image", {
    href: canvas.toDataURL(),
    x: origin[0],
    y: -origin[1] - height,
    width,
    height,
  });
}

/**
 * The border of the cells that hold this digit, with its corners cut.
 * @param {string} name
 * @param {Shading} shading
 * @param {string} digit
 */
export function border(name, { origin, cell, rows }, digit) {
  const inside = (/** @type {number} */ x, /** @type {number} */ y) => rows[y]?.[x] === digit;
  let d = "";
  for (let y = 0; y <= rows.length; y++) {
    for (let x = 0; x <= rows[0].length; x++) {
      // The four cells round one corner, and the middle of the side between each and the next.
      const round = [inside(x - 1, y - 1), inside(x, y - 1), inside(x, y), inside(x - 1, y)];
      const middles = [
        [0, -0.5],
        [0.5, 0],
        [0, 0.5],
        [-0.5, 0],
      ].filter((_, side) => round[side] !== round[(side + 1) % 4]);
      middles.forEach(([east, north], end) => {
        d += `${end % 2 ? "L" : "M"}${drawn([origin[0] + (x + east) * cell, origin[1] + (y + north) * cell])}`;
      });
    }
  }
  return svg("path", { class: name, d });
}
