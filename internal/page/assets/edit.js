import { button, counted, find, findAs } from "./dom.js";
import { showNotice } from "./notice.js";
import { movePins } from "./pins.js";
import { runTask } from "./tasks.js";

/** @import { Session } from "./session.js" */

/**
 * Lets the user change a document's text and its date of writing.
 * @param {Session} session
 */
export function offerEditing(session) {
  const dialog = findAs("#editing", HTMLDialogElement);
  const date = findAs("#edit-date", HTMLInputElement);
  const text = findAs("#edit-text", HTMLTextAreaElement);
  let editing = 0;
  // A text area changes the ends of lines, so only this tells whether the user has.
  let unedited = "";

  session.reader.toolsFor = (doc) => [
    button("link", () => {
      editing = doc;
      date.value = session.reader.model.view.documents[doc].date;
      text.value = session.papers[doc].record.text;
      unedited = text.value;
      dialog.showModal();
    }, "Edit"),
  ];

  find("#editing form").addEventListener("submit", (event) => {
    event.preventDefault();
    const doc = editing;
    const changes = { date: date.value.trim() || undefined, text: text.value === unedited ? undefined : text.value };
    runTask("Reading…", async (signal) => {
      const before = session.papers[doc].pins.length;
      await session.change(doc, (paper) => edited(paper, changes), signal);
      dialog.close();
      session.reader.focus();
      const lost = before - session.papers[doc].pins.length;
      if (lost > 0) showNotice(`The edit took away the words of ${counted(lost, "correction")}.`, { label: "Undo", run: () => session.undo() });
    });
  });
}

/**
 * @param {Paper} paper
 * @param {{date?: string, text?: string}} changes
 * @returns {Paper}
 */
function edited({ record, pins }, { date, text }) {
  if (text === undefined) return { record: { ...record, date }, pins };
  // The record's other fields point into the old text.
  return { record: { id: record.id, text, date }, pins: movePins(pins, record.text, text) };
}
