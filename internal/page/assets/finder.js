import { find, findAs, make } from "./dom.js";

/** @import { Model } from "./model.js" */
/** @import { Session } from "./session.js" */

/** @param {string} text */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The search box and the filters, which narrow the lines on the screen and in every export. */
export class Finder {
  #search = findAs("#search", HTMLInputElement);
  #filters = findAs("#filters", HTMLFormElement);
  /** @type {{model?: Model, texts: string[], days: string[][]}} for each line */
  #index = { texts: [], days: [] };

  /**
   * @param {Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    const { reader } = session;
    reader.timeline.narrow = (model, emphasis) => this.#narrow(model, emphasis);
    const update = () => {
      const count = Object.values(this.#chosen).filter(Boolean).length;
      find("#filter-count").textContent = String(count || "");
      find("#clear-filters").hidden = count === 0;
      if (this.#chosen.worth === "minor") findAs("#all", HTMLInputElement).checked = true;
      if (!reader.onPick) reader.select(undefined);
      onChange();
    };
    const clear = () => {
      this.#filters.reset();
      this.#search.value = "";
      update();
    };
    this.#search.addEventListener("input", update);
    this.#search.addEventListener("keydown", (event) => event.key === "Enter" && reader.timeline.list.focus());
    this.#filters.addEventListener("input", update);
    find("#clear-filters").addEventListener("click", clear);
    find("#show-filters").addEventListener("click", () => {
      this.#filters.hidden = !this.#filters.hidden;
      find("#show-filters").ariaExpanded = String(!this.#filters.hidden);
    });
    session.addEventListener("view", () => (session.work ? this.#offer(reader.model) : clear()));
  }

  get narrows() {
    return this.#search.value.trim() !== "" || Object.values(this.#chosen).some(Boolean);
  }

  get #chosen() {
    return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(this.#filters)));
  }

  /** @param {Model} model */
  #indexOf(model) {
    const { lines } = model.view;
    if (this.#index.model !== model) {
      const texts = lines.map(({ when, summary, notes = [], sources }) => folded([when, summary, ...notes, ...sources.map(({ place }) => place)].join(" ")));
      this.#index = { model, texts, days: daysOf(lines) };
    }
    return this.#index;
  }

  /**
   * Fills the lists of names and of sources. What is chosen stays so, even if no line has it now.
   * @param {Model} model
   */
  #offer(model) {
    const named = model.view.lines.flatMap((line) => (line.folded ? [] : (line.names ?? [])));
    const people = new Set(model.view.people);
    const names = [...Map.groupBy(named, (name) => name)].sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || a.localeCompare(b));
    const groups = ["People", "Other names"].map((label, isOther) => {
      const own = names.filter(([name]) => people.has(name) === !isOther);
      return Object.assign(make("optgroup", "", ...own.map(([name, uses]) => new Option(`${name} (${uses.length})`, name))), { label });
    });
    /** @type {Record<string, HTMLElement[]>} */
    const lists = {
      person: groups.filter((group) => group.children.length > 0),
      source: model.view.documents.map(({ name }) => new Option(name, name)),
    };
    for (const [name, options] of Object.entries(lists)) {
      const select = findAs(`#filters [name=${name}]`, HTMLSelectElement);
      const { value } = select;
      select.replaceChildren(select.options[0], ...options);
      if (![...select.options].some((option) => option.value === value)) select.append(new Option(value));
      select.value = value;
    }
  }

  /**
   * @param {Model} model
   * @param {Emphasis} emphasis
   */
  #narrow(model, { checked }) {
    if (!this.narrows) return undefined;
    const { texts, days } = this.#indexOf(model);
    const { person, from, to, source, status, worth, progress } = this.#chosen;
    const words = folded(this.#search.value).split(/\s+/);
    return model.view.lines.map((line, i) =>
      words.every((word) => texts[i].includes(word)) &&
      (!person || line.names?.includes(person) === true) &&
      (!from || days[i][1] >= from) && (!to || days[i][0] <= to) &&
      (!source || model.itemsOf(i).some(({ doc, own }) => own === undefined && model.view.documents[doc].name === source)) &&
      (!status || line.status === status) && (!worth || line.worth === worth) &&
      (!progress || { checked: checked.has(i), unchecked: !checked.has(i), corrected: line.pinned }[progress] === true),
    );
  }
}

/**
 * Returns the first and the last day on which each line may lie. A real one with
 * no date of its own lies between its neighbours.
 * @param {Line[]} lines
 */
function daysOf(lines) {
  const [never, always] = ["", "9999"];
  const days = lines.map(({ first = never, last = always }) => [first, last]);
  const real = [...lines.keys()].filter((i) => !lines[i].section);
  let [earliest, latest] = [never, always];
  for (const i of real) days[i][0] = earliest = lines[i].first ?? earliest;
  for (const i of real.toReversed()) days[i][1] = latest = lines[i].last ?? latest;
  return days;
}
