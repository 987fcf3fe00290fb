import { find, make, percent } from "./dom.js";

/** How far a label may reach past the axis, in pixels. */
const overhang = 14;

/** The dates over the timeline, and the rules that run down from them. */
export class AxisPane {
  #labels = find("#axis");
  #grid = find("#grid");
  /** @type {Axis} */
  #axis = { ticks: [], breaks: [] };

  constructor() {
    new ResizeObserver(() => this.#draw()).observe(this.#labels);
  }

  /** @param {Axis} axis */
  show(axis) {
    this.#axis = axis;
    find("#legend-break").hidden = axis.breaks.length === 0;
    this.#draw();
  }

  #draw() {
    const { ticks, breaks, written } = this.#axis;
    for (const track of [this.#labels, this.#grid]) track.replaceChildren(...breaks.map((at) => placedAt(at, make("span", "break"))));
    if (ticks.length === 0) this.#labels.append(make("span", "undated", "No dates: order only"));
    if (written !== undefined) this.#grid.append(placedAt(written, make("span", "written", make("span", "", "written"))));

    // A label that would touch the one before it, or run off the page, is left out.
    const edge = this.#labels.getBoundingClientRect().right + overhang;
    let [labelsEnd, contextsEnd, context] = [-Infinity, -Infinity, ""];
    for (const tick of ticks) {
      this.#grid.append(placedAt(tick.at, make("span", "rule")));
      const above = make("small", "", tick.context === context ? "" : tick.context);
      const label = placedAt(tick.at, make("span", "tick", above, tick.label));
      this.#labels.append(label);
      const [own, upper] = [label.getBoundingClientRect(), above.getBoundingClientRect()];
      if (own.left < labelsEnd || (upper.width > 0 && upper.left < contextsEnd + 6) || Math.max(own.right, upper.right) > edge) {
        label.remove();
        continue;
      }
      labelsEnd = own.right + 1;
      if (upper.width > 0) [contextsEnd, context] = [upper.right, tick.context];
    }
  }
}

/**
 * @param {number} at
 * @param {HTMLElement} element
 */
export function placedAt(at, element) {
  element.style.left = percent(at);
  return element;
}
