// Keeps the shelf in IndexedDB. The lobby runs inside a transaction, so tabs take turns and each sees
// all that the others have written. What the browser will not take stays on the shelf, and is offered again.
//
// Format 1 is the database `sandtable` at version 1. By path, `files` has each file's bytes and `dates`
// the time when it was written, in milliseconds since 1970.

import { files, unstored, write } from "./shelf.js";

const FORMAT = 1;
const TABLES = ["files", "dates"];
const KEEP = "Until then, “Save to a file” keeps a game.";

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });
}

async function open() {
  const request = indexedDB.open("sandtable", FORMAT);
  request.onupgradeneeded = () => {
    TABLES.forEach((name) => request.result.createObjectStore(name));
    // If the browser has cleared the store, this tab may hold the only copies.
    for (const path of files.keys()) unstored.set(path, undefined);
  };
  const database = await result(request);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * Brings the shelf up to date with what other tabs have stored.
 * @param {IDBObjectStore[]} tables
 */
async function catchUp([stored, dates]) {
  const [keys, values] = await Promise.all([result(dates.getAllKeys()), result(dates.getAll())]);
  const dated = new Map(keys.map((key, place) => [String(key), values[place]]));
  for (const path of new Set([...dated.keys(), ...files.keys(), ...unstored.keys()])) {
    const [own, written] = [files.get(path), dated.get(path)];
    if (written === (unstored.has(path) ? unstored.get(path) : own?.written)) continue;
    const bytes = await result(stored.get(path));
    // Both tabs have gone on with one game, and neither's moves may be lost.
    if (unstored.delete(path) && own)
      write(path.replace(/(?=\.\w+$)/, ` (${own.written})`), own.bytes);
    if (bytes) files.set(path, { bytes, written });
    else files.delete(path);
  }
}

/**
 * Catches up, runs `work`, and stores those changes that are `wanted`.
 * @param {() => void} work
 * @param {(path: string) => boolean} wanted
 */
async function transact(work, wanted) {
  const transaction = (await (opened ??= open())).transaction(TABLES, "readwrite");
  const tables = TABLES.map((name) => transaction.objectStore(name));
  const ended = new Promise((done) => (transaction.oncomplete = transaction.onabort = done));
  await catchUp(tables);
  work();
  const paths = [...unstored.keys()].filter(wanted);
  for (const path of paths) {
    const file = files.get(path);
    if (file) [file.bytes, file.written].forEach((value, table) => tables[table].put(value, path));
    else tables.forEach((table) => table.delete(path));
  }
  if ((await ended).type === "abort") throw transaction.error;
  paths.forEach((path) => unstored.delete(path));
}

/** @param {unknown} error */
function excuse(error) {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "VersionError")
    return `Not saved: a newer version of this site has your games. Close its tabs, and open it again. ${KEEP}`;
  if (name === "QuotaExceededError")
    return `Not saved: this browser’s store is full. Delete some games, or make room on the device. ${KEEP}`;
  return `Not saved: this browser is not letting the site store anything. Allow it to. ${KEEP}`;
}

/**
 * Runs `work` once, whatever becomes of the store. Says why the shelf is not stored, unless it is.
 * @param {() => void} work
 */
export async function withStore(work) {
  let isDone = false;
  const once = () => {
    if (!isDone) work();
    isDone = true;
  };
  const isDeleted = (/** @type {string} */ path) => !files.has(path);
  try {
    await transact(once, () => true).catch(async (error) => {
      if (error?.name !== "QuotaExceededError") {
        // A tablet drops the connection when it sleeps.
        (await opened?.catch(() => {}))?.close();
        opened = undefined;
      } else if (![...unstored.keys()].some(isDeleted)) throw error;
      // A full store has room only after its deletions.
      await transact(once, isDeleted);
      await transact(once, () => true);
    });
    return "";
  } catch (error) {
    once();
    return excuse(error);
  }
}
