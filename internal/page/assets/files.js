// Files that are dropped or chosen, on their way to becoming papers.

import { Refusal, postForJSON } from "./api.js";
import { counted } from "./dom.js";
import { setStatus } from "./notice.js";
import { newPaper } from "./store.js";

/** More than this is a batch, not a case file. */
const maxDocuments = 200;

/**
 * Names files by their paths within the folder that holds them all, if one does.
 * @param {Waiting[]} files
 */
export function withinFolder(files) {
  const [top] = files[0]?.name.split("/") ?? [""];
  const folder = files.every(({ name }) => name.startsWith(`${top}/`)) ? top : "";
  const named = files.map(({ name, file }) => ({ name: folder ? name.slice(folder.length + 1) : name, file }));
  return { folder, files: named.filter(({ name }) => !/(^|\/)(\.|~\$|__MACOSX)/.test(name)).sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })) };
}

/**
 * Returns the files of a drop, with those in its folders.
 * @param {DataTransfer} transfer
 */
export async function droppedFiles(transfer) {
  const found = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : file ? [{ name: file.name, file }] : [];
  });
  return (await Promise.all(found)).flat();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Waiting[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) return [{ name: entry.fullPath.slice(1), file: await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)) }];
  const listing = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => listing.readEntries(resolve, reject));
    if (some.length === 0) return files;
    files.push(...(await Promise.all(some.map(filesUnder))).flat());
  }
}

/**
 * Reads files into new papers. One that fails does not stop the others.
 * @param {Waiting[]} files
 * @param {Paper[]} present
 * @param {AbortSignal} signal
 */
export async function readWaiting(files, present, signal) {
  const all = [...present];
  /** @type {LeftOut[]} */
  const leftOut = [];
  for (const [done, { name, file, date }] of files.entries()) {
    setStatus(`Opening ${done + 1} of ${counted(files.length, "file")}…`);
    try {
      const records = await recordsOf(name, file, signal);
      if (all.length + records.length > maxDocuments) throw new Refusal(`A case holds up to ${maxDocuments} documents. Use “thence timeline” for more.`, 413);
      for (const record of records) {
        if (record.error) leftOut.push({ name, why: String(record.error) });
        else addOnce(all, { ...record, date: record.date || date || undefined });
      }
    } catch (error) {
      if (!(error instanceof Refusal) || error.concernsAll) throw error;
      const [, cause = error.message] = error.message.toLowerCase().startsWith(`${file.name.toLowerCase()}: `) ? [name, error.message.slice(file.name.length + 2)] : [];
      leftOut.push({ name, why: cause, file: error.isFinal ? undefined : file });
    }
  }
  return { papers: all.slice(present.length), leftOut };
}

/**
 * @param {string} name
 * @param {File} file
 * @param {AbortSignal} signal
 * @returns {Promise<InputRecord[]>}
 */
async function recordsOf(name, file, signal) {
  // To fetch, a file that cannot be read would look like a server that is down.
  if (!(await file.slice(0, 1).arrayBuffer().catch(() => undefined))) throw new Refusal("It cannot be read.", 422);
  /** @type {{records: InputRecord[]}} */
  const { records } = await postForJSON(`v1/read?name=${encodeURIComponent(file.name)}`, file, signal);
  if (records.length === 0) throw new Refusal("There is no text in it.", 422);
  return records.map((record) => ({ ...record, id: String(record.id).startsWith(file.name) ? name + record.id.slice(file.name.length) : String(record.id) }));
}

/**
 * Adds a record unless it is there already, under a name that no other has.
 * @param {Paper[]} papers
 * @param {InputRecord} record
 */
function addOnce(papers, record) {
  for (let id = record.id, copy = 2; ; id = `${record.id} (${copy++})`) {
    const namesake = papers.find((paper) => paper.record.id === id);
    if (!namesake) papers.push(newPaper({ ...record, id }));
    if (!namesake || namesake.record.text === record.text) return;
  }
}
