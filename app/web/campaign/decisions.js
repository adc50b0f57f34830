// What a campaign asks of its players: which battle, who marches, and where it is fought.

/** @import {Child} from "../dom.js" */
/** @import {Choose, Fight, March, Prospect, Screen} from "./types.js" */

import { button, chip, fill, h, select } from "../dom.js";
import { MEASURES, THROWERS, count } from "../names.js";
import { picture } from "../transport.js";
import { option, roster } from "./parts.js";

/**
 * @typedef {object} Open A campaign on the screen.
 * @property {Screen} screen
 * @property {string} path Its address on the server.
 * @property {(act: object) => unknown} act
 */

/**
 * @param {Open} open
 * @param {Prospect} battle
 */
function prospect({ screen, path }, { number, briefing, worth, most }) {
  const limits = screen.rosters.map(({ name }, side) => `${most[side]} ${name}`).join(" and ");
  const facts = `It is worth ${count(worth, "campaign point")}. Up to ${limits} units may march.`;
  return h(
    "div",
    { class: "campaign-prospect" },
    picture(`${path}/map.svg?battle=${number}`, "The map"),
    h("div", {}, h("p", { class: "prose" }, briefing), h("p", { class: "faint" }, facts)),
  );
}

/**
 * A button whose second click, which may fall on whatever has taken its place, is none.
 * @param {string} label
 * @param {() => unknown} act
 */
function decide(label, act) {
  const onclick = (/** @type {MouseEvent} */ event) => event.detail < 2 && act();
  return h("button", { type: "button", class: "primary", onclick }, label);
}

/**
 * @param {Open} open
 * @param {Choose} due
 */
function choose(open, { side, among }) {
  const offer = (/** @type {Prospect} */ battle) => [
    h("h3", {}, battle.title),
    prospect(open, battle),
    decide(`Choose ${battle.title}`, () => open.act({ act: "choose", battle: battle.number })),
  ];
  const who = chip(side, open.screen.rosters[side].name);
  return [h("h2", {}, who, " Where do you fight next?"), ...among.flatMap(offer)];
}

/**
 * @param {Open} open
 * @param {March} due
 */
function march(open, { side, battle, advice }) {
  const most = battle.most[side];
  const boxes = open.screen.rosters[side].units.map((unit, number) =>
    h("input", { type: "checkbox", checked: advice.includes(number), disabled: unit.fit === 0 }),
  );
  const ticked = () => boxes.flatMap((box, number) => (box.checked ? [number] : []));
  const go = decide("March", () => open.act({ act: "march", units: ticked() }));
  const tally = h("span", { role: "status" });
  const show = () => {
    const { length } = ticked();
    go.disabled = length === 0 || length > most;
    tally.className = go.disabled ? "problem" : "faint";
    fill(tally, `${length} ticked, of at most ${most}. The others rest.`);
  };
  const list = roster(open.screen, side, (unit, number) =>
    h("label", {}, boxes[number], " ", unit.name),
  );
  list.addEventListener("change", show);
  show();
  return [
    h("h2", {}, battle.title),
    prospect(open, battle),
    h("h3", {}, "Who marches?"),
    list,
    h("p", { class: "row" }, go, tally),
  ];
}

/** @param {Open} open */
function where({ screen: { settings }, act }) {
  const place = (/** @type {boolean} */ real) => ({
    name: "where",
    value: real ? "table" : "screen",
    checked: real === settings.real_table,
  });
  const measure = select({}, MEASURES, settings.measure);
  const dice = select({}, THROWERS, settings.real_table ? settings.dice : "all");
  const real = h(
    "p",
    { class: "row", hidden: !settings.real_table },
    h("label", {}, "Measure in ", measure),
    h("label", {}, "Dice: ", dice),
  );
  const places = h(
    "div",
    { class: "options", onchange: () => (real.hidden = !real.hidden) },
    option(place(false), "On screen", "The computer rolls and measures."),
    option(place(true), "At a real table", "Your miniatures, tape and dice."),
  );
  const chosen = () =>
    real.hidden ? {} : { real_table: true, measure: measure.value, dice: dice.value };
  const go = decide("Fight", () => act({ act: "fight", settings: chosen() }));
  return [places, real, h("p", {}, go)];
}

/**
 * @param {Open} open
 * @param {Fight} due
 */
function fight(open, { battle, marching }) {
  const { rosters, game } = open.screen;
  const force = (/** @type {number[]} */ units, /** @type {number} */ side) => {
    const names = units.map((unit) => rosters[side].units[unit].name);
    return h("p", {}, chip(side, rosters[side].name), " ", names.join(", "));
  };
  const visit = () => (location.hash = `/game/${encodeURIComponent(game?.id ?? "")}`);
  const over = [
    h("p", {}, "The battle is over. Once its result is taken up, it cannot be changed."),
    h(
      "p",
      { class: "row" },
      decide("Take up the result", () => open.act({ act: "take-up" })),
      button("See the battle", visit),
    ),
  ];
  const next = !game ? where(open) : game.over ? over : [decide("Go on with the battle", visit)];
  return [h("h2", {}, battle.title), prospect(open, battle), ...marching.map(force), ...next];
}

/**
 * @param {Open} open
 * @returns {Child}
 */
export function decision(open) {
  const { due } = open.screen;
  if (due.kind === "choose") return choose(open, due);
  if (due.kind === "march") return march(open, due);
  if (due.kind === "fight") return fight(open, due);
  return [h("h2", {}, "The campaign is over"), h("p", { class: "prose" }, due.result)];
}
