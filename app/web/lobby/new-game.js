// One battle's briefing and map, and the choices before it begins.

/** @import {About} from "../types.js" */

import { begin, call, ticket } from "../api.js";
import { button, chip, fill, h, select } from "../dom.js";
import { story } from "../game/story.js";
import { LEVELS, MEASURES, THROWERS, playerName } from "../names.js";
import { picture } from "../transport.js";
import { share } from "./sharing.js";

const SECRETS = [
  ["strength", "their strength"],
  ["entry", "where they come on"],
  ["arrival", "when they come"],
];

/**
 * @param {string} name
 * @param {string} value
 * @param {Node | string} label
 * @param {string} about
 * @param {boolean} checked
 */
function option(name, value, label, about, checked = false) {
  return h(
    "label",
    {},
    h("input", { type: "radio", name, value, checked }),
    " ",
    label,
    h("span", { class: "faint" }, about),
  );
}

/**
 * A list of the agents that could command a side, and a line about the one chosen.
 * @param {About} about
 * @param {number} side
 */
function commander(about, side) {
  const suited = about.agents.filter((agent) => agent.suits.includes(about.sides[side].name));
  const group = (/** @type {string} */ label, /** @type {string[]} */ names) =>
    h(
      "optgroup",
      { label },
      names.map((value) =>
        h("option", { value, selected: value === about.usual }, playerName(value)),
      ),
    );
  const list = h(
    "select",
    { name: `player${side}`, "aria-label": `Commander of ${about.sides[side].name}` },
    group(
      "Difficulty",
      LEVELS.map((_, level) => about.usual.replace(/\d$/, String(level + 1))),
    ),
    group("Doctrine", [
      "secret",
      ...suited.map((agent) => agent.name).filter((name) => name.startsWith("doctrine")),
    ]),
    group("Sparring partners", ["zero", "policy", "mcts", "greedy", "random"]),
  );
  const line = h("p", { class: "faint" });
  const explain = () => {
    const level =
      "A higher level makes better plans, and takes longer. No level bends the dice or sees your hidden units.";
    const secret =
      "One of this side’s doctrines, drawn in secret. You learn which when the battle is over.";
    fill(
      line,
      list.value === "secret"
        ? secret
        : (suited.find((agent) => agent.name === list.value)?.about ?? level),
    );
  };
  list.addEventListener("change", explain);
  explain();
  return h("fieldset", {}, h("legend", {}, "Commander of ", about.sides[side].name), list, line);
}

/**
 * @param {string} scenario
 * @param {About} about
 */
function choices(scenario, about) {
  const commanders = [0, 1].map((side) => commander(about, side));
  const force = (/** @type {number} */ side) =>
    about.sides[side].force
      .map(([kind, units]) => (units > 1 ? `${kind} ×${units}` : kind))
      .join(", ");
  const secrets = h(
    "fieldset",
    {},
    h("legend", {}, "Enemy reserves"),
    h(
      "div",
      { class: "row" },
      SECRETS.map(([name, label]) =>
        h("label", {}, h("input", { type: "checkbox", name }), " ", label),
      ),
    ),
    h(
      "p",
      { class: "faint" },
      "Tick what is to be secret, and a third of the enemy’s force comes on later.",
    ),
  );
  const real = h(
    "div",
    { class: "row" },
    h("label", {}, "Measure in ", select({ name: "measure" }, MEASURES, about.measure)),
    h("label", {}, "Dice: ", select({ name: "dice" }, THROWERS, "all")),
  );
  const where = h(
    "fieldset",
    {},
    h("legend", {}, "Where"),
    h(
      "div",
      { class: "options" },
      option("where", "screen", "On screen", "The computer rolls and measures.", true),
      option("where", "table", "At a real table", "Your miniatures, tape and dice."),
    ),
    h("p", {}, real),
  );
  const form = h(
    "form",
    {},
    h(
      "fieldset",
      {},
      h("legend", {}, "You command"),
      h(
        "div",
        { class: "options" },
        [0, 1].map((side) =>
          option("side", String(side), chip(side, about.sides[side].name), force(side), side === 0),
        ),
        option("side", "both", "Two players", "Share the screen. Secrets stay hidden."),
        option("side", "none", "Watch", "Two agents fight it out."),
      ),
    ),
    commanders,
    secrets,
    where,
    h("button", { class: "primary" }, "Begin the battle"),
  );
  const read = () => {
    const data = new FormData(form);
    const people = [0, 1].map((side) => [String(side), "both"].includes(String(data.get("side"))));
    return {
      data,
      people,
      solo: people[0] !== people[1],
      table: people.includes(true) && data.get("where") === "table",
    };
  };
  const show = () => {
    const { people, solo, table } = read();
    commanders.forEach((element, side) => (element.hidden = people[side]));
    [secrets.hidden, where.hidden, real.hidden] = [!solo, !people.includes(true), !table];
  };
  const wish = ticket();
  form.addEventListener("change", show);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { data, people, solo, table } = read();
    begin("games", {
      ticket: wish,
      scenario,
      players: people.map((person, side) => (person ? "human" : data.get(`player${side}`))),
      settings: {
        real_table: table,
        measure: table ? data.get("measure") : about.measure,
        dice: table ? data.get("dice") : "computer",
      },
      secrets: Object.fromEntries(SECRETS.map(([name]) => [name, solo && data.has(name)])),
    });
  });
  show();
  return form;
}

/** @param {string} scenario */
export async function newGame(scenario) {
  const path = `scenarios/${encodeURIComponent(scenario)}`;
  /** @type {About} */
  const about = await call(`${path}/about`);
  const facts = `${about.game} · ${about.turns} ${about.turnless ? "cards" : "turns"} · ${about.size.map((side) => side / 100).join(" by ")} inches`;
  return [
    h(
      "header",
      { class: "masthead short" },
      h("div", {}, h("h1", {}, about.title), h("p", {}, facts)),
      h(
        "nav",
        {},
        h(
          "a",
          {
            href: scenario.startsWith("draft-")
              ? "#/editor"
              : `#/editor/${encodeURIComponent(scenario)}`,
          },
          "Edit",
        ),
        button("Share", () => share(path)),
        h("a", { href: "#/" }, "All battles"),
      ),
    ),
    h(
      "main",
      { class: `lobby terms ${about.palette}` },
      h(
        "section",
        {},
        picture(`${path}/map.svg`, "The map"),
        h("p", { class: "prose" }, about.briefing),
        story(about.synopsis, false),
      ),
      choices(scenario, about),
    ),
  ];
}
