// The player's files. They are held in memory, so that the game can read them at once, and written to IndexedDB.
const store = (() => {
  const OLD = "footlight.1:";
  const files = new Map();
  // Each path whose change the database has yet to take, with its batch. A batch is all that the game has changed in
  // one go, so a save and its spare stay together, and a file that is refused holds up no later one.
  const unwritten = new Map();
  let name, database, tabs, batch, unread, hasAsked = false, isLeaving = false;
  const attempt = (call) => { try { return call(); } catch { } };
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const done = (request) => new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onabort = request.onerror = ({ target }) => reject(target.error);
  });
  const keep = (path, bytes) => bytes ? files.set(path, bytes) : files.delete(path);
  const connect = async () => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    return database = await done(request);
  };

  const flush = async (own) => {
    const current = () => [...unwritten].filter(([, its]) => its === own).map(([path]) => [path, files.get(path)]);
    for (let tries = 0; current().length; tries++) {
      try {
        const transaction = (database ?? await connect()).transaction("files", "readwrite", { durability: "strict" });
        const table = transaction.objectStore("files");
        for (const [path, bytes] of current()) bytes ? table.put(bytes, path) : table.delete(path);
        transaction.commit?.();
        await done(transaction);
        tabs?.postMessage(current());
        for (const [path] of current()) {
          unwritten.delete(path);
          attempt(() => localStorage.removeItem(OLD + path));
        }
      } catch (error) {
        const isFull = error?.name === "QuotaExceededError";
        // A browser may close the database under a page, as Safari does in the background.
        if (!isFull) database = undefined;
        if (!isFull && tries === 0) continue;
        own.refusal = isFull ? "the browser's storage for this site is full" : `the browser's storage has failed: ${error}`;
        await pause(2000);
      }
    }
  };
  // A page that closes may take its last transaction with it. Local storage is written at once, and is adopted next time.
  const stash = (path) => {
    const bytes = files.get(path);
    if (bytes?.length < 2 << 20) attempt(() => localStorage.setItem(OLD + path, Array.from(bytes, (it) => String.fromCharCode(it)).join("")));
  };
  const change = (path, bytes) => {
    if (!batch) queueMicrotask(() => flush([batch, batch = undefined][0]));
    keep(path, bytes);
    unwritten.set(path, batch ??= {});
    if (isLeaving || document.hidden) stash(path);
  };
  for (const type of ["pagehide", "pageshow", "visibilitychange"]) {
    addEventListener(type, () => {
      if (type !== "visibilitychange") isLeaving = type === "pagehide";
      for (const path of unwritten.keys()) stash(path);
    });
  }

  return {
    async open(id, then) {
      name = `footlight.2:${id}`;
      for (const wait of [0, 300, 1000]) {
        try {
          if (wait) await pause(wait);
          const table = (await connect()).transaction("files").objectStore("files");
          const [paths, contents] = await Promise.all([done(table.getAllKeys()), done(table.getAll())]);
          paths.forEach((path, index) => files.set(path, contents[index]));
          unread = undefined;
          break;
        } catch (error) {
          // Nothing is then written, since it might replace what could not be read.
          unread = `the browser lets this page store nothing: ${error}`;
        }
      }
      tabs = attempt(() => new BroadcastChannel(name));
      tabs?.addEventListener("message", ({ data }) => data.forEach(([path, bytes]) => unwritten.has(path) || keep(path, bytes)));
      then();
    },
    // Moves what local storage has of a folder to the database. It stays there until that is done.
    adopt(folder) {
      for (const key of (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(OLD + folder))) {
        const [path, bytes] = [key.slice(OLD.length), Uint8Array.from(localStorage.getItem(key), (it) => it.charCodeAt(0))];
        if (!unwritten.has(path)) (unread ? keep : change)(path, bytes);
      }
    },
    read: (path) => files.get(path),
    write(path, bytes) {
      if (unread) throw unread;
      // Or it would be adopted again. A file that is replaced keeps its old copy there until the database has the new.
      if (!bytes) attempt(() => localStorage.removeItem(OLD + path));
      change(path, bytes);
      // Some browsers ask the player, so this waits until there is something to keep.
      if (!hasAsked) navigator.storage?.persist?.().catch(() => { });
      hasAsked = true;
    },
    list: (folder) => [...files.keys()].filter((path) => path.startsWith(folder))
      .map((path) => path.slice(folder.length)).filter((name) => !name.includes("/")),
    // Whether the database has the last change to a file, or to all in a folder. It throws why one is refused.
    landed(asked) {
      const batches = [...unwritten].filter(([path]) => path === asked || asked.endsWith("/") && path.startsWith(asked));
      for (const [, { refusal }] of batches) if (refusal) throw refusal;
      return batches.length === 0;
    },
  };
})();
