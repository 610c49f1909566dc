// Runs `game.web.engine_host`: one search at a time. It replies with an answer, or a fault's text.
//
// A busy worker hears no message, and shared memory needs headers that a static host cannot send.
// So each search comes with a blob's URL, which the page revokes to cancel it. The engine reads
// the clock all the time: once the URL is gone, the clock jumps past the search's deadline.

import { startPython } from "./python.js";

/** In milliseconds. */
const CHECK_EVERY = 100, CLOCK_JUMP = 600_000;

// WebKit runs finalizers during the request below. Pyodide's would fail, as a search has released
// Python's global lock, so none is registered.
FinalizationRegistry.prototype.register = () => {};

const host = startPython().then((python) => python.pyimport("game.web.engine_host").EngineHost());
const trueTime = performance.now.bind(performance);
let searchUrl = null, nextCheck = 0, jumped = 0;

function isRevoked(url) {
  const request = new globalThis.XMLHttpRequest();
  request.open("GET", url, false);
  try {
    request.send();
    return false;
  } catch {
    return true;
  }
}

performance.now = () => {
  const now = trueTime();
  if (searchUrl && now > nextCheck) {
    if (isRevoked(searchUrl)) jumped += CLOCK_JUMP;
    nextCheck = trueTime() + CHECK_EVERY;
  }
  return now + jumped;
};

globalThis.onmessage = async ({ data: { search, url } }) => {
  try {
    const engine = await host;
    [searchUrl, nextCheck] = [url, trueTime() + CHECK_EVERY];
    postMessage(JSON.parse(engine.search(JSON.stringify(search))));
  } catch (error) {
    postMessage(String(error).trim().split("\n").at(-1));
  }
  searchUrl = null;
};
