import { find, hasModifier } from "./dom.js";
import { isEvent } from "./model.js";
import { showNotice } from "./notice.js";

/** @import { Model } from "./model.js" */
/** @import { Session } from "./session.js" */

/** @param {Check} check */
function keyOfCheck({ start, quote, on }) {
  return `${start ?? quote} ${on ?? ""}`;
}

/** Marks lines as checked. A line that gains a source needs checking again. */
export class Checker {
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const { reader } = session;
    const { list } = reader.timeline;
    reader.timeline.onCheck = (line) => this.#set(line, !reader.checked.has(line));
    find("#check").addEventListener("click", () => this.#checkAndGoOn());
    find("#next").addEventListener("click", () => this.#next());
    list.addEventListener("keydown", (event) => {
      if (hasModifier(event) || reader.onPick || ![" ", "n"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "n") this.#next();
      else this.#checkAndGoOn();
    });
  }

  /**
   * Returns the lines that are checked.
   * @param {Model} model
   */
  checked(model) {
    const known = new Map(this.#session.papers.map(({ key, checked }) => [key, new Set(checked.map(keyOfCheck))]));
    const lines = [...model.view.lines.keys()];
    return new Set(lines.filter((line) => this.#checksOf(model, line).every(({ key, check }) => known.get(key)?.has(keyOfCheck(check)))));
  }

  /** Says how far the checking has come. */
  count() {
    const { checked, selected, timeline: { listed } } = this.#session.reader;
    const done = listed.filter((line) => checked.has(line)).length;
    find("#checked-count").textContent = `${done.toLocaleString("en")} of ${listed.length.toLocaleString("en")} checked`;
    find("#next").ariaDisabled = String(done === listed.length);
    find("#check").ariaPressed = String(checked.has(selected?.line ?? -1));
  }

  /**
   * @param {Model} model
   * @param {number} line
   */
  #checksOf(model, line) {
    const { summary, when, time } = model.view.lines[line];
    return model.itemsOf(line).map((item) => {
      const { key, place, own } = this.#session.targetOf(item);
      return { key, check: own ? { quote: summary } : { ...place, on: time && when } };
    });
  }

  /**
   * @param {number} line
   * @param {boolean} isChecked
   */
  #set(line, isChecked) {
    const checks = this.#checksOf(this.#session.reader.model, line);
    this.#session.change(this.#session.papers.map((paper) => {
      const own = checks.filter(({ key }) => key === paper.key).map(({ check }) => check);
      const others = paper.checked.filter((check) => !own.map(keyOfCheck).includes(keyOfCheck(check)));
      return own.length === 0 ? paper : { ...paper, checked: isChecked ? [...others, ...own] : others };
    }));
  }

  #checkAndGoOn() {
    const { selected, checked } = this.#session.reader;
    if (!selected || !isEvent(selected)) return;
    this.#set(selected.line, !checked.has(selected.line));
    if (!checked.has(selected.line)) this.#next();
  }

  #next() {
    const { reader } = this.#session;
    const left = reader.timeline.listed.filter((line) => !reader.checked.has(line));
    const next = left.find((line) => line > (reader.selected?.line ?? -1)) ?? left.at(0);
    if (next === undefined) return showNotice("Every line that is shown has been checked.");
    reader.select(reader.model.itemsOf(next)[0]);
    if (!find("#details").contains(document.activeElement)) reader.focus();
  }
}
