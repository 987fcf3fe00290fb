// Texts and their corrections are kept in IndexedDB: localStorage holds too little.

/** How many works without corrections are kept. */
const maxPlainWorks = 6;

/** Tells the other tabs the id of a work that has changed. */
export const otherTabs = new BroadcastChannel("thence");

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * Returns the result of a request, once it has been committed.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(works: IDBObjectStore) => IDBRequest<T>} use
 * @returns {Promise<T>}
 */
async function transact(mode, use) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("thence", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("works", { keyPath: "id" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction("works", mode);
  const request = use(transaction.objectStore("works"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * Returns the kept works, the latest first. A browser that forbids storage has none.
 * @returns {Promise<Work[]>}
 */
export async function keptWorks() {
  const works = await transact("readonly", (store) => store.getAll()).catch(() => []);
  return works.sort((a, b) => b.saved - a.saved);
}

/** @param {Work} work */
export async function keepWork(work) {
  await transact("readwrite", (store) => store.put({ ...work, saved: Date.now() }));
  otherTabs.postMessage(work.id);
}

/** @param {Work} work */
export function forgetWork(work) {
  return transact("readwrite", (store) => store.delete(work.id));
}

/** Forgets the oldest works that were never changed. */
export async function pruneWorks() {
  const plain = (await keptWorks()).filter((work) => work.past.length + work.future.length === 0);
  await Promise.all(plain.slice(maxPlainWorks).map(forgetWork));
}
