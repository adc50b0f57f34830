// The scenario editor's screen.

import { call } from "../api.js";
import { button, dialog, fill, h, notice } from "../dom.js";
import { blankBattle } from "./blank.js";
import { Board } from "./board.js";
import { Draft } from "./draft.js";
import { download, textOf } from "./files.js";
import { Panel } from "./panel.js";
import { Tools } from "./tools.js";

/**
 * @param {string | undefined} name A scenario, `new:RULES`, or nothing for the last draft.
 * @param {Draft} draft
 * @returns {Promise<string>}
 */
async function firstText(name, draft) {
  if (!name) return draft.texts.at(-1) ?? blankBattle(draft, draft.ruleSets[0] ?? "");
  const rules = draft.ruleSets.find((rules) => name === `new:${rules}`);
  if (rules) return blankBattle(draft, rules);
  /** @type {{toml: string}} */
  const { toml } = await call(`scenarios/${encodeURIComponent(name)}/file`);
  return toml;
}

/** @param {Draft} draft */
async function testBalance(draft) {
  const result = h("div", {}, h("p", {}, "Playing…"));
  const box = dialog("Balance", result);
  await draft.next(() => {});
  try {
    /** @type {{games: number, score: {mean: number, low: number, high: number}}} */
    const { games, score } = await call("editor/balance", { toml: draft.reading.toml });
    const [first, second] = draft.sides;
    const [mean, low, high] = [score.mean, score.low, score.high].map((share) =>
      Math.round(100 * share),
    );
    const favoured =
      low > 50 ? `It favours ${first}.` : high < 50 ? `It favours ${second}.` : "It looks even.";
    fill(
      result,
      h("h3", {}, favoured),
      h(
        "p",
        {},
        `${first} scored ${mean}% in ${games} games (95% interval: ${low}% to ${high}%). A draw counts half.`,
      ),
      h(
        "p",
        { class: "faint" },
        "Each side fought by its usual doctrine. To find the forces that even it, save the file and run “sandtable balance”.",
      ),
    );
  } catch (error) {
    if (box.open)
      fill(result, h("p", { class: "problem" }, error instanceof Error && error.message));
  }
}

/** @param {Draft} draft */
function fileButtons(draft) {
  const picker = h("input", { type: "file", accept: ".toml,.txt", hidden: true });
  picker.addEventListener("change", async () => {
    const text = picker.files?.[0] && (await textOf(picker.files[0]));
    picker.value = "";
    if (text !== undefined) draft.write(text);
  });
  const begin = () => {
    const start = (/** @type {string} */ rules) =>
      button(rules, () => draft.write(blankBattle(draft, rules)).then(() => box.close()));
    const box = dialog(
      "A new battle",
      h("p", {}, "For which rules? Undo brings this battle back."),
      h("div", { class: "row" }, draft.ruleSets.map(start)),
    );
  };
  const save = () =>
    draft.next(() => download(String(draft.at(["name"]) ?? "battle"), draft.reading.toml));
  return [button("New", begin), button("Open", () => picker.click()), picker, button("Save", save)];
}

/** @param {Draft} draft */
async function play(draft) {
  /** @type {{name: string}} */
  const { name } = await call("editor/play", { toml: draft.reading.toml });
  location.hash = `/battle/${encodeURIComponent(name)}`;
}

/**
 * @param {KeyboardEvent} event
 * @param {Board} board
 */
function press(event, board) {
  const { draft, tools } = board;
  if (event.target instanceof Element && event.target.closest("input, textarea, select, dialog"))
    return;
  const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key.toLowerCase();
  const isItem =
    typeof draft.chosen.at(-1) === "number" &&
    !(draft.chosen[0] === "sides" && draft.chosen.length === 2);
  if (key === "Ctrl+z" || key === "Ctrl+y")
    draft.travel(key === "Ctrl+y" || event.shiftKey ? 1 : -1);
  else if (key === "escape") tools.pick("Select");
  else if (key === "enter" && board.corners.length) board.finish();
  else if ((key === "delete" || key === "backspace") && isItem) draft.remove(draft.chosen);
  else return;
  event.preventDefault();
}

/**
 * @param {string | undefined} name
 * @param {AbortSignal} signal
 */
export async function editor(name, signal) {
  const draft = new Draft(await call("editor/schema"));
  const [tools, panel] = [new Tools(draft), new Panel(draft)];
  const board = new Board(draft, tools);
  const heading = h("h1");
  const [undo, redo] = [
    button("Undo", () => draft.travel(-1)),
    button("Redo", () => draft.travel(1)),
  ];
  draft.onchange = (whole) => {
    heading.textContent = String(draft.at(["title"]) ?? draft.at(["name"]) ?? "Scenario editor");
    undo.disabled = draft.position < 1;
    redo.disabled = draft.position >= draft.texts.length - 1;
    tools.draw();
    board.draw();
    panel.draw(whole);
  };

  const [last, text] = [draft.texts.at(-1), await firstText(name, draft)];
  await draft.write(text);
  if (last !== undefined && last !== text)
    notice("Undo brings back the battle that you were editing.");
  // Reloading the page must not start it again.
  if (!signal.aborted) history.replaceState(null, "", "#/editor");
  document.title = "Scenario editor · Sandtable";
  addEventListener("keydown", (event) => press(event, board), { signal });

  const actions = [
    ...fileButtons(draft),
    undo,
    redo,
    button("Test balance", () => testBalance(draft)),
    button("Play", () => draft.next(() => play(draft)), { class: "primary" }),
  ];
  return h(
    "div",
    { class: "editor" },
    h(
      "header",
      { class: "masthead short" },
      heading,
      h("nav", {}, h("div", { class: "row" }, actions), h("a", { href: "#/" }, "All battles")),
    ),
    h("main", {}, tools.element, board.element),
    panel.element,
  );
}
