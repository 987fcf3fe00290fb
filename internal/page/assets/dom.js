/**
 * Makes an element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {(event: MouseEvent) => unknown} onClick
 * @param {(Node | string)[]} children
 */
export function button(className, onClick, ...children) {
  const element = make("button", className, ...children);
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Makes a row of a list. A double click runs its action once, whatever has moved under the pointer.
 * @param {Node | string} title
 * @param {string} note
 * @param {Remedy} [action]
 */
export function entry(title, note, action) {
  const row = make("li", "", make("span", "name", title), make("span", "note", note));
  if (action) {
    const link = button("link", (event) => event.detail < 2 && action.run(), action.label);
    link.ariaLabel = `${action.label}: ${row.firstChild?.textContent}`;
    row.append(link);
  }
  return row;
}

/**
 * Returns an element that the page is known to have.
 * @template {HTMLElement} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function findAs(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @param {string} selector */
export function find(selector) {
  return findAs(selector, HTMLElement);
}

/**
 * Returns the number in the data-index attribute at or above the target.
 * @param {Event} event
 */
export function indexAt(event) {
  const element = event.target instanceof Element ? event.target.closest("[data-index]") : null;
  return Number(element?.getAttribute("data-index") ?? -1);
}

/** @param {number} fraction */
export function percent(fraction) {
  return `${fraction * 100}%`;
}

/**
 * @param {number} n
 * @param {string} noun
 */
export function counted(n, noun) {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

/**
 * Centres an element in its pane, unless it is in view.
 * @param {Element} element
 * @param {Element} pane
 * @param {number} covered how much of the pane's top lies under a heading
 */
export function bringIntoView(element, pane, covered = 0) {
  const inner = element.getBoundingClientRect();
  const outer = pane.getBoundingClientRect();
  const top = outer.top + covered;
  if (inner.top < top || inner.bottom > outer.bottom) {
    pane.scrollTop += (inner.top + inner.bottom - top - outer.bottom) / 2;
  }
}

/** @param {KeyboardEvent} event */
export function hasModifier(event) {
  return event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
}
