import { button, find, findAs, make } from "./dom.js";
import { describePin, withPin } from "./pins.js";
import { runTask } from "./tasks.js";

/** @import { Session } from "./session.js" */

/** Applies pins, and lists them in a dialog. */
export class Corrections {
  #session;
  #dialog = findAs("#pins", HTMLDialogElement);
  /** @type {{words: Words, pin: Pin, text: string} | undefined} the last pin, until it has been obeyed */
  #refused;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    find("#show-pins").addEventListener("click", () => this.#open());
    session.addEventListener("change", () => {
      find("#pin-count").textContent = String(session.papers.flatMap((paper) => paper.pins).length || "");
      this.#list();
    });
  }

  /**
   * Pins some words. If the server refuses, all stays as it was.
   * @param {Words} words
   * @param {(text: string) => Pin} makePin
   */
  pin(words, makePin) {
    const { text } = this.#session.papers[words.doc].record;
    const pin = makePin(text);
    runTask("Solving again…", async (signal) => {
      if (this.#session.papers[words.doc]?.record.text !== text) return; // An edit came first.
      this.#refused = { words, pin, text };
      await this.#session.change(words.doc, (paper) => ({ ...paper, pins: withPin(paper.pins, pin) }), signal, pin.remove ? undefined : words);
      this.#refused = undefined;
      this.#list();
      if (!this.#dialog.open) this.#session.reader.focus();
    }, { label: "See the corrections", run: () => this.#open() });
  }

  #open() {
    this.#list();
    this.#dialog.showModal();
  }

  #list() {
    const { papers } = this.#session;
    const hadFocus = find("#pin-list").contains(document.activeElement);
    const lists = papers.flatMap(({ record, pins }, doc) => {
      // The numbers are those by which the server names pins that conflict.
      const rows = pins.map((pin, i) => pinRow(`${i + 1}`, describePin(record.text, pin), button("link", () => this.#unpin(doc, pin), "Remove")));
      const refused = this.#refused;
      if (refused?.words.doc === doc && refused.text === record.text) {
        const retry = button("link", () => this.pin(refused.words, () => refused.pin), "Retry");
        rows.push(pinRow("!", `Not applied: ${describePin(record.text, refused.pin)}`, retry));
      }
      return rows.length === 0 ? [] : [...(papers.length > 1 ? [make("h3", "", record.id)] : []), make("ul", "", ...rows)];
    });
    find("#pin-list").replaceChildren(...lists);
    if (hadFocus) find("#pins .primary").focus();
  }

  /**
   * @param {number} doc
   * @param {Pin} pin
   */
  #unpin(doc, pin) {
    runTask("Solving again…", (signal) =>
      this.#session.change(doc, (paper) => ({ ...paper, pins: paper.pins.filter((other) => other !== pin) }), signal, this.#session.reader.selected),
    );
  }
}

/**
 * @param {string} number
 * @param {string} description
 * @param {HTMLButtonElement} action
 */
function pinRow(number, description, action) {
  action.ariaLabel = `${action.textContent}: ${description}`;
  return make("li", "", make("span", "number", number), make("span", "", description), action);
}
