import { Refusal, postForJSON } from "./api.js";
import { button, counted, find, findAs, make } from "./dom.js";
import { setStatus, showNotice } from "./notice.js";
import { solve } from "./session.js";
import { forgetWork, keptWorks, otherTabs, pruneWorks } from "./store.js";
import { cancelTasks, runTask } from "./tasks.js";

/** @import { Session } from "./session.js" */

/** More than this is a batch, not a case file. */
const maxDocuments = 200;

/** The first screen, and the ways to open a work. The address names the one that is open. */
export class Start {
  #session;
  #date = findAs("#paste-date", HTMLInputElement);

  /**
   * @param {Session} session
   * @param {Example[]} examples
   */
  constructor(session, examples) {
    this.#session = session;
    const text = findAs("#paste-text", HTMLTextAreaElement);
    const form = findAs("#paste", HTMLFormElement);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#open(async () => [{ id: titleOf(text.value), text: text.value, date: this.#date.value || undefined }]);
    });
    text.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    });
    find("#examples").append(
      ...examples.map(({ title, about, ...example }) =>
        button("", () => this.#open(async () => [{ id: title, text: example.text, date: example.date }]), make("strong", "", title), make("span", "", about)),
      ),
    );
    this.#takeFiles();
    find("#new").addEventListener("click", () => form.reset());
    addEventListener("hashchange", () => this.followAddress());
    otherTabs.addEventListener("message", ({ data }) => data === session.work?.id && this.followAddress());
  }

  followAddress() {
    cancelTasks();
    runTask("Opening…", async (signal) => {
      const works = await keptWorks();
      const work = works.find(({ id }) => `#${id}` === location.hash);
      if (!work || !this.#session.work) this.#showStart(works, !work);
      if (!work) return;
      try {
        await this.#session.show(work, signal, { isKept: true });
      } catch (error) {
        this.#showStart(works, true);
        throw error;
      }
      this.#session.reader.focus();
    });
  }

  /**
   * @param {Work[]} works
   * @param {boolean} isVisible
   */
  #showStart(works, isVisible) {
    this.#session.close();
    find("#start").hidden = !isVisible;
    find("#kept").hidden = works.length === 0;
    find("#kept ul").replaceChildren(...works.map((work) => this.#listWork(work)));
    if (isVisible && matchMedia("(hover: hover)").matches) find("#paste-text").focus();
  }

  /** @param {Work} work */
  #listWork(work) {
    const [{ record }, ...others] = work.papers;
    const pins = work.papers.flatMap((paper) => paper.pins).length;
    const link = make("a", "", record.id, others.length > 0 ? ` and ${others.length} more` : "");
    link.href = `#${work.id}`;
    link.addEventListener("click", () => link.hash === location.hash && this.followAddress());
    const forget = button("link", () => {
      if (pins > 0 && !confirm(`Forget this text and its ${counted(pins, "correction")}?`)) return;
      runTask("Forgetting…", async () => {
        await forgetWork(work);
        this.#showStart(await keptWorks(), true);
      });
    }, "Forget");
    forget.ariaLabel = `Forget ${record.id}`;
    return make("li", "", link, make("span", "", pins > 0 ? counted(pins, "correction") : ""), forget);
  }

  #takeFiles() {
    const input = findAs("#files", HTMLInputElement);
    /** @param {FileList | null | undefined} list */
    const open = (list) => {
      const files = [...(list ?? [])];
      const date = this.#session.work ? "" : this.#date.value;
      if (files.length > 0) this.#open((signal, failures) => readFiles(files, date, signal, failures));
    };
    find("#choose").addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      open(input.files);
      input.value = "";
    });
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        document.body.classList.toggle("dropping", type === "dragover");
        if (type === "drop") open(event.dataTransfer.files);
      });
    }
  }

  /**
   * Opens records, with the corrections that they had if they were open before.
   * One that fails does not stop the others.
   * @param {(signal: AbortSignal, failures: string[]) => Promise<InputRecord[]>} read
   */
  #open(read) {
    cancelTasks();
    runTask("Reading…", async (signal) => {
      /** @type {string[]} */
      const failures = [];
      const records = await read(signal, failures);
      if (records.length > maxDocuments) {
        throw new Refusal(`The page takes up to ${maxDocuments} documents at once, and these are ${records.length}. Use “thence timeline” for more.`, 413);
      }
      /** @type {Paper[]} */
      const papers = [];
      for (const [done, { pins = [], ...record }] of records.entries()) {
        if (records.length > 1) setStatus(`Reading ${done + 1} of ${records.length} documents…`);
        const paper = { record, pins };
        await noteFailure(records.length > 1 ? record.id : "", failures, () => solve(paper, signal).then(() => papers.push(paper)));
      }
      const failed = [...failures.slice(0, 3), ...(failures.length > 3 ? [`And ${failures.length - 3} more.`] : [])].join("\n");
      if (papers.length === 0) throw new Refusal(failed || "There is no text in that.", 422);

      const given = JSON.stringify(papers);
      const kept = (await keptWorks()).find((work) => JSON.stringify(work.past[0] ?? work.papers) === given);
      const work = kept ?? { id: crypto.getRandomValues(new BigUint64Array(1))[0].toString(36), saved: 0, papers, past: [], future: [] };
      await this.#session.show(work, signal);
      if (location.hash !== `#${work.id}`) history.pushState(null, "", `#${work.id}`);
      this.#session.reader.focus();
      if (failed) showNotice(`Left out:\n${failed}`);
      await pruneWorks();
    });
  }
}

/**
 * Returns the first few words of a text.
 * @param {string} text
 */
function titleOf(text) {
  const [line] = text.trim().slice(0, 200).split("\n", 1);
  return line.length > 48 ? `${line.slice(0, 48).replace(/\s+\S*$/, "").toWellFormed()}…` : line || "Text";
}

/**
 * @param {File[]} files
 * @param {string} date for the documents that have none
 * @param {AbortSignal} signal
 * @param {string[]} failures
 */
async function readFiles(files, date, signal, failures) {
  /** @type {InputRecord[]} */
  const records = [];
  for (const file of files) {
    // To fetch, a folder would look like a server that is down.
    if (!(await file.slice(0, 1).arrayBuffer().catch(() => undefined))) {
      failures.push(`${file.name}: It cannot be read. If it is a folder, open the files in it.`);
      continue;
    }
    await noteFailure(file.name, failures, async () => {
      for (const record of (await postForJSON(`v1/read?name=${encodeURIComponent(file.name)}`, file, signal)).records) {
        if (record.error) failures.push(record.error);
        else records.push({ ...record, id: String(record.id), date: record.date || date || undefined });
      }
    });
  }
  return records;
}

/**
 * Notes a failure that concerns one input alone, and passes on any other.
 * @param {string} name
 * @param {string[]} failures
 * @param {() => Promise<unknown>} step
 */
async function noteFailure(name, failures, step) {
  try {
    await step();
  } catch (error) {
    if (!(error instanceof Refusal && error.isFinal)) throw error;
    const at = error.message.toLowerCase().indexOf(`${name.toLowerCase()}:`);
    failures.push(!name ? error.message : at === 0 ? name + error.message.slice(name.length) : `${name}: ${error.message}`);
  }
}
