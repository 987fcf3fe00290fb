import { find, findAs } from "./dom.js";
import { isEvent } from "./model.js";
import { showNotice } from "./notice.js";
import { placeOf } from "./pins.js";

/** @import { Corrections } from "./corrections.js" */
/** @import { Reader } from "./reader.js" */

/** @typedef {"before" | "after" | "with"} Side */

/** The controls under the reasons, which correct the selected event. */
export class Corrector {
  #reader;
  #corrections;

  /**
   * @param {Reader} reader
   * @param {Corrections} corrections
   */
  constructor(reader, corrections) {
    this.#reader = reader;
    this.#corrections = corrections;
    find("#details").append(find("#correct"));
    reader.onSelect = () => {
      if (!reader.onPick || !reader.selected) this.#showPart("actions");
    };

    const date = findAs("#date", HTMLInputElement);
    find("#set-date").addEventListener("click", () => {
      this.#showPart("dating");
      date.value = "";
      date.focus();
    });
    find("#dating").addEventListener("submit", (event) => {
      event.preventDefault();
      const item = reader.selected;
      if (item) corrections.pin(item, (text) => ({ event: placeOf(text, item), date: date.value.trim() }));
    });
    for (const side of /** @type {const} */ (["before", "after", "with"])) {
      find(`#set-${side}`).addEventListener("click", () => this.#pick(side));
    }
    find("#remove").addEventListener("click", () => this.#remove());
    for (const cancel of document.querySelectorAll("#correct .cancel")) cancel.addEventListener("click", () => this.#cancel());

    for (const pane of [reader.text.element, reader.timeline.list]) {
      pane.addEventListener("keydown", (event) => {
        if (event.key === "Delete" && event.target === pane && !reader.onPick) this.#remove();
      });
    }
    reader.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !find("#actions").hidden) return;
      event.preventDefault();
      this.#cancel();
    }, { capture: true });
  }

  /** @param {"actions" | "dating" | "picking"} part */
  #showPart(part) {
    for (const id of ["actions", "dating", "picking"]) find(`#${id}`).hidden = id !== part;
    this.#reader.element.classList.toggle("picking", part === "picking");
    this.#reader.onPick = undefined;
    const { selected } = this.#reader;
    const isTime = selected !== undefined && !isEvent(selected);
    for (const action of document.querySelectorAll("#actions [id^=set]")) action.toggleAttribute("hidden", isTime);
    find("#remove").textContent = isTime ? "Not a date" : "Not an event";
  }

  #cancel() {
    this.#showPart("actions");
    this.#reader.focus();
  }

  #remove() {
    const item = this.#reader.selected;
    if (item) this.#corrections.pin(item, (text) => ({ remove: placeOf(text, item) }));
  }

  /**
   * Waits for the user to choose the other event of an order.
   * @param {Side} side
   */
  #pick(side) {
    const item = this.#reader.selected;
    if (!item) return;
    this.#showPart("picking");
    find("#picking p").textContent = `“${item.words}” starts ${side} which event? Choose it in the text or the timeline.`;
    this.#reader.focus();
    this.#reader.onPick = (picked) => {
      // A merged line may tell of both events in another of its documents.
      const { model } = this.#reader;
      /** @param {Item} one */
      const tellings = (one) => [one, ...(isEvent(one) ? model.itemsOf(one.line) : [])];
      const [pair] = tellings(item).flatMap((a) => tellings(picked).flatMap((b) => (a.doc === b.doc ? [[a, b]] : [])));
      if (!pair) {
        showNotice("An order can be set only within one document. Give the events dates instead.");
      } else if (pair[0] !== pair[1]) {
        const [from, to] = side === "after" ? pair.toReversed() : pair;
        const type = side === "with" ? "starts_with" : "starts_before";
        this.#showPart("actions");
        this.#corrections.pin(pair[0], (text) => ({ from: placeOf(text, from), to: placeOf(text, to), type }));
      }
    };
  }
}
