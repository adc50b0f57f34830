// The scenario editor's screen.

/** @import {Schemas} from "./draft.js" */

import { call, request } from "../api.js";
import { button, dialog, fill, h, notice } from "../dom.js";
import { decoded, picker, textOf } from "../files.js";
import { dated, deleteButton } from "../kept.js";
import { blankBattle } from "./blank.js";
import { Board } from "./board.js";
import { Draft } from "./draft.js";
import { saveStep } from "./files.js";
import { Panel } from "./panel.js";
import { partsAlong } from "./parts.js";
import { Photo } from "./photo.js";
import { removePart } from "./renaming.js";
import { Shelf, discard, drafts, stepOf } from "./shelf.js";
import { Tools } from "./tools.js";
import { choices, link } from "./values.js";
import { choiceWords } from "./words.js";

/**
 * @param {string | undefined} name A scenario, `new:RULES`, or nothing for a blank battle.
 * @param {Schemas} schemas
 */
async function firstStep(name, schemas) {
  const rules = choices(schemas.properties?.rules).find(
    (rules) => !name || name === `new:${rules}`,
  );
  if (rules) return stepOf(blankBattle(schemas, rules));
  const file = await request(`scenarios/${encodeURIComponent(String(name))}/bytes`);
  const { text, encoding } = decoded(await file.arrayBuffer());
  return stepOf(text, encoding);
}

/**
 * A scenario begins a draft of its own, unless one has just that text already.
 * @param {string | undefined} name The same, or a draft's key, or nothing for this tab's draft.
 * @param {AbortSignal} signal
 */
async function open(name, signal) {
  const schemas = /** @type {Schemas} */ (await call("editor/schema"));
  for (const schema of Object.values(schemas.definitions))
    link(schema, schemas.definitions.condition);
  const named = drafts().find(({ key }) => !name || key === name);
  const [first, all] = [named?.steps.at(-1) ?? (await firstStep(name, schemas)), drafts()];
  const kept =
    named ?? all.find(({ steps }) => JSON.stringify(steps.at(-1)) === JSON.stringify(first));
  if (!kept && all.length) notice("The battle that you were editing is under Drafts.");
  const steps = kept?.steps ?? [...(all[0]?.steps.slice(-1) ?? []), first];
  return new Draft(schemas, new Shelf(kept), steps, signal);
}

/** @param {Draft} draft */
function listDrafts(draft) {
  const rows = h("table", { class: "drafts" });
  const show = () => {
    const each = drafts().map(({ key, title, changed }) => {
      const own = key === draft.shelf.key;
      const about = () =>
        h("p", {}, "Only this browser’s draft goes. A file that you saved stays.");
      const remove = () => {
        discard(key);
        show();
      };
      const cells = [
        own ? h("b", {}, title) : h("a", { href: `#/editor/${key}` }, title),
        changed > 0 && dated(changed),
        own ? "Open here" : deleteButton(title, about, remove),
      ];
      return h(
        "tr",
        {},
        cells.map((cell) => h("td", {}, cell)),
      );
    });
    fill(rows, each);
  };
  show();
  dialog("Drafts in this browser", rows);
}

/** @param {Draft} draft */
async function testBalance(draft) {
  const result = h("div", {}, h("p", {}, "Playing…"));
  const box = dialog("Balance", result);
  await draft.next(() => {});
  try {
    /** @type {{games: number, score: {mean: number, low: number, high: number}}} */
    const { games, score } = await call("editor/balance", draft.request);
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
  const opener = picker(false, async ([file]) => {
    const read = await textOf(file, 2);
    if (read) draft.write(read.text, true, read.encoding);
  });
  const begin = () => {
    const start = (/** @type {string} */ rules) =>
      button(choiceWords(rules), () =>
        draft.write(blankBattle(draft.schemas, rules), true, "utf-8").then(() => box.close()),
      );
    const box = dialog(
      "A new battle",
      h("p", {}, "For which rules? Undo brings this battle back."),
      h("div", { class: "row" }, draft.ruleSets.map(start)),
    );
  };
  const save = () =>
    draft.next(() =>
      draft.step.edits.length
        ? notice("Save needs the server. Until it is back, this browser keeps your changes.")
        : saveStep(String(draft.at(["name"]) ?? "battle"), draft.step),
    );
  return [
    button("New", begin),
    button("Open", () => opener.click()),
    opener,
    button("Drafts", () => listDrafts(draft)),
    button("Save", save),
  ];
}

/** @param {Draft} draft */
async function play(draft) {
  /** @type {{name: string}} */
  const { name } = await call("editor/play", draft.request);
  location.hash = `/battle/${encodeURIComponent(name)}`;
}

/**
 * @param {KeyboardEvent} event
 * @param {Board} board
 */
function press(event, board) {
  const { draft, tools } = board;
  if (
    event.target instanceof Element &&
    event.target.closest("input, textarea, select, dialog[open]")
  )
    return;
  const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key.toLowerCase();
  const isItem = partsAlong(draft.chosen).at(-1)?.length === draft.chosen.length;
  if (key === "Ctrl+z" || key === "Ctrl+y")
    draft.travel(key === "Ctrl+y" || event.shiftKey ? 1 : -1);
  else if (key === "escape") tools.pick("Select");
  else if (key === "enter" && board.corners.length) board.finish();
  else if ((key === "delete" || key === "backspace") && isItem) removePart(draft, draft.chosen);
  else return;
  event.preventDefault();
}

/**
 * @param {string | undefined} name
 * @param {AbortSignal} signal
 */
export async function editor(name, signal) {
  const draft = await open(name, signal);
  const [photo, panel] = [new Photo(draft), new Panel(draft)];
  const tools = new Tools(draft, photo);
  const board = new Board(draft, tools, photo);
  const main = h("main", {}, tools.element, board.element);
  const heading = h("h1");
  const [undo, redo] = [
    button("Undo", () => draft.travel(-1)),
    button("Redo", () => draft.travel(1)),
  ];
  draft.onchange = (whole) => {
    heading.textContent = draft.title;
    undo.disabled = draft.position < 1;
    redo.disabled = draft.position >= draft.steps.length - 1;
    // The form that asked for a place may be gone.
    if (whole && tools.tool === "Place") tools.pick("Select");
    tools.draw();
    photo.draw();
    board.draw();
    panel.draw(whole);
  };
  // On a narrow screen the map lies above the forms.
  draft.onseek = (take) => {
    const top = scrollY;
    tools.seek((place) => {
      scrollTo({ top });
      return take(place);
    });
    main.scrollIntoView({ block: "nearest" });
  };

  await draft.travel(0);
  await photo.recall();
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
    main,
    panel.element,
  );
}
