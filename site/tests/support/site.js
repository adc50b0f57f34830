// Visits the site in Chromium and Firefox.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium, launchFirefox } from "../../../app/tests/browser/support/browsers.js";
import { Table, countRequests } from "../../../app/tests/browser/support/page.js";
import { PATIENCE } from "../../../app/tests/browser/support/server.js";
import { Host } from "./host.js";

/** Runs in the page. Counts the requests to the lobby that wait for an answer. */
function countMessages() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    const answered = ({ data }) => {
      if (!data.responses?.some(({ request }) => request === message.request)) return;
      this.removeEventListener("message", answered);
      setTimeout(() => window.unanswered--);
    };
    if (message.request) (window.unanswered++, this.addEventListener("message", answered));
    post.call(this, message);
  };
}

/** One tab. It has a server's `request` and `call`, so the binary's helpers can play through it. */
class Tab {
  folder = "";

  constructor(page) {
    this.page = page;
    this.table = new Table(page, this);
  }

  async request(path, body) {
    const ask = async ([path, body]) => {
      const main = document.querySelector("script[type=module]").src;
      const { send } = await import(new URL("transport.js", main));
      const response = await send(path, body);
      return [response.status, response.headers.get("content-type"), await response.text()];
    };
    const asked = [path.replace("/api/", ""), JSON.stringify(body)];
    const [status, kind, text] = await this.page.evaluate(ask, asked);
    return { status, text, json: kind.includes("json") ? JSON.parse(text) : null };
  }

  async call(path, body) {
    const { status, text, json } = await this.request(path, body);
    assert.equal(status, 200, `${path}: ${text}`);
    return json ?? text;
  }
}

/** A browser with an empty store. Any error on a page, or request elsewhere, fails the test. */
export async function visitor(t, browser, device = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...device });
  const [host, errors] = [await Host.start(), []];
  context.on("request", (request) => {
    if (!request.url().startsWith(host.link) && !/^(blob|data):/.test(request.url()))
      errors.push(request.url());
  });
  t.after(async () => {
    await context.close();
    host.stop();
    assert.deepEqual([...errors, ...host.missed.filter((url) => url !== "/favicon.ico")], []);
  });
  const open = async (hash = "") => {
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.addInitScript(countRequests);
    await page.addInitScript(countMessages);
    await page.goto(host.link + hash);
    await page.locator("#page > *").first().waitFor();
    return new Tab(page);
  };
  return { host, context, open };
}

const LAUNCHERS = { Chromium: launchChromium, Firefox: launchFirefox };
const launched = {};
after(() => Promise.all(Object.values(launched).map(async (browser) => (await browser).close())));

export function browserNamed(name) {
  return (launched[name] ??= LAUNCHERS[name]());
}

/** A test in each browser. `body` is given the test, a visitor and the browser's name. */
export function inEachBrowser(title, body, device) {
  for (const name of Object.keys(LAUNCHERS))
    test(`${title} (${name})`, async (t) =>
      body(t, await visitor(t, await browserNamed(name), device), name));
}
