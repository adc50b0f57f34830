// The first screen: games to go on with, battles to choose from, and results.

/** @import {Listing, Saved} from "../types.js" */

import { begin, call, ticket } from "../api.js";
import { button, h } from "../dom.js";
import { playerName } from "../names.js";

const MOST_LISTED = 4;

/** @param {Saved} game */
function savedCard(game) {
  const own = game.players.indexOf("human");
  const solo = own >= 0 && game.players[1 - own] !== "human";
  const who = solo
    ? `${game.sides[own]} against ${playerName(game.players[1 - own])}`
    : own < 0
      ? "Two agents"
      : "Two players";
  const winner = game.score?.indexOf(1) ?? -1;
  const verdict =
    winner < 0
      ? "A draw"
      : solo
        ? winner === own
          ? "You won"
          : "You lost"
        : `${game.sides[winner]} won`;
  const stage = game.turn ? `${game.turn} of ${game.turns} played` : "Setting up";
  const state = `${game.score ? verdict : stage}, ${game.points.join("–")}`;
  return h(
    "a",
    { class: "card", href: `#/game/${encodeURIComponent(game.id)}` },
    h("h3", {}, game.title),
    h("p", { class: "faint" }, who, h("br"), state),
  );
}

/**
 * @param {string} heading
 * @param {Saved[]} games
 */
function savedGames(heading, games) {
  const cards = (/** @type {Saved[]} */ some) => h("div", { class: "cards" }, some.map(savedCard));
  const older = games.slice(MOST_LISTED);
  const more =
    older.length > 0 && h("details", {}, h("summary", {}, `${older.length} more`), cards(older));
  return (
    games.length > 0 &&
    h("section", {}, h("h2", {}, heading), cards(games.slice(0, MOST_LISTED)), more)
  );
}

/** @param {Listing["scenarios"][0]} scenario */
function scenarioCard({ name, title, sides }) {
  const map = h("img", { src: `api/scenarios/${name}/map.svg`, alt: "", loading: "lazy" });
  return h(
    "a",
    { class: "card", href: `#/battle/${name}` },
    h("div", { class: "thumb" }, map),
    h("h3", {}, title),
    h("p", { class: "faint" }, sides.join(" against ")),
  );
}

/**
 * @param {Listing["rule_sets"][0]} ruleSet
 * @param {Listing["scenarios"]} scenarios
 */
function ruleSet({ name: rules, heading: title, blurb: about }, scenarios) {
  const href = `#/battle/random:${rules}:${Math.floor(Math.random() * 1e6)}`;
  const surprise = h(
    "a",
    { class: "card surprise", href },
    h("div", { class: "thumb" }, "?"),
    h("h3", {}, "A new battle"),
    h("p", { class: "faint" }, "Ground and forces made up for you"),
  );
  const own = h(
    "a",
    { class: "card surprise", href: `#/editor/new:${rules}` },
    h("div", { class: "thumb" }, "+"),
    h("h3", {}, "Your own battle"),
    h("p", { class: "faint" }, "Draw the table and the armies that you have"),
  );
  const cards = scenarios.filter((one) => one.rules === rules).map(scenarioCard);
  return h(
    "section",
    {},
    h("h2", {}, title),
    h("p", { class: "faint" }, about),
    h("div", { class: "cards" }, cards, surprise, own),
  );
}

/** @param {Listing["results"]} results */
function record(results) {
  const heading = ["Battle", "Your side", "Opponent", "Won", "Drawn", "Lost"].map((name) =>
    h("th", {}, name),
  );
  const rows = results.map(({ title, side, opponent, won, drawn, lost }) =>
    h(
      "tr",
      {},
      [title, side, playerName(opponent), won, drawn, lost].map((cell) => h("td", {}, cell)),
    ),
  );
  return (
    results.length > 0 &&
    h(
      "section",
      {},
      h("h2", {}, "Your results"),
      h("table", { id: "results" }, h("tr", {}, heading), rows),
    )
  );
}

export async function lobby() {
  /** @type {Listing} */
  const { rule_sets, scenarios, games, results } = await call("lobby");
  const lesson = { ticket: ticket(), scenario: "guided", players: ["human", "commander:level=1"] };
  const own = scenarios.filter((one) => one.name === "given");
  const builtIn = scenarios.filter((one) => one.name !== "given");
  return [
    h(
      "header",
      { class: "masthead" },
      h(
        "div",
        {},
        h("h1", {}, "Sandtable"),
        h(
          "p",
          {},
          "A cunning, honest opponent for miniatures wargames, on screen or at your own table.",
        ),
      ),
      h(
        "nav",
        {},
        h("a", { href: "#/editor" }, "Scenario editor"),
        button("New here? Play the guided battle", () => begin("games", lesson), {
          class: "primary",
        }),
      ),
    ),
    h(
      "main",
      { class: "lobby" },
      savedGames(
        "Go on with a game",
        games.filter((game) => !game.score),
      ),
      own.length > 0 &&
        h(
          "section",
          {},
          h("h2", {}, "Your scenario"),
          h("div", { class: "cards" }, own.map(scenarioCard)),
        ),
      rule_sets.map((rules) => ruleSet(rules, builtIn)),
      record(results),
      savedGames(
        "Finished games",
        games.filter((game) => game.score),
      ),
    ),
  ];
}
