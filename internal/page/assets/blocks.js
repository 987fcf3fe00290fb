/** So few blocks are cheap enough to keep drawn, and the browser can search them. */
const fewBlocks = 5;

/** Blocks of a long pane, drawn only while they are near its window. */
export class Blocks {
  /** @type {HTMLElement[]} */
  #elements = [];
  /** @type {Set<number>} */
  #drawn = new Set();
  #draw;
  #clear;
  #observer;

  /**
   * @param {HTMLElement} pane
   * @param {(block: HTMLElement, index: number) => void} draw
   * @param {(block: HTMLElement, index: number) => void} clear must keep the block's height
   */
  constructor(pane, draw, clear) {
    this.#draw = draw;
    this.#clear = clear;
    this.#observer = new IntersectionObserver((changes) => this.#follow(changes), { root: pane, rootMargin: "600px" });
    addEventListener("beforeprint", () => this.#drawAll());
  }

  /** @param {HTMLElement[]} elements */
  reset(elements) {
    this.#observer.disconnect();
    this.#elements = elements;
    this.#drawn.clear();
    if (elements.length <= fewBlocks) this.#drawAll();
    else for (const element of elements) this.#observer.observe(element);
  }

  /** @param {number} index */
  isDrawn(index) {
    return this.#drawn.has(index);
  }

  /** @param {number} index */
  draw(index) {
    const element = this.#elements[index];
    if (!element || this.#drawn.has(index)) return;
    this.#drawn.add(index);
    this.#draw(element, index);
    if (this.#elements.length > fewBlocks) {
      // Observing afresh clears it again if it never comes into view.
      this.#observer.unobserve(element);
      this.#observer.observe(element);
    }
  }

  /** Draws anew those that are drawn. */
  redraw() {
    for (const index of this.#drawn) this.#draw(this.#elements[index], index);
  }

  #drawAll() {
    this.#elements.forEach((_, index) => this.draw(index));
  }

  /** @param {IntersectionObserverEntry[]} changes */
  #follow(changes) {
    const indexes = new Map(this.#elements.map((element, index) => [/** @type {Element} */ (element), index]));
    for (const { target, isIntersecting } of changes) {
      const index = indexes.get(target);
      if (index === undefined) continue;
      if (isIntersecting) this.draw(index);
      else if (this.#drawn.delete(index)) this.#clear(this.#elements[index], index);
    }
  }
}
