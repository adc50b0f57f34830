// Runs the binary, and talks to it over HTTP. Every server ends with the test that started it.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import http from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const BINARY =
  process.env.SANDTABLE ??
  fileURLToPath(new URL("../../../../target/debug/sandtable", import.meta.url));

/** Milliseconds after which a wait is taken for a hang. */
export const PATIENCE = 60_000;

const root = mkdtempSync(join(tmpdir(), "sandtable-test-"));
const running = new Set();

process.on("exit", () => {
  running.forEach((child) => child.kill("SIGKILL"));
  rmSync(root, { recursive: true, force: true, maxRetries: 3 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

export function newFolder() {
  return mkdtempSync(join(root, "folder-"));
}

/** Runs a command to its end. */
export function run(...args) {
  return new Promise((done) =>
    execFile(BINARY, args, { timeout: PATIENCE }, (error, stdout, stderr) =>
      done({ code: error ? error.code : 0, stdout, stderr }),
    ),
  );
}

export async function assertVerifies(path) {
  const { code, stdout, stderr } = await run("replay", path, "--verify");
  assert.equal(code, 0, `the record does not verify: ${stdout}${stderr}`);
}

/** Looks again and again, until `look` gives something. */
export async function until(what, look) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline;) {
    const found = await look();
    if (found) return found;
    await new Promise((done) => setTimeout(done, 10));
  }
  assert.fail(`gave up waiting for ${what}`);
}

class Server {
  constructor(child, link, folder) {
    this.child = child;
    this.link = new URL(link);
    this.folder = folder;
  }

  /** A `body` makes it a POST, and is sent as JSON unless it is text. */
  request(path, body, headers = {}) {
    const method = body === undefined ? "GET" : "POST";
    const options = { host: "127.0.0.1", port: this.link.port, path, method, headers };
    return new Promise((done, fail) => {
      const request = http.request({ ...options, timeout: PATIENCE }, async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        const json = response.headers["content-type"]?.includes("json") ? JSON.parse(text) : null;
        done({ path, status: response.statusCode, headers: response.headers, text, json });
      });
      request.on("timeout", () => request.destroy(new Error(`no answer to ${path}`)));
      request.on("error", fail);
      request.end(typeof body === "string" ? body : JSON.stringify(body));
    });
  }

  /** The JSON of a request that must succeed. */
  async call(path, body) {
    const { status, text, json } = await this.request(path, body);
    assert.equal(status, 200, `${path} ${JSON.stringify(body)}: ${text}`);
    return json;
  }

  /** Ends it without warning. */
  kill() {
    return kill(this.child);
  }
}

async function kill(child) {
  if (!running.has(child)) return;
  child.kill("SIGKILL");
  await once(child, "exit");
}

export async function serve(t, { args = ["play"], folder = newFolder() } = {}) {
  const child = spawn(BINARY, [...args, "--no-open", "--port", "0", "--games", folder]);
  let complaints = "";
  running.add(child);
  child.on("exit", () => running.delete(child));
  child.stderr.on("data", (text) => (complaints += text));
  t.after(async () => {
    await kill(child);
    assert.doesNotMatch(complaints, /panicked/);
  });
  const line = await new Promise((done, fail) => {
    createInterface(child.stdout).once("line", done);
    child.on("error", fail);
    child.on("close", () => fail(new Error(`the server did not start: ${complaints}`)));
  });
  return new Server(child, line.match(/http\S+/)[0], folder);
}
