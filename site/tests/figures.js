// The site's figures: its size, its speed beside the binary's, and how soon it plays.
// Usage: SITE=FOLDER SANDTABLE=BINARY node site/tests/figures.js. Each is the median and range of three rounds.

import { launchChromium, launchFirefox } from "../../app/tests/browser/support/browsers.js";
import { run } from "../../app/tests/browser/support/server.js";
import { Host } from "./support/host.js";

/** @import {Browser, Page} from "playwright-core" */

const SMALL = ["scruby-outpost", "tafelblitz-crossroads", "sword-skirmish"];
const ROUNDS = 3;

/**
 * Runs in the page. Plays a battle between commanders, and gives its seconds and the page's longest pause.
 * @param {string} scenario
 */
async function watch(scenario) {
  const { call } = await import(new URL("api.js", document.scripts[0].src).href);
  const players = ["commander:level=4", "commander:level=4"];
  const began = performance.now();
  let [last, pause] = [began, 0];
  const ticking = setInterval(() => {
    pause = Math.max(pause, performance.now() - last);
    last = performance.now();
  }, 10);
  const { id } = await call("games", { ticket: scenario, scenario, players, seed: "1" });
  await call(`games/${id}/scene`);
  for (;;) {
    await new Promise((done) => setTimeout(done, 2000));
    const { score, saved } = (await call("lobby")).games.find((game) => game.id === id);
    if (!score) continue;
    clearInterval(ticking);
    return [(saved - performance.timeOrigin - began) / 1000, pause];
  }
}

/**
 * The seconds from asking for a battle's page until the player can give an order, with the computer first to set up.
 * @param {Page} page
 * @param {Host} host
 */
async function firstMove(page, host) {
  await page.goto(`${host.link}#/battle/${SMALL[0]}`, { waitUntil: "commit" });
  return page.evaluate(async () => {
    const found = async (/** @type {string} */ selector) => {
      while (!document.querySelector(selector)) await new Promise((done) => setTimeout(done, 10));
      return document.querySelector(selector);
    };
    localStorage.setItem("speed", "off");
    (await found("[name=side][value='1']")).click();
    (await found("form button")).click();
    await found(".game[data-status=decide]");
    return performance.now() / 1000;
  });
}

/**
 * One visit, by a browser that has nothing of the site.
 * @param {Browser} browser
 */
async function round(browser) {
  const [host, context] = [await Host.start(), await browser.newContext()];
  const page = await context.newPage();
  const figures = { "seconds to the first move": await firstMove(page, host) };
  await page.evaluate(() =>
    navigator.serviceWorker.ready.then(() => (location.hash = "/battle/guided")),
  );
  figures["MB fetched"] = [...host.sent.values()].reduce((sum, bytes) => sum + bytes) / 1e6;
  for (const scenario of SMALL) {
    const [seconds, pause] = await page.evaluate(watch, scenario);
    const [agent, began] = ["commander:level=4,threads=1", performance.now()];
    await run("battle", scenario, agent, agent, "--seed=1");
    figures[`${scenario}, share of the binary's speed`] =
      (performance.now() - began) / 1000 / seconds;
    figures[`${scenario}, longest pause in ms`] = pause;
  }
  await context.close();
  host.stop();
  return figures;
}

for (const launch of [launchChromium, launchFirefox]) {
  const [browser, rounds] = [await launch(), []];
  while (rounds.length < ROUNDS) rounds.push(await round(browser));
  console.log(browser.browserType().name(), browser.version());
  for (const name of Object.keys(rounds[0])) {
    const seen = rounds
      .map((figures) => figures[name])
      .sort((a, b) => a - b)
      .map((it) => it.toFixed(2));
    console.log(`  ${name}: ${seen[(ROUNDS - 1) / 2]} (${seen[0]} to ${seen.at(-1)})`);
  }
  await browser.close();
}
