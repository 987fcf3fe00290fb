import { make, percent } from "./dom.js";

/** How far a label may reach past the axis, and how far it stands from its tick, in pixels. */
const [overhang, indent] = [14, 4];
const printedWidth = 280;

/** @type {WeakMap<Element, Axis>} */
const axes = new WeakMap();
const axisResizes = new ResizeObserver((changes) => {
  for (const { target, contentRect } of changes) {
    const axis = axes.get(target);
    if (axis && target.isConnected) target.replaceChildren(...labelsOf(axis, contentRect.width));
    else axisResizes.unobserve(target);
  }
});

/**
 * Returns the dates over a part of the timeline. They are chosen to fit its width.
 * @param {Axis} axis
 */
export function drawAxis(axis) {
  // A page is printed before any observer hears of it.
  const element = make("div", "axis track", ...labelsOf(axis, printedWidth));
  axes.set(element, axis);
  axisResizes.observe(element);
  return element;
}

/**
 * Returns the rules that run down from an axis.
 * @param {Axis} axis
 */
export function drawGrid({ ticks, breaks, written }) {
  const grid = make("div", "grid track", ...ticks.map(({ at }) => placedAt(at, make("span", "rule"))), ...breaks.map(drawBreak));
  if (written !== undefined) grid.append(placedAt(written, make("span", "written", make("span", "", "written"))));
  grid.ariaHidden = "true";
  return grid;
}

/** @param {number} at */
function drawBreak(at) {
  return placedAt(at, make("span", "break"));
}

const ruler = document.createElement("canvas").getContext("2d");
if (ruler) ruler.font = `11.5px ${getComputedStyle(document.body).fontFamily}`; // as .axis has it

/**
 * Leaves out a label that would touch the one before it, or run off the page.
 * @param {Axis} axis
 * @param {number} width
 */
function labelsOf({ ticks, breaks }, width) {
  if (ticks.length === 0 || !ruler) return [make("span", "undated", "No dates: order only")];
  const labels = breaks.map(drawBreak);
  const widest = Math.max(...ticks.map(({ label }) => ruler.measureText(label).width));
  let [labelsEnd, contextsEnd, lastContext] = [-Infinity, -Infinity, ""];
  for (const { at, label, context } of ticks) {
    const above = context === lastContext ? "" : context;
    const left = at * width;
    const [labelEnd, aboveEnd] = [label, above].map((text) => left + indent + ruler.measureText(text).width);
    if (left < labelsEnd || (above && left < contextsEnd) || Math.max(labelEnd, aboveEnd) > width + overhang) continue;
    labels.push(placedAt(at, make("span", "tick", make("small", "", above), label)));
    labelsEnd = left + indent + widest + 1; // so that even ticks are thinned evenly
    if (above) [contextsEnd, lastContext] = [aboveEnd + indent, context];
  }
  return labels;
}

/**
 * @param {number} at
 * @param {HTMLElement} element
 */
export function placedAt(at, element) {
  element.style.left = percent(at);
  return element;
}
