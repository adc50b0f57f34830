// The scenario editor, used by mouse and keyboard.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Table } from "./support/page.js";
import { newFolder, run, serve } from "./support/server.js";

class Editor {
  constructor(table) {
    this.table = table;
    this.page = table.page;
  }

  static async open(t, name) {
    const editor = new Editor(await Table.open(t, await serve(t), { hash: `#/editor/${name}` }));
    await editor.page.locator(".editor").waitFor();
    return editor;
  }

  rest() {
    return this.page.waitForFunction(() => window.unanswered === 0);
  }

  async press(name) {
    const { page } = this;
    await this.table.button(name).or(page.getByRole("tab", { name })).first().click();
    await this.rest();
  }

  async type(key, text) {
    await this.page.locator(`.form [data-key="${key}"]`).fill(text);
    await this.page.keyboard.press("Tab");
    await this.rest();
  }

  pick(name, value) {
    return this.page.getByLabel(name, { exact: true }).selectOption(value);
  }

  async point([x, y]) {
    const place = await this.page.evaluate(
      ([x, y]) =>
        new DOMPoint(x, y)
          .matrixTransform(document.querySelector(".ground svg").getScreenCTM())
          .toJSON(),
      [100 * x, -100 * y],
    );
    await this.page.mouse.move(place.x, place.y);
  }

  /** With one point it is a click. */
  async drag(from, to = from) {
    await this.point(from);
    await this.page.mouse.down();
    await this.point(to);
    await this.page.mouse.up();
    await this.rest();
  }

  faults() {
    return this.page.locator(".faults").innerText();
  }

  async load(bytes) {
    const path = join(newFolder(), "théirs.toml");
    writeFileSync(path, bytes);
    await this.page.locator("input[type=file]").setInputFiles(path);
  }

  async save() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Save")]);
    this.file = join(newFolder(), download.suggestedFilename());
    await download.saveAs(this.file);
    return readFileSync(this.file, "utf8");
  }
}

test("a battle is drawn, tested, saved and played", async (t) => {
  const editor = await Editor.open(t, "new:scruby");
  await editor.type("table.0", "6 ft");
  await editor.type("table.1", "130 cm");
  await editor.press("Circle");
  await editor.drag([20, 24], [24, 24]);
  await editor.pick("Terrain kind", "wall");
  await editor.press("Line");
  for (const corner of [
    [30, 20],
    [40, 20],
    [40, 26],
    [40, 26],
  ])
    await editor.drag(corner);
  await editor.press("Objective");
  await editor.drag([36, 24]);
  await editor.pick("Side", "Zulu");
  await editor.press("Zone");
  await editor.drag([10, 40], [60, 50]);
  await editor.press("Hiding place");
  await editor.drag([20, 25]);
  await editor.press("Unit");
  await editor.drag([50, 34]);
  await editor.type("sides.1.units.1.stands", "20");
  await editor.type("sides.1.name", "Hehe");
  await editor.press("Rules");
  await editor.page.locator('[data-key="options.remainders"]').selectOption("drop");
  await editor.press("Tables");
  await editor.press("Add");
  await editor.type("types.0.numbers.range", "24");
  assert.match(await editor.faults(), /No faults/);

  const text = await editor.save();
  for (const line of [
    'table = ["6 ft", "130 cm"]',
    '{ kind = "woods", at = [20, 24], radius = 4 }',
    '{ kind = "wall", line = [[30, 20], [40, 20], [40, 26]] }',
    "zone = [[10, 40], [60, 50]]",
    'at = [20, 25], side = "Hehe" }',
    '{ type = "spearmen", at = [50, 34], stands = 20 }',
    'remainders = "drop"',
    "numbers = { range = 24 }",
  ]) {
    assert.ok(text.includes(line), `no ${line} in ${text}`);
  }
  assert.deepEqual(JSON.parse((await run("check", editor.file, "--json")).stdout).units, [1, 2]);

  await editor.press("Test balance");
  assert.match(await editor.page.locator("dialog").innerText(), /British scored \d+% in \d+ games/);
  await editor.press("Close");
  await editor.press("Play");
  await editor.table.button("Begin the battle").click();
  await editor.table.sitDown();
  assert.match(await editor.page.locator(".game").innerText(), /Hehe/);
});

test("opening and saving loses nothing, and an edit changes only its own value", async (t) => {
  const editor = await Editor.open(t, "new:sword");
  for (const [name, title] of [
    ["bungstarter", "Bungstarter"],
    ["tafelblitz-river", "River"],
    ["scruby-outpost", "Outpost"],
  ]) {
    const text = (await run("new", name)).stdout.replace(
      /^title = .*/m,
      `title = '<i>${title}' # é`,
    );
    await editor.load(Buffer.from(`\ufeff${text}`, "utf16le"));
    await editor.page.getByRole("heading", { name: `<i>${title}`, exact: true }).waitFor();
    for (const tab of ["Terrain", "Objectives", "Forces", "Rules", "Tables", "Text", "Battle"])
      await editor.press(tab);
    assert.equal(await editor.save(), text);
    await editor.type("turns", "77");
    assert.equal(await editor.save(), text.replace(/^turns = \d+/m, "turns = 77"));
  }
});

test("things are dragged, pulled and removed, and undo outlasts a reload", async (t) => {
  const editor = await Editor.open(t, "scruby-outpost");
  const text = await editor.save();
  await editor.drag([6, 15], [8, 20]);
  await editor.drag([11, 20], [12.5, 20]);
  const moved = text.replace("at = [6, 15], radius = 3", "at = [8, 20], radius = 4.5");
  assert.equal(await editor.save(), moved);
  await editor.page.keyboard.press("Delete");
  await editor.rest();
  assert.doesNotMatch(await editor.save(), /Reeds/);
  await editor.page.reload();
  await editor.press("Undo");
  assert.equal(await editor.save(), moved);
});

test("faults are listed with their lines, and a faulty battle is not played", async (t) => {
  const editor = await Editor.open(t, "new:tafelblitz");
  await editor.type("turns", "900");
  await editor.press("Zone");
  await editor.drag([10, 2], [30, 8]);
  assert.match(await editor.faults(), /1 fault\s+Line 5 .*from 1 to 200/);
  await editor.press("Play");
  assert.match(await editor.page.locator("#notice").innerText(), /from 1 to 200/);
  await editor.press("Line 5");
  await editor.page.keyboard.type("turns = = 6");
  await editor.page.getByText("from 1 to 200").last().waitFor({ state: "hidden" });
  await editor.press("Undo");
  await editor.press("Undo");
  assert.match(await editor.save(), /turns = 900/);
});
