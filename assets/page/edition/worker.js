// Runs `game.web.app`, which holds the controllers. It never searches, so it always answers soon.

import { startPython } from "./python.js";

const HOME = "/player";
/** The milliseconds between ticks: just after something has happened, and otherwise. */
const BUSY_TICK = 30, IDLE_TICK = 1000, BUSY_FOR = 1500;

const starting = startPython((progress) => postMessage({ progress }));
let python, app, timer, changedAt;
let queue = Promise.resolve();

async function start({ files, languages }) {
  python = await starting;
  for (const [path, { data, time }] of files) {
    python.FS.mkdirTree(`${HOME}/${path}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`${HOME}/${path}`, data, { canOwn: true });
    python.FS.utime(`${HOME}/${path}`, time, time);
  }
  const { environ } = python.pyimport("os");
  environ.set("BLOCUS_HOME", HOME);
  environ.set("LANGUAGE", languages.join(":"));
  app = python.pyimport("game.web.app").WebApp();
}

/** Return a file's bytes and time, or null if it has been removed. */
function read(path) {
  const { FS } = python, file = `${HOME}/${path}`;
  if (!FS.analyzePath(file).exists) return null;
  return { data: FS.readFile(file), time: FS.stat(file).mtime.getTime() };
}

function receive(message) {
  clearTimeout(timer);
  const { view, cancel, search, files } = JSON.parse(app.receive(JSON.stringify(message)));
  if (view || cancel || search || files.length) {
    postMessage({ view, cancel, search, files: files.map((path) => [path, read(path)]) });
    changedAt = performance.now();
  }
  const delay = performance.now() - changedAt < BUSY_FOR ? BUSY_TICK : IDLE_TICK;
  timer = setTimeout(() => enqueue({ type: "tick" }), delay);
}

function enqueue(message) {
  queue = queue
    .then(() => message.type === "start" ? start(message) : receive(message))
    .catch((error) => postMessage({ failure: String(error), started: Boolean(python) }));
}

globalThis.onmessage = ({ data }) => enqueue(data);
