/** A view, with its mentions indexed. */
export class Model {
  /** @type {Item[]} in text order */
  items = [];
  /** @type {Map<string, Item>[]} */
  #byID = [];
  /** @type {Item[][]} by line */
  #sources;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    view.documents.forEach(({ text, mentions }, doc) => {
      const byID = new Map();
      let added = 0;
      for (const mention of mentions) {
        const own = mention.start === mention.end ? added++ : undefined;
        const item = { ...mention, doc, own, index: this.items.length, words: text.slice(mention.start, mention.end) };
        this.items.push(item);
        byID.set(item.id, item);
      }
      this.#byID.push(byID);
    });
    // An event with two dates has two lines, and an item for each.
    this.#sources = view.lines.map(({ sources, time }, line) =>
      sources.flatMap((source) => this.item(source.document, source.event) ?? []).map((item) => (time ? { ...item, line, time } : item)),
    );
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
  itemAt({ doc, start, end, own, time }) {
    const found = this.items.filter((item) => item.doc === doc && (own === undefined ? item.start < end && start < item.end : item.own === own));
    const item = found.find(isEvent) ?? found.at(0);
    const line = time ? this.view.lines.findIndex((other, i) => other.time === time && this.itemsOf(i)[0]?.index === item?.index) : -1;
    return line < 0 ? item : this.itemsOf(line)[0];
  }

  /**
   * Returns the events that a line cites.
   * @param {number} line
   */
  itemsOf(line) {
    return this.#sources[line];
  }

  /**
   * Returns those, and then the other mentions of its happening.
   * @param {number} line
   */
  mentionsOf(line) {
    return [...this.itemsOf(line), ...this.items.filter((item) => item.again && item.line === line)];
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
  return { selected: undefined, related: new Set(), lit: new Map(), checked: new Set(), clashing: new Set() };
}
