// A worker with a copy of the program. What it is sent makes it the lobby, or a thinker.

/** @import {Asked, Heard, Job} from "./messages.js" */

import { hear, initSync, serve, think } from "./core.js";
import { outbox, respond } from "./outbox.js";
import { withStore } from "./store.js";

/** The lobby takes one message at a time. */
let queue = Promise.resolve();

/** @param {Asked | Heard} message */
function inTheLobby(message) {
  try {
    if ("request" in message) serve(message.request, message.path, message.body);
    else hear(message.job, message.outcome);
  } catch (error) {
    const why = new TextEncoder().encode("Sandtable has failed. Reload the page to go on.");
    if ("request" in message) respond(message.request, 500, "text/plain", why);
    reportError(error);
  }
}

/** @param {Job} job */
function work({ job, brief }) {
  outbox.job = job;
  try {
    think(brief);
  } finally {
    postMessage({ job });
  }
}

/** @param {MessageEvent<{program: WebAssembly.Module} | Job | Asked | Heard>} event */
onmessage = ({ data }) => {
  if ("program" in data) return initSync({ module: data.program });
  if ("brief" in data) return work(data);
  queue = queue.then(async () => {
    const trouble = await withStore(() => inTheLobby(data));
    postMessage({ responses: outbox.responses.splice(0), trouble });
  });
};
postMessage("ready");
