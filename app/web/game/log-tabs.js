// The log of the battle, the lists of forces and objectives, and how the story stands.

/** @import {Beat, Line, Unit} from "../types.js" */
/** @import {Game} from "./game.js" */

import { button, chip, fill, h } from "../dom.js";
import { playerName } from "../names.js";
import { ruleText, showRule } from "./dialogs.js";
import { dice } from "./dice.js";
import { hasStory, story } from "./story.js";

/** Of a longer log, the start is written out only when it is asked for. */
const RECENT = 150;

export class LogTabs {
  log = h("div", { class: "log", role: "tabpanel", "aria-label": "Log", tabindex: 0 });
  forces = h("div", { class: "roster", role: "tabpanel", "aria-label": "Forces", hidden: true });
  chores = h("div", {
    class: "tape",
    role: "tabpanel",
    "aria-label": "On your table",
    hidden: true,
  });
  story = h("div", { role: "tabpanel", "aria-label": "Story", tabindex: 0, hidden: true });
  tabs = h("div", { role: "tablist" });
  element = h(
    "section",
    { class: "book" },
    this.tabs,
    this.chores,
    this.log,
    this.forces,
    this.story,
  );
  /** The rule of the run of bare dice that is being written, or 0. */
  keyed = 0;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.open(game.scene.settings.real_table ? this.chores : this.log);
    new ResizeObserver(() => this.scrollDown()).observe(this.log);
  }

  /** A secret event may give a story to a battle that seemed to have none. */
  get pages() {
    const { settings, synopsis } = this.game.scene;
    return [
      ...(settings.real_table ? [this.chores] : []),
      this.log,
      this.forces,
      ...(hasStory(synopsis) ? [this.story] : []),
    ];
  }

  /** @param {HTMLElement} page */
  open(page) {
    const { pages } = this;
    [this.story, ...pages].forEach((each) => (each.hidden = each !== page));
    const tab = (/** @type {HTMLElement} */ each) => {
      const choose = () => (this.open(each), this.game.render());
      return button(each.ariaLabel ?? "", choose, { role: "tab", "aria-selected": each === page });
    };
    fill(this.tabs, pages.map(tab));
  }

  scrollDown() {
    requestAnimationFrame(() => (this.log.scrollTop = this.log.scrollHeight));
  }

  /** @param {Beat[]} beats */
  rewrite(beats) {
    const earlier = button(
      "Show the whole log",
      () =>
        fill(
          this.log,
          beats.map((beat) => this.entry(beat)),
        ),
      { class: "link" },
    );
    fill(
      this.log,
      beats.length > RECENT && earlier,
      beats.slice(-RECENT).map((beat) => this.entry(beat)),
    );
    this.scrollDown();
  }

  /** @param {Beat} beat */
  write(beat) {
    this.log.append(...this.entry(beat));
    this.scrollDown();
  }

  /** @param {Beat} beat */
  entry({ lines, by, reason }) {
    const why = reason ? [h("p", { class: `reason side${by}` }, reason)] : [];
    return [...why, ...lines.map((line) => this.line(line))];
  }

  /**
   * What the bare dice that follow stand for: the gist of their rule, which opens into the rest of it.
   * @param {number} clause
   */
  key(clause) {
    const [gist, rule] = [h("summary", {}), h("div", { class: "rule" })];
    ruleText(this.game, clause).then((text) => {
      rule.innerHTML = text;
      const [heading, opening] = rule.children;
      heading?.remove();
      opening?.remove();
      fill(gist, opening?.textContent, " ", h("u", {}, `More of rule ${clause}`));
    });
    return h("details", { class: "key" }, gist, rule);
  }

  /** @param {Line} line */
  line(line) {
    const { text, kind, clause, throws, minor } = line;
    const isBare = minor && clause > 0 && throws.length > 0;
    const key = isBare && clause !== this.keyed && this.key(clause);
    this.keyed = isBare ? clause : minor ? this.keyed : 0;
    if (kind === "heading") return h("h4", {}, text.replace(/^-+ | -+$/g, ""));
    const explain = () => showRule(this.game, clause, line);
    const thrown =
      throws.length > 0 &&
      h(
        "button",
        { class: "dice", title: "The dice, and their rule", onclick: explain },
        throws.map(dice),
      );
    const cited =
      clause > 0 &&
      kind !== "move" &&
      !minor &&
      button(`rule ${clause}`, explain, { class: "link" });
    const told = h(
      "p",
      { class: minor ? "minor" : kind },
      thrown,
      text.replace(/^\[(.*)\]$/, "$1"),
      " ",
      cited,
    );
    return key ? h("div", {}, key, told) : told;
  }

  render() {
    const { pages, game } = this;
    if (pages.length !== this.tabs.children.length)
      this.open(pages.find((page) => !page.hidden) ?? this.log);
    if (!this.story.hidden) fill(this.story, story(game.forces.synopsis, true));
    if (!this.forces.hidden) this.showForces();
    if (!this.chores.hidden) fill(this.chores, this.game.table.instructions());
  }

  showForces() {
    const { scene, board, draft, map, forces } = this.game;
    const row = (/** @type {Unit} */ unit) =>
      h(
        "button",
        { "data-key": unit.tag, onclick: () => draft.pick(unit.id) },
        chip(unit.side, unit.tag),
        " ",
        h("b", {}, unit.name),
        " ",
        h("span", { class: "faint" }, unit.report),
      );
    const sides = scene.viewer === 1 ? [1, 0] : [0, 1];
    fill(
      this.forces,
      forces.objectives.length > 0 && h("h4", {}, "Objectives"),
      forces.objectives.map(({ name, pays, side, at }) =>
        h(
          "button",
          { onclick: () => map.reveal(at) },
          h("b", {}, name),
          ` ${pays} `,
          side !== null && chip(side, board.sides[side]),
        ),
      ),
      sides.map((side) => [
        h(
          "h4",
          {},
          `${board.sides[side]}: ${side === scene.viewer ? "you" : playerName(scene.players[side])}`,
        ),
        ...forces.units.filter((unit) => unit.side === side).map(row),
      ]),
    );
  }
}
