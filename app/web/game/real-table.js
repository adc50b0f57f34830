// At a real table: what to do with the miniatures, entering dice and cards, and putting things right.

/** @import {Ask, Asked, Correction, Item, Line, Objection, Point, Unit} from "../types.js" */
/** @import {Drag} from "../map/gestures.js" */
/** @import {Game} from "./game.js" */

import { button, fill, h, notice, select } from "../dom.js";
import { link } from "../transport.js";
import { minus, plus } from "../map/geometry.js";
import { line, ring } from "../map/shapes.js";
import { cardFace } from "./dice.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const COVERS = [
  ["open", "none"],
  ...["rough", "woods", "wall", "building"].map((kind) => [kind, kind]),
];
const FIGHTING = ["fire", "melee", "loss", "discovery"];
const COMPASS = [
  "north",
  "north-east",
  "east",
  "south-east",
  "south",
  "south-west",
  "west",
  "north-west",
];

export class RealTable {
  /** Why the last words were not taken. @type {?{tag: string, said: ?string, objection: Objection}} */
  refused = null;
  /** The player is typing, so the box keeps the focus from one throw to the next. */
  typing = matchMedia("(pointer: fine)").matches;
  input = h("input", {
    type: "text",
    "data-key": "say",
    "aria-label": "Your dice, order or correction",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  get sheet() {
    return link(`${this.game.path}/sheet`, "Play sheet");
  }

  /** @param {string} text */
  async say(text) {
    const { game } = this;
    const typed = this.input.value;
    if (!text.trim()) return;
    if (text.trim().toLowerCase() === "sheet") {
      this.input.value = "";
      this.sheet.click();
      return;
    }
    const onrefusal = (/** @type {{objection: Objection}} */ { objection }) =>
      (this.refused = { tag: game.scene.tag, said: text, objection });
    const taken = await game.act({ act: "say", text, unit: game.draft.unit }, onrefusal);
    // What has been typed since belongs to the next throw.
    if (taken && this.input.value.startsWith(typed))
      this.input.value = this.input.value.slice(typed.length);
  }

  /** @param {Correction} correction */
  correct(correction) {
    const { game } = this;
    game.act(
      { act: "correct", correction },
      ({ objection }) => (this.refused = { tag: game.scene.tag, said: null, objection }),
    );
  }

  keepFocus() {
    const free =
      document.activeElement === document.body || document.activeElement === this.game.map.svg;
    if (this.typing && free && this.game.scene.status === "throw")
      this.input.focus({ preventScroll: true });
  }

  /** What is to be done with the miniatures, and the fighting since the player's last order. */
  instructions() {
    const { game } = this;
    const { checklist, viewer } = game.scene;
    const left = checklist.filter(({ done }) => !done).map(({ text }) => text);
    const item = (/** @type {Item} */ { text, done }) => {
      const act = done ? { act: "untick", item: text } : { act: "tick", items: [text] };
      const onchange = async () => (await game.act(act)) || game.tabs.render();
      const box = h("input", { type: "checkbox", "data-key": text, checked: done, onchange });
      return h("label", {}, box, text);
    };
    const { beats } = game.playback;
    const ordered = beats.findLastIndex(({ by }) => by !== null && by === viewer);
    const fighting = beats
      .slice(Math.max(0, ordered))
      .flatMap(({ lines }) => lines)
      .filter((/** @type {Line} */ { kind, minor }) => !minor && FIGHTING.includes(kind));
    return [
      h(
        "div",
        { class: "to-do" },
        h("b", {}, left.length > 0 ? `${left.length} to do` : "Your table is up to date."),
        left.length > 0 && button("All done", () => game.act({ act: "tick", items: left })),
        this.sheet,
      ),
      ...checklist.map(item),
      fighting.length > 0 &&
        h(
          "div",
          { class: "fighting faint" },
          fighting.map(({ text }) => h("p", {}, text)),
        ),
    ];
  }

  panel() {
    const { scene, playback, pointer, draft } = this.game;
    const asked = playback.atEnd ? scene.throw : null;
    if (!scene.settings.real_table && !scene.throw) return null;
    this.input.placeholder = scene.throw ? "What fell" : "B1 move F4, or place Z2 D5";
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      // Faces must not land on a throw that the player has not seen.
      const unseen = !asked && (scene.throw || scene.status === "thinking");
      playback.skip();
      if (!unseen || /^\s*(undo|done|sheet)\s*$/i.test(this.input.value))
        this.say(this.input.value);
      else notice("That was not entered. See what is asked next, then press Enter again.");
    };
    const refused = this.refused?.tag === scene.tag && this.refused;
    const unit = pointer.tool === "correct" && this.game.unit(draft.inspected ?? draft.unit);
    return h(
      "div",
      {},
      asked && this.request(asked),
      h("form", { class: "say", onsubmit }, this.input, h("button", {}, "Enter")),
      refused &&
        h(
          "div",
          { class: "box-out refusal", role: "alert" },
          refused.objection.text,
          " ",
          refused.objection.can_overrule &&
            button("My table allows it", () => this.say(`${refused.said} anyway`)),
        ),
      asked && this.answers(asked),
      unit && unit.piece?.at && this.corrections(unit),
    );
  }

  /** @param {Asked} asked */
  request({ text, then, example }) {
    const later = (/** @type {Ask} */ { text, results }) => {
      const faces = results.filter(({ on }) => on).map(({ on, name }) => `${on}: ${name}`);
      return h("li", {}, text, " ", h("span", { class: "faint" }, faces.join(" · ")));
    };
    // What is to be typed stands between backticks.
    const parts = example.split("`").map((part, n) => (n % 2 ? h("code", {}, part) : part));
    return [
      h("h2", {}, text),
      then.length > 0 && h("ol", { class: "then", start: 2 }, then.map(later)),
      h("p", { class: "example faint" }, then.length > 0 ? "In one line: " : "Type ", parts),
    ];
  }

  /**
   * Keys that add to what is typed, for a throw of several dice.
   * @param {Asked} asked
   */
  keypad({ kind, sides, then }) {
    const percentile = sides === 100;
    const key = (/** @type {string} */ label, /** @type {(typed: string) => string} */ edit) =>
      button(label, () => (this.input.value = edit(this.input.value)));
    const faces = Array.from({ length: percentile ? 10 : sides }, (_, face) =>
      String(percentile ? face : face + 1),
    );
    const gap = kind === "handful" ? "" : " ";
    return h(
      "div",
      { class: "row keypad", role: "group", "aria-label": "Each die" },
      faces.map((face) => key(face, (typed) => `${typed}${face}${gap}`)),
      then.length > 0 && key(",", (typed) => `${typed.trimEnd()}, `),
      key("⌫", (typed) => typed.replace(gap ? /(\w+|\S)\s*$/ : /\S\s*$/, "")),
    );
  }

  /** @param {Asked} asked */
  answers(asked) {
    const { kind, dice, sides, cards, results } = asked;
    const answer = (/** @type {string} */ label, text = label) =>
      button(label, () => this.say(text));
    const single = kind === "dice" && dice === 1 && sides <= 20;
    const faces = Array.from({ length: single ? sides : 0 }, (_, face) =>
      String(sides === 10 ? face : face + 1),
    );
    const effects = kind === "actions" ? ["red", "black"] : ["killed", "wounded"];
    const card = (/** @type {string} */ name) => {
      const { rank, suit, colour } = cardFace(name);
      const attributes = {
        class: suit ? colour : "joker",
        disabled: !cards?.includes(name),
        "aria-label": name,
      };
      return button(suit ? `${rank}\n${suit}` : rank, () => this.say(name), attributes);
    };
    const pack = [..."HDCS"].flatMap((suit) => RANKS.map((rank) => rank + suit));
    return [
      faces.length > 0 &&
        h(
          "div",
          { class: "row", role: "group", "aria-label": "The face" },
          faces.map((face) => answer(face)),
        ),
      cards &&
        h(
          "div",
          { class: "row", role: "group", "aria-label": "What the card does" },
          effects.map((effect) => answer(effect)),
        ),
      results.length > 1 &&
        h(
          "div",
          { class: "row", role: "group", "aria-label": "The result" },
          results.map(({ name, on }) => answer(on ? `${on}: ${name}` : name, name)),
        ),
      !single && !cards && (sides <= 6 || sides === 100) && this.keypad(asked),
      cards &&
        h("div", { class: "pack" }, pack.map(card), cards.includes("joker") && card("joker")),
      h(
        "div",
        { class: "row" },
        answer("Roll it for me", "roll"),
        answer("Roll all for this order", "roll all"),
      ),
    ];
  }

  /**
   * Drags any unit to where it really stands.
   * @param {number} id
   * @param {Point} grip
   * @returns {?Drag}
   */
  correcting(id, grip) {
    const { map } = this.game;
    const [unit, from] = [this.game.unit(id), map.placeOf(id)];
    if (!unit || !from) return null;
    const end = (/** @type {Point} */ at) => plus(from, minus(at, grip));
    return {
      move: ({ at }) =>
        fill(
          map.layers.ruler,
          line("trail", [from, end(at)]),
          ring(`ghost side${unit.side}`, end(at), 70),
        ),
      drop: ({ at }) => {
        fill(map.layers.ruler);
        this.correct({ what: "place", unit: id, at: end(at).map(Math.round) });
      },
    };
  }

  /** @param {Unit} unit */
  corrections({ id: unit, tag, name, side, piece }) {
    const { scene, board } = this.game;
    const enemies = scene.units.filter((other) => other.side !== side && other.piece?.at);
    const other = select(
      { "aria-label": "The other unit" },
      enemies.map((each) => [String(each.id), `${each.tag} ${each.name}`]),
      null,
    );
    const range = h("input", {
      type: "number",
      required: true,
      min: 0,
      step: "any",
      "aria-label": `Range in ${scene.ruler.name}`,
      style: "width: 5em",
    });
    const strength = h("input", {
      type: "number",
      required: true,
      min: 0,
      max: piece?.full,
      value: piece?.strength,
      "aria-label": "Strength",
      style: "width: 5em",
    });
    const units = () => [unit, Number(other.value)];
    const choose = (
      /** @type {string} */ label,
      /** @type {string[][]} */ options,
      /** @type {(value: string) => Correction} */ correction,
    ) =>
      select(
        { "aria-label": label },
        [["", label], ...options],
        "",
        (value) => value && this.correct(correction(value)),
      );
    const set = (
      /** @type {string} */ label,
      /** @type {HTMLInputElement} */ input,
      /** @type {(value: number) => Correction} */ correction,
    ) =>
      button(label, () => input.reportValidity() && this.correct(correction(input.valueAsNumber)));
    return h(
      "div",
      { class: "box-out" },
      h("h3", {}, `Put ${name} (${tag}) right`),
      h(
        "div",
        { class: "row" },
        strength,
        `${board.strength}s`,
        set("Set strength", strength, (strength) => ({ what: "strength", unit, strength })),
      ),
      h(
        "div",
        { class: "row" },
        choose("Its cover…", COVERS, (ground) => ({ what: "cover", unit, ground })),
        piece?.faces &&
          choose(
            "Its facing…",
            COMPASS.map((name, point) => [String(45 * point), name]),
            (way) => ({ what: "place", unit, facing: Number(way) }),
          ),
      ),
      h(
        "div",
        { class: "row" },
        scene.morale.map((morale) => {
          const holds = !piece?.status.includes(morale);
          const correct = () => this.correct({ what: "morale", unit, morale, holds });
          return button(`It is ${holds ? "" : "not "}${morale}`, correct);
        }),
      ),
      enemies.length > 0 && [
        h("div", { class: "row" }, "With", other),
        h(
          "div",
          { class: "row" },
          button("In sight", () => this.correct({ what: "sight", units: units(), sees: true })),
          button("Out of sight", () =>
            this.correct({ what: "sight", units: units(), sees: false }),
          ),
        ),
        h(
          "div",
          { class: "row" },
          range,
          scene.ruler.name,
          set("Set range", range, (length) => ({
            what: "range",
            units: units(),
            range: Math.round((100 * length) / scene.ruler.per_inch),
          })),
        ),
      ],
    );
  }
}
