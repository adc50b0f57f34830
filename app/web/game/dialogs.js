// The briefing, the rules and the options.

/** @import {Board, Line} from "../types.js" */
/** @import {Game} from "./game.js" */

import { complain, request } from "../api.js";
import { button, chip, dialog, h, select } from "../dom.js";
import { MEASURES, REACTIONS, THROWERS, playerName } from "../names.js";
import { saveToFile } from "../files.js";
import { link } from "../transport.js";
import { dice } from "./dice.js";

import { SPEEDS, speed } from "./playback.js";
import { story } from "./story.js";

/** @param {Game} game */
function printLink({ path }) {
  return link(`${path}/sheet`, "Set-up map and play sheet, to print", { class: "button" });
}

/** @param {Game} game */
export function showBriefing(game) {
  const { board, scene } = game;
  const commander = (/** @type {number} */ side) =>
    h(
      "p",
      {},
      chip(side, board.sides[side]),
      " ",
      side === scene.viewer
        ? "You command this side."
        : `Commanded by ${playerName(scene.players[side])}.`,
    );
  const start = button("To the table", () => box.close(), { class: "primary" });
  const box = dialog(
    board.title,
    h("p", { class: "prose" }, board.briefing),
    [0, 1].map(commander),
    h(
      "p",
      {},
      `The battle lasts ${board.turns} ${board.turnless ? "cards" : "turns"}. ${scene.synopsis.aims.length > 0 ? "Unless it is won in one of the ways below, the" : "The"} side with more victory points wins.`,
    ),
    h(
      "ul",
      {},
      scene.objectives.map(({ name, pays }) => h("li", {}, h("b", {}, name), `: ${pays}`)),
    ),
    story(scene.synopsis, game.playback.now.turn > 0),
    h("div", { class: "row" }, start, scene.settings.real_table && printLink(game)),
  );
  box.className = board.palette;
  start.focus({ preventScroll: true });
}

/** The rules that have been asked for, by their addresses. @type {Map<string, Promise<string>>} */
const rules = new Map();

/**
 * A clause as HTML. The server has escaped whatever a rule book put in it.
 * @param {Game} game
 * @param {number} clause
 */
export function ruleText(game, clause) {
  const path = `${game.visit.path}/rules/${clause}`;
  const fetched = () =>
    request(path).then(
      (response) => response.text(),
      (error) => (rules.delete(path), complain(error), ""),
    );
  const text = rules.get(path) ?? fetched();
  rules.set(path, text);
  return text;
}

/**
 * A clause of the rules or, for 0, all of them.
 * @param {Game} game
 * @param {number} clause
 * @param {Line} [line] The event that it is looked up for.
 */
export async function showRule(game, clause, line) {
  const { board } = game;
  const rule = h("div", { class: "rule" });
  const thrown = line?.throws.map((cast) =>
    h(
      "p",
      {},
      !cast.card && [chip(cast.side, board.sides[cast.side]), " "],
      dice(cast),
      " ",
      h(
        "span",
        { class: "faint" },
        cast.what,
        cast.hits_on !== null && `, hitting on ${cast.hits_on} or less`,
      ),
    ),
  );
  dialog(
    clause ? `Rule ${clause}` : line ? "The throw" : board.game,
    line && h("div", { class: "box-out" }, thrown, h("p", {}, line.text)),
    rule,
  );
  if (clause || !line) rule.innerHTML = await ruleText(game, clause);
}

/** @param {Game} game */
export function showOptions(game) {
  const { scene } = game;
  const playing = scene.viewer !== null && scene.status !== "stopped";
  const set = (/** @type {object} */ change) =>
    game.act({
      act: "settings",
      measure: game.scene.settings.measure,
      dice: game.scene.settings.dice,
      ...change,
    });
  const field = (/** @type {string} */ label, /** @type {HTMLElement} */ control) =>
    h("p", {}, h("label", {}, label, " ", control));
  const concede = () => {
    const sure = dialog(
      "Concede the battle?",
      h(
        "p",
        {},
        "It counts as a loss. You can then see the enemy’s secrets, and play on from any moment.",
      ),
      button("Yes, concede", () => (sure.close(), box.close(), game.act({ act: "concede" })), {
        class: "primary",
      }),
    );
  };
  const box = dialog(
    "Options",
    field(
      "Animation:",
      select(
        {},
        [...SPEEDS.keys()].map((name) => [name, name]),
        speed(),
        (name) => localStorage.setItem("speed", name),
      ),
    ),
    playing && [
      field(
        "Measure in",
        select({}, MEASURES, scene.settings.measure, (measure) => set({ measure })),
      ),
      scene.settings.real_table &&
        field(
          "Dice:",
          select({}, THROWERS, scene.settings.dice, (dice) => set({ dice })),
        ),
      scene.reaction &&
        field(
          "At a moving enemy, all my units:",
          select({}, REACTIONS, scene.reaction, (reaction) => game.act({ act: "react", reaction })),
        ),
    ],
    h(
      "div",
      { class: "row" },
      printLink(game),
      button("Save to a file", () => saveToFile(game.path)),
      playing && button("Concede…", concede),
    ),
  );
}
