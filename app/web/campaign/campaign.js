// A campaign in play: what is due, the story so far, and the rosters.

/** @import {Campaigns, Chapter, Screen} from "./types.js" */

import { Fault, call, complain } from "../api.js";
import { chip, fill, h, notice } from "../dom.js";
import { playerName } from "../names.js";
import { link } from "../transport.js";
import { decision } from "./decisions.js";
import { lengthInWords, masthead, roster, terms } from "./parts.js";

/** @param {Screen} screen */
function storySoFar({ briefing, course, rosters }) {
  const fates = (/** @type {string[][]} */ units, /** @type {number} */ side) =>
    h(
      "ul",
      {},
      h("li", {}, chip(side, rosters[side].name)),
      units.map(([name, fate]) => h("li", {}, h("b", {}, name), ": ", fate)),
    );
  const chapter = (/** @type {Chapter} */ battle, /** @type {number} */ number) =>
    h(
      "article",
      {},
      h("h3", {}, `${number + 1}. ${battle.title}`),
      h("p", {}, battle.result),
      h("p", { class: "prose" }, battle.story),
      h(
        "details",
        { open: number === course.length - 1 },
        h("summary", {}, "What became of each unit"),
        h("div", { class: "campaign-fates" }, battle.fates.map(fates)),
      ),
    );
  return [
    h("h2", {}, "The story so far"),
    h("p", { class: "prose" }, briefing),
    ...course.map(chapter),
  ];
}

/**
 * @param {Screen} screen
 * @param {string} path
 */
function heading({ title, rosters, players, points, length, course }, path) {
  const score = rosters.map(({ name }, side) => {
    const who = players[side] === "human" ? "you" : playerName(players[side]);
    return [" · ", chip(side, `${name}: ${points[side]}`), ` ${who}`];
  });
  const diary = `${path}/diary`;
  return masthead(
    title,
    [[`${course.length} fought, of ${lengthInWords(length)}`], ...score],
    link(diary, "Read the diary"),
    link(diary, "Save the diary", { download: `${title}.html` }),
  );
}

/**
 * @param {string} id
 * @param {AbortSignal} signal Says that the player has left.
 */
export async function openCampaign(id, signal) {
  const path = `campaigns/${encodeURIComponent(id)}`;
  const page = h("div");
  /** @type {Screen} */
  let screen = await call(`${path}/screen`);
  let busy = false;

  const show = () => {
    const { due, course } = screen;
    const others = [0, 1].filter((side) => due.kind !== "march" || due.side !== side);
    const last = due.kind !== "fight" && course.at(-1);
    const news = last && `${last.title}: ${last.result} ${last.story}`;
    fill(
      page,
      heading(screen, path),
      h(
        "main",
        { class: "lobby terms campaign" },
        h(
          "section",
          {},
          news && h("p", { class: "campaign-news" }, news),
          h("div", { id: "due", "data-kind": due.kind }, decision({ screen, path, act })),
          storySoFar(screen),
        ),
        h(
          "section",
          {},
          others.map((side) => roster(screen, side)),
          terms(screen),
        ),
      ),
    );
  };

  /** Another tab may have gone on. Ticks are kept if it has not. */
  const refresh = async () => {
    const before = JSON.stringify(screen);
    screen = await call(`${path}/screen`);
    if (JSON.stringify(screen) !== before) show();
  };

  const act = async (/** @type {object} */ click) => {
    if (busy) return;
    busy = true;
    try {
      screen = await call(`${path}/act`, { version: screen.version, ...click });
      if (signal.aborted) return;
      if (screen.game) location.hash = `/game/${encodeURIComponent(screen.game.id)}`;
      else show();
      scrollTo(0, 0);
    } catch (error) {
      complain(error);
      if (error instanceof Fault && error.status === 409)
        notice("The campaign had moved on in another window. This is how it stands now.");
      await refresh().catch(complain);
    } finally {
      busy = false;
    }
  };

  addEventListener("focus", () => busy || refresh().catch(complain), { signal });
  document.title = `${screen.title} · Sandtable`;
  show();
  return page;
}

/**
 * The way back from a game to the campaign that waits for its result, if one does.
 * @param {string} game
 */
export async function backToCampaign(game) {
  /** @type {Campaigns} */
  const { saved } = await call("campaigns");
  const own = saved.find((campaign) => campaign.game === game);
  const href = own && `#/campaign/${encodeURIComponent(own.id)}`;
  return href && h("a", { class: "button campaign-back", href }, "‹ Back to the campaign");
}
