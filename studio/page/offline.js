// Keeps a copy of snl's page, so that it opens with no network. A browser takes such a script only from a file of its own.

/** @typedef {Event & {request: Request, waitUntil(work: Promise<unknown>): void, respondWith(answer: Promise<Response>): void}} Occasion */

/** The page's address. @type {string} */
const address = Reflect.get(self, "registration").scope;

async function refresh() {
  const response = await fetch(address, { cache: "no-cache" });
  if (response.ok && !response.redirected) await (await caches.open("snl")).put(address, response);
}

addEventListener("install", (event) => /** @type {Occasion} */ (event).waitUntil(refresh()));

// The copy opens at once however poor the network is, so a newer page shows at the visit after next.
addEventListener("fetch", (event) => {
  const occasion = /** @type {Occasion} */ (event);
  const { request } = occasion;
  if (request.mode !== "navigate" || request.url.split(/[?#]/)[0] !== address) return;
  occasion.respondWith(caches.match(address, { cacheName: "snl" }).then((kept) => kept ?? fetch(request)));
  occasion.waitUntil(refresh().catch(() => {}));
});

export {};
