// The screening page's service worker. It only reads what static/js/screen/offline.js has stored,
// and only when the server fails, so it can never show an old version of a page that could be loaded.

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(`${location.origin}/`)) event.respondWith(networkFirst(event.request));
});

async function networkFirst(request) {
  const response = await fetch(request).catch(() => Response.error());
  if (response.type !== "error" && response.status < 500) return response;
  return (await caches.match(request, { ignoreVary: true, ignoreSearch: true })) ?? response;
}
