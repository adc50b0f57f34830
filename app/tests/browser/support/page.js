// Drives the page in Chromium by real clicks, drags and keys. Any error on the page fails the test.

import assert from "node:assert/strict";
import { after } from "node:test";
import { launchChromium } from "./browsers.js";
import { Game } from "./game.js";
import { PATIENCE } from "./server.js";

let launched;
after(async () => (await launched)?.close());

/** Runs in the page. Counts the requests whose answers it has yet to act on. */
export function countRequests() {
  if (window !== window.top || location.protocol !== "http:") return;
  localStorage.setItem("speed", "off");
  window.unanswered = 0;
  for (const [owner, name] of [
    [window, "fetch"],
    [Response.prototype, "json"],
  ]) {
    const real = owner[name];
    owner[name] = function (...args) {
      window.unanswered++;
      return real.apply(this, args).finally(() => setTimeout(() => window.unanswered--));
    };
  }
}

/** Runs in the page. Gives the game's status, once it waits for the player. */
async function atRest(patience) {
  const busy = [undefined, "sending", "showing", "thinking"];
  const status = () => document.querySelector(".game")?.dataset.status;
  for (const deadline = Date.now() + patience; Date.now() < deadline;) {
    if (window.unanswered === 0 && !busy.includes(status())) return status();
    await new Promise((done) => setTimeout(done, 5));
  }
  throw new Error(`the page is still ${status()}`);
}

export class Table {
  /** The same game over HTTP, to see what the clicks did. */
  game = null;

  constructor(page, server) {
    this.page = page;
    this.server = server;
  }

  /** Opens the server's link, or the screen that `hash` names. */
  static async open(t, server, { hash = server.link.hash, ...device } = {}) {
    const browser = await (launched ??= launchChromium());
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...device });
    const [page, errors] = [await context.newPage(), []];
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("console", (message) => {
      // A refusal and a stale click are answers. So is silence, once the test has ended the server.
      const expected = /status of (409|422)|net::ERR_(CONNECTION|EMPTY|SOCKET)/;
      if (message.type() === "error" && !expected.test(message.text())) errors.push(message.text());
    });
    t.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    await page.addInitScript(countRequests);
    await page.goto(`${server.link.origin}/${hash}`);
    return new Table(page, server);
  }

  /** Opens a game that was begun over HTTP. */
  static async of(t, game, device = {}) {
    const table = await Table.open(t, game.server, { hash: `#/game/${game.id}`, ...device });
    table.game = game;
    return table.sitDown();
  }

  /** The lobby has no field for a seed, so one is added to its request. */
  seedNewGames(seed) {
    return this.page.route("**/api/games", (route) =>
      route.continue({ postData: { ...route.request().postDataJSON(), seed } }),
    );
  }

  /** Waits for the game to open, and puts away its briefing. */
  async sitDown() {
    await this.page.locator(".game").waitFor();
    this.game ??= new Game(this.server, new URL(this.page.url()).hash.split("/")[2]);
    await this.rest();
    if (await this.button("To the table").isVisible()) await this.press("To the table");
    return this;
  }

  /** Waits until the page wants something of the player. */
  async rest() {
    this.status = await this.page.evaluate(atRest, PATIENCE);
    await this.game.settle();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  async click(locator) {
    await locator.click();
    await this.rest();
  }

  press(name) {
    return this.click(this.button(name));
  }

  async key(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.rest();
    }
  }

  async type(words) {
    await this.page.locator(".say input").fill(words);
    await this.key("Enter");
  }

  confirm() {
    return this.click(this.page.locator("#confirm"));
  }

  /** Where a point of the table is on the screen. */
  pixelOf(point) {
    return this.page.evaluate(([east, north]) => {
      const toScreen = document.querySelector(".stage > svg").getScreenCTM();
      const { x, y } = new DOMPoint(east, -north).matrixTransform(toScreen);
      return [x, y];
    }, point);
  }

  async clickAt(point) {
    await this.page.mouse.click(...(await this.pixelOf(point)));
    await this.rest();
  }

  /** Drags from a point of the table, or from an element, to a point of the table. */
  async drag(from, to) {
    const { mouse } = this.page;
    if (Array.isArray(from)) await mouse.move(...(await this.pixelOf(from)));
    else await from.hover();
    await mouse.down();
    await mouse.move(...(await this.pixelOf(to)), { steps: 2 });
    await mouse.up();
    await this.rest();
  }

  /** Where the map draws each counter, by its unit's number. */
  counters() {
    return this.page.locator(".stage [data-unit]").evaluateAll((counters) => {
      const place = (counter) => {
        const { e, f } = new DOMMatrix(counter.style.transform);
        return [counter.dataset.unit, [e, 0 - f]];
      };
      return Object.fromEntries(counters.map(place));
    });
  }

  /** Opens files by the lobby's button, from their names and contents. */
  openFiles(files) {
    const file = ([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) });
    return this.page.locator("nav input[type=file]").setInputFiles(Object.entries(files).map(file));
  }

  text(selector) {
    return this.page.locator(selector).first().textContent();
  }
}
