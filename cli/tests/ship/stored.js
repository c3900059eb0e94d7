// What a game's database holds, read without the loader.
async (name) => {
  const done = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
  const table = (await done(indexedDB.open(name))).transaction("files").objectStore("files");
  const [paths, contents] = await Promise.all([done(table.getAllKeys()), done(table.getAll())]);
  return Object.fromEntries(paths.map((path, index) => [path, [...contents[index]]]));
}
