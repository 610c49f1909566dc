// The page's way to Python: one worker for the controllers, another for the engine, and storage.

import { Storage } from "./storage.js";

export class Backend {
  storage = new Storage(() => this.#stop("replaced"));
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #engine = null;
  /** Revoking it cancels the search, as `engine_worker.js` explains. */
  #searchUrl = "";
  #started;
  #replies = Promise.resolve();
  #stopped = false;
  #persistent = false;

  /** `hooks` has `show(view)`, `progress(share)` and `stopped(why, detail)`. */
  constructor(hooks) {
    this.hooks = hooks;
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = ({ message }) => this.#stop("unloaded", message);
    this.#started = this.storage.open().then((files) =>
      this.#worker.postMessage({ type: "start", files, languages: [...navigator.languages] })
    );
  }

  send(message) {
    this.#started.then(() => this.#worker.postMessage(message));
  }

  #hear({ progress, failure, started, view, cancel, search, files }) {
    if (this.#stopped) return;
    if (progress !== undefined) return this.hooks.progress(progress);
    if (failure) return this.#stop(started ? "crashed" : "unloaded", failure);
    this.#engine ??= this.#startEngine();
    if (cancel || search) URL.revokeObjectURL(this.#searchUrl);
    if (search) {
      this.#searchUrl = URL.createObjectURL(new Blob());
      this.#engine.postMessage({ search, url: this.#searchUrl });
    }
    // Nothing is shown before it is saved, so a reload cannot take back what the player has seen.
    this.#replies = this.#replies.then(async () => {
      await this.storage.save(files);
      if (view && !this.#stopped) this.hooks.show(view);
    }).catch((error) => this.#stop("crashed", error.stack));
    if (!this.#persistent && files.some(([path]) => path === "progress.json")) {
      this.#persistent = true; // Firefox asks the player, so this waits for something worth keeping.
      navigator.storage?.persist().catch(() => {});
    }
  }

  /** Start the engine's worker. After a fault it is ended, and the next reply starts another. */
  #startEngine() {
    const engine = new Worker(new URL("engine_worker.js", import.meta.url), { type: "module" });
    const answer = (result) => {
      if (typeof result === "string") {
        engine.terminate();
        this.#engine = null;
      }
      this.send({ type: "answered", result });
    };
    engine.onmessage = ({ data }) => answer(data);
    engine.onerror = ({ message }) => answer(message ?? "engine_worker.js");
    return engine;
  }

  #stop(why, detail) {
    if (this.#stopped) return;
    this.#stopped = true;
    this.#worker.terminate();
    this.#engine?.terminate();
    this.hooks.stopped(why, detail);
  }
}
