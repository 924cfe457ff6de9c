// What the screening page keeps in the browser. Where storage is blocked or full, it lasts as long as the page.

const PREFIX = "winnow:";
const unstored = new Map();

export const SHELL_CACHE = "winnow-desk";

function stored(work, otherwise) {
  try {
    return work(localStorage);
  } catch {
    return otherwise;
  }
}

export function read(key) {
  return unstored.get(key) ?? stored((storage) => JSON.parse(storage.getItem(PREFIX + key)), null);
}

export function write(key, value) {
  unstored.delete(key);
  const failed = stored((storage) => storage.setItem(PREFIX + key, JSON.stringify(value)), true);
  if (failed) unstored.set(key, value);
}

export function remove(key) {
  unstored.delete(key);
  stored((storage) => storage.removeItem(PREFIX + key));
}

export function keys(start) {
  const kept = stored(Object.keys, []).filter((key) => key.startsWith(PREFIX));
  const all = new Set([...kept.map((key) => key.slice(PREFIX.length)), ...unstored.keys()]);
  return [...all].filter((key) => key.startsWith(start)).sort();
}

export const survivesReload = (key) => !unstored.has(key);

/** Calls back with the new value, or null, when another tab changes a key that starts like this. */
export function watch(start, callback) {
  addEventListener("storage", (event) => {
    if (event.key?.startsWith(PREFIX + start)) callback(JSON.parse(event.newValue));
  });
}

/** Removes every citation and page kept for screening offline. Unsent changes stay. */
export function forgetReading() {
  keys("deck:").forEach(remove);
  globalThis.caches?.delete(SHELL_CACHE).catch(() => {});
}
