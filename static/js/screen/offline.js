// Lets the page be reloaded while the network is down. Browsers allow that on https and on localhost.

import { SHELL_CACHE } from "./storage.js";

export async function keepShell(workerUrl) {
  const loaded = performance.getEntriesByType("resource").filter(({ initiatorType }) => initiatorType !== "fetch");
  try {
    // Opened first, so that signing out meanwhile deletes it for good.
    const cache = await caches.open(SHELL_CACHE);
    await navigator.serviceWorker.register(workerUrl, { scope: location.pathname });
    await cache.addAll([...new Set([location.pathname, ...loaded.map(({ name }) => name)])]);
  } catch {
    // Unsent changes are kept all the same, and are sent when a page next loads.
  }
}
