// The service worker. It keeps no copy of any page or file, so it can serve nothing stale or private: it only answers a
// page that the network could not fetch with one that says so. frontend/views/install.py adds the call that starts it.

/**
 * @param {any} worker the worker's global scope, whose types cannot be loaded beside the DOM's
 * @param {{body: string, headers: Record<string, string>}} offline
 */
// biome-ignore lint/correctness/noUnusedVariables: see above
function serve(worker, { body, headers }) {
  worker.addEventListener("install", (/** @type {any} */ event) => {
    // Where the browser can, everything but a page goes straight to the network without waking the worker.
    const pages = { condition: { requestMode: "navigate" }, source: "fetch-event" };
    const rest = { condition: { urlPattern: "/*" }, source: "network" };
    event.waitUntil(Promise.allSettled([event.addRoutes?.([pages, rest]), worker.skipWaiting()]));
  });

  // The browser then asks for a page while the worker is waking, so the worker delays no page.
  worker.addEventListener("activate", (/** @type {any} */ event) => {
    event.waitUntil(worker.registration.navigationPreload?.enable());
  });

  worker.addEventListener("fetch", (/** @type {any} */ event) => {
    const { request, preloadResponse } = event;
    if (request.mode !== "navigate" || request.method !== "GET") return;
    const answer = async () => {
      const page = await Promise.resolve(preloadResponse)
        .then((preloaded) => preloaded ?? fetch(request))
        .catch(Response.error);
      return page.type === "error" ? new Response(body, { status: 503, headers }) : page;
    };
    event.respondWith(answer());
  });
}
