/** A view, with its mentions indexed. */
export class Model {
  /** @type {Item[]} in text order */
  items = [];
  /** @type {Map<string, Item>[]} */
  #byID = [];

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    view.documents.forEach(({ text, mentions }, doc) => {
      const byID = new Map();
      for (const mention of mentions) {
        const item = { ...mention, doc, index: this.items.length, words: text.slice(mention.start, mention.end) };
        this.items.push(item);
        byID.set(item.id, item);
      }
      this.#byID.push(byID);
    });
  }

  static empty() {
    return new Model({ title: "", documents: [], lines: [], parts: [] });
  }

  /**
   * @param {number} doc
   * @param {string} id
   */
  item(doc, id) {
    return this.#byID[doc]?.get(id);
  }

  /**
   * Returns the event at some words, or else the time.
   * @param {Words} words
   */
  itemAt({ doc, start, end }) {
    const found = this.items.filter((item) => item.doc === doc && item.start < end && start < item.end);
    return found.find(isEvent) ?? found.at(0);
  }

  /** @param {number} line */
  itemsOf(line) {
    return this.view.lines[line].sources.flatMap((source) => this.item(source.document, source.event) ?? []);
  }

  /**
   * Returns what an event's reasons name, or the events whose reasons name a time.
   * @param {Item} item
   */
  relatedTo(item) {
    /** @param {Item} of */
    const named = (of) => (of.reasons ?? []).flatMap((reason) => reason.mentions);
    if (isEvent(item)) return named(item).flatMap((id) => this.item(item.doc, id) ?? []);
    return this.items.filter((other) => other.doc === item.doc && named(other).includes(item.id));
  }
}

/** @param {Mention} mention */
export function isEvent(mention) {
  return mention.line >= 0;
}

/** @returns {Emphasis} */
export function noEmphasis() {
  return { selected: undefined, related: new Set(), lit: new Map(), pinned: new Set() };
}
