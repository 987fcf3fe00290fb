import { Refusal, post, postForJSON } from "./api.js";
import { counted, find, findAs } from "./dom.js";
import { setStatus, showNotice } from "./notice.js";
import { pinnedWords } from "./pins.js";
import { keepWork } from "./store.js";
import { runTask } from "./tasks.js";

/** @import { Reader } from "./reader.js" */

const maxUndo = 100;

/** @type {WeakMap<Paper, Blob>} the JSON of each paper that has been solved */
const solutions = new WeakMap();

/**
 * Returns a paper as a record of the HTTP API.
 * @param {Paper} paper
 * @param {object} more
 */
export function recordOf({ record, pins }, more) {
  return JSON.stringify({ ...record, pins, ...more });
}

/**
 * @param {Paper} paper
 * @param {AbortSignal} signal
 */
export async function solve(paper, signal) {
  let solution = solutions.get(paper);
  if (!solution) {
    const solved = await postForJSON("v1/timeline?format=jsonl", recordOf(paper, { explain: true }), signal);
    // Only the reading of the file knew its pages, and its own warnings.
    const { source, warnings: own } = /** @type {{source?: object, warnings?: {code: string}[]}} */ (paper.record);
    const others = (solved.warnings ?? []).filter((/** @type {{code: string}} */ w) => !own?.some(({ code }) => code === w.code));
    solution = new Blob([JSON.stringify({ ...solved, source, warnings: [...(own ?? []), ...others] }), "\n"]);
    solutions.set(paper, solution);
  }
  return solution;
}

/**
 * Returns papers in an export format, or with no format as a view.
 * @param {Paper[]} papers
 * @param {string} query
 * @param {AbortSignal} signal
 */
export async function render(papers, query, signal) {
  const solved = [];
  for (const paper of papers) {
    if (papers.length > 1 && !solutions.has(paper)) setStatus(`Reading ${solved.length + 1} of ${counted(papers.length, "document")}…`);
    solved.push(await solve(paper, signal));
  }
  return post(`page/render?${query}`, new Blob(solved), signal);
}

/** The work that is open. It changes only once the server has solved the change. */
export class Session extends EventTarget {
  /** @type {Work | undefined} */
  work;

  /** @param {Reader} reader */
  constructor(reader) {
    super();
    this.reader = reader;
    find("#undo").addEventListener("click", () => this.undo());
    find("#redo").addEventListener("click", () => this.redo());
  }

  get papers() {
    return this.work?.papers ?? [];
  }

  /**
   * Solves a work, shows it and, if it is new or changed, keeps it.
   * @param {Work} work
   * @param {AbortSignal} signal
   * @param {{selected?: Words, isKept?: boolean}} options
   */
  async show(work, signal, { selected, isKept } = {}) {
    const view = JSON.parse(await (await render(work.papers, "", signal)).text());
    signal.throwIfAborted();
    this.work = work;
    find("#start").hidden = true;
    find("#tools").hidden = false;
    findAs("#undo", HTMLButtonElement).ariaDisabled = String(work.past.length === 0);
    findAs("#redo", HTMLButtonElement).ariaDisabled = String(work.future.length === 0);
    this.reader.show(view, work.papers.flatMap(pinnedWords), selected);
    this.dispatchEvent(new Event("change"));
    if (isKept) return;
    await keepWork(work).catch(() => showNotice("This browser cannot keep your work across a reload. Export the corrections to save them."));
  }

  close() {
    this.work = undefined;
    find("#tools").hidden = true;
    this.reader.close();
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Changes one paper, as a step that can be undone. It is for a task to call.
   * @param {number} doc
   * @param {(paper: Paper) => Paper} edit
   * @param {AbortSignal} signal
   * @param {Words} [selected]
   */
  async change(doc, edit, signal, selected) {
    const { work } = this;
    if (!work) throw new Refusal("No document is open.", 400);
    const papers = work.papers.with(doc, edit(work.papers[doc]));
    await this.show({ ...work, papers, past: [...work.past, work.papers].slice(-maxUndo), future: [] }, signal, { selected });
  }

  undo() {
    this.#travel("Undoing…", ({ past, papers, future }) => ({ past: past.slice(0, -1), papers: past.at(-1), future: [...future, papers] }));
  }

  redo() {
    this.#travel("Redoing…", ({ past, papers, future }) => ({ past: [...past, papers], papers: future.at(-1), future: future.slice(0, -1) }));
  }

  /**
   * @param {string} status
   * @param {(work: Work) => {past: Paper[][], papers: Paper[] | undefined, future: Paper[][]}} step
   */
  #travel(status, step) {
    runTask(status, async (signal) => {
      const { work, reader } = this;
      if (!work) return;
      const { past, papers, future } = step(work);
      if (!papers) return;
      const isSameText = papers.every((paper, doc) => paper.record.text === work.papers[doc].record.text);
      await this.show({ ...work, past, papers, future }, signal, { selected: isSameText ? reader.selected : undefined });
    });
  }
}
