// Plans as arrows on the map: a hint's, or the computer's, with when and why they changed.

/** @import {Plan} from "../types.js" */
/** @import {Game} from "./game.js" */

import { button, chip, h } from "../dom.js";

/**
 * Each group of a plan, with its tasks.
 * @param {Plan} plan
 */
export function groups(plan) {
  const each = plan.groups.map(({ name, units, tasks }) =>
    h("li", {}, h("b", {}, name), h("span", { class: "faint" }, ` (${units.join(", ")}) `), tasks),
  );
  return h("ul", { class: "groups" }, each);
}

export class Plans {
  /** The player wants the arrows on the map. */
  shown = true;
  /** The SVG that is on it. */
  drawn = "";

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** The entries of the record before the next beat. Those in between show nothing. */
  get horizon() {
    const { beats, shown } = this.game.playback;
    return beats[shown]?.entries ?? Number.MAX_SAFE_INTEGER;
  }

  /** Each side's plan at the moment that the map shows. */
  get current() {
    const { plans } = this.game.scene;
    return [0, 1].flatMap(
      (side) => plans.findLast((plan) => plan.side === side && plan.entries < this.horizon) ?? [],
    );
  }

  draw() {
    const { hints } = this.game.draft;
    const plans = hints && hints !== "wait" ? [hints.plan] : this.shown ? this.current : [];
    const art = plans.map((plan) => plan.art).join("");
    if (art !== this.drawn) this.game.map.layers.plans.innerHTML = this.drawn = art;
  }

  /**
   * Goes to the moment that a plan was taken up or, if that was at set-up, to the end of set-up.
   * @param {Plan} plan
   */
  goTo(plan) {
    const { playback, reviewer } = this.game;
    const begun = playback.beats.findIndex((beat) => beat.turn > 0);
    this.shown = true;
    // The first move may come with a new plan, so it tries the last moments of set-up in turn.
    for (const shown of plan.turn === 0 && begun > 0 ? [begun + 1, begun] : []) {
      playback.stopAt(shown);
      if (this.current.includes(plan)) return;
    }
    reviewer.goTo(plan.entries);
  }

  /** @param {Plan} plan */
  save(plan) {
    const href = URL.createObjectURL(new Blob([plan.toml], { type: "application/toml" }));
    h("a", { href, download: "plan.toml" }).click();
    URL.revokeObjectURL(href);
  }

  /** @param {Plan} plan */
  item(plan) {
    const current = this.current.includes(plan);
    const heading = h(
      "button",
      {
        "data-key": `plan-${plan.entries}`,
        "aria-current": current,
        onclick: () => this.goTo(plan),
      },
      chip(plan.side, this.game.board.sides[plan.side]),
      " ",
      h("b", {}, `${plan.when}: ${plan.name}`),
      h("span", { class: "faint" }, plan.why),
    );
    const save = button("Save this plan", () => this.save(plan), { class: "link" });
    return h("div", { class: "choices" }, heading, current && h("div", {}, groups(plan), save));
  }

  /** @param {boolean} all Those that are yet to come too. */
  panel(all) {
    const plans = this.game.scene.plans.filter((plan) => all || plan.entries < this.horizon);
    const toggle = h("input", {
      type: "checkbox",
      checked: this.shown,
      "data-key": "arrows",
      onchange: () => ((this.shown = !this.shown), this.game.render()),
    });
    return (
      plans.length > 0 &&
      h(
        "div",
        { id: "plans" },
        h("h3", {}, "Plans"),
        h("label", {}, toggle, " Arrows on the map"),
        plans.map((plan) => this.item(plan)),
      )
    );
  }
}
