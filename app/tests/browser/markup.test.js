// Names from a scenario file stay text, wherever they are shown.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Table } from "./support/page.js";
import { newFolder, run, serve } from "./support/server.js";

/** Read as markup, in text or in an attribute, it makes an element or attribute named `bad`. */
const marked = (name) => `${name}" bad='' bad="</svg><img src=x onerror=bad() bad>&lt;`;
const NAMES = ["Title", "Brief", "Hill", "Well", "Bush", "Red", "Blue", "Rifles", "Spears"];
const [title, briefing, hill, well, bush, red, blue, rifles, spears] = NAMES.map((name) =>
  JSON.stringify(marked(name)),
);

const SCENARIO = `
format = 1
rules = "scruby"
name = "markup"
title = ${title}
briefing = ${briefing}
turns = 2
table = [36, 36]
terrain = [
  { kind = "hill", name = ${hill}, at = [7, 29], radius = 4.5 },
  { kind = "woods", at = [31, 24], radius = 3.5 },
]
objectives = [{ name = ${well}, at = [16, 13], radius = 4.5, points = 20 }]
hiding_places = [{ name = ${bush}, side = ${blue}, kind = "ambush", at = [31, 24] }]

[[sides]]
name = ${red}
zone = [[6, 1], [30, 9]]
facing = "north"
units = [{ name = ${rifles}, type = "regulars", stands = 10 }]

[[sides]]
name = ${blue}
zone = [[10, 30], [34, 36]]
facing = "south"
units = [
  { name = ${spears}, type = "spearmen", stands = 12 },
  { name = "Scouts", type = "spearmen", stands = 10, may_hide = true },
]
`;

/** Runs in the page. Reads the page itself or, given a `type`, some source of that type. */
function read({ source, type, selector = ":root" }) {
  const whole = type ? new DOMParser().parseFromString(source, type) : document;
  const made = whole.querySelectorAll("[bad], [onerror], parsererror");
  return {
    text: whole.querySelector(selector).textContent,
    made: [...made].map((element) => element.outerHTML.slice(0, 200)),
  };
}

test("markup in a scenario's names stays text on every screen, and in every file", async (t) => {
  const folder = newFolder();
  const [file, drawing] = [join(folder, "markup.toml"), join(folder, "position.svg")];
  writeFileSync(file, SCENARIO);
  const server = await serve(t, { args: ["play", file] });
  const table = await Table.open(t, server, { hash: "#/" });
  const { page } = table;
  const shows = async (where, ...names) => {
    if (where.selector) await page.locator(where.selector).first().waitFor();
    const { text, made } = await page.evaluate(read, where);
    assert.deepEqual(made, []);
    const missing = names.filter(
      (name) => !text.toLowerCase().includes(marked(name).toLowerCase()),
    );
    assert.deepEqual(missing, [], `not shown in ${where.selector ?? where.type}`);
  };
  const served = async (path, type) => ({ source: (await server.request(path)).text, type });
  const SVG = "image/svg+xml";

  await shows({ selector: ".lobby" }, "Title", "Red", "Blue");
  await shows(await served("/api/scenarios/given/map.svg", SVG), "Hill", "Well");
  await page.locator('a[href="#/battle/given"]').click();
  await shows({ selector: ".terms" }, "Brief", "Red", "Blue");
  await page.locator('select[name="player1"]').selectOption("doctrine");
  await page.getByLabel("At a real table").check();
  await page.locator('select[name="dice"]').selectOption("computer");
  await table.seedNewGames("1");
  await table.button("Begin the battle").click();
  await shows({ selector: "dialog" }, "Title", "Brief", "Well");
  const { game } = await table.sitDown();

  await table.press("Set up for me");
  await shows({ selector: ".stage" }, "Hill", "Well");
  await page.getByRole("tab", { name: "Log" }).click();
  await shows({ selector: ".log" }, "Rifles", "Spears");
  await page.getByRole("tab", { name: "Forces" }).click();
  await shows({ selector: ".roster" }, "Well", "Red", "Rifles");
  await shows(await served(`${game.path}/sheet`, "text/html"), "Title", "Hill", "Red", "Bush");
  await shows(await served(`${game.path}/position.svg`, SVG), "Hill", "Well");

  while (table.status !== "over") await table.key("a");
  await shows({ selector: "#review .chart" }, "Red", "Blue");
  assert.equal((await run("replay", game.file, "--svg", drawing)).code, 0);
  await shows({ source: readFileSync(drawing, "utf8"), type: SVG }, "Hill", "Well");
  await page.getByRole("link", { name: "Battles" }).click();
  await shows({ selector: "#results" }, "Title", "Red");
});
