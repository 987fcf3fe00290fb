import { entry, find, findAs, make } from "./dom.js";
import { isEvent } from "./model.js";
import { Edit } from "./move.js";
import { describePin, overlap, placesOf, stepsOf, withPin, wordsAt } from "./pins.js";
import { newID } from "./store.js";

/** @import { Model } from "./model.js" */
/** @import { Session } from "./session.js" */

/**
 * Returns papers with a pin on some words of one of them, unless an edit has taken those away.
 * @param {Paper[]} papers
 * @param {Target[]} targets
 * @param {(places: Place[]) => Pin} makePin
 */
export function pinned(papers, targets, makePin) {
  const [{ key, text }] = targets;
  return papers.map((paper) => {
    if (paper.key !== key) return paper;
    const made = makePin(targets.map(({ place }) => place));
    const pin = text === paper.record.text ? made : new Edit(text, paper.record.text).pin(made);
    return pin ? { ...paper, pins: withPin(paper.pins, pin) } : { ...paper, lost: [...paper.lost, made] };
  });
}

/**
 * Returns papers in which each target has the given parts of a line.
 * @param {Paper[]} papers
 * @param {Target[]} targets
 * @param {Pin} parts
 * @param {string} step
 */
export function withParts(papers, targets, parts, step) {
  for (const target of targets) {
    const { own } = target;
    if (!own) papers = pinned(papers, [target], ([event]) => ({ event, ...parts, step }));
    else papers = withPins(papers, (pin) => (isSamePin(pin, own) ? { ...pin, ...parts, date: (parts.date ?? pin.date) || undefined } : pin));
  }
  return papers;
}

/**
 * Returns papers with their pins changed or dropped. Those with no change stay the same, and so stay solved.
 * @param {Paper[]} papers
 * @param {(pin: Pin) => Pin | undefined} change
 */
export function withPins(papers, change) {
  return papers.map((paper) => {
    const pins = paper.pins.map(change);
    return pins.every((pin, i) => pin === paper.pins[i]) ? paper : { ...paper, pins: pins.flatMap((pin) => pin ?? []) };
  });
}

/**
 * The pin of a line that no text has is changed in place, so it is known by its step.
 * @param {Pin} pin
 * @param {Pin} own
 */
export function isSamePin(pin, own) {
  return pin === own || (own.step !== undefined && pin.step === own.step);
}

/** Lists the corrections in a dialog, and says why any is not applied. */
export class Corrections {
  #session;
  #dialog = findAs("#pins", HTMLDialogElement);

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    find("#show-pins").addEventListener("click", () => {
      this.#list();
      this.#dialog.showModal();
    });
    session.addEventListener("change", () => {
      find("#pin-count").textContent = String(stepsOf(session.papers).length || "");
      if (this.#dialog.open) this.#list();
    });
  }

  /**
   * Makes a correction of one pin.
   * @param {Target[]} targets
   * @param {(places: Place[]) => Pin} makePin
   * @param {Words} [selected]
   */
  pin(targets, makePin, selected) {
    this.#session.change(pinned(this.#session.papers, targets, (places) => ({ ...makePin(places), step: newID() })), selected);
    this.#session.reader.focus();
  }

  /** Says of each correction that is not applied why it is not. */
  unapplied() {
    return stepsOf(this.#session.papers).flatMap((step) => {
      const why = this.#whyNot(step);
      return why ? `${this.#describe(step)}: ${why}` : [];
    });
  }

  /**
   * Returns the lines whose pins cannot all hold.
   * @param {Model} model
   */
  clashing(model) {
    const { papers, outcomes } = this.#session.shown;
    const items = outcomes.flatMap(({ refused }, doc) =>
      refused.flatMap(({ pin, against }) => [pin, ...against]).flatMap(placesOf).flatMap((place) => model.itemAt({ doc, ...wordsAt(papers[doc].record.text, place) }) ?? []),
    );
    return new Set(items.map(({ line }) => line));
  }

  /** @param {{paper: Paper, pin: Pin}[]} step */
  #whyNot(step) {
    if (step.some(({ paper, pin }) => paper.lost.includes(pin))) return "an edit took its words away.";
    for (const { paper, pin } of step) {
      const refused = this.#session.shown.outcomes.flatMap((outcome) => outcome.refused).find((other) => other.pin === pin);
      if (refused?.against.length) return `that cannot be so while ${new Intl.ListFormat("en-GB").format(refused.against.map((other) => this.#describe([{ paper, pin: other }])))}.`;
      if (refused) return refused.why.replace(/ \(pin \d+\)/g, "");
    }
    return "";
  }

  /**
   * Names an event by its line, where the screen has that.
   * @param {{paper: Paper, pin: Pin}[]} step
   */
  #describe([{ paper, pin }]) {
    const { shown, reader: { model } } = this.#session;
    const doc = paper.lost.includes(pin) ? -1 : shown.papers.findIndex(({ record }) => record === paper.record);
    return describePin(pin, (place) => {
      const words = wordsAt(paper.record.text, place);
      const item = pin.add || pin.remove || pin.time || pin.group ? undefined : model.itemAt({ doc, ...words });
      return item && isEvent(item) ? model.view.lines[item.line].summary : (place.quote ?? paper.record.text.slice(words.start, words.end));
    });
  }

  #list() {
    const { papers } = this.#session;
    const hadFocus = find("#pin-list").contains(document.activeElement);
    const rows = stepsOf(papers).map((step) => {
      const [{ paper, pin }] = step;
      const why = this.#whyNot(step);
      const rests = !pin.remove && paper.pins.some(({ remove }) => placesOf(pin).some((place) => overlap(place, remove)));
      const note = why ? `Not applied: ${why}` : rests ? "Its line is removed." : papers.length > 1 && placesOf(pin).length > 0 ? paper.record.id : "";
      const row = entry(this.#describe(step), note, { label: "Take back", run: () => this.#takeBack(step.map((part) => part.pin)) });
      row.classList.toggle("unapplied", why !== "");
      return row;
    });
    find("#pin-list").replaceChildren(make("ul", "entries stacked", ...rows.toSorted((a, b) => b.classList.length - a.classList.length)));
    if (hadFocus) find("#pins .primary").focus();
  }

  /** @param {Pin[]} pins */
  #takeBack(pins) {
    const papers = withPins(this.#session.papers, (pin) => (pins.includes(pin) ? undefined : pin));
    this.#session.change(papers.map((paper) => ({ ...paper, lost: paper.lost.filter((pin) => !pins.includes(pin)) })));
  }
}
