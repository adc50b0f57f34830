// Playing by keyboard.

/** @import {Point} from "../types.js" */
/** @import {Game} from "./game.js" */

import { clamp, distance, plus } from "../map/geometry.js";
import { showHelp } from "./dialogs.js";

export const KEYS = [
  ["N, P", "take the next or the previous unit"],
  ["arrows", "place it an inch at a time; with Shift, a quarter; with no unit, pan"],
  ["Q, E", "turn it left or right"],
  ["T", "aim at the next enemy"],
  ["1 to 9", "show that order from the list"],
  ["Enter, Esc", "confirm or cancel"],
  ["H", "hold, or let a mover go"],
  ["F, A", "finish the step: the rest hold, or are given orders for you"],
  ["I, U", "a hint; undo"],
  ["Space", "skip the animation; in a replay, play or pause"],
  [", and .", "in a replay, one order back or on"],
  ["+, −, 0", "zoom in, zoom out, see the whole table"],
  ["R, V, G, C", "the ruler, sight, a group, corrections"],
];

/** @type {Map<string, Point>} */
const ARROWS = new Map([
  ["arrowleft", [-1, 0]],
  ["arrowright", [1, 0]],
  ["arrowup", [0, 1]],
  ["arrowdown", [0, -1]],
]);

/**
 * @param {Game} game
 * @param {Point} way
 * @param {boolean} fine
 */
function nudge({ plan, map, decision }, [east, north], fine) {
  if (!decision || plan.unit === null || (decision.kind === "fire" && !plan.verb)) {
    return map.look(
      plus(map.centre, [(east * 80) / map.scale, (north * 80) / map.scale]),
      map.scale,
    );
  }
  const offered = plan.scope?.choices.find((choice) => choice.ghost)?.ghost?.centre;
  const from = plan.sketch?.to ?? plan.chosen?.ghost?.centre ?? plan.place ?? offered ?? map.centre;
  const step = fine ? 25 : 100;
  /** @type {Point} */
  const to = [
    clamp(from[0] + east * step, 0, map.size[0]),
    clamp(from[1] + north * step, 0, map.size[1]),
  ];
  map.reveal(to);
  plan.draw({ to });
}

/**
 * @param {Game} game
 * @param {number} step
 */
function nextUnit({ decision, plan }, step) {
  const ready = decision?.ready ?? [];
  if (ready.length > 0)
    plan.pick(ready[(ready.indexOf(plan.unit ?? -1) + step + ready.length) % ready.length]);
}

/** @param {Game} game */
function nextTarget({ scene, plan, map }) {
  const from = plan.place ?? map.centre;
  const far = (/** @type {number} */ id) => distance(map.placeOf(id) ?? from, from);
  const enemies = scene.units
    .filter((unit) => unit.side !== scene.viewer && unit.piece?.at)
    .map((unit) => unit.id);
  enemies.sort((a, b) => far(a) - far(b));
  if (plan.unit !== null && enemies.length > 0)
    plan.aim(enemies[(enemies.indexOf(plan.inspected ?? -1) + 1) % enemies.length]);
}

/** @param {Game} game */
function actions(game) {
  const { plan, map, hands, story, scene, decision } = game;
  const listed = [...(decision?.choices ?? []), ...(plan.scope?.choices ?? [])];
  const hold = listed.findLast((choice) => choice.intent === "hold");
  /** @type {Record<string, () => unknown>} */
  const keys = {
    n: () => nextUnit(game, 1),
    p: () => nextUnit(game, -1),
    q: () => plan.turn(-15),
    e: () => plan.turn(15),
    t: () => nextTarget(game),
    h: () => hold && plan.give(hold.order),
    f: () => decision && !plan.chosen && !plan.shift && game.act({ act: "finish", how: "hold" }),
    a: () => decision && game.act({ act: "finish", how: "auto" }),
    i: () => plan.hint(),
    u: () => scene.undo && game.act({ act: "undo" }),
    r: () => hands.toggle("ruler"),
    g: () => hands.toggle("group"),
    c: () => scene.settings.real_table && hands.toggle("correct"),
    v: () => hands.toggleSight(),
    enter: () => plan.confirm(),
    escape: () => (hands.tool ? hands.toggle(null) : plan.cancel()),
    " ": () => (scene.umpire ? game.aftermath.playOrPause() : story.skip()),
    ",": () => scene.umpire && story.stopAt(story.shown - 1),
    ".": () => scene.umpire && story.stopAt(story.shown + 1),
    "+": () => map.zoom(1.4),
    "=": () => map.zoom(1.4),
    "-": () => map.zoom(1 / 1.4),
    0: () => map.fit(),
    "?": () => showHelp(game),
  };
  listed.slice(0, 9).forEach((choice, place) => (keys[place + 1] = () => plan.choose(choice)));
  return new Map(Object.entries(keys));
}

/** @param {Game} game */
export function listenToKeys(game) {
  addEventListener(
    "keydown",
    (event) => {
      const [key, target] = [event.key.toLowerCase(), /** @type {Element} */ (event.target)];
      const theirs =
        target.closest("input, select, dialog") ||
        (target.closest("button, a, summary") && ["enter", " "].includes(key));
      if (
        theirs ||
        event.ctrlKey ||
        event.metaKey ||
        event.altKey ||
        game.scene.status === "curtain"
      )
        return;
      const [way, action] = [ARROWS.get(key), actions(game).get(key)];
      if (!way && !action) return;
      event.preventDefault();
      game.map.svg.focus();
      if (way) nudge(game, way, event.shiftKey);
      else if (!event.repeat || !["enter", "h", "f", "a", "u"].includes(key)) action?.();
    },
    { signal: game.signal },
  );
}
