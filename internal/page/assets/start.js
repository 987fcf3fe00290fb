import { caseExtension, readCase } from "./casefile.js";
import { button, counted, entry, find, findAs, make } from "./dom.js";
import { Draft } from "./draft.js";
import { droppedFiles, withinFolder } from "./files.js";
import { clearNotice } from "./notice.js";
import { stepsOf } from "./pins.js";
import { forgetWork, keepWork, keptWorks, nameOf, newPaper, newWork, otherTabs } from "./store.js";
import { cancelTasks, runTask } from "./tasks.js";

/** @import { Session } from "./session.js" */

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
    const draft = new Draft(form);
    draft.resume("paste");
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#openText({ id: titleOf(text.value), text: text.value, date: this.#date.value || undefined }, () => {
        draft.discard();
        form.reset();
      });
    });
    text.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    });
    find("#examples").append(
      ...examples.map(({ title, about, ...example }) =>
        button("", () => this.#openText({ id: title, text: example.text, date: example.date }), make("strong", "", title), make("span", "", about)),
      ),
    );
    this.#takeFiles();
    addEventListener("hashchange", () => this.followAddress());
    otherTabs.addEventListener("message", ({ data }) => data === session.work?.id && this.followAddress());
  }

  followAddress() {
    cancelTasks();
    runTask("Opening…", async (signal) => {
      const works = await keptWorks();
      signal.throwIfAborted();
      const work = works.find(({ id }) => `#${id}` === location.hash);
      if (work) return this.#show(work);
      this.#session.close();
      find("#start").hidden = false;
      find("#kept").hidden = works.length === 0;
      find("#kept ul").replaceChildren(...works.map((kept) => this.#listWork(kept)));
      if (matchMedia("(hover: hover)").matches) find("#paste-text").focus();
    });
  }

  /** @param {Work} work */
  #show(work) {
    this.#session.open(work).then(() => document.activeElement?.matches("body, #start *") && this.#session.reader.focus());
  }

  /**
   * A row that is forgotten keeps its place, so that no other slides under the pointer.
   * @param {Work} work
   * @returns {HTMLElement}
   */
  #listWork(work) {
    const link = make("a", "", nameOf(work));
    link.href = `#${work.id}`;
    const corrections = stepsOf(work.papers).length;
    const facts = [
      work.papers.length > 1 && counted(work.papers.length, "document"), corrections > 0 && counted(corrections, "correction"),
      new Date(work.saved).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }),
    ];
    /**
     * @param {HTMLElement} from
     * @param {HTMLElement} to
     * @param {() => Promise<unknown>} store
     */
    const swap = (from, to, store) =>
      runTask("Saving…", async () => {
        await store();
        from.replaceWith(to);
        to.querySelector("button")?.focus();
      });
    /** @type {HTMLElement} */
    const row = entry(link, facts.filter(Boolean).join(" · "), {
      label: "Forget",
      run: () => (corrections === 0 || confirm(`Forget “${nameOf(work)}” and its ${counted(corrections, "correction")}?`)) && swap(row, gone, () => forgetWork(work)),
    });
    const gone = entry(make("s", "", nameOf(work)), "Forgotten", { label: "Undo", run: () => swap(gone, row, () => keepWork(work)) });
    return row;
  }

  #takeFiles() {
    for (const kind of ["files", "folder"]) {
      const input = findAs(`#${kind}`, HTMLInputElement);
      for (const chooser of document.querySelectorAll(`.choose-${kind}`)) chooser.addEventListener("click", () => input.click());
      input.addEventListener("change", () => {
        this.#openFiles(Promise.resolve([...(input.files ?? [])].map((file) => ({ name: file.webkitRelativePath || file.name, file }))));
        input.value = "";
      });
    }
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        document.body.classList.toggle("dropping", type === "dragover");
        if (type === "drop") this.#openFiles(droppedFiles(event.dataTransfer));
      });
    }
  }

  /**
   * Adds files to the case that is open, or else starts one. A saved case opens as itself.
   * @param {Promise<Waiting[]>} listing
   */
  #openFiles(listing) {
    runTask("Opening…", async () => {
      const { folder, files } = withinFolder(await listing);
      const session = this.#session;
      if (files.length === 0) throw new Error("There are no files in that.");
      if (files.length === 1 && files[0].name.toLowerCase().endsWith(caseExtension)) return this.#begin(await readCase(files[0].file));
      if (!session.work) {
        const date = this.#date.validity.valid ? this.#date.value : "";
        return this.#begin(newWork({ name: folder, waiting: files.map((file) => ({ ...file, date })) }));
      }
      await session.update({ waiting: [...session.work.waiting, ...files] });
      session.refresh();
    });
  }

  /**
   * Opens a text, with the corrections that it had if it was open before.
   * @param {InputRecord} record
   * @param {() => void} onKept
   */
  #openText(record, onKept = () => {}) {
    runTask("Opening…", async () => {
      const given = JSON.stringify([record]);
      const kept = (await keptWorks()).find((work) => JSON.stringify((work.past[0] ?? work.papers).map((paper) => paper.record)) === given);
      await this.#begin(kept ?? newWork({ papers: [newPaper(record)] }));
      onKept();
    });
  }

  /**
   * Keeps a work before the server has seen it, so that no reload can lose it.
   * @param {Work} work
   */
  async #begin(work) {
    clearNotice();
    if (location.hash !== `#${work.id}`) history.pushState(null, "", `#${work.id}`);
    this.#show(work);
    await this.#session.update({});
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
