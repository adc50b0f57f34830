// The first screen: games to go on with, battles to choose from, and results.

/** @import {Campaigns} from "../campaign/types.js" */
/** @import {Listing, Saved} from "../types.js" */

import { begin, call, complain, ticket } from "../api.js";
import { offeredCampaigns, savedCampaigns } from "../campaign/shelf.js";
import { button, fill, h } from "../dom.js";
import { dated, deleteButton, saveButton } from "../kept.js";
import { playerName } from "../names.js";
import { saveToFile } from "../files.js";
import { picture } from "../transport.js";
import { openButton } from "./opening.js";

const MOST_LISTED = 4;

/** @param {{title: string, edited: boolean}} battle */
function titleOf({ title, edited }) {
  return edited ? `${title} (edited)` : title;
}

/**
 * Who plays a game, how it stands, and when it was saved.
 * @param {Saved} game
 */
function account(game) {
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
  const points = game.sides.map((side, index) => `${side} ${game.points[index]}`);
  const first = solo ? own : winner;
  // A battle can also be won by a concession, or by the loss of a whole army.
  const despite = winner >= 0 && game.points[winner] <= game.points[1 - winner];
  const lines = [
    who,
    game.score ? `${verdict}${despite ? ", though not on points" : ""}` : stage,
    (first === 1 ? points.toReversed() : points).join(", "),
  ];
  return h(
    "p",
    { class: "faint" },
    lines.map((line) => [line, h("br")]),
    dated(game.saved),
  );
}

/**
 * @param {Saved} game
 * @param {(game: Saved) => unknown} remove
 */
function savedCard(game, remove) {
  const title = titleOf(game);
  const loss = `Its file is deleted${game.score ? ", and it no longer counts in your results" : ""}. This cannot be undone.`;
  const about = () => h("div", {}, account(game), h("p", {}, loss));
  return h(
    "div",
    { class: "card saved" },
    h("a", { href: `#/game/${encodeURIComponent(game.id)}` }, h("h3", {}, title), account(game)),
    h(
      "div",
      { class: "keeping" },
      saveButton(title, () => saveToFile(`games/${encodeURIComponent(game.id)}`)),
      deleteButton(title, about, () => remove(game)),
    ),
  );
}

/**
 * @param {string} heading
 * @param {Saved[]} games
 * @param {(game: Saved) => unknown} remove
 */
function savedGames(heading, games, remove) {
  const cards = (/** @type {Saved[]} */ some) =>
    h(
      "div",
      { class: "cards" },
      some.map((game) => savedCard(game, remove)),
    );
  const older = games.slice(MOST_LISTED);
  const more =
    older.length > 0 &&
    h("details", { "data-key": heading }, h("summary", {}, `${older.length} more`), cards(older));
  return (
    games.length > 0 &&
    h("section", {}, h("h2", {}, heading), cards(games.slice(0, MOST_LISTED)), more)
  );
}

/** @param {Listing["scenarios"][0]} scenario */
function scenarioCard({ name, title, sides }) {
  const map = picture(`scenarios/${encodeURIComponent(name)}/map.svg`, "");
  return h(
    "a",
    { class: "card", href: `#/battle/${encodeURIComponent(name)}` },
    h("div", { class: "thumb" }, map),
    h("h3", {}, title),
    h("p", { class: "faint" }, sides.join(" against ")),
  );
}

/**
 * One that was opened from a file can be deleted.
 * @param {Listing["scenarios"][0]} scenario
 * @param {() => unknown} relist
 */
function ownCard(scenario, relist) {
  const [card, { name, title, saved }] = [scenarioCard(scenario), scenario];
  if (saved === null) return card;
  const about = () =>
    h("p", {}, "Only Sandtable’s copy goes. The file that you opened stays, and so do your games.");
  const remove = () =>
    call(`scenarios/${encodeURIComponent(name)}/delete`, { saved })
      .catch(complain)
      .then(relist);
  card.removeAttribute("class");
  return h(
    "div",
    { class: "card saved" },
    card,
    h("div", { class: "keeping" }, deleteButton(title, about, remove)),
  );
}

/**
 * @param {Listing["rule_sets"][0]} ruleSet
 * @param {Listing["scenarios"]} scenarios
 */
function ruleSet({ name: rules, heading: title, blurb: about }, scenarios) {
  const name = encodeURIComponent(rules);
  const href = `#/battle/random:${name}:${Math.floor(Math.random() * 1e6)}`;
  const surprise = h(
    "a",
    { class: "card surprise", href },
    h("div", { class: "thumb" }, "?"),
    h("h3", {}, "A new battle"),
    h("p", { class: "faint" }, "Ground and forces made up for you"),
  );
  const own = h(
    "a",
    { class: "card surprise", href: `#/editor/new:${name}` },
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
  const rows = results.map(({ side, opponent, won, drawn, lost, ...battle }) =>
    h(
      "tr",
      {},
      [titleOf(battle), side, playerName(opponent), won, drawn, lost].map((cell) =>
        h("td", {}, cell),
      ),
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

/**
 * Fills the page, and again whenever a game is deleted. What was unfolded stays so.
 * @param {HTMLElement} page
 */
async function list(page) {
  /** @type {[Listing, Campaigns]} */
  const [listing, campaigns] = await Promise.all([call("lobby"), call("campaigns")]);
  const { rule_sets, scenarios, games, results } = listing;
  const own = scenarios.filter((one) => one.own);
  const builtIn = scenarios.filter((one) => !one.own);
  const remove = async (/** @type {Saved} */ { id, saved }) => {
    await call(`games/${encodeURIComponent(id)}/delete`, { saved }).catch(complain);
    await list(page).catch(complain);
  };
  const folds = () => [...page.querySelectorAll("details")];
  const unfolded = folds().flatMap((fold) => (fold.open ? [fold.dataset.key] : []));
  fill(
    page,
    savedCampaigns(campaigns.saved, () => list(page).catch(complain)),
    savedGames(
      "Go on with a game",
      games.filter((game) => !game.score),
      remove,
    ),
    own.length > 0 &&
      h(
        "section",
        {},
        h("h2", {}, own.length > 1 ? "Your scenarios" : "Your scenario"),
        h(
          "div",
          { class: "cards" },
          own.map((one) => ownCard(one, () => list(page).catch(complain))),
        ),
      ),
    rule_sets.map((rules) => ruleSet(rules, builtIn)),
    offeredCampaigns(campaigns.offered, rule_sets),
    record(results),
    savedGames(
      "Finished games",
      games.filter((game) => game.score),
      remove,
    ),
  );
  folds().forEach((fold) => (fold.open = unfolded.includes(fold.dataset.key)));
  return page;
}

export async function lobby() {
  const lesson = { ticket: ticket(), scenario: "guided", players: ["human", "commander:level=1"] };
  const page = h("main", { class: "lobby" });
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
        openButton(() => list(page).catch(complain)),
        button("New here? Play the guided battle", () => begin("games", lesson), {
          class: "primary",
        }),
      ),
    ),
    await list(page),
  ];
}
