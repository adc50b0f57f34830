// Campaigns in the browser: every decision is saved, and none is made twice.

import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Game, REAL_TABLE } from "./support/game.js";
import { Table } from "./support/page.js";
import { newFolder, serve } from "./support/server.js";

const sample = (name) => fileURLToPath(new URL(`../samples/${name}`, import.meta.url));
const SAMPLE = { args: ["campaign", sample("campaign-1.toml")] };

/** One campaign, played over HTTP as the page would play it. */
class Campaign {
  static async begin(server, terms = {}) {
    const usual = { ticket: "one", campaign: "given", players: ["human", "doctrine"], seed: "1" };
    return Campaign.open(server, (await server.call("/api/campaigns", { ...usual, ...terms })).id);
  }

  static async open(server, id) {
    const file = join(server.folder, "campaigns", `${id}.json`);
    const path = `/api/campaigns/${id}`;
    const campaign = Object.assign(new Campaign(), { server, id, file, path });
    await campaign.look();
    return campaign;
  }

  async look() {
    return (this.screen = await this.server.call(`${this.path}/screen`));
  }

  send(act) {
    return this.server.request(`${this.path}/act`, { version: this.screen.version, ...act });
  }

  async act(act) {
    const click = { version: this.screen.version, ...act };
    return (this.screen = await this.server.call(`${this.path}/act`, click));
  }

  /** Makes the choices that are due, and begins the battle. */
  async toBattle(settings = {}) {
    const due = () => this.screen.due;
    if (due().kind === "choose") await this.act({ act: "choose", battle: due().among[0].number });
    while (due().kind === "march") await this.act({ act: "march", units: due().advice });
    return Game.open(this.server, (await this.act({ act: "fight", settings })).game.id);
  }
}

test("a campaign is played from the lobby to its diary", async (t) => {
  const server = await serve(t);
  const table = await Table.open(t, server);
  const { page } = table;
  const due = (kind) => page.locator(`#due[data-kind=${kind}]`).waitFor();
  await page.route("**/api/campaigns", (route) => {
    const body = route.request().postDataJSON();
    return route.continue(body ? { postData: { ...body, seed: "1" } } : {});
  });
  await page.getByRole("link", { name: /The Uhehe Expedition/ }).click();
  await page.getByLabel("Your opponent").selectOption("doctrine");
  await table.button("Begin the campaign").dblclick();
  await due("march");
  assert.equal(readdirSync(join(server.folder, "campaigns")).length, 1);

  await page.getByLabel("Maxim").check();
  assert.ok(await table.button("March").isDisabled(), "four are too many");
  await page.getByLabel("1st Company").uncheck();
  await table.button("March").dblclick();
  await due("fight");
  assert.match(await table.text("#due"), /German 2nd Company, 3rd Company, Maxim/);
  await table.button("Fight").click();
  await table.sitDown();
  await table.game.playOut();
  await page.reload();
  await page.getByRole("link", { name: "Back to the campaign" }).click();
  await table.button("Take up the result").click();
  await page.locator(".campaign-news").waitFor();
  assert.match(await table.text(".campaign-fates"), /1st Company: rested/);

  const campaign = await Campaign.open(server, "scruby-highlands-1");
  while (campaign.screen.due.kind !== "over") {
    await (await campaign.toBattle()).playOut();
    await campaign.act({ act: "take-up" });
  }
  await page.reload();
  await due("over");
  assert.match(await table.text("#due"), /wins the campaign|is drawn/);
  await page.goto(`${server.link.origin}${campaign.path}/diary`);
  const { course } = campaign.screen;
  assert.equal(await page.locator("iframe").count(), course.length);
  const report = page.frameLocator("iframe").first().locator("body");
  assert.match(await report.textContent(), /The Ford on the Ruaha/);
});

test("a repeated or stale click decides nothing, and begins no second game", async (t) => {
  const campaign = await Campaign.begin(await serve(t, SAMPLE));
  const thrice = async (act) => {
    const replies = await Promise.all([1, 2, 3].map(() => campaign.send(act)));
    assert.deepEqual(replies.map((reply) => reply.status).sort(), [200, 409, 409]);
    return campaign.look();
  };
  for (const units of [[], [0, 1, 2], [7]]) {
    assert.equal((await campaign.send({ act: "march", units })).status, 422);
  }
  await thrice({ act: "march", units: [0, 1] });
  const { game } = await thrice({ act: "fight", settings: {} });
  assert.deepEqual((await campaign.act({ act: "fight", settings: {} })).game, game);
  assert.deepEqual(readdirSync(campaign.server.folder), [`${game.id}.json`, "campaigns"]);
  assert.equal((await campaign.send({ act: "take-up" })).status, 422, "it is not over");
  await (await Game.open(campaign.server, game.id)).playOut();
  assert.equal((await thrice({ act: "take-up" })).course.length, 1);
});

test("a second tab is told that the campaign has moved on", async (t) => {
  const campaign = await Campaign.begin(await serve(t, SAMPLE));
  const table = await Table.open(t, campaign.server, { hash: `#/campaign/${campaign.id}` });
  await table.button("March").waitFor();
  await campaign.act({ act: "march", units: [2] });
  await table.button("March").click();
  await table.button("Fight").waitFor();
  assert.match(await table.text("#notice"), /moved on/);
  assert.match(await table.text("#due"), /British Levies/);
});

test("a killed server resumes at every step, without the campaign's file", async (t) => {
  const file = join(newFolder(), "mine.toml");
  copyFileSync(sample("campaign-1.toml"), file);
  let campaign = await Campaign.begin(await serve(t, { args: ["campaign", file] }));
  rmSync(file);
  const restart = async () => {
    const { server, id } = campaign;
    const screen = await campaign.look();
    await server.kill();
    campaign = await Campaign.open(await serve(t, { folder: server.folder }), id);
    assert.deepEqual(campaign.screen, screen);
  };
  await restart();
  const { id } = await campaign.toBattle(REAL_TABLE);
  await restart();
  const game = await Game.open(campaign.server, id);
  assert.equal(game.save.notes.settings.real_table, true);
  await game.playOut();
  await restart();
  await campaign.act({ act: "take-up" });
  await restart();
  assert.equal((await campaign.toBattle()).scene.status, "decide");
});

test("what happens to a battle's game does not corrupt the campaign", async (t) => {
  const campaign = await Campaign.begin(await serve(t, SAMPLE));
  const { server } = campaign;
  const lost = await campaign.toBattle();
  const other = await Game.begin(server, "scruby-outpost");
  await other.act({ act: "concede" });
  writeFileSync(lost.file, other.saveText);
  assert.equal((await campaign.look()).game, null, "another game has taken its name");
  assert.equal((await campaign.send({ act: "take-up" })).status, 422);

  const game = await campaign.toBattle();
  const begun = game.saveText;
  await game.playOut();
  const screen = await campaign.act({ act: "take-up" });
  const diary = (await server.request(`${campaign.path}/diary`)).text;
  await game.send("act", { act: "undo" });
  await server.call(`${game.path}/again`, { ticket: "again", side: 0 });
  writeFileSync(game.file, begun);
  assert.deepEqual(await campaign.look(), screen);
  rmSync(game.file);
  assert.deepEqual(await campaign.look(), screen);
  assert.equal((await server.request(`${campaign.path}/diary`)).text, diary);
});

test("two players choose in turn, and the second is not shown the first's choice", async (t) => {
  const server = await serve(t, SAMPLE);
  const after = async (ticket, units) => {
    const campaign = await Campaign.begin(server, { ticket, players: ["human", "human"] });
    return { ...(await campaign.act({ act: "march", units })), version: null };
  };
  const screen = await after("one", [0]);
  assert.deepEqual([screen.due.kind, screen.due.side], ["march", 1]);
  assert.deepEqual(await after("two", [1, 2]), screen);
});

test("saves are listed, a damaged one too, and deleted only as they were shown", async (t) => {
  const campaign = await Campaign.begin(await serve(t, SAMPLE));
  const { server, file } = campaign;
  writeFileSync(file.replace("border-1", "torn"), readFileSync(file, "utf8").slice(0, 200));
  const { page } = await Table.open(t, server, { hash: "#/" });
  assert.match(await page.locator(".saved", { hasText: "torn" }).innerText(), /is damaged/);
  const card = page.locator(".saved", { hasText: "The Border" });
  const remove = async () => {
    await card.getByRole("button", { name: /^Delete/ }).click();
    const listed = page.waitForResponse("**/api/campaigns");
    await page.getByRole("button", { name: "Delete for good" }).click();
    return (await (await listed).json()).saved.length;
  };
  await campaign.act({ act: "march", units: [0] });
  const stale = await card.elementHandle();
  assert.equal(await remove(), 2, "it was played on after it was listed");
  await stale.waitForElementState("hidden");
  assert.equal(await remove(), 1);
  assert.equal((await campaign.send({ act: "fight", settings: {} })).status, 404);
});

test("a request names only what is on offer", async (t) => {
  const server = await serve(t);
  const begin = async (campaign, opponent) => {
    const body = { ticket: "one", campaign, players: ["human", opponent] };
    return (await server.request("/api/campaigns", body)).status;
  };
  assert.equal(await begin(sample("campaign-1.toml"), "doctrine"), 404);
  assert.equal(await begin("sword-valley", "exec:true"), 400);
  assert.equal(await begin("random:sword:1", "doctrine"), 200);
});
