/** Keeps what is typed in a form, through Esc and a reload, until it is used or cancelled. */
export class Draft {
  #fields;
  #key = "";

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#fields = [...form.elements].filter((field) => field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement || field instanceof HTMLSelectElement).filter(({ name }) => name);
    form.addEventListener("input", () => this.#store(JSON.stringify(this.#fields.map(({ value }) => value))));
    form.querySelector(".cancel")?.addEventListener("click", () => this.discard());
  }

  /**
   * Puts back what was last typed under a name.
   * @param {string} name
   */
  resume(name) {
    this.#key = `thence-draft ${name}`;
    try {
      const values = JSON.parse(sessionStorage.getItem(this.#key) ?? "[]");
      this.#fields.forEach((field, i) => (field.value = values[i] ?? field.value));
    } catch {
      // The browser forbids storage.
    }
  }

  discard() {
    this.#store("");
  }

  /** @param {string} values */
  #store(values) {
    try {
      sessionStorage.removeItem(this.#key);
      if (values) sessionStorage.setItem(this.#key, values);
    } catch {
      // The browser forbids storage, or the text is too long for it.
    }
  }
}
