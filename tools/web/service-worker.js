// Stores one version of the site, and serves it with no network. The build writes `VERSION`, and
// `FILES`, which gives each file's SHA-256 by its path.
/* global VERSION, FILES */

const SITE = self.registration.scope;
const cacheName = (version) => `${SITE} ${version}`;

/** Returns the versions that this site has stored. Other sites may share its origin. */
async function storedVersions() {
  const names = (await caches.keys()).filter((name) => name.startsWith(cacheName("")));
  return names.map((name) => name.slice(cacheName("").length));
}

async function isWhole(response, hash) {
  if (!response?.ok) return false;
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  return btoa(String.fromCharCode(...new Uint8Array(digest))) === hash;
}

/** Stores a file. One that is here already, even in another version, is not fetched again. */
async function store(cache, path, versions) {
  const sources = [
    ...versions.map((version) => () =>
      caches.match(path.replace(VERSION, version), { cacheName: cacheName(version) })
    ),
    () => fetch(path, { cache: "force-cache" }),
    () => fetch(path, { cache: "reload" }),
  ];
  for (const source of sources) {
    const response = await source();
    if (await isWhole(response, FILES[path])) {
      // A copy has no address or redirection of its own, which a module or a page would inherit.
      const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
      return cache.put(path, new Response(await response.blob(), { headers }));
    }
  }
  throw new Error(`${path} is not the file of version ${VERSION}`);
}

/** Fails unless every file is stored. The browser then keeps the old version, and tries later. */
async function install() {
  const cache = await caches.open(cacheName(VERSION));
  const versions = await storedVersions();
  const paths = Object.keys(FILES).values();
  await Promise.all(Array.from({ length: 4 }, async () => {
    for (const path of paths) await store(cache, path, versions);
  }));
}

/** Deletes the other versions, except those of open tabs, each of which holds a lock. */
async function removeUnused() {
  const { held } = await navigator.locks.query();
  for (const version of await storedVersions()) {
    const name = cacheName(version);
    if (self.registration.installing || self.registration.waiting) return;
    if (version !== VERSION && !held.some((lock) => lock.name === name)) await caches.delete(name);
  }
}

/** Answers from the version that the path names, or from this one if it names none. */
async function respond(request, path) {
  const version = path.includes("/") ? path.split("/")[0] : VERSION;
  const stored = await caches.match(path || "index.html", { cacheName: cacheName(version) });
  return stored ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method === "GET" && url.startsWith(SITE)) {
    event.respondWith(respond(event.request, url.slice(SITE.length).split(/[?#]/)[0]));
  }
});

self.addEventListener("message", (event) => {
  if (event.data === "take over") event.waitUntil(self.skipWaiting());
  if (event.data === "version") {
    event.source.postMessage({ version: VERSION });
    event.waitUntil(removeUnused());
  }
});
