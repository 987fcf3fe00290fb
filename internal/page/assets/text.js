import { Blocks } from "./blocks.js";
import { bringIntoView, find, hasModifier, indexAt, make } from "./dom.js";
import { Model, isEvent, noEmphasis } from "./model.js";

/** About how many characters a passage has. */
const passageLength = 2500;
const headerHeight = 48;

/** @typedef {Words & {items: Item[]}} Passage */

/** The documents' text, with its events and times marked. */
export class TextPane {
  element = find("#text");
  #model = Model.empty();
  #emphasis = noEmphasis();
  /** @type {Passage[]} */
  #passages = [];
  // A passage out of view keeps its bare text, so its height and searching stay right.
  #blocks = new Blocks(
    this.element,
    (block, index) => this.#draw(block, this.#passages[index]),
    (block, index) => block.replaceChildren(this.#textOf(this.#passages[index])),
  );

  /**
   * @param {(item: Item) => void} onClick
   * @param {(item: Item) => void} onMove
   */
  constructor(onClick, onMove) {
    this.element.addEventListener("click", (event) => {
      const item = this.#model.items[indexAt(event)];
      if (item && getSelection()?.isCollapsed) onClick(item);
    });
    this.element.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step || hasModifier(event)) return;
      event.preventDefault();
      const { selected } = this.#emphasis;
      const item = this.#model.items[selected ? selected.index + step : 0];
      if (item) onMove(item);
    });
  }

  /**
   * @param {Model} model
   * @param {(doc: number) => Node[]} toolsFor
   */
  show(model, toolsFor) {
    const { documents } = model.view;
    const before = this.#passages.map((passage) => ({ doc: passage.doc, text: this.#textOf(passage) }));
    this.#model = model;
    this.#emphasis = noEmphasis();
    this.#passages = documents.flatMap(({ text }, doc) => splitPassages(doc, text, model.items.filter((item) => item.doc === doc)));
    const { scrollTop } = this.element;
    // A correction leaves the text as it is, and laying all of it out again is slow.
    const isSame = documents.length === this.element.children.length && before.length === this.#passages.length &&
      this.#passages.every((passage, i) => passage.doc === before[i].doc && this.#textOf(passage) === before[i].text);
    if (isSame) this.#blocks.redraw();
    else this.#lay();
    documents.forEach(({ name, date, warnings }, doc) => {
      const article = this.element.children[doc];
      const title = documents.length > 1 ? [make("h2", "", name)] : [];
      const header = make("header", "", ...title, make("span", "", date ? `Written ${date.replace("T", " ")}` : "No date of writing"), ...toolsFor(doc));
      for (const old of article.querySelectorAll(":scope > :not(.passage)")) old.remove();
      article.prepend(header, ...warnings.map((warning) => make("p", "warning", warning)));
    });
    this.element.scrollTop = scrollTop;
  }

  #lay() {
    const articles = this.#model.view.documents.map(() => make("article", ""));
    const blocks = this.#passages.map((passage, index) => {
      const block = make("div", "passage", this.#textOf(passage));
      block.dataset.passage = String(index);
      articles[passage.doc].append(block);
      return block;
    });
    this.element.replaceChildren(...articles);
    this.#blocks.reset(blocks);
  }

  /** @param {Emphasis} emphasis */
  emphasise(emphasis) {
    this.#emphasis = emphasis;
    this.#paint(this.element);
  }

  /** @param {Item} item */
  reveal(item) {
    this.#blocks.draw(this.#passages.findIndex((passage) => passage.items.includes(this.#model.items[item.index])));
    const mark = this.element.querySelector(`[data-index="${item.index}"]`);
    if (mark) bringIntoView(mark, this.element, headerHeight);
  }

  /**
   * Returns the words that a range covers, if they lie within one passage.
   * @param {Range} range
   * @returns {Words | undefined}
   */
  wordsIn(range) {
    const around = range.commonAncestorContainer;
    const block = (around instanceof Element ? around : around.parentElement)?.closest("[data-passage]");
    if (!block) return undefined;
    const { doc, start } = this.#passages[Number(block.getAttribute("data-passage"))];
    const lead = new Range();
    lead.setStart(block, 0);
    lead.setEnd(range.startContainer, range.startOffset);
    const at = start + lead.toString().length;
    return { doc, start: at, end: at + range.toString().length };
  }

  /** @param {Words} words */
  #textOf({ doc, start, end }) {
    return this.#model.view.documents[doc].text.slice(start, end);
  }

  /**
   * @param {HTMLElement} block
   * @param {Passage} passage
   */
  #draw(block, passage) {
    const { text } = this.#model.view.documents[passage.doc];
    let at = passage.start;
    block.replaceChildren();
    for (const item of passage.items) {
      const start = Math.max(at, item.start); // an event may overlap a time
      if (start >= item.end) continue;
      const mark = make("span", isEvent(item) ? "event" : "time", text.slice(start, item.end));
      mark.classList.toggle("folded", item.again === true || this.#model.view.lines[item.line]?.folded === true);
      mark.dataset.index = String(item.index);
      block.append(text.slice(at, start), mark);
      at = item.end;
    }
    block.append(text.slice(at, passage.end));
    this.#paint(block);
  }

  /** @param {HTMLElement} within */
  #paint(within) {
    const { selected, related, lit } = this.#emphasis;
    for (const mark of within.querySelectorAll("[data-index]")) {
      const item = this.#model.items[Number(mark.getAttribute("data-index"))];
      mark.classList.toggle("selected", item.index === selected?.index || (isEvent(item) && item.line === selected?.line));
      mark.classList.toggle("related", related.has(item));
      mark.classList.toggle("lit", lit.has(item));
    }
  }
}

/**
 * Cuts a text at the ends of lines, or failing that of sentences, and never
 * within a mention.
 * @param {number} doc
 * @param {string} text
 * @param {Item[]} items
 */
function splitPassages(doc, text, items) {
  /** @type {Passage[]} */
  const passages = [];
  for (let start = 0, next = 0; start < text.length; ) {
    const ahead = text.slice(start + passageLength, start + 3 * passageLength);
    const isLast = start + 3 * passageLength >= text.length;
    const cut = isLast ? null : (/\n/.exec(ahead) ?? /[.!?] /.exec(ahead) ?? /[^\ud800-\udbff]/.exec(ahead));
    let end = cut ? start + passageLength + cut.index + cut[0].length : text.length;
    const first = next;
    for (; next < items.length && items[next].start < end; next++) end = Math.max(end, items[next].end);
    passages.push({ doc, start, end, items: items.slice(first, next) });
    start = end;
  }
  return passages;
}
