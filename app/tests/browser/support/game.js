// One game, played over HTTP as the page would play it.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "./server.js";

export const REAL_TABLE = { real_table: true, dice: "all" };

export class Game {
  constructor(server, id) {
    this.server = server;
    this.id = id;
    this.path = `/api/games/${id}`;
    this.file = join(server.folder, `${id}.json`);
  }

  static async begin(server, scenario, terms = {}) {
    const usual = { ticket: randomUUID(), scenario, players: ["human", "doctrine"], seed: "1" };
    const { id } = await server.call("/api/games", { ...usual, ...terms });
    return Game.open(server, id);
  }

  static async open(server, id) {
    const game = new Game(server, id);
    await game.settle();
    return game;
  }

  /** Puts a record in the server's folder, and opens it. */
  static plant(server, record) {
    const id = randomUUID();
    writeFileSync(join(server.folder, `${id}.json`), JSON.stringify(record));
    return Game.open(server, id);
  }

  get saveText() {
    return readFileSync(this.file, "utf8");
  }

  get save() {
    return JSON.parse(this.saveText);
  }

  get turn() {
    return this.scene.beats.at(-1).turn;
  }

  get log() {
    return this.scene.beats.flatMap((beat) => beat.lines.map((line) => line.text));
  }

  unit(id) {
    return this.scene.units.find((unit) => unit.id === id);
  }

  /** The units of a side whose places the viewer knows. */
  placed(side) {
    const there = (unit) => unit.piece?.at && unit.piece.presence === "on-table";
    return this.scene.units.filter((unit) => unit.side === side && there(unit));
  }

  /** Waits until the computer has done, and takes the scene. */
  async settle() {
    this.scene = await until("the opponent", async () => {
      const scene = await this.server.call(`${this.path}/scene`);
      return scene.status !== "thinking" && scene;
    });
    return this.scene;
  }

  /** Sends a click or an inquiry, and gives the reply whatever it is. */
  send(what, body) {
    return this.server.request(`${this.path}/${what}`, { version: this.scene.version, ...body });
  }

  ask(inquiry) {
    return this.server.call(`${this.path}/ask`, { version: this.scene.version, ...inquiry });
  }

  async act(act) {
    const click = { version: this.scene.version, ...act };
    this.scene = await this.server.call(`${this.path}/act`, click);
    return this.scene.status === "thinking" ? this.settle() : this.scene;
  }

  give(order) {
    return this.act({ act: "order", order });
  }

  say(text) {
    return this.act({ act: "say", text });
  }

  async choicesOf(unit) {
    return (await this.ask({ ask: "unit", unit })).choices;
  }

  /** The first listed order of any ready unit that passes `test`. */
  async findChoice(test) {
    for (const unit of this.scene.decision?.ready ?? []) {
      const choice = (await this.choicesOf(unit)).find(test);
      if (choice) return choice;
    }
  }

  /** Does whatever is due, leaving orders to a doctrine and dice to the computer. */
  step() {
    const acts = {
      decide: { act: "finish", how: "auto" },
      throw: { act: "say", text: "roll" },
      leave: { act: "leave" },
      curtain: { act: "sit" },
    };
    assert.ok(acts[this.scene.status], "the battle ended before the moment that the test needs");
    return this.act(acts[this.scene.status]);
  }

  /** Steps on until `look` finds something in the scene, and gives that. */
  async playUntil(look) {
    for (let steps = 0; steps < 2000; steps++) {
      const found = await look(this.scene);
      if (found) return found;
      await this.step();
    }
    assert.fail("the battle does not end");
  }

  playToKind(kind) {
    return this.playUntil((scene) => scene.decision?.kind === kind);
  }

  playOut() {
    return this.playUntil((scene) => scene.status === "over");
  }
}

export function distance([x, y], [otherX, otherY]) {
  return Math.hypot(x - otherX, y - otherY);
}

/** A scene without the names that tell one sitting from another. */
export function bare(scene) {
  return { ...scene, version: null, tag: null, edition: null, remark: null };
}
