import { button, find, findAs, hasModifier } from "./dom.js";
import { LineForm } from "./lineform.js";
import { addLine, correctParts, joined, parted, toldBy, withoutLine } from "./lines.js";
import { isEvent } from "./model.js";
import { showNotice } from "./notice.js";

/** @import { Corrections } from "./corrections.js" */
/** @import { Session } from "./session.js" */

/** The controls under the reasons, which correct the selected line or time. */
export class Corrector {
  #session;
  #reader;
  #corrections;
  #form;
  /** Names the selection, which stays the same when the lines are solved again. */
  #subject = "";

  /**
   * @param {Session} session
   * @param {Corrections} corrections
   */
  constructor(session, corrections) {
    const { reader } = session;
    this.#session = session;
    this.#reader = reader;
    this.#corrections = corrections;
    find("#details").append(find("#correct"));
    this.#form = new LineForm("#parts", async (changed) => reader.selected && correctParts(session, reader.selected, changed), () => this.#cancel());
    reader.addEventListener("select", () => {
      const { selected } = reader;
      const subject = selected ? [session.work?.id, session.shown.papers[selected.doc].key, selected.start, selected.own, selected.time].join(" ") : "";
      if (!selected || (!reader.onPick && subject !== this.#subject)) this.#showPart("actions");
      this.#subject = subject;
    });
    reader.toolsForMention = (mention) => {
      const part = button("link part", () => session.change(parted(session, mention), mention), "Part");
      part.title = "Give this mention a line of its own";
      return [part];
    };

    find("#set-parts").addEventListener("click", () => this.#edit("summary"));
    find("#set-date").addEventListener("click", () => this.#edit("date"));
    find("#set-order").addEventListener("click", () => {
      this.#showPart("ordering");
      find("#set-before").focus();
    });
    for (const side of /** @type {const} */ (["before", "after", "with"])) find(`#set-${side}`).addEventListener("click", () => this.#order(side));
    find("#set-join").addEventListener("click", () => this.#join());
    find("#remove").addEventListener("click", (event) => event.detail < 2 && this.#remove());
    for (const cancel of document.querySelectorAll("#correct div .cancel")) cancel.addEventListener("click", () => this.#cancel());
    this.#offerOwnLines();

    /** @type {Record<string, (() => void) | undefined>} */
    const keys = { Delete: () => this.#remove(), e: () => this.#edit("summary"), d: () => this.#edit("date") };
    for (const pane of [reader.text.element, reader.timeline.list]) {
      pane.addEventListener("keydown", (event) => {
        const run = keys[event.key];
        if (!run || event.target !== pane || reader.onPick || hasModifier(event)) return;
        event.preventDefault();
        run();
      });
    }
    reader.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !find("#actions").hidden) return;
      event.preventDefault();
      this.#cancel();
    }, { capture: true });
  }

  #offerOwnLines() {
    const dialog = findAs("#writing", HTMLDialogElement);
    const form = new LineForm("#writing form", (parts) => addLine(this.#session, parts), () => {
      dialog.close();
      this.#reader.focus();
    });
    find("#add-line").addEventListener("click", () => {
      if (this.#session.papers.length === 0) return;
      dialog.showModal();
      form.open({ summary: "", date: "", status: "happened", worth: "key", attributed_to: "" }, `${this.#session.work?.id} own`, "summary");
    });
  }

  /** @param {"actions" | "parts" | "ordering" | "picking"} part */
  #showPart(part) {
    for (const id of ["actions", "parts", "ordering", "picking"]) find(`#${id}`).hidden = id !== part;
    this.#reader.element.classList.toggle("picking", part === "picking");
    this.#reader.onPick = undefined;
    const { selected } = this.#reader;
    const isTime = selected !== undefined && !isEvent(selected);
    for (const id of ["check", "set-date", "set-join"]) find(`#${id}`).hidden = isTime;
    find("#set-order").hidden = isTime || selected?.own !== undefined;
    find("#set-parts").textContent = isTime ? "Correct…" : "Edit…";
    find("#remove").textContent = isTime ? "Not a date" : "Remove";
  }

  #cancel() {
    this.#showPart("actions");
    this.#reader.focus();
  }

  /** @param {"summary" | "date"} focus */
  #edit(focus) {
    const item = this.#reader.selected;
    if (!item) return;
    this.#showPart("parts");
    if (!isEvent(item)) return this.#form.open({ value: item.value ?? "" }, this.#subject, "value");
    const { summary, when, status, worth, attributedTo = "" } = this.#reader.model.view.lines[item.line];
    const date = when === "?" ? "" : when;
    this.#form.open(focus === "date" ? { date } : { summary, date, status, worth, attributed_to: attributedTo }, `${this.#subject} ${focus}`, focus);
  }

  /** The selection goes on to the next line, so that the keys keep their place. */
  #remove() {
    const { selected, model, timeline: { listed } } = this.#reader;
    if (!selected) return;
    const papers = withoutLine(this.#session, selected);
    const next = listed.find((line) => line > selected.line) ?? listed.findLast((line) => line < selected.line);
    this.#reader.select(isEvent(selected) && next !== undefined ? model.itemsOf(next)[0] : undefined);
    this.#session.change(papers);
    this.#reader.focus();
  }

  /**
   * Waits for the user to choose another item. It is taken unless use gives a reason against it.
   * @param {string} question
   * @param {(picked: Item) => string | void} use
   */
  #pick(question, use) {
    this.#showPart("picking");
    find("#picking p").textContent = `${question} Choose it in the text or the timeline.`;
    this.#reader.focus();
    this.#reader.onPick = (picked) => {
      const against = use(picked);
      if (against) showNotice(against);
      else this.#cancel();
    };
  }

  #join() {
    const item = this.#reader.selected;
    if (!item) return;
    const first = toldBy(this.#session, item.line);
    this.#pick("Which line tells of the same thing?", (picked) => {
      if (!isEvent(picked) || picked.line === this.#reader.model.itemAt(item)?.line) return "Choose another line.";
      this.#session.change(joined(this.#session.papers, first, toldBy(this.#session, picked.line)), item);
    });
  }

  /** @param {"before" | "after" | "with"} side */
  #order(side) {
    const item = this.#reader.selected;
    if (!item) return;
    // A merged line may tell of both events in another of its documents.
    /** @param {Item} one */
    const tellings = (one) => (isEvent(one) ? toldBy(this.#session, one.line).targets.filter(({ own }) => !own) : [this.#session.targetOf(one)]);
    const firsts = tellings(item);
    this.#pick(`It starts ${side} which event?`, (picked) => {
      const [pair] = firsts.flatMap((a) => tellings(picked).flatMap((b) => (a.key === b.key ? [[a, b]] : [])));
      if (!pair) return "An order can be set only within one document. Give the events dates instead.";
      if (pair[0].place.start === pair[1].place.start) return "Choose another event.";
      const type = side === "with" ? "starts_with" : "starts_before";
      this.#corrections.pin(side === "after" ? pair.toReversed() : pair, ([from, to]) => ({ from, to, type }), item);
    });
  }
}
