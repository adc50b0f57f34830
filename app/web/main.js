// Shows the screen that the address names.

/** @import {Child} from "./dom.js" */

import { Fault } from "./api.js";
import { backToCampaign, openCampaign } from "./campaign/campaign.js";
import { newCampaign } from "./campaign/new-campaign.js";
import { fill, h } from "./dom.js";
import { editor } from "./editor/editor.js";
import { openGame } from "./game/game.js";
import { lobby } from "./lobby/lobby.js";
import { newGame } from "./lobby/new-game.js";
import { offerShared } from "./lobby/sharing.js";

/** @type {[string, (name: string, signal: AbortSignal) => Promise<Child>][]} */
const ROUTES = [
  ["game", openGame],
  ["battle", newGame],
  ["shared", async (link) => newGame(await offerShared(link ?? ""))],
  ["editor", editor],
  ["campaign", openCampaign],
  ["new-campaign", newCampaign],
];
const SCREENS = new Map(ROUTES);

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
let leaving = new AbortController();

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  document.querySelectorAll("dialog").forEach((box) => box.close());
  document.title = "Sandtable";
  try {
    const [, screen, name] = location.hash.split("/").map(decodeURIComponent);
    const made = await (SCREENS.get(screen) ?? lobby)(name, signal);
    if (signal.aborted) return;
    fill(page, made);
    scrollTo(0, 0);
    const back = screen === "game" && (await backToCampaign(name).catch(() => null));
    if (back && !signal.aborted) page.append(back);
  } catch (error) {
    const why = error instanceof Fault ? error.message : "That address leads nowhere.";
    const back = h("a", { href: "#/" }, "Choose a battle");
    if (!signal.aborted)
      fill(page, h("main", { class: "lobby" }, h("h2", {}, why), h("p", {}, back)));
    if (!(error instanceof Fault || error instanceof URIError)) throw error;
  }
}

addEventListener("hashchange", route);
// A page that the Back button brings out of the browser's cache may have another player before it.
addEventListener("pagehide", () => location.hash.startsWith("#/game/") && fill(page));
addEventListener("pageshow", (event) => event.persisted && page.childElementCount === 0 && route());
route();
