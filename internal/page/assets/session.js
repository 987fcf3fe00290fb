import { find, findAs } from "./dom.js";
import { readWaiting } from "./files.js";
import { showNotice } from "./notice.js";
import { isOwn, placeOf } from "./pins.js";
import { forgetFailures, render, solveAll } from "./solve.js";
import { keepWork, nameOf } from "./store.js";
import { runTask } from "./tasks.js";

/** @import { Reader } from "./reader.js" */

const maxUndo = 100;

/**
 * The work that is open. A change is kept at once, and the screen follows when the
 * server has solved it. It tells of "change" for either, and of "view" for new lines.
 */
export class Session extends EventTarget {
  /** @type {Work | undefined} */
  work;
  /** @type {{papers: Paper[], outcomes: Outcome[]}} what the reader shows, by its numbers for documents */
  shown = { papers: [], outcomes: [] };
  /** Why the screen is behind the work, if it is. */
  problem = "";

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

  /** @param {Work} work */
  async open(work) {
    if (work.id !== this.work?.id) this.close();
    this.work = work;
    find("#start").hidden = true;
    this.reader.element.hidden = false;
    this.#announce();
    await this.refresh();
  }

  close() {
    [this.work, this.shown, this.problem] = [undefined, { papers: [], outcomes: [] }, ""];
    this.reader.close();
    this.dispatchEvent(new Event("view"));
    this.#announce();
  }

  /**
   * Changes the work, and keeps it.
   * @param {Partial<Work>} changes
   */
  update(changes) {
    if (!this.work) return Promise.resolve();
    this.work = { ...this.work, ...changes, saved: Date.now() };
    this.#announce();
    return keepWork(this.work).catch(() => showNotice("This browser cannot keep your work across a reload. Save the case as a file."));
  }

  /**
   * Changes the papers, as a step that can be undone. It ends when that is solved or has failed.
   * @param {Paper[]} papers
   * @param {Words} [selected]
   */
  async change(papers, selected) {
    await Promise.all([this.update(this.#stepTo(papers)), this.refresh(selected)]);
  }

  /**
   * Is like change, but takes the step back if it is at fault.
   * @param {Paper[]} papers
   * @param {(outcome: Outcome, paper: Paper) => string | undefined} faultOf
   * @param {Words} [selected]
   */
  async attempt(papers, faultOf, selected) {
    const before = this.work;
    await this.change(papers, selected);
    const fault = this.shown.outcomes.map((outcome, doc) => faultOf(outcome, this.shown.papers[doc])).find(Boolean);
    if (!before || !fault || this.papers !== papers) return undefined;
    await Promise.all([this.update({ papers: before.papers, past: before.past, future: before.future }), this.refresh()]);
    return fault;
  }

  undo() {
    const { past = [], future = [] } = this.work ?? {};
    this.#travel(past.at(-1), past.slice(0, -1), [...future, this.papers]);
  }

  redo() {
    const { past = [], future = [] } = this.work ?? {};
    this.#travel(future.at(-1), [...past, this.papers], future.slice(0, -1));
  }

  /** Tries again all that the server failed at. */
  retry() {
    const { waiting = [], leftOut = [] } = this.work ?? {};
    forgetFailures(this.papers);
    this.update({
      waiting: [...waiting, ...leftOut.flatMap(({ name, file }) => (file ? { name, file } : []))],
      leftOut: leftOut.filter(({ file }) => !file),
    });
    this.refresh();
  }

  /** @param {Words} [selected] */
  refresh(selected) {
    return runTask(this.shown.papers.length > 0 ? "Solving again…" : "Reading…", async (signal) => {
      try {
        await this.catchUp(signal, selected);
      } catch (error) {
        signal.throwIfAborted();
        this.problem = error instanceof Error ? error.message : String(error);
        this.#announce();
      }
    });
  }

  /**
   * Brings the screen up to the work. It is for a task to call.
   * @param {AbortSignal} signal
   * @param {Words} [selected]
   */
  async catchUp(signal, selected) {
    await this.#takeFiles(signal);
    const { papers } = this;
    const outcomes = await solveAll(papers, signal);
    const isSame = outcomes.length === this.shown.outcomes.length && outcomes.every((outcome, doc) => outcome === this.shown.outcomes[doc]);
    const view = isSame ? undefined : JSON.parse(await (await render(outcomes.map(({ solution }) => solution), "", signal)).text());
    signal.throwIfAborted();
    selected ??= this.#selectionAmong(papers);
    [this.shown, this.problem] = [{ papers, outcomes }, ""];
    if (view) {
      this.reader.show(view, selected);
      this.dispatchEvent(new Event("view"));
    }
    this.#announce();
  }

  /**
   * Returns what a correction of an item on the screen must name.
   * @param {Words} words
   * @returns {Target}
   */
  targetOf(words) {
    const { key, record } = this.shown.papers[words.doc];
    const own = words.own === undefined ? undefined : this.shown.outcomes[words.doc].applied.filter(isOwn)[words.own];
    return { key, text: record.text, place: placeOf(record.text, words), own };
  }

  /** @param {AbortSignal} signal */
  async #takeFiles(signal) {
    const files = this.work?.waiting ?? [];
    if (files.length === 0) return;
    const read = await readWaiting(files, this.papers, signal);
    signal.throwIfAborted();
    if (!this.work) return;
    const papers = [...this.papers, ...read.papers];
    await this.update({
      ...(this.papers.length > 0 && read.papers.length > 0 ? this.#stepTo(papers) : { papers }),
      waiting: this.work.waiting.filter((file) => !files.includes(file)),
      leftOut: [...this.work.leftOut.filter((old) => !files.some(({ name }) => name === old.name)), ...read.leftOut],
    });
  }

  /** @param {Paper[]} papers */
  #selectionAmong(papers) {
    const { selected } = this.reader;
    const was = selected && this.shown.papers[selected.doc];
    const doc = papers.findIndex(({ key, record }) => key === was?.key && record.text === was.record.text);
    return selected && doc >= 0 ? { ...selected, doc } : undefined;
  }

  /** @param {Paper[]} papers */
  #stepTo(papers) {
    return { papers, past: [...(this.work?.past ?? []), this.papers].slice(-maxUndo), future: [] };
  }

  /**
   * @param {Paper[] | undefined} papers
   * @param {Paper[][]} past
   * @param {Paper[][]} future
   */
  #travel(papers, past, future) {
    if (!papers) return;
    this.update({ papers, past, future });
    this.refresh();
  }

  #announce() {
    const { work } = this;
    find("#tools").hidden = find("#title").hidden = !work;
    find("#show-case span").textContent = work ? nameOf(work) : "";
    document.title = work ? `${nameOf(work)} · Thence` : "Thence";
    findAs("#undo", HTMLButtonElement).ariaDisabled = String(!work?.past.length);
    findAs("#redo", HTMLButtonElement).ariaDisabled = String(!work?.future.length);
    this.dispatchEvent(new Event("change"));
  }
}
