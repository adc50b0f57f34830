// The panel beside the map: the unit in hand, its orders with their odds, refusals and hints.

/** @import {Choice, Hints, Refusal, Unit} from "../types.js" */
/** @import {Game} from "./game.js" */

import { button, chip, h, select } from "../dom.js";
import { follow } from "../map/gestures.js";
import { REACTIONS, count, headAndRest, toolWords } from "../names.js";
import { showRule } from "./dialogs.js";
import { distinct } from "./draft-order.js";
import { groups } from "./plans.js";

/**
 * An order as a button. One that needs no look at the map is given at the first click.
 * @param {Game} game
 * @param {Choice} choice
 * @param {number} [chance]
 */
export function choiceButton({ draft, pointer }, choice, chance) {
  const [head, rest] = headAndRest(choice.text);
  const plain = choice.intent === "hold" || choice.unit === null;
  const hover = (/** @type {?Choice} */ over) => () => (
    (draft.hovered = over),
    pointer.drawDraft()
  );
  const attributes = {
    class: choice.target !== null && "attack",
    "data-key": `${chance}${choice.text}`,
    "data-intent": choice.intent,
    "aria-pressed": choice === draft.chosen,
    onclick: () => (plain ? draft.give(choice.order) : draft.choose(choice)),
    onpointerenter: hover(choice),
    onpointerleave: hover(null),
  };
  const odds =
    chance !== undefined && h("span", { class: "chance" }, `${Math.round(100 * chance)}%`);
  return h(
    "button",
    attributes,
    odds,
    h("b", {}, head),
    rest && h("span", { class: "faint" }, rest),
  );
}

/**
 * @param {Game} game
 * @param {Choice[]} choices
 * @param {string} [id]
 */
function list(game, choices, id) {
  return (
    choices.length > 0 &&
    h(
      "div",
      { class: "choices", id },
      choices.map((choice) => choiceButton(game, choice)),
    )
  );
}

/**
 * @param {Game} game
 * @param {Refusal} refusal
 */
function refusalBox(game, { objection, order, verb }) {
  const text = verb ? `It cannot ${verb}: ${objection.reason}.` : objection.text;
  return h(
    "div",
    { class: "box-out refusal", role: "alert" },
    text,
    h(
      "div",
      { class: "row" },
      objection.clause > 0 &&
        button(`Read rule ${objection.clause}`, () => showRule(game, objection.clause)),
      objection.can_overrule && button("My table allows it", () => game.draft.give(order, true)),
    ),
  );
}

/** @param {Game} game */
function proposal(game) {
  const { draft } = game;
  const confirm = h(
    "div",
    { class: "row" },
    button("Confirm", () => draft.confirm(), { class: "primary", id: "confirm" }),
    button("Cancel", () => draft.cancel()),
  );
  if (draft.shift)
    return [
      h(
        "div",
        { class: "box-out" },
        `${count(draft.marchers.length, "unit")} can move up to ${game.measured(Math.hypot(...draft.shift))}.`,
        confirm,
      ),
    ];
  const { refusals = [], choices = [] } = draft.verdict ?? {};
  const heading = refusals.length > 0 && draft.sketch && h("h3", {}, "The nearest that is allowed");
  const shown =
    choices.length > 0 &&
    h("div", { class: "box-out" }, heading, list(game, distinct(choices)), confirm);
  return [...refusals.map((refusal) => refusalBox(game, refusal)), shown];
}

/**
 * @param {Game} game
 */
function hintBox(game) {
  const { hints, hinting } = game.draft;
  if (hinting)
    return h("div", { class: "box-out coach" }, "Making a plan, and playing out your best orders…");
  if (!hints) return null;
  const unit = game.unit(hints.hints[0].choice.unit);
  const [first, ...others] = hints.hints.map((hint) =>
    choiceButton(game, hint.choice, hint.chance),
  );
  return h(
    "div",
    { class: "box-out coach", id: "hints" },
    h("h3", {}, "Your winning chances", unit && ` with ${unit.name}`),
    h(
      "div",
      { class: "choices" },
      first,
      h("i", {}, `The commander’s choice: ${hints.reason}.`),
      others,
    ),
    h("details", {}, h("summary", {}, `Its plan: ${hints.plan.name}`), groups(hints.plan)),
    h(
      "p",
      { class: "faint" },
      "The network's estimates, between equal players. It knows only what you know.",
    ),
  );
}

/**
 * @param {Game} game
 * @param {Unit} unit
 */
function unitCard(game, unit) {
  const reacts = unit.reaction && game.scene.reaction && unit.piece?.range;
  const standing =
    reacts &&
    select({ "data-key": "reaction" }, REACTIONS, unit.reaction, (reaction) =>
      game.act({ act: "react", unit: unit.id, reaction }),
    );
  const group = game.tasks.groupOf(unit.id);
  return [
    h("h2", {}, chip(unit.side, unit.tag), " ", unit.name),
    h("p", { class: "faint" }, unit.report),
    group && h("p", { class: "faint" }, `${group.name}: ${group.task}`),
    standing ? h("label", { class: "faint" }, "At a moving enemy: ", standing) : null,
  ];
}

/**
 * The formations, manners and tools that the unit in hand may choose among.
 * @param {Game} game
 * @param {Unit} unit
 */
function ways({ draft, decision }, { piece }) {
  const {
    formations = [],
    manners = [],
    formation = null,
  } = decision?.kind === "fire" ? {} : (piece ?? {});
  const [chosen, others] = [
    draft.how.find((word) => formations.includes(word)) ?? formation,
    draft.how.filter((word) => !formations.includes(word)),
  ];
  const toggled = (/** @type {string} */ word) =>
    draft.how.includes(word) ? draft.how.filter((other) => other !== word) : [...draft.how, word];
  const tools = piece ? (draft.scope?.tools ?? []) : [];
  const each = [
    ...formations.map((word) =>
      button(word, () => draft.alter([word, ...others], draft.verb), {
        "aria-pressed": word === chosen,
      }),
    ),
    ...manners
      .filter(() => decision?.kind !== "set-up")
      .map((word) =>
        button(word, () => draft.alter(toggled(word), draft.verb), {
          "aria-pressed": draft.how.includes(word),
        }),
      ),
    ...tools.map((verb) =>
      button(
        `${toolWords(verb).label}…`,
        () => draft.alter(draft.how, draft.verb === verb ? null : verb),
        { "aria-pressed": draft.verb === verb },
      ),
    ),
    ...(draft.turns
      ? [
          button("↺", () => draft.turn(-15), { "aria-label": "Turn left" }),
          button("↻", () => draft.turn(15), { "aria-label": "Turn right" }),
        ]
      : []),
  ];
  return (
    each.length > 0 && h("div", { class: "row", role: "group", "aria-label": "How it moves" }, each)
  );
}

/**
 * The units that are not on the table, to be dragged onto it or, like aircraft, to attack from afar.
 * @param {Game} game
 */
function tray(game) {
  const { draft, map, pointer, scene } = game;
  const waiting = scene.units.filter((unit) => draft.isReady(unit.id) && !unit.piece?.at);
  const counter = (/** @type {Unit} */ unit) => {
    const onpointerdown = (/** @type {PointerEvent} */ event) =>
      game.decision?.kind !== "fire" &&
      follow(map, event, { tap() {}, drag: () => (draft.pick(unit.id), pointer.carrying([0, 0])) });
    const attributes = {
      "data-key": unit.tag,
      title: unit.name,
      "aria-pressed": unit.id === draft.unit,
      onpointerdown,
      onclick: () => draft.pick(unit.id),
    };
    return h(
      "button",
      attributes,
      chip(unit.side, unit.tag),
      waiting[waiting.indexOf(unit) - 1]?.name !== unit.name && ` ${unit.name}`,
    );
  };
  return (
    waiting.length > 0 &&
    h(
      "div",
      { class: "row tray", role: "group", "aria-label": "Not on the table" },
      waiting.map(counter),
    )
  );
}

/** @param {Game} game */
export function ordersPanel(game) {
  const { draft, decision, scene, pointer, tasks } = game;
  if (decision && tasks.form) return tasks.formPanel(tasks.form);
  const [unit, other] = [decision ? game.unit(draft.unit) : undefined, game.unit(draft.inspected)];
  const looked =
    other &&
    other !== unit &&
    h(
      "div",
      { class: "box-out" },
      unitCard(game, other),
      draft.excuse?.unit === other.id && h("p", { class: "problem" }, draft.excuse.text),
    );
  if (!decision || pointer.tool === "correct") return h("div", {}, looked);
  const standing =
    decision.kind === "reaction" &&
    select({ "data-key": "all" }, REACTIONS, scene.reaction, (reaction) =>
      game.act({ act: "react", reaction }),
    );
  const movable = decision.ready.length > 2 && decision.kind === "move";
  return h(
    "div",
    { "data-ready": unit ? draft.scope !== null : true },
    decision.passed_fire &&
      h(
        "p",
        { class: "faint" },
        "No unit had a target, so none fired. ",
        button("Go back to lay smoke", () => game.act({ act: "back-to-fire" }), { class: "link" }),
      ),
    !unit && tasks.list(),
    unit && unitCard(game, unit),
    unit && draft.group.size < 2 && ways(game, unit),
    hintBox(game),
    proposal(game),
    looked,
    draft.group.size < 2 && tasks.ordersPanel(unit?.id ?? null),
    tray(game),
    list(game, draft.listed, "listed"),
    standing && h("label", {}, "From now on, all my units: ", standing),
    movable &&
      button(
        `Select all ${decision.ready.length} that can move`,
        () => draft.gather(decision.ready),
        { class: "link" },
      ),
    unit && tasks.list(),
  );
}
