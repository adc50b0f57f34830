// The lobby's files, in memory, where it can read and write them without waiting.

/** @type {Map<string, {bytes: Uint8Array, written: number}>} */
export const files = new Map();

/**
 * The files whose changes the store has yet to take, each with the date that it has in the store.
 * @type {Map<string, number | undefined>}
 */
export const unstored = new Map();

export function paths() {
  return [...files.keys()];
}

/** @param {string} path */
export function stamp(path) {
  const file = files.get(path);
  return file && [file.bytes.length, file.written];
}

/** @param {string} path */
export function read(path) {
  return files.get(path)?.bytes;
}

/**
 * @param {string} path
 * @param {Uint8Array} [bytes] With none, the file is deleted.
 */
export function write(path, bytes) {
  const before = files.get(path)?.written;
  if (!unstored.has(path)) unstored.set(path, before);
  // Other tabs know a change by its date, so no two have the same.
  if (bytes) files.set(path, { bytes, written: Math.max(Date.now(), (before ?? 0) + 1) });
  else files.delete(path);
}
