import { postForJSON } from "./api.js";
import { button, find, findAs, make } from "./dom.js";
import { recordOf } from "./session.js";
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
    find("#reader").prepend(find("#asking"));
    let suggestion = "";
    let shownID = session.work?.id;
    session.addEventListener("change", () => {
      suggestion = examples.find(({ text }) => text === session.papers[0]?.record.text)?.question ?? "";
      this.#input.placeholder = suggestion || "Ask what happened when, or in what order";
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
   * Asks each document, and shows the answers of those that have one.
   * @param {string} question
   * @param {AbortSignal} signal
   */
  async #answer(question, signal) {
    const { papers, reader } = this.#session;
    /** @type {(Answer & {doc: number})[]} */
    const answers = [];
    for (const [doc, paper] of papers.entries()) {
      answers.push({ ...(await postForJSON("v1/ask", recordOf(paper, { questions: [question] }), signal)).answers[0], doc });
    }
    const known = answers.filter(({ kind }) => kind !== "unknown");
    // "Not mentioned" must not speak for all, if another document tells of the event.
    const telling = known.length > 0 ? known : answers.filter(({ events }) => events.length > 0);
    /** @type {Map<Item, number>} */
    const lit = new Map();
    const lines = (telling.length > 0 ? telling : answers.slice(0, 1)).map(({ doc, answer, events }) => {
      const items = events.flatMap(({ id, confidence }) => {
        const item = reader.model.item(doc, id);
        if (item) lit.set(item, confidence);
        return item ?? [];
      });
      const name = papers.length > 1 && telling.length > 0 ? [button("link", () => reader.select(items[0]), papers[doc].record.id), " "] : [];
      return make("p", "", ...name, answer);
    });
    this.#asked = question;
    find("#answer").hidden = false;
    find("#answer").classList.remove("stale");
    find("#answer > div").replaceChildren(...lines);
    reader.light(lit);
  }
}
