// Cases are kept in IndexedDB: localStorage holds too little.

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
  transaction.commit(); // now, since a reload may come before the next task does
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export function newID() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/**
 * @param {Partial<Work>} parts
 * @returns {Work}
 */
export function newWork(parts) {
  return { id: newID(), name: "", saved: 0, papers: [], past: [], future: [], waiting: [], leftOut: [], ...parts };
}

/**
 * @param {InputRecord} record
 * @returns {Paper}
 */
export function newPaper({ pins = [], ...record }) {
  return { key: newID(), record, pins, lost: [], checked: [] };
}

/**
 * Fills in what the first release did not keep. Its papers never changed places.
 * @param {Work} work
 */
function upgraded(work) {
  /** @param {Partial<Paper>[]} papers */
  const keyed = (papers) => papers.map((paper, doc) => /** @type {Paper} */ ({ key: String(doc), lost: [], checked: [], ...paper }));
  return newWork({ ...work, papers: keyed(work.papers), past: work.past.map(keyed), future: work.future.map(keyed) });
}

/**
 * Returns the kept works, the latest first. A browser that forbids storage has none.
 * @returns {Promise<Work[]>}
 */
export async function keptWorks() {
  const works = await transact("readonly", (store) => store.getAll()).catch(() => []);
  return works.map(upgraded).sort((a, b) => b.saved - a.saved);
}

/** @param {Work} work */
export async function keepWork(work) {
  await transact("readwrite", (store) => store.put(work));
  otherTabs.postMessage(work.id);
  // A browser that is short of room may clear what it has not been asked to keep.
  if (work.past.length === 1) navigator.storage?.persist();
}

/** @param {Work} work */
export function forgetWork(work) {
  return transact("readwrite", (store) => store.delete(work.id));
}

/** @param {Work} work */
export function nameOf({ name, papers, waiting, leftOut }) {
  const [first = "Empty case", ...others] = [...papers.map(({ record }) => record.id), ...[...waiting, ...leftOut].map((file) => file.name)];
  return name || first + (others.length > 0 ? ` and ${others.length} more` : "");
}
