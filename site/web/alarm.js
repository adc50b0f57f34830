// A warning that stays on the page for as long as play is not being saved.

import { h } from "./dom.js";

const banner = h("div", { id: "alarm", role: "alert", hidden: true });
document.body.append(banner);
addEventListener("beforeunload", (event) => banner.hidden || event.preventDefault());

/** @param {string} text An empty one clears it. */
export function alarm(text) {
  if (banner.textContent !== text) banner.textContent = text;
  banner.hidden = !text;
}
