import { findAs } from "./dom.js";
import { Draft } from "./draft.js";

/** @typedef {Record<string, string>} Values by the names that a pin has for them */

/** A form for some of the parts of a line, or for the value of a time. */
export class LineForm {
  #form;
  #draft;
  /** @type {Values} */
  #before = {};
  #isSaving = false;

  /**
   * @param {string} selector
   * @param {(changed: Values) => Promise<string | undefined>} save gives the fault, if there is one
   * @param {() => void} close
   */
  constructor(selector, save, close) {
    const form = (this.#form = findAs(selector, HTMLFormElement));
    form.prepend(findAs("#line-fields", HTMLTemplateElement).content.cloneNode(true));
    this.#draft = new Draft(form);
    form.querySelector(".cancel")?.addEventListener("click", close);
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLTextAreaElement) || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    });
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (this.#isSaving) return;
      const before = this.#before;
      const typed = Object.keys(before).map((name) => [name, this.#field(name).value.trim()]);
      const changed = typed.filter(([name, value]) => value !== before[name]);
      this.#isSaving = true;
      const fault = changed.length > 0 ? await save(Object.fromEntries(changed)) : undefined;
      if (before !== this.#before) return; // It is open for another line by now.
      this.#isSaving = false;
      this.#say(fault ?? "");
      if (fault) return;
      this.#draft.discard();
      close();
    });
  }

  /**
   * Shows the fields for the given values, with what was last typed in them.
   * @param {Values} values
   * @param {string} name of the draft
   * @param {string} focus
   */
  open(values, name, focus) {
    this.#before = values;
    this.#isSaving = false;
    for (const label of this.#form.querySelectorAll("label")) {
      const field = /** @type {HTMLInputElement} */ (label.control);
      label.hidden = field.disabled = !(field.name in values);
      field.value = values[field.name] ?? "";
    }
    this.#draft.resume(name);
    this.#say("");
    this.#field(focus).select();
    this.#field(focus).focus();
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  /** @param {string} fault */
  #say(fault) {
    const note = this.#form.querySelector(".fault");
    if (note) note.textContent = fault;
  }
}
