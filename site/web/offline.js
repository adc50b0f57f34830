// The service worker. It keeps one whole version of the site, and serves it with or without a network.
// A new version is fetched in the background, and takes over once every tab of the old one is closed.

/** `scripts/site.sh` fills these in. */
const [VERSION, FILES] = ["@version", "@files".split(" ")];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Several sites may share one origin. */
const OURS = `sandtable ${worker.registration.scope} `;

async function keep() {
  const [cache, page] = [await caches.open(OURS + VERSION), await fetch("./", { cache: "reload" })];
  // A host that is being updated may still have the last version's page.
  if (!(await page.clone().text()).includes(VERSION))
    throw new Error("the page is not this version's");
  await Promise.all([cache.put("./", page), cache.addAll(FILES)]);
}

async function dropOthers() {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(OURS) && name !== OURS + VERSION,
  );
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/(\/)(index\.html)?([?#].*)?$/, "$1");
  const kept = await caches.match(address, { cacheName: OURS + VERSION, ignoreVary: true });
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) =>
  event.waitUntil(dropOthers().then(() => worker.clients.claim())),
);
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
