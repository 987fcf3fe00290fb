import { button, findAs } from "./dom.js";
import { Draft } from "./draft.js";
import { Edit } from "./move.js";
import { clearNotice, showNotice } from "./notice.js";

/** @import { Session } from "./session.js" */

/**
 * Lets the user change a document's text and its date of writing.
 * @param {Session} session
 */
export function offerEditing(session) {
  const dialog = findAs("#editing", HTMLDialogElement);
  const form = findAs("#editing form", HTMLFormElement);
  const date = findAs("#edit-date", HTMLInputElement);
  const text = findAs("#edit-text", HTMLTextAreaElement);
  const draft = new Draft(form);
  let editing = "";
  // A text area changes the ends of lines, so only this tells whether the user has.
  let unedited = "";

  session.reader.toolsFor = (doc) => [
    button("link", () => {
      const paper = session.papers.find(({ key }) => key === session.shown.papers[doc].key);
      if (!paper) return;
      editing = paper.key;
      date.value = paper.record.date ?? "";
      text.value = paper.record.text;
      unedited = text.value;
      draft.resume(`${session.work?.id} ${editing}`);
      dialog.showModal();
    }, "Edit"),
  ];

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const changes = { date: date.value.trim() || undefined, text: text.value === unedited ? undefined : text.value };
    const papers = session.papers.map((paper) => (paper.key === editing ? edited(paper, changes) : paper));
    const fault = await session.attempt(papers, ({ failure }, { key }) => (key === editing ? failure : undefined));
    if (fault) return showNotice(fault);
    draft.discard();
    clearNotice();
    dialog.close();
    session.reader.focus();
  });
}

/**
 * @param {Paper} paper
 * @param {{date?: string, text?: string}} changes
 * @returns {Paper}
 */
function edited(paper, { date, text }) {
  const { key, record, pins, lost, checked } = paper;
  if (text === undefined) return { ...paper, record: { ...record, date } };
  const edit = new Edit(record.text, text);
  const moved = pins.map((pin) => edit.pin(pin));
  return {
    key,
    record: { id: record.id, text, date, ...movedLayout(record, edit, text) },
    pins: moved.flatMap((pin) => pin ?? []),
    lost: [...lost, ...pins.filter((_, i) => !moved[i])],
    checked: checked.flatMap((check) => (check.start === undefined ? check : (edit.place(check) ?? []))),
  };
}

/**
 * Keeps the pages and blocks, by which lines cite their sources. Each block runs up to the next.
 * @param {InputRecord} record
 * @param {Edit} edit
 * @param {string} text
 */
function movedLayout({ blocks = [], source }, edit, text) {
  const points = [...text];
  let reached = -1;
  const starts = blocks.flatMap((block) => {
    const start = edit.start(block.start) ?? -1;
    return start > reached ? { ...block, start: (reached = start) } : [];
  });
  const ended = starts.map((block, i) => {
    let end = starts[i + 1]?.start ?? points.length;
    while (end > block.start + 1 && /\s/.test(points[end - 1])) end--;
    return { ...block, end };
  });
  reached = 0;
  const pages = source?.pages?.map((start, i) => (reached = i === 0 ? 0 : Math.max(reached, edit.start(start) ?? 0)));
  return { blocks: ended, source: source && { ...source, pages } };
}
