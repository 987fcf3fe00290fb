import { describeItem } from "./details.js";
import { find, hasModifier } from "./dom.js";
import { Model, isEvent, noEmphasis } from "./model.js";
import { TextPane } from "./text.js";
import { TimelinePane } from "./timeline.js";

/** The text beside its timeline, and the selection that they share. It tells of each "select". */
export class Reader extends EventTarget {
  element = find("#reader");
  model = Model.empty();
  text = new TextPane((item) => this.#choose(item), (item) => this.select(item));
  timeline = new TimelinePane((item) => this.#choose(item), (item) => this.select(item));

  /** @type {((item: Item) => void) | undefined} while set, it gets the item that is clicked or entered */
  onPick;
  /** @type {(doc: number) => Node[]} */
  toolsFor = () => [];
  /** @type {(item: Item) => Node[]} for each mention of a line that has several */
  toolsForMention = () => [];
  /** @type {(model: Model) => Partial<Emphasis>} */
  marksFor = () => ({});

  #details = find("#details");
  #emphasis = noEmphasis();
  #lastPane = this.timeline.list;

  constructor() {
    super();
    for (const pane of [this.text.element, this.timeline.list]) {
      pane.addEventListener("focus", () => (this.#lastPane = pane));
      pane.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || event.target !== pane || hasModifier(event) || !this.selected) return;
        event.preventDefault();
        if (this.onPick) this.onPick(this.selected);
        else this.#details.focus();
      });
    }
    find("#close").addEventListener("click", () => this.#deselect());
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || event.defaultPrevented) return;
      if (this.#details.contains(document.activeElement)) this.focus();
      else this.select(undefined);
    });
    for (const tab of document.querySelectorAll(".panes button")) {
      tab.addEventListener("click", () => this.#turnTo(tab));
    }
  }

  get checked() {
    return this.#emphasis.checked;
  }

  get selected() {
    return this.#emphasis.selected;
  }

  /**
   * @param {View} view
   * @param {Words} [selected]
   */
  show(view, selected = undefined) {
    this.element.hidden = false;
    this.model = new Model(view);
    const item = selected && this.model.itemAt(selected);
    this.#emphasis = { ...noEmphasis(), selected: item, ...this.marksFor(this.model) };
    this.text.show(this.model, this.toolsFor);
    this.timeline.show(this.model, this.#emphasis);
    this.select(item);
  }

  /** Leaves nothing of the view behind. */
  close() {
    this.show(Model.empty().view);
    this.#turnTo(find(".panes [data-pane=timeline]"));
    this.element.hidden = true;
  }

  /** Draws the marks and the filter anew. */
  remark() {
    this.#emphasis = { ...this.#emphasis, ...this.marksFor(this.model) };
    this.timeline.emphasise(this.#emphasis);
  }

  /** @param {number} doc */
  turnToDocument(doc) {
    this.#turnTo(find(".panes [data-pane=text]"));
    this.text.element.children[doc]?.scrollIntoView();
  }

  /** @param {Item | undefined} item */
  select(item) {
    this.#emphasis = { ...this.#emphasis, selected: item, related: new Set(item && this.model.relatedTo(item)) };
    this.#paint();
    find("#about").scrollTop = 0;
    this.dispatchEvent(new Event("select"));
    if (item) this.#reveal(item);
  }

  /**
   * Lights up the events of an answer.
   * @param {Map<Item, number>} lit
   */
  light(lit) {
    this.#emphasis = { ...this.#emphasis, lit };
    this.#paint();
  }

  revealAnswer() {
    const [first] = this.#emphasis.lit.keys();
    if (first) this.#reveal(first);
  }

  /** Gives the keyboard back to the pane that had it last. */
  focus() {
    [this.#lastPane, this.timeline.list, this.text.element].find((pane) => pane.checkVisibility({ visibilityProperty: true }))?.focus({ preventScroll: true });
  }

  #deselect() {
    this.select(undefined);
    this.focus();
  }

  /** @param {Item} item */
  #choose(item) {
    if (this.onPick) this.onPick(item);
    else this.select(item);
  }

  #paint() {
    const { selected } = this;
    this.text.emphasise(this.#emphasis);
    this.timeline.emphasise(this.#emphasis);
    const hadFocus = find("#about").contains(document.activeElement);
    this.#details.hidden = !selected;
    find("#about").replaceChildren(...(selected ? describeItem(this.model, selected, this.#emphasis, (item) => this.select(item), this.toolsForMention) : []));
    if (hadFocus) this.#details.focus();
  }

  /** @param {Item} item */
  #reveal(item) {
    this.text.reveal(item);
    const event = isEvent(item) ? item : this.model.relatedTo(item).at(0);
    if (event) this.timeline.reveal(event);
  }

  /**
   * Shows one pane, where there is no room for both. The other keeps its layout, and so its place.
   * @param {Element} tab
   */
  #turnTo(tab) {
    this.element.dataset.pane = tab.getAttribute("data-pane") ?? "";
    for (const other of document.querySelectorAll(".panes button")) other.ariaPressed = String(other === tab);
  }
}
