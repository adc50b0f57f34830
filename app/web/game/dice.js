// Dice and cards, as they fell.

/** @import {Cast} from "../types.js" */

import { h } from "../dom.js";

const SUITS = new Map([
  ["H", "♥"],
  ["D", "♦"],
  ["C", "♣"],
  ["S", "♠"],
]);

/** @param {string} card Such as `QH`. */
export function cardFace(card) {
  const suit = SUITS.get(card.slice(-1));
  return {
    rank: suit ? card.slice(0, -1) : "Joker",
    suit: suit ?? "",
    colour: /[HD]$/.test(card) ? "red" : "",
  };
}

/** @param {Cast} cast */
export function dice({ card, faces, side, hits_on }) {
  if (card) {
    const { rank, suit, colour } = cardFace(card);
    return [h("span", { class: `die playing-card ${colour}` }, rank, suit)];
  }
  const hits = (/** @type {number} */ face) => hits_on !== null && face <= hits_on;
  return faces.map((face) =>
    h("span", { class: `die side${side}${hits(face) ? " hit" : ""}` }, face),
  );
}
