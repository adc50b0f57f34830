// After the battle: the replay's controls, the chart, the costliest decisions and the luck.

/** @import {Forces, Mistake, Review} from "../types.js" */
/** @import {Game} from "./game.js" */

import { begin, call, complain, ticket } from "../api.js";
import { button, chip, h, pause } from "../dom.js";
import { count, playerName, tally } from "../names.js";
import { download } from "../files.js";
import { link } from "../transport.js";
import { chart } from "./chart.js";

export class Reviewer {
  /** @type {?Review} */
  review = null;
  /** The scene that the review is of. */
  reviewed = "";
  /** The end has been reached, so the result spoils nothing. */
  revealed = false;
  /** The forces at the moment that the map shows, unless that is the last. @type {?Forces} */
  past = null;
  /** The entries of the record that those are for, and that the sight is shaded for. */
  moments = { forces: -1, sight: -1 };
  recalling = false;
  wish = ticket();
  slider = h("input", { type: "range", min: 1, "aria-label": "The moment of the battle" });
  toggle = button("Play", () => this.playOrPause(), { style: "width: 5em" });

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.slider.addEventListener("input", () => game.playback.stopAt(Number(this.slider.value)));
  }

  /** Keeps the list of forces, and the unit that is being looked at, in step with the map. */
  follow() {
    const { scene, playback, draft, map, tabs } = this.game;
    const entries = playback.now.entries ?? 0;
    const isWanted = draft.inspected !== null || !tabs.forces.hidden || !tabs.story.hidden;
    if (!scene.umpire || playback.shown === playback.beats.length)
      [this.past, this.moments.forces] = [null, -1];
    else if (entries !== this.moments.forces && isWanted) this.recall(entries);
    if (!scene.umpire || playback.playing || entries === this.moments.sight) return;
    this.moments.sight = entries;
    draft.clear();
    draft.lookFrom(map.placeOf(draft.inspected));
  }

  /**
   * While the slider is dragged, only its latest place is asked about.
   * @param {number} entries
   */
  async recall(entries) {
    if (this.recalling) return;
    const { path, scene } = this.game;
    this.recalling = true;
    const inquiry = { ask: "forces", version: scene.version, entries };
    this.past = (await call(`${path}/ask`, inquiry).catch(complain)) ?? null;
    [this.moments.forces, this.recalling] = [entries, false];
    this.game.render();
  }

  playOrPause() {
    const { playback } = this.game;
    if (playback.playing) playback.stopAt(playback.shown);
    else
      playback.replay(playback.atEnd && this.game.scene.status !== "thinking" ? 1 : playback.shown);
  }

  /**
   * The bar under the map.
   * @param {HTMLElement} element
   */
  player(element) {
    const { playback, scene } = this.game;
    const step = (
      /** @type {string} */ label,
      /** @type {string} */ name,
      /** @type {() => number} */ to,
    ) => button(label, () => playback.stopAt(to()), { "aria-label": name });
    if (element.children.length === 0) {
      element.append(
        step("«", "To the start", () => 1),
        step("‹", "One order back", () => playback.shown - 1),
        this.toggle,
        step("›", "One order on", () => playback.shown + 1),
        step("»", "To the end", () => playback.beats.length),
        this.slider,
      );
    }
    element.hidden = !scene.umpire;
    this.revealed =
      scene.umpire && scene.status !== "thinking" && (this.revealed || playback.atEnd);
    this.toggle.textContent = playback.playing ? "Pause" : "Play";
    [this.slider.max, this.slider.value] = [String(playback.beats.length), String(playback.shown)];
  }

  /** The side of the one person who played, if there was just one. */
  get own() {
    const people = [0, 1].filter((side) => this.game.scene.players[side] === "human");
    return people.length === 1 ? people[0] : null;
  }

  get verdict() {
    const { scene, board, playback } = this.game;
    const [winner, points] = [
      scene.result?.winner ?? null,
      playback.beats[playback.beats.length - 1].points,
    ];
    if (!scene.result) return "The record stops here.";
    const who =
      winner === null
        ? "A draw"
        : this.own === null
          ? `${board.sides[winner]} won`
          : this.own === winner
            ? "You won"
            : "You lost";
    if (scene.result.why)
      return `${who}. ${scene.result.why} Points: ${tally(board.sides, points)}.`;
    if (winner === null) return `${who}: ${tally(board.sides, points)}.`;
    return scene.result.forfeit
      ? `${who}: ${board.sides[1 - winner]} ${scene.result.forfeit}.`
      : `${who}${points[winner] > points[1 - winner] ? "" : ", though not on points"}: ${tally(board.sides, points)}.`;
  }

  async fetchReview() {
    const { game } = this;
    const edition = (this.reviewed = game.scene.edition);
    this.review = null;
    try {
      while (!this.review?.done && !game.signal.aborted && game.scene.edition === edition) {
        this.review = await call(`${game.path}/review`);
        game.render();
        await pause(900);
      }
    } catch (error) {
      complain(error);
    }
  }

  /** @param {number} entries */
  goTo(entries) {
    const { playback } = this.game;
    playback.stopAt(playback.beats.findLastIndex((beat) => (beat.entries ?? 0) <= entries) + 1);
  }

  /**
   * @param {number} side
   * @param {number} [entries]
   */
  again(side, entries) {
    return begin(`${this.game.path}/again`, {
      ticket: `${this.wish}-${side}-${entries}`,
      side,
      entries,
    });
  }

  async saveReport() {
    /** @type {?{file: string, html: string}} */
    const report = await this.game.ask({ ask: "report" });
    if (report) download(report.file, new Blob([report.html], { type: "text/html" }));
  }

  panel() {
    const { scene, board, playback, path, plans } = this.game;
    if (!this.revealed)
      return h(
        "div",
        {},
        h("p", { class: "faint" }, "Each agent’s reason for its orders is in the log."),
        plans.panel(false),
      );
    if (this.reviewed !== scene.edition) this.fetchReview();
    const { review, own } = this;
    const entries = playback.now.entries ?? 0;
    const arrows = plans.shown ? `&plans=${plans.horizon}` : "";
    const rematch =
      own === null
        ? [0, 1].map((side) => button(`Play as ${board.sides[side]}`, () => this.again(side)))
        : [
            button("Play again", () => this.again(own), { class: "primary" }),
            button("Swap sides", () => this.again(1 - own)),
          ];
    const over = playback.atEnd && scene.result !== null && scene.result.forfeit === null;
    const shared = scene.players.every((player) => player === "human");
    const onward = (shared ? [0] : [0, 1]).map((side) =>
      button(shared ? "both players" : `as ${board.sides[side]}`, () => this.again(side, entries), {
        disabled: over,
        title: over && "Go back to an earlier moment first",
      }),
    );
    return h(
      "div",
      { id: "review", "data-done": review?.done },
      h("h2", {}, this.verdict),
      own !== null &&
        h("p", { class: "faint" }, `Your opponent: ${playerName(scene.players[1 - own])}.`),
      h(
        "div",
        { class: "row" },
        shared ? button("Play again", () => this.again(0), { class: "primary" }) : rematch,
        link(`${path}/position.svg?entries=${entries}${arrows}`, "Save this map", {
          class: "button",
          download: "position.svg",
        }),
        scene.result &&
          button("Battle report", () => this.saveReport(), {
            title: "Save the story of the battle as one page, with its maps",
          }),
      ),
      h("div", { class: "row" }, "Play on from here:", onward),
      plans.panel(true),
      h("h3", {}, "Winning chances"),
      review?.games
        ? chart(review, board.sides, entries, (to) => this.goTo(to))
        : h("p", { class: "faint" }, "Playing the battle out from each moment…"),
      review?.games
        ? h(
            "p",
            { class: "faint" },
            "Each point is the network's estimate, between equal players. Click to go there.",
          )
        : null,
      review?.luck && this.mistakes(review.mistakes),
      review?.luck && this.luck(review.luck),
    );
  }

  /** @param {NonNullable<Review["luck"]>} fortunes */
  luck(fortunes) {
    const { sides } = this.game.board;
    const lines = fortunes.map(({ throws, points, variance }, whose) => {
      const odd = Math.abs(points) / (Math.sqrt(variance) || 1);
      const word =
        odd < 0.7
          ? "about average"
          : `${odd > 1.6 ? "very " : ""}${points > 0 ? "lucky" : "unlucky"}`;
      const worth = `${points < 0 ? "−" : "+"}${Math.abs(points).toFixed(1)} points over ${count(throws, whose < 2 ? "throw" : "card")}; ±${Math.sqrt(variance).toFixed(1)} is usual`;
      return (
        throws > 0 &&
        h(
          "p",
          {},
          chip(whose % 2, sides[whose % 2]),
          whose < 2 ? " dice: " : " cards: ",
          h("b", {}, word),
          h("span", { class: "faint" }, ` (${worth})`),
        )
      );
    });
    return [
      h("h3", {}, "Luck"),
      ...(lines.some(Boolean) ? lines : [h("p", { class: "faint" }, "Nothing was thrown.")]),
    ];
  }

  /** @param {?Mistake[]} mistakes */
  mistakes(mistakes) {
    const points = (/** @type {number} */ chance) => Math.round(100 * chance);
    const item = (
      /** @type {Mistake} */ { entries, turn, side, who, played, better, why, cost, margin },
    ) =>
      h(
        "button",
        { "data-key": entries, onclick: () => this.goTo(entries) },
        h("span", { class: "chance" }, `−${points(cost)}% ±${points(margin)}`),
        this.own === null && [chip(side, this.game.board.sides[side]), " "],
        h(
          "b",
          {},
          `${turn ? `${this.game.board.turnless ? "Card" : "Turn"} ${turn}` : "Set-up"}: ${who}`,
        ),
        h("span", { class: "faint" }, "Ordered: ", played),
        h("span", { class: "faint" }, "The commander’s order: ", better),
        h("i", { class: "faint" }, why),
      );
    const none = mistakes
      ? `None of the orders${this.game.scene.players.includes("human") ? " given by hand" : ""} cost anything that could be measured.`
      : "Trying other orders…";
    return [
      h("h3", {}, "Costliest decisions"),
      mistakes?.length
        ? h("div", { class: "choices" }, mistakes.slice(0, 4).map(item))
        : h("p", { class: "faint" }, none),
    ];
  }
}
