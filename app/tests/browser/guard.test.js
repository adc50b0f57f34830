// Who may talk to the server, and how much they may say.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { Game } from "./support/game.js";
import { newFolder, run, serve } from "./support/server.js";

const NEW_GAME = { ticket: "t", scenario: "sword-skirmish", players: ["human", "doctrine"] };

test("a request with a foreign Host or Origin is refused, and does nothing", async (t) => {
  const server = await serve(t);
  const { port, origin, hostname } = server.link;
  assert.equal(hostname, "127.0.0.1");
  for (const headers of [
    { host: "elsewhere.example" },
    { host: `elsewhere.example:${port}` },
    { host: `localhost.elsewhere.example:${port}` },
    { host: `elsewhere.example:${port}`, origin: `http://elsewhere.example:${port}` },
    { host: "127.0.0.1:1" },
    { origin: "http://elsewhere.example" },
    { origin: `${origin}.elsewhere.example` },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
    { "sec-fetch-site": "cross-site" },
  ]) {
    for (const [path, body] of [["/api/lobby"], ["/main.js"], ["/api/games", NEW_GAME]]) {
      const { status } = await server.request(path, body, headers);
      assert.equal(status, 403, `${path} ${JSON.stringify(headers)}`);
    }
  }
  assert.deepEqual(readdirSync(server.folder), []);
  for (const headers of [{ origin }, { host: `localhost:${port}` }]) {
    assert.equal((await server.request("/api/games", NEW_GAME, headers)).status, 200);
  }
});

test("a body over the limit is refused, and one under it is read", async (t) => {
  const game = await Game.begin(await serve(t), "sword-skirmish");
  const click = JSON.stringify({ version: game.scene.version, act: "concede" });
  const padded = (bytes) => game.server.request(`${game.path}/act`, click.padEnd(bytes));
  assert.equal((await padded(64 * 1024 + 1)).status, 413);
  assert.equal(game.save.forfeit, null);
  assert.equal((await padded(64 * 1024)).status, 200);
});

test("with --lan, every request needs the token from the link", async (t) => {
  const server = await serve(t, { args: ["play", "--lan"] });
  const token = server.link.searchParams.get("token");
  assert.match(token, /^[0-9a-f]{32}$/);
  const status = async (...request) => (await server.request(...request)).status;
  const wrong = ["", token.slice(1), `${token}0`, "0".repeat(32)].map((bad) => `/?token=${bad}`);
  for (const path of ["/", "/main.js", "/api/lobby", ...wrong]) {
    assert.equal(await status(path), 403, path);
  }
  assert.equal(await status("/api/games", NEW_GAME), 403);

  const welcome = await server.request(`/?token=${token}`);
  assert.equal(welcome.status, 200);
  const [cookie] = welcome.headers["set-cookie"][0].split(";");
  assert.equal(await status("/api/games", NEW_GAME, { cookie }), 200);
  assert.equal(await status("/api/lobby", undefined, { cookie: cookie.slice(0, -1) }), 403);
  assert.equal(await status("/api/lobby", undefined, { cookie, host: "elsewhere.example" }), 403);
});

test("a port that is in use gets a clear message, and no game is begun", async (t) => {
  const [{ port }, folder] = [(await serve(t)).link, newFolder()];
  const args = ["sword-skirmish", "--seed", "1", "--no-open", "--port", port, "--games", folder];
  const { code, stderr } = await run("play", ...args);
  assert.equal(code, 1);
  assert.match(stderr, new RegExp(`port ${port} is in use: name another with --port`));
  assert.deepEqual(readdirSync(folder), []);
});
