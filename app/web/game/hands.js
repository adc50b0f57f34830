// What taps and drags on the map mean, and what is drawn there in answer.

/** @import {Choice, Point, Shading} from "../types.js" */
/** @import {Drag, Touch} from "../map/gestures.js" */
/** @import {Game} from "./game.js" */

import { button, fill, h, svg } from "../dom.js";
import { ahead, bearing, clamp, distance, minus, plus } from "../map/geometry.js";
import { border, cross, ghost, line, ring, shade } from "../map/shapes.js";

/** A tap within this many pixels of something is a tap on it. */
const NEAR = 16;
/** Ground that a unit can reach, and ground that it can if the dice are kind. */
const LIT = { 1: [245, 255, 235, 125], 2: [245, 255, 235, 60] };
const SHADOW = { 1: [45, 30, 40, 50] };

export class Hands {
  /** What a drag on open ground does, if not to pan. @type {"ruler" | "group" | "correct" | null} */
  tool = null;
  /** Whether dead ground is shaded. */
  sight = true;
  dragging = false;
  tools = h("div", { class: "tools" });
  bubble = h("div", { class: "bubble", hidden: true });
  tip = h("div", { class: "tip" });
  /** The shadings that are drawn, which are slow to draw again. @type {(Shading | null | undefined)[]} */
  shaded = [];

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    game.map.element.append(this.tools, this.bubble, this.tip);
    game.map.onview = () => this.drawPlan();
  }

  /** @param {Hands["tool"]} tool */
  toggle(tool) {
    this.tool = this.tool === tool ? null : tool;
    fill(this.game.map.layers.ruler);
    this.game.render();
  }

  toggleSight() {
    this.sight = !this.sight;
    this.render();
  }

  /** @param {Touch} touch */
  tap({ at, unit, shift, handle }) {
    const { plan, map, story, scene, decision } = this.game;
    const near = (/** @type {?Point | undefined} */ point, slack = 0) =>
      point && (distance(point, at) - slack) * map.scale < NEAR;
    const lair = plan.scope?.choices.find(
      (choice) => choice.intent === "hide" && !choice.path && near(choice.spot, 90),
    );
    const firer =
      decision?.kind === "reaction" &&
      unit !== null &&
      decision.choices.find((choice) => choice.unit === unit);
    if (story.playing && !scene.umpire) story.skip();
    else if (firer && !this.tool) plan.choose(firer);
    else if (handle || this.tool === "ruler") return;
    else if (!decision || this.tool === "correct" || plan.unit === null)
      unit === null ? plan.cancel() : plan.pick(unit);
    else if (unit !== null && plan.isReady(unit) && (shift || this.tool === "group")) {
      const group = new Set(plan.group.size > 0 ? plan.group : [plan.unit]);
      if (unit === plan.unit || !group.delete(unit)) group.add(unit);
      plan.gather([...group]);
    } else if (unit !== null && unit === plan.chosen?.target) plan.confirm();
    else if (
      unit !== null &&
      this.game.unit(unit)?.side !== scene.viewer &&
      decision.kind !== "set-up"
    )
      plan.aim(unit);
    else if (unit !== null) plan.pick(unit);
    else if (lair) plan.choose(lair);
    else if (near(plan.sketch?.to) && plan.verdict?.refusals.length === 0) plan.confirm();
    else if (!map.holds(at) || (decision.kind === "fire" && !plan.verb)) plan.cancel();
    else
      plan.draw({
        to: at,
        via: shift && plan.sketch?.to ? [...plan.sketch.via, plan.sketch.to].slice(-2) : [],
      });
  }

  /**
   * @param {Touch} start
   * @returns {?Drag}
   */
  drag(start) {
    const { plan, map, decision, table } = this.game;
    const { at, unit } = start;
    const shown = plan.chosen?.ghost?.centre ?? plan.place;
    if (this.tool === "ruler") return this.measuring(at);
    if (this.tool === "correct") return unit === null ? null : table.correcting(unit, at);
    if (!decision) return null;
    if (start.handle && shown)
      return this.holding((touch) =>
        plan.draw({ to: plan.sketch?.to ?? null, facing: bearing(shown, touch.at) }),
      );
    if (unit !== null && plan.isReady(unit)) {
      if (unit !== plan.unit && !plan.group.has(unit)) plan.pick(unit);
      return this.carrying(minus(plan.place ?? at, at));
    }
    if (unit !== null && this.game.unit(unit)?.side === this.game.scene.viewer)
      return this.holding(() => plan.inspected === unit || plan.pick(unit));
    if (plan.sketch?.to && distance(plan.sketch.to, at) * map.scale < 2 * NEAR)
      return this.carrying(minus(plan.sketch.to, at));
    return start.shift || this.tool === "group" ? this.boxing(at) : null;
  }

  /**
   * @param {Drag["move"]} move
   * @param {Drag["drop"]} [drop]
   * @returns {Drag}
   */
  holding(move, drop) {
    this.dragging = true;
    return { move, drop: (touch) => ((this.dragging = false), drop?.(touch), this.render()) };
  }

  /**
   * Drags the selected unit. Dropped on another, it is given an order about that one.
   * @param {Point} grip From the pointer to the unit's centre.
   */
  carrying(grip) {
    const { plan, map } = this.game;
    const move = (/** @type {Touch} */ { at }) => {
      const [x, y] = plus(at, grip);
      plan.draw({ to: [clamp(x, 0, map.size[0]), clamp(y, 0, map.size[1])] });
    };
    return this.holding(move, ({ unit }) => {
      const enemy = unit !== null && this.game.unit(unit)?.side !== this.game.scene.viewer;
      const lift = plan.scope?.choices.some((choice) => ["load", "board"].includes(choice.intent));
      if (
        unit !== null &&
        unit !== plan.unit &&
        plan.place &&
        plan.group.size < 2 &&
        (enemy || lift)
      )
        plan.aim(unit);
    });
  }

  /**
   * @param {Point} from
   * @returns {Drag}
   */
  measuring(from) {
    const { map } = this.game;
    const end = (/** @type {Point} */ at) => ring("ruler", at, 3 / map.scale);
    return {
      move: ({ at }) =>
        fill(
          map.layers.ruler,
          line("ruler", [from, at]),
          end(from),
          end(at),
          map.figure(at, this.game.measured(distance(from, at))),
        ),
    };
  }

  /**
   * @param {Point} from
   * @returns {Drag}
   */
  boxing(from) {
    const { map, plan } = this.game;
    return {
      move: ({ at }) =>
        fill(map.layers.ruler, line("box", [from, [from[0], at[1]], at, [at[0], from[1]], from])),
      drop: ({ at }) => {
        const inside = (/** @type {Point} */ point) =>
          [0, 1].every((axis) => (point[axis] - from[axis]) * (point[axis] - at[axis]) <= 0);
        fill(map.layers.ruler);
        plan.gather(
          [...map.counters].filter(([, counter]) => inside(counter.at)).map(([id]) => id),
        );
      },
    };
  }

  render() {
    const { map, plan, decision, scene } = this.game;
    const tool = (
      /** @type {string} */ label,
      /** @type {Hands["tool"]} */ name,
      /** @type {string} */ title,
    ) => button(label, () => this.toggle(name), { title, "aria-pressed": this.tool === name });
    fill(
      this.tools,
      button("+", () => map.zoom(1.4), { "aria-label": "Zoom in" }),
      button("−", () => map.zoom(1 / 1.4), { "aria-label": "Zoom out" }),
      button("Fit", () => map.fit(), { title: "The whole table (0)" }),
      tool("Ruler", "ruler", "Drag to measure (R)"),
      button("Sight", () => this.toggleSight(), {
        title: "Shade what the unit cannot see (V)",
        "aria-pressed": this.sight,
      }),
      !scene.umpire &&
        tool("Group", "group", "Click or box several units, then drag them together (G)"),
      scene.settings.real_table &&
        !scene.umpire &&
        tool("Correct", "correct", "Put any unit right, or overrule a measurement (C)"),
    );
    map.svg.classList.toggle("aiming", this.tool !== null);
    map.mark(
      "ready",
      decision?.kind === "reaction"
        ? decision.choices.map((choice) => choice.unit)
        : (decision?.ready ?? []),
    );
    map.mark("selected", [decision ? plan.unit : null, plan.inspected, ...plan.group]);
    const offered = [...(plan.scope?.choices ?? []), ...(decision?.choices ?? [])];
    map.mark("target", decision ? offered.map((choice) => choice.target) : []);
    this.drawShading();
    this.drawPlan();
  }

  drawShading() {
    const { map, plan, decision, story } = this.game;
    const reach = decision && plan.group.size < 2 ? plan.scope?.reach : null;
    const sight = this.sight && !story.playing ? plan.sight : null;
    if (reach !== this.shaded[0])
      fill(map.layers.reach, reach && [shade(reach, LIT), border("reach-edge", reach, "1")]);
    if (sight?.shadow !== this.shaded[1]) {
      const range = this.game.unit(plan.unit ?? plan.inspected)?.piece?.range;
      const circle =
        sight && range
          ? svg("g", { "clip-path": "url(#table)" }, ring("range", sight.at, range))
          : null;
      fill(map.layers.sight, sight && shade(sight.shadow, SHADOW), circle);
    }
    this.shaded = [reach, sight?.shadow];
  }

  drawPlan() {
    const { map, plan, decision } = this.game;
    const [choice, shift] = decision ? [plan.hovered ?? plan.chosen, plan.shift] : [null, null];
    const refused = decision && !plan.hovered && plan.verdict?.refusals[0];
    const marches = [...plan.group].flatMap((id) => {
      const at = map.placeOf(id);
      return at && shift
        ? [
            line("trail", [at, plus(at, shift)]),
            ring(`ghost side${this.game.scene.viewer}`, plus(at, shift), 50),
          ]
        : [];
    });
    const handle =
      decision &&
      plan.sketch &&
      plan.turns &&
      choice?.ghost &&
      ahead(choice.ghost.centre, choice.ghost.facing, choice.ghost.half_depth + 30 / map.scale);
    fill(
      map.layers.plan,
      marches,
      decision?.kind === "reaction" && this.mover(),
      choice && this.shapesOf(choice),
      refused && plan.sketch?.to && cross(plan.sketch.to, 7 / map.scale),
      handle && ring("handle", handle, 8 / map.scale),
    );
    fill(this.tip, this.dragging && (refused ? refused.objection.text : choice?.text));
    const anchor = shift
      ? plan.sketch?.to
      : plan.chosen &&
        (plan.chosen.ghost?.centre ?? plan.chosen.spot ?? map.placeOf(plan.chosen.target));
    this.placeBubble(decision && !this.dragging ? anchor : null);
  }

  /** The way of the enemy that is moving. */
  mover() {
    const { map, story } = this.game;
    const move = story.beats
      .findLast((beat) => beat.lines.some((told) => told.path))
      ?.lines.findLast((told) => told.path);
    const [from, path] = [map.placeOf(move?.unit ?? null), move?.path];
    return from && path
      ? [
          line("aim", [from, ...path]),
          ring("aim", from, 18 / map.scale),
          ring("aim", path[path.length - 1], 5 / map.scale),
        ]
      : [];
  }

  /** @param {Choice} choice */
  shapesOf({ unit, target, ghost: footprint, path, spot }) {
    const { map, scene, plan } = this.game;
    const [from, enemy] = [map.placeOf(unit), map.placeOf(target)];
    const way = from && (path ?? (footprint ? [footprint.centre] : null));
    const length =
      from && way ? way.reduce((sum, to, leg) => sum + distance(way[leg - 1] ?? from, to), 0) : 0;
    const faces = plan.verb !== null || (this.game.unit(unit)?.piece?.faces ?? true);
    return [
      from && way && line("trail", [from, ...way]),
      footprint && ghost(footprint, scene.viewer ?? 0, faces),
      spot && ring(`ghost side${scene.viewer}`, spot, 100),
      enemy && from && line("aim", [footprint?.centre ?? from, enemy]),
      enemy && ring("aim", enemy, 18 / map.scale),
      way &&
        this.dragging &&
        length > 0 &&
        map.figure(way[way.length - 1], this.game.measured(length)),
    ];
  }

  /**
   * Puts Confirm beside the order, so that the pointer need not leave the map.
   * @param {?Point} [anchor]
   */
  placeBubble(anchor) {
    const { map, plan } = this.game;
    this.bubble.hidden = !anchor;
    if (!anchor) return;

    fill(
      this.bubble,
      button("Confirm", () => plan.confirm(), { class: "primary", disabled: plan.asking }),
      button("✕", () => plan.cancel(), { "aria-label": "Cancel" }),
    );
    const [[x, y], { clientWidth, clientHeight }] = [map.toStage(anchor), map.element];
    // It goes beside the order, on the side away from the unit, unless the screen ends there.
    const { half_width = 100, half_depth = 100 } = plan.chosen?.ghost ?? {};
    const gap = Math.max(half_width, half_depth) * map.scale + 44 + this.bubble.offsetWidth / 2;
    const [room, leftward] = [
      this.bubble.offsetWidth / 2 + 4,
      anchor[0] < (plan.place?.[0] ?? 0) - 200,
    ];
    const left = x + gap + room > clientWidth || (leftward && x - gap - room > 70);
    this.bubble.style.left = `${clamp(left ? x - gap : x + gap, room, clientWidth - room)}px`;
    this.bubble.style.top = `${clamp(y - 20, 0, clientHeight - 54)}px`;
  }
}
