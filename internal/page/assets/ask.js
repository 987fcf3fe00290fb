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
    /** @type {(Answer & {doc: number})[]} */
    const answers = [];
    for (const [doc, { record }] of shown.papers.entries()) {
      const { applied: pins, failure } = shown.outcomes[doc];
      if (!failure) answers.push({ ...(await postForJSON("v1/ask", JSON.stringify({ ...record, pins, questions: [question] }), signal)).answers[0], doc });
    }
    const known = answers.filter(({ kind }) => kind !== "unknown");
    /** @type {Map<Item, number>} */
    const lit = new Map();
    const lines = (known.length > 0 ? known : answers.slice(0, 1)).map(({ doc, answer, events }) => {
      for (const { id, confidence } of events) {
        const item = reader.model.item(doc, id);
        if (item) lit.set(item, confidence);
      }
      return make("p", "", shown.papers.length > 1 && known.length > 0 ? `${shown.papers[doc].record.id}: ` : "", answer);
    });
    this.#asked = question;
    find("#answer").hidden = false;
    find("#answer").classList.remove("stale");
    find("#answer > div").replaceChildren(...lines);
    reader.light(lit);
  }
}
