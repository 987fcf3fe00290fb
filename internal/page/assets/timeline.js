import { drawAxis, drawGrid, placedAt } from "./axis.js";
import { Blocks } from "./blocks.js";
import { bringIntoView, counted, find, findAs, hasModifier, indexAt, make, percent } from "./dom.js";
import { Model, noEmphasis } from "./model.js";

/** The height of a line that has not been drawn yet, in pixels. */
const likelyHeight = 44;
const headingHeight = 48;
/** A range narrower than this share of the axis is drawn as a point. */
const pointWidth = 0.025;

/** The lines in order, each with its mark under an axis. */
export class TimelinePane {
  list = find("#lines");
  /** @type {(model: Model, emphasis: Emphasis) => boolean[] | undefined} which lines a search lets through, if there is one */
  narrow = () => undefined;
  /** @type {((line: number) => void) | undefined} if set, each line has a box to check */
  onCheck;
  /** @type {number[]} the indexes of the lines that are shown whatever is selected */
  listed = [];

  #pane = find("#timeline");
  #all = findAs("#all", HTMLInputElement);
  #model = Model.empty();
  #emphasis = noEmphasis();
  /** @type {number[]} the indexes of the lines that are shown */
  #shown = [];
  /** @type {Part[]} the parts that have such lines, by their places in #shown */
  #parts = [];
  #blocks = new Blocks(
    this.#pane,
    (block, index) => this.#draw(block, index),
    (block) => {
      if (block.offsetHeight > 0) block.style.height = `${block.offsetHeight}px`;
      block.replaceChildren();
    },
  );

  /**
   * @param {(item: Item) => void} onClick
   * @param {(item: Item) => void} onMove
   */
  constructor(onClick, onMove) {
    this.#all.addEventListener("change", () => {
      this.emphasise(this.#emphasis);
      if (this.#emphasis.selected) this.reveal(this.#emphasis.selected);
    });
    this.list.addEventListener("click", (event) => {
      const line = indexAt(event);
      if (line < 0) return;
      if (event.target instanceof Element && event.target.matches(".check")) this.onCheck?.(line);
      else onClick(this.#model.itemsOf(line)[0]);
    });
    this.list.addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity }[event.key];
      if (!step || hasModifier(event) || this.#shown.length === 0) return;
      event.preventDefault();
      const at = this.#shown.indexOf(this.#emphasis.selected?.line ?? -1) + step;
      onMove(this.#model.itemsOf(this.#shown[Math.min(Math.max(at, 0), this.#shown.length - 1)])[0]);
    });
  }

  get showsAll() {
    return this.#all.checked;
  }

  /**
   * Shows a new model, and lets the lines that stay glide to their new places.
   * @param {Model} model
   * @param {Emphasis} emphasis
   */
  show(model, emphasis) {
    const before = this.#tops();
    this.#model = model;
    this.#emphasis = emphasis;
    trimLegend(model.view);
    this.list.style.setProperty("--when", String(model.view.lines.reduce((most, line) => Math.max(most, line.when.length), 0)));
    this.#lay(this.#wanted());
    this.emphasise(emphasis);
    if (emphasis.selected) this.reveal(emphasis.selected);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const [key, { row, top }] of this.#tops()) {
      const shift = (before.get(key)?.top ?? top) - top;
      if (shift) row.animate({ transform: [`translateY(${shift}px)`, "none"] }, { duration: 500, easing: "ease-in-out" });
    }
  }

  /** @param {Emphasis} emphasis */
  emphasise(emphasis) {
    this.#emphasis = emphasis;
    const wanted = this.#wanted();
    if (wanted.length !== this.#shown.length || wanted.some((line, i) => line !== this.#shown[i])) this.#lay(wanted);
    else this.#paint(this.list);
    const line = emphasis.selected?.line ?? -1;
    if (line < 0) this.list.removeAttribute("aria-activedescendant");
    else this.list.setAttribute("aria-activedescendant", `line-${line}`);
  }

  /** @param {Item} item */
  reveal(item) {
    const at = this.#shown.indexOf(item.line);
    const block = this.#parts.findIndex(({ start, end }) => start <= at && at < end);
    if (block < 0) return;
    // The block above would push the line away when it took its true height.
    if (!this.#blocks.isDrawn(block)) this.#blocks.draw(block - 1);
    this.#blocks.draw(block);
    bringIntoView(find(`#line-${item.line}`), this.#pane, headingHeight);
  }

  /** A line that is folded or filtered out is shown while it stands out. */
  #wanted() {
    const { lines } = this.#model.view;
    const { selected, lit } = this.#emphasis;
    const passes = this.narrow(this.#model, this.#emphasis);
    const found = [...lines.keys()].filter((index) => !passes || passes[index]);
    this.listed = found.filter((index) => !lines[index].folded || this.showsAll);
    const folded = found.filter((index) => lines[index].folded).length;
    find("#all-label").hidden = folded === 0;
    find("#all-label span").textContent = `Show ${counted(folded, "minor line")}`;
    const kept = new Set([...this.listed, ...[selected, ...lit.keys()].map((item) => item?.line)]);
    return [...lines.keys()].filter((index) => kept.has(index));
  }

  #whyEmpty() {
    const { documents, lines } = this.#model.view;
    if (documents.length === 0) return "";
    return lines.length === 0 ? "Thence found no events here." : "No line to show.";
  }

  /** @param {number[]} shown */
  #lay(shown) {
    this.#shown = shown;
    let at = 0;
    this.#parts = this.#model.view.parts.flatMap(({ end, axis }) => {
      const start = at;
      while (shown[at] < end) at++;
      return at > start ? { start, end: at, axis } : [];
    });
    const blocks = this.#parts.map(({ start, end }) => {
      const block = make("div", "");
      block.style.height = `${headingHeight + (end - start) * likelyHeight}px`;
      return block;
    });
    const { scrollTop } = this.#pane;
    this.list.replaceChildren(...(blocks.length > 0 ? blocks : [make("p", "none", this.#whyEmpty())]));
    this.#blocks.reset(blocks);
    this.#pane.scrollTop = scrollTop;
  }

  /**
   * @param {HTMLElement} block
   * @param {number} index
   */
  #draw(block, index) {
    const { lines, documents } = this.#model.view;
    const { start, end, axis } = this.#parts[index];
    const sheet = make("div", "sheet");
    block.style.height = "";
    if (axis) {
      const count = counted(this.#shown.length, "line");
      const isOnlyAxis = index === 0 && !this.#parts[1]?.axis;
      const range = [start + 1, end].map((n) => n.toLocaleString("en")).join("–");
      const heading = make("div", "heading", make("p", "count", isOnlyAxis ? count : `${range} of ${count}`), drawAxis(axis));
      heading.ariaHidden = "true";
      block.append(heading);
      sheet.append(drawGrid(axis));
    }
    for (let at = start; at < end; at++) {
      const line = lines[this.#shown[at]];
      if (line.section && line.section !== lines[this.#shown[at - 1]]?.section) {
        const heading = make("div", "section", line.section);
        heading.ariaHidden = "true";
        sheet.append(heading);
      }
      const row = drawLine(line, documents.length > 1);
      if (this.onCheck) row.prepend(make("span", "check"));
      row.id = `line-${this.#shown[at]}`;
      row.dataset.index = String(this.#shown[at]);
      row.ariaPosInSet = String(at + 1);
      row.ariaSetSize = String(this.#shown.length);
      sheet.append(row);
    }
    block.append(sheet);
    this.#paint(block);
  }

  /** @param {HTMLElement} within */
  #paint(within) {
    const { selected, related, lit, checked, clashing } = this.#emphasis;
    for (const row of within.querySelectorAll("[data-index]")) {
      const line = Number(row.getAttribute("data-index"));
      const items = this.#model.itemsOf(line);
      row.ariaSelected = String(line === selected?.line);
      row.classList.toggle("related", selected?.line === -1 && items.some((item) => related.has(this.#model.items[item.index])));
      row.classList.toggle("lit", items.some((item) => lit.has(this.#model.items[item.index])));
      row.classList.toggle("clashing", clashing.has(line));
      row.classList.toggle("checked", checked.has(line));
      row.ariaDescription = checked.has(line) ? "Checked" : null;
    }
  }

  /** Returns where the drawn lines are, by their events' places in the text. */
  #tops() {
    return new Map(
      [...this.list.querySelectorAll("[data-index]")].map((row) => {
        const [{ doc, start, own, time }] = this.#model.itemsOf(Number(row.getAttribute("data-index")));
        return [`${doc} ${start} ${own} ${time}`, { row, top: row.getBoundingClientRect().top }];
      }),
    );
  }
}

/**
 * @param {Line} line
 * @param {boolean} withSources
 */
function drawLine(line, withSources) {
  const notes = [...(line.notes ?? []), ...(withSources ? line.sources.map((source) => source.place) : [])];
  const what = make("div", "what", make("span", "summary", line.summary));
  if (notes.length > 0) what.append(" ", make("span", "notes", notes.join(" · ")));
  if (line.section) what.append(make("span", "unseen", ` (${line.section})`));
  // A date may wrap between its words, but not at a hyphen.
  const when = make("div", "when", ...line.when.split(/( )/).map((word) => (word === " " ? word : make("span", "", word))));
  const row = make("div", "line", when, what, make("div", "track", ...drawMark(line)));
  row.classList.toggle("folded", line.folded === true);
  row.classList.toggle("pinned", line.pinned === true);
  row.classList.toggle("key", line.worth === "key");
  row.classList.toggle("vague", line.mark?.shape !== "within");
  row.classList.toggle("unreal", !line.mark);
  row.role = "option";
  return row;
}

/** @param {Line} line */
function drawMark({ mark }) {
  if (!mark) return [];
  const { shape, from, to, at, until = 0 } = mark;
  const lasting = until > at ? [spanning(at, until, "lasting")] : [];
  if (shape !== "within") return [...lasting, spanning(from, to, `mark ${shape}`), placedAt(at, make("span", "guess"))];
  return [...lasting, to - from < pointWidth ? placedAt(at, make("span", "mark within point")) : spanning(from, to, "mark within")];
}

/**
 * @param {number} from
 * @param {number} to
 * @param {string} className
 */
function spanning(from, to, className) {
  const range = placedAt(from, make("span", className));
  range.style.width = percent(to - from);
  return range;
}

/**
 * Leaves out of the legend the rarer marks that a view lacks.
 * @param {View} view
 */
function trimLegend({ lines, parts }) {
  for (const shape of ["before", "after"]) find(`#legend-${shape}`).hidden = !lines.some((line) => line.mark?.shape === shape);
  find("#legend-guess").hidden = !lines.some((line) => line.when === "?");
  find("#legend-lasting").hidden = !lines.some((line) => line.mark?.until);
  find("#legend-break").hidden = !parts.some((part) => part.axis?.breaks.length);
}
