// The player's folder, kept in IndexedDB as one entry for each file.
//
// One tab owns the folder: the last to open it. Opening and each write leave a new random stamp,
// and a write first checks the old one, so a tab can never overwrite files that it has not seen.

const STORES = ["files", "tabs"];

function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = globalThis.indexedDB.open("blocus", 1);
    request.onupgradeneeded = () =>
      STORES.forEach((name) => request.result.createObjectStore(name));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Run `work(files, tabs)` on the two stores, and resolve once all of it is stored. */
async function transact(mode, work) {
  const database = await openDatabase(); // Safari closes one that is kept open in the background.
  try {
    const transaction = database.transaction(STORES, mode);
    work(...STORES.map((name) => transaction.objectStore(name)));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  } finally {
    database.close();
  }
}

export class Storage {
  /** Why the files are not all saved: "refused" or "full". */
  trouble = null;
  #stamp;
  #tabs;
  #unsaved = new Map();

  /** `replaced()` is called once another tab owns the folder. */
  constructor(replaced) {
    this.replaced = replaced;
  }

  /** Take the folder over, and return its files as pairs of a path and a content. */
  async open() {
    let asked;
    const read = (files, tabs) => asked = [files.getAllKeys(), files.getAll(), tabs.get("stamp")];
    const claim = (files, tabs) => (tabs.put(Math.random(), "stamp"), read(files, tabs));
    try {
      // A full disk can still be read, and so backed up.
      await transact("readwrite", claim).catch(() => transact("readonly", read));
      this.#tabs = new BroadcastChannel("blocus");
    } catch {
      this.trouble = "refused";
      return [];
    }
    const [paths, contents, stamp] = asked.map(({ result }) => result);
    this.#stamp = stamp;
    this.#tabs.onmessage = () => this.#ifOwner(() => {}).catch(() => {});
    this.#tabs.postMessage("opened");
    return paths.map((path, index) => [path, contents[index]]);
  }

  /** Store some files, all or none, with any that failed before. A null content removes a file. */
  async save(changed) {
    for (const [path, data] of changed) this.#unsaved.set(path, data);
    if (!this.#unsaved.size || this.trouble === "refused") return;
    const before = this.#stamp;
    try {
      await this.#ifOwner((files, tabs) => {
        tabs.put(this.#stamp = Math.random(), "stamp");
        for (const [path, data] of this.#unsaved) data ? files.put(data, path) : files.delete(path);
      });
      this.#unsaved.clear();
      this.trouble = null;
    } catch {
      [this.#stamp, this.trouble] = [before, "full"];
    }
  }

  #ifOwner(work) {
    return transact("readwrite", (files, tabs) => {
      tabs.get("stamp").onsuccess = ({ target }) =>
        target.result === this.#stamp ? work(files, tabs) : this.replaced();
    });
  }
}
