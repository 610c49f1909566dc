// The player's folder, kept in IndexedDB as one entry for each file.
//
// One tab owns the folder: the last to open it. Each write checks that in its own transaction, so
// an older tab can never overwrite a newer one's files.

const STORES = ["files", "tabs"];

function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("blocus", 1);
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
  #tab = Math.random();
  #tabs = new BroadcastChannel("blocus");
  #owner = false;
  #unsaved = new Map();

  /** `replaced()` is called once another tab owns the folder. */
  constructor(replaced) {
    this.replaced = replaced;
    this.#tabs.onmessage = () => this.#owner && this.#write([]).catch(() => {});
  }

  /** Take the folder over, and return its files as pairs of a path and bytes. */
  async open() {
    let paths, contents;
    const read = (files) => [paths, contents] = [files.getAllKeys(), files.getAll()];
    try {
      await transact("readwrite", (files, tabs) => (tabs.put(this.#tab, "owner"), read(files)));
      this.#owner = true;
      this.#tabs.postMessage("opened");
    } catch {
      // A full disk can still be read, and so backed up.
      this.trouble = await transact("readonly", read).then(() => "full", () => "refused");
      if (this.trouble === "refused") return [];
    }
    return paths.result.map((path, index) => [path, contents.result[index]]);
  }

  /** Store some files, all or none, with any that failed before. Null bytes remove a file. */
  async save(files) {
    if (!this.#owner) return;
    for (const [path, data] of files) this.#unsaved.set(path, data);
    if (!this.#unsaved.size) return;
    this.trouble = await this.#write(this.#unsaved).then(() => null, () => "full");
    if (!this.trouble) this.#unsaved.clear();
  }

  #write(changes) {
    return transact("readwrite", (files, tabs) => {
      tabs.get("owner").onsuccess = ({ target }) => {
        if (target.result !== this.#tab) return this.replaced();
        for (const [path, data] of changes) data ? files.put(data, path) : files.delete(path);
      };
    });
  }
}
