import { find, findAs } from "./dom.js";
import { cutsWord, isLetter, wholeOccurrences } from "./pins.js";

/** @import { Corrections } from "./corrections.js" */
/** @import { Session } from "./session.js" */

/** An event is a word or a few, so a longer selection is meant for copying. */
const maxEventLength = 60;
const maxPlaces = 200;

/**
 * Lets the user add an event, by selecting its words or by naming them.
 * @param {Session} session
 * @param {Corrections} corrections
 */
export function offerAdding(session, corrections) {
  /** @param {Words} words */
  const add = (words) => corrections.pin([session.targetOf(words)], ([place]) => ({ add: place }), words);
  offerForSelection(session, add);
  offerByName(session, add);
}

/**
 * @param {Session} session
 * @param {(words: Words) => void} add
 */
function offerForSelection(session, add) {
  const offer = find("#add-selected");
  const pane = session.reader.text;
  /** @type {Words | undefined} */
  let words;
  const follow = () => {
    const selection = getSelection();
    const range = selection && !selection.isCollapsed ? selection.getRangeAt(0) : undefined;
    const selected = range && pane.wordsIn(range);
    words = selected && selected.end - selected.start <= maxEventLength ? wholeWords(session.shown.papers[selected.doc].record.text, selected) : undefined;
    offer.hidden = !words;
    if (!words || !range) return;
    const { left, right, bottom } = range.getBoundingClientRect();
    offer.style.left = `${Math.max(8, Math.min((left + right - offer.offsetWidth) / 2, innerWidth - offer.offsetWidth - 8))}px`;
    offer.style.top = `${Math.min(bottom + 10, innerHeight - offer.offsetHeight - 8)}px`;
  };
  document.addEventListener("selectionchange", follow);
  pane.element.addEventListener("scroll", follow);
  session.addEventListener("view", follow);
  offer.addEventListener("mousedown", (event) => event.preventDefault()); // which would end the selection
  offer.addEventListener("click", () => {
    if (words) add(words);
    getSelection()?.removeAllRanges();
  });
}

/**
 * @param {Session} session
 * @param {(words: Words) => void} add
 */
function offerByName(session, add) {
  const dialog = findAs("#adding", HTMLDialogElement);
  const input = findAs("#add-words", HTMLInputElement);
  const choice = findAs("#add-place", HTMLSelectElement);
  /** @type {Words[]} */
  let places = [];
  const search = () => {
    const wanted = input.value.trim();
    places = session.shown.papers
      .flatMap(({ record: { text } }, doc) =>
        wholeOccurrences(text, wanted).map((start) => ({ doc, start, end: start + wanted.length })),
      )
      .slice(0, maxPlaces);
    const around = places.map(({ doc, start, end }) => session.shown.papers[doc].record.text.slice(Math.max(0, start - 24), end + 24));
    choice.replaceChildren(...around.map((context) => new Option(`…${context}…`)));
    input.setCustomValidity(wanted && places.length === 0 ? "The text does not have these words." : "");
  };
  find("#show-add").addEventListener("click", () => {
    findAs("#pins", HTMLDialogElement).close();
    input.value = "";
    search();
    dialog.showModal();
  });
  input.addEventListener("input", search);
  find("#adding form").addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close();
    add(places[choice.selectedIndex]);
  });
}

/**
 * Trims or widens a selection to whole words.
 * @param {string} text
 * @param {Words} words
 */
function wholeWords(text, { doc, start, end }) {
  while (start < end && !isLetter(text[start])) start++;
  while (start < end && !isLetter(text[end - 1])) end--;
  if (start === end) return undefined;
  while (cutsWord(text, start)) start--;
  while (cutsWord(text, end)) end++;
  return { doc, start, end };
}
