import { postForJSON } from "./api.js";
import { find, findAs, make } from "./dom.js";
import { runTask } from "./tasks.js";

/** @import { Session } from "./session.js" */

/** The question box. An answer's events are lit up in both panes. */
export class Asker {
  #session;
  #input = findAs("#question", HTMLInputElement);
  /** The question whose answer is shown. */
  #asked = "";

  /**
   * @param {Session} session
   * @param {Example[]} examples
   */
  constructor(session, examples) {
    this.#session = session;
    let suggestion = "";
    let shownID = session.work?.id;
    session.addEventListener("view", () => {
      suggestion = examples.find(({ text }) => text === session.papers[0]?.record.text)?.question ?? "";
      this.#input.placeholder = suggestion || "Ask what happened when";
      this.#input.required = !suggestion;
      if (session.work?.id === shownID && this.#asked) this.#askAgain();
      else this.#clear();
      shownID = session.work?.id;
    });
    find("#ask").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#input.value = this.#input.value.trim() || suggestion;
      const question = this.#input.value;
      if (!question) return;
      runTask("Asking…", async (signal) => {
        await this.#answer(question, signal);
        session.reader.revealAnswer();
      });
    });
    find("#answer > button").addEventListener("click", () => {
      this.#clear();
      this.#input.focus();
    });
    this.#input.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      this.#clear();
      session.reader.focus();
    });
  }

  #clear() {
    this.#input.value = this.#asked = "";
    find("#answer").hidden = true;
    this.#session.reader.light(new Map());
  }

  /** A correction may change the answer. The old one keeps its room meanwhile. */
  #askAgain() {
    find("#answer").classList.add("stale");
    runTask("Asking…", async (signal) => this.#asked && this.#answer(this.#asked, signal));
  }

  /**
   * Asks the case as it has been solved.
   * @param {string} question
   * @param {AbortSignal} signal
   */
  async #answer(question, signal) {
    await this.#session.catchUp(signal);
    const { shown, reader } = this.#session;
    const documents = shown.outcomes.flatMap(({ solution }, doc) => (doc > 0 ? [",", solution] : [solution]));
    const body = new Blob([`{"questions": ${JSON.stringify([question])}, "documents": [`, ...documents, "]}"]);
    /** @type {{answers: Answer[]}} */
    const { answers: [{ answer, events }] } = await postForJSON("v1/ask/merged", body, signal);
    /** @type {Map<Item, number>} */
    const lit = new Map();
    for (const { document: doc = 0, id, confidence } of events) {
      const item = reader.model.item(doc, id);
      if (item) lit.set(item, confidence);
    }
    this.#asked = question;
    find("#answer").hidden = false;
    find("#answer").classList.remove("stale");
    find("#answer > div").replaceChildren(make("p", "", answer));
    reader.light(lit);
  }
}
