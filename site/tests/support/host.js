// Hosts a built site under a sub-path, as plainly as any host would. SITE names its folder.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import http from "node:http";
import { extname, join } from "node:path";

export const SITE = process.env.SITE ?? "target/site/built";
const PATH = "/club/games/";
const KINDS = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export class Host {
  folder = SITE;
  /** The bytes that it has sent of each file, and the addresses that it had nothing for. */
  sent = new Map();
  missed = [];

  static async start() {
    const host = new Host();
    host.server = http.createServer(async ({ url }, response) => {
      const name = url.startsWith(PATH) ? url.slice(PATH.length) || "index.html" : "none";
      const bytes = await readFile(join(host.folder, name)).catch(() => void host.missed.push(url));
      const kind = KINDS[extname(name)] ?? "application/octet-stream";
      host.sent.set(name, bytes?.length ?? 0);
      response.writeHead(bytes ? 200 : 404, { "content-type": kind }).end(bytes);
    });
    await once(host.server.listen(0, "127.0.0.1"), "listening");
    host.link = `http://127.0.0.1:${host.server.address().port}${PATH}`;
    return host;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}
