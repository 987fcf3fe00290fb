import { find } from "./dom.js";

/** @type {Remedy | undefined} */
let offered;

find("#notice-close").addEventListener("click", clearNotice);
find("#notice-action").addEventListener("click", () => {
  const remedy = offered;
  clearNotice();
  remedy?.run();
});

/**
 * Shows a message until it is dismissed or another takes its place.
 * @param {string} message
 * @param {Remedy} [remedy]
 */
export function showNotice(message, remedy) {
  offered = remedy;
  // An open dialog would cover it.
  (document.querySelector("dialog[open]") ?? document.body).prepend(find("#notice"));
  find("#notice").hidden = false;
  find("#notice p").textContent = message;
  find("#notice-action").hidden = !remedy;
  find("#notice-action").textContent = remedy?.label ?? "";
}

export function clearNotice() {
  offered = undefined;
  find("#notice").hidden = true;
  find("#notice p").textContent = "";
}

/**
 * Says what is under way, or with "" that nothing is.
 * @param {string} message
 */
export function setStatus(message) {
  find("#status").textContent = message;
  find("#progress").hidden = !message;
}
