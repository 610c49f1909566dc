// The page's side of `tools/web/service-worker.js`: working offline, and moving to a new version.

const SITE = new URL("../..", import.meta.url).href;
const VERSION = new URL("..", import.meta.url).href.slice(SITE.length, -1);
const workers = navigator.serviceWorker;

let registration;
let allowed = false;
let outdated = false;

// While this lock is held, which is until the tab closes, its version's files are kept.
navigator.locks?.request(`${SITE} ${VERSION}`, { mode: "shared" }, () => new Promise(() => {}))
  .catch(() => {});

function updateIfAllowed() {
  if (!allowed) return;
  if (outdated) location.reload();
  else registration?.waiting?.postMessage("take over");
}

/** Says whether the page may reload into a new version now: between games, with all saved. */
export function allowUpdate(yes) {
  if (yes && !allowed) registration?.update().catch(() => {});
  allowed = yes;
  updateIfAllowed();
}

/** Stores the whole site. Resolves to whether it can then start with no network. */
export async function keepOffline() {
  try {
    registration = await workers.register(`${SITE}service-worker.js`, { updateViaCache: "none" });
  } catch {
    return false; // Plain HTTP, refused storage, or a first visit that has lost the network.
  }
  const askVersion = () => registration.active?.postMessage("version");
  workers.onmessage = ({ data }) => {
    outdated = data.version !== VERSION;
    updateIfAllowed();
  };
  workers.oncontrollerchange = askVersion;
  askVersion();
  return new Promise((resolve) => {
    const watch = () => {
      const worker = registration.installing ?? registration.waiting;
      worker?.addEventListener("statechange", () => {
        if (worker.state === "installed") updateIfAllowed();
        if (["activated", "redundant"].includes(worker.state)) resolve(!!registration.active);
      });
    };
    registration.onupdatefound = watch;
    watch();
    if (registration.active) resolve(true);
  });
}
